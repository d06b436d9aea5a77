"""Our note types. Only their templates' text and their styling ever change, which needs no full sync."""

from __future__ import annotations

import copy
import json
import re
import time
from typing import Any, NamedTuple

from anki.collection import Collection

from .field_text import SEPARATOR
from .protocol import Request
from .text import fingerprint

NoteType = dict[str, Any]

_SEAL = re.compile(r"\n/\* Cardwright style (\w+) \*/")
"""The style's own fingerprint, by which any computer can tell that the learner has changed it."""


class Restyling(NamedTuple):
    to_save: list[NoteType]
    changed: list[str]
    """The names of the note types that will look different."""
    kept: list[str]
    """The names of those that stay as the learner styled them."""
    needs_backup: bool


def add_missing(col: Collection, request: Request) -> None:
    """Anki cannot undo adding a note type under a given id, so this comes before the undo step."""
    for ours in request.note_types:
        if not col.models.get(int(ours["id"])):  # type: ignore[arg-type]
            new = {**_sealed(ours, ours), "id": int(ours["id"]), "mod": int(time.time()), "usn": -1}
            col._backend.add_or_update_notetype(
                json=json.dumps(new).encode(), preserve_usn_and_mtime=True, skip_checks=False
            )
            col.models._clear_cache()


def plan_styles(col: Collection, request: Request) -> Restyling:
    to_save, changed, kept, needs_backup = [], [], [], False
    for ours in request.note_types:
        theirs = col.models.get(int(ours["id"]))  # type: ignore[arg-type]
        if not theirs:
            continue
        seal, wanted, found = _SEAL.search(theirs["css"]), _look(ours, ours), _look(theirs, ours)
        # A package's style has no seal, but it keeps the package's stamp until someone edits it.
        is_ours = seal[1] == found if seal else found == wanted or theirs["mod"] in request.style_stamps
        is_current = bool(seal and seal[1] == wanted)
        if (is_ours and not is_current) or (request.options.overwrite and found != wanted):
            to_save.append(_sealed(theirs, ours))
            changed += [theirs["name"]] * (found != wanted)
            needs_backup |= not is_ours
        elif not is_current and found != wanted:
            kept.append(theirs["name"])
    return Restyling(to_save, changed, kept, needs_backup)


def _look(note_type: NoteType, ours: NoteType) -> str:
    templates = note_type["tmpls"][: len(ours["tmpls"])]
    sides = [template[side] for template in templates for side in ("qfmt", "afmt")]
    return fingerprint(SEPARATOR.join([_SEAL.sub("", note_type["css"]), *sides]))


def _sealed(note_type: NoteType, ours: NoteType) -> NoteType:
    sealed = copy.deepcopy(note_type)
    sealed["css"] = f"{ours['css']}\n/* Cardwright style {_look(ours, ours)} */"
    for template, our_template in zip(sealed["tmpls"], ours["tmpls"]):
        template.update(qfmt=our_template["qfmt"], afmt=our_template["afmt"])
    return sealed
