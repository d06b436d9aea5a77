"""What the preview shows: the last good build, and what was wrong with the last save."""

import threading
from collections.abc import Iterable
from typing import NamedTuple

from cardwright.anki.edition import Edition
from cardwright.identity.changes import ChangeKind
from cardwright.identity.doubts import open_doubts
from cardwright.markup.cloze import revealed
from cardwright.model import Card, Diagnostic, excerpt
from cardwright.preview.cards import render_note

_WINDOW = 200
_MESSAGES = 100


class Snapshot(NamedTuple):
    version: int = 0
    edition: Edition | None = None
    diagnostics: tuple[Diagnostic, ...] = ()
    edited: str | None = None

    def status(self) -> dict[str, object]:
        errors_first = sorted(self.diagnostics, key=lambda found: found.severity)[:_MESSAGES]
        messages = [
            {"severity": found.severity, "text": f"{found.location}: {found.message}"}
            for found in errors_first
        ]
        return {"version": self.version, "edited": self.edited, "messages": messages}

    def listing(self, search: str, around: str) -> dict[str, object]:
        """Only a window on the matches, so that the page is as quick with any number of cards."""
        if self.edition is None:
            return {"total": 0, "notes": []}
        found = [note.card for note in self.edition.notes]
        for word in search.casefold().split():
            found = [card for card in found if word in _searched(card)]
        middle = next((at for at, card in enumerate(found) if card.id == around), 0)
        start = max(0, middle - _WINDOW // 2)
        rows = [
            {
                "id": card.id,
                "question": excerpt(revealed(card.question), 90),
                "deck": card.deck,
                "where": str(card.location),
            }
            for card in found[start : start + _WINDOW]
        ]
        return {"total": len(found), "notes": rows}

    def doubt(self, key: str) -> dict[str, object]:
        """This note's open doubt or else the first one, and what the note said before its latest match."""
        if self.edition is None:
            return {}
        entries = self.edition.lock.entries
        doubts = open_doubts(entries, (entries[note.card.id] for note in self.edition.notes))
        chosen = min(doubts, key=lambda doubt: doubt.new != key, default=None)
        replaced = entries[key].replaced if key in entries else None
        return {
            "count": len(doubts),
            "doubt": chosen and chosen._asdict(),
            "replaced": replaced and {"question": replaced.question, "answer": replaced.answer},
        }

    def note(self, key: str) -> dict[str, object] | None:
        note = (
            next((note for note in self.edition.notes if note.card.id == key), None) if self.edition else None
        )
        return render_note(note, self.edition.note_types) if note and self.edition else None


def _searched(card: Card) -> str:
    choices = (text for choice in card.choices for text in (choice.text, choice.why))
    texts = (card.question, card.answer, *choices, card.deck, card.source, *card.context, *card.tags)
    return " ".join(texts).casefold()


class PreviewState:
    def __init__(self) -> None:
        self.snapshot = Snapshot()
        self._changed = threading.Condition()

    def show(self, edition: Edition, warnings: Iterable[Diagnostic]) -> None:
        # The first build's changes were not made under the viewer's eyes.
        changes = [
            change
            for change in edition.changes
            if change.kind is not ChangeKind.REMOVED and self.snapshot.edition
        ]
        edited = min(changes, key=lambda change: change.kind is ChangeKind.MOVED).id if changes else None
        self._publish(edition, tuple(warnings), edited)

    def show_errors(self, diagnostics: Iterable[Diagnostic]) -> None:
        self._publish(self.snapshot.edition, tuple(diagnostics), None)

    def wait(self, seen: int, seconds: float) -> Snapshot:
        with self._changed:
            self._changed.wait_for(lambda: self.snapshot.version != seen, seconds)
            return self.snapshot

    def _publish(
        self, edition: Edition | None, diagnostics: tuple[Diagnostic, ...], edited: str | None
    ) -> None:
        with self._changed:
            self.snapshot = Snapshot(self.snapshot.version + 1, edition, diagnostics, edited)
            self._changed.notify_all()
