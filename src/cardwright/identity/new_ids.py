"""The id of a card that the lock does not know. It is also the guid of the card's Anki note."""

import os
import re
from collections import Counter

from cardwright.files import digest
from cardwright.identity.lock import Lock
from cardwright.identity.stamps import Stamps
from cardwright.identity.wording import Wording

OUR_ID = re.compile(r"cw[0-9a-f]{14}")
ANKI_NOTE_ID = re.compile(r"\d{13}")
_UNWRITTEN = re.compile(r"(?i)[\s*_(\[]*+(?:to.?do|tb[acd]|fixme|wip|xxx)\b.{0,40}+|[?.…]++")


class NewIds:
    """An id is made from the project and the card, so that it comes out the same if the lock is lost.

    The project is part of it because two projects may hold equal cards today and different ones tomorrow.
    """

    def __init__(self, lock: Lock, stamps: Stamps) -> None:
        self._project = lock.project
        self._prefix = f"cw{lock.project[:4]}"
        self._stamps = stamps
        self._taken = set(lock.entries)
        self._repeats: Counter[str] = Counter()

    def give(self, card: Wording) -> str:
        origin = _origin(card)
        # A card with no answer yet may become anything, even in a later project in this very folder.
        chance = os.urandom(8).hex() if _UNWRITTEN.fullmatch(card.answer) else ""
        key = first = self._given_before(card, origin) or self._made_from(origin + chance)
        while key in self._taken:
            self._repeats[first] += 1
            key = self._made_from(f"{first}+{self._repeats[first]}")
        self._taken.add(key)
        return key

    def _made_from(self, origin: str) -> str:
        return self._prefix + digest(self._project + origin, 5)

    def _given_before(self, card: Wording, origin: str) -> str:
        """An id that this project once gave, and that a lost or reverted lock no longer has."""
        built_here = self._stamps.newest
        if OUR_ID.fullmatch(card.pin) and (card.pin.startswith(self._prefix) or card.pin in built_here):
            return card.pin
        # The ids in a lock of format 1 were made from the card alone.
        return key if built_here and (key := f"cw{digest(origin, 7)}") in built_here else ""


def _origin(card: Wording) -> str:
    """An id such as `q1` says too little, as a new course in the same folder may have one too."""
    kind = "cloze" if card.cloze else ""
    if card.pin and ANKI_NOTE_ID.fullmatch(card.pin):
        return f"{kind}\0\0{card.pin}"
    return f"{kind}\0{card.deck}\0{card.question}\0{card.answer}\0{card.numbers}"
