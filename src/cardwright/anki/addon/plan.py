"""Decides what a sync does to each note. Nothing is written here.

A note has three states: what the source wants, what the collection has, and what we last put there. Where
the last two differ, the learner has been at work, and that stays.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from anki.collection import Collection

from . import adoption
from .changes import Changes, Content
from .decks import Decks
from .ledger import Ledger, Own, Version
from .past import Past, parked_cards
from .protocol import Outcome, Removed, Request, Wanted
from .recognition import QUESTION, UNSURE, Match, find_matches, find_twins
from .stored import Layout, StoredCard, StoredNote, read_notes
from .tags import REMOVED, folded, retagged, suspension_mark, without_marks
from .text import fingerprint, says_it_all, title


class Plan:
    def __init__(self, col: Collection, request: Request, on_screen: int) -> None:
        """`on_screen` is the note under review."""
        self._col, self._request, self._on_screen = col, request, on_screen
        self._media = Path(col.media.dir())
        self._layouts = {int(ours["id"]): Layout(col, ours) for ours in request.note_types}
        self.ledger = Ledger(col, request.project)
        self.decks = Decks(col, self.ledger.decks)
        self.changes = Changes()
        self.outcomes: list[Outcome] = []
        self.rest = request._replace(paths=[], notes=[], removed=[])
        """What must wait until the note under review has left the screen."""
        self._past = Past(col, request, self.ledger, self._layouts)
        self._stored: dict[str, list[StoredNote]] = defaultdict(list)
        all_removed = [*request.removed, *self._dropped()]
        guids = json.dumps([*(note.id for note in request.notes), *(note.id for note in all_removed)])
        for note in read_notes(col, "n.guid in (select value from json_each(?))", guids):
            self._stored[note.guid].append(note)
        self.decks.recognise(self._homes())
        matches = find_matches(col, list(filter(self._may_adopt, request.notes)), self._layouts)
        for wanted in request.notes:
            self._bring(wanted, matches.get(wanted.id))
        added = {content.guid for content, _ in self.changes.additions}
        self.outcomes += [Outcome("twin", key) for key in find_twins(col, request, added, self._layouts)]
        for removed in all_removed:
            for note in self._stored.get(removed.id, ()):
                if note.note_type in self._layouts and not self._is_shared(removed):
                    self._remove(removed, note)

    def _bring(self, wanted: Wanted, match: Match | None) -> None:
        stored = self._stored.get(wanted.id, [])
        if any(note.note_type != wanted.note_type for note in stored):
            self._report("retyped", wanted)
        elif stored and self._is_shared(wanted):
            self._report("shared", wanted)
        elif match and match.evidence != QUESTION and not (stored and match.evidence == UNSURE):
            self._adopt(wanted, match, stored)
        elif stored:
            for note in stored:
                self._update(wanted, note)
        elif self._stays_deleted(wanted):
            self._report("deleted", wanted)
            self.ledger.set_delivered(wanted.added, True)
        else:
            self._add(wanted)
            if match:
                self._report("similar", wanted)

    def _homes(self) -> Iterator[tuple[str, int]]:
        for wanted in self._request.notes:
            if wanted.deck.lower() not in self.ledger.decks and not self._past.former_decks(wanted):
                for note in self._stored.get(wanted.id, ()):
                    yield from ((wanted.deck, card.home) for card in note.cards)

    def _is_shared(self, note: Wanted | Removed) -> bool:
        """Early locks gave equal cards equal ids in every project. A project that grew keeps its times."""
        last = self.ledger.current(note.id)
        return bool(last and last.project != self._request.project and last.added != note.added)

    def _stays_deleted(self, wanted: Wanted) -> bool:
        return not self._request.options.restore and self._past.was_deleted(wanted)

    def _dropped(self) -> Iterator[Removed]:
        """Notes that we synced, of which a reverted lock or another branch knows nothing."""
        request = self._request
        known = request.ids().union(request.others)
        for key in self.ledger.ids() if request.paths else ():
            last = None if key in known else self.ledger.current(key)
            if last and last.project == request.project:
                places = {last.file, *map(str, PurePosixPath(last.file).parents)}
                if not places.isdisjoint(request.paths):
                    yield Removed(key, last.added, False)

    def _add(self, wanted: Wanted) -> None:
        fields = self._layouts[wanted.note_type].filled(None, wanted.id, wanted.text)
        content = Content(wanted.id, wanted.note_type, fields, wanted.tags)
        self.changes.additions.append((content, wanted.deck))
        self._report("added", wanted)
        self._schedule(wanted)
        self._record(wanted, 0, fingerprint(wanted.text), [])

    def _schedule(self, wanted: Wanted) -> None:
        if wanted.schedules:
            self.changes.schedules[wanted.id] = wanted.schedules
            self._report("scheduled", wanted)

    def _may_adopt(self, wanted: Wanted) -> bool:
        """An import may have added the card beside the learner's own note. That copy can give way."""
        stored = self._stored.get(wanted.id)
        if not stored:
            return not self._stays_deleted(wanted)
        return not self.ledger.current(wanted.id) and all(
            note.note_type == wanted.note_type and self._past.is_unused(note, wanted) for note in stored
        )

    def _adopt(self, wanted: Wanted, match: Match, copies: list[StoredNote]) -> None:
        note, layout = match.note, self._layouts[wanted.note_type]
        note_type = self._col.models.get(note.note_type)  # type: ignore[arg-type]
        detail = adoption.describe(wanted, match, note_type)
        ordinals = adoption.new_ordinals(wanted, layout.is_cloze, note, note_type)
        if match.evidence == UNSURE or ordinals is None:
            self._report("unsure" if match.evidence == UNSURE else "unfit", wanted, detail)
            return
        surplus = [card for card in note.cards if ordinals[card.id] not in wanted.ordinals]
        detail += f"; {_suspends(surplus)}" * bool(surplus)
        if not self._request.options.adopt:
            self._report("adoptable", wanted, detail)
            return
        if self._must_wait(wanted, note, *copies):
            return
        fields = layout.filled(None, wanted.id, wanted.text)
        fields[layout.own] = adoption.text_to_keep(wanted, note, note_type, self._media)
        tags, changes = retagged(note.tags, [], wanted.tags), self.changes
        changes.updates[note.id] = Content(wanted.id, wanted.note_type, fields, tags)
        changes.ordinals.update({c.id: ordinals[c.id] for c in note.cards if ordinals[c.id] != c.ordinal})
        parked = [card for card in surplus if not card.is_suspended]
        changes.to_suspend += parked
        changes.to_delete += copies
        changes.needs_backup = True
        self._report("adopted", wanted, detail)
        self._record(wanted, note.id, fingerprint(wanted.text), parked)
        self._remember_own(wanted, fields, tags)

    def _update(self, wanted: Wanted, note: StoredNote) -> None:
        layout, last, changes = self._layouts[note.note_type], self._past.last(note, wanted), self.changes
        text, old = layout.text_of(note.fields), last.version
        mark = old.fingerprint if old and old.output == wanted.output else fingerprint(wanted.text)
        is_edited = not last.is_intact
        if is_edited and self._request.options.overwrite:
            is_edited, changes.needs_backup = False, True
        elif is_edited and old and old.fingerprint not in ("", mark):
            # The source may have been changed to say what the learner wrote.
            is_edited = not says_it_all(wanted.text, text, self._media)
        is_rewritten = not is_edited and text != wanted.text
        if is_rewritten and old and old.output == wanted.output:
            is_rewritten = fingerprint(text) != mark

        # Text that stays as the learner has it keeps the cards that it makes.
        ordinals = layout.ordinals_of(note.fields) if is_edited else wanted.ordinals
        parked = parked_cards(note, old)
        returning = [card for card in parked if layout.is_in_use(card, ordinals)]
        leaving = [] if is_edited else _leaving(note, layout, ordinals, None if is_rewritten else old)
        moving = self._moving(wanted, note, old)
        is_unscheduled = bool(wanted.schedules) and not old and all(map(_is_unstudied, note.cards))
        if (returning or leaving or moving or is_unscheduled) and self._must_wait(wanted, note):
            return

        fields = layout.filled(note.fields, wanted.id, wanted.text) if is_rewritten else list(note.fields)
        tags = unmarked = without_marks(note.tags)
        if is_rewritten or last.tags != wanted.tags:
            tags = retagged(tags, last.tags, wanted.tags)
        is_updated = is_rewritten or folded(tags) != folded(unmarked)
        if own := self._past.lost_to_import(note, wanted, last):
            fields[layout.own], tags = own.text or fields[layout.own], retagged(tags, [], own.tags)
        if is_updated or own or unmarked != note.tags:
            changes.updates[note.id] = Content(wanted.id, note.note_type, fields, tags)
            changes.keep_missing_cards_away(note, layout)
        changes.to_suspend += leaving
        changes.to_unsuspend += returning
        if moving:
            changes.moves[wanted.deck] += moving
        if is_unscheduled:
            self._schedule(wanted)

        is_restored = unmarked != note.tags or (old and not old.ordinals)
        happened = (is_edited, is_updated, moving, is_restored, own)
        for kind, did in zip(("edited", "updated", "moved", "restored", "rescued"), happened):
            if did:
                self._report(kind, wanted, _suspends(leaving) if kind == "updated" else "")
        self._remember_own(wanted, fields, tags)
        if is_edited:
            # The ledger goes on naming the text that the learner started from.
            wanted = wanted._replace(output=old.output if old else "", ordinals=ordinals or wanted.ordinals)
            mark = old.fingerprint if old else ""
        self._record(wanted, note.id, mark, [card for card in (*parked, *leaving) if card not in returning])

    def _moving(self, wanted: Wanted, note: StoredNote, old: Version | None) -> list[StoredCard]:
        """A card follows the source only from a deck into which we put it."""
        if old and old.deck.lower() == wanted.deck.lower():
            return []
        ours = {version.deck_id for version in self.ledger.versions(wanted.id)}
        ours = ours.union(*map(self.decks.candidates, self._past.former_decks(wanted)))
        ours.discard(self.decks.find(wanted.deck))
        return [card for card in note.cards if card.home in ours]

    def _remove(self, removed: Removed, note: StoredNote) -> None:
        key, old = removed.id, self.ledger.current(removed.id)
        is_spare = removed.is_spare and self._past.is_unused(note)
        is_done = REMOVED in folded(note.tags) or (old and old.note_id and not old.ordinals)
        if (is_done and not is_spare) or self._must_wait(removed, note):
            return
        kind = "cleared" if is_spare else "suspended"
        self.outcomes.append(Outcome(kind, key, title=title(note.fields[0])))
        self.ledger.set_delivered(removed.added, not is_spare)
        if old is None:
            deck = next((built.deck for built in self._past.builds(key) if built.deck), "")
            old = Version(0, self._request.project, removed.added, "", 0, "", "", [], deck, 0, [], [])
        if is_spare:
            self.changes.to_delete.append(note)
            self.ledger.record(key, old._replace(note_id=0, ordinals=[], parked=[]))
            return
        parked = parked_cards(note, old)
        marks = [suspension_mark(card) for card in note.cards if card.is_suspended and card not in parked]
        tags = [*note.tags, REMOVED, *marks]
        self.changes.updates[note.id] = Content(key, note.note_type, note.fields, tags)
        self.changes.keep_missing_cards_away(note, self._layouts[note.note_type])
        leaving = [card for card in note.cards if not card.is_suspended]
        self.changes.to_suspend += leaving
        self.ledger.record(key, old._replace(note_id=note.id, ordinals=[], parked=_ids([*parked, *leaving])))

    def _must_wait(self, asked: Wanted | Removed, *notes: StoredNote) -> bool:
        """Anki would refuse the answer to a card that changed while it was on the screen."""
        if all(note.id != self._on_screen for note in notes):
            return False
        self._report("postponed", asked)
        if isinstance(asked, Wanted):
            self.rest.notes.append(asked)
            self.changes.media.update(asked.media)
        else:
            self.rest.removed.append(asked)
        return True

    def _report(self, kind: str, note: Wanted | Removed, detail: str = "") -> None:
        self.outcomes.append(Outcome(kind, note.id, detail))

    def _remember_own(self, wanted: Wanted, fields: list[str], tags: list[str]) -> None:
        text = fields[self._layouts[wanted.note_type].own]
        own_tags = [] if tags == wanted.tags else retagged(tags, wanted.tags, [])
        self.ledger.remember_own(wanted.id, Own(text, own_tags))

    def _record(self, wanted: Wanted, note_id: int, mark: str, parked: list[StoredCard]) -> None:
        self.changes.media.update(wanted.media)
        self.ledger.set_delivered(wanted.added, True)
        origin = (self._request.project, wanted.added, wanted.file, note_id)
        deck = (wanted.deck, self.decks.find(wanted.deck))
        version = Version(0, *origin, wanted.output, mark, wanted.tags, *deck, wanted.ordinals, _ids(parked))
        self.ledger.record(wanted.id, version)


def _leaving(note: StoredNote, layout: Layout, ordinals: list[int], old: Version | None) -> list[StoredCard]:
    """The cards whose blank or reverse is gone. One that `old` lacked too was unsuspended by the learner."""
    return [
        card
        for card in note.cards
        if not card.is_suspended and not layout.is_in_use(card, ordinals)
        if old is None or card.ordinal in old.ordinals
    ]


def _suspends(cards: list[StoredCard]) -> str:
    return f"suspends {len(cards)} of its cards, which the source lacks" * bool(cards)


def _is_unstudied(card: StoredCard) -> bool:
    return card.is_new and not card.is_filtered


def _ids(cards: list[StoredCard]) -> list[int]:
    return sorted(card.id for card in cards)
