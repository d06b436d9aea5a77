"""Puts values in place of `@name` and `@{formula}`, in prose and in math."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from cardwright.markup.cloze import find_blanks, rewrite_blanks
from cardwright.markup.spans import SpanKind, join, kind_of, read_math, split
from cardwright.problems.errors import ProblemError
from cardwright.problems.printing import EXACTLY, Precision, Printed, Shape, print_value
from cardwright.problems.tex_context import GONE, HOLE, After, fit, hole_contexts, without_gaps
from cardwright.problems.values import Exact, Phrase

NAME = r"[^\W\d_²³](?:_*+[^\W_²³])*+"
_PLACEHOLDER = (
    rf"(?P<escape>@@)|@(?P<bare>{NAME})"
    r"|@\{(?P<formula>[^{}\n]*?)(?::(?P<style>\.?\w+))?\}|(?P<malformed>@[{(])"
)
# TeX has an `@{…}` of its own among the columns of an array, which is matched only to be passed over.
_IN_MATH = re.compile(rf"\\begin\{{array\}}\s*+\{{(?:[^{{}}]|\{{[^{{}}]*+\}})*+\}}|\\.|{_PLACEHOLDER}")
# Addresses, link targets and words such as "recall@k" are matched only to be passed over.
_IN_PROSE = re.compile(
    rf"\\.|(?<=\w)@[\w-]++\.[a-zA-Z]{{2}}|(?<=[a-zA-Z])@(?![@{{])|://[^\s<>]*+|\]\([^\s()]*+\)|{_PLACEHOLDER}"
)
_SUBJECT = re.compile(rf"({NAME})(?:\[[^\[\]]*+\])*+")
_NUMERAL = rf"\s*+(?:\d|@{NAME}|\{{(?:[\d\s]|@{NAME}|@\{{[^{{}}]*+\}})++\}})"
_NUMERIC_FRACTION = re.compile(rf"(?:\s|\\[,!])*+\\[dt]?frac{_NUMERAL}{_NUMERAL}")
_OPERATOR = re.compile(r"(?:[\d)]|\b[a-zA-Z]) ?(?:[-+−×·*/÷^]) ?$")
_LINE_START = re.compile(r"(?:^|\n)[ \t>]*+$")
_TEXT_SPECIALS = re.compile(r"[\\{}$]")
_MAX_WORDS = 20_000
_NEAR = 40
"""How much of the text on each side of a placeholder can matter to it."""


class Placeholder(NamedTuple):
    source: str
    """As the author wrote it. `@@` counts as a placeholder, for an at sign."""
    formula: str
    """A name or a formula; empty if the placeholder is malformed."""
    subject: str
    """The name whose value or entry it shows, as `y` in `@{y[1]}`; empty for any other formula."""
    style: str
    following: str
    """The start of the source text after it."""
    hidden: bool
    """Whether it is inside a cloze blank."""
    after: After | None
    """What it comes after in math; None in prose."""
    alone: bool
    """Whether it is alone in braces that only group."""

    @property
    def is_name(self) -> bool:
        return self.formula == self.subject

    @property
    def before_fraction(self) -> bool:
        """Whether a fraction of plain numbers comes next, so that the two could be a mixed number."""
        return self.after not in (None, After.COMMAND) and bool(_NUMERIC_FRACTION.match(self.following))


Show = Callable[[Placeholder], Printed | str]
"""A string is Markdown, which may hold placeholders itself."""


def fill(markdown: str, show: Show) -> str:
    if "@" not in markdown:
        return markdown
    texts, placeholders = _template(markdown)
    values = _shown(placeholders, show)
    if any(isinstance(value, str) for value in values):
        # Words go in first, since they are part of what surrounds the numbers.
        pieces = [
            _words(value, placeholder) if isinstance(value, str) else placeholder.source
            for placeholder, value in zip(placeholders, values, strict=True)
        ]
        texts, placeholders = _template(join(texts, pieces))
        values = _shown(placeholders, show)
    done, recent = [], texts[0]
    for placeholder, value, following in zip(placeholders, values, texts[1:], strict=True):
        done.append(recent[:-_NEAR])
        before = recent[-_NEAR:]
        if value is None:
            recent = f"{before}@{following}"
        elif isinstance(value, str):
            if placeholders_in(value):
                raise ProblemError(f"`{placeholder.source}` holds placeholders nested too deeply to fill")
            recent = before + _words(value, placeholder) + following
        elif placeholder.after is None:
            recent = _fit_prose(value, before, following)
        else:
            recent = fit(value, before, placeholder.after, following, placeholder.alone, placeholder.hidden)
    filled = "".join(done) + recent
    return without_gaps(filled) if GONE in filled and GONE not in markdown else filled


def _shown(placeholders: list[Placeholder], show: Show) -> list[Printed | str | None]:
    values = [show(placeholder) if placeholder.source != "@@" else None for placeholder in placeholders]
    if sum(len(value) for value in values if isinstance(value, str)) > _MAX_WORDS:
        raise ProblemError(f"the words put into this card come to more than {_MAX_WORDS:,} characters")
    return values


def placeholders_in(markdown: str) -> list[Placeholder]:
    return [found for found in _template(markdown)[1] if found.source != "@@"] if "@" in markdown else []


def passed_over(markdown: str) -> list[str]:
    """The names in words such as `recall@k`, which are no placeholders but may have been meant as some."""
    prose = " ".join(split(markdown)[0])
    return [
        name[1]
        for match in _IN_PROSE.finditer(prose)
        if match[0] == "@" and (name := _SUBJECT.match(prose, match.end()))
    ]


def say(words: str | Phrase, precision: Precision) -> str:
    """Words as Markdown."""
    if isinstance(words, str):
        return words

    def show(placeholder: Placeholder) -> Printed | str:
        if placeholder.formula not in words.values:
            raise ProblemError(f"the phrase “{words.text}” has no value for `{placeholder.source}`")
        value = words.values[placeholder.formula]
        return say(value, precision) if isinstance(value, str | Phrase) else print_value(value, precision)

    return fill(words.text, show)


def plain_text(value: Exact) -> str:
    """A value with no markup; exactly, if it has a short exact form."""
    if not isinstance(value, str | Phrase):
        return print_value(value, EXACTLY).plain
    return without_markup(say(value, EXACTLY))


def without_markup(markdown: str) -> str:
    text = _rewrite(markdown, lambda prose: prose, lambda tex: tex)
    text = re.sub(r"\\frac\{(\w+)\}\{(\w+)\}", r"(\1/\2)", text)
    text = re.sub(r"\\begin\{bmatrix\}(.*?)\\end\{bmatrix\}", r"[\1]", text).replace(r" \\ ", "; ")
    return (
        re.sub(r"\\(?:left|right|[,;:!])|\\(?= )", "", text).replace(r"\cdot ", "·").replace(r"\times ", "×")
    )


def _rewrite(markdown: str, prose: Callable[[str], str], math: Callable[[str], str]) -> str:
    texts, spans = split(markdown)
    pieces = [math(read_math(span)[0]) if kind_of(span) is SpanKind.MATH else prose(span) for span in spans]
    return join([prose(text) for text in texts], pieces)


def _words(markdown: str, placeholder: Placeholder) -> str:
    if placeholder.after in (None, After.TEXT):
        return markdown
    tex = _rewrite(
        markdown, lambda prose: prose and rf"\text{{{_TEXT_SPECIALS.sub('', prose)}}}", " {} ".format
    )
    if placeholder.after is After.COMMAND:
        return f"{{{tex.strip()}}}"
    # A command must not run into a letter, and a space next to `$` would end the math.
    return re.sub(r"(\\[a-zA-Z]+)$", r"\1{}", re.sub(r"^(?=[a-zA-Z])", "{}", tex.strip()))


def _fit_prose(value: Printed, before: str, following: str) -> str:
    if value.rounded and before.endswith(" = "):
        before = f"{before[:-2]}≈ "
    compound = value.tex[0] == "-" or value.shape not in (Shape.DIGITS, Shape.ENCLOSED)
    raised = following.startswith(("^", "²", "³"))
    if compound and (raised or before[-1:].isdigit() or _OPERATOR.search(before)):
        return rf"{before}\(\left({value.tex}\right)\){following}"
    if before[-1:].isdigit():
        before += "·"
    elif value.tex.isdigit() and following.startswith((".", ")")) and _LINE_START.search(before):
        following = "\\" + following  # Markdown would start a numbered list.
    return before + value.markdown + following


@lru_cache(maxsize=256)
def _template(markdown: str) -> tuple[list[str], list[Placeholder]]:
    """The placeholders, and the text before, between and after them."""
    texts, placeholders = [], []
    hidden = bytearray(len(markdown))
    for blank in find_blanks(markdown):
        hidden[blank.body_start : blank.body_end] = b"\1" * (blank.body_end - blank.body_start)
    prose, spans = split(markdown)
    start = done = 0
    for text, span in zip(prose, [*spans, ""], strict=True):
        found: list[tuple[int, re.Match[str], After | None, bool]]
        found = [(start, match, None, False) for match in _matches(_IN_PROSE, text)]
        found += [(start + len(text), *place) for place in _in_math(span)]
        for offset, match, after, alone in found:
            at, end = offset + match.start(), offset + match.end()
            formula = match["bare"] or (match["formula"] or "").strip()
            subject = _SUBJECT.fullmatch(formula)
            texts.append(markdown[done:at])
            placeholders.append(
                Placeholder(
                    source=match[0],
                    formula=formula,
                    subject=subject[1] if subject else "",
                    style=match["style"] or "",
                    following=markdown[end : end + _NEAR],
                    hidden=bool(hidden[at]),
                    after=after,
                    alone=alone,
                )
            )
            done = end
        start += len(text) + len(span)
    return [*texts, markdown[done:]], placeholders


def _matches(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    return [match for match in pattern.finditer(text) if match.lastgroup]


def _in_math(span: str) -> list[tuple[re.Match[str], After | None, bool]]:
    if "@" not in span or kind_of(span) is not SpanKind.MATH:
        return []
    tex = read_math(span)[0].replace(HOLE, " ")
    holes = _IN_MATH.sub(lambda match: HOLE if match.lastgroup else match[0], tex)
    if "::" in holes:  # A blank's own braces do not show, so they part no number from its neighbours.
        holes = rewrite_blanks(rf"\({holes}\)", lambda _, body, hint: body + hint * (HOLE in hint))[2:-2]
    return [
        (match, *place) for match, place in zip(_matches(_IN_MATH, span), hole_contexts(holes), strict=True)
    ]
