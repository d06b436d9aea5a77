"""A folded answer. Its summary is the question, or it says `Answer` and the question stands above it."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from cardwright.markup.spans import SpanKind
from cardwright.read.note import BULLET, Block, Draft, Note
from cardwright.read.reveals import Reveal, find_reveals
from cardwright.read.wording import (
    CARD_LENGTH,
    asks,
    ends_in_question_mark,
    is_answer_label,
    is_question_label,
    is_software_manual,
    without_label,
)

_NO_TERM = (
    r"(?i)\b(?:click|expand|show|more|details?|contents|spoiler|toggle|examples?|output|code|logs?|hints?)\b"
)
_SETUP = rf"(?s)\W*+(?:Let|Suppose|Consider|Given|Assume)\b|!\[|.*[:{SpanKind.MATH}{SpanKind.FENCE}]$"
_UNCLOSED = "this <details> is never closed, so it is left out; add </details>"
_LONGEST_QUESTION = 10_000
_LOOK_BACK = 12
"""How many paragraphs a question may have."""


def find(note: Note) -> Iterator[Draft]:
    reveals = find_reveals(note)
    takes_terms = note.asks_for("details") or _are_cards(note, reveals)
    blocks = note.blocks()
    starts, done = [block.start for block in blocks], 0
    for reveal, after in zip(reveals, [*reveals[1:], None], strict=False):
        if reveal.start < done:
            continue
        start, question = reveal.start, reveal.label
        if is_answer_label(reveal.label):
            index = bisect_left(starts, reveal.start)
            above = [block for block in blocks[max(index - _LOOK_BACK, 0) : index] if block.end > done]
            if above and above[0].start <= done:
                above[0] = above[0]._replace(start=done + 1)
            start = _start_of_question(note, above, reveal)
            is_meant = reveal.has_label or takes_terms or asks(note.masked[start : reveal.start])
            if start == reveal.start or not is_meant:
                continue
            question = _question(note, start, reveal.start)
        elif not _is_front(reveal, takes_terms, groups_others=bool(after and after.start < reveal.end)):
            continue
        fault = "" if reveal.is_closed else _UNCLOSED
        yield Draft(start, reveal.end, without_label(question), without_label(reveal.body), fault=fault)
        done = reveal.end


def _is_front(reveal: Reveal, takes_terms: bool, groups_others: bool) -> bool:
    if not reveal.is_details or not takes_terms:
        return reveal.is_details and ends_in_question_mark(reveal.label)
    return asks(reveal.label) or not (groups_others or re.search(_NO_TERM, reveal.label))


def _are_cards(note: Note, reveals: list[Reveal]) -> bool:
    """Whether a summary that asks nothing is a card's front. Manuals fold their asides in the same way."""
    if note.drafts or is_software_manual(note.source.name):
        return note.has_evidence and not note.drafts
    lengths = [reveal.end - reveal.start for reveal in reveals if reveal.is_details]
    whole = sum(block.end - block.start for block in note.blocks() if not block.level)
    asking = sum(ends_in_question_mark(reveal.label) for reveal in reveals)
    is_brief = sum(lengths) <= CARD_LENGTH * len(lengths)
    return note.has_evidence or asking * 2 >= len(reveals) or (is_brief and sum(lengths) * 3 > whole)


def _start_of_question(note: Note, above: list[Block], reveal: Reveal) -> int:
    """From the heading, if that asks or numbers a question; else from the nearest paragraph that asks."""
    start, edge, is_found = reveal.start, reveal.start, False
    for block in reversed(above):
        if reveal.start - block.start > _LONGEST_QUESTION or note.masked[block.end : edge].strip():
            break
        written, below, edge = note.masked[block.start : min(block.end, reveal.start)], edge, block.start
        if block.level:
            is_alone = block is above[-1]
            is_numbered = is_question_label(note.title(block)) or re.match(r"#++ \W*+\d++[.)] ", written)
            return block.start if is_numbered or is_alone or (asks(written) and not is_found) else start
        if not is_found and asks(written):
            start, is_found = _last_item(written, block.start), True
        elif is_found and start == below and re.match(_SETUP, written):
            start = block.start
    return start


def _last_item(written: str, start: int) -> int:
    """Under a list of questions, a single answer is that of the last."""
    items = list(re.finditer(rf"(?m)^{BULLET}", written))
    return (
        start + items[-1].start()
        if items and not items[0].start() and asks(written[items[-1].start() :])
        else start
    )


def _question(note: Note, start: int, end: int) -> str:
    question = note.ask(start, end)
    label, _, rest = question.partition("\n")
    if is_question_label(label) and rest.strip():
        return rest.strip()
    return re.sub(rf"^{BULLET}", "", question) if not re.search(rf"\n{BULLET}", question) else question
