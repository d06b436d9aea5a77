"""A folded answer. Its summary is the question, or it says `Answer` and the question stands above it."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from cardwright.markup.spans import SpanKind
from cardwright.read.document import BULLET, Block, Document, RawCard
from cardwright.read.folds import Fold, find_folds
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


def find(doc: Document) -> Iterator[RawCard]:
    folds = find_folds(doc)
    takes_terms = doc.asks_for("details") or _are_cards(doc, folds)
    blocks = doc.blocks()
    starts, done = [block.start for block in blocks], 0
    for fold, after in zip(folds, [*folds[1:], None], strict=False):
        if fold.start < done:
            continue
        start, question = fold.start, fold.label
        if is_answer_label(fold.label):
            index = bisect_left(starts, fold.start)
            above = [block for block in blocks[max(index - _LOOK_BACK, 0) : index] if block.end > done]
            if above and above[0].start <= done:
                above[0] = above[0]._replace(start=done + 1)
            start = _start_of_question(doc, above, fold)
            is_meant = fold.has_label or takes_terms or asks(doc.masked[start : fold.start])
            if start == fold.start or not is_meant:
                continue
            question = _question(doc, start, fold.start)
        elif not _is_front(fold, takes_terms, groups_others=bool(after and after.start < fold.end)):
            continue
        left_out = "" if fold.is_closed else _UNCLOSED
        yield RawCard(start, fold.end, without_label(question), without_label(fold.body), left_out=left_out)
        done = fold.end


def _is_front(fold: Fold, takes_terms: bool, groups_others: bool) -> bool:
    if not fold.is_details or not takes_terms:
        return fold.is_details and ends_in_question_mark(fold.label)
    return asks(fold.label) or not (groups_others or re.search(_NO_TERM, fold.label))


def _are_cards(doc: Document, folds: list[Fold]) -> bool:
    """Whether a summary that asks nothing is a card's front. Manuals fold their asides in the same way."""
    if doc.raw_cards or is_software_manual(doc.source.name):
        return doc.has_evidence and not doc.raw_cards
    lengths = [fold.end - fold.start for fold in folds if fold.is_details]
    whole = sum(block.end - block.start for block in doc.blocks() if not block.level)
    asking = sum(ends_in_question_mark(fold.label) for fold in folds)
    is_brief = sum(lengths) <= CARD_LENGTH * len(lengths)
    return doc.has_evidence or asking * 2 >= len(folds) or (is_brief and sum(lengths) * 3 > whole)


def _start_of_question(doc: Document, above: list[Block], fold: Fold) -> int:
    """From the heading, if that asks or numbers a question; else from the nearest paragraph that asks."""
    start, edge, is_found = fold.start, fold.start, False
    for block in reversed(above):
        if fold.start - block.start > _LONGEST_QUESTION or doc.masked[block.end : edge].strip():
            break
        written, below, edge = doc.masked[block.start : min(block.end, fold.start)], edge, block.start
        if block.level:
            is_alone = block is above[-1]
            is_numbered = is_question_label(doc.title(block)) or re.match(r"#++ \W*+\d++[.)] ", written)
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


def _question(doc: Document, start: int, end: int) -> str:
    question = doc.ask(start, end)
    label, _, rest = question.partition("\n")
    if is_question_label(label) and rest.strip():
        return rest.strip()
    return re.sub(rf"^{BULLET}", "", question) if not re.search(rf"\n{BULLET}", question) else question
