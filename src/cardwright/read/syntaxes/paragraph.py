"""A bare question, then its answer: what is left of cards that were pasted from a web page."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import groupby, pairwise
from typing import NamedTuple

from cardwright.read.note import BULLET, Block, Draft, Note, Section
from cardwright.read.text import dedent
from cardwright.read.wording import (
    ends_in_question_mark,
    is_command,
    is_software_manual,
    is_title,
    without_label,
)

_PLAIN_SECTION_LEVEL = 7
"""Below every Markdown heading."""


class _Part(Enum):
    QUESTION = auto()
    TEXT = auto()
    TITLE = auto()
    BREAK = auto()


class _Piece(NamedTuple):
    part: _Part
    start: int
    end: int


def find(note: Note) -> Iterator[Draft]:
    if "\nBack:" in note.masked:
        return  # These are blocks whose markers the settings have yet to name.
    pieces = _mark_titles(
        note, _mark_commands(note, [piece for block in note.blocks() for piece in _pieces(block)])
    )
    drafts = list(_drafts(note, pieces))
    if not _make_up_file(note, pieces, drafts):
        yield from (draft for draft in drafts if draft.answer and note.pin_follows(draft.end))
        return
    for part, start, end in pieces:
        if part is _Part.TITLE and not _is_file_title(note, start):
            note.sections.append(Section(start, _PLAIN_SECTION_LEVEL, note.text[start:end].strip("* ")))
    yield from drafts


def _is_file_title(note: Note, start: int) -> bool:
    return bool(note.decks) and start < note.decks[0][0]


def _pieces(block: Block) -> Iterator[_Piece]:
    """A paragraph is one piece, unless it opens with a question that has its answer on the next line."""
    if block.level or not block.follows:
        yield _Piece(_Part.BREAK, block.start, block.start)
    if block.level:
        return
    start, lines = block.start, block.masked.split("\n")
    if len(lines) > 1 and is_title(lines[0]) and lines[1][0].isupper() and _asks(lines[1]):
        yield _Piece(_Part.TEXT, start, start + len(lines[0]))
        start += len(lines.pop(0)) + 1
    if not _asks(lines[0]) or all(map(_asks, lines)):
        is_question = _asks(lines[-1]) and not re.match(rf"\s*+(?:{BULLET}|[>|])", lines[0])
        yield _Piece(_Part.QUESTION if is_question or _asks(lines[0]) else _Part.TEXT, start, block.end)
        return
    for is_question, run in groupby(lines, _asks):
        end = start + len("\n".join(run))
        yield _Piece(_Part.QUESTION if is_question else _Part.TEXT, start, end)
        start = end + 1


def _asks(line: str) -> bool:
    return line[0] not in " \t>|•" and not line.startswith(("- ", "* ", "+ ")) and ends_in_question_mark(line)


def _mark_commands(note: Note, pieces: list[_Piece]) -> list[_Piece]:
    """`Define entropy.` is a question where one could start, and if text follows it."""
    for index, (piece, after) in enumerate(pairwise(pieces)):
        written = note.masked[piece.start : piece.end]
        is_between = piece.part is after.part is _Part.TEXT and pieces[index - 1].part is not _Part.QUESTION
        if is_between and written.endswith(".") and written[0].isalpha() and is_command(written):
            pieces[index] = piece._replace(part=_Part.QUESTION)
    return pieces


def _mark_titles(note: Note, pieces: list[_Piece]) -> list[_Piece]:
    """A title stands right above a question, where the answer before it is already whole."""

    def looks_like_title(piece: _Piece) -> bool:
        return piece.part is _Part.TEXT and is_title(note.masked[piece.start : piece.end].strip("*"))

    for index in range(1, len(pieces) - 1):
        before, piece, after = pieces[index - 1 : index + 2]
        if after.part is not _Part.QUESTION or before.part is _Part.QUESTION or not looks_like_title(piece):
            continue
        is_introduced = before.part is _Part.TEXT and note.masked[before.end - 1] == ":"
        is_listed = looks_like_title(before) and pieces[index - 2].part is _Part.TEXT
        if not (is_introduced or is_listed):
            pieces[index] = piece._replace(part=_Part.TITLE)
    return pieces


def _drafts(note: Note, pieces: list[_Piece]) -> Iterator[Draft]:
    for index, (part, start, middle) in enumerate(pieces):
        if part is _Part.QUESTION:
            last = index
            while last + 1 < len(pieces) and pieces[last + 1].part is _Part.TEXT:
                last += 1
            end = pieces[last].end
            yield Draft(start, end, note.text[start:middle], without_label(dedent(note.text[middle:end])))


def _make_up_file(note: Note, pieces: list[_Piece], drafts: list[Draft]) -> bool:
    """Prose asks a question now and then; a file of cards does little else."""
    answered = sum(bool(draft.answer) for draft in drafts)
    paragraphs = [piece for piece in pieces if piece.part in (_Part.QUESTION, _Part.TEXT)]
    if note.asks_for("paragraph") or not answered:
        return bool(answered)
    if note.has_evidence and not note.drafts:
        return answered * 6 >= len(paragraphs)
    preamble = sum(piece.start < drafts[0].start for piece in paragraphs)
    is_all_pairs = answered * 2 == len(paragraphs) and not note.drafts
    is_mostly_pairs = answered >= 3 and answered * 4 >= len(paragraphs) and preamble <= 2
    return (is_all_pairs or is_mostly_pairs) and not is_software_manual(note.source.name)
