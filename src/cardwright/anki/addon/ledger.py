"""What earlier syncs wrote, by which the learner's changes are told from ours.

Anki's own sync replaces a collection's config whole, so only a little is kept there: the number of the
latest sync, which notes were delivered, and which deck is which. That part is undone, rolled back and
restored together with the notes. The rest is a file in the profile's folder. It is written before the
collection is, and its entries count only while the collection's number has reached theirs.
"""

from __future__ import annotations

import json
import time
from bisect import bisect_right
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from anki.collection import Collection

from .protocol import write_json

CONFIG_KEY = "cardwright"
_UNDONE = -1
_FORMAT = 1
_VERSIONS_KEPT = 40
"""Of each note. That is more than Anki can undo."""


class Version(NamedTuple):
    """A note as one sync left it."""

    sync: int
    project: str
    added: int
    file: str
    note_id: int
    """0 if the note is not there, and not because the learner deleted it."""
    output: str
    fingerprint: str
    tags: list[str]
    deck: str
    deck_id: int
    ordinals: list[int]
    """Empty for a removed note."""
    parked: list[int]
    """The cards that we suspended."""


class Own(NamedTuple):
    """What the learner had added to a note when a sync last saw it."""

    text: str
    tags: list[str]


class Ledger:
    def __init__(self, col: Collection, project: str) -> None:
        self._path = Path(col.path).with_name("cardwright.json")
        self._project = project
        self._config: dict[str, Any] = col.get_config(CONFIG_KEY, {})
        self._sync = latest_sync(col)
        self._versions, self._own = _load(self._path)
        self._is_changed = False
        for versions in self._versions.values():
            for version in versions:
                if version[0] > self._sync:
                    version[0], self._is_changed = _UNDONE, True
        shared = self._config.get(project, {})
        self.decks: dict[str, int] = dict(shared.get("decks", {}))
        """The id of each deck that the source names, by its name in lower case."""
        self._runs: list[list[int]] = shared.get("delivered", [])
        self._delivered: dict[int, bool] = {}
        self._new: dict[str, Version] = {}

    def ids(self) -> Iterable[str]:
        return self._versions.keys()

    def versions(self, key: str) -> list[Version]:
        """Oldest first, with those that were undone."""
        return [Version(*version) for version in self._versions.get(key, ())]

    def current(self, key: str) -> Version | None:
        for version in reversed(self._versions.get(key, ())):
            if version[0] != _UNDONE:
                return Version(*version)
        return None

    def record(self, key: str, version: Version) -> None:
        current = self.current(key)
        if current is None or current[1:] != version[1:]:
            self._new[key] = version

    def own(self, key: str) -> Own | None:
        return Own(*self._own[key]) if key in self._own else None

    def remember_own(self, key: str, own: Own) -> None:
        if not own.text and not own.tags:
            self._is_changed |= self._own.pop(key, None) is not None
        elif self.own(key) != own:
            self._own[key], self._is_changed = list(own), True

    def was_delivered(self, added: int) -> bool:
        """Whether any computer's sync saw this note in the collection. A note goes by its `added` time."""
        at = bisect_right(self._runs, [added + 1]) - 1
        return at >= 0 and added < sum(self._runs[at])

    def set_delivered(self, added: int, is_delivered: bool) -> None:
        if self.was_delivered(added) != is_delivered:
            self._delivered[added] = is_delivered

    def config(self, advance: bool) -> dict[str, Any] | None:
        """The collection's new entry, or None if it needs none. `advance` says that notes have changed."""
        shared = {"decks": self.decks, "delivered": self._new_runs()}
        if not advance and shared == self._config.get(self._project, {"decks": {}, "delivered": []}):
            return None
        self._sync = max(self._sync + 1, time.time_ns() // 1_000_000)
        return {**self._config, "sync": self._sync, self._project: shared}

    def save(self, note_ids: dict[str, int]) -> None:
        """`note_ids` has Anki's ids of the notes that this sync has added."""
        for key, version in self._new.items():
            note_id = note_ids.get(key, version.note_id)
            deck_id = version.deck_id or self.decks.get(version.deck.lower(), 0)
            row = list(version._replace(sync=self._sync, note_id=note_id, deck_id=deck_id))
            self._versions[key] = [*self._versions.get(key, ()), row][-_VERSIONS_KEPT:]
        if self._new or self._is_changed:
            write_json(self._path, [_FORMAT, self._versions, self._own], durable=True)

    def _new_runs(self) -> list[list[int]]:
        """Each is a start and a length. One build's notes have consecutive times, so there are few."""
        if not self._delivered:
            return self._runs
        known = {start + step: True for start, length in self._runs for step in range(length)}
        runs: list[list[int]] = []
        for added in sorted(added for added, is_there in {**known, **self._delivered}.items() if is_there):
            if runs and sum(runs[-1]) == added:
                runs[-1][1] += 1
            else:
                runs.append([added, 1])
        return runs


def latest_sync(col: Collection) -> int:
    return int(col.get_config(CONFIG_KEY, {}).get("sync", 0))


def _load(path: Path) -> tuple[dict[str, list[list[Any]]], dict[str, list[Any]]]:
    """Without the file, a sync is as careful as the first one on a second computer."""
    try:
        number, versions, own = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return {}, {}
    return (versions, own) if number == _FORMAT else ({}, {})
