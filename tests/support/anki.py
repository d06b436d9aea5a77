"""A learner's collection in Anki's own backend."""

import html
import re

import anki.collection
from anki.collection import Collection
from anki.scheduler.v3 import CardAnswer

IS_OLD_ANKI = not hasattr(anki.collection, "ImportAnkiPackageRequest")
"""`make test` runs the add-on's tests a second time, on the backend of Anki 2.1.66."""


def visible_text(markup):
    """What a side shows before MathJax runs."""
    markup = re.sub(r"(?s)<(style|script|template)\b.*?</\1>", "", markup)
    markup = re.sub(r"<(?:br|/p|/li|/div|/td|/th)>", " ", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


class Learner:
    def __init__(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        self.col = Collection(str(folder / "collection.anki2"))
        if IS_OLD_ANKI:
            self.col.set_v3_scheduler(True)

    def import_package(self, *packages):
        """Import with Anki's default options; returns the log of the last package."""
        for package in packages:
            request = str(package)
            if not IS_OLD_ANKI:
                options = self.col._backend.get_import_anki_package_presets()
                request = anki.collection.ImportAnkiPackageRequest(package_path=request, options=options)
            log = self.col.import_anki_package(request).log
            assert not log.conflicting
        self.col.models._clear_cache()
        return log

    def notes(self, search=""):
        return [self.col.get_note(note_id) for note_id in self.col.find_notes(search)]

    def cards(self, search=""):
        """In the order in which new cards are shown."""
        found = [self.col.get_card(card_id) for card_id in self.col.find_cards(search)]
        return sorted(found, key=lambda card: (card.due, card.ord))

    def fronts(self):
        return [visible_text(card.question()) for card in self.cards()]

    def backs(self):
        return [visible_text(card.answer()) for card in self.cards()]

    def card(self, text):
        """The one card whose front shows `text`."""
        (card,) = [card for card in self.cards() if text in visible_text(card.question())]
        return card

    def decks(self):
        return sorted({self.col.decks.name(card.did) for card in self.cards()})

    def review(self, *cards, rating=CardAnswer.EASY):
        for card in cards or self.cards():
            card.start_timer()
            states = self.col._backend.get_scheduling_states(card.id)
            self.col.sched.answer_card(self.col.sched.build_answer(card=card, states=states, rating=rating))
