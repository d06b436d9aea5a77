"""The wordings against which `watch` judges a save: those from before the present spell of typing."""

import time
from collections.abc import Mapping
from pathlib import Path

from cardwright.identity.lock import Entry

_PAUSE = 600
"""A note that no save has changed for this many seconds is finished."""


class Baseline:
    def __init__(self) -> None:
        self._settled: Mapping[str, Entry] = {}
        self._latest: Mapping[str, Entry] = {}
        self._lock_state: object = None

    def entries(self, lock: Path) -> Mapping[str, Entry]:
        if _state(lock) != self._lock_state:
            # Someone else wrote the lock, as `link` and git do, and what it now says holds.
            self._settled = self._latest = {}
        finished = time.time() - _PAUSE
        self._settled = {
            **self._settled,
            **{key: entry for key, entry in self._latest.items() if entry.stamp.mod < finished},
        }
        return self._settled

    def note_build(self, lock: Path, entries: Mapping[str, Entry]) -> None:
        self._settled, self._latest, self._lock_state = self._settled or entries, entries, _state(lock)


def _state(lock: Path) -> object:
    if not lock.exists():
        return None
    status = lock.stat()
    return status.st_mtime_ns, status.st_ino
