"""All that is known of a project's notes: its lock, the spare copy of it, and the locks of its subfolders."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from cardwright import settings
from cardwright.files import digest, path_in, shown
from cardwright.identity.lock import Entry, Lock, load_lock, spare_of
from cardwright.identity.stamps import Stamps
from cardwright.model import Card, Diagnostic, InputError, Location, error, warning
from cardwright.project.root import LOCK_NAME, Project

_FROM_SPARE = "the lock is missing, so a build makes it again from the spare copy in .cardwright; commit it"
_LOST = (
    "the lock is missing, so cards edited since they were first built count as new; "
    "restore it and build again before you import"
)


def complete_lock(
    project: Project, stored: Lock, stamps: Stamps, files: Iterable[str]
) -> tuple[Lock, list[Diagnostic]]:
    """`files` are the sources being built; only the folders above them are searched for other locks."""
    lock, diagnostics = stored, []
    if not stored.entries and stamps.newest:
        spare = load_lock(spare_of(project.lock))
        # The lock may have been deleted to start afresh, so only a card's text can claim an old note.
        lock = spare._replace(entries={key: _changed(entry, pin="") for key, entry in spare.entries.items()})
        diagnostics.append(warning(Location(shown(project.lock)), _FROM_SPARE if spare.entries else _LOST))
    entries, readings = dict(lock.entries), dict(lock.readings)
    for path, folder in _nested_locks(project, files):
        if path.with_name(settings.FILE_NAME).exists():
            message = "this is a project of its own; build it by itself, or list it under `exclude`"
            diagnostics.append(error(Location(shown(path.parent)), message))
            continue
        nested = load_lock(path)
        readings = {f"{folder}/{name}": guesses for name, guesses in nested.readings.items()} | readings
        for key, entry in nested.entries.items():
            if key not in entries or entries[key].stamp.mod < entry.stamp.mod:
                entries[key] = _changed(entry, file=f"{folder}/{entry.wording.file}")
        message = (
            f"a build copies this lock's notes into {shown(project.lock)}; "
            "delete it after that, so that one lock serves the whole project"
        )
        diagnostics.append(warning(Location(shown(path)), message))
    root = "."
    with suppress(ValueError):  # On another drive.
        root = Path(os.path.relpath(project.root, project.lock.parent)).as_posix()
    # The folder tells a new project from every other, and is the same again if its lock is lost.
    name = lock.project or digest(str(project.root), 8)
    return Lock(stamps.with_forgotten_blanks(entries), lock.note_types, root, name, readings), diagnostics


def with_forgotten_edits(project: Project, lock: Lock, cards: Sequence[Card]) -> Lock:
    """Takes from the spare copy the notes for which the lock went back while their cards did not.

    That happens when a conflict in the lock is resolved by taking one side, or the lock alone is reverted.
    """
    entries, spare = lock.entries, spare_of(project.lock)
    with suppress(OSError, InputError):
        # The two are nearly always the same, and their sizes say so at no cost.
        if spare.stat().st_size == project.lock.stat().st_size:
            return lock
        asked = {card.question for card in cards}
        unknown = asked - {entry.wording.question for entry in entries.values() if not entry.removed}
        forgotten = {
            key: entry
            for key, entry in (load_lock(spare).entries if unknown else {}).items()
            if entry.wording.question in unknown and not entry.removed
            if not (old := entries.get(key))
            or (old.stamp < entry.stamp and old.wording.question not in asked)
        }
        return lock._replace(entries=entries | forgotten)
    return lock


def _nested_locks(project: Project, files: Iterable[str]) -> Iterator[tuple[Path, PurePosixPath]]:
    """A subfolder has a lock if it was once built by itself."""
    folders = {file.rpartition("/")[0] for file in files}
    for folder in sorted({above for name in folders for above in PurePosixPath(name, "file").parents[:-1]}):
        path = path_in(project.root, str(folder)) / LOCK_NAME
        if path != project.lock and path.exists():
            yield path, folder


def _changed(entry: Entry, **wording: str) -> Entry:
    return replace(entry, wording=replace(entry.wording, **wording))
