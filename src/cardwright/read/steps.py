"""The steps of reading one text, in order."""

import re
from collections.abc import Sequence

from cardwright.markup.spans import mask, splice
from cardwright.read import macros
from cardwright.read.directives import read_directives
from cardwright.read.document import DELETED, HEADING, Document, Section, heading_title
from cardwright.read.front_matter import apply_front_matter, split_front_matter
from cardwright.read.leftovers import report_leftovers, report_open_math_in_cells
from cardwright.read.sides import without_comments
from cardwright.read.syntaxes import table, take_cards
from cardwright.read.text import DATA_SUFFIXES, Source, strip_line_ends
from cardwright.settings import Settings

_UNDERLINED = r"(?m)(?:\A|(?<=\n\n))(?![QAC]:)([^\W_].{0,200}+)\n(={3,}+|-{4,}+)$"


def read_document(text: str, source: Source, settings: Settings, recorded: Sequence[str]) -> Document:
    text = strip_line_ends(text)
    if source.has_suffix(DATA_SUFFIXES):
        doc = Document(text, source, settings, markdown=False)
        if (rows := table.find(doc)) is not None:
            doc.take("table", rows)
            report_open_math_in_cells(doc)
            return doc
    doc = _open(text, source, settings)
    doc.recorded = recorded
    read_directives(doc)
    defines_macros = "\\" in text and any(word in text for word in ("command", "def", "Declare"))
    if defines_macros:
        macros.hide_preambles(doc)
    take_cards(doc)
    if defines_macros:
        macros.collect_macros(doc)
    report_leftovers(doc)
    for heading in re.finditer(rf"\n({HEADING}).*+", doc.masked):
        title = heading_title(without_comments(doc.text[heading.start() + 1 : heading.end()]))
        doc.sections.append(Section(heading.start() + 1, len(heading[1]) - 1, title))
    return doc


def _open(text: str, source: Source, settings: Settings) -> Document:
    if not text.lstrip("\n").startswith(("---", "+++")):
        return Document(_respell(text), source, settings)
    front_matter, text = split_front_matter(text)
    doc = Document(_respell(text), source, settings)
    apply_front_matter(doc, front_matter)
    return doc


def _respell(text: str) -> str:
    """Underlined headings, bare `ID:` lines and `SR` callouts, as the headings and comments that we know."""
    if "\nID: " in text:
        text = re.sub(r"(?m)^ID: (\d{13})$", r"<!--ID: \1-->", text)
    if "DELETE\n" in text:
        text = re.sub(r"(?m)^DELETE\n<!--ID: ?\d++-->$", f"<!--ID: {DELETED}-->\n<!--ID: {DELETED}-->", text)
    if "[!sr|" in text:
        text = re.sub(r"(?m)^> ?\[!sr\|card-metadata\]\n> *+(<!--SR:.*+)$", r"\1\n", text)
    if "\n===" not in text and "\n----" not in text:
        return text
    edits = []
    for found in re.finditer(_UNDERLINED, mask(text)):
        title, underline = text[found.start() : found.end(1)], found[2]
        # Dashes of another length than the text are a rule between cards.
        if underline[0] == "=" or abs(len(underline) - len(title)) <= 2:
            edits.append((*found.span(), f"{'#' if underline[0] == '=' else '##'} {title}\n"))
    return splice(text, edits)
