"""An `<svg>` in a card's text. Unless it is a plot it becomes a file, which runs nothing in an `<img>`."""

import re
from collections.abc import Iterator
from html import unescape
from xml.parsers import expat

from cardwright.markup.errors import MediaError

_TAG = re.compile(r"<svg(?:\s[^<>]*+)?>|</svg\s*+>")
# HTML knows these namespaces and named entities without being told, but a file is read as XML.
_NAMESPACES = {"xmlns": "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink"}
_AMPERSAND = re.compile(r"&(?!#)(?:\w++;)?")

PLOT_FENCE = re.compile(r"(?:```|~~~)[ \t]*+\{?(?i:plot)\}?\n")
PLOT_OPENING = '<svg class="cw-plot" style="max-width:100%;height:auto"'
# Anyone can type that opening, so a plot is known by holding nothing but shapes and harmless text.
_NAME = r"(?:[dxy]|viewBox|width|height|font-size|text-anchor|(?:fill|stroke)[a-z-]*+)"
_ATTRIBUTES = rf'(?: {_NAME}="[\w #.-]*+")*+'
_SHAPE = rf"<path{_ATTRIBUTES}/>|<text{_ATTRIBUTES}>(?:[\w .,()/=+−]|&#(?!92;)[1-9]\d*+;)*+</text>"
_GROUP = rf"<g{_ATTRIBUTES}>(?:{_SHAPE}|<svg{_ATTRIBUTES}>(?:{_SHAPE})*+</svg>)*+</g>"
_PLOT = rf"{re.escape(PLOT_OPENING)}{_ATTRIBUTES}>(?:{_SHAPE}|{_GROUP})*+</svg>"


def is_plot(svg: str) -> bool:
    """Whether this may stand in a page as it is, where it takes the colour of the text around it."""
    return svg.startswith(PLOT_OPENING) and bool(re.fullmatch(_PLOT, svg))


def without_plots(markdown: str) -> str:
    """For output that is plain text."""
    return re.sub(_PLOT, "[plot]", markdown) if PLOT_OPENING in markdown else markdown


def find_svgs(masked: str) -> Iterator[tuple[int, int]]:
    """The start and end of each outermost `<svg>` element."""
    start = depth = 0
    for tag in _TAG.finditer(masked):
        if tag[0].startswith("</"):
            if depth == 1:
                yield start, tag.end()
            depth = max(depth - 1, 0)
        elif not tag[0].endswith("/>") and (depth or "=" in tag[0] or _is_followed_by_tag(tag)):
            start = start if depth else tag.start()
            depth += 1


def _is_followed_by_tag(tag: re.Match[str]) -> bool:
    """A bare `<svg>` before words is only being spoken of."""
    return bool(re.compile(r"\s*+<\w").match(tag.string, tag.end()))


def as_file(svg: str) -> bytes:
    opening = svg[: svg.index(">")]
    missing = (name for name in _NAMESPACES if not re.search(rf"\s{name}\s*=", opening))
    svg = "<svg" + "".join(f' {name}="{_NAMESPACES[name]}"' for name in missing) + svg.removeprefix("<svg")
    svg = _AMPERSAND.sub(lambda entity: "".join(f"&#{ord(sign)};" for sign in unescape(entity[0])), svg)
    data = svg.encode(errors="replace")
    try:
        expat.ParserCreate(namespace_separator=" ").Parse(data, True)
    except expat.ExpatError as failure:
        cause = f"{expat.ErrorString(failure.code)} in its line {failure.lineno}"
        raise MediaError(
            f"this `<svg>` cannot be drawn: {cause}; close each tag and quote each value"
        ) from None
    return data
