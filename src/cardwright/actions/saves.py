"""Tells `watch` when to build."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import watchfiles
from watchfiles import Change

from cardwright.actions.build import Builder
from cardwright.files import PathLike

_Changes = set[tuple[Change, str]]

_SETTLE_MILLISECONDS = 15
_TICK_MILLISECONDS = 100
_TICKS_FOR_A_FILE = 4
_TICKS_FOR_THE_ROOT = 10
_IGNORED_ENDINGS = (".apkg", ".pyc", ".swp", ".tmp", "~", "__pycache__")


def saves(builder: Builder, generators: Sequence[PathLike], stop: threading.Event) -> Iterator[None]:
    """Yields at the start and whenever the project has changed, until `stop` is set."""
    generator_files = {Path(file).resolve() for file in generators}
    ticks_to_wait = 0
    while not stop.is_set():
        # The first build waits until the watcher runs, so that a save during it is not missed.
        is_due, quiet = True, 0
        with suppress(FileNotFoundError):
            for changes in _ticks(builder, generator_files, stop):
                is_due, quiet = (True, 0) if changes else (is_due, quiet + 1)
                if _may_be_half_saved(changes):
                    ticks_to_wait = max(ticks_to_wait, _TICKS_FOR_A_FILE)
                if quiet >= ticks_to_wait and (is_due or builder.notice_other_command()):
                    is_due, ticks_to_wait = False, 0
                    yield
        # A folder that is still being copied may lack its lock, or some of its notes.
        ticks_to_wait = _TICKS_FOR_THE_ROOT
        if not (stop.is_set() or builder.project.root.is_dir()):
            yield  # The build says that the folder has gone.
        while not (stop.wait(_TICK_MILLISECONDS / 1000) or builder.project.root.is_dir()):
            pass


def _may_be_half_saved(changes: _Changes) -> bool:
    """Many editors move a file away or empty it before they write it. Its cards have not been removed."""
    for _, name in changes:
        try:
            if not Path(name).stat().st_size:
                return True
        except OSError:
            if (Change.added, name) not in changes:  # One that came and went was the editor's own.
                return True
    return False


def _ticks(builder: Builder, generator_files: set[Path], stop: threading.Event) -> Iterator[_Changes]:
    """What has changed, if anything. It ends if the root is replaced, as a watcher keeps the old one."""
    root = builder.project.root
    watched = root.stat()

    def matters(change: Change, name: str) -> bool:
        path = Path(name)
        if path in generator_files:
            return True
        if not path.is_relative_to(root) or path == builder.project.lock or name.endswith(_IGNORED_ENDINGS):
            return False
        # A folder counts as modified whenever we write into it.
        touched = change is Change.modified and path.is_dir()
        return not touched and not any(part.startswith(".") for part in path.relative_to(root).parts)

    for changes in watchfiles.watch(
        root,
        *{file.parent for file in generator_files if file.parent.is_dir()},
        watch_filter=matters,
        step=_SETTLE_MILLISECONDS,
        stop_event=stop,
        rust_timeout=_TICK_MILLISECONDS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    ):
        # A new folder may be given the number of a deleted one.
        was_deleted = (Change.deleted, str(root)) in changes
        if was_deleted or not os.path.samestat(watched, builder.project.root.stat()):
            return
        yield changes
