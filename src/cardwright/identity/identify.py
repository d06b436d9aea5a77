"""Gives every card its lock entry, old or new."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cardwright.identity.blanks import number_blanks, with_numbers
from cardwright.identity.lock import NEVER, Entry
from cardwright.identity.match import Matching
from cardwright.identity.new_ids import OUR_ID, NewIds
from cardwright.identity.wording import Wording, wording_of
from cardwright.markup.cloze import MAX_NUMBER
from cardwright.model import Card, Diagnostic, Location, error, excerpt, warning


class Identified(NamedTuple):
    cards: list[Card]
    """With their ids and the numbers of their blanks, and without duplicates."""
    entries: list[Entry]
    """One for each of `cards`, with today's wording."""
    missing: list[Entry]
    """Those in the files asked for that no card has taken."""
    diagnostics: list[Diagnostic]


def identify(
    cards: Sequence[Card],
    locked: Mapping[str, Entry],
    new_ids: NewIds,
    is_asked_for: Callable[[str], bool],
    read_elsewhere: Callable[[Sequence[str]], list[Wording]],
    settled: Mapping[str, Entry] | None = None,
) -> Identified:
    """`settled` is the lock as it was before a run of half-typed saves; its wordings are tried first."""
    cards, wordings, diagnostics = _without_duplicates(cards)
    matching = Matching(locked, settled or {})
    matching.add(wordings)
    left = {entry.wording.file for entry in matching.free.values() if not entry.removed}
    if matching.unmatched() or any(map(is_asked_for, left)):
        # Only the files left out of this build can tell a card that moved from one that was copied.
        matching.add(read_elsewhere(sorted(file for file in left if not is_asked_for(file))))
    if settled is not None:
        matching.match_edits(settled.values())
    matching.match_edits(matching.free.values())

    pinned_elsewhere = {other.pin: other for other in matching.cards[len(cards) :] if other.pin}
    entries = []
    for at, (card, wording) in enumerate(zip(cards, wordings, strict=True)):
        old = matching.found.get(at)
        if old and old.wording == wording and not old.removed:
            entries.append(old)
            continue
        entries.append(entry := _renewed(old, wording) if old else _new_entry(wording, new_ids.give(wording)))
        if card.pin in pinned_elsewhere:
            diagnostics.append(_pin_clash(card, pinned_elsewhere[card.pin].file))
        if entry.blanks and max(entry.blanks)[0] > MAX_NUMBER:
            message = f"Anki allows {MAX_NUMBER} blanks to a card; split this one"
            diagnostics.append(error(card.location, message))
        if not old and card.pin != entry.id and OUR_ID.fullmatch(card.pin):
            message = f"this project has no such note as `{card.pin}`, so the card is a new note in Anki"
            diagnostics.append(warning(card.location, message))
        if not old and (near := matching.near.get(at)) and near.id in matching.free:
            diagnostics.append(warning(card.location, _near_match(near)))
    missing = [
        entry for entry in matching.free.values() if not entry.removed and is_asked_for(entry.wording.file)
    ]
    return Identified(list(map(_with_id, cards, entries)), entries, missing, diagnostics)


def _with_id(card: Card, entry: Entry) -> Card:
    question = with_numbers(card.question, entry.blanks) if entry.blanks else card.question
    return card._replace(id=entry.id, question=question)


def _without_duplicates(cards: Sequence[Card]) -> tuple[list[Card], list[Wording], list[Diagnostic]]:
    wordings = list(map(wording_of, cards))
    first: dict[object, int] = {}
    kept, diagnostics = [], []
    for at, card in enumerate(wordings):
        original = first.setdefault(card.pin or (card.question, card.answer, card.deck, card.section), at)
        if original != at and not card.pin:
            # This is rarely needed, and too slow to work out for every card.
            first.setdefault(_sameness(wordings[original]), original)
            original = first.setdefault(_sameness(card), at)
        if original == at:
            kept.append(at)
        elif replace(wordings[original], file=card.file) == card:
            twin = cards[original].location
            message = f"this card is a duplicate of {twin} and is built once; delete one of them"
            diagnostics.append(warning(cards[at].location, message))
        else:
            diagnostics.append(_pin_clash(cards[at], cards[original].location))
    return [cards[at] for at in kept], [wordings[at] for at in kept], diagnostics


def _sameness(card: Wording) -> object:
    """One image name may mean another file in another folder."""
    names_media = any(sign in side for sign in ("![", "src=") for side in (card.question, card.answer))
    return card.text, card.deck, card.section, names_media and card.file.rpartition("/")[0]


def _pin_clash(card: Card, other: Location | str) -> Diagnostic:
    message = f"the id `{card.pin}` is also on a card at {other}; take it off the newer of the two"
    return error(card.location, message)


def _near_match(near: Entry) -> str:
    return (
        f"this is taken as a new card, but it resembles the removed “{excerpt(near.wording.title)}”; "
        f"if it is that card, put <!--ID: {near.id}--> on its last line and build again to keep the history"
    )


def _renewed(old: Entry, card: Wording) -> Entry:
    entry = replace(old, wording=card, removed=False)
    if not card.cloze or card.question == old.wording.question:
        return entry
    return replace(entry, blanks=number_blanks(card.question, old))


def _new_entry(card: Wording, key: str) -> Entry:
    return Entry(key, card, 0, NEVER, number_blanks(card.question, None) if card.cloze else ())
