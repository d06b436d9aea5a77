"""A heading as the question and the text under it as the answer."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cardwright.read.document import HEADING, ID_MARK, LINE, TAKEN, Document, RawCard, heading_title
from cardwright.read.names import deck_name
from cardwright.read.sides import without_comments
from cardwright.read.text import dedent
from cardwright.read.wording import (
    CARD_LENGTH,
    ends_in_question_mark,
    is_command,
    is_software_manual,
    plain,
    without_label,
)

_NO_CARD = (
    r"(?i)references?|sources?|bibliography|see also|links|notes|further reading|(?:table of )?contents"
)
_OTHER_SYNTAX = r"[^\s#][ \t]++#[^\s\d]\S*+\n|\nBack:"
"""Markers that the settings have yet to name."""


class _Topic(NamedTuple):
    start: int
    level: int
    body_start: int
    end: int
    asks: bool
    pinned: bool
    holds_cards: bool

    @property
    def has_body(self) -> bool:
        return self.end > self.body_start


def find(doc: Document) -> Iterator[RawCard]:
    topics = _topics(doc)
    chosen = _choose(doc, topics)
    title = topics[0] if topics else None
    is_layout = chosen and not doc.raw_cards and not doc.file_deck and not doc.decks
    if (
        is_layout
        and title
        and title not in chosen
        and [topic.level for topic in topics].count(1) == title.level == 1
    ):
        doc.file_deck = deck_name(_plain_title(doc, title))
        doc.hide([(title.start, title.body_start)])
    for topic in chosen:
        question = without_label(doc.ask(topic.start, topic.body_start))
        yield RawCard(
            topic.start, topic.end, question, without_label(dedent(doc.text[topic.body_start : topic.end]))
        )


def _plain_title(doc: Document, topic: _Topic) -> str:
    return re.sub(r"[*`\[\]]", "", heading_title(without_comments(doc.text[topic.start : topic.body_start])))


def _topics(doc: Document) -> list[_Topic]:
    """A question's answer takes in the headings below it that ask nothing themselves."""
    topics: list[_Topic] = []
    is_open = False
    for found in re.finditer(rf"\n({HEADING})(.*+)((?:\n{LINE}.*+)*+)(?=(\n\s*+.)?)", doc.masked):
        level, body_start, stop = len(found[1]) - 1, found.start(3), (found[4] or " ")[-1]
        end, body = body_start + len(found[3].rstrip()), found[3]
        asks = ends_in_question_mark(found[2]) or (is_command(found[2]) and found[2].endswith("."))
        pinned = stop == ID_MARK and not re.search(_OTHER_SYNTAX, f"{body}\n")
        pinned = pinned and (asks or not re.match(r"\n*+.*\?\n", body))
        if is_open and level > topics[-1].level and not asks and stop not in (ID_MARK, TAKEN):
            topics[-1] = topics[-1]._replace(end=end)
        else:
            holds_cards = stop == TAKEN or (stop == ID_MARK and not pinned)
            topics.append(_Topic(found.start() + 1, level, body_start, end, asks, pinned, holds_cards))
        is_open = topics[-1].asks and stop == "#"
    return topics


def _choose(doc: Document, topics: list[_Topic]) -> list[_Topic]:
    next_levels = [topic.level for topic in topics[1:]] + [0]
    leaves = [topic for topic, below in zip(topics, next_levels, strict=False) if below <= topic.level]
    appendices = {
        topic for topic in topics if re.fullmatch(_NO_CARD, plain(doc.text[topic.start : topic.body_start]))
    }
    filled = [topic for topic in topics if (topic.has_body or topic.holds_cards) and topic not in appendices]
    if (
        len(filled) > 1
        and filled[0] is topics[0]
        and filled[0].level == 1
        and not filled[0].asks
        and _length(filled[:1]) < 200
    ):
        del filled[0]
    questions = [topic for topic in filled if topic.asks and topic.has_body]
    pairs = [topic for topic in questions if not topic.holds_cards]
    is_trusted = doc.has_evidence or doc.asks_for("heading")
    chosen = {topic for topic in topics if topic.pinned}
    terms = [
        topic
        for topic in leaves
        if (topic.has_body or topic.asks) and not topic.holds_cards and topic not in appendices
    ]
    if doc.asks_for("heading") or (doc.decks and not doc.raw_cards and _is_glossary(doc, filled)):
        chosen.update(terms)
    elif "heading" in doc.recorded or (
        len(pairs) * 2 + (len(pairs) > 2) > len(filled)
        and (is_trusted or _read_like_cards(doc, pairs, filled))
    ):
        doc.guesses.add("heading")
        levels = {topic.level for topic in pairs}
        chosen.update(pairs, (topic for topic in terms if topic.level in levels))
    if is_trusted:
        chosen.update(topic for topic in questions if ID_MARK not in doc.masked[topic.end : topic.end + 3])
    return sorted(chosen)


def _length(topics: list[_Topic]) -> float:
    return sum(topic.end - topic.body_start for topic in topics) / len(topics)


def _read_like_cards(doc: Document, pairs: list[_Topic], filled: list[_Topic]) -> bool:
    """An essay may head a few long sections with questions."""
    is_brief = _length(filled) <= CARD_LENGTH and (len(pairs) > 2 or len(pairs) == len(filled))
    is_thorough = len(pairs) >= max(3, len(filled) * 0.8)
    if is_software_manual(doc.source.name):
        return False
    if len(pairs) > 1 and not (is_brief or is_thorough):
        doc.report(
            0,
            "the questions in these headings are not read as cards; if they are, tag it #flashcards",
        )
    return is_brief or is_thorough


def _is_glossary(doc: Document, filled: list[_Topic]) -> bool:
    """Several terms, each with a paragraph or two under it and no question in them."""
    bodies = [doc.masked[topic.body_start : topic.end].strip() for topic in filled]
    return (
        len(bodies) > 1
        and not doc.id_comments
        and all(body.count("\n\n") < 2 and "?" not in body for body in bodies)
    )
