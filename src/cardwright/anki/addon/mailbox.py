"""Takes requests from a profile's mailbox, oldest first, and leaves the replies there."""

from __future__ import annotations

import traceback
from contextlib import suppress
from functools import partial
from pathlib import Path
from zipfile import ZipFile

from anki.collection import Collection, OpChanges

from .protocol import (
    BODY,
    LISTENING,
    REPLY,
    REQUEST,
    WORKING,
    Reply,
    Request,
    SyncError,
    read_request,
    write_json,
)
from .syncing import Synced, sync


class Mailbox:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._rest: Request | None = None
        """What an earlier request has left to do to the note `_waited_for`, which was under review."""
        self._waited_for = 0

    def listen(self) -> None:
        """The command takes the sign down if it gets no answer, as a killed Anki cannot."""
        if not (self._folder / LISTENING).exists():
            self._folder.mkdir(parents=True, exist_ok=True)
            (self._folder / LISTENING).touch()

    def stop_listening(self) -> None:
        (self._folder / LISTENING).unlink(missing_ok=True)

    def show_life(self) -> None:
        with suppress(OSError):
            (self._folder / WORKING).touch()

    def has_work(self, on_screen: int = 0) -> bool:
        return self._is_rest_due(on_screen) or any(self._folder.glob(f"*{REQUEST}"))

    def serve(self, col: Collection, on_screen: int = 0) -> Synced | None:
        """Does one piece of work. Whatever goes wrong, the notes are as they were, and the reply says why."""
        if self._is_rest_due(on_screen):
            return self.finish(col)
        path = min(self._folder.glob(f"*{REQUEST}"), default=None)
        if path is None:
            return None
        try:
            with ZipFile(path) as archive:
                request = read_request(archive.read(BODY))
                media = {name: partial(archive.read, name) for name in archive.namelist()}
                synced = sync(col, request, media, on_screen)
            if synced.rest or self._is_rest_outdated_by(request):
                self._rest, self._waited_for = synced.rest, on_screen
        except Exception as failure:
            if not path.exists():
                return None  # A newer request has replaced it.
            synced = _failed(failure)
        write_json(path.with_suffix(REPLY), synced.reply)
        path.unlink(missing_ok=True)
        return synced

    def finish(self, col: Collection) -> Synced | None:
        """Does what was waiting for a review to end."""
        rest, self._rest = self._rest, None
        try:
            return sync(col, rest, {}, 0) if rest else None
        except Exception as failure:
            return _failed(failure)

    def _is_rest_due(self, on_screen: int) -> bool:
        return self._rest is not None and on_screen != self._waited_for

    def _is_rest_outdated_by(self, request: Request) -> bool:
        if self._rest is None or request.options.dry_run:
            return False
        return not self._rest.ids().isdisjoint(request.ids())


def _failed(failure: Exception) -> Synced:
    message = str(failure)
    if not isinstance(failure, SyncError):
        place = traceback.extract_tb(failure.__traceback__)[-1]
        where = f"{type(failure).__name__} at {Path(place.filename).name}:{place.lineno}"
        message = f"Anki could not do the sync, and no note was changed: {failure} ({where})"
    return Synced(Reply(error=message), OpChanges())
