r"""The `\newcommand`, `\def` and `\DeclareMathOperator` lines that stand outside any card."""

import re
from collections.abc import Iterator

from cardwright.markup.macros import DEFINERS
from cardwright.markup.spans import SpanKind
from cardwright.read.note import Note
from cardwright.read.text import unquote

_HEAD = (
    rf"\\(?:{DEFINERS})\*?\s*+"
    r"(?:\{\s*+\\\w++\s*+\}|\\[a-zA-Z]++)[^{}\n$]{0,80}+(?=\{)"
)


def hide_preambles(note: Note) -> None:
    """A paragraph of nothing but definitions belongs to no card, not even to the answer above it."""
    preambles = []
    for block in note.blocks():
        written = note.text[block.start : block.end]
        edges = [0, *(edge for span in _definitions(written) for edge in span), len(written)]
        rest = "".join(written[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
        if len(edges) > 2 and re.fullmatch(r"(?:[\s$]|\\[][()])*+", rest):
            preambles.append((block.start, block.end))
            _collect(note, block.start, block.end)
    note.hide(preambles)


def collect_macros(note: Note) -> None:
    for formula in re.finditer(f"{SpanKind.MATH}++", note.masked):
        _collect(note, *formula.span())


def _collect(note: Note, start: int, end: int) -> None:
    written = unquote(note.text[start:end])
    note.definitions += [written[start:end] for start, end in _definitions(written)]


def _definitions(tex: str) -> Iterator[tuple[int, int]]:
    done, braces = 0, re.compile(r"\\.|[{}]")
    for head in re.finditer(_HEAD, tex):
        if head.start() < done:
            continue
        depth, done = 0, len(tex)
        for brace in braces.finditer(tex, head.end()):
            depth += (brace[0] == "{") - (brace[0] == "}")
            if not depth:
                done = brace.end()
                yield head.start(), done
                break
