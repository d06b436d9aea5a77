"""Top-level lists, also those that a paste from a web page has damaged."""

import re
from typing import NamedTuple

from cardwright.read.document import HEADING, STOP
from cardwright.read.text import outdent
from cardwright.read.wording import is_answer_label, is_title

_BULLET = r" {0,3}(?:[-*+•]|(?:\*\*(?=\d++\.\*\*))?\(?(\d{1,3}|[a-z])[.)](?:\*\*)?)[ \t]++"
_RUN_IN_BULLET = r"(?<=[.?!)\x01]) (?:[-•]|\d{1,3}\.) (?=[^\sa-z])"


class Item(NamedTuple):
    start: int
    body_start: int
    end: int
    number: str
    """Empty for a bullet."""

    def read(self, text: str) -> str:
        return outdent(text[self.body_start : self.end], self.body_start - self.start).strip()


def find_lists(masked: str) -> list[list[Item]]:
    """`masked` starts with a line break."""
    lists: list[list[Item]] = []
    bullet, stop = re.compile(_BULLET), re.compile(STOP)
    items: list[Item] = []
    start, previous, margin = 0, "", 0
    for line in masked.split("\n"):
        end = start + len(line)
        found = None if not line or stop.match(masked, start) else bullet.match(line)
        indent = len(line) - len(line.lstrip(" "))
        if found and items and items[-1].number.isdigit() and (found[1] or "").isalpha():
            items[-1] = items[-1]._replace(end=end)  # The parts or options of a numbered item.
        elif found and (not items or indent <= margin + 1):
            if not items or bool(items[-1].number) != bool(found[1]):
                lists.append(items := [])
            items.append(Item(start, start + found.end(), end, found[1] or ""))
            margin = indent
        elif items and line:
            if _continues(line, previous, masked[end + 1 : end + 2]) and not stop.match(masked, start):
                items[-1] = items[-1]._replace(end=end)
            else:
                items = []
        start, previous = end + 1, line
    return lists


def _continues(line: str, previous: str, next_character: str) -> bool:
    """In Markdown any text right under an item is part of it; but in a paste, that may be the next title."""
    if line[0] in " \t\x01\x03":
        return True
    if not previous or line.startswith(("<", ">")) or re.match(HEADING, line) or is_answer_label(line):
        return False
    is_whole = previous.endswith((".", "?", "!", ")")) or line[0].isdigit()
    return not (is_whole and is_title(line) and not next_character.islower())


def part_numbered(item: Item, masked: str) -> list[Item]:
    """`1. b 2. a 3. c` on one line, as answer keys are printed."""
    items = [item]
    for found in re.compile(r"[,;]?[ \t](\d{1,3})[.)] ").finditer(masked, item.body_start, item.end):
        if item.number.isdigit() and int(found[1]) == int(items[-1].number) + 1:
            items[-1] = items[-1]._replace(end=found.start())
            items.append(Item(found.start(1), found.end(), item.end, found[1]))
    return items


def part_run_together(item: Item, masked: str) -> list[Item]:
    """The items that `item` holds if each bullet after the end of a sentence starts another."""
    items = [item]
    for found in re.compile(_RUN_IN_BULLET).finditer(masked, item.body_start, item.end):
        items[-1] = items[-1]._replace(end=found.start())
        items.append(Item(found.start() + 1, found.end(), item.end, ""))
    return items
