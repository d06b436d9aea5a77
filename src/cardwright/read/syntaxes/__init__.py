"""The syntaxes, in the order in which they may take text. Each module's `find(note)` yields drafts."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from cardwright.markup.spans import SpanKind
from cardwright.model import Kind
from cardwright.read.directives import read_directives
from cardwright.read.note import HEADING, LINE, RECORD, TAKEN, Note, Reach, Section, heading_title
from cardwright.read.sides import without_comments
from cardwright.read.text import DATA_SUFFIXES, Source, strip_line_ends
from cardwright.settings import Settings


class Syntax(NamedTuple):
    name: str
    module: str
    may_occur: Callable[[Note, str], bool]
    """A cheap look at the note and its lower-cased mask, which spares most files most syntaxes."""


def _marked_by(*keys: str) -> Callable[[Note, str], bool]:
    return lambda note, lowered: any(word.lower() in lowered for key in keys for word in note.markers[key])


def _holding(*signs: str) -> Callable[[Note, str], bool]:
    return lambda note, lowered: any(sign in lowered for sign in signs)


_MARKED = (
    Syntax("callout", "callout", _holding("[!")),
    Syntax("qa", "qa", _holding(":", "：")),
)
_UNMARKED: tuple[Syntax, ...] = ()


def read_note(text: str, source: Source, settings: Settings) -> Note:
    text = strip_line_ends(text)
    note = _open_note(text, source, settings)
    _run(_MARKED, note)
    _close_cards(note)
    _run(_UNMARKED, note)
    note.sections += [
        Section(found.start() + 1, len(found[1]) - 1, _title(note, found))
        for found in re.finditer(rf"\n({HEADING}).*+", note.masked)
    ]
    return note


def _open_note(text: str, source: Source, settings: Settings) -> Note:
    if text.lstrip("\n").startswith(("---", "+++")):
        from cardwright.read.front_matter import apply_front_matter, split_front_matter

        front_matter, text = split_front_matter(text)
        note = Note(text, source, settings)
        apply_front_matter(note, front_matter)
    else:
        note = Note(text, source, settings)
    read_directives(note, text.lower())
    return note


def _run(syntaxes: tuple[Syntax, ...], note: Note) -> None:
    seen, lowered = None, ""
    for syntax in syntaxes:
        if note.masked is not seen:
            seen, lowered = note.masked, note.masked.lower()
        if syntax.may_occur(note, lowered):
            note.take(syntax.name, import_module(f"{__name__}.{syntax.module}").find(note))


def _title(note: Note, heading: re.Match[str]) -> str:
    return heading_title(without_comments(note.text[heading.start() + 1 : heading.end()]))


def _close_cards(note: Note) -> None:
    """Runs each open-ended card on over the paragraphs that no other syntax has taken."""
    tail = re.compile(rf"(?:\n{LINE}(?!(?:.*\?\n)?A:\s).*+)*+")
    tails = []
    for index, (draft, syntax) in enumerate(note.drafts):
        found = tail.match(note.masked, draft.end) if draft.reach else None
        if not found or not found[0].strip() or note.scanned[draft.end - 1] == RECORD:
            continue
        end = found.start() + len(found[0].rstrip())
        if draft.reach is Reach.ALL or note.text.startswith(("\n+++\n", "\n<!--ID"), found.end()):
            more = note.text[draft.end : end]
            if draft.kind is Kind.CLOZE:
                longer = draft._replace(end=end, question=draft.question + more)
            else:
                longer = draft._replace(end=end, answer=(draft.answer + more).strip())
            note.drafts[index] = (longer, syntax)
            tails.append((draft.end, end))
    note.hide(tails)
