"""Finds each card's lock entry: by explicit id, then by exact text, then as an edit."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

from msgspec.structs import replace

from cardwright.identity.lock import Entry
from cardwright.identity.wording import Wording

# Equal cards in several places each keep to their own entry, as far as the place still says which.
_PLACES: tuple[Callable[[Wording], Hashable], ...] = (
    lambda wording: (wording.file, wording.deck, wording.section),
    lambda wording: (wording.deck, wording.section),
    lambda wording: (wording.file, wording.section),
    lambda wording: wording.deck,
    lambda wording: wording.file,
    lambda wording: wording.section,
    lambda wording: None,
)


class Matching:
    def __init__(self, entries: Mapping[str, Entry], settled: Mapping[str, Entry]) -> None:
        self._settled = settled
        self._entries = entries
        self.cards: list[Wording] = []
        self.found: dict[int, Entry] = {}
        self.near: dict[int, Entry] = {}
        self.free = dict(entries)
        """The entries that no card has taken."""
        self._unchanged = {entry.wording: entry for entry in entries.values() if not entry.removed}

    def add(self, cards: Sequence[Wording]) -> None:
        """Take in cards, and match at once those that are pinned or untouched."""
        numbered = list(enumerate(cards, len(self.cards)))
        self.cards += cards
        if pinned := [(at, card) for at, card in numbered if card.pin]:
            oldest_first = sorted(self.free.values(), key=lambda entry: (not entry.removed, entry.stamp))
            by_pin = {(entry.wording.pin, entry.wording.cloze): entry for entry in oldest_first}
            for at, card in pinned:
                entry = self.free.get(card.pin)
                if entry is None or entry.wording.cloze != card.cloze:
                    entry = by_pin.get((card.pin, card.cloze))
                self._take(at, entry)
        for at, card in numbered:
            if not card.pin:
                self._take(at, self._unchanged.get(card))

    def unmatched(self) -> dict[int, Wording]:
        return {at: card for at, card in enumerate(self.cards) if at not in self.found}

    def match_edits(self, candidates: Iterable[Entry]) -> None:
        """`candidates` may hold earlier wordings of the lock's entries."""
        cards = self.unmatched()
        pool = sorted(
            (entry for entry in candidates if entry.id in self.free), key=lambda entry: -entry.added
        )
        if not cards or not pool:
            return
        pool.sort(key=lambda entry: not entry.removed)
        for place in _PLACES:
            self._match_same_text(cards, pool, place)
        pool = [entry for entry in pool if entry.id in self.free]
        if cards and pool:
            self._match_edited(cards, pool)

    def _match_same_text(
        self, cards: dict[int, Wording], pool: list[Entry], place: Callable[[Wording], Hashable]
    ) -> None:
        waiting: dict[Hashable, list[Entry]] = defaultdict(list)
        for entry in pool if cards else ():
            if entry.id in self.free:
                waiting[entry.wording.text, place(entry.wording)].append(entry)
        for at, card in list(cards.items()):
            same = waiting.get((card.text, place(card)))
            if same and not (card.pin and same[-1].wording.pin):
                self._take(at, same.pop())
                del cards[at]

    def _match_edited(self, cards: dict[int, Wording], pool: list[Entry]) -> None:
        from cardwright.identity.edited import pair_edited
        from cardwright.identity.judge import Judge

        moves = {
            (entry.wording.place, self.cards[at].place)
            for at, entry in self.found.items()
            if entry.wording != self.cards[at]
        }
        places = {card.place for card in self.cards} if moves else set()
        judge = Judge(
            (entry.wording for entry in self._entries.values() if not entry.removed),
            self.cards,
            renamed=((old, new) for old, new in moves if old not in places),
        )
        asked = {card.question for card in cards.values()}
        pairing = pair_edited(cards, [self._as_last_asked(entry, asked) for entry in pool], judge)
        for at, entry in pairing.matched.items():
            self._take(at, entry)
        self.near |= pairing.near

    def _as_last_asked(self, entry: Entry, asked: set[str]) -> Entry:
        """A question that is still being typed is held to its settled form.

        Otherwise "Capital of France?" would drift through "Capital of ?" to "Capital of Spain?".
        """
        settled = self._settled.get(entry.id)
        if settled is None or entry.wording.question in asked or entry.wording.cloze:
            return entry
        return replace(entry, wording=replace(entry.wording, question=settled.wording.question))

    def _take(self, at: int, entry: Entry | None) -> None:
        if entry and entry.id in self.free:
            self.found[at] = self.free.pop(entry.id)
