"""A project's lock, joined by any that its subfolders got when they were first built by themselves."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from cardwright import settings
from cardwright.identity.lock import Lock, load_lock
from cardwright.model import Diagnostic, Location, error, warning
from cardwright.project import LOCK_NAME, Project, shown


def complete_lock(project: Project, lock: Lock, files: Iterable[str]) -> tuple[Lock, list[Diagnostic]]:
    """`files` are the sources being built; only the folders above them are searched."""
    entries, diagnostics, root = dict(lock.entries), [], "."
    folders = {file.rpartition("/")[0] for file in files}
    above = {parent for name in folders for parent in PurePosixPath(name, "file").parents[:-1]}
    for folder in sorted(above):
        path = project.root / folder / LOCK_NAME
        if path == project.lock or not path.exists():
            continue
        if path.with_name(settings.FILE_NAME).exists():
            message = "this is a project of its own; build it by itself, or list it under `exclude`"
            diagnostics.append(error(Location(shown(path.parent)), message))
            continue
        for key, entry in load_lock(path).entries.items():
            if key not in entries or entries[key].stamp.mod < entry.stamp.mod:
                entries[key] = replace(
                    entry, wording=replace(entry.wording, file=f"{folder}/{entry.wording.file}")
                )
        message = (
            f"a build copies this lock's notes into {shown(project.lock)}; "
            "delete it after that, so that one lock serves the whole project"
        )
        diagnostics.append(warning(Location(shown(path)), message))
    with suppress(ValueError):  # On another drive.
        root = Path(os.path.relpath(project.root, project.lock.parent)).as_posix()
    return Lock(entries, lock.note_types, root), diagnostics
