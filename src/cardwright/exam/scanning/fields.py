"""The kinds of field on an answer sheet. Lengths are in millimetres, from the field's top left corner.

Printed sheets must stay readable, so nothing here may change without a new `codes.LAYOUT`.
"""

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from cardwright.model import NumberAnswer
from cardwright.model.answer import WrittenAnswer
from cardwright.model.box import part_letter
from cardwright.model.marking import mark

RADIUS = 2.0
FIELD_WIDTH = 60.0
NONE, ALL, HALF = "none", "all", "+½"

_GRID_PITCH, _ROW_PITCH, _LINE_HEIGHT, _INDENT, _PER_LINE = 4.9, 6.0, 7.0, 12.0, 8
_PLACES, _EXPONENT_PLACES = 8, 2
_DIGITS = "0123456789"
_NUMBER = re.compile(r"(-?)([0-9]+/[0-9]+|[0-9]+\.?[0-9]*|\.[0-9]+)(?:e(-?)([0-9]+))?")


class FieldKind(StrEnum):
    CHOICE = "choice"
    WORDS = "words"
    NUMBER = "number"
    POINTS = "points"


class Bubble(NamedTuple):
    x: float
    y: float
    value: str
    group: int = 0
    """A column of a grid, or a place of the points. At most one bubble of a group is to be filled."""


class Shape(NamedTuple):
    kind: FieldKind
    height: float
    bubbles: tuple[Bubble, ...]
    boxes: tuple[tuple[float, float], ...] = ()
    """For each column of a grid, the centre of the box in which its character is written."""


@cache
def choice_row(count: int, with_none: bool) -> Shape:
    bubbles = _in_lines([part_letter(at).upper() for at in range(count)], 0, 3.5)
    if with_none:
        bubbles.append(Bubble(_INDENT, bubbles[-1].y + _LINE_HEIGHT, NONE))
    return Shape(FieldKind.CHOICE, bubbles[-1].y + 6, tuple(bubbles))


@cache
def word_list(words: tuple[str, ...]) -> Shape:
    bubbles = tuple(Bubble(_INDENT, 3.5 + at * _ROW_PITCH, word) for at, word in enumerate(words))
    return Shape(FieldKind.WORDS, bubbles[-1].y + 6, bubbles)


@cache
def points_row(points: float) -> Shape:
    """The filled bubbles are added up: hundreds, tens, ones and a half."""
    whole = int(points + 1e-9)
    ones = [str(value) for value in range(min(whole, 9) + 1)] + [ALL] * (points - whole > 1e-9)
    places = [[str(value) for value in range(unit, min(whole, 10 * unit) + 1, unit)] for unit in (100, 10)]
    bubbles: list[Bubble] = []
    for group, values in enumerate([places[0], places[1][:9], ones + [HALF] * (points > 0.5)]):
        bubbles += _in_lines(values, group, bubbles[-1].y + _LINE_HEIGHT if bubbles else 7.5)
    bubbles = [each._replace(group=3) if each.value == HALF else each for each in bubbles]
    return Shape(FieldKind.POINTS, bubbles[-1].y + 6, tuple(bubbles))


def _in_lines(values: Sequence[str], group: int, y: float) -> list[Bubble]:
    """One character is printed in its bubble. More stand beside it, and take another bubble's room."""
    bubbles, used = [], 0
    for value in values:
        room = min(len(value), 2)
        if used + room > _PER_LINE:
            used, y = 0, y + _LINE_HEIGHT
        bubbles.append(Bubble(_INDENT + used * _ROW_PITCH, y, value, group))
        used += room
    return bubbles


def _grid() -> Shape:
    inner = ["/." + _DIGITS] * (_PLACES - 2)
    columns = ["-", " ." + _DIGITS, *inner, "  " + _DIGITS, "-", *["  " + _DIGITS] * _EXPONENT_PLACES]
    across = [2.5 + at * _GRID_PITCH + 1.1 * (at > _PLACES) for at in range(len(columns))]
    bubbles = [
        Bubble(across[column], 13 + row * _GRID_PITCH, symbol, column)
        for column, symbols in enumerate(columns)
        for row, symbol in enumerate(symbols)
        if symbol != " "
    ]
    return Shape(FieldKind.NUMBER, 71, tuple(bubbles), tuple((x, 6.6) for x in across))


GRID = _grid()
"""Every number has this one grid, so its shape says nothing about the answer, and no correction moves it."""


def read_grid(columns: Sequence[str]) -> str | None:
    """The number that the columns spell, each with a character or a space; None if they spell none."""
    sign, digits, exponent_sign, exponent = (
        "".join(columns[start:end]).strip()
        for start, end in ((0, 1), (1, _PLACES + 1), (_PLACES + 1, _PLACES + 2), (_PLACES + 2, None))
    )
    text = sign + digits + (f"e{exponent_sign}{exponent}" if exponent_sign or exponent else "")
    is_number = _NUMBER.fullmatch(text) and not re.search(r"/(0+$|.*e)", text)
    return text if is_number or not text else None


def in_grid(answer: WrittenAnswer | None) -> str | None:
    """A character or a space for each column, such that they are marked as this answer, if it fits."""
    if not isinstance(answer, NumberAnswer):
        return None
    rounded = (f"{answer.value:.{places}e}" for places in range(_PLACES - 1))
    for text in (answer.plain, re.sub(r"\b0\.", ".", answer.plain), *rounded):
        if number := _NUMBER.fullmatch(re.sub(r"e[-+]0+$|(?<=e)\+", "", text)):
            sign, digits, exponent_sign, exponent = number.groups("")
            columns = f"{sign:1}{digits:{_PLACES}}{exponent_sign:1}{exponent:{_EXPONENT_PLACES}}"
            fits = len(columns) == len(GRID.boxes) and columns[_PLACES] != "."
            if fits and mark(answer, number[0]).right:
                return columns
    return None
