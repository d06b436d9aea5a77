"""Source edits, the learner's actions, syncs, imports, undos and kills, in any order, lose nothing."""

import os
import random
import shutil
from collections import Counter

import pytest

from cardwright import build, list_cards, sync
from cardwright.anki.addon import ledger, mailbox, writer
from support.anki import IS_OLD_ANKI, visible_text
from support.sync import save

SEEDS = int(os.environ.get("SYNC_SEEDS", "6"))
STEPS = 50
CARDS = 5


class Story:
    """Keeps its own account of what the source says, and of what the learner has a right to find."""

    def __init__(self, anki, seed):
        self.anki, self.random = anki, random.Random(seed)
        self.source = {
            n: {"edition": 0, "deck": "A", "tag": "t0", "second": True, "is_there": n < 3}
            for n in range(CARDS)
        }
        self.tags, self.mnemonics, self.edits, self.homes, self.flags = {}, {}, {}, {}, {}
        self.suspended, self.deleted, self.has_renamed = set(), set(), False
        self.write()

    # The source. Odd cards are clozes and even ones are plain. An explicit id spares us the matcher's doubts.

    def write(self):
        text = "Q: Always here?\nA: yes\n\n"
        for n, card in self.source.items():
            body = f"Q: Item{n}x?\nA: edition{card['edition']}x"
            if n % 2:
                second = "{{c2::two}}" if card["second"] else "two"
                body = f"Item{n}x is {{{{c1::one}}}} and {second} in edition{card['edition']}x."
            if card["is_there"]:
                text += (
                    f"TARGET DECK: {card['deck']}\n\nFILE TAGS: {card['tag']}\n\n{body}\n<!--ID: n{n}-->\n\n"
                )
        save(text)

    def edit_source(self):
        card = self.source[self.random.randrange(CARDS)]
        choices = {"edition": range(4), "deck": ("A", "B", "A::C"), "tag": ("t0", "t1", "t1 t0")}
        key = self.random.choice(list(card))
        card[key] = self.random.choice(choices[key]) if key in choices else not card[key]
        self.write()

    # The learner

    def notes(self):
        found = {n: self.anki.notes(f"Item{n}x") for n in range(CARDS)}
        assert all(len(notes) <= 1 for notes in found.values()), "a duplicate"
        return {n: notes[0] for n, notes in found.items() if notes}

    def act(self):
        if not (notes := self.notes()):
            return
        col, (n, note) = self.anki.col, self.random.choice(list(notes.items()))
        card, word = self.random.choice(note.cards()), f"own{self.random.randrange(999)}"
        match self.random.choice(
            ["review"] * 4 + ["tag", "mnemonic", "flag", "suspend", "move", "rename", "rare"]
        ):
            case "review" if card.queue >= 0:
                self.anki.review(card)
            case "tag":
                self.anki.edit(f"Item{n}x", word)
                self.tags.setdefault(n, set()).add(word)
            case "mnemonic":
                self.anki.edit(f"Item{n}x", Spare=self.mnemonics.setdefault(n, word))
            case "flag":
                col.set_user_flag_for_cards(self.flags.setdefault(card.id, 2), [card.id])
            case "suspend" if card.queue >= 0 and "cardwright::removed" not in note.tags:
                col.sched.suspend_cards([card.id])
                self.suspended.add(card.id)
            case "move":
                col.set_deck([card.id], self.homes.setdefault(card.id, col.decks.id("Mine")))
            case "rename" if col.decks.name(card.did) != "Mine":
                col.decks.rename(card.did, word)
                self.has_renamed = True
            case "rare" if self.random.random() < 0.5:
                note.fields[1] = self.edits[n] = word
                col.update_note(note)
            case "rare":
                # An import gives the cards their old ids again.
                for key in note.card_ids():
                    self.flags.pop(key, None), self.homes.pop(key, None), self.suspended.discard(key)
                col.remove_notes([note.id])
                self.deleted.add(n)
                for record in (self.tags, self.mnemonics, self.edits):
                    record.pop(n, None)

    # What reaches the collection

    def sync(self):
        history = self.anki.history()
        outcomes = self.anki.sync().outcomes
        assert self.anki.history() == history
        self.check(outcomes)
        assert {outcome.kind for outcome in self.anki.sync().outcomes} <= {"edited", "deleted"}

    def sync_and_undo(self):
        before, step = self.anki.state(), self.anki.col.undo_status().last_step
        self.anki.sync()
        status = self.anki.col.undo_status()
        if status.undo == "Cardwright Sync" and status.last_step != step:
            self.anki.col.undo()
        assert self.anki.state() == before

    def only_build(self):
        build()

    def import_package(self):
        """An import itself replaces the fields and tags of what it updates, and adds deleted notes."""
        history, before = (
            self.anki.history(),
            {n: (note.fields, note.tags) for n, note in self.notes().items()},
        )
        if self.random.random() < 0.5:
            self.anki.make_old()
        self.anki.build_and_import()
        assert self.anki.history() == history
        for n, note in self.notes().items():
            self.deleted.discard(n)
            if before.get(n) != (note.fields, note.tags):
                for record in (self.tags, self.mnemonics, self.edits):
                    record.pop(n, None)

    def kill(self):
        """Anki dies at some point of a sync, and starts again from its files as they were at that moment."""
        anki, folder = self.anki, self.anki.profile.data_folder
        remains, history = folder.with_name(f"{folder.name}-killed"), anki.history()
        owner, name = self.random.choice(
            [
                (writer.Writer, "update_notes"),
                (writer.Writer, "finish"),
                (ledger.Ledger, "save"),
                (mailbox, "write_json"),
            ]
        )
        step = getattr(owner, name)

        def die(*arguments):
            result = step(*arguments)
            shutil.copytree(folder, remains)
            return result

        if IS_OLD_ANKI:
            anki.col.save()
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(owner, name, die)
            anki.sync()
        anki.quit()
        shutil.rmtree(folder)
        remains.rename(folder)
        anki.start()
        anki.serve()
        assert anki.history() == history
        self.check(None)

    def close_and_sync(self):
        self.anki.quit()
        assert sync().waiting
        self.anki.start()
        self.anki.serve()
        self.check(None)

    def check(self, outcomes):
        notes, ids = self.notes(), {card.pin: card.id for card in list_cards().cards}
        for n, wanted in self.source.items():
            if n in self.deleted or n not in notes:
                assert n not in notes
                assert n in self.deleted or not wanted["is_there"]
                continue
            note = notes[n]
            assert self.tags.get(n, set()) <= set(note.tags)
            assert n not in self.mnemonics or note["Spare"] == self.mnemonics[n]
            assert n not in self.edits or note.fields[1] == self.edits[n]
            for card in note.cards():
                assert card.flags == self.flags.get(card.id, 0)
                assert card.did == self.homes.get(card.id, card.did)
                assert card.queue == -1 or (wanted["is_there"] and card.id not in self.suspended)
            if not wanted["is_there"]:
                continue
            assert note.guid == ids[f"n{n}"]
            assert "cardwright::removed" not in note.tags
            assert set(wanted["tag"].split()) <= set(note.tags)
            if not self.has_renamed and self.homes.keys().isdisjoint(note.card_ids()):
                assert {self.anki.col.decks.name(card.did) for card in note.cards()} == {wanted["deck"]}
            if n in self.edits:
                assert outcomes is None or ("edited", note.guid) in [outcome[:2] for outcome in outcomes]
                continue
            assert f"edition{wanted['edition']}x" in visible_text(" ".join(note.fields))
            active = [card.ord for card in note.cards() if card.queue != -1 or card.id in self.suspended]
            expected = [0, 1] if n % 2 and wanted["second"] else [0]
            assert set(expected) <= set(active)
            assert all(card.queue == -1 for card in note.cards() if card.ord not in expected)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_nothing_is_lost(anki, seed):
    story = Story(anki, seed)
    weights = Counter(edit_source=8, act=8, sync=3, sync_and_undo=1, only_build=1, import_package=2, kill=1)
    weights["close_and_sync"] = 1
    for name in story.random.choices(list(weights), list(weights.values()), k=STEPS):
        print(name)
        getattr(story, name)()
    story.sync()
    assert anki.is_sound()
