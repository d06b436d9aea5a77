"""Listing and settling the doubts about which new card is which old one."""

from contextlib import nullcontext
from typing import NamedTuple

from cardwright.files import PathLike, Paths, Staging, shown
from cardwright.identity.doubts import Doubt, Settled, SettleError, open_doubts, settle_different, settle_same
from cardwright.identity.lock import stage_lock, taking_turns
from cardwright.identity.new_ids import NewIds
from cardwright.identity.stamps import Stamps
from cardwright.model import InputError, raise_on_error
from cardwright.project.load import load
from cardwright.project.root import DEFAULT_SOURCES, open_project


class LinkResult(NamedTuple):
    doubts: tuple[Doubt, ...]
    """Those that are still open."""
    message: str
    """What was settled, and what is left to do in Anki."""
    spare: str
    """The id of a note that may be in Anki, though no card stands for it any longer."""


def link(
    paths: Paths = DEFAULT_SOURCES,
    *,
    same: tuple[str, str] | None = None,
    different: str | None = None,
    lock: PathLike | None = None,
) -> LinkResult:
    """List the open doubts, after settling one if `same` or `different` is given. Only the lock is written.

    `same` is the new card and the old one. `different` closes a card's doubt, or undoes its latest match.
    """
    if same and different:
        raise ValueError("give `same` or `different`, not both")
    project = open_project(paths, lock)
    with taking_turns(project.lock) if same or different else nullcontext():
        stamps = Stamps(project.lock)
        loaded = load(project, stamps=stamps)
        raise_on_error(loaded.diagnostics)
        # The notes may have been edited since the last build.
        entries = loaded.lock.entries | {entry.id: entry for entry in (*loaded.entries, *loaded.removed)}
        ids = {str(card.location): card.id for card in loaded.cards}
        settled = Settled([], "")
        try:
            if same:
                settled = settle_same(entries, ids.get(same[0], same[0]), same[1])
            elif different:
                new_ids = NewIds(loaded.lock._replace(entries=entries), stamps)
                settled = settle_different(entries, ids.get(different, different), new_ids)
        except SettleError as refusal:
            raise InputError.at(shown(project.lock), str(refusal)) from None
        if settled.changed:
            # Other edits, and notes that were never built, are left for the next build to record.
            built = {entry.id: entry for entry in settled.changed if entry.added}
            with Staging(owner=str(project.lock)) as staging:
                updated = loaded.lock._replace(entries=loaded.lock.entries | built)
                stage_lock(staging, project.lock, updated, loaded.stored)
    entries |= {entry.id: entry for entry in settled.changed}
    doubts = open_doubts(entries, (entries[entry.id] for entry in loaded.entries))
    return LinkResult(tuple(doubts), settled.message, settled.spare)
