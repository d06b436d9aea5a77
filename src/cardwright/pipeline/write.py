"""Puts a plan on disk."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cardwright.anki.package import Note, make_collection, write_package
from cardwright.cache import Cache
from cardwright.files import Staging, digest
from cardwright.identity.lock import Lock, dump_lock
from cardwright.identity.stamps import Stamps
from cardwright.model import Progress
from cardwright.pipeline.plan import Plan


class _Written(NamedTuple):
    contents: str
    """A digest of what went into a package."""
    state: str
    """Its file's size and time, by which we know that it is still ours."""


def write_plan(
    plan: Plan,
    out: Path,
    packages: Mapping[Path, list[Note]],
    lock_path: Path,
    stored: Lock,
    stamps: Stamps,
    cache: Cache,
    progress: Progress,
) -> None:
    """Nothing is replaced until all is written. The lock goes first, so it knows every packaged id."""
    key = cache.key("packages", str(out.absolute()))
    earlier = cache.get(key, dict[str, _Written]) or {}
    written = {}
    with Staging(owner=str(lock_path)) as staging:
        if plan.lock != stored:
            with staging.open(lock_path, durable=True) as file:
                file.writelines(dump_lock(plan.lock))
        for done, (path, notes) in enumerate(packages.items()):
            progress("Writing packages", done, len(packages))
            written[path.name] = _write_package(staging, path, notes, plan, earlier.get(path.name))
        if written != earlier:
            cache.put(key, written)
        cache.save()
        stamps.save(plan.lock.entries)
    # A package of a deck that is gone would bring its cards back at the next import.
    obsolete = earlier.keys() - written.keys()
    for path in out.glob("*.apkg") if obsolete else ():
        with suppress(OSError):
            if path.name in obsolete and _state(path.stat()) == earlier[path.name].state:
                path.unlink()


def _write_package(
    staging: Staging, path: Path, notes: list[Note], plan: Plan, earlier: _Written | None
) -> _Written:
    """Unless the file there is the one that we wrote for these very notes."""
    lines = [f"{note.id}{note.added}{note.stamp.mod}{note.stamp.output}{note.deck}\n" for note in notes]
    contents = digest(f"{plan.lock.note_types}{''.join(lines)}")
    with suppress(OSError):
        if earlier and earlier == (contents, _state(path.stat())):
            return earlier
    collection = make_collection(notes, plan.blueprint, plan.lock.note_types.mod)
    with staging.open(path) as file:
        write_package(file, collection, {name: plan.media[name] for note in notes for name in note.media})
        file.flush()
        return _Written(contents, _state(os.fstat(file.fileno())))


def _state(status: os.stat_result) -> str:
    return f"{status.st_size} {status.st_mtime_ns}"
