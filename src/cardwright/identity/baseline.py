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

    def notice_other_writer(self, lock: Path) -> bool:
        """Whether someone else has written the lock, as `link` and git do. What it now says holds."""
        state = _state(lock)
        changed, self._lock_state = state != self._lock_state, state
        if changed:
            self._settled = self._latest = {}
        return changed

    def entries(self, lock: Path) -> Mapping[str, Entry]:
        self.notice_other_writer(lock)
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
