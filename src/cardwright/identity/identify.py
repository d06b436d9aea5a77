"""Gives every card its lock entry, old or new."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cardwright.files import digest
from cardwright.identity.blanks import number_blanks
from cardwright.identity.lock import NEVER, Entry
from cardwright.identity.match import Matching
from cardwright.identity.wording import Wording, wording_of
from cardwright.markup.cloze import MAX_NUMBER
from cardwright.model import Diagnostic, InputError, Location, error, excerpt, warning
from cardwright.project import Project, shown
from cardwright.read import Source, load_source, read_source

_OUR_ID = re.compile(r"cw[0-9a-f]{14}")
_ANKI_NOTE_ID = re.compile(r"\d{13}")


class Identities(NamedTuple):
    entries: list[Entry | None]
    """One for each card, with today's wording; None for a duplicate."""
    removed: list[Entry]
    diagnostics: list[Diagnostic]


def identify(
    project: Project,
    cards: Sequence[Wording],
    locate: Callable[[int], Location],
    locked: Mapping[str, Entry],
    settled: Mapping[str, Entry] | None = None,
) -> Identities:
    """`settled` is the lock as it was before a run of half-typed saves; its wordings are tried first."""
    kept, diagnostics = _drop_duplicates(cards, locate)
    matching = Matching(locked, settled or {})
    matching.add([cards[at] for at in kept])
    in_scope = _scope(project)
    elsewhere = {entry.wording.file for entry in matching.free.values() if not entry.removed}
    if matching.unmatched() or any(map(in_scope, elsewhere)):
        _add_other_files(matching, project, sorted(file for file in elsewhere if not in_scope(file)))
    if settled is not None:
        matching.match_edits(settled.values())
    matching.match_edits(matching.free.values())

    pinned_elsewhere = {card.pin: card for card in matching.cards[len(kept) :] if card.pin}
    entries: list[Entry | None] = [None] * len(cards)
    new_ids = _NewIds(locked)
    for position, at in enumerate(kept):
        card, old = cards[at], matching.found.get(position)
        if old and old.wording == card and not old.removed:
            entries[at] = old
            continue
        entry = entries[at] = _renewed(old, card) if old else _new_entry(card, new_ids.give(card))
        if card.pin in pinned_elsewhere:
            diagnostics.append(_pin_clash(locate(at), card, pinned_elsewhere[card.pin].file))
        if any(number > MAX_NUMBER for number, _ in entry.blanks):
            diagnostics.append(
                error(locate(at), f"Anki allows {MAX_NUMBER} blanks to a card; split this one")
            )
        if not old and (near := matching.near.get(position)) and near.id in matching.free:
            diagnostics.append(warning(locate(at), _near_match(near)))
    removed = [
        entry for entry in matching.free.values() if not entry.removed and in_scope(entry.wording.file)
    ]
    return Identities(entries, removed, diagnostics)


def _drop_duplicates(
    cards: Sequence[Wording], locate: Callable[[int], Location]
) -> tuple[list[int], list[Diagnostic]]:
    first: dict[object, int] = {}
    kept, diagnostics = [], []
    for at, card in enumerate(cards):
        original = first.setdefault(card.pin or (card.question, card.answer, card.deck, card.section), at)
        if original != at and not card.pin:
            # Rarely needed, and too slow to work out for every card.
            first.setdefault(_sameness(cards[original]), original)
            original = first.setdefault(_sameness(card), at)
        if original == at:
            kept.append(at)
        elif replace(cards[original], file=card.file) == card:
            message = f"this card is a duplicate of {locate(original)} and is built once; delete one of them"
            diagnostics.append(warning(locate(at), message))
        else:
            diagnostics.append(_pin_clash(locate(at), card, str(locate(original))))
    return kept, diagnostics


def _sameness(card: Wording) -> object:
    """One image name may mean another file in another folder."""
    names_media = (
        "![" in card.question or "![" in card.answer or "src=" in card.question or "src=" in card.answer
    )
    return card.text, card.deck, card.section, names_media and card.file.rpartition("/")[0]


def _pin_clash(where: Location, card: Wording, other: str) -> Diagnostic:
    return error(where, f"the id `{card.pin}` is also on a card at {other}; take it off the newer of the two")


def _near_match(near: Entry) -> str:
    return (
        f"this is taken as a new card, but it resembles the removed “{excerpt(near.wording.title)}”; "
        f"if it is that card, put <!--ID: {near.id}--> on its last line and build again to keep the history"
    )


def _scope(project: Project) -> Callable[[str], bool]:
    """Whether a file is among the paths being built, so that its missing cards are really gone."""
    if project.root in project.paths:
        return lambda file: True
    prefixes = tuple(f"{path.relative_to(project.root).as_posix()}/" for path in project.paths)
    return lambda file: f"{file}/".startswith(prefixes)


def _add_other_files(matching: Matching, project: Project, files: list[str]) -> None:
    """Only the files left out of this build can tell a card that moved from one that was copied."""
    cards: list[Wording] = []
    unreadable = set()
    for file in files:
        path = project.root / file
        if path.exists():
            source = Source(path, file, shown(path))
            try:
                reading = read_source(source, load_source(source, project.root), project.settings)
            except InputError:
                reading = None
            cards += map(wording_of, reading.cards if reading else ())
            if reading is None or (reading.diagnostics and not reading.cards):
                unreadable.add(file)
    matching.add(
        cards + [entry.wording for entry in matching.free.values() if entry.wording.file in unreadable]
    )


def _renewed(old: Entry, card: Wording) -> Entry:
    entry = replace(old, wording=card, removed=False)
    if not card.cloze or card.question == old.wording.question:
        return entry
    return replace(entry, blanks=number_blanks(card.question, old))


def _new_entry(card: Wording, key: str) -> Entry:
    return Entry(key, card, 0, NEVER, number_blanks(card.question, None) if card.cloze else ())


class _NewIds:
    """A first id is made from the card alone, so that it comes out the same if the lock is lost."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)
        self._repeats: Counter[str] = Counter()

    def give(self, card: Wording) -> str:
        key = card.pin if _OUR_ID.fullmatch(card.pin) else f"cw{digest(_origin(card), 7)}"
        first = key
        while key in self._taken:
            self._repeats[first] += 1
            key = f"cw{digest(f'{first}+{self._repeats[first]}', 7)}"
        self._taken.add(key)
        return key


def _origin(card: Wording) -> str:
    kind = "cloze" if card.cloze else ""
    if not card.pin:
        return f"{kind}\0{card.deck}\0{card.question}\0{card.answer}\0{card.numbers}"
    # Two courses in one collection may each have a card pinned as "q1".
    course = "" if _ANKI_NOTE_ID.fullmatch(card.pin) else card.deck.partition("::")[0]
    return f"{kind}\0{course}\0{card.pin}"
