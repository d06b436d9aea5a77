"""The steps of reading one text, in order."""

import re
from collections.abc import Sequence

from cardwright.markup.spans import mask, splice
from cardwright.read.directives import read_directives
from cardwright.read.faults import report_faults, report_open_math_in_cells
from cardwright.read.note import DELETED, HEADING, Note, Section, heading_title
from cardwright.read.sides import without_comments
from cardwright.read.syntaxes import take_cards
from cardwright.read.text import DATA_SUFFIXES, Source, strip_line_ends
from cardwright.settings import Settings

_UNDERLINED = r"(?m)(?:\A|(?<=\n\n))(?![QAC]:)([^\W_].{0,200}+)\n(={3,}+|-{4,}+)$"


def read_document(text: str, source: Source, settings: Settings, recorded: Sequence[str]) -> Note:
    text = strip_line_ends(text)
    if source.has_suffix(DATA_SUFFIXES):
        from cardwright.read.syntaxes import table

        note = Note(text, source, settings, markdown=False)
        if (rows := table.find(note)) is not None:
            note.take("table", rows)
            report_open_math_in_cells(note)
            return note
    note = _open(text, source, settings)
    note.recorded = recorded
    read_directives(note)
    defines_macros = "\\" in text and any(word in text for word in ("command", "def", "Declare"))
    if defines_macros:
        from cardwright.read import macros

        macros.hide_preambles(note)
    take_cards(note)
    if defines_macros:
        macros.collect_macros(note)
    report_faults(note)
    for heading in re.finditer(rf"\n({HEADING}).*+", note.masked):
        title = heading_title(without_comments(note.text[heading.start() + 1 : heading.end()]))
        note.sections.append(Section(heading.start() + 1, len(heading[1]) - 1, title))
    return note


def _open(text: str, source: Source, settings: Settings) -> Note:
    if not text.lstrip("\n").startswith(("---", "+++")):
        return Note(_respell(text), source, settings)
    from cardwright.read.front_matter import apply_front_matter, split_front_matter

    front_matter, text = split_front_matter(text)
    note = Note(_respell(text), source, settings)
    apply_front_matter(note, front_matter)
    return note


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
