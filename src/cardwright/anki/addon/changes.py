"""What a sync is going to write."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from .protocol import Schedule
from .stored import Layout, StoredCard, StoredNote


class Content(NamedTuple):
    guid: str
    note_type: int
    fields: list[str]
    tags: list[str]


class Changes:
    def __init__(self) -> None:
        self.additions: list[tuple[Content, str]] = []
        """Each with its deck."""
        self.updates: dict[int, Content] = {}
        """By Anki's id of the note."""
        self.ordinals: dict[int, int] = {}
        """By Anki's id of an adopted card."""
        self.moves: dict[str, list[StoredCard]] = defaultdict(list)
        self.to_suspend: list[StoredCard] = []
        self.to_unsuspend: list[StoredCard] = []
        self.to_delete: list[StoredNote] = []
        self.missing_cards: set[tuple[int, int]] = set()
        """The note and the ordinal of each card that the learner deleted."""
        self.schedules: dict[str, Sequence[Schedule]] = {}
        self.media: set[str] = set()
        self.needs_backup = False

    def keep_missing_cards_away(self, note: StoredNote, layout: Layout) -> None:
        """Deleting a deck can take some of a note's cards, and Anki makes them again at any update."""
        missing = set(layout.ordinals_of(note.fields)).difference(card.ordinal for card in note.cards)
        self.missing_cards.update((note.id, ordinal) for ordinal in missing)
