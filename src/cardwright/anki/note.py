"""An Anki note. Its fields have names until a package is written."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import astuple

from cardwright.anki.addon.field_text import SEPARATOR
from cardwright.anki.faces import ClozeFields, Fields
from cardwright.anki.note_types import CLOZE_ID, STANDARD_ID
from cardwright.identity.lock import Stamp
from cardwright.model import Card


class Note(Struct, frozen=True, gc=False):
    card: Card
    added: int
    stamp: Stamp
    fields: Fields
    cards: tuple[int, ...]
    """Which templates, or which cloze numbers less one."""
    media: tuple[str, ...]

    @property
    def note_type(self) -> int:
        return CLOZE_ID if isinstance(self.fields, ClozeFields) else STANDARD_ID

    def values(self) -> tuple[str, ...]:
        """Every field in the note type's order: our own, then the id and the spare."""
        return (*astuple(self.fields), self.card.id, "")

    def stored_fields(self) -> str:
        return SEPARATOR.join(self.values())


def join_fields(fields: Fields) -> str:
    return SEPARATOR.join(astuple(fields))


def join_tags(tags: Iterable[str]) -> str:
    """As Anki stores them."""
    return f" {' '.join(tags)} "
