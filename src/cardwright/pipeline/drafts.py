"""All that can be made of a source file by itself. This is the unit of caching and of parallel work."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cardwright.anki.faces import face_of
from cardwright.files import digest
from cardwright.identity.wording import Wording, wording_of
from cardwright.markup.macros import MacroError
from cardwright.markup.media import MediaReference
from cardwright.model import Card, Diagnostic, Kind, Location, Numbers, Severity, error
from cardwright.read import Source, read_source
from cardwright.settings import Settings


class Draft(NamedTuple):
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


def decode_drafts(stored: Any) -> FileDrafts:
    rows, diagnostics = stored
    drafts = [
        Draft(
            Wording._make(wording),
            line,
            tags,
            two_way,
            fields,
            summary,
            media and decode_media(media),
            problem and _decode_problem(problem),
        )
        for wording, line, tags, two_way, fields, summary, media, problem in rows
    ]
    return FileDrafts(drafts, decode_diagnostics(diagnostics))


def decode_media(stored: Any) -> list[MediaReference]:
    return [MediaReference(*reference) for reference in stored]


def decode_diagnostics(stored: Any) -> list[Diagnostic]:
    return [Diagnostic(Severity(severity), Location(*where), message) for severity, where, message in stored]


def _decode_problem(stored: Any) -> Card:
    card: Any = Card(*stored)
    return Card(*stored)._replace(
        kind=Kind(card.kind),
        location=Location(*card.location),
        tags=tuple(card.tags),
        context=tuple(card.context),
        choices=(),
        numbers=Numbers(*card.numbers),
    )
