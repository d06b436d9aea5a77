"""All that can be made of a source file by itself. This is the unit of caching and of parallel work."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from cardwright.anki.faces import face_of
from cardwright.files import digest
from cardwright.identity.wording import Wording, wording_of
from cardwright.markup.macros import MacroError
from cardwright.markup.media import MediaReference
from cardwright.model import Card, Diagnostic, Kind, error
from cardwright.read import Source, read_source
from cardwright.settings import Settings


class Draft(Struct, frozen=True, gc=False, array_like=True):
    wording: Wording
    line: int
    tags: str
    two_way: bool
    fields: str
    digest: str
    """Of the tags and fields."""
    media: Sequence[MediaReference] = ()
    problem: Card | None = None
    """A problem's fields wait for its id, which seeds its numbers."""


class FileDrafts(NamedTuple):
    drafts: Sequence[Draft]
    diagnostics: Sequence[Diagnostic]


def draft_file(source: Source, data: bytes, settings: Settings) -> FileDrafts:
    reading = read_source(source, data, settings)
    drafts, diagnostics = [], list(reading.diagnostics)
    for card in reading.cards:
        try:
            fields, media = ("", ()) if card.numbers else face_of(card)
        except MacroError as fault:
            diagnostics.append(error(card.location, str(fault)))
            continue
        tags = f" {' '.join(card.tags)} "
        two_way, problem = card.kind is Kind.TWO_WAY, card if card.numbers else None
        summary = digest(tags + fields, 8)
        drafts.append(
            Draft(wording_of(card), card.location.line, tags, two_way, fields, summary, media, problem)
        )
    return FileDrafts(drafts, diagnostics)
