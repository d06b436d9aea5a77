r"""Finds the stretches of text in which nothing is a marker or Markdown: code, math and comments.

Readers and writers share this one scan, so they cannot disagree about where a formula ends.
"""

import re
from collections.abc import Iterable
from enum import StrEnum

from cardwright.markup.span_patterns import span_pattern


class SpanKind(StrEnum):
    """The value is the character that stands for such a span in `mask`."""

    MATH = "\x01"
    CODE = "\x02"
    FENCE = "\x03"
    COMMENT = "\x04"
    URL = "\x05"


_KINDS = {
    "$": SpanKind.MATH,
    "\\": SpanKind.MATH,
    "<": SpanKind.COMMENT,
    "%": SpanKind.COMMENT,
    ":": SpanKind.URL,
}
_MARKS = {sign: kind.value for sign, kind in _KINDS.items()}
"""Plain strings repeat faster than members of an enum."""
_FENCE_START = re.compile(r"(?:```+[^`\n]*|~~~.*)$", re.MULTILINE)
_QUOTE_MARKS = re.compile(r"\n(?:[ \t]*>)+")


def split(text: str) -> tuple[list[str], list[str]]:
    """The prose and the spans; they alternate, and prose (perhaps empty) comes first and last."""
    pattern = span_pattern()
    pieces, stride = pattern.split(text), pattern.groups + 1
    return pieces[::stride], pieces[1::stride]


def join(prose: list[str], spans: list[str]) -> str:
    """The inverse of `split`."""
    pieces = prose + spans
    pieces[::2], pieces[1::2] = prose, spans
    return "".join(pieces)


def splice(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """Replaces each stretch, given in order by its start and end."""
    pieces: list[str] = []
    done = 0
    for start, end, replacement in edits:
        pieces += (text[done:start], replacement)
        done = end
    return "".join(pieces) + text[done:]


def kind_of(span: str) -> SpanKind:
    """A fence that is never closed runs to the end of the text, as in Markdown."""
    return _KINDS.get(span[0]) or (SpanKind.FENCE if _FENCE_START.match(span) else SpanKind.CODE)


def mask(text: str) -> str:
    """`text` with every character of each span, line breaks included, replaced by the span's kind."""
    prose, spans = split(text)
    return join(prose, [(_MARKS.get(span[0]) or kind_of(span)) * len(span) for span in spans])


def read_math(span: str) -> tuple[str, bool]:
    """The TeX in a math span, and whether it is displayed."""
    if span[0] == "$" and span[1] != "$":
        tex, display = span[1:-1], False
    elif span[1] == "b":
        tex, display = span, True
    else:
        width = 3 if span[1] == "\\" else 2
        tex, display = span[width:-width], span[-1] != ")"
    return without_quote_marks(tex) if "\n" in tex else tex, display


def without_quote_marks(span: str) -> str:
    """A span inside a quotation has a `>` at the start of every line after its first."""
    unquoted, count = _QUOTE_MARKS.subn("\n", span)
    return unquoted if count == span.count("\n") else span
