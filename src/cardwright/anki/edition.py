"""From loaded cards and the old lock to stamped notes and the new lock. Nothing is written here."""

import time
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from cardwright.anki.note import Note
from cardwright.anki.note_types import NoteTypes
from cardwright.anki.render import Rendering
from cardwright.files import digest, shown
from cardwright.identity.changes import Change, ChangeKind, changes_to
from cardwright.identity.lock import Entry, Lock
from cardwright.identity.stamps import Stamps
from cardwright.model import Location
from cardwright.model.asset import Asset
from cardwright.project.load import Loaded
from cardwright.project.root import Project

_NOTE_TYPES = "note types"

_EARLIER_BUILDS = 20
"""How many states of a note the lock remembers."""


class Edition(NamedTuple):
    """All that one build has for Anki, whether it goes to packages or to the preview."""

    notes: list[Note]
    assets: Mapping[str, Asset]
    note_types: NoteTypes
    lock: Lock
    changes: list[Change]


def make_edition(
    project: Project,
    loaded: Loaded,
    rendering: Rendering,
    note_types: NoteTypes,
    stamps: Stamps,
    restamp: bool,
) -> Edition:
    now, before = int(time.time()), loaded.lock.entries
    entries, notes, changes, used = dict(before), [], [], set()
    new_times = _unused_times(before.values(), sum(not entry.added for entry in loaded.entries))
    for card, entry in zip(loaded.cards, loaded.entries, strict=True):
        rendered, old = rendering.notes[entry.id], before.get(entry.id)
        if rendered.fields is None:
            continue  # The card has an error, so this edition is only for the preview.
        stamp, is_new = stamps.issue(entry.id, entry.stamp, rendered.digest, now, restamp)
        # Two branches may have added different cards in the same millisecond.
        added = entry.added if entry.added and entry.added not in used else next(new_times)
        used.add(added)
        if entry is not old or stamp is not entry.stamp or added != entry.added:
            earlier = _earlier(old, (stamp.output, entry.wording.deck)) if old else ()
            entry = entries[entry.id] = replace(entry, added=added, stamp=stamp, earlier=earlier)
            changes += changes_to(old, entry, is_new, card.location)
        media = tuple(name for _, name in rendered.media if name) if rendered.media else ()
        notes.append(Note(card, added, stamp, rendered.fields, rendered.cards, media))
    doubted = {entry.resembles for entry in loaded.entries} if loaded.removed else ()
    for entry in loaded.removed:
        entries[entry.id], wording = entry, entry.wording
        where = Location(shown(project.root / wording.file))
        changes.append(
            Change(ChangeKind.REMOVED, entry.id, wording.title, where, wording.deck, "", entry.id in doubted)
        )
    models = digest(note_types.models, 8)
    types_stamp, _ = stamps.issue(_NOTE_TYPES, loaded.lock.note_types, models, now, restamp)
    lock = loaded.lock._replace(entries=entries, note_types=types_stamp)
    return Edition(notes, rendering.assets, note_types, lock, changes)


def _earlier(old: Entry, now: tuple[str, str]) -> tuple[tuple[str, str], ...]:
    states = (*old.earlier, (old.stamp.output, old.wording.deck))
    return tuple(state for state in states if state[0] and state != now)[-_EARLIER_BUILDS:]


def _unused_times(entries: Iterable[Entry], needed: int) -> Iterator[int]:
    """Rising milliseconds that end about now."""
    taken = {entry.added for entry in entries}
    yield from (moment for moment in count(time.time_ns() // 1_000_000 - needed) if moment not in taken)
