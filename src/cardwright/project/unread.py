"""Cards whose text is still in their file, though it no longer reads as a card. They are not removed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from cardwright.files import path_in, shown
from cardwright.identity.lock import Entry
from cardwright.identity.wording import Wording
from cardwright.markup.spans import SpanKind, join, kind_of, split
from cardwright.model import Card, Diagnostic, Location, excerpt, warning
from cardwright.project.root import Project
from cardwright.project.sources import File
from cardwright.read.text import text_of

_WORD = re.compile(r"\w+")
_DELETED = re.compile(r"DELETE\s+(?:<!--\s*)?ID:\s*(\w+)")
"""How users of Obsidian_to_Anki remove a card and keep its text."""
_RUN = 3
_TELLING_WORDS = 4
"""A question shorter than this may stand in any prose, so the start of its answer must be there too."""

Runs = dict[tuple[str, ...], int]
"""Each run of a few words in a text, with the line on which it first starts."""


def still_written(
    project: Project, missing: Sequence[Entry], files: Mapping[str, File], said: Sequence[Diagnostic]
) -> tuple[dict[str, Entry], list[Diagnostic]]:
    """Those of `missing` to keep, by id, and a warning for each file. `said` is what reading has reported."""
    by_file = defaultdict(list)
    for entry in missing:
        by_file[entry.wording.file].append(entry)
    reported = {found.location.file for found in said} if missing else set()
    kept, warnings = dict[str, Entry](), []
    for name, entries in by_file.items():
        where, text = shown(path_in(project.root, name)), _text_of(files.get(name), project)
        if text is None:
            # The file is gone or excluded, or else it cannot be read, and a message says why.
            kept |= {entry.id: entry for entry in entries if where in reported}
            continue
        deleted = set(_DELETED.findall(text))
        undeleted = [entry for entry in entries if entry.wording.pin not in deleted]
        if found := list(_find(undeleted, _unread_lines(text, files[name].reading.cards))):
            kept |= {entry.id: entry for _, entry in found}
            line, first = min(found, key=lambda pair: pair[0])
            warnings.append(warning(Location(where, line), _message(first, len(found))))
    return kept, warnings


def _text_of(file: File | None, project: Project) -> str | None:
    try:
        return file and text_of(file.data, project.settings.encoding, errors="strict")
    except UnicodeError:
        return None


def _unread_lines(text: str, cards: Iterable[Card]) -> list[str]:
    """Lines that are part of a card or a comment are left empty. Commenting a card out removes it."""
    prose, spans = split(text)
    uncommented = ["\n" * span.count("\n") if kind_of(span) is SpanKind.COMMENT else span for span in spans]
    lines = join(prose, uncommented).split("\n")
    for card in cards:
        for first, written in ((card.location.line, card.written), (card.key_line, card.key_written)):
            for line in range(first, first + written.count("\n") + 1) if written else ():
                lines[min(line, len(lines)) - 1] = ""
    return lines


def _find(entries: Iterable[Entry], lines: Sequence[str]) -> Iterator[tuple[int, Entry]]:
    """Compares words alone, since a card's text has lost the markers, quotes and margins of its source."""
    numbered = [(word, number) for number, line in enumerate(lines, 1) for word in _WORD.findall(line)]
    words = [word for word, _ in numbered]
    runs: Runs = {
        tuple(words[at : at + length]): numbered[at][1]
        for at in reversed(range(len(words)))
        for length in range(1, _RUN + 1)
    }
    whole_lines = set(lines)
    for entry in entries:
        needed = list(chain.from_iterable(map(_runs_of, _needed_texts(entry.wording))))
        # A cloze that stands there as a plain sentence has had its blanks taken out on purpose.
        is_plain = entry.wording.cloze and whole_lines.issuperset(entry.wording.title.split("\n"))
        if needed and not is_plain and all(run in runs for run in needed):
            yield runs[needed[0]], entry


def _needed_texts(wording: Wording) -> list[str]:
    if wording.cloze:
        return re.split(r"\{\{c[\d,]+::|::|\}\}", wording.question)
    is_telling = len(_WORD.findall(wording.question)) >= _TELLING_WORDS
    return [wording.question] if is_telling else [wording.question, wording.answer.partition("\n")[0]]


def _runs_of(text: str) -> list[tuple[str, ...]]:
    words = _WORD.findall(text)
    return [tuple(words[at : at + _RUN]) for at in range(max(len(words) - _RUN, 0) + bool(words))]


def _message(first: Entry, count: int) -> str:
    title = f"“{excerpt(first.wording.title)}”"
    what = f"the card {title} is" if count == 1 else f"{count:,} cards, from {title} on, are"
    return (
        f"{what} still here but no longer read, so a build neither updates nor removes this text; "
        "undo the edit that changed how it is read, or delete it or comment it out"
    )
