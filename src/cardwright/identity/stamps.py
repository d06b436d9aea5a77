"""The stamps that each note was ever given here, kept beside the lock and out of git.

A lock goes backwards with `git revert` or a change of branch, but the learner's Anki does not.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import cached_property
from operator import itemgetter
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from cardwright.files import private_file, shown
from cardwright.identity.lock import Entry, Stamp
from cardwright.model import InputError

_TABLES = """
CREATE TABLE IF NOT EXISTS stamps (id TEXT PRIMARY KEY, mod INTEGER, output TEXT) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS blanks (id TEXT, number INTEGER, text TEXT, PRIMARY KEY (id, number));
CREATE TABLE IF NOT EXISTS states (id TEXT, mod INTEGER, output TEXT, deck TEXT);
"""

State = tuple[str, int, str, str]
"""A note's id, the two parts of its stamp, and its deck."""


class Stamps:
    """It writes nothing until `save`."""

    def __init__(self, lock: Path) -> None:
        self._path = private_file(lock.parent, f"{lock.name}.stamps", writing=False)
        self._unsaved: list[tuple[str, int, str]] = []

    @cached_property
    def newest(self) -> dict[str, Stamp]:
        return {key: Stamp(mod, output) for key, mod, output in self._rows("stamps")}

    def issue(self, key: str, locked: Stamp, output: str, now: int, force: bool) -> tuple[Stamp, bool]:
        """The stamp for this output, and whether it is a new one."""
        newest = self.newest.get(key)
        is_recorded = newest == locked
        # A learner may have the lock's stamp in Anki, unless we wrote a later one.
        stamp = locked if is_recorded or newest is None or newest.mod < locked.mod else newest
        if is_new := force or stamp.output != output:
            stamp = Stamp(max(now, stamp.mod + 1), output)
        if is_new or not is_recorded:
            self._unsaved.append((key, stamp.mod, stamp.output))
        return stamp, is_new

    def with_forgotten_blanks(self, entries: Mapping[str, Entry]) -> dict[str, Entry]:
        """A number that a reverted lock no longer has is still some blank's history in Anki."""
        completed = dict(entries)
        for key, number, text in self._rows("blanks"):
            entry = completed.get(key)
            if entry and entry.blanks and all(number != known for known, _ in entry.blanks):
                completed[key] = replace(entry, blanks=(*entry.blanks, (number, text)))
        return completed

    def states(self) -> Iterator[State]:
        """All that a package may have put into Anki, so that a sync can tell our old text from an edit.

        The lock has only the latest few, for the sake of other computers, and loses them in a revert.
        """
        return self._rows("states")

    def save(self, entries: Mapping[str, Entry], states: Iterable[State]) -> None:
        stamped = (entries.get(key) for key, _, _ in self._unsaved)
        blanks = [(entry.id, *blank) for entry in stamped if entry and entry.blanks for blank in entry.blanks]
        rows = sorted(self._unsaved, key=itemgetter(0))
        with self._database() as database, database:
            database.executemany("INSERT OR REPLACE INTO blanks VALUES (?, ?, ?)", blanks)
            database.executemany("INSERT OR REPLACE INTO stamps VALUES (?, ?, ?)", rows)
            database.executemany("INSERT INTO states VALUES (?, ?, ?, ?)", states)

    def _rows(self, table: str) -> Iterator[Any]:
        if self._path.exists():
            with self._database() as database:
                yield from database.execute(f"SELECT * FROM {table}")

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
            raise InputError.at(shown(self._path), message) from failure
