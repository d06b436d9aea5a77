"""A Markdown table whose header names a front and a back: each row is a card."""

import re
from collections.abc import Iterator

from cardwright.markup.spans import SpanKind, join, kind_of, split
from cardwright.read.columns import read_header
from cardwright.read.fields import Field, draft_of_fields
from cardwright.read.note import TAKEN, Draft, Note
from cardwright.read.wording import QUESTION_WORDS

_ROW = rf"[^\n|{TAKEN}]*+\|[^\n{TAKEN}]*+"
_TABLE = rf"\n(?P<header>{_ROW})\n *+\|? *+:?-[-:| ]*+(?P<rows>(?:\n{_ROW})++)"
_CELL = r"(?:\[\[[^\[\]\n]*+\]\]|\\.|[^|])*+"
_OVERFULL = r"this row has more cells than the header, so it is left out; write \| for a bar in a cell"


def find(note: Note) -> Iterator[Draft]:
    """`Term` and `Definition` also head the glossary of any document, so they need evidence."""
    takes_terms = note.has_evidence and not note.drafts
    for table in re.finditer(_TABLE, note.masked):
        header = _cells(note, *table.span("header"))
        columns = read_header({}, "|", [header])
        is_explicit = re.search(rf"(?i)\b(?:front|{QUESTION_WORDS})\b", table["header"])
        above = note.masked[max(table.start() - 9, 0) : table.start()].rstrip()
        if not columns or not (is_explicit or (takes_terms and not above.endswith("?"))):
            continue
        for row in re.compile(".++").finditer(note.masked, *table.span("rows")):
            cells = _cells(note, *row.span())
            if any(cells[len(header) :]):
                yield Draft(*row.span(), "", fault=_OVERFULL)
            elif any(cells):
                named = zip(columns.names, cells, strict=False)
                fields = [Field(name, cell) for name, cell in named if name is not None]
                yield draft_of_fields(*row.span(), "", fields, curly=False)


def _cells(note: Note, start: int, end: int) -> list[str]:
    """A bar inside math, code or a wikilink parts nothing. In math, `\\|` is TeX and stays."""
    cell, cells = re.compile(_CELL), []
    if note.masked[start:end].lstrip().startswith("|"):
        start = note.masked.index("|", start) + 1
    while start < end and (found := cell.match(note.masked, start, end)):
        prose, spans = split(note.text[start : found.end()])
        spans = [span if kind_of(span) is SpanKind.MATH else span.replace(r"\|", "|") for span in spans]
        cells.append(join([text.replace(r"\|", "|") for text in prose], spans).strip())
        start = found.end() + 1
    return cells
