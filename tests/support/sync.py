"""A learner who has the add-on. It runs on Anki's own backend, with no window."""

from collections import Counter
from pathlib import Path

import pytest

import cardwright
from cardwright.anki.addon.mailbox import Mailbox
from cardwright.anki.sync import mail
from cardwright.anki.sync.profiles import Profile
from support.anki import IS_OLD_ANKI, Learner

PROFILE = "User 1"


def kinds(result):
    return dict(Counter(outcome.kind for outcome in result.outcomes))


def save(text, name="decks/cards.md"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


class SyncingLearner(Learner):
    def __init__(self, data_folder, name=PROFILE):
        self.profile = Profile(data_folder, name)
        self.on_screen = 0
        self.start()
        cardwright.install_addon(data_folder)

    def start(self):
        super().__init__(self.profile.collection.parent)
        self.mailbox = Mailbox(self.profile.mailbox)
        self.mailbox.listen()

    def quit(self):
        self.mailbox.stop_listening()
        self.col.close()

    def serve(self):
        while self.col.db and self.mailbox.has_work(self.on_screen):
            self.mailbox.serve(self.col, self.on_screen)

    def answering(self, monkeypatch):
        """The add-on has its turn when the command begins to wait."""
        wait = mail.await_reply
        monkeypatch.setattr(mail, "await_reply", lambda *arguments: self.serve() or wait(*arguments))

    def sync(self, text=None, *arguments, **options):
        if text is not None:
            save(text)
        with pytest.MonkeyPatch.context() as monkeypatch:
            self.answering(monkeypatch)
            options = {"anki": self.profile.data_folder, "profile": self.profile.name} | options
            return cardwright.sync(*arguments, **options)

    def build_and_import(self, text=None):
        if text is not None:
            save(text)
        self.import_package(*(package.path for package in cardwright.build().packages))

    def note(self, text):
        (key,) = self.col.db.list("select id from notes where instr(flds, ?)", text)
        return self.col.get_note(key)

    def edit(self, text, *tags, **fields):
        note = self.note(text)
        note.tags += tags
        for name, value in fields.items():
            note[name] = value
        self.col.update_note(note)

    def add(self, note_type, *fields, tags=(), deck="Mine"):
        note = self.col.new_note(self.col.models.by_name(note_type))
        note.fields[: len(fields)], note.tags = fields, list(tags)
        self.col.add_note(note, self.col.decks.id(deck))
        return note

    def deck_of(self, text):
        return self.col.decks.name(self.note(text).cards()[0].current_deck_id())

    def suspended(self, text):
        return [card.ord for card in self.note(text).cards() if card.queue == -1]

    def make_old(self):
        """As if every note had last changed long ago, so that any package is newer."""
        self.col.db.execute("update notes set mod = mod - 1000")

    def history(self):
        """Each studied card's schedule, and every review."""
        cards = "select id, nid, type, due, ivl, factor, reps, lapses, data from cards where reps order by id"
        return self.col.db.all(cards), self.col.db.all("select id, cid, ease, ivl from revlog order by id")

    def state(self):
        """All that a sync might change, less the times of the changes."""
        rows = self.col.db.all
        return {
            "notes": rows("select id, guid, mid, tags, flds from notes order by id"),
            "cards": rows("select id, nid, did, odid, ord, queue, due, ivl, flags from cards order by id"),
            "decks": [(deck.id, deck.name) for deck in self.col.decks.all_names_and_ids()],
            "config": self.col.all_config(),
            "history": self.history(),
        }

    def schema_time(self):
        """Any change to it forces a full sync."""
        return self.col.db.scalar("select scm from col")

    def is_sound(self):
        before = self.col.db.all("select id, ord from cards order by id")
        if IS_OLD_ANKI:
            self.col.save()
        return self.col.fix_integrity()[1] and before == self.col.db.all(
            "select id, ord from cards order by id"
        )
