"""What the add-on is told of a build."""

import json

from cardwright.anki.addon.protocol import Built, Options, Removed, Request, Wanted
from cardwright.anki.edition import Edition
from cardwright.anki.note import Note, join_fields
from cardwright.anki.sync.schedules import schedules_of
from cardwright.anki.sync_history import NOTE_TYPES, states_of
from cardwright.identity.lock import Entry
from cardwright.identity.stamps import Stamps
from cardwright.project.load import Loaded
from cardwright.project.root import Project


def make_request(project: Project, loaded: Loaded, edition: Edition, options: Options) -> Request:
    entries, history = edition.lock.entries, dict[str, list[Built]]()
    for entry in entries.values():
        if entry.earlier:
            history[entry.id] = [Built(0, *state) for state in entry.earlier]
    # A dry run has recorded nothing.
    for state in dict.fromkeys([*Stamps(project.lock).states(), *states_of(loaded.lock, edition)]):
        history.setdefault(state[0], []).append(Built(*state[1:]))
    notes = [_wanted(note, entries[note.card.id]) for note in edition.notes]
    removed = [
        Removed(entry.id, entry.added, bool(entry.merged_into))
        for entry in entries.values()
        if entry.removed and project.includes(entry.wording.file)
    ]
    for gone in removed:
        entry = entries[gone.id]
        history.setdefault(gone.id, []).append(Built(entry.stamp.mod, entry.stamp.output, entry.wording.deck))
    return Request(
        edition.lock.project,
        options,
        [path.relative_to(project.root).as_posix() for path in project.paths],
        list(json.loads(edition.note_types.models).values()),
        [edition.lock.note_types.mod, *(built.stamp for built in history.pop(NOTE_TYPES, ()))],
        notes,
        removed,
        list(entries.keys() - {note.id for note in notes} - {gone.id for gone in removed}),
        history,
    )


def narrowed(request: Request, done: Request) -> Request:
    """Only what differs from the request `done`, unless a note has dropped out of the lock since."""
    before = {note.id: note for note in done.notes} | {gone.id: gone for gone in done.removed}
    if before.keys() - request.ids():
        return request
    notes = [note for note in request.notes if note != before.get(note.id)]
    removed = [gone for gone in request.removed if gone != before.get(gone.id)]
    rest = request._replace(paths=[], notes=notes, removed=removed, others=[])
    return rest._replace(history={key: request.history[key] for key in request.history.keys() & rest.ids()})


def _wanted(note: Note, entry: Entry) -> Wanted:
    card = note.card
    return Wanted(
        card.id,
        note.added,
        note.note_type,
        join_fields(note.fields),
        list(card.tags),
        card.deck,
        list(note.cards),
        list(note.media),
        card.source,
        note.stamp.mod,
        note.stamp.output,
        card.pin,
        list(schedules_of(card, entry)) if card.schedule else (),
    )
