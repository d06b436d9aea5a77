"""The preview's list of notes: what a save did to it, its search, and the rows that the page asks for."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from cardwright.anki.edition import Edition
from cardwright.anki.note import Note
from cardwright.model import Card
from cardwright.preview.cards import question_of

_WINDOW = 120
"""A few more rows than the page ever shows at once."""
_ACCENT = re.compile("[\u0300-\u036f]")


@dataclass(frozen=True)
class Listing:
    notes: Mapping[str, Note] = field(default_factory=dict)
    """By id, in the order of their files."""
    neighbours: Mapping[str, str] = field(default_factory=dict)
    """For each note that has gone, the one that then stood nearest to its place."""
    edited: Collection[str] = ()
    """The notes that the latest save added or changed, in order."""
    outdated: Collection[str] = ()
    """The notes that an error keeps as they last were."""

    def after(self, edition: Edition, files_with_errors: Collection[str]) -> "Listing":
        notes, old = {note.card.id: note for note in edition.notes}, self.notes
        if not old:
            return Listing(notes)  # The first build's changes were not made under the viewer's eyes.
        edited = {
            key: None for key, note in notes.items() if key not in old or old[key].fields != note.fields
        }
        gone = old.keys() - notes.keys()
        # A new card has another id at each save until the lock is written, and its drafts must not pile up.
        locked = (key for key in gone if key in edition.lock.entries)
        outdated = {key for key in locked if old[key].card.location.file in files_with_errors}
        if outdated:
            notes = _in_order({key: old[key] for key in old if key in outdated} | notes, old)
        neighbours = {key: other for key, other in self.neighbours.items() if key not in notes}
        if gone:
            # The note that followed takes the place, and at the end of the list the last one does.
            nearest = next(reversed(notes), "")
            for key in reversed(list(old)):
                if key in notes:
                    nearest = key
                else:
                    neighbours[key] = nearest
        return Listing(notes, neighbours, edited, outdated)

    def window(self, search: str, around: str, middle: int | None) -> dict[str, object]:
        """Only the matches around a note, or the place `middle`, so that a long list is as quick."""
        found = list(self.notes)
        for word in _plain(search).split():
            found = [key for key in found if word in self._searched[key]]
        while around in self.neighbours:
            around = self.neighbours[around]
        place = found.index(around) if around in found else None
        start = max(0, ((place or 0) if middle is None else middle) - _WINDOW // 2)
        rows = [self._row(self.notes[key]) for key in found[start : start + _WINDOW]]
        return {"total": len(found), "start": start, "place": place, "notes": rows}

    def _row(self, note: Note) -> dict[str, object]:
        card = note.card
        return {
            "id": card.id,
            "question": question_of(note),
            "where": f"{card.deck} · {card.location}",
            "edited": card.id in self.edited,
            "outdated": card.id in self.outdated,
        }

    @cached_property
    def _searched(self) -> dict[str, str]:
        return {key: _plain(_all_text(note.card)) for key, note in self.notes.items()}


def _in_order(notes: Mapping[str, Note], old: Mapping[str, Note]) -> dict[str, Note]:
    """By line, with the files in the order that they had."""
    files = dict.fromkeys(note.card.source for note in (*old.values(), *notes.values()))
    ranks = {file: rank for rank, file in enumerate(files)}
    ordered = sorted(notes.values(), key=lambda note: (ranks[note.card.source], note.card.location.line))
    return {note.card.id: note for note in ordered}


def _all_text(card: Card) -> str:
    return " ".join((*card.texts(), card.deck, card.source, *card.tags))


def _plain(text: str) -> str:
    """Without case or accents."""
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text)).casefold()
