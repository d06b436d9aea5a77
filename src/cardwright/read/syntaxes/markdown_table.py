"""A Markdown table whose header names a front and a back: each row is a card."""

import re
from collections.abc import Iterator

from cardwright.markup.spans import SpanKind, join, kind_of, split
from cardwright.read.columns import read_header
from cardwright.read.document import TAKEN, Document, RawCard
from cardwright.read.fields import Field, card_of_fields
from cardwright.read.wording import QUESTION_WORDS

_ROW = rf"[^\n|{TAKEN}]*+\|[^\n{TAKEN}]*+"
_TABLE = rf"\n(?P<header>{_ROW})\n *+\|? *+:?-[-:| ]*+(?P<rows>(?:\n{_ROW})++)"
_CELL = r"(?:\[\[[^\[\]\n]*+\]\]|\\.|[^|])*+"
_OVERFULL = r"this row has more cells than the header, so it is left out; write \| for a bar in a cell"


def find(doc: Document) -> Iterator[RawCard]:
    """`Term` and `Definition` also head the glossary of any document, so they need evidence."""
    takes_terms = doc.has_evidence and not doc.raw_cards
    for table in re.finditer(_TABLE, doc.masked):
        header = _cells(doc, *table.span("header"))
        columns = read_header({}, "|", [header])
        is_explicit = re.search(rf"(?i)\b(?:front|{QUESTION_WORDS})\b", table["header"])
        above = doc.masked[max(table.start() - 9, 0) : table.start()].rstrip()
        if not columns or not (is_explicit or (takes_terms and not above.endswith("?"))):
            continue
        for row in re.compile(".++").finditer(doc.masked, *table.span("rows")):
            cells = _cells(doc, *row.span())
            if any(cells[len(header) :]):
                yield RawCard(*row.span(), "", left_out=_OVERFULL)
            elif any(cells):
                named = zip(columns.names, cells, strict=False)
                fields = [Field(name, cell) for name, cell in named if name is not None]
                yield card_of_fields(*row.span(), "", fields, curly=False)


def _cells(doc: Document, start: int, end: int) -> list[str]:
    """A bar inside math, code or a wikilink parts nothing. In math, `\\|` is TeX and stays."""
    cell, cells = re.compile(_CELL), []
    if doc.masked[start:end].lstrip().startswith("|"):
        start = doc.masked.index("|", start) + 1
    while start < end and (found := cell.match(doc.masked, start, end)):
        prose, spans = split(doc.text[start : found.end()])
        spans = [span if kind_of(span) is SpanKind.MATH else span.replace(r"\|", "|") for span in spans]
        cells.append(join([text.replace(r"\|", "|") for text in prose], spans).strip())
        start = found.end() + 1
    return cells
