"""A bare question, then its answer: what is left of cards that were pasted from a web page."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import groupby, pairwise
from typing import NamedTuple

from cardwright.read.document import BULLET, Block, Document, RawCard, Section
from cardwright.read.text import dedent
from cardwright.read.wording import (
    ANSWER_LABEL,
    QUESTION_LABEL,
    asks,
    ends_in_question_mark,
    is_command,
    is_software_manual,
    is_title,
    without_label,
)

_PLAIN_SECTION_LEVEL = 7
"""Below every Markdown heading."""
_ANSWER_LINE = rf"[ \t]*+(?![*_]*+(?:Solution|A[*_]*+:)){ANSWER_LABEL}"
"""`Solution` and `A:` also open paragraphs of manuals and dialogues."""
_OPTION = r"\W*+[a-eA-E][.)] "
_NUMBERED = r"\**+(\d{1,3})[.)]\**+ "


class _Part(Enum):
    QUESTION = auto()
    TEXT = auto()
    TITLE = auto()
    BREAK = auto()


class _Piece(NamedTuple):
    part: _Part
    start: int
    end: int


def find(doc: Document) -> Iterator[RawCard]:
    if "\nBack:" in doc.masked:
        return  # These are blocks whose markers the settings have yet to name.
    pieces = [piece for block in doc.blocks() for piece in _pieces(block)]
    for mark in (_mark_commands, _mark_next_numbers, _join_options, _mark_answered, _mark_titles):
        pieces = mark(doc, pieces)
    raw_cards = list(_raw_cards(doc, pieces))
    if not _make_up_file(doc, pieces, raw_cards):
        labelled = {before.start for before, piece in pairwise(pieces) if _opens(_ANSWER_LINE, doc, piece)}
        is_sheet = len(labelled) > 1 or doc.has_evidence or bool(doc.raw_cards)
        for raw in raw_cards:
            if raw.answer and (doc.pin_follows(raw.end) or (is_sheet and raw.start in labelled)):
                yield raw
        return
    for part, start, end in pieces:
        if part is _Part.TITLE and not _is_file_title(doc, start):
            doc.sections.append(Section(start, _PLAIN_SECTION_LEVEL, doc.text[start:end].strip("* ")))
    yield from raw_cards


def _is_file_title(doc: Document, start: int) -> bool:
    return bool(doc.decks) and start < doc.decks[0][0]


def _opens(pattern: str, doc: Document, piece: _Piece) -> re.Match[str] | None:
    return re.compile(pattern).match(doc.masked, piece.start, piece.end)


def _pieces(block: Block) -> Iterator[_Piece]:
    """A paragraph is one piece, unless it opens with a question that has its answer on the next line."""
    if block.level or not block.follows:
        yield _Piece(_Part.BREAK, block.start, block.start)
    if block.level:
        return
    cuts = [found.end() for found in re.finditer(rf"\n(?={_ANSWER_LINE})", block.masked)]
    for start, end in pairwise([0, *cuts, len(block.masked) + 1]):
        lines = block.masked[start : end - 1].split("\n")
        is_answered = end <= len(block.masked)
        yield from (_up_to_answer if is_answered else _paragraph)(block.start + start, lines)


def _up_to_answer(start: int, lines: list[str]) -> Iterator[_Piece]:
    """The lines above an `Answer:` line: what is left of the answer before, and then the question."""
    first = 0
    if re.match(_ANSWER_LINE, lines[0]):
        opening = (at for at, line in enumerate(lines) if at and (_asks(line) or re.match(_NUMBERED, line)))
        first = next(opening, max(len(lines) - 1, 1))
        yield _Piece(_Part.TEXT, start, start + len("\n".join(lines[:first])))
    if question := "\n".join(lines[first:]):
        end = start + len("\n".join(lines))
        yield _Piece(_Part.QUESTION if _asks(lines[first]) else _Part.TEXT, end - len(question), end)


def _paragraph(start: int, lines: list[str]) -> Iterator[_Piece]:
    end = start + len("\n".join(lines))
    if re.match(_ANSWER_LINE, lines[0]):
        yield _Piece(_Part.TEXT, start, end)
        return
    if len(lines) > 1 and _asks(lines[0]) and lines[1].startswith("2. ") and lines[0].startswith("1. "):
        yield _Piece(_Part.BREAK, start, start)  # A list of questions does not answer itself.
        return
    if len(lines) > 1 and is_title(lines[0]) and lines[1][0].isupper() and _asks(lines[1]):
        yield _Piece(_Part.TEXT, start, start + len(lines[0]))
        start += len(lines.pop(0)) + 1
    if not _asks(lines[0]) or all(map(_asks, lines)):
        is_question = _asks(lines[-1]) and not re.match(rf"\s*+(?:{BULLET}|[>|])", lines[0])
        yield _Piece(_Part.QUESTION if is_question or _asks(lines[0]) else _Part.TEXT, start, end)
        return
    for is_question, run in groupby(lines, _asks):
        end = start + len("\n".join(run))
        yield _Piece(_Part.QUESTION if is_question else _Part.TEXT, start, end)
        start = end + 1


def _asks(line: str) -> bool:
    if line[0] in "Q*_" and re.match(rf"{QUESTION_LABEL}\s*+\S", line):
        return True
    return line[0] not in " \t>|•" and not line.startswith(("- ", "* ", "+ ")) and ends_in_question_mark(line)


def _mark_commands(doc: Document, pieces: list[_Piece]) -> list[_Piece]:
    """`Define entropy.` is a question where one could start, and if text follows it."""
    for index, (piece, after) in enumerate(pairwise(pieces)):
        written = doc.masked[piece.start : piece.end]
        is_between = piece.part is after.part is _Part.TEXT and pieces[index - 1].part is not _Part.QUESTION
        if is_between and written.endswith(".") and written[0].isalpha() and is_command(written):
            pieces[index] = piece._replace(part=_Part.QUESTION)
    return pieces


def _mark_next_numbers(doc: Document, pieces: list[_Piece]) -> list[_Piece]:
    """After question 3 and its answer, `4. Find x.` is a question, unless the answer counts its steps."""
    expected = 0
    for index, piece in enumerate(pieces):
        found = _opens(_NUMBERED, doc, piece)
        number = int(found[1]) if found else -1
        is_next = number == expected and pieces[index - 1].part is _Part.TEXT
        if piece.part is _Part.QUESTION or (is_next and asks(doc.masked[piece.start : piece.end])):
            pieces[index], expected = piece._replace(part=_Part.QUESTION), number + 1
        elif number == expected - 1:
            expected = 0
    return pieces


def _join_options(doc: Document, pieces: list[_Piece]) -> list[_Piece]:
    """Lettered options between a question and its `Answer:` line belong to the question."""
    joined: list[_Piece] = []
    for piece in pieces:
        if _opens(_ANSWER_LINE, doc, piece):
            while len(joined) > 1 and joined[-2].part is not _Part.BREAK and _opens(_OPTION, doc, joined[-1]):
                options = joined.pop()
                joined[-1] = joined[-1]._replace(end=options.end)
        joined.append(piece)
    return joined


def _mark_answered(doc: Document, pieces: list[_Piece]) -> list[_Piece]:
    """What stands above an `Answer:` line is its question, unless it is the working for an earlier one."""
    is_open = False
    for index, piece in enumerate(pieces):
        if _opens(_ANSWER_LINE, doc, piece):
            above = pieces[index - 1]
            if not is_open and above.part is _Part.TEXT and not _opens(_ANSWER_LINE, doc, above):
                pieces[index - 1] = above._replace(part=_Part.QUESTION)
            is_open = False
        elif piece.part is not _Part.TEXT:
            is_open = piece.part is _Part.QUESTION
    return pieces


def _mark_titles(doc: Document, pieces: list[_Piece]) -> list[_Piece]:
    """A title stands right above a question, where the answer before it is already whole."""

    def looks_like_title(piece: _Piece) -> bool:
        return piece.part is _Part.TEXT and is_title(doc.masked[piece.start : piece.end].strip("*"))

    for index in range(1, len(pieces) - 1):
        before, piece, after = pieces[index - 1 : index + 2]
        if after.part is not _Part.QUESTION or before.part is _Part.QUESTION or not looks_like_title(piece):
            continue
        is_introduced = before.part is _Part.TEXT and doc.masked[before.end - 1] == ":"
        is_listed = looks_like_title(before) and pieces[index - 2].part is _Part.TEXT
        if not (is_introduced or is_listed):
            pieces[index] = piece._replace(part=_Part.TITLE)
    return pieces


def _raw_cards(doc: Document, pieces: list[_Piece]) -> Iterator[RawCard]:
    for index, (part, start, middle) in enumerate(pieces):
        if part is _Part.QUESTION:
            last = index
            while last + 1 < len(pieces) and pieces[last + 1].part is _Part.TEXT:
                last += 1
            end = pieces[last].end
            question, answer = doc.text[start:middle], dedent(doc.text[middle:end])
            if question.startswith("Q. ") and answer.startswith("A. ") and "B. " not in answer:
                answer = answer[3:]
            yield RawCard(start, end, without_label(question), without_label(answer))


def _make_up_file(doc: Document, pieces: list[_Piece], raw_cards: list[RawCard]) -> bool:
    """Prose asks a question now and then; a file of cards does little else."""
    answered = sum(bool(raw.answer) for raw in raw_cards)
    paragraphs = [piece for piece in pieces if piece.part in (_Part.QUESTION, _Part.TEXT)]
    if doc.asks_for("paragraph") or not answered:
        return bool(answered)
    if doc.has_evidence and not doc.raw_cards:
        return answered * 6 >= len(paragraphs)
    preamble = sum(piece.start < raw_cards[0].start for piece in paragraphs)
    is_all_pairs = answered * 2 == len(paragraphs) and not doc.raw_cards
    is_mostly_pairs = answered >= 3 and answered * 4 >= len(paragraphs) and preamble <= 2
    return (is_all_pairs or is_mostly_pairs) and not is_software_manual(doc.source.name)
