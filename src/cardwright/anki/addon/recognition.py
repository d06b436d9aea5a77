"""Finds the notes of other types that are our cards: by a guid, an id with agreeing text, or equal text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from anki.collection import Collection
from anki.utils import ids2str

from .field_text import SEPARATOR
from .protocol import ID_FIELD, Request, Wanted
from .stored import Layout, StoredNote, count_reviews, read_notes, rows
from .text import likeness, media_digests, plain, read_cloze, visible, words

GUID, ID, TEXT, UNSURE, QUESTION = EVIDENCE = ("guid", "id", "text", "unsure", "question")
"""Strongest first. The last two prove nothing: an id with text that half agrees, and the question alone."""

_ALIKE = 0.6
"""The likeness from which two texts may be one, a little edited."""
_FIRST_FIELD = "substr(flds, 1, instr(flds || char(31), char(31)) - 1)"
_LONG_SIDE = 10
"""In words."""
_TELLING_ANSWER = 20
"""In letters. Many cards share a shorter answer."""
_NEIGHBOURS = 25
"""On each side of a card."""


class Match(NamedTuple):
    evidence: str
    note: StoredNote
    reviews: int


class _Side(NamedTuple):
    text: str
    words: tuple[str, ...]
    media: frozenset[str]

    def likeness(self, other: _Side) -> float:
        """Obsidian_to_Anki can append the note's path and headings to a field."""
        is_start = other.text.startswith(self.text) and ".md" in other.text[len(self.text) :]
        if self.media == other.media and (self.text == other.text or is_start):
            return 1.0
        return likeness([*self.words, *self.media], [*other.words, *other.media])

    def key(self) -> object:
        """Tools differ in the signs that they leave of a list or a link, so in long text the words decide."""
        return self.words if len(self.words) >= _LONG_SIDE else self.text, self.media


def find_matches(col: Collection, notes: Sequence[Wanted], layouts: dict[int, Layout]) -> dict[str, Match]:
    """By our id. A note goes to one card: that with the strongest evidence."""
    if not notes:
        return {}
    finder = _Finder(col, notes, layouts)
    claims = sorted(finder.claims(), key=lambda claim: (EVIDENCE.index(claim[1].evidence), -claim[1].reviews))
    matches: dict[str, Match] = {}
    taken = set()
    for key, match in claims:
        if key not in matches and match.note.id not in taken:
            matches[key] = match
            taken.add(match.note.id)
    return matches


def find_twins(col: Collection, request: Request, added: set[str], layouts: dict[int, Layout]) -> list[str]:
    """The new notes whose very text is there under an id that the lock lacks, as when it was lost."""
    # A request that names no paths does not list the project's other notes.
    if not (added and request.paths):
        return []
    known = request.ids().union(request.others)
    found = rows(col, f"select guid, mid, flds from notes where mid in {ids2str(layouts)}")
    texts = {layouts[mid].text_of(fields.split(SEPARATOR)) for key, mid, fields in found if key not in known}
    return [note.id for note in request.notes if note.id in added and note.text in texts]


class _Finder:
    def __init__(self, col: Collection, notes: Sequence[Wanted], layouts: dict[int, Layout]) -> None:
        self._col, self._notes, self._folder = col, notes, Path(col.media.dir())
        foreign = [t for t in col.models.all() if all(field["name"] != ID_FIELD for field in t["flds"])]
        self._foreign = ids2str(note_type["id"] for note_type in foreign)
        self._clozes = {t["id"] for t in foreign if t["type"]} | {k for k in layouts if layouts[k].is_cloze}
        self._side, self._ours = cache(self._read_side), cache(self._read_ours)

    def claims(self) -> Iterator[tuple[str, Match]]:
        """At first only first fields are read, as a collection may be huge."""
        by_pin, by_front = {}, defaultdict(list)
        query = f"select id, guid, {_FIRST_FIELD} from notes where mid in {self._foreign}"
        for key, guid, front in rows(self._col, query):
            by_pin[guid] = by_pin[str(key)] = key
            by_front[_text(front)].append(key)
        if not by_pin:
            return
        fronts = [_text(wanted.text.partition(SEPARATOR)[0]) for wanted in self._notes]
        keys = {by_pin.get(wanted.pin, 0) for wanted in self._notes}
        keys.update(key for front in set(fronts) for key in by_front.get(front, ()))
        stored = {note.id: note for note in read_notes(self._col, f"n.id in {ids2str(keys)}")}
        reviews = {key: count_reviews(self._col, note.cards) for key, note in stored.items()}
        by_question: dict[object, list[StoredNote]] = defaultdict(list)
        for note in stored.values():
            question = self._side(note.fields[0])
            by_question[question.text, question.media].append(note)
        for at, wanted in enumerate(self._notes):
            found = []
            if pinned := stored.get(by_pin.get(wanted.pin, 0)):
                found.append((GUID if pinned.guid == wanted.pin else self._by_id(at, pinned), pinned))
            if fronts[at] in by_front:
                asking = by_question[fronts[at], self._ours(at)[0].media]
                found += [(self._by_text(at, note), note) for note in asking]
            for evidence, note in found:
                if evidence:
                    yield wanted.id, Match(evidence, note, reviews[note.id])

    def _by_text(self, at: int, note: StoredNote) -> str:
        """The questions are known to be equal."""
        wanted = self._notes[at]
        if (wanted.note_type in self._clozes) != (note.note_type in self._clozes):
            return QUESTION
        if note.note_type in self._clozes:
            return QUESTION if _blanks(wanted.text).isdisjoint(_blanks(note.fields[0])) else TEXT
        return TEXT if self._ours(at)[1].key() == self._sides(note.fields, False)[1].key() else QUESTION

    def _by_id(self, at: int, note: StoredNote) -> str:
        """An id can slip to the next card, and in someone else's collection it may be any note.

        Cards that stand together often differ in a word, so the neighbours show how much likeness is chance.
        """
        ours, theirs = self._ours(at), self._sides(note.fields, note.note_type in self._clozes)
        asks, answers = max(_compare(ours, theirs), _compare(ours, theirs[::-1]), key=sum)
        if asks == answers == 1:
            return ID
        if asks < _ALIKE and not (answers >= _ALIKE and ours[1].words):
            return ""
        around = range(max(at - _NEIGHBOURS, 0), min(at + _NEIGHBOURS + 1, len(self._notes)))
        others = [self._ours(other) for other in around if other != at]
        if any(sum(_compare(other, theirs)) > asks + answers for other in others):
            return ""
        chances = [_compare(ours, other) for other in others]
        if asks == 1 and all(chance[0] < 1 for chance in chances):
            return ID
        is_close = min(asks, answers) >= _ALIKE or (answers == 1 and len(ours[1].text) > _TELLING_ANSWER)
        return ID if is_close and all(sum(chance) < asks + answers for chance in chances) else UNSURE

    def _read_ours(self, at: int) -> tuple[_Side, ...]:
        wanted = self._notes[at]
        return self._sides(wanted.text.split(SEPARATOR), wanted.note_type in self._clozes)

    def _sides(self, fields: list[str], is_cloze: bool) -> tuple[_Side, ...]:
        """The question and the answer. A cloze's answer is what it hides."""
        answer = "<br>".join(sorted(_blanks(fields[0]))) if is_cloze else "".join(fields[1:2])
        return self._side(fields[0]), self._side(answer)

    def _read_side(self, field: str) -> _Side:
        return _Side(_text(field), tuple(words(field)), media_digests(field, self._folder))


def _text(field: str) -> str:
    """Markdown converters disagree on which backslashes are escapes."""
    return plain(field).replace("\\", "")


def _blanks(field: str) -> set[str]:
    return {" ".join(visible(body).split()) for bodies in read_cloze(field)[1].values() for body in bodies}


def _compare(ours: Sequence[_Side], theirs: Sequence[_Side]) -> tuple[float, float]:
    return ours[0].likeness(theirs[0]), ours[1].likeness(theirs[1])
