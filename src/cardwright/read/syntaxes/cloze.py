"""A paragraph that holds blanks: Anki's {{c1::text}}, or, given evidence, ==text== and {text}."""

import re
from collections.abc import Iterator

from cardwright.markup.cloze import OPENER
from cardwright.model import Kind
from cardwright.read.blanks import CURLY, HIGHLIGHT, convert_blanks, has_blanks
from cardwright.read.note import BULLET, Block, Draft, Note, Reach
from cardwright.read.text import unquote


def find(note: Note) -> Iterator[Draft]:
    blocks = note.blocks()
    for index, block in enumerate(blocks):
        if OPENER.search(block.masked) and not _is_indented_code(block):
            lead_in = blocks[index - 1] if block.follows else block
            is_introduced = lead_in.masked.endswith(":") and not lead_in.level and "::" not in lead_in.masked
            start = lead_in.start if is_introduced else block.start
            yield Draft(start, block.end, _text(note, start, block.end), "", Reach.TO_END_MARK, Kind.CLOZE)


def find_highlights(note: Note) -> Iterator[Draft]:
    """Beside cards of other syntaxes, a deck line is too little evidence: highlights are also emphasis."""
    everywhere = note.tagged or note.asks_for("highlight") or (note.has_evidence and not note.drafts)
    for draft in _paragraphs(note, HIGHLIGHT, everywhere):
        rest = re.sub(HIGHLIGHT, lambda blank: " " * len(blank[0]), note.masked[draft.start : draft.end])
        if unclosed := re.search(r"(?<!\S)==[^\s=>]", rest):
            note.report(draft.start + unclosed.start(), "this highlight is never closed; end it with ==")
        yield draft


def find_curlies(note: Note) -> Iterator[Draft]:
    return _paragraphs(note, CURLY, note.asks_for("curly"))


def _paragraphs(note: Note, pattern: str, everywhere: bool) -> Iterator[Draft]:
    if not (everywhere or note.records):
        return
    for block in note.blocks():
        is_meant = note.pin_follows(block.end) or (everywhere and not block.level)
        if is_meant and has_blanks(pattern, block.masked):
            question = convert_blanks(pattern, _text(note, block.start, block.end))
            yield Draft(block.start, block.end, question, kind=Kind.CLOZE)


def _is_indented_code(block: Block) -> bool:
    return block.masked.startswith("    ") and not re.match(rf"\s++{BULLET}", block.masked)


def _text(note: Note, start: int, end: int) -> str:
    """A quote or a single bullet around the whole paragraph is no part of the card."""
    text = note.ask(start, end)
    if text.startswith(">") and text.count("\n") == text.count("\n>"):
        text = re.sub(r"^\n\[![\w-]++\][-+]?", "", unquote(f"\n{text}")).strip()
    bullet = re.fullmatch(rf"{BULLET}(.*+)", text)
    return bullet[1] if bullet else text
