"""Finds the learner's existing notes that are our cards, and works out which of their cards is which."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from anki.collection import Collection
from anki.utils import ids2str

from .protocol import ID_FIELD, SEPARATOR, Wanted
from .stored import Layout, StoredNote, count_reviews, read_notes, rows
from .text import likeness, media_names, plain, read_cloze, title, words

_AGREEING = 0.6
"""The likeness from which a note with the card's id is that card, a little edited."""
_LONG = 10
"""In words."""
_HIGHEST_ORDINAL = 498
_SWITCH = re.compile(r"\{\{[#^]([^{}]+)\}\}")
_SHOWN_FIELD = re.compile(r"\{\{(?![#^/])(?!type:)(?:[^{}:]*:)*\s*([^{}:]+?)\s*\}\}")


class Match(NamedTuple):
    note: StoredNote
    description: str
    ordinals: dict[int, int] | None
    """Each card's ordinal in our note type, by its id. None if a card would have no place there."""
    extra: str
    """What its fields hold that ours do not."""


def find_matches(col: Collection, notes: Sequence[Wanted], layouts: dict[int, Layout]) -> dict[str, Match]:
    """By our id. A note is matched once, and an id or a guid goes before equal text."""
    types: dict[int, Any] = {
        note_type["id"]: note_type
        for note_type in (col.models.all() if notes else ())
        if all(field["name"] != ID_FIELD for field in note_type["flds"])
    }
    claims = list(_claims(col, notes, list(types))) if types else []
    stored = {note.id: note for note in read_notes(col, f"n.id in {ids2str({c[2] for c in claims})}")}
    reviews = {key: count_reviews(col, note.cards) for key, note in stored.items()}
    claims.sort(key=lambda claim: (claim[0] == "text", -reviews[claim[2]]))
    matches, taken, folder = {}, set(), Path(col.media.dir())
    for evidence, wanted, key in claims:
        note, is_cloze = stored[key], layouts[wanted.note_type].is_cloze
        note_type = types[note.note_type]
        if wanted.id in matches or key in taken:
            continue
        if evidence == "id" and not _agrees(wanted, note, is_cloze):
            continue
        if evidence == "text" and (
            bool(note_type["type"]) != is_cloze or not _is_equal(wanted, note, is_cloze, folder)
        ):
            continue
        ordinals = None
        if bool(note_type["type"]) == is_cloze:
            ordinals = _cloze_ordinals(wanted, note) if is_cloze else _side_ordinals(wanted, note, note_type)
        count = reviews[key]
        description = f"{note_type['name']}, {count} review{'s' * (count != 1)}, same {evidence}"
        if plain(note.fields[0]) != plain(wanted.text.partition(SEPARATOR)[0]):
            description += f", in Anki “{title(note.fields[0])}”"
        matches[wanted.id] = Match(note, description, ordinals, _extra(wanted, note, note_type, folder))
        taken.add(key)
    return matches


def _claims(col: Collection, notes: Sequence[Wanted], types: list[int]) -> Iterator[tuple[str, Wanted, int]]:
    """Each note that may be a card, with the evidence. Only first fields are read, as there may be many."""
    first_field = "substr(flds, 1, instr(flds || char(31), char(31)) - 1)"
    by_name, by_front = {}, defaultdict(list)
    for key, guid, front in rows(
        col, f"select id, guid, {first_field} from notes where mid in {ids2str(types)}"
    ):
        by_name[guid], by_name[str(key)] = ("guid", key), ("id", key)
        by_front[plain(front)].append(key)
    for wanted in notes if by_name else ():
        if wanted.pin in by_name:
            evidence, key = by_name[wanted.pin]
            yield evidence, wanted, key
        for key in by_front.get(plain(wanted.text.partition(SEPARATOR)[0]), ()):
            yield "text", wanted, key


def _agrees(wanted: Wanted, note: StoredNote, is_cloze: bool) -> bool:
    """In someone else's collection the same number may be another note. A short answer proves nothing."""
    question, answer = wanted.text.split(SEPARATOR)[:2]
    fronts, backs = (max(likeness(side, field) for field in note.fields[:2]) for side in (question, answer))
    if not plain(question):
        return fronts == 1 and backs >= _AGREEING
    return fronts >= _AGREEING or (not is_cloze and backs >= _AGREEING and len(plain(answer)) > 20)


def _is_equal(wanted: Wanted, note: StoredNote, is_cloze: bool, folder: Path) -> bool:
    """The first fields are known to read the same."""
    sides = 1 if is_cloze else 2
    ours, theirs = wanted.text.split(SEPARATOR)[:sides], note.fields[:sides]
    if is_cloze and not set(_hidden(ours[0]).values()) & set(_hidden(theirs[0]).values()):
        return False
    return len(ours) == len(theirs) and all(
        _says_the_same(our, their) and _contents(our, folder) == _contents(their, folder)
        for our, their in zip(ours, theirs)
    )


def _says_the_same(ours: str, theirs: str) -> bool:
    """Tools differ in the signs that they leave of a list or a link, so in long text the words decide."""
    return plain(ours) == plain(theirs) or (len(words(ours)) >= _LONG and words(ours) == words(theirs))


def _contents(field: str, folder: Path) -> set[str]:
    """A digest of each picture and sound. Ours are named by theirs."""
    digests = set()
    for name in media_names(field):
        paths = (folder / Path(spelling).name for spelling in (name, unquote(name)))
        if name.startswith("cw-"):
            digests.add(name[3:].partition(".")[0])
        elif path := next(filter(_is_file, paths), None):
            digests.add(sha256(path.read_bytes()).hexdigest()[:20])
        else:
            digests.add(name)
    return digests


def _is_file(path: Path) -> bool:
    return len(path.name.encode()) < 256 and path.is_file()


def _hidden(field: str) -> dict[int, frozenset[str]]:
    return {ordinal: frozenset(map(plain, bodies)) for ordinal, bodies in read_cloze(field)[1].items()}


def _cloze_ordinals(wanted: Wanted, note: StoredNote) -> dict[int, int]:
    """A card's history follows the text that it hides, whatever number that blank has now."""
    ours, theirs = _hidden(wanted.text), _hidden(SEPARATOR.join(note.fields))
    free, found = set(ours), {}
    tests: tuple[Callable[[int, int], object], ...] = (
        lambda old, new: old == new and ours[new] == theirs.get(old),
        lambda old, new: ours[new] & theirs.get(old, frozenset()),
        lambda old, new: old == new,
    )
    for test in tests:
        for card in note.cards:
            fitting = [new for new in free if card.id not in found and test(card.ordinal, new)]
            if fitting:
                found[card.id] = min(fitting)
                free.remove(found[card.id])
    # A card whose blank is gone takes a number that no later blank will be given.
    unused = (ordinal for ordinal in range(_HIGHEST_ORDINAL, -1, -1) if ordinal not in ours)
    return {card.id: found[card.id] if card.id in found else next(unused) for card in note.cards}


def _side_ordinals(wanted: Wanted, note: StoredNote, note_type: Any) -> dict[int, int] | None:
    """A card that asks our question is our first card, and one that asks our answer is the reverse."""
    question, answer = wanted.text.split(SEPARATOR)[:2]
    values = {field["name"]: value for field, value in zip(note_type["flds"], note.fields)}
    templates = {template["ord"]: template["qfmt"] for template in note_type["tmpls"]}
    ordinals = {}
    for card in note.cards:
        shown = [values.get(name, "") for name in _SHOWN_FIELD.findall(templates.get(card.ordinal, ""))]
        asks, answers = (
            max((likeness(side, text) for text in shown), default=0) for side in (question, answer)
        )
        ordinals[card.id] = card.ordinal if asks == answers else int(answers > asks)
    return ordinals if sorted(ordinals.values()) in ([0], [1], [0, 1]) else None


def _extra(wanted: Wanted, note: StoredNote, note_type: Any, folder: Path) -> str:
    """A mnemonic in a field of its own, or an answer that was edited in Anki, must not be lost."""
    ours, our_media = list(map(plain, wanted.text.split(SEPARATOR))), _contents(wanted.text, folder)
    templates = "".join(template["qfmt"] + template["afmt"] for template in note_type["tmpls"])
    # A field such as "Add Reverse" is only a switch.
    switches = set(_SWITCH.findall(templates)).difference(_SHOWN_FIELD.findall(templates))
    return "<br>".join(
        text
        for field, text in zip(note_type["flds"], note.fields)
        if field["name"] not in switches
        if plain(text) not in ("", *ours) or not _contents(text, folder) <= our_media
    )
