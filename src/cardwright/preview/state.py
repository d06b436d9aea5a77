"""What the preview shows: the notes of the latest save, and what was wrong with it."""

import threading
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from cardwright.anki.edition import Edition
from cardwright.identity.doubts import open_doubts
from cardwright.model import Diagnostic, Severity
from cardwright.preview.cards import render_note
from cardwright.preview.listing import Listing

_MESSAGES = 100


class Snapshot(NamedTuple):
    version: int
    edition: Edition | None
    diagnostics: tuple[Diagnostic, ...]
    listing: Listing

    def status(self) -> dict[str, object]:
        errors_first = sorted(self.diagnostics, key=lambda found: found.severity)[:_MESSAGES]
        messages = [
            {"severity": found.severity, "text": f"{found.location}: {found.message}"}
            for found in errors_first
        ]
        return {
            "version": self.version,
            "edited": next(iter(self.listing.edited), None),
            "messages": messages,
        }

    def doubt(self, key: str) -> Mapping[str, object]:
        """This note's open doubt or else the first one, and what the note said before its latest match."""
        # After an error the lock has not been written, so there is nothing to settle yet.
        if self.edition is None or _files_with_errors(self.diagnostics):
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
        note = self.listing.notes.get(key)
        return render_note(note, self.edition.note_types) if note and self.edition else None


def _files_with_errors(diagnostics: Iterable[Diagnostic]) -> set[str]:
    return {found.location.file for found in diagnostics if found.severity is Severity.ERROR}


class PreviewState:
    def __init__(self) -> None:
        self.snapshot = Snapshot(0, None, (), Listing())
        self._changed = threading.Condition()

    def show(self, edition: Edition, diagnostics: tuple[Diagnostic, ...]) -> None:
        before = self.snapshot
        listing = before.listing.after(edition, _files_with_errors(diagnostics))
        if listing.outdated and before.edition:
            edition = edition._replace(assets={**before.edition.assets, **edition.assets})
        self._publish(edition, diagnostics, listing)

    def show_errors(self, diagnostics: tuple[Diagnostic, ...]) -> None:
        """Those that came with an edition are on show already."""
        before = self.snapshot
        if diagnostics != before.diagnostics:
            self._publish(
                before.edition, diagnostics, Listing(before.listing.notes, before.listing.neighbours)
            )

    def wait(self, seen: int, seconds: float) -> Snapshot:
        with self._changed:
            self._changed.wait_for(lambda: self.snapshot.version != seen, seconds)
            return self.snapshot

    def _publish(
        self, edition: Edition | None, diagnostics: tuple[Diagnostic, ...], listing: Listing
    ) -> None:
        with self._changed:
            self.snapshot = Snapshot(self.snapshot.version + 1, edition, diagnostics, listing)
            self._changed.notify_all()
