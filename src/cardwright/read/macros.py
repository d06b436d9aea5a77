r"""The `\newcommand`, `\def` and `\DeclareMathOperator` lines that stand outside any card."""

import re
from collections.abc import Iterator

from cardwright.markup.macros import DEFINERS, find_definitions
from cardwright.markup.spans import SpanKind
from cardwright.read.document import Document
from cardwright.read.text import unquote

_HEAD = (
    rf"\\(?:{DEFINERS})\*?\s*+"
    r"(?:\{\s*+\\\w++\s*+\}|\\[a-zA-Z]++)[^{}\n$]{0,80}+(?=\{)"
)


def hide_preambles(doc: Document) -> None:
    """A paragraph of nothing but definitions belongs to no card, not even to the answer above it."""
    preambles = []
    for block in doc.blocks():
        written = doc.text[block.start : block.end]
        edges = [0, *(edge for span in definitions_in(written) for edge in span), len(written)]
        rest = "".join(written[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
        if len(edges) > 2 and re.fullmatch(r"(?:[\s$]|\\[][()])*+", rest):
            preambles.append((block.start, block.end))
            _collect(doc, block.start, block.end)
    doc.hide(preambles)


def collect_macros(doc: Document) -> None:
    for formula in re.finditer(f"{SpanKind.MATH}++", doc.masked):
        _collect(doc, *formula.span())


def _collect(doc: Document, start: int, end: int) -> None:
    written = unquote(doc.text[start:end])
    doc.definitions += [written[start:end] for start, end in definitions_in(written)]


def definitions_in(tex: str) -> Iterator[tuple[int, int]]:
    return find_definitions(tex, _HEAD)


def definition(name: str, body: str) -> str:
    """From the table form that KaTeX and MathJax use: `R: \\mathbb{R}`."""
    arguments = max(re.findall(r"#(\d)", body), default="")
    return "\\newcommand{\\" + name.lstrip("\\") + "}" + (arguments and f"[{arguments}]") + f"{{{body}}}"
