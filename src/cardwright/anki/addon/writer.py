"""Every change to the collection goes through here, in one transaction and one undo step."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, timedelta
from functools import partial
from typing import Any, TypeVar
from uuid import uuid4

import anki.cards
import anki.collection
from anki.collection import Collection, OpChanges
from anki.consts import CARD_TYPE_REV, QUEUE_TYPE_NEW, QUEUE_TYPE_REV
from anki.notes import Note

from .changes import Content
from .protocol import Schedule
from .stored import StoredCard

UNDO_NAME = "Cardwright Sync"
_BATCH = 250
"""Anki's window waits while one call has the collection, so no call may be long."""
_UNMERGED_STEPS = 20
"""Anki forgets all but 30 steps."""
_LAST_USED = re.compile(r"curModel|_nt_\d+_lastDeck|_deck_\d+_lastNotetype")
"""Adding a note changes what the Add window offers next."""

T = TypeVar("T")


def atomically(col: Collection, work: Callable[[], None]) -> None:
    assert col.db
    transact = getattr(col.db, "transact", None) or partial(_transact_in_anki_2_1, col)
    try:
        transact(work)
    except BaseException:
        # The undo list still names the changes that were rolled back. Any write empties it.
        col.db.execute("update col set id = id")
        col.models._clear_cache()
        raise


def _transact_in_anki_2_1(col: Any, work: Callable[[], None]) -> None:
    """That version is always in a transaction."""
    col.save()
    try:
        work()
    except BaseException:
        col.rollback()
        raise
    col.save()


class Writer:
    """The undo step begins with the first change, so a sync that changes nothing leaves none."""

    def __init__(self, col: Collection) -> None:
        # Our ids are plain numbers, where Anki's own have a type each.
        self._col: Any = col
        self._step: int | None = None
        self._unmerged = 0
        self._last_used = self._read_last_used()
        self._blanks: dict[int, Note] = {}

    @property
    def has_written(self) -> bool:
        return self._step is not None

    def do(self, operation: Callable[..., T], *arguments: Any, **options: Any) -> T:
        if self._step is None:
            self._step = self._col.add_custom_undo_entry(UNDO_NAME)
        result = operation(*arguments, **options)
        self._unmerged += 1
        if self._unmerged == _UNMERGED_STEPS:
            self._merge()
        return result

    def in_batches(self, operation: Callable[..., object], items: Sequence[Any], *arguments: Any) -> None:
        for start in range(0, len(items), _BATCH):
            self.do(operation, items[start : start + _BATCH], *arguments)

    def finish(self) -> OpChanges:
        if self._step is None:
            return OpChanges()
        for key, value in self._read_last_used().items():
            if key not in self._last_used:
                self.do(self._col.remove_config, key)
            elif value != self._last_used[key]:
                self.do(self._col.set_config, key, self._last_used[key], undoable=True)
        return self._merge()

    def add_deck(self, name: str, options: int) -> int:
        deck = self._col.decks.new_deck()
        deck.name, deck.normal.config_id = name, options
        return int(self.do(self._col.decks.add_deck, deck).id)

    def add_notes(self, contents: Sequence[tuple[Content, int]]) -> dict[str, int]:
        """Each comes with its deck. Gives the new notes' ids by guid."""
        notes: list[Any] = [(self._note(0, content), deck) for content, deck in contents]
        if hasattr(self._col, "add_notes"):
            self.in_batches(self._col.add_notes, [anki.collection.AddNoteRequest(*pair) for pair in notes])
        else:
            for note, deck in notes:
                self.do(self._col.add_note, note, deck)
        return {note.guid: note.id for note, _ in notes}

    def update_notes(self, contents: dict[int, Content]) -> None:
        """A note type that is set like this keeps the note's cards, and needs no full sync."""
        self.in_batches(self._col.update_notes, [self._note(*pair) for pair in contents.items()])

    def move(self, cards: Sequence[StoredCard], deck: int) -> None:
        self.in_batches(self._col.set_deck, [card.id for card in cards if not card.is_filtered], deck)
        # Anki's own move would pull these out of their filtered deck.
        self.change_cards((card.id, {"odid": deck}) for card in cards if card.is_filtered)

    def remove_cards(self, keys: Sequence[int]) -> None:
        """By way of a deck, as older versions of Anki can undo no other removal of single cards."""
        if keys:
            deck = self.add_deck(f"{UNDO_NAME} {uuid4()}", 1)
            self.in_batches(self._col.set_deck, keys, deck)
            self.do(self._col.decks.remove, [deck])

    def change_cards(self, changes: Iterable[tuple[int, dict[str, Any]]]) -> None:
        cards = []
        for key, values in changes:
            cards.append(card := self._col.get_card(key))
            vars(card).update(values)
        self.in_batches(self._col.update_cards, cards)

    def schedule(self, schedules: Sequence[tuple[int, Schedule]]) -> None:
        """Each comes with the id of a new card."""
        today = (datetime.fromtimestamp(self._col.sched.day_cutoff) - timedelta(days=1)).date()
        day, cards = self._col.sched.today, []
        for key, schedule in schedules:
            cards.append(card := self._col.get_card(key))
            card.type = CARD_TYPE_REV
            card.queue = QUEUE_TYPE_REV if card.queue == QUEUE_TYPE_NEW else card.queue
            card.due = day + (date.fromisoformat(schedule.due) - today).days
            card.ivl, card.factor = schedule.interval, schedule.ease
            card.reps, card.lapses = schedule.reviews, schedule.lapses
            if schedule.stability and hasattr(card, "memory_state"):
                card.memory_state = anki.cards.FSRSMemoryState(
                    stability=schedule.stability, difficulty=schedule.difficulty
                )
        self.in_batches(self._col.update_cards, cards)

    def _note(self, key: int, content: Content) -> Note:
        if content.note_type not in self._blanks:
            self._blanks[content.note_type] = self._col.new_note(self._col.models.get(content.note_type))
        # Asking Anki for each new note would take longer than adding it.
        note: Any = object.__new__(Note)
        vars(note).update(vars(self._blanks[content.note_type]))
        note.id, note.guid, note.fields, note.tags = key, content.guid, content.fields, content.tags
        return note  # type: ignore[no-any-return]

    def _merge(self) -> OpChanges:
        self._unmerged = 0
        changes: OpChanges = self._col.merge_undo_entries(self._step)
        return changes

    def _read_last_used(self) -> dict[str, Any]:
        return {key: value for key, value in self._col.all_config().items() if _LAST_USED.fullmatch(key)}
