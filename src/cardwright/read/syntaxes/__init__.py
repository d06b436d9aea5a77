"""The syntaxes, in the order in which they may take text. Each finds cards in what is still untaken."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from pkgutil import resolve_name
from typing import Any, NamedTuple

from cardwright.read.document import Document
from cardwright.read.endings import attach_numbers, run_answers_on
from cardwright.read.labels import OPENING_WORDS

_Test = Callable[[Document, str], bool]
_SIGNS = re.findall(r"\S+", "? ？ ؟ <u> <details [! ::: ___ x] *] x) b) b. b、 ② answer definition")
"""Any file with questions has one of these, or a line that opens with a label or a task."""


class Syntax(NamedTuple):
    name: str
    """Empty if the finder takes its cards itself, under several names."""
    finder: str
    """A function from the document to its cards. Its module is loaded only for a file that may need it."""
    may_occur: _Test
    """A cheap look at the document and its lower-cased mask, which spares most files most syntaxes."""


def _marked_by(*keys: str, pattern: str = "{}") -> _Test:
    return lambda doc, lowered: any(
        pattern.format(word.lower()) in lowered for key in keys for word in doc.markers[key]
    )


def _holding(*signs: str) -> _Test:
    return lambda doc, lowered: any(sign[0] in lowered and sign in lowered for sign in signs)


def _may_hold_gift(doc: Document, lowered: str) -> bool:
    return doc.asks_for("gift") or (not doc.source.is_markdown and "{" in lowered)


def _may_hold_blocks(doc: Document, lowered: str) -> bool:
    return _marked_by("start", pattern="{}\n")(doc, lowered) or ("%" in doc.text and "%%" in doc.text)


def _may_hold_qa(doc: Document, lowered: str) -> bool:
    words = doc.markers.pattern("question", "cloze").lower()
    return bool(re.search(rf"\n[\W\d]{{0,40}}?{words}[ \d*]{{0,8}}+[:：]", lowered))


def _has_text(doc: Document, lowered: str) -> bool:
    return bool(re.search(r"\n(?:[^#\n\x06\x07]|#.*\?)", lowered))


@lru_cache(maxsize=1)
def _may_hold_questions(doc: Document, lowered: str) -> bool:
    """Something asks, labels or marks, or else the file is known to hold cards."""
    if not _has_text(doc, lowered):
        return False
    if doc.has_evidence or doc.recorded or doc.settings.syntaxes or doc.rule.syntax or doc.is_named_for_cards:
        return True
    words = re.findall(r"\n[^\w\n]*+[\d_]*+[^\w\n]*+(?:\w++>)?([^\W\d_]++(?<!\Wa)|a(?! ))", lowered)
    return any(sign in lowered for sign in _SIGNS) or not OPENING_WORDS.isdisjoint(words)


_LINE_SEPARATORS = _marked_by("line-separator", "two-way-line-separator", pattern="{}\n")
_MARKED = (
    Syntax("gift", "syntaxes.formats:find_gift", _may_hold_gift),
    Syntax("myst", "syntaxes.formats:find_myst", lambda doc, _: "{solution" in doc.text),
    Syntax("block", "syntaxes.block:find", _may_hold_blocks),
    Syntax("inline-block", "syntaxes.block:find_inline", _marked_by("inline-start")),
    Syntax("callout", "syntaxes.callout:find", _holding("[!")),
    Syntax("qa", "syntaxes.qa:find", _may_hold_qa),
    Syntax("multiline", "syntaxes.multiline:find", _LINE_SEPARATORS),
    Syntax("flashcard", "syntaxes.flashcard:find_in_outline", _marked_by("flashcard")),
    Syntax("flashcard", "syntaxes.flashcard:find_in_outline", _holding("{{cloze ")),
    Syntax("flashcard", "syntaxes.flashcard:find", _marked_by("flashcard")),
    Syntax("details", "syntaxes.details:find", _holding("<details")),
    Syntax("question-list", "questions.sheet:find_in_keys", _may_hold_questions),
    Syntax("", "questions.sheet:take_marked", _may_hold_questions),
    Syntax("inline", "syntaxes.inline:find", _marked_by("separator", "two-way-separator")),
    Syntax("cloze", "syntaxes.cloze:find", lambda doc, _: "{{c" in doc.text or "{{C" in doc.text),
)
_UNMARKED = (
    Syntax("table", "syntaxes.markdown_table:find", _holding("|")),
    Syntax("highlight", "syntaxes.cloze:find_highlights", _holding("==")),
    Syntax("curly", "syntaxes.cloze:find_curlies", _holding("{")),
    Syntax("inline", "syntaxes.separated:find", _has_text),
    Syntax("", "questions.sheet:take_unmarked", _may_hold_questions),
)
"""These could be part of an answer, so they get only what is left when the answers above have run on."""


@cache
def finder(name: str) -> Any:
    return resolve_name(f"cardwright.read.{name}")


def take_cards(doc: Document) -> None:
    _run(_MARKED, doc)
    run_answers_on(doc)
    _run(_UNMARKED, doc)
    attach_numbers(doc)


def _run(syntaxes: tuple[Syntax, ...], doc: Document) -> None:
    for syntax in syntaxes:
        if syntax.may_occur(doc, doc.lowered()):
            doc.take(syntax.name, finder(syntax.finder)(doc))
