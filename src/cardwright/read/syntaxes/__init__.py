"""The syntaxes, in the order in which they may take text. Each finds cards in what is still untaken."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from cardwright.read.document import Document, RawCard
from cardwright.read.endings import attach_numbers, run_answers_on
from cardwright.read.syntaxes import (
    block,
    callout,
    cloze,
    details,
    flashcard,
    heading,
    inline,
    markdown_table,
    multiline,
    numbered,
    paragraph,
    qa,
    question_list,
)
from cardwright.read.wording import ANSWER_WORDS

_Test = Callable[[Document, str], bool]


class Syntax(NamedTuple):
    name: str
    find: Callable[[Document], Iterable[RawCard]]
    may_occur: _Test
    """A cheap look at the document and its lower-cased mask, which spares most files most syntaxes."""


def _marked_by(*keys: str, pattern: str = "{}") -> _Test:
    return lambda doc, lowered: any(
        pattern.format(word.lower()) in lowered for key in keys for word in doc.markers[key]
    )


def _holding(*signs: str) -> _Test:
    return lambda doc, lowered: any(sign[0] in lowered and sign in lowered for sign in signs)


def _may_hold_blocks(doc: Document, lowered: str) -> bool:
    return _marked_by("start", pattern="{}\n")(doc, lowered) or ("%" in doc.text and "%%" in doc.text)


def _may_hold_qa(doc: Document, lowered: str) -> bool:
    words = doc.markers.pattern("question", "cloze").lower()
    return bool(re.search(rf"\n[\W\d]{{0,40}}?{words}[ \d*]{{0,8}}+[:：]", lowered))


def _may_hold_numbered(doc: Document, lowered: str) -> bool:
    return bool(re.search(rf"\n[-*+# ]{{0,9}}+{doc.markers.pattern('answer').lower()} ?\d", lowered))


def _may_hold_paragraphs(doc: Document, lowered: str) -> bool:
    return _holding("?", "？", "؟")(doc, lowered) or bool(re.search(r"\n[ *_]*+(?:ans|q ?\d*+[.)])", lowered))


def _may_hold_lists(doc: Document, lowered: str) -> bool:
    """Answers are under a label, or follow question marks in the same list."""
    is_signed = "?" in lowered or re.search(f"{ANSWER_WORDS}|reveal|<details", lowered)
    return bool(is_signed and re.search(r"\n {0,3}(?:[-*+•]|\**+\(?\w{1,3}[.)]\**+)[ \t]", lowered))


def _may_hold_headings(doc: Document, lowered: str) -> bool:
    return "\n#" in lowered and bool(re.search(r"\n(?:[^#\n\x06]|#.*\?)", lowered))


_MARKED = (
    Syntax("block", block.find, _may_hold_blocks),
    Syntax("inline-block", block.find_inline, _marked_by("inline-start")),
    Syntax("callout", callout.find, _holding("[!")),
    Syntax("question-list", numbered.find, _may_hold_numbered),
    Syntax("qa", qa.find, _may_hold_qa),
    Syntax(
        "multiline", multiline.find, _marked_by("line-separator", "two-way-line-separator", pattern="{}\n")
    ),
    Syntax("flashcard", flashcard.find, _marked_by("flashcard")),
    Syntax("question-list", question_list.find, _may_hold_lists),
    Syntax("details", details.find, _holding("<details", ":::", "[!", "# answer", "solution")),
    Syntax("inline", inline.find, _marked_by("separator", "two-way-separator")),
    Syntax("cloze", cloze.find, lambda doc, _: "{{c" in doc.text or "{{C" in doc.text),
)
_UNMARKED = (
    Syntax("table", markdown_table.find, _holding("|")),
    Syntax("highlight", cloze.find_highlights, _holding("==")),
    Syntax("curly", cloze.find_curlies, _holding("{")),
    Syntax("heading", heading.find, _may_hold_headings),
    Syntax("paragraph", paragraph.find, _may_hold_paragraphs),
)
"""These could be part of an answer, so they get only what is left when the answers above have run on."""


def take_cards(doc: Document) -> None:
    _run(_MARKED, doc)
    run_answers_on(doc)
    _run(_UNMARKED, doc)
    attach_numbers(doc)


def _run(syntaxes: tuple[Syntax, ...], doc: Document) -> None:
    for syntax in syntaxes:
        if syntax.may_occur(doc, doc.lowered()):
            doc.take(syntax.name, syntax.find(doc))
