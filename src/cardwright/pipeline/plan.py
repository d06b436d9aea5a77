"""From drafts and the old lock to stamped notes and the new lock. Nothing is written here."""

import time
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from cardwright.anki.note_types import CLOZE_ID, STANDARD_ID, Blueprint
from cardwright.anki.package import Note
from cardwright.files import digest
from cardwright.identity.changes import Change, ChangeKind, changes_to
from cardwright.identity.identify import Identities
from cardwright.identity.lock import Entry, Lock
from cardwright.identity.stamps import Stamps
from cardwright.model import Location, Progress
from cardwright.pipeline.finish import Finisher
from cardwright.pipeline.sources import Drafted

_NOTE_TYPES = "note types"


class Plan(NamedTuple):
    notes: list[Note]
    drafted: Drafted
    """The drafts of `notes`, one for one."""
    media: Mapping[str, Path]
    blueprint: Blueprint
    lock: Lock
    changes: list[Change]


def make_plan(
    drafted: Drafted,
    identities: Identities,
    finisher: Finisher,
    blueprint: Blueprint,
    lock: Lock,
    stamps: Stamps,
    restamp: bool,
    progress: Progress,
) -> Plan:
    now = int(time.time())
    entries = dict(lock.entries)
    kept = [(draft, entry) for draft, entry in zip(drafted.drafts, identities.entries, strict=True) if entry]
    new_times = _unused_times(lock.entries.values(), sum(not entry.added for _, entry in kept))
    notes: list[Note] = []
    changes, used = [], set()
    for draft, entry in kept:
        if draft.problem or not len(notes) % 1000:
            progress("Making notes", len(notes), len(kept))
        wording, old = entry.wording, lock.entries.get(entry.id)
        shown = drafted.shown[wording.file]
        finished = finisher.finish(draft, entry, shown)
        last = stamps.last_written(entry.id, entry.stamp)
        stamp = stamps.issue(entry.id, last, finished.digest, now, restamp)
        # Two branches may have added different cards in the same millisecond.
        added = entry.added if entry.added and entry.added not in used else next(new_times)
        used.add(added)
        if entry is not old or stamp != entry.stamp or added != entry.added:
            entry = entries[entry.id] = Entry(entry.id, wording, added, stamp, entry.blanks)
            changes += changes_to(old, entry, stamp != last, Location(shown, draft.line))
        note_type = CLOZE_ID if wording.cloze else STANDARD_ID
        fields, cards, media = finished.fields, finished.cards, finished.media
        notes.append(Note(entry.id, added, stamp, note_type, wording.deck, draft.tags, fields, cards, media))
    for entry in identities.removed:
        entries[entry.id] = replace(entry, removed=True)
        where = Location(drafted.shown.get(entry.wording.file, entry.wording.file))
        changes.append(
            Change(ChangeKind.REMOVED, entry.id, entry.wording.title, where, entry.wording.deck, "")
        )
    last = stamps.last_written(_NOTE_TYPES, lock.note_types)
    note_types = stamps.issue(_NOTE_TYPES, last, digest(blueprint.models, 8), now, restamp)
    drafted = drafted._replace(drafts=[draft for draft, _ in kept])
    return Plan(notes, drafted, finisher.media, blueprint, Lock(entries, note_types, lock.root), changes)


def _unused_times(entries: Iterable[Entry], needed: int) -> Iterator[int]:
    """Rising milliseconds that end about now."""
    taken = {entry.added for entry in entries}
    yield from (moment for moment in count(time.time_ns() // 1_000_000 - needed) if moment not in taken)
