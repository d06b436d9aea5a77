"""How a note of another type becomes ours: which of its cards is which, and what of its text must be kept."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .field_text import SEPARATOR
from .protocol import Wanted
from .recognition import UNSURE, Match
from .stored import StoredNote
from .text import blanks_of, likeness, media_digests, plain, read_cloze, title, words

_HIGHEST_ORDINAL = 498
_SWITCH = re.compile(r"\{\{[#^]([^{}]+)\}\}")
_SHOWN_FIELD = re.compile(r"\{\{(?![#^/])(?!type:)(?:[^{}:]*:)*\s*([^{}:]+?)\s*\}\}")


def describe(wanted: Wanted, match: Match, note_type: Any) -> str:
    parts = [note_type["name"], f"{match.reviews} review{'s' * (match.reviews != 1)}"]
    parts += [f"same {match.evidence}"] * (match.evidence != UNSURE)
    if plain(match.note.fields[0]) != plain(wanted.text.partition(SEPARATOR)[0]):
        parts.append(f"in Anki “{title(match.note.fields[0])}”")
    return ", ".join(parts)


def new_ordinals(wanted: Wanted, is_cloze: bool, note: StoredNote, note_type: Any) -> dict[int, int] | None:
    """Each card's ordinal in our note type, by its id. None if a card would have no place there."""
    if bool(note_type["type"]) != is_cloze:
        return None
    return _cloze_ordinals(wanted, note) if is_cloze else _side_ordinals(wanted, note, note_type)


def text_to_keep(wanted: Wanted, note: StoredNote, note_type: Any, folder: Path) -> str:
    """A mnemonic in a field of its own, or an answer that was edited in Anki, must not be lost."""
    ours, our_media = list(map(plain, wanted.text.split(SEPARATOR))), media_digests(wanted.text, folder)
    templates = "".join(template["qfmt"] + template["afmt"] for template in note_type["tmpls"])
    # A field such as "Add Reverse" is only a switch.
    switches = set(_SWITCH.findall(templates)).difference(_SHOWN_FIELD.findall(templates))
    shown: list[str] = []
    former: list[str] = []
    for at, (field, text) in enumerate(zip(note_type["flds"], note.fields)):
        is_known = plain(text) in ("", *ours) and media_digests(text, folder) <= our_media
        if not is_known and field["name"] not in switches:
            # Anki makes a card of a blank in any field.
            (former if at < 2 and ours[at] else shown).append(read_cloze(text)[0])
    if former:
        # The source may have corrected it, so it must not stand beside the answer as if it were right.
        shown.append(f"<details><summary>Earlier text in Anki</summary>{'<br>'.join(former)}</details>")
    return "<br>".join(shown)


def _cloze_ordinals(wanted: Wanted, note: StoredNote) -> dict[int, int]:
    """A card's history follows the text that it hides, whatever number that blank has now."""
    ours, theirs = blanks_of(wanted.text), blanks_of(SEPARATOR.join(note.fields))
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
            max((_likeness(side, text) for text in shown), default=0) for side in (question, answer)
        )
        ordinals[card.id] = card.ordinal if asks == answers else int(answers > asks)
    return ordinals if sorted(ordinals.values()) in ([0], [1], [0, 1]) else None


def _likeness(one: str, other: str) -> float:
    return 1.0 if plain(one) == plain(other) else likeness(words(one), words(other))
