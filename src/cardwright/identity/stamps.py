"""The newest stamp that each note was ever given here, kept beside the lock and out of git.

A lock goes backwards with `git revert` or a change of branch, but the learner's Anki does not.
It is a SQLite file, whose exclusive lock also makes two builds take turns.
"""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from msgspec.structs import replace

from cardwright.files import private_file
from cardwright.identity.lock import Entry, Stamp
from cardwright.model import InputError, Location, error
from cardwright.project import shown

_TABLES = (
    "CREATE TABLE IF NOT EXISTS stamps (id TEXT PRIMARY KEY, mod INTEGER, output TEXT) WITHOUT ROWID",
    "CREATE TABLE IF NOT EXISTS blanks (id TEXT, number INTEGER, text TEXT, PRIMARY KEY (id, number))",
)


class Stamps:
    def __init__(self, database: sqlite3.Connection | None) -> None:
        self._database = database
        rows = database.execute("SELECT id, mod, output FROM stamps") if database else ()
        self._newest: dict[str, Stamp] = {key: Stamp(mod, output) for key, mod, output in rows}
        self._unsaved: list[tuple[str, int, str]] = []

    def __len__(self) -> int:
        return len(self._newest)

    def last_written(self, key: str, locked: Stamp) -> Stamp:
        """What a learner may have in Anki: the lock's stamp, unless we wrote a later one."""
        newest = self._newest.get(key)
        return locked if newest is None or newest.mod < locked.mod else newest

    def issue(self, key: str, last: Stamp, output: str, now: int, force: bool) -> Stamp:
        stamp = last if last.output == output and not force else Stamp(max(now, last.mod + 1), output)
        if self._newest.get(key) != stamp:
            self._unsaved.append((key, stamp.mod, stamp.output))
        return stamp

    def with_forgotten_blanks(self, entries: Mapping[str, Entry]) -> dict[str, Entry]:
        """A number that a reverted lock no longer has is still some blank's history in Anki."""
        completed = dict(entries)
        for key, number, text in self._database.execute("SELECT * FROM blanks") if self._database else ():
            entry = completed.get(key)
            if entry and entry.blanks and all(number != known for known, _ in entry.blanks):
                completed[key] = replace(entry, blanks=(*entry.blanks, (number, text)))
        return completed

    def save(self, entries: Mapping[str, Entry]) -> None:
        if self._database:
            clozes = [entries[key] for key, _, _ in self._unsaved if key in entries]
            blanks = ((entry.id, *blank) for entry in clozes for blank in entry.blanks)
            self._database.executemany("INSERT OR REPLACE INTO blanks VALUES (?, ?, ?)", blanks)
            self._database.executemany(
                "INSERT OR REPLACE INTO stamps VALUES (?, ?, ?)", sorted(self._unsaved)
            )
            self._database.commit()


@contextmanager
def open_stamps(lock: Path, writing: bool) -> Iterator[Stamps]:
    """Waits for any other build of this project, and keeps the next one waiting until the block ends."""
    remedy = "name another place for the lock with --lock"
    path = private_file(lock.parent, f"{lock.name}.stamps", writing, remedy)
    if not writing and not path.exists():
        yield Stamps(None)
        return
    try:
        with closing(sqlite3.connect(path, timeout=0.2)) as database:
            _take_turn(database)
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            for table in _TABLES:
                database.execute(table)
            yield Stamps(database)
    except sqlite3.DatabaseError as fault:
        damaged = fault.sqlite_errorcode in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)
        remedy = (
            "delete it, then build once with --restamp" if damaged else "free some space or allow writing"
        )
        raise InputError(
            [error(Location(shown(path)), f"cannot keep the build record: {fault}; {remedy}")]
        ) from fault


def _take_turn(database: sqlite3.Connection) -> None:
    """Many short waits, because SQLite does not hear Ctrl-C."""
    while True:
        try:
            database.execute("BEGIN EXCLUSIVE")
            return
        except sqlite3.OperationalError as fault:
            if fault.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
