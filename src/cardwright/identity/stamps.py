"""The newest stamp that each note was ever given here, kept beside the lock and out of git.

A lock goes backwards with `git revert` or a change of branch, but the learner's Anki does not.
"""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from cardwright.files import private_file, shown
from cardwright.identity.lock import Entry, Stamp
from cardwright.model import InputError, Location, error

_TABLES = """
CREATE TABLE IF NOT EXISTS stamps (id TEXT PRIMARY KEY, mod INTEGER, output TEXT) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS blanks (id TEXT, number INTEGER, text TEXT, PRIMARY KEY (id, number));
"""


class Stamps:
    """It writes nothing until `save`."""

    def __init__(self, lock: Path) -> None:
        self._path = private_file(lock.parent, f"{lock.name}.stamps", writing=False)
        self._unsaved: list[tuple[str, int, str]] = []

    @cached_property
    def newest(self) -> dict[str, Stamp]:
        return {key: Stamp(mod, output) for key, mod, output in self._rows("stamps")}

    def last_written(self, key: str, locked: Stamp) -> Stamp:
        """What a learner may have in Anki: the lock's stamp, unless we wrote a later one."""
        newest = self.newest.get(key)
        return locked if newest is None or newest.mod < locked.mod else newest

    def issue(self, key: str, last: Stamp, output: str, now: int, force: bool) -> Stamp:
        stamp = last if last.output == output and not force else Stamp(max(now, last.mod + 1), output)
        if self.newest.get(key) != stamp:
            self._unsaved.append((key, stamp.mod, stamp.output))
        return stamp

    def with_forgotten_blanks(self, entries: Mapping[str, Entry]) -> dict[str, Entry]:
        """A number that a reverted lock no longer has is still some blank's history in Anki."""
        completed = dict(entries)
        for key, number, text in self._rows("blanks"):
            entry = completed.get(key)
            if entry and entry.blanks and all(number != known for known, _ in entry.blanks):
                completed[key] = replace(entry, blanks=(*entry.blanks, (number, text)))
        return completed

    def save(self, entries: Mapping[str, Entry]) -> None:
        stamped = [entries[key] for key, _, _ in self._unsaved if key in entries]
        blanks = ((entry.id, *blank) for entry in stamped for blank in entry.blanks)
        with self._database() as database, database:
            database.executemany("INSERT OR REPLACE INTO blanks VALUES (?, ?, ?)", blanks)
            database.executemany("INSERT OR REPLACE INTO stamps VALUES (?, ?, ?)", sorted(self._unsaved))

    def _rows(self, table: str) -> list[Any]:
        if not self._path.exists():
            return []
        with self._database() as database:
            return database.execute(f"SELECT * FROM {table}").fetchall()

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._path)) as database:
                database.executescript(f"BEGIN; {_TABLES} COMMIT;")
                yield database
        except sqlite3.DatabaseError as failure:
            is_damaged = failure.sqlite_errorcode in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)
            remedy = (
                "delete it, then build with --restamp" if is_damaged else "free some space or allow writing"
            )
            message = f"cannot keep the build record: {failure}; {remedy}"
            raise InputError([error(Location(shown(self._path)), message)]) from failure
