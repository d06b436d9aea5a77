"""A build's identify step by itself, with the lock kept in memory."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from cardwright.identity.identify import Identified, identify
from cardwright.identity.lock import Entry, Lock
from cardwright.identity.new_ids import NewIds
from cardwright.identity.pictures import Digests
from cardwright.identity.stamps import Stamps
from cardwright.model import Card


class Rehearsal:
    def __init__(self, digests: Digests = lambda card: ()) -> None:
        self.entries: dict[str, Entry] = {}
        self._digests = digests
        self._clock = count(2**45)

    def build(self, cards: Sequence[Card]) -> Identified:
        no_stamps = Stamps(Path(__file__).with_name("no such lock"))
        new_ids = NewIds(Lock(self.entries, project="0" * 16), no_stamps)
        built = identify(
            cards, self.entries, new_ids, self._digests, lambda _: True, lambda _: [], lambda _: ()
        )
        entries = [
            entry if entry.added else replace(entry, added=next(self._clock)) for entry in built.entries
        ]
        self.entries |= {entry.id: entry for entry in entries}
        self.entries |= {entry.id: replace(entry, removed=True) for entry in built.missing}
        return built._replace(entries=entries)
