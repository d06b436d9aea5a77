"""The matches that a build was not sure of, and the user's word on any match.

Each function takes the lock's entries as a build has just left them.
"""

import time
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from cardwright.identity.entries import new_entry, reworded
from cardwright.identity.lock import NEVER, Entry, Stamp
from cardwright.identity.new_ids import OUR_ID, NewIds
from cardwright.model import excerpt

STALE_DAYS = 60
"""By then the new note has a history of its own."""


class Doubt(NamedTuple):
    new: Entry
    old: Entry


class Settled(NamedTuple):
    entries: dict[str, Entry]
    message: str
    spare: str = ""
    """The id of a note that no card stands for any longer, but that an import may have left in Anki."""


class SettleError(Exception):
    """Its text says what is wrong with the ids given."""


def open_doubts(entries: Mapping[str, Entry], among: Iterable[Entry] | None = None) -> list[Doubt]:
    """In the order of the notes. `among` are the new cards to look at, if not all."""
    stale = _now() - STALE_DAYS * 86_400_000
    doubts = [
        Doubt(new, old)
        for new in (entries.values() if among is None else among)
        if new.resembles and not new.removed and not 0 < new.added < stale
        if (old := entries.get(new.resembles)) and new.id not in old.different and not old.merged_into
    ]
    return sorted(doubts, key=lambda doubt: (doubt.new.wording.file, doubt.new.order))


def settle_same(entries: Mapping[str, Entry], new_id: str, old_id: str) -> Settled:
    """The card that became the note `new_id` is the note `old_id` from now on."""
    new = _present(entries, new_id)
    if old_id not in entries and OUR_ID.fullmatch(old_id):
        # The lock was lost, and the id was read from the note in Anki.
        old, replaced = replace(new, id=old_id, added=_now(), stamp=NEVER), None
    else:
        old = _find(entries, old_id)
        replaced = old.wording
        if old.wording.cloze != new.wording.cloze:
            raise SettleError("Anki cannot turn a cloze into another kind of note, nor the reverse")
        if not old.removed and new.resembles != old.id:
            raise SettleError(
                f"{old.id} belongs to the card {_title(old)}, which is still in the notes; name the new id "
                f"first, or undo a wrong match with `cardwright link --different {old.id}`"
            )
    kept = replace(
        reworded(old, new.wording),
        order=new.order,
        pictures=new.pictures,
        resembles="",
        different=tuple(key for key in old.different if key != new.id),
        replaced=replaced,
        merged_into="",
    )
    spare = replace(new, removed=True, resembles="", merged_into=old.id)
    others = [replace(entry, resembles="") for entry in entries.values() if entry.resembles == old.id]
    message = (
        f"{_title(new)} keeps the history of {old.id}. If you have imported it as a new card, that note is "
        "now spare: import again, then delete it in Anki. Its own reviews are not carried over."
    )
    return Settled(_updated(entries, *others, _later(kept), _later(spare)), message, new.id)


def settle_different(entries: Mapping[str, Entry], key: str, new_ids: NewIds) -> Settled:
    """Closes the doubt that names this note, or else undoes the match that gave the note its card."""
    entry = _find(entries, key)
    if doubts := [doubt for doubt in open_doubts(entries) if entry in doubt]:
        new, old = doubts[0]
        old = _later(replace(old, different=(*old.different, new.id)))
        return Settled(_updated(entries, old), f"{_title(new)} stays a new card.", old.id * old.removed)
    if entry.removed or entry.replaced is None:
        raise SettleError(f"{entry.id} has no open doubt, and no match to undo")
    if entry.wording.pin == entry.id:
        raise SettleError(f"{_title(entry)} has the id {entry.id} written on it; take that off first")
    # A note that `settle_same` made spare may be in Anki, and so is used again.
    spare = next((other for other in entries.values() if other.merged_into == entry.id), None)
    new = spare or replace(new_entry(new_ids.give(entry.wording), entry.wording), added=_now())
    new = replace(reworded(new, entry.wording), order=entry.order, pictures=entry.pictures, merged_into="")
    old = replace(
        reworded(entry, entry.replaced),
        removed=True,
        pictures=(),
        resembles="",
        different=(*entry.different, new.id),
        replaced=None,
    )
    message = (
        f"{_title(new)} is now a note of its own, {new.id}. If you have imported since the match, {old.id} "
        f"shows its text too, with the history of {_title(old)}: put that card back in the notes to restore "
        "it, or delete the note in Anki."
    )
    return Settled(_updated(entries, _later(old), _later(new) if spare else new), message, old.id)


def _find(entries: Mapping[str, Entry], key: str) -> Entry:
    pinned = (entry for entry in entries.values() if key and entry.wording.pin == key and not entry.removed)
    if entry := entries.get(key) or next(pinned, None):
        return entry
    raise SettleError(f"the lock has no note `{key}`; `cardwright list` shows every id")


def _present(entries: Mapping[str, Entry], key: str) -> Entry:
    if (entry := _find(entries, key)).removed:
        raise SettleError(f"{entry.id} is no longer in the notes; name the new id first, then the old one")
    return entry


def _later(entry: Entry) -> Entry:
    """Where a merge keeps two lines for one note, the later stamp counts."""
    return replace(entry, stamp=Stamp(entry.stamp.mod + 1, entry.stamp.output))


def _updated(entries: Mapping[str, Entry], *changed: Entry) -> dict[str, Entry]:
    return {**entries, **{entry.id: entry for entry in changed}}


def _title(entry: Entry) -> str:
    return f"“{excerpt(entry.wording.title)}”"


def _now() -> int:
    return time.time_ns() // 1_000_000
