"""Which deck of the collection a deck of the source is, after the learner has renamed or moved it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any

from anki.collection import Collection

from .writer import Writer


class Decks:
    def __init__(self, col: Collection, known: dict[str, int]) -> None:
        """`known` is the ledger's, and is kept up to date here."""
        self._col, self._known = col, known
        self._names: dict[int, str] = {
            deck.id: deck.name for deck in col.decks.all_names_and_ids(include_filtered=False)
        }
        self._named = cache(col.decks.id_for_name)
        for name in [name for name, key in known.items() if key not in self._names]:
            del known[name]

    def find(self, name: str) -> int:
        """0 if the deck is yet to be made."""
        key = self._known.get(name.lower()) or self._named(name) or 0
        return key if key in self._names else 0

    def candidates(self, name: str) -> set[int]:
        """An import knows nothing of renaming, so it may have put cards under the source's name."""
        return {self.find(name), self._named(name) or 0}

    def recognise(self, homes: Iterable[tuple[str, int]]) -> None:
        """`homes` gives each card's deck in the source and in Anki. A deck whose name is gone is taken to
        be where most of its cards are."""
        counts: dict[str, Counter[int]] = defaultdict(Counter)
        for (name, home), count in Counter(homes).items():
            counts[name][home] = count
        for name, found in counts.items():
            key = self.find(name) or found.most_common(1)[0][0]
            ours, theirs = name.lower().split("::"), self._names.get(key, "").split("::")
            while ours and key in self._names:
                self._known.setdefault("::".join(ours), key)
                if ours.pop() != theirs.pop().lower():
                    break
                key = self.find("::".join(ours)) or self._named("::".join(theirs)) or 0
                theirs = self._names.get(key, "").split("::")

    def make(self, name: str, writer: Writer, like: int = 0) -> int:
        """A new deck goes under its parent as that is called now, with the options of the deck `like`."""
        key = self.find(name)
        if not key:
            parent, _, leaf = name.rpartition("::")
            actual = f"{self._names[self.make(parent, writer, like)]}::{leaf}" if parent else leaf
            # A filtered deck can hold no cards of its own. An import adds a plus too.
            while (taken := self._col.decks.id_for_name(actual)) and taken not in self._names:
                actual += "+"
            key = taken or writer.add_deck(actual, self._options_of(like))
            self._names[key] = self._col.decks.name(key)  # type: ignore[arg-type]
        self._known[name.lower()] = key
        return key

    def _options_of(self, key: Any) -> int:
        deck = self._col.decks.get(key, default=False) if key else None
        return int(deck["conf"]) if deck else 1
