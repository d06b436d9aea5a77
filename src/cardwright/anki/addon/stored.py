"""Notes and cards as the collection has them, read in bulk."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from anki.collection import Collection
from anki.consts import CARD_TYPE_NEW, QUEUE_TYPE_SUSPENDED
from anki.utils import ids2str

from .field_text import SEPARATOR
from .protocol import ID_FIELD, OWN_FIELD, SyncError
from .text import read_cloze


class StoredCard(NamedTuple):
    id: int
    ordinal: int
    home: int
    """Its deck, or the one to which it returns from a filtered deck."""
    is_filtered: bool
    is_suspended: bool
    is_new: bool
    flag: int


class StoredNote(NamedTuple):
    id: int
    guid: str
    note_type: int
    modified: int
    tags: list[str]
    fields: list[str]
    cards: list[StoredCard]


def read_notes(col: Collection, condition: str, *values: str) -> list[StoredNote]:
    """`condition` is SQL about the note `n`."""
    cards = defaultdict(list)
    for row in rows(
        col,
        f"select c.id, ord, iif(odid, odid, did), odid != 0, queue = {QUEUE_TYPE_SUSPENDED}, "
        f"type = {CARD_TYPE_NEW} and not reps, c.flags, nid from cards c join notes n on n.id = nid "
        f"where {condition}",
        *values,
    ):
        cards[row.pop()].append(StoredCard(*row))
    return [
        StoredNote(key, guid, note_type, modified, tags.split(), fields.split(SEPARATOR), cards[key])
        for key, guid, note_type, modified, tags, fields in rows(
            col, f"select id, guid, mid, mod, tags, flds from notes n where {condition}", *values
        )
    ]


def rows(col: Collection, query: str, *values: str) -> list[Any]:
    """Anki empties its undo list after any statement that does not start with `select`."""
    assert col.db and query.startswith("select")
    return col.db.all(query, *values)


def count_reviews(col: Collection, cards: Iterable[StoredCard]) -> int:
    return int(rows(col, f"select count() from revlog where cid in {ids2str(c.id for c in cards)}")[0][0])


class Layout:
    """Where our fields are in one of our note types, to which the learner may have added others."""

    def __init__(self, col: Collection, ours: dict[str, Any]) -> None:
        theirs = col.models.get(int(ours["id"])) or ours  # type: ignore[arg-type]
        names = [field["name"] for field in theirs["flds"]]
        needed = [field["name"] for field in ours["flds"]]
        if missing := [name for name in needed if name not in names]:
            raise SyncError(
                f"the note type “{theirs['name']}” has lost its field “{missing[0]}”; "
                "put it back, or give it that name again, under Tools → Manage Note Types → Fields"
            )
        self.is_cloze = bool(ours["type"])
        self._templates = len(ours["tmpls"])
        self._reverse = 0 if self.is_cloze else names.index("Reverse")
        self._size, self._id, self.own = len(names), names.index(ID_FIELD), names.index(OWN_FIELD)
        self._text = [names.index(name) for name in needed if name not in (ID_FIELD, OWN_FIELD)]

    def text_of(self, fields: list[str]) -> str:
        return SEPARATOR.join([fields[at] for at in self._text])

    def filled(self, fields: list[str] | None, key: str, text: str) -> list[str]:
        filled = list(fields) if fields else [""] * self._size
        for at, value in zip(self._text, text.split(SEPARATOR)):
            filled[at] = value
        filled[self._id] = key
        return filled

    def ordinals_of(self, fields: list[str]) -> list[int]:
        """Those of the cards that our templates make of these fields."""
        if self.is_cloze:
            return sorted(read_cloze(fields[self._text[0]])[1])
        return [0, 1] if fields[self._reverse].strip() else [0]

    def is_in_use(self, card: StoredCard, ordinals: list[int]) -> bool:
        """A card of a template that the learner added always is."""
        return card.ordinal in ordinals or (not self.is_cloze and card.ordinal >= self._templates)

    def has_own_text(self, fields: list[str]) -> bool:
        return any(text for at, text in enumerate(fields) if at != self._id and at not in self._text)
