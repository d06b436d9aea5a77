"""One side of a card as a sequence of terms, free of markup and spelling conventions."""

import re
from functools import lru_cache
from typing import NamedTuple

from cardwright.markup import spans

# Words that frame a question without saying what it is about: English, then German, French and Spanish.
_FRAME_WORDS = """
a an the this that these those it its is are was were be been do does did has have had of in for as
what whats which how many much you your we our us me can could would will please so just
briefly exactly simply really actually called meant
der die das den dem des ein eine einer einen ist sind wie von nenne lautet
le la les un une du de est sont que quel quelle qu ce
el los las una es son qué cuál del
"""
FRAME_WORDS = frozenset(_FRAME_WORDS.split())
# These are frame only as verbs: a state, a list and a mean are subjects.
_FRAME_PHRASES = re.compile(
    r"(?:^|(?<=[.?!,:] )|(?<=\byou )|(?<=\band ))(?:[Pp]lease |[Bb]riefly )?"
    r"(?i:give|state|define|name|find|compute|calculate|evaluate|determine|explain|describe|write(?: down)?"
    r"|recall|list|say|work out|get)\b(?= (?!(?:of|is|are)\b))"
    r"|(?<=\w)['’]s\b|\b(?:when|if)(?= (?:you|we)\b)"
)
_DOES_IT_MEAN = re.compile(r"\b(?:mean|denote|represent|capture|describe|equal|say|state|tell us)(?=\?\s*$)")
_MARKUP = re.compile(
    r"</?[a-z]+(?: [^<>\0]*)?/?>|^\s*(?:[-*+•]|\d+[.)])\s+(?=\S)(?!\d)|\*\*|(?<=[^\W\d]{2})[-–](?=[^\W\d])",
    re.MULTILINE,
)
# Ideographs stand one to a term, as those scripts have no spaces.
_PROSE_TERM = re.compile(
    r"[\u3040-\u9fff]|[^\W\d_\u3040-\u9fff]+|\d+(?:[.,]\d+)*|(?<=\d)[!*]|(?<=\b[a-zA-Z])['#]+"
    r"|[^\w\s.,;:?!*#\"'`“”‘’«»¿¡—…，。？、（）؟]"
)
_MATH_TERM = re.compile(r"\\[a-zA-Z]+|\\.|\d+(?:\.\d+)?|[^\s.,&]")
_TEXT_GROUP = re.compile(r"\\(?:text\w*|operatorname|mathrm)\{([a-zA-Z]{2,})\}")
_FONT = re.compile(
    r"\\(?:math(?:bf|rm|it|sf)|boldsymbol|bm|vec|ce|text)(?![a-zA-Z])\s*(?:\{((?:[^{}]|\{[^{}]*\})*)\})?"
)
_NEEDLESS_BRACES = re.compile(r"\{\s*(\\[a-zA-Z]+(?:\s\w+\s)?|\w|\d+)\s*\}")
_LAYOUT = r"\left \right \big \bigl \bigr \Big \displaystyle \limits \quad \qquad \, \; \! \: \\ ~ _"
_LAYOUT_COMMANDS = frozenset([*_LAYOUT.split(), "\\ "])
_SAME_AS = """
dfrac=frac tfrac=frac leq=le geq=ge neq=ne top=T {=( }=) −=- ×=times ·=cdot ≤=le ≥=ge ≠=ne →=to ∞=infty
α=alpha β=beta γ=gamma δ=delta ε=epsilon varepsilon=epsilon η=eta θ=theta λ=lambda μ=mu ν=nu π=pi ρ=rho
σ=sigma τ=tau φ=phi ω=omega Δ=Delta Σ=sum Ω=Omega differentiate=derivative integrate=integral
one=1 two=2 three=3 four=4 five=5 six=6 seven=7 eight=8 nine=9 ten=10
"""
_SYNONYMS = dict(re.findall(r"(\S+)=(\S+)", _SAME_AS))
_NAMED_SYMBOLS = frozenset(
    re.findall(
        r"\w+", "sin cos tan sec sinh cosh tanh ln log exp sqrt frac sum prod int times cdot le ge ne pi"
    )
)
_SPELLING = re.compile(
    r"(?<=\w{3})(?:(?<=[iy])s(?=(?:e|ed|es|er|ers|ing|ation|ations)$)|(?<=o)u(?=rs?$)|(?<![sui])s$)"
)
# An edit leaves most of a card as it was, so most things are asked twice.
_remembered = lru_cache(maxsize=20_000)


class Side(NamedTuple):
    terms: tuple[str, ...]
    content: tuple[str, ...]
    """The terms that are not frame words."""

    @property
    def weight(self) -> float:
        """How much it says: a word counts as 1, a symbol as less."""
        return sum(1 if is_word(term) else 0.4 for term in self.content)


def run_together(terms: tuple[str, ...]) -> str:
    """With no regard to where terms divide: H2SO4 in prose and in math, k-means and kmeans."""
    text = " ".join(terms)
    if not text.isascii():
        text = "".join(_SYNONYMS.get(character, character) for character in text)
    return re.sub(r"\^ (?=[+-](?: |$))|(?<!\d) | (?!\d)", "", text)


@_remembered
def is_word(term: str) -> bool:
    return term.isalpha() and (len(term) > 2 or term > "\u0590")


@_remembered
def is_symbol(term: str) -> bool:
    return term in _NAMED_SYMBOLS or not (is_word(term) or (len(term) == 2 and term.islower()))


@_remembered
def side_of(markdown: str) -> Side:
    prose, protected = spans.split(markdown)
    text = _FRAME_PHRASES.sub("", _MARKUP.sub(" ", "\0".join(prose)).strip())
    if " do" in text:
        text = _DOES_IT_MEAN.sub("", text)
    terms: list[str] = []
    content: list[str] = []
    for stretch, span in zip(text.split("\0"), [*protected, ""], strict=False):
        for typed in _PROSE_TERM.findall(stretch):
            term, is_frame = plain("a" if typed == "A" and not terms else typed)
            terms.append(term)
            if not is_frame:
                content.append(term)
        symbols = _span_terms(span)
        terms += symbols
        content += symbols
    return Side(tuple(terms), tuple(content))


@_remembered
def plain(term: str) -> tuple[str, bool]:
    """The term as it is compared, and whether it is a frame word.

    Case is kept where it may matter: vitamin A is not "a", and CO is not Co."""
    folded = term.lower()
    if folded in FRAME_WORDS and (term == folded or (len(term) > 1 and term.istitle())):
        return folded, True
    if len(term) > 2 and term[1:].islower():
        term = _SPELLING.sub(_american_singular, folded)
    return _SYNONYMS.get(term, term), False


def _american_singular(found: re.Match[str]) -> str:
    return "z" if found[0] == "s" and found.end() < len(found.string) else ""


@_remembered
def _span_terms(span: str) -> list[str]:
    if not span or spans.kind_of(span) is not spans.SpanKind.MATH:
        return re.findall(r"\w+|[^\w\s`]", span)
    tex = _TEXT_GROUP.sub(r"\\\1 ", spans.read_math(span)[0])
    tex = _FONT.sub(r" \1 ", tex)
    tex = _NEEDLESS_BRACES.sub(_unbraced, _NEEDLESS_BRACES.sub(_unbraced, tex))
    names = (term.removeprefix("\\") for term in _MATH_TERM.findall(tex) if term not in _LAYOUT_COMMANDS)
    return [_SYNONYMS.get(name, name) for name in names]


def _unbraced(group: re.Match[str]) -> str:
    return f" {group[1]} "
