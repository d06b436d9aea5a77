"""One sync, from the request to the reply. This needs Anki's backend, but not its window."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from anki.collection import Collection, OpChanges
from anki.utils import ids2str

from . import styles
from .changes import Changes
from .ledger import CONFIG_KEY, latest_sync
from .plan import Plan
from .protocol import Reply, Request, SyncError
from .stored import rows
from .writer import Writer, atomically

_MEDIA_NAME = re.compile(r"cw-\w+\.\w+")


class Synced(NamedTuple):
    reply: Reply
    changes: OpChanges
    rest: Request | None = None
    """What must wait until the note under review has left the screen."""


def sync(
    col: Collection, request: Request, media: Mapping[str, Callable[[], bytes]], on_screen: int
) -> Synced:
    before = _state(col)
    plan = Plan(col, request, 0 if request.options.dry_run else on_screen)
    restyling = styles.plan_styles(col, request)
    folder = Path(col.media.dir())
    needed = filter(_MEDIA_NAME.fullmatch, plan.changes.media.intersection(media))
    new_media = [name for name in needed if not (folder / name).exists()]
    backup, changes = "", OpChanges()
    if not request.options.dry_run:
        if plan.changes.needs_backup or restyling.needs_backup:
            backup = _back_up(col)
        styles.add_missing(col, request)
        for name in new_media:
            col.media.write_data(name, media[name]())
        atomically(col, lambda: changes.MergeFrom(_carry_out(col, plan, restyling.to_save)))
    reply = Reply(
        plan.outcomes, len(new_media), restyling.changed, restyling.kept, backup, before, _state(col)
    )
    return Synced(reply, changes, plan.rest if plan.rest.notes or plan.rest.removed else None)


def _state(col: Collection) -> str:
    return repr((latest_sync(col), rows(col, "select count(), sum(mod) from notes")))


def _back_up(col: Collection) -> str:
    """Anki skips the backup only if its last one already has everything."""
    folder = Path(col.path).with_name("backups")
    folder.mkdir(exist_ok=True)
    col.create_backup(backup_folder=str(folder), force=True, wait_for_completion=True)
    backups = sorted(folder.glob("backup-*.colpkg"))
    if not backups:
        raise SyncError("Anki made no backup, so nothing was changed; check the free space, and sync again")
    return str(backups[-1])


def _carry_out(col: Collection, plan: Plan, note_types: list[styles.NoteType]) -> OpChanges:
    writer, decks, changes = Writer(col), plan.decks, plan.changes
    for note_type in note_types:
        writer.do(col.models.update_dict, note_type)
    writer.in_batches(col.remove_notes, [note.id for note in changes.to_delete])
    # Cards move and take their new ordinals first, as Anki makes a note's missing cards beside the others.
    for deck, cards in changes.moves.items():
        writer.move(cards, decks.make(deck, writer, like=cards[0].home))
    writer.change_cards((key, {"ord": ordinal}) for key, ordinal in changes.ordinals.items())
    writer.update_notes(changes.updates)
    writer.in_batches(col.sched.suspend_cards, [card.id for card in changes.to_suspend])
    writer.in_batches(col.sched.unsuspend_cards, [card.id for card in changes.to_unsuspend])
    note_ids = writer.add_notes([(content, decks.make(deck, writer)) for content, deck in changes.additions])
    _finish_new_cards(col, changes, writer)
    if config := plan.ledger.config(advance=writer.has_written):
        writer.do(col.set_config, CONFIG_KEY, config, undoable=True)
    done = writer.finish()
    plan.ledger.save(note_ids)
    return done


def _finish_new_cards(col: Collection, changes: Changes, writer: Writer) -> None:
    """These are cards that Anki has only just made, so their ids were not known before."""
    notes = ids2str({note_id for note_id, _ in changes.missing_cards})
    cards = rows(col, f"select id, nid, ord from cards where nid in {notes}")
    writer.remove_cards([key for key, *place in cards if tuple(place) in changes.missing_cards])
    if changes.schedules:
        query = "select guid, ord, c.id from cards c join notes n on n.id = nid where guid like 'cw%'"
        ids = {(guid, ordinal): key for guid, ordinal, key in rows(col, query)}
        writer.schedule(
            [
                (ids[guid, schedule.ordinal], schedule)
                for guid, schedules in changes.schedules.items()
                for schedule in schedules
                if (guid, schedule.ordinal) in ids
            ]
        )
