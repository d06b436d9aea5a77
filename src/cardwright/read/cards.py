"""Puts each draft in its deck and section, gives it its explicit id, and makes it a card."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from cardwright.model import Card, Location
from cardwright.read.names import deck_of_path, tag_of_title
from cardwright.read.note import DELETED, RECORD, Draft, Note, Record
from cardwright.read.sides import needs_refining, refine


class _Place(NamedTuple):
    """What holds for the cards from `start` on."""

    start: int
    deck: str
    tags: tuple[str, ...]
    context: tuple[str, ...]


def finish(note: Note) -> list[Card]:
    note.drafts.sort()
    starts = [draft.start for draft, _ in note.drafts]
    pins = _assign_pins(note, starts)
    places = list(_places(note, starts))[::-1]
    text, shown, name = note.text, note.source.shown, note.source.name
    macros = "\n".join(note.definitions).strip()
    refining = needs_refining(note)
    cards, line, counted, place = [], 0, 0, places.pop()
    for draft, syntax in note.drafts:
        start, end, question, answer, _, kind, own_tags, deck, pin, fault, key = draft
        while places and places[-1].start <= start:
            place = places.pop()
        line, counted = line + text.count("\n", counted, start), start
        if pins.get(start) == DELETED:
            continue
        if fault:
            note.report(start, fault)
            continue
        card = Card(
            kind,
            question,
            answer,
            deck or place.deck,
            Location(shown, line),
            name,
            syntax,
            tuple(dict.fromkeys(place.tags + own_tags)) if own_tags else place.tags,
            place.context,
            macros=macros,
            pin=pin or pins.get(start, ""),
            written=text[start:end],
        )
        if key:
            card = card._replace(key_written=text[key[0] : key[1]], key_line=note.locate(key[0]).line)
        if question and answer and not refining:
            cards.append(card)
        elif refined := refine(card, draft, note):
            cards.append(refined)
    return cards


def _places(note: Note, starts: list[int]) -> Iterator[_Place]:
    last_card = starts[-1] if starts else 0
    decks, tag_lines = dict(note.decks), dict(note.tags)
    sections = {section.start: section for section in note.sections}
    # Obsidian_to_Anki finds its lines anywhere, so people also keep them at the foot of the file.
    footer_deck = note.decks[0][1] if note.decks and note.decks[0][0] > last_card else ""
    footer_tags = dict.fromkeys(tag for start, tags in note.tags if start > last_card for tag in tags)
    deck = footer_deck or note.file_deck or deck_of_path(note.source.name)
    line_tags: dict[str, None] = {}
    cards_above_tags = 0
    headings: list[tuple[int, str, str]] = []
    for start, end in pairwise([*sorted({0, *decks, *tag_lines, *sections}), len(note.text)]):
        deck, cards_above = decks.get(start, deck), bisect_left(starts, start)
        if start in tag_lines:
            if cards_above > cards_above_tags:
                line_tags, cards_above_tags = {}, cards_above
            line_tags.update(dict.fromkeys(tag_lines[start]))
        if section := sections.get(start):
            headings = [heading for heading in headings if heading[0] < section.level]
            if section.title:
                headings.append((section.level, section.title, tag_of_title(section.title)))
        if not start or bisect_left(starts, end) > cards_above:
            tags = (*note.file_tags, *line_tags, *footer_tags, *(tag for _, _, tag in headings if tag))
            yield _Place(start, deck, tuple(dict.fromkeys(tags)), tuple(title for _, title, _ in headings))


def _assign_pins(note: Note, starts: list[int]) -> dict[int, str]:
    """By the start of their card."""
    pins: dict[int, str] = {}
    for record in note.records:
        owner = _owner(note, record, bisect_right(starts, record.start))
        if record.is_buried and not (owner and owner.start < record.start < owner.end):
            continue
        if record.pin == DELETED:
            if owner and record.start <= owner.end + 1:
                pins.setdefault(owner.start, DELETED)
        elif owner is None:
            cause = f"this {'ID' if record.pin else 'SR'} comment marks a card, but none was read above it"
            remedy = "put it right under its card, or name your markers under `[markers]` in cardwright.toml"
            note.report(record.start, f"{cause}; {remedy}")
        elif record.pin and pins.setdefault(owner.start, record.pin) != record.pin:
            note.report(record.start, "this card already has an ID; remove one, or part the two cards")
    return pins


def _owner(note: Note, record: Record, cards_above: int) -> Draft | None:
    """An ID follows its card. After a blank line, one that touches the text below is too unclear to count."""
    if not cards_above:
        return None
    card = note.drafts[cards_above - 1][0]
    if record.start <= card.end:
        return card
    gap = re.compile(rf"[\s>{RECORD}]{{0,500}}+").fullmatch(note.scanned, card.end, record.start)
    opens_next = re.compile(rf"\n?[^\s{RECORD}#-]").match(note.scanned, record.end)
    return card if gap and not (opens_next and "\n\n" in gap[0]) else None
