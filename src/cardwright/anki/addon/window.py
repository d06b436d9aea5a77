"""Looks into the open profile's mailbox, and syncs in the background when Anki is not busy."""

from __future__ import annotations

import html
import threading
from collections import Counter
from concurrent.futures import Future
from pathlib import Path

from aqt import gui_hooks, mw
from aqt.qt import QTimer
from aqt.utils import tooltip

from .mailbox import Mailbox
from .protocol import DONE, Reply, mailbox_of
from .syncing import Synced

_LOOK_MILLISECONDS = 100
_TOOLTIP_MILLISECONDS = 5000
_WORDS = {kind: kind for kind in DONE}
_WORDS.update(edited="kept as you edited them", adoptable="held back", unfit="held back", unsure="held back")


class Listener:
    def __init__(self) -> None:
        self._mailbox: Mailbox | None = None
        self._is_serving = self._is_web_syncing = False
        self._idle = threading.Event()
        self._idle.set()
        self._timer = QTimer(mw)
        self._timer.timeout.connect(self._look)

    def open(self) -> None:
        self._mailbox = Mailbox(mailbox_of(Path(__file__).parent, str(mw.pm.name)))
        self._mailbox.listen()
        self._is_web_syncing = False
        self._timer.start(_LOOK_MILLISECONDS)

    def close(self) -> None:
        self._timer.stop()
        self._idle.wait()
        mailbox, self._mailbox = self._mailbox, None
        if mailbox:
            mailbox.stop_listening()
            if mw.col:
                mailbox.finish(mw.col)

    def set_web_syncing(self, is_syncing: bool) -> None:
        """Reviews and notes from other devices must arrive before we compare."""
        self._is_web_syncing = is_syncing
        self._idle.wait()

    def _look(self) -> None:
        mailbox, col = self._mailbox, mw.col
        assert mailbox
        mailbox.listen()
        if self._is_serving:
            mailbox.show_life()
            return
        card = mw.reviewer.card if mw.state == "review" else None
        on_screen = card.nid if card else 0
        if not mailbox.has_work(on_screen) or not (col and col.db) or self._is_busy():
            return

        def work() -> Synced | None:
            try:
                return mailbox.serve(col, on_screen)
            finally:
                self._idle.set()

        self._is_serving = True
        self._idle.clear()
        mw.taskman.run_in_background(work, self._finish)

    def _is_busy(self) -> bool:
        is_between_cards = mw.state == "review" and mw.reviewer.state not in ("question", "answer")
        return self._is_web_syncing or is_between_cards or bool(mw.progress.busy())

    def _finish(self, future: Future[Synced | None]) -> None:
        self._is_serving = False
        if future.exception():
            # Not even the reply could be written. Anki shows the error once, and we stop looking.
            self._timer.stop()
        synced = future.result()
        if synced is None or self._mailbox is None:
            return
        is_changed, is_reviewing = bool(synced.changes.ListFields()), mw.state == "review"
        mw.update_undo_actions()
        if is_changed:
            # The reviewer ignores its own operations, so it keeps its card, side and typed answer.
            gui_hooks.operation_did_execute(synced.changes, mw.reviewer if is_reviewing else None)
        if message := synced.reply.error or (is_changed and not is_reviewing and _summary(synced.reply)):
            tooltip(html.escape(f"Cardwright: {message}"), period=_TOOLTIP_MILLISECONDS, parent=mw)


def _summary(reply: Reply) -> str:
    counts = Counter(_WORDS[outcome.kind] for outcome in reply.outcomes if outcome.kind in _WORDS)
    return ", ".join(f"{count:,} {words}" for words, count in counts.items())


def start() -> None:
    listener = Listener()
    gui_hooks.profile_did_open.append(listener.open)
    gui_hooks.profile_will_close.append(listener.close)
    gui_hooks.sync_will_start.append(lambda: listener.set_web_syncing(True))
    gui_hooks.sync_did_finish.append(lambda: listener.set_web_syncing(False))
