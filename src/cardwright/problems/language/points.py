"""The values of symbols at which expressions are compared."""

import random
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import islice
from typing import TypeVar

from cardwright.problems.errors import TooFewDigits, Undefined

Point = dict[str, Fraction]
Found = TypeVar("Found")

MAX_SYMBOLS = 8
_SCALES = ("1", "3", "0.1", "11", "101", "0.01", "1001")
"""Small numbers come first. The others serve a formula that has no value there, such as ln(x − 9)."""
_POINTS_PER_SCALE = 32


def at_points(
    symbols: Collection[str], count: int, value_at: Callable[[Point], Found]
) -> list[tuple[Point, Found]]:
    """The first points at which there is a value, each with that value. There may be fewer."""

    def found() -> Iterator[tuple[Point, Found]]:
        for numbers in _candidates():
            point = dict(zip(sorted(symbols), numbers, strict=False))
            with suppress(Undefined, TooFewDigits):
                yield point, value_at(point)

    return list(islice(found(), count)) if symbols else [({}, value_at({}))]


@cache
def _candidates() -> list[list[Fraction]]:
    """Short decimals that are not round. Every other point is positive throughout."""
    uniform = random.Random("points").random
    sizes = [Fraction(size, 100) for size in range(23, 290) if size % 10 in (1, 3, 7, 9)]
    columns = [sorted(sizes, key=lambda _: uniform()) for _ in range(MAX_SYMBOLS)]

    def sign(at: int, place: int) -> int:
        return -1 if at % 2 and (not place or uniform() < 0.5) else 1

    return [
        [sign(at, place) * column[at] * Fraction(scale) for place, column in enumerate(columns)]
        for scale in _SCALES
        for at in range(_POINTS_PER_SCALE)
    ]
