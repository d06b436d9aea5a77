"""What the preview shows: the last good build, and what was wrong with the last save."""

import threading
from collections.abc import Iterable
from typing import NamedTuple

from cardwright.identity.changes import ChangeKind
from cardwright.model import Diagnostic, excerpt
from cardwright.pipeline.drafts import Draft
from cardwright.pipeline.plan import Plan
from cardwright.preview.cards import render_note

_WINDOW = 200
_MESSAGES = 100


class Snapshot(NamedTuple):
    version: int = 0
    plan: Plan | None = None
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
        if self.plan is None:
            return {"total": 0, "notes": []}
        notes, (drafts, shown, _) = self.plan.notes, self.plan.drafted
        found = list(range(len(notes)))
        for word in search.casefold().split():
            found = [at for at in found if word in _searched(drafts[at])]
        middle = next((position for position, at in enumerate(found) if notes[at].id == around), 0)
        start = max(0, middle - _WINDOW // 2)
        rows = [
            {
                "id": notes[at].id,
                "question": excerpt(drafts[at].wording.title, 90),
                "deck": notes[at].deck,
                "where": f"{shown[drafts[at].wording.file]}:{drafts[at].line}",
            }
            for at in found[start : start + _WINDOW]
        ]
        return {"total": len(found), "notes": rows}

    def note(self, key: str) -> dict[str, object] | None:
        note = next((note for note in self.plan.notes if note.id == key), None) if self.plan else None
        return render_note(note, self.plan.blueprint) if note and self.plan else None


def _searched(draft: Draft) -> str:
    card = draft.wording
    return " ".join((card.question, card.answer, card.deck, card.file, card.section, draft.tags)).casefold()


class PreviewState:
    def __init__(self) -> None:
        self.snapshot = Snapshot()
        self._changed = threading.Condition()

    def show(self, plan: Plan, warnings: Iterable[Diagnostic]) -> None:
        # The first build's changes were not made under the viewer's eyes.
        changes = [
            change for change in plan.changes if change.kind is not ChangeKind.REMOVED and self.snapshot.plan
        ]
        edited = min(changes, key=lambda change: change.kind is ChangeKind.MOVED).id if changes else None
        self._publish(plan, tuple(warnings), edited)

    def show_faults(self, diagnostics: Iterable[Diagnostic]) -> None:
        self._publish(self.snapshot.plan, tuple(diagnostics), None)

    def wait(self, seen: int, seconds: float) -> Snapshot:
        with self._changed:
            self._changed.wait_for(lambda: self.snapshot.version != seen, seconds)
            return self.snapshot

    def _publish(self, plan: Plan | None, diagnostics: tuple[Diagnostic, ...], edited: str | None) -> None:
        with self._changed:
            self.snapshot = Snapshot(self.snapshot.version + 1, plan, diagnostics, edited)
            self._changed.notify_all()
