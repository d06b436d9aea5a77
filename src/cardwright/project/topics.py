"""Finds the built-in problems that fit a project's notes, by each generator's topic words."""

import re
from collections.abc import Iterable, Iterator, Set
from itertools import islice
from typing import NamedTuple

from cardwright.model import Card, Location
from cardwright.project.cache import Cache, Slot
from cardwright.project.load import Loaded
from cardwright.project.sources import File
from cardwright.read.text import text_of
from cardwright.stock import stock_cards, used_generator

_NEAR = 400
"""How many characters from the first topic word the others may be: about a card, or a paragraph."""
_MOST_PLACES = 200
_BYTES_FOR_A_BUILD = 60_000
_MENTIONED = Slot("", "mentioned suggest")
_ONLY_WORDS = bytes(byte if chr(byte).isalnum() or byte > 127 or byte == 10 else 32 for byte in range(256))


class Suggestion(NamedTuple):
    name: str
    """Of the generator."""
    location: Location
    text: str
    """The line that the problem fits."""


def used_generators(cards: Iterable[Card]) -> set[str]:
    return {used_generator(card.numbers.text) for card in cards if card.numbers} & stock_cards().keys()


def is_time_to_mention(loaded: Loaded, grown: Set[str], cache: Cache, encoding: str) -> bool:
    """True once, for a project that uses no built-in problem though one fits.

    So that builds stay quick, it looks only at the start of the files in `grown`, which have new cards.
    """
    if not grown or cache.get(_MENTIONED, "always", bool) or used_generators(loaded.cards):
        return False
    files, left = [], _BYTES_FOR_A_BUILD
    for file in loaded.files.values():
        if left > 0 and file.source.shown in grown:
            files.append(file._replace(data=file.data[:left]))
            left -= len(file.data)
    if fits := bool(fitting(files, encoding)):
        cache.put(_MENTIONED, "always", True)
    return fits


def fitting(files: Iterable[File], encoding: str) -> list[Suggestion]:
    """For each generator, the line that has the most of its topic words; in the order of the notes."""
    topics = {name: list(map(_phrases, card.topics)) for name, card in stock_cards().items()}
    best: dict[str, tuple[tuple[int, int], tuple[int, int], Suggestion]] = {}
    for order, file in enumerate(files):
        lines = text_of(file.data, encoding).split("\n")
        # A generator's own card would lead on to its neighbours, and those to theirs.
        for card in (card for card in file.reading.cards if card.numbers and used_generators([card])):
            lines[card.location.line - 1 : card.end_line] = [""] * (card.end_line - card.location.line + 1)
        words = _words("\n".join(lines))
        flat = words.replace(b"\n", b" ")
        for name, groups in topics.items():
            if places := list(_places(groups, words, flat)):
                score, at = max(places, key=lambda place: (place[0], -place[1]))
                if name not in best or score > best[name][0]:
                    line = words.count(b"\n", 0, at + 1)
                    found = Suggestion(name, Location(file.source.shown, line + 1), lines[line].strip())
                    best[name] = score, (order, line), found
    return [found for *_, found in sorted(best.values(), key=lambda entry: entry[1])]


def _words(text: str) -> bytes:
    """In lower case, with one space between words and no signs. Bytes are much quicker to search."""
    text = text.lower().replace("–", " ").replace("‑", " ").replace("’", " ").replace("—", " ")
    lines = text.encode(errors="replace").translate(_ONLY_WORDS, delete=b"*").split(b"\n")
    return b" %b " % b"\n".join([b" ".join(line.split()) for line in lines])


def _phrases(listed: str) -> list[bytes]:
    return [_words(phrase)[: None if phrase.endswith(".") else -1] for phrase in listed.split(", ")]


def _places(groups: list[list[bytes]], words: bytes, flat: bytes) -> Iterator[tuple[tuple[int, int], int]]:
    """Each place with all the groups near it, scored by the groups on its line and the phrases near it."""
    for phrase in (phrase for phrase in groups[0] if phrase in flat):
        for found in islice(re.finditer(phrase, flat), _MOST_PLACES):
            start, end = max(found.start() - _NEAR, 0), found.end() + _NEAR
            near = [sum(other in flat[start:end] for other in group) for group in groups]
            if all(near):
                start = max(start, words.rfind(b"\n", start, found.start() + 1))
                line = flat[start : found.end() + len(words[found.end() : end].partition(b"\n")[0]) + 1]
                yield (
                    (sum(any(other in line for other in group) for group in groups), sum(near)),
                    found.start(),
                )
