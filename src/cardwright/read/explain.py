"""What became of each line of a file, and why."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from cardwright.markup.spans import SpanKind
from cardwright.model import Card
from cardwright.read.document import ID_MARK, TAKEN, Document
from cardwright.read.file import Reading, read_document
from cardwright.read.text import DATA_SUFFIXES, Source
from cardwright.settings import Settings

_SYNTAXES = ("heading", "list", "paragraph", "details", "inline", "highlight")
_UNREAD = {
    SpanKind.FENCE: ("code", "no marker counts inside code"),
    SpanKind.COMMENT: ("comment", "comments never show"),
    ID_MARK: ("comment", "it is the id or the schedule of the card above"),
}


class ExplainedLine(NamedTuple):
    number: int
    text: str
    outcome: str
    """`question`, `option`, `answer`, `card` (several of these), `left out`, `setting`, `section`, `code`,
    `comment`, `text` or `blank`."""
    reason: str
    card: Card | None = None


def explain_lines(
    source: Source, text: str, settings: Settings, recorded: Sequence[str], reading: Reading
) -> tuple[ExplainedLine, ...]:
    doc = read_document(text, source, settings, recorded)
    lines = text.removesuffix("\n").split("\n")
    fates = {number: ExplainedLine(number, "", *fate) for number, fate in _outside_cards(doc, text)}
    for raw, _ in doc.raw_cards:
        first = doc.locate(raw.start).line
        for number in range(first, first + doc.text.count("\n", raw.start, raw.end) + 1):
            fates[number] = ExplainedLine(number, "", "left out", "" if number > first else "it is withdrawn")
    for card in reading.cards:
        reason = f"a {card.kind} card, in the `{card.syntax}` syntax"
        fates[card.location.line] = ExplainedLine(0, "", "question", reason, card)
        fates |= {line.number: line for line in _of_card(card, reason)}
    for found in reading.diagnostics:
        if fate := fates.get(found.location.line):
            outcome = fate.outcome if fate.card else "left out"
            fates[found.location.line] = fate._replace(outcome=outcome, reason=found.message)
    return tuple(
        fates[number]._replace(number=number, text=line)
        if line.strip() and number in fates
        else ExplainedLine(number, line, "blank", "")
        for number, line in enumerate(lines, 1)
    )


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]++", text))


def _of_card(card: Card, reason: str) -> Iterator[ExplainedLine]:
    """A line belongs to the part of the card that holds its last words, since markers stand first."""
    options = " ".join(f"{choice.text} {choice.why}" for choice in card.choices)
    parts = {"question": _words(card.question), "option": _words(options), "answer": _words(card.answer)}
    order, at, done = list(parts), 0, dict.fromkeys(parts, 0)
    for index, line in enumerate(card.written.split("\n")):
        last = " ".join(_words(line).split()[-2:][bool(card.choices) and len(_words(line).split()) == 2 :])
        tries = [(last, 2 * len(line) + 200), (last.rpartition(" ")[2], 30)] if last else []
        for (words, reach), later in product(tries, range(at, 3)):
            name = order[later]
            if (found := parts[name].find(words, done[name], done[name] + reach)) >= 0:
                at, done[name] = later, found + 1
                break
        else:
            at = 2 if at == 1 and last else at
        is_whole = "\n" not in card.written and not card.key_written
        outcome = "card" if is_whole else order[at]
        yield ExplainedLine(card.location.line + index, "", outcome, "" if index else reason, card)
    for index in range(card.key_written.count("\n") + 1) if card.key_written else ():
        yield ExplainedLine(card.key_line + index, "", "answer", "it is paired with a question above", card)


def _outside_cards(doc: Document, text: str) -> Iterator[tuple[int, tuple[str, str]]]:
    would_read = _read_under_settings(doc, text)
    sections = {section.start for section in doc.sections if section.title}
    is_table = doc.source.has_suffix(DATA_SUFFIXES) and any(syntax == "table" for _, syntax in doc.raw_cards)
    start = 1
    for number, line in enumerate(doc.text[1:].split("\n"), 1):
        sign = doc.scanned[start : start + len(line)].lstrip()[:1]
        if sign in _UNREAD:
            yield number, _UNREAD[sign]
        elif is_table or not line or doc.masked[start] == TAKEN:
            yield number, ("setting", "it names a deck, tags, macros, columns or a key, and is not shown")
        elif number in would_read:
            yield number, ("text", f'it starts a card with `syntax = "{would_read[number]}"` under `[files]`')
        elif start in sections:
            yield number, ("section", "it gives the cards under it a tag and a context line")
        else:
            yield number, ("text", "it has no marker, and is part of no question or answer")
        start += len(line) + 1


def _read_under_settings(doc: Document, text: str) -> dict[int, str]:
    """For each line at which a card could start, the first syntax that would read it."""
    lines: dict[int, str] = {}
    for syntax in reversed(_SYNTAXES):
        other = read_document(text, doc.source, replace(doc.settings, files={"*": {"syntax": syntax}}), ())
        lines |= {other.locate(raw.start).line: syntax for raw, _ in sorted(other.raw_cards) if raw.answer}
    return lines
