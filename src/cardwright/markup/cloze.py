"""Blanks in a card's Markdown: `{{c1::text}}`, `{{c1::text::hint}}`, `{{c1,2::text}}`, perhaps nested."""

import re
from collections.abc import Callable
from typing import NamedTuple

from cardwright.markup.spans import mask

AUTOMATIC = 0
"""The number of a blank whose author gave none; `identity` gives it one that lasts."""
MAX_NUMBER = 500
"""Anki makes no more cards than this from one note."""

OPENER = re.compile(r"\{\{[cC](\d{1,6}(?:,\d{1,6}){0,20})::")
_TOKEN = re.compile(rf"{OPENER.pattern}|\\[{{}}]|[{{}}]|::")


class Blank(NamedTuple):
    numbers: tuple[int, ...]
    start: int
    body_start: int
    body_end: int
    """The hint, if any, lies between this and `end`."""
    end: int

    def body(self, text: str) -> str:
        return text[self.body_start : self.body_end]


class _Open:
    def __init__(self, opener: re.Match[str]) -> None:
        self.opener = opener
        self.braces = 0
        self.hint_at: int | None = None


def find_blanks(text: str) -> list[Blank]:
    """The closed blanks outside code and math, in order of their start."""
    if "::" not in text:
        return []
    masked = mask(text)
    blanks, resume = [], 0
    stack: list[_Open] = []
    for token in _TOKEN.finditer(masked):
        at = token.start()
        if token[1]:
            stack.append(_Open(token))
        elif not stack or at < resume:
            continue
        elif token[0] == "::":
            stack[-1].hint_at = stack[-1].hint_at or at
        elif token[0] == "{":
            stack[-1].braces += 1
        elif token[0] == "}" and stack[-1].braces:
            stack[-1].braces -= 1
        elif masked.startswith("}}", at):
            closed, resume = stack.pop(), at + 2
            numbers = tuple(map(int, closed.opener[1].split(",")))
            blanks.append(
                Blank(numbers, closed.opener.start(), closed.opener.end(), closed.hint_at or at, resume)
            )
    return sorted(blanks, key=lambda blank: blank.start)


def rewrite_blanks(text: str, rewrite: Callable[[Blank, str, str], str]) -> str:
    """Replace each blank by `rewrite(blank, body, hint)`; the blanks nested in a body are replaced first."""
    blanks = find_blanks(text)[::-1]

    def between(start: int, end: int) -> str:
        pieces = []
        while blanks and blanks[-1].start < end:
            blank = blanks.pop()
            body = between(blank.body_start, blank.body_end)
            hint = between(min(blank.body_end + 2, blank.end - 2), blank.end - 2)
            pieces += [text[start : blank.start], rewrite(blank, body, hint)]
            start = blank.end
        return "".join(pieces) + text[start:end]

    return between(0, len(text))


def revealed(text: str) -> str:
    return rewrite_blanks(text, lambda _, body, hint: body)
