"""Results of earlier runs, each under a key made from everything that went into it.

Whatever is missing or damaged is simply worked out again.
"""

import os
import sqlite3
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec import msgpack

from cardwright.files import digest, private_file
from cardwright.project.root import Project
from cardwright.workers import in_parallel

Value = TypeVar("Value")

PARALLEL_SIZE = 1_000_000
"""Below this much work, as bytes of notes, other processes cost more than they save."""

_TABLE = """CREATE TABLE IF NOT EXISTS results
    (file TEXT, name TEXT, key TEXT, checksum INTEGER, value BLOB, PRIMARY KEY (file, name))"""


class Slot(NamedTuple):
    """Where a result is kept. A new result replaces the old, so that the cache does not grow with edits."""

    file: str
    """The source that the result comes from, if there is one."""
    name: str


class Task(NamedTuple):
    slot: Slot
    key: str
    """Empty if the result must not be kept."""
    job: Any
    size: int
    """How much work it is, as the bytes of notes that take as long."""


@cache
def _installed_state() -> str:
    """Changes with our own code, and whenever a library is installed, upgraded or removed."""
    libraries = [
        sorted(entry.name for entry in os.scandir(folder) if entry.name.endswith(".dist-info"))
        for folder in sys.path
        if folder.endswith("-packages") and Path(folder).is_dir()
    ]
    ours, folders = [], [str(Path(__file__).parents[1])]
    for folder in folders:
        for entry in os.scandir(folder):
            if not entry.is_dir():
                ours.append((entry.name, entry.stat().st_size, entry.stat().st_mtime_ns))
            elif entry.name != "__pycache__":
                folders.append(entry.path)
    return digest(repr((sys.version, libraries, sorted(ours))))


class Cache:
    """It writes nothing until `save`, and keeps what it has used in memory for the next run of `watch`."""

    def __init__(self, project: Project) -> None:
        self._root = project.root
        self._file = partial(private_file, project.lock.parent, f"{project.lock.name}.cache")
        # Nobody else can know this salt, so a cache that comes with someone else's notes is never believed.
        self._salt = _installed_state()
        self._rows: dict[Slot, tuple[str, int, bytes]] = {}
        self._values: dict[Slot, tuple[str, Any]] = {}
        self._used: set[Slot] = set()
        self._unsaved: dict[Slot, tuple[str, bytes]] = {}
        self._is_damaged = False
        if (path := self._file(writing=False)).exists():
            try:
                with closing(sqlite3.connect(path)) as database:
                    rows = database.execute("SELECT * FROM results")
                    self._rows = {Slot(*row[:2]): row[2:] for row in rows}
            except sqlite3.DatabaseError:
                self._is_damaged = True

    def key(self, *inputs: object) -> str:
        return digest(ascii((self._salt, inputs)))

    def get(self, slot: Slot, key: str, kind: type[Value]) -> Value | None:
        self._used.add(slot)
        if slot in self._rows:
            stored_key, checksum, data = self._rows.pop(slot)
            if stored_key == key and zlib.crc32(data) == checksum:
                self._values[slot] = key, msgpack.decode(data, type=kind)
        known_key, value = self._values.get(slot, ("", None))
        return value if key and known_key == key else None

    def put(self, slot: Slot, key: str, value: object, encoded: bytes = b"") -> None:
        if key:
            self._values[slot] = key, value
            self._unsaved[slot] = key, encoded or msgpack.encode(value)

    def results(
        self,
        tasks: Sequence[Task],
        work: Callable[[Any], Value],
        kind: type[Value],
        progress: Callable[[int, int], object],
        still_holds: Callable[[Task, Value], bool] = lambda task, value: True,
    ) -> list[Value]:
        """For each task its known result, or else `work(task.job)`, on every core if there is much to do."""
        values: list[Any] = [self.get(task.slot, task.key, kind) for task in tasks]
        due = [at for at, task in enumerate(tasks) if values[at] is None or not still_holds(task, values[at])]
        for done, (value, encoded) in enumerate(_work_through([tasks[at] for at in due], work, kind)):
            progress(done + 1, len(due))
            values[due[done]] = value
            self.put(tasks[due[done]].slot, tasks[due[done]].key, value, encoded)
        return values

    def save(self) -> None:
        """Also forgets what belongs to a source that is gone, or to one that no longer asks for it."""
        read = {slot.file for slot in self._used} - {""}
        unused = (self._rows.keys() | self._values.keys()) - self._used if read else set()
        stale = [slot for slot in unused if slot.file in read or not (self._root / slot.file).exists()]
        rows = [(*slot, key, zlib.crc32(data), data) for slot, (key, data) in self._unsaved.items()]
        for slot in stale:
            self._rows.pop(slot, None)
            self._values.pop(slot, None)
        self._used, self._unsaved = set(), {}
        if not (rows or stale):
            return
        path = self._file(writing=True)
        # A cache that cannot be written costs only time.
        with suppress(OSError, sqlite3.DatabaseError):
            if self._is_damaged:
                self._is_damaged = False
                path.unlink()
            with closing(sqlite3.connect(path)) as database, database:
                database.executescript(f"PRAGMA page_size = 32768; PRAGMA synchronous = OFF; {_TABLE}")
                database.executemany("DELETE FROM results WHERE file = ? AND name = ?", stale)
                database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?)", rows)


def _work_through(
    tasks: Sequence[Task], work: Callable[[Any], Value], kind: type[Value]
) -> Iterator[tuple[Value, bytes]]:
    """Results come back from other processes as MessagePack, which is far quicker than pickling them."""
    jobs = [task.job for task in tasks]
    if sum(task.size for task in tasks) < PARALLEL_SIZE:
        return ((work(job), b"") for job in jobs)
    return ((msgpack.decode(data, type=kind), data) for data in in_parallel(partial(_encoded, work), jobs))


def _encoded(work: Callable[[Any], object], job: object) -> bytes:
    return msgpack.encode(work(job))
