"""Gives every card its lock entry, old or new."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from cardwright.identity.blanks import with_numbers
from cardwright.identity.doubts import Doubt, open_doubts
from cardwright.identity.entries import before_typing, emptied, new_entry, reworded
from cardwright.identity.lock import Entry
from cardwright.identity.match import Guess, Matching
from cardwright.identity.new_ids import OUR_ID, NewIds
from cardwright.identity.order import ranked
from cardwright.identity.pictures import Digests
from cardwright.identity.wording import Wording, wording_of
from cardwright.markup.cloze import MAX_NUMBER
from cardwright.model import Card, Diagnostic, Kind, Location, error, excerpt, warning

_CERTAIN_SCORE = 2.0
"""A match with this score is hardly ever wrong."""
_DOUBTS_NAMED = 10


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
    digests: Digests,
    is_asked_for: Callable[[str], bool],
    read_elsewhere: Callable[[Sequence[str]], list[Wording]],
    still_written: Callable[[Sequence[Entry]], Container[str]],
    settled: Mapping[str, Entry] | None = None,
) -> Identified:
    """`settled` is the lock as it was before a run of half-typed saves.

    Edits are judged against it, or else one card could turn into any other by small steps.
    """
    cards, wordings, diagnostics = _without_duplicates(cards)
    settled = settled or {}
    matching = Matching(locked, digests)
    matching.add(wordings)
    left = {entry.wording.file for entry in matching.free.values() if not entry.removed}
    if not all(matching.found) or any(map(is_asked_for, left)):
        # Only the files left out of this build can tell a card that moved from one that was copied.
        matching.add(read_elsewhere(sorted(file for file in left if not is_asked_for(file))))
        matching.match_edits([settled[key] for key in matching.free if key in settled])
        matching.match_edits([entry for key, entry in matching.free.items() if key not in settled])
        if settled:
            matching.match_drafts(settled)
        matching.undo_false_moves(still_written)

    pinned_elsewhere = {other.pin: other for other in matching.cards[len(cards) :] if other.pin}
    two_way = Kind.TWO_WAY  # Looking it up for each card is slow.

    def brought_up_to_date(at: int) -> Entry:
        card, wording, old = cards[at], wordings[at], matching.found[at]
        if old:
            entry = _renewed(old, wording, matching.guesses.get(at), settled.get(old.id))
        else:
            entry = new_entry(new_ids.give(wording), wording)
        pictures, both_ways = digests(wording), card.kind is two_way
        if old or pictures or both_ways or at in matching.doubts:
            swapped, resembles = entry.swapped and both_ways, matching.doubts.get(at, entry.resembles)
            entry = replace(entry, pictures=pictures, two_way=both_ways, swapped=swapped, resembles=resembles)
        if old or entry.blanks or card.pin:
            diagnostics.extend(_diagnose(card, old, entry, pinned_elsewhere))
        return entry

    entries, identified, doubted = [], [], []
    # Each pass over a large lock is slow, so all that a file needs is done while its entries are at hand.
    for _, group in groupby(enumerate(cards), lambda placed: placed[1].source):
        file = list(group)
        current = [
            old
            if (old := matching.untouched[at]) and old.order and old.two_way == (card.kind is two_way)
            else brought_up_to_date(at)
            for at, card in file
        ]
        for (_, card), entry in zip(file, ranked(current), strict=True):
            if entry.resembles in matching.free:
                doubted.append(entry)
            elif entry.resembles:
                entry = replace(entry, resembles="")
            if entry.blanks:
                card = replace(card, question=with_numbers(card.question, entry.blanks))
            entries.append(entry)
            identified.append(replace(card, id=entry.id))
    missing = [
        before_typing(entry, settled.get(entry.id))
        for entry in matching.free.values()
        if not entry.removed and is_asked_for(entry.wording.file)
    ]
    if doubts := open_doubts(locked, doubted):
        locations = {entry.id: card.location for card, entry in zip(cards, entries, strict=True)}
        diagnostics += _warn_of_doubts(doubts, locations, {**locked, **settled})
    return Identified(identified, entries, missing, diagnostics)


def _renewed(old: Entry, wording: Wording, guess: Guess | None, settled: Entry | None) -> Entry:
    entry = reworded(old, wording)
    if settled and wording.cloze:
        # The last save says which new blank is which; only the settled text can say that of the old ones.
        entry = reworded(before_typing(entry, settled), wording)
    if old.replaced and old.replaced.text == wording.text:
        entry = replace(entry, replaced=None)
    if old.removed or old.wording.file != wording.file:
        entry = replace(entry, order=0.0)
    if guess is None:
        return entry
    entry = replace(entry, swapped=guess.earlier.swapped != guess.swapped)
    # A plain correction must not wipe out the memory of a wrong match before it.
    if guess.earlier.wording.text != wording.text and (guess.score < _CERTAIN_SCORE or not old.replaced):
        entry = replace(entry, replaced=guess.earlier.wording)
    return entry


def _diagnose(
    card: Card, old: Entry | None, entry: Entry, pinned_elsewhere: Mapping[str, Wording]
) -> Iterator[Diagnostic]:
    if card.pin in pinned_elsewhere:
        yield _pin_clash(card, pinned_elsewhere[card.pin].file)
    if entry.blanks and max(entry.blanks)[0] > MAX_NUMBER:
        yield error(card.location, f"Anki allows {MAX_NUMBER} blanks to a card; split this one")
    if old and (lost := emptied(old, entry)):
        remedy = "a sync suspends what is left empty, and after an import Tools → Empty Cards is due in Anki"
        yield warning(card.location, f"this card has lost {lost}; {remedy}")
    if not old and card.pin != entry.id and OUR_ID.fullmatch(card.pin):
        yield warning(
            card.location,
            f"this project has no such note as `{card.pin}`, so the card is a new note in Anki; "
            f"if Anki has that note, run `cardwright link --same {entry.id} {card.pin}`",
        )


def _warn_of_doubts(
    doubts: Sequence[Doubt], locations: Mapping[str, Location], entries: Mapping[str, Entry]
) -> Iterator[Diagnostic]:
    for count, doubt in enumerate(doubts[: _DOUBTS_NAMED + 1]):
        title = excerpt(entries[doubt.old].wording.title)
        message = f"this is taken as a new card, but it resembles the removed “{title}”"
        if count == _DOUBTS_NAMED < len(doubts) - 1:
            message = f"{len(doubts) - count:,} more new cards, from here on, resemble removed ones"
        yield warning(locations[doubt.new], f"{message}; `cardwright link` asks whether to keep the history")


def _without_duplicates(cards: Sequence[Card]) -> tuple[list[Card], list[Wording], list[Diagnostic]]:
    wordings = list(map(wording_of, cards))
    if len({card.pin or card.question for card in cards}) == len(cards):
        return list(cards), wordings, []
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
