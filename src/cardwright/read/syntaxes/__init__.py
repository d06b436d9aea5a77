"""The syntaxes, in the order in which they may take text. Each yields drafts from what is still untaken."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from cardwright.read.note import Note
from cardwright.read.reach import attach_numbers, run_on
from cardwright.read.wording import ANSWER_WORDS

_Test = Callable[[Note, str], bool]


class Syntax(NamedTuple):
    name: str
    finder: str
    """`module.function`; the module loads when a file first needs it."""
    may_occur: _Test
    """A cheap look at the note and its lower-cased mask, which spares most files most syntaxes."""


def _marked_by(*keys: str, pattern: str = "{}") -> _Test:
    return lambda note, lowered: any(
        pattern.format(word.lower()) in lowered for key in keys for word in note.markers[key]
    )


def _holding(*signs: str) -> _Test:
    return lambda note, lowered: any(sign[0] in lowered and sign in lowered for sign in signs)


def _may_hold_blocks(note: Note, lowered: str) -> bool:
    return _marked_by("start", pattern="{}\n")(note, lowered) or ("%" in note.text and "%%" in note.text)


def _may_hold_qa(note: Note, lowered: str) -> bool:
    words = note.markers.pattern("question", "cloze").lower()
    return bool(re.search(rf"\n[\W\d]{{0,40}}?{words}[ \d*]{{0,8}}+[:：]", lowered))


def _may_hold_numbered(note: Note, lowered: str) -> bool:
    return bool(re.search(rf"\n[-*+# ]{{0,9}}+{note.markers.pattern('answer').lower()} ?\d", lowered))


def _may_hold_paragraphs(note: Note, lowered: str) -> bool:
    return _holding("?", "？", "؟")(note, lowered) or bool(
        re.search(r"\n[ *_]*+(?:ans|q ?\d*+[.)])", lowered)
    )


def _may_hold_lists(note: Note, lowered: str) -> bool:
    """Answers are under a label, or follow question marks in the same list."""
    is_signed = "?" in lowered or re.search(f"{ANSWER_WORDS}|reveal|<details", lowered)
    return bool(is_signed and re.search(r"\n {0,3}(?:[-*+•]|\**+\(?\w{1,3}[.)]\**+)[ \t]", lowered))


def _may_hold_headings(note: Note, lowered: str) -> bool:
    return "\n#" in lowered and bool(re.search(r"\n(?:[^#\n\x06]|#.*\?)", lowered))


_MARKED = (
    Syntax("block", "block.find", _may_hold_blocks),
    Syntax("inline-block", "block.find_inline", _marked_by("inline-start")),
    Syntax("callout", "callout.find", _holding("[!")),
    Syntax("question-list", "numbered.find", _may_hold_numbered),
    Syntax("qa", "qa.find", _may_hold_qa),
    Syntax(
        "multiline", "multiline.find", _marked_by("line-separator", "two-way-line-separator", pattern="{}\n")
    ),
    Syntax("flashcard", "flashcard.find", _marked_by("flashcard")),
    Syntax("question-list", "question_list.find", _may_hold_lists),
    Syntax("details", "details.find", _holding("<details", ":::", "[!", "# answer", "solution")),
    Syntax("inline", "inline.find", _marked_by("separator", "two-way-separator")),
    Syntax("cloze", "cloze.find", _holding("{{c")),
)
_UNMARKED = (
    Syntax("table", "markdown_table.find", _holding("|")),
    Syntax("highlight", "cloze.find_highlights", _holding("==")),
    Syntax("curly", "cloze.find_curlies", _holding("{")),
    Syntax("heading", "heading.find", _may_hold_headings),
    Syntax("paragraph", "paragraph.find", _may_hold_paragraphs),
)
"""These could be part of an answer, so they get only what is left when the answers above have run on."""


def take_cards(note: Note) -> None:
    _run(_MARKED, note)
    run_on(note)
    _run(_UNMARKED, note)
    attach_numbers(note)


def _run(syntaxes: tuple[Syntax, ...], note: Note) -> None:
    for syntax in syntaxes:
        if syntax.may_occur(note, note.lowered()):
            module, _, function = syntax.finder.partition(".")
            note.take(syntax.name, getattr(import_module(f"{__name__}.{module}"), function)(note))
