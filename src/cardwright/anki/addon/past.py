"""Tells the learner's doing from ours, by what syncs and packages put into the collection."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from anki.collection import Collection
from anki.consts import REM_NOTE

from .ledger import Ledger, Own, Version
from .protocol import Built, Request, Wanted
from .stored import Layout, StoredCard, StoredNote, count_reviews, rows
from .tags import REMOVED, folded, suspension_mark, without_marks
from .text import fingerprint, tags_as_built


class Last(NamedTuple):
    """What we last put into a note."""

    version: Version | None
    """None if only packages brought it."""
    tags: list[str]
    is_intact: bool
    """Whether our fields still hold a text that we wrote."""


class Past:
    def __init__(self, col: Collection, request: Request, ledger: Ledger, layouts: dict[int, Layout]) -> None:
        self._col, self._request, self._ledger, self._layouts = col, request, ledger, layouts

    def last(self, note: StoredNote, wanted: Wanted | None) -> Last:
        text, version = self._layouts[note.note_type].text_of(note.fields), self._ledger.current(note.guid)
        if wanted and version and text == wanted.text and version.output == wanted.output:
            return Last(version, version.tags, True)
        mark, versions = fingerprint(text), self._ledger.versions(note.guid)
        if version and version.fingerprint == mark:
            return Last(version, version.tags, True)
        likely = [*([wanted.tags] if wanted else []), *(old.tags for old in reversed(versions))]
        if (tags := tags_as_built(text, note.tags, likely, self.builds(note.guid, wanted))) is not None:
            return Last(version, tags, True)
        # Anki's own sync can bring back an older config, so that a sync which did happen looks undone.
        for old in reversed(versions):
            if old.fingerprint == mark:
                return Last(version or old, old.tags, True)
        is_wanted = bool(wanted and mark == fingerprint(wanted.text))
        return Last(version, version.tags if version else [], is_wanted)

    def builds(self, key: str, wanted: Wanted | None = None) -> list[Built]:
        earlier = self._request.history.get(key, [])
        return [*earlier, Built(wanted.stamp, wanted.output, wanted.deck)] if wanted else earlier

    def former_decks(self, wanted: Wanted) -> set[str]:
        decks = {built.deck for built in self.builds(wanted.id)}
        decks.update(version.deck for version in self._ledger.versions(wanted.id))
        return {deck for deck in decks if deck and deck.lower() != wanted.deck.lower()}

    def was_deleted(self, wanted: Wanted) -> bool:
        """For a note that the collection lacks."""
        last = self._ledger.current(wanted.id)
        if last and not last.note_id:
            return False
        if self._ledger.was_delivered(wanted.added) or (last and last.project == self._request.project):
            return True
        # An import gives a note its `added` time for an id. Undo leaves no grave.
        note_ids = {version.note_id for version in self._ledger.versions(wanted.id)} or {wanted.added}
        return any(self._graves.get(note_id, "") in (None, wanted.id) for note_id in note_ids)

    @cached_property
    def _graves(self) -> dict[int, str | None]:
        """Anki's id of each deleted note, with our id for it if the ledger has one."""
        found = rows(self._col, f"select oid from graves where type = {REM_NOTE}")
        graves = dict.fromkeys(row[0] for row in found)
        for key in self._ledger.ids() if graves else ():
            graves.update({old.note_id: key for old in self._ledger.versions(key) if old.note_id in graves})
        return graves

    def is_unused(self, note: StoredNote, wanted: Wanted | None = None) -> bool:
        """Only such a note is ever deleted: it has no reviews, and nothing else of the learner's."""
        last = self.last(note, wanted)
        return (
            last.is_intact
            and all(card.is_new and not card.flag for card in note.cards)
            and not self._layouts[note.note_type].has_own_text(note.fields)
            and folded(without_marks(note.tags)) <= folded(last.tags)
            and not count_reviews(self._col, note.cards)
        )

    def lost_to_import(self, note: StoredNote, wanted: Wanted, last: Last) -> Own | None:
        """An import replaces all of a note's fields and tags, the learner's too."""
        own, layout = self._ledger.own(wanted.id), self._layouts[note.note_type]
        if not (own and last.version and last.is_intact):
            return None
        text = "" if note.fields[layout.own] else own.text
        tags = own.tags if folded(own.tags).isdisjoint(folded(note.tags)) else []
        # The learner may have removed them too, so the import must have left its stamp or its text.
        is_imported = (text or tags) and (
            any(built.stamp == note.modified for built in self.builds(wanted.id, wanted))
            or fingerprint(layout.text_of(note.fields)) != last.version.fingerprint
        )
        return Own(text, tags) if is_imported else None


def parked_cards(note: StoredNote, version: Version | None) -> list[StoredCard]:
    """Those that are suspended because we did it. The tags tell any computer, until an import wipes them."""
    suspended = [card for card in note.cards if card.is_suspended]
    if suspended and REMOVED in (tags := folded(note.tags)):
        return [card for card in suspended if suspension_mark(card) not in tags]
    return [card for card in suspended if version and card.id in version.parked]
