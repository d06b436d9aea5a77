"""An `<svg>` written into a card. It becomes a picture file, which runs nothing when an `<img>` shows it."""

import re
from collections.abc import Iterator
from html import unescape
from xml.parsers import expat

from cardwright.markup.errors import MediaError

_TAG = re.compile(r"<svg(?:\s[^<>]*+)?>|</svg\s*+>")
# HTML knows these namespaces and named entities without being told, but a file is read as XML.
_NAMESPACES = {"xmlns": "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink"}
_AMPERSAND = re.compile(r"&(?!#)(?:\w++;)?")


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
