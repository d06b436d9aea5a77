"""The matches that a build was not sure of, and the user's word on any match.

Each function takes the lock's entries with the wordings that the notes have now.
"""

import time
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from cardwright.identity.entries import declared_as, emptied, new_entry, reworded
from cardwright.identity.lock import NEVER, Entry, Stamp
from cardwright.identity.new_ids import OUR_ID, NewIds
from cardwright.model import excerpt

STALE_DAYS = 60
"""By then the new note has a history of its own."""


class Doubt(NamedTuple):
    """A card that was taken as new, and the missing card that it may be. The first two fields are ids."""

    new: str
    old: str
    new_question: str
    old_question: str
    new_answer: str
    old_answer: str
    new_file: str
    old_file: str


class Settled(NamedTuple):
    changed: list[Entry]
    message: str
    spare: str = ""
    """The id of a note that no card stands for any longer, but that an import may have left in Anki."""


class SettleError(Exception):
    """Its text says what is wrong with the ids given."""


def open_doubts(entries: Mapping[str, Entry], among: Iterable[Entry]) -> list[Doubt]:
    """`among` are the cards to look at."""
    stale = _now() - STALE_DAYS * 86_400_000
    return [
        _doubt(new, old)
        for new in among
        if new.resembles and not new.removed and not 0 < new.added < stale
        if (old := entries.get(new.resembles)) and new.id not in old.different and not old.merged_into
    ]


def _doubt(new: Entry, old: Entry) -> Doubt:
    now, was = new.wording, old.wording
    return Doubt(new.id, old.id, now.question, was.question, now.answer, was.answer, now.file, was.file)


def settle_same(entries: Mapping[str, Entry], new_id: str, old_id: str) -> Settled:
    """The card that became the note `new_id` is the note `old_id` from now on."""
    new = _find(entries, new_id)
    if new.removed:
        raise SettleError(f"{new.id} is no longer in the notes; name the new id first, then the old one")
    message = f"{_title(new)} keeps the history of {old_id}."
    if old_id not in entries and OUR_ID.fullmatch(old_id):
        old, replaced = replace(new, id=old_id, added=_now(), stamp=NEVER), None
        message += " The lock does not know that id, so check that it is the note's id in Anki."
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
        declared_as(old, new.wording),
        order=new.order,
        pictures=new.pictures,
        # The old note may itself be in doubt, and the history may lie one note further back.
        resembles=old.resembles if old.id in entries and old.resembles != new.id else "",
        different=tuple(key for key in old.different if key != new.id),
        replaced=replaced,
        merged_into="",
    )
    spare = replace(new, removed=True, resembles="", merged_into=old.id)
    others = [replace(entry, resembles="") for entry in entries.values() if entry.resembles == old.id]
    if emptied(old, kept):
        message += " It has lost a blank, so after the import Tools → Empty Cards is due in Anki."
    if new.added:
        message += (
            " If you have imported it as a new card, that note is now spare, and its reviews are not carried"
            f" over. To delete it, search Anki's browser for {new.id}."
        )
    return Settled([*others, _later(kept), _later(spare)], message, new.id if new.added else "")


def settle_different(entries: Mapping[str, Entry], key: str, new_ids: NewIds) -> Settled:
    """Closes the doubt that names this note, or else undoes the match that gave the note its card."""
    entry = _find(entries, key)
    for doubt in open_doubts(entries, entries.values()):
        if entry.id in (doubt.new, doubt.old):
            old = replace(entries[doubt.old], different=(*entries[doubt.old].different, doubt.new))
            message = f"{_title(entries[doubt.new])} stays a new card."
            if not old.removed:
                return Settled([_later(old)], message)
            message += f" To delete the old one, search Anki's browser for {old.id}."
            return Settled([_later(old)], message, old.id)
    return _undo_match(entries, entry, new_ids)


def _undo_match(entries: Mapping[str, Entry], entry: Entry, new_ids: NewIds) -> Settled:
    if entry.removed or entry.replaced is None:
        raise SettleError(f"{entry.id} has no open doubt, and no match to undo")
    if entry.wording.pin == entry.id:
        raise SettleError(f"{_title(entry)} has the id {entry.id} written on it; take that off first")
    # A note that `settle_same` made spare may be in Anki, and so is used again.
    spare = next((other for other in entries.values() if other.merged_into == entry.id), None)
    new = spare or replace(new_entry(new_ids.give(entry.wording), entry.wording), added=_now())
    new = replace(reworded(new, entry.wording), order=entry.order, pictures=entry.pictures, merged_into="")
    old = replace(
        declared_as(entry, entry.replaced),
        removed=True,
        pictures=(),
        resembles="",
        different=(*entry.different, new.id),
        replaced=None,
    )
    message = (
        f"{_title(new)} is now a note of its own, {new.id}. If you have imported since the match, the old "
        f"note shows its text too, with the history of {_title(old)}. Put that card back in your notes to "
        f"restore it, or search Anki's browser for {old.id} and delete it."
    )
    back = [
        _later(replace(other, resembles=old.id))
        for other in entries.values()
        if other.wording.text == old.wording.text and other is not entry and not other.removed
    ]
    if back:
        message = (
            f"{_title(new)} is now a note of its own, {new.id}. {_title(old)} is in your notes again; "
            f"to give it back its history, run `cardwright link --same {back[0].id} {old.id}`."
        )
    return Settled([_later(old), _later(new) if spare else new, *back[:1]], message, "" if back else old.id)


def _find(entries: Mapping[str, Entry], key: str) -> Entry:
    pinned = (entry for entry in entries.values() if key and entry.wording.pin == key and not entry.removed)
    if entry := entries.get(key) or next(pinned, None):
        return entry
    raise SettleError(f"the lock has no note `{key}`; `cardwright list` shows every id")


def _later(entry: Entry) -> Entry:
    """Where a merge keeps two lines for one note, the later stamp counts."""
    return replace(entry, stamp=Stamp(entry.stamp.mod + 1, entry.stamp.output))


def _title(entry: Entry) -> str:
    return f"“{excerpt(entry.wording.title)}”"


def _now() -> int:
    return time.time_ns() // 1_000_000
