"""Rebuilding on every save, with a live preview."""

import os
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from cardwright.actions.build import Builder, BuildResult
from cardwright.actions.link import link
from cardwright.actions.saves import saves
from cardwright.actions.sync import Syncer, SyncResult
from cardwright.files import PathLike, Paths
from cardwright.model import InputError
from cardwright.outputs import DEFAULT_OUT
from cardwright.preview.server import serving
from cardwright.preview.state import PreviewState
from cardwright.project.root import DEFAULT_SOURCES


def watch(
    paths: Paths = DEFAULT_SOURCES,
    out: PathLike = DEFAULT_OUT,
    *,
    lock: PathLike | None = None,
    generators: Sequence[PathLike] = (),
    port: int = 0,
    on_serving: Callable[[str], object] = print,
    on_build: Callable[[BuildResult | InputError], object] = lambda outcome: None,
    stop: threading.Event | None = None,
    sync: bool = False,
    anki: PathLike | None = None,
    profile: str | None = None,
    on_sync: Callable[[SyncResult], object] = lambda result: None,
) -> BuildResult | None:
    """Build, then build again whenever the project changes, until `stop` is set or Ctrl-C is pressed.

    `on_serving` is given the preview's address, and `on_build` each build's result or its errors.
    With `sync`, each build goes to Anki too, and `on_sync` is given the result.
    Returns the result of the last build that succeeded, if any did.
    """
    builder = Builder(paths, out, lock, generators)
    syncer = Syncer(builder, anki, profile) if sync else None
    state, working_folder, last = PreviewState(), _WorkingFolder(), None

    def rebuild() -> BuildResult | None:
        outcome: BuildResult | InputError
        try:
            working_folder.follow()
            builder.reopen()
            outcome = syncer.build(on_edition=state.show) if syncer else builder.run(on_edition=state.show)
        except InputError as errors:
            state.show_errors(errors.diagnostics)
            outcome = errors
        on_build(outcome)
        if isinstance(outcome, InputError):
            return None
        if syncer:
            try:
                on_sync(syncer.result())
            except InputError as errors:
                on_build(errors)
        return outcome

    def settle(same: tuple[str, str] | None, different: str | None) -> str:
        working_folder.follow()
        return link(paths, same=same, different=different, lock=lock).message

    with serving(state, port, settle) as address:
        for turn, _ in enumerate(saves(builder, generators, stop or threading.Event())):
            last = rebuild() or last
            if not turn:
                on_serving(address)
    return last


class _WorkingFolder:
    """A process stays in its folder when that is moved or deleted, and relative paths would lead there."""

    def __init__(self) -> None:
        self._path, self._entered = Path.cwd(), Path().stat()

    def follow(self) -> None:
        """Enters whatever folder now has its name, unless the calling program has gone elsewhere."""
        if os.path.samestat(self._entered, Path().stat()):
            try:
                os.chdir(self._path)
            except OSError as failure:
                message = "the folder that `watch` was started in has gone; put it back, or start again"
                raise InputError.at(self._path, message) from failure
            self._entered = Path().stat()
