"""Markup of other tools, which a card or a sheet would show as source text."""

import re
from collections.abc import Iterator

from cardwright.markup.media import is_media, is_note
from cardwright.markup.spans import SpanKind, mask
from cardwright.markup.svg import find_svgs
from cardwright.model import Card, Diagnostic, excerpt, warning

_ELEMENTS = (
    "article|aside|button|canvas|caption|colgroup|embed|footer|form|header|iframe|input|label|link|main|map"
    "|math|meter|nav|object|picture|progress|samp|script|section|select|style|svg|template|textarea|time"
)
_DIAGRAMS = (
    "chart|circuitikz|d2|dataview|dataviewjs|desmos-graph|dot|functionplot|graphviz|math|mermaid|plantuml"
    "|smiles|tikz|tikzcd|vega|vega-lite"
)
# These are compiled on first use, as most builds need neither.
_IN_PROSE = rf"""(?x) <(?P<element>(?i:{_ELEMENTS}))(?P<attributes>\s++[\w:-]++=[^<>]*+)?>
    | \\(?<!\\\\)(?P<command>begin\{{[\w*]++\}}|[a-zA-Z]{{3,}}+(?=\{{|\[[^\[\]\n]*+\]\{{))
    | (?P<tool>\[latex\] | \{{\{{<\ ?\w++ | \{{(?<=[)\]]\{{)(?:\#fig-|width=|height=|\.[a-z])[^{{}}\n]*+\}})
    | (?P<footnote>\[\^(?<=[\w.,;)]\[\^)\d++\])
    | !\[\[(?P<embed>[^\[\]|\n]++)"""
_DIAGRAM_FENCE = rf"[`~]++[ \t{{.]*+(?P<language>(?i:{_DIAGRAMS}))(?![\w-])"
_SIGNS = ("<", "\\", "{", "^", "![[", "[latex]", SpanKind.FENCE)
_ANY_SIGN = re.compile(r"[<\\{\[`~]")


def may_hold_unsupported_markup(text: str, masked: str) -> bool:
    """One look at a whole file is far cheaper than one at each of its cards."""
    return any(sign[0] in masked and sign in masked for sign in _SIGNS) and bool(
        re.search(_IN_PROSE, masked) or any(_diagrams(text, masked))
    )


def unsupported_markup(card: Card) -> Iterator[Diagnostic]:
    """A warning for the first of each kind in the card. Inside code, anything is meant as text."""
    found: dict[str, str] = {}
    for text in (
        card.question,
        card.answer,
        *(text for each in card.choices for text in (each.text, each.why)),
    ):
        if _ANY_SIGN.search(text):
            masked = mask(text)
            for near, message in (*_in_prose(masked), *_diagrams(text, masked)):
                found.setdefault(message, near)
    return (warning(card.locate(near), message) for message, near in found.items())


def _in_prose(masked: str) -> Iterator[tuple[str, str]]:
    """The source text of each, and a message."""
    drawn = dict(find_svgs(masked)) if "<svg" in masked else {}
    closed = set(re.findall(r"</(\w++)>", masked))
    resume, has_latex = 0, False
    for found in re.finditer(_IN_PROSE, masked):
        resume = drawn.get(found.start(), resume)
        if found.start() < resume:
            continue
        written = excerpt(found[0])
        if (name := found["element"]) and (found["attributes"] or name in closed):
            cause = "is never closed" if name == "svg" else "is not supported"
            remedy = "if you mean that, put it in backticks"
            yield f"<{name}", f"`<{name}>` {cause}, so it shows as typed; {remedy}"
        elif found["command"] and not has_latex:
            has_latex = True
            remedy = "write it as Markdown, as math or as a picture"
            yield found[0], f"`{written}` is LaTeX outside math, so it shows as typed; {remedy}"
        elif found["tool"]:
            yield found[0], f"`{written}` is another tool's markup, so it shows as typed; remove it"
        elif found["footnote"]:
            yield found[0], f"the footnote mark `{written}` shows as typed; put its text in the card"
        elif found["embed"] and not is_media(found["embed"].rstrip("\\ ")) and not is_note(found["embed"]):
            name = excerpt(found["embed"])
            yield found[0], f"only the name of `{name}` is shown; copy its content into the card"


def _diagrams(markdown: str, masked: str) -> Iterator[tuple[str, str]]:
    for fence in re.finditer(f"{SpanKind.FENCE}++", masked):
        if found := re.compile(_DIAGRAM_FENCE).match(markdown, fence.start()):
            language = found["language"]
            remedy = (
                "put it between `$$`" if language == "math" else "save it as a picture, or call it `text`"
            )
            yield found[0], f"a `{language}` block is not drawn, so it shows as code; {remedy}"
