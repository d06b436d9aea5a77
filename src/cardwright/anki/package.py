"""Writes an `.apkg`: the same bytes for the same notes."""

import json
import re
import sqlite3
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct

from cardwright.anki.faces import SEPARATOR
from cardwright.anki.note_types import Blueprint
from cardwright.files import digest
from cardwright.identity.lock import Stamp

_DEFAULT_DECK_ID = 1
_UNFIT_FOR_FILE_NAMES = re.compile(
    r'(?i)[\x00-\x1f<>:"/\\|?*]|^\.|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))'
)


class Note(Struct, frozen=True, gc=False):
    id: str
    added: int
    stamp: Stamp
    note_type: int
    deck: str
    tags: str
    fields: str
    """All but the id and the spare."""
    cards: Sequence[int]
    """Which templates, or which cloze numbers less one."""
    media: Sequence[str]

    def all_fields(self) -> str:
        return f"{self.fields}{SEPARATOR}{self.id}{SEPARATOR}"


def by_package(notes: Sequence[Note]) -> dict[str, list[Note]]:
    """File name to notes, one file for each top-level deck. Anki ignores case in deck names."""
    names: dict[str, str] = {}
    files: dict[str, str] = {}
    for deck in dict.fromkeys(note.deck for note in notes):
        top = deck.partition("::")[0]
        stem = _UNFIT_FOR_FILE_NAMES.sub("_", top).encode()[:200].decode(errors="ignore")
        # Names that only a file system confuses share one package, which loses nothing.
        files[deck] = names.setdefault(stem.casefold(), f"{stem}.apkg")
    packages: dict[str, list[Note]] = {name: [] for name in names.values()}
    for note in notes:
        packages[files[note.deck]].append(note)
    return packages


def write_package(file: BinaryIO, collection: bytes, media: Mapping[str, Path]) -> None:
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(_member("collection.anki2"), collection, zipfile.ZIP_DEFLATED, 1)
        archive.writestr(_member("media"), json.dumps(dict(enumerate(media))))
        for number, path in enumerate(media.values()):
            archive.writestr(_member(str(number)), path.read_bytes())


def _member(name: str) -> zipfile.ZipInfo:
    member = zipfile.ZipInfo(name)
    member.create_system = 0
    return member


def make_collection(notes: Sequence[Note], blueprint: Blueprint, types_mod: int) -> bytes:
    deck_ids = {deck: _deck_id(deck) for deck in dict.fromkeys(note.deck for note in notes)}
    decks = {key: blueprint.deck | {"id": key, "name": name} for name, key in reversed(deck_ids.items())}
    models = {key: model | {"mod": types_mod} for key, model in json.loads(blueprint.models).items()}
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(blueprint.tables)
        database.execute(
            "UPDATE col SET models = ?, decks = ?",
            (json.dumps(models), json.dumps({_DEFAULT_DECK_ID: blueprint.deck} | decks)),
        )
        # Anki works out the sort field and the checksum on import.
        database.executemany(
            "INSERT INTO notes VALUES (?, ?, ?, ?, -1, ?, ?, '', 0, 0, '')",
            (
                (note.added, note.id, note.note_type, note.stamp.mod, note.tags, note.all_fields())
                for note in notes
            ),
        )
        database.executemany(
            "INSERT INTO cards VALUES (?, ?, ?, ?, ?, -1, 0, 0, ?, 0, 0, 0, 0, 0, 0, 0, 0, '')",
            _card_rows(notes, deck_ids),
        )
        database.executescript(blueprint.indexes)
        return database.serialize()


def _card_rows(notes: Sequence[Note], deck_ids: Mapping[str, int]) -> Iterator[tuple[int, ...]]:
    """A first card takes its note's id, which is its "Added" time; siblings take those after the newest."""
    spare_id = max(note.added for note in notes)
    for due, note in enumerate(notes, 1):
        card_id = note.added
        for template in note.cards:
            if template != note.cards[0]:
                card_id = spare_id = spare_id + 1
            yield card_id, note.added, deck_ids[note.deck], template, note.stamp.mod, due


def _deck_id(name: str) -> int:
    """Anki matches decks by name; the id only has to be the same each time."""
    folded = name.casefold()
    return _DEFAULT_DECK_ID if folded == "default" else 2 + int(digest(folded, 5), 16)
