"""What the command and the add-on say to each other, and the files that carry it.

Each profile has a mailbox in the add-on's `user_files`, which Anki keeps through an upgrade. A request is a
zip of JSON and media. It stays there until it has been carried out, so it outlasts a closed or killed Anki.
"""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

FOLDER_NAME = "cardwright_sync"
REQUEST, REPLY = ".request", ".reply"
"""The endings of a request's file and of its reply's."""
LISTENING = "listening"
"""This file is in the mailbox while the profile is open."""
WORKING = "working"
"""The add-on keeps touching this file during a sync."""
BODY = "request.json"

ID_FIELD, OWN_FIELD = "CardwrightID", "Spare"

DONE = ("added", "adopted", "updated", "moved", "scheduled", "suspended", "restored", "cleared", "rescued")
LEFT = ("edited", "deleted", "retyped", "shared", "postponed", "unfit", "unsure", "adoptable")
DOUBLED = ("similar", "twin")
"""What can become of a note: a sync's changes, its reasons for none, and its doubts about an addition."""


class Schedule(NamedTuple):
    ordinal: int
    due: str
    """An ISO date."""
    interval: int
    ease: int
    """In thousandths."""
    reviews: int = 0
    lapses: int = 0
    stability: float = 0
    difficulty: float = 0


class Wanted(NamedTuple):
    """A note as the source has it."""

    id: str
    added: int
    note_type: int
    text: str
    """Our fields, which are all but the id and the learner's own, joined as Anki stores them."""
    tags: list[str]
    deck: str
    ordinals: list[int]
    """Which templates, or which cloze numbers less one."""
    media: list[str]
    file: str
    stamp: int
    output: str
    """The digest of its tags and text that the lock has."""
    pin: str = ""
    schedules: Sequence[Schedule] = ()


class Removed(NamedTuple):
    id: str
    added: int
    is_spare: bool
    """Its card turned out to be an older note."""


class Built(NamedTuple):
    """A state that a note had in some build, and so may have reached Anki in a package."""

    stamp: int
    output: str
    deck: str


class Options(NamedTuple):
    dry_run: bool = False
    adopt: bool = False
    overwrite: bool = False
    """Replace the learner's edits to our text and styles."""
    restore: bool = False
    """Add again the notes that the learner deleted."""


class Request(NamedTuple):
    project: str
    options: Options
    paths: list[str]
    """The files and folders that were read, from the project root, which is `.`."""
    note_types: list[dict[str, Any]]
    style_stamps: list[int]
    notes: list[Wanted]
    removed: list[Removed]
    others: list[str]
    """The project's other notes, which must stay as they are."""
    history: dict[str, list[Built]]

    def ids(self) -> set[str]:
        """Of the notes that it asks about, whether wanted or removed."""
        return {note.id for note in self.notes} | {note.id for note in self.removed}


class Outcome(NamedTuple):
    kind: str
    id: str
    detail: str = ""
    title: str = ""
    """For a note that the source no longer has."""


class Reply(NamedTuple):
    outcomes: Sequence[Outcome] = ()
    media: int = 0
    """How many files were added."""
    restyled: Sequence[str] = ()
    kept_styles: Sequence[str] = ()
    """The names of the note types that stay as the learner styled them."""
    backup: str = ""
    before: str = ""
    after: str = ""
    """If the next reply's `before` is this, no note was edited, synced or undone in between."""
    error: str = ""


class SyncError(Exception):
    """The sync cannot be done. The message gives the cause and the remedy."""


def code_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.py"))


def version_of(folder: Path) -> str:
    """Both ends must run the same code, so the code itself is the version."""
    code = b"".join(path.name.encode() + path.read_bytes() for path in code_files(folder))
    return sha256(code).hexdigest()[:12]


VERSION = version_of(Path(__file__).parent)


def mailbox_of(addon: Path, profile: str) -> Path:
    return addon / "user_files" / "mail" / profile


def read_request(data: bytes) -> Request:
    version, body = json.loads(data)
    if version != VERSION:
        raise SyncError(
            f"Anki is running version {VERSION} of the Cardwright add-on, but the sync was made for "
            f"{version}; run `cardwright sync --install`, restart Anki, and sync again"
        )
    request = Request(*body)
    notes = [Wanted(*note) for note in request.notes]
    return request._replace(
        options=Options(*request.options),
        notes=[
            note._replace(schedules=[Schedule(*each) for each in note.schedules]) if note.schedules else note
            for note in notes
        ],
        removed=[Removed(*note) for note in request.removed],
        history={key: [Built(*built) for built in past] for key, past in request.history.items()},
    )


def write_json(path: Path, value: object, durable: bool = False) -> None:
    """A reader sees the old file or the new one, never half of either."""
    path.parent.mkdir(parents=True, exist_ok=True)
    aside = path.with_name(f"{path.name}.part")
    with aside.open("wb") as file:
        file.write(json.dumps(value, separators=(",", ":")).encode())
        if durable:
            file.flush()
            os.fsync(file.fileno())
    aside.replace(path)
