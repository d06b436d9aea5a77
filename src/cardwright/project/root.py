"""Where a project's root, lock and settings are."""

import os
from pathlib import Path
from typing import NamedTuple

from cardwright import settings
from cardwright.files import PathLike, Paths, composed, leads_outside, shown
from cardwright.identity.lock import load_lock
from cardwright.model import Location, error, raise_on_error
from cardwright.settings import Settings

LOCK_NAME = "cardwright.lock"
DEFAULT_SOURCES = Path(settings.SOURCE_FOLDER)


class Project(NamedTuple):
    root: Path
    paths: tuple[Path, ...]
    """The files and folders asked for; absolute, like `root`."""
    lock: Path
    settings: Settings

    def includes(self, file: str) -> bool:
        """Whether a file, named from the root, is among the paths asked for."""
        if self.root in self.paths:
            return True
        path = Path(composed(str(self.root / file)))
        return not {path, *path.parents}.isdisjoint(Path(composed(str(asked))) for asked in self.paths)


def open_project(paths: Paths = DEFAULT_SOURCES, lock: PathLike | None = None) -> Project:
    asked = [paths] if isinstance(paths, str | os.PathLike) else list(paths) or [DEFAULT_SOURCES]
    raise_on_error(
        error(
            Location(os.fspath(path)),
            "no such file or folder; name your notes, or start with `cardwright init`",
        )
        for path in asked
        if not os.path.exists(path)  # noqa: PTH110 (Path.exists raises on an over-long name)
    )
    if asked[0] is DEFAULT_SOURCES and leads_outside(DEFAULT_SOURCES, Path.cwd()):
        message = "this is a link to another place; name it on the command line to read the notes there"
        raise_on_error([error(Location(str(DEFAULT_SOURCES)), message)])
    absolute = tuple(dict.fromkeys(map(_absolute, asked)))
    root = _find_root(absolute, Path(lock).resolve() if lock else None)
    return Project(
        root,
        absolute,
        Path(lock).resolve() if lock else root / LOCK_NAME,
        settings.load_settings(root),
    )


def _absolute(path: PathLike) -> Path:
    """A linked file belongs to the folder that holds the link."""
    path = Path(path)
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def _find_root(paths: tuple[Path, ...], lock: Path | None) -> Path:
    folders = {path if path.is_dir() else path.parent for path in paths}
    roots = {_marked_root(folder) for folder in folders}
    marked = sorted(root for root in roots if root)
    if len(roots) == 1 and marked:
        return marked[0]
    if marked and not lock:
        # A fresh lock above them would forget every edit that theirs record.
        message = "this project cannot be built together with paths outside it; build each by itself"
        raise_on_error(error(Location(shown(root)), message) for root in marked)
    common = Path(os.path.commonpath(list(folders)))
    if lock and lock.exists():
        # A lock that is kept elsewhere cannot mark the root, so it records it.
        recorded = (lock.parent / load_lock(lock).root).resolve()
        return recorded if common.is_relative_to(recorded) else common
    return common


def _marked_root(folder: Path) -> Path | None:
    """The nearest folder with settings or a lock; but a lock gives way to the project that grew around it."""
    root = None
    for candidate in (folder, *folder.parents):
        if (candidate / settings.FILE_NAME).exists():
            return candidate
        if (candidate / LOCK_NAME).exists() and (root is None or _took_over(candidate, root)):
            root = candidate
    return root


def _took_over(outer: Path, inner: Path) -> bool:
    return load_lock(inner / LOCK_NAME).entries.keys() <= load_lock(outer / LOCK_NAME).entries.keys()
