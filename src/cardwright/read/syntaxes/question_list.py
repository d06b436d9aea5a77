"""A list of questions and a later list of their answers. They are paired only where that is certain."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from cardwright.markup.spans import mask
from cardwright.read.document import HEADING, Document, RawCard, heading_title
from cardwright.read.folds import Fold, find_folds
from cardwright.read.lists import Item, find_lists, part_numbered, part_run_together
from cardwright.read.names import tag_of_title
from cardwright.read.wording import ANSWER_WORDS, QUESTION_WORDS, asks, is_answer_label, without_label

_TOPIC = r"(?<=[.?!\x01]) \(([^\W\d_][^()\n.]{0,60})\)$"
_LOOK_BACK = 100
"""How many unanswered lists an answer list may lie behind its questions."""


class _List(NamedTuple):
    start: int
    end: int
    items: list[Item]
    text: str
    """What the items' offsets refer to."""
    labels: tuple[str, ...]
    """The headings above the list, outermost first, and the line that introduces it."""
    holds_answers: bool
    is_folded: bool = False


def find(doc: Document) -> Iterator[RawCard]:
    unanswered: list[_List] = []
    used: list[tuple[int, int]] = []
    for found in _lists(doc):
        if found.holds_answers:
            if questions := _questions_for(doc, found, unanswered[-_LOOK_BACK:]):
                unanswered.remove(questions)
                used += [(questions.start, questions.end), (found.start, found.end)]
                yield from _pair(doc, questions.items, found.items, found.text)
        elif halves := _halves(doc, found):
            used.append((found.start, found.end))
            yield from _pair(doc, *halves, doc.text)
        elif _is_announced(found.labels[-1:]) or sum(_asks(doc, item) for item in found.items) * 2 >= len(
            found.items
        ):
            unanswered.append(found)
    doc.hide(used)


def _lists(doc: Document) -> Iterator[_List]:
    """In order. A folded answer counts as one list, from its opening to its close."""
    folds = [fold for fold in find_folds(doc) if is_answer_label(fold.label)]
    headings = [(found.start(), found.end()) for found in re.finditer(rf"\n{HEADING}.*+", doc.masked)]
    lists = [(items[0].start, items) for items in find_lists(doc.masked)]
    events: list[tuple[int, object]] = [*headings, *lists, *((fold.start, fold) for fold in folds)]
    above: dict[int, str] = {}
    done = 0
    for start, event in sorted(events, key=lambda event: event[0]):
        if start < done:
            continue
        if isinstance(event, int):
            line = doc.text[start + 1 : event]
            level = len(line) - len(line.lstrip("#"))
            above = {
                **{outer: title for outer, title in above.items() if outer < level},
                level: heading_title(line),
            }
        elif isinstance(event, Fold):
            body, done = f"\n{event.body}\n", event.end
            inner = find_lists(mask(body))
            if len(inner) == 1 and not body[inner[0][-1].end :].strip() and inner[0][0].start == 1:
                yield _List(start, done, inner[0], body, (*above.values(), event.label), True, True)
        elif isinstance(event, list):
            before = doc.masked[max(start - 100, 0) : start].rstrip().rpartition("\n")[2]
            is_label = is_answer_label(before) or (len(before) < 40 and _is_announced((before,)))
            labels = (
                (*above.values(), before) if is_label and not before.startswith("#") else (*above.values(),)
            )
            holds_answers = any(map(is_answer_label, labels[-2:])) and not _is_question_label(labels[-1])
            yield _List(start, event[-1].end, event, doc.text, labels, holds_answers)


def _is_announced(labels: tuple[str, ...]) -> bool:
    return any(re.search(rf"(?i)\b(?:{QUESTION_WORDS})\b", label) for label in labels)


def _is_question_label(label: str) -> bool:
    """Also `Questions and answers`."""
    return _is_announced((label,)) and (not is_answer_label(label) or bool(re.search(" and | & ", label)))


def _asks(doc: Document, item: Item) -> bool:
    return asks(doc.masked[item.body_start : item.end])


def _words(found: _List) -> set[str]:
    return set(
        re.findall(
            r"\w+", re.sub(rf"\b(?:{ANSWER_WORDS}|to|for|the)\b|s\b", "", " ".join(found.labels).lower())
        )
    )


def _questions_for(doc: Document, answers: _List, candidates: list[_List]) -> _List | None:
    """The list just above, or the one that the answers' label names: `Quiz answers` go with `Quiz`."""
    numbers = set(re.findall(r"\d++", " ".join(answers.labels[-1:])))
    candidates = [
        found
        for found in candidates
        if not (own := set(re.findall(r"\d++", " ".join(found.labels)))) or numbers <= own
    ]
    if not candidates:
        if numbers:
            doc.report(answers.start, "no questions are headed like these answers, so none is paired")
        return None
    # The bullets under a lone `Answer` are the parts of one answer.
    if not answers.items[0].number and re.fullmatch(r"(?i)\W*(?:answer|solution)\W*", answers.labels[-1]):
        return None
    between = doc.masked[candidates[-1].end : min(answers.start, candidates[-1].end + 2000)]
    is_near = len(between) < 2000 and not re.search(rf"\n{HEADING}", between)
    if answers.is_folded:
        # One item and a folded list are a question and its answer, whose parts the list gives.
        is_single = len(candidates[-1].items) == 1 < len(answers.items)
        return candidates[-1] if is_near and not is_single else None
    if not any(_asks(doc, item) for found in candidates for item in found.items) and not re.search(
        r"(?i)question|quiz|exercise", " ".join(candidates[-1].labels)
    ):
        return None
    scores = [len(_words(found) & _words(answers)) for found in candidates]
    best = [found for found, score in zip(candidates, scores, strict=True) if score == max(scores)]
    if is_near and len(candidates[-1].items) == len(answers.items) and best[-1] is candidates[-1]:
        return best[-1]
    fitting = [found for found in best if len(found.items) == len(answers.items)] or best[-1:]
    if len(fitting) > 1:
        remedy = "head them alike, as in `Quiz 1` and `Quiz 1 answers`"
        doc.report(answers.start, f"these answers could belong to several lists of questions; {remedy}")
        return None
    return fitting[0]


def _halves(doc: Document, found: _List) -> tuple[list[Item], list[Item]] | None:
    """One list that gives its questions first and then its answers."""
    items, masked = found.items, doc.masked
    has_topics = bool(re.search(_TOPIC, masked[items[0].body_start : items[0].end]))

    def is_question(item: Item) -> bool:
        has_topic = re.search(_TOPIC, masked[item.body_start : item.end])
        return bool(has_topic) if has_topics else _asks(doc, item)

    count = next((index for index, item in enumerate(items) if not is_question(item)), len(items))
    if items[0].number and (restart := [item.number for item in items[1:]].count(items[0].number) == 1):
        count = [item.number for item in items].index(items[0].number, 1)
    questions, answers = items[:count], items[count:]
    marks = sum("?" in masked[item.start : item.end] for item in questions)
    before = masked[max(found.start - 200, 0) : found.start].rstrip().rpartition("\n")[2]
    is_quiz = has_topics or _is_announced((*found.labels[-1:], before)) or (items[0].number and restart)
    answers_ask = sum(masked[item.end - 1] == "?" for item in answers) * 3 > len(answers)
    if not has_topics and not (items[0].number and restart):
        answers_ask = bool(items[0].number) or any(
            _asks(doc, item) or masked[item.end - 1] != "." for item in answers
        )
    if count < 2 or len(answers) * 2 < count or marks * 2 <= count or answers_ask or not is_quiz:
        return None
    return _mended(doc, questions, answers)


def _mended(doc: Document, questions: list[Item], answers: list[Item]) -> tuple[list[Item], list[Item]]:
    """Parts items that ran together. A dash in an answer counts only where the questions have one too."""
    parted = [part_run_together(item, doc.masked) for item in questions]
    parted = [
        parts if all(_asks(doc, part) for part in parts) else [item]
        for item, parts in zip(questions, parted, strict=True)
    ]
    mended: list[Item] = []
    for index, item in enumerate(answers):
        parts = part_run_together(item, doc.masked)
        is_mirrored = (
            index < len(parted) and len(parted[index]) == len(parts) and len(answers) == len(questions)
        )
        is_wrapped = "\n" in doc.masked[item.start : parts[0].end]
        mended += parts if is_mirrored or is_wrapped else [item]
    return [part for parts in parted for part in parts], mended


def _pair(doc: Document, questions: list[Item], answers: list[Item], answer_text: str) -> Iterator[RawCard]:
    if len(questions) != len(answers) and answer_text is doc.text:
        keyed = [part for item in answers for part in part_numbered(item, doc.masked)]
        is_key = [item.number for item in keyed] == [item.number for item in questions]
        questions, answers = (questions, keyed) if is_key else _mended(doc, questions, answers)
    if len(questions) > len(answers):
        known = "".join(word for word in doc.recorded if word.startswith("paired:"))
        given = {item.number for item in answers}
        kept = [
            item
            for item in questions
            if (_mark(doc, item) in known if known else item.number and item.number in given)
        ]
        if len(kept) == len(answers):
            yield from (
                RawCard(item.start, item.end, item.read(doc.text)) for item in set(questions) - set(kept)
            )
            questions = [item._replace(number="") for item in kept] if known else kept
    if left_out := _mismatch(questions, answers):
        remedy = "give each question one answer, in the same order"
        yield RawCard(
            questions[0].start, questions[-1].end, "", left_out=f"{left_out}, so none is paired; {remedy}"
        )
        return
    doc.guesses.add("paired:" + "".join(_mark(doc, item) for item in questions))
    topics = [re.compile(_TOPIC).search(doc.masked, item.body_start, item.end) for item in questions]
    has_topics = sum(map(bool, topics)) * 2 > len(topics)
    for question, answer, topic in zip(questions, answers, topics, strict=True):
        label = topic if has_topics else None
        asked = question._replace(end=label.start()) if label else question
        tags = (tag_of_title(label[1]),) if label else ()
        sides = without_label(asked.read(doc.text)), without_label(answer.read(answer_text))
        key = (answer.start, answer.end) if answer_text is doc.text else None
        yield RawCard(question.start, question.end, *sides, tags=tags, key=key)


def _mark(doc: Document, question: Item) -> str:
    return f"{crc32(question.read(doc.text).encode()) & 0xFFFF:04x}"


def _mismatch(questions: list[Item], answers: list[Item]) -> str:
    if len(questions) != len(answers):
        plural = "" if len(answers) == 1 else "s"
        return f"this list has {len(questions)} questions but {len(answers)} answer{plural}"
    asked, given = (
        [item.number for item in items if item.number.isdigit()] for items in (questions, answers)
    )
    runs_on = given and given == [str(len(asked) + number) for number in range(1, len(asked) + 1)]
    if (
        len(set(asked)) > 1
        and len(set(given)) > 1
        and len(asked) == len(given)
        and asked != given
        and not runs_on
    ):
        return "these questions and their answers are numbered differently"
    return ""
