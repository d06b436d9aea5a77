"""Chooses an axis: its range, its ticks and its grid."""

import math
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from cardwright.problems.errors import ProblemError
from cardwright.problems.plots.figure import AxisRequest
from cardwright.problems.plots.labels import plain_label

LETTER = 7.2
"""The width of a typical character, in pixels."""
_FINEST_GRID, _USUAL_GRID = 4.5, 9
_MARGIN = 0.04


class Axis(NamedTuple):
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]
    grid: Sequence[float]
    """The lines that have a number, or would if there were room."""
    fine_grid: Sequence[float]

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)


def choose_axis(
    request: AxisRequest, inside: Sequence[float], up_to: Sequence[float], length: float, is_level: bool
) -> Axis:
    """Values `inside` keep clear of the frame, and those in `up_to` may touch it. `length` is in pixels."""
    low, high = request.limits or _extent(inside, up_to, may_add_zero=not request.ticks)
    if high - low < 1e-9 * max(abs(low), abs(high), 1e-90):
        raise ProblemError("the range of an axis is too narrow to draw; plot the difference from one end")

    def fits(ticks: Sequence[tuple[float, str]]) -> bool:
        return all(
            (b - a) / (high - low) * length >= (LETTER * len(left + right) / 2 + 10 if is_level else 19)
            for (a, left), (b, right) in pairwise(ticks)
        )

    if request.step and (high - low) / request.step > length / 3:
        raise ProblemError("the step of an axis is too small for its range; make it larger")
    if request.ticks and not request.step:
        places = [
            (value, text or _numeral(value, 1)) for value, text in request.ticks if low <= value <= high
        ]
        are_words = any(text for _, text in request.ticks)
        return Axis(low, high, places if are_words else next(filter(fits, _thinnings(places))), (), ())
    are_whole = request.readable and not up_to and all(value % 1 == 0 for value in request.readable)
    steps = round_steps(max((high - low) / 13, 1 if are_whole and high - low > 2 else 0))
    step = request.step or next(step for step in steps if fits(_numbered(low, high, step)))
    finest = (_FINEST_GRID if request.readable else _USUAL_GRID) * (high - low) / length
    fine = _fine_step(step, request.readable or [1], finest)
    if not request.limits:
        low = low if low in up_to and is_level else math.floor(low / fine + 1e-9) * fine
        high = high if high in up_to and is_level else math.ceil(high / fine - 1e-9) * fine
    ticks = next(filter(fits, _thinnings(_numbered(low, high, step)))) if request.step else None
    grid = _multiples(low, high, step)
    return Axis(
        low, high, ticks or _numbered(low, high, step), grid, _multiples(low, high, fine) * (fine < step)
    )


def round_steps(least: float) -> Iterator[float]:
    """1, 2 and 5 times the powers of ten, from `least` upwards."""
    for exponent in count(math.floor(math.log10(least))):
        yield from (step for digit in (1, 2, 5) if (step := float(f"{digit}e{exponent}")) >= least)


def _extent(inside: Sequence[float], up_to: Sequence[float], may_add_zero: bool) -> tuple[float, float]:
    values = [*inside, *up_to] or [0, 1]
    low, high = min(values), max(values)
    if high - low <= 1e-12 * max(abs(low), abs(high)):
        return min(0, 1.5 * low) if low else -1, max(0, 1.5 * high) if high else 1
    span = high - low
    if low not in up_to and low:
        low = 0 if 0 < low < span and may_add_zero else low - _MARGIN * span
    if high not in up_to and high:
        high = 0 if -span < high < 0 and may_add_zero else high + _MARGIN * span
    return low, high


def _fine_step(step: float, readable: Sequence[float], finest: float) -> float:
    """The coarsest round part of `step` on which the most values lie, if it is not too fine to count."""
    parts = [step, *(step / divisor for divisor in (2, 5, 10) if step / divisor >= finest)]
    return max(parts, key=lambda part: sum(abs(x / part - round(x / part)) < 1e-6 for x in readable))


def _multiples(low: float, high: float, step: float) -> list[float]:
    return [at * step for at in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def _numbered(low: float, high: float, step: float) -> list[tuple[float, str]]:
    twelfths = round(step / math.pi * 12, 9)
    is_in_pi, size = 0 < twelfths < 100 and twelfths % 1 == 0, max(-low, high)
    return [(x, _in_pi(x) if is_in_pi else _numeral(x, size)) for x in _multiples(low, high, step)]


def _thinnings(ticks: Sequence[tuple[float, str]]) -> Iterator[Sequence[tuple[float, str]]]:
    """Every tick, then every second and so on. The one nearest to 0 stays."""
    anchor = min(range(len(ticks)), key=lambda at: abs(ticks[at][0]), default=0)
    return (ticks[anchor % int(stride) :: int(stride)] for stride in round_steps(1))


def _numeral(value: float, size: float) -> str:
    """The numbers of one axis share a power of ten, if their `size` calls for one."""
    exponent = 0 if 1e-3 <= size < 1e6 or not value else math.floor(math.log10(size))
    power = plain_label(f"×10^{exponent}") if exponent else ""
    return f"{value / 10.0**exponent + 0.0:.12g}{power}".replace("-", "−")


def _in_pi(value: float) -> str:
    twelfths = round(value / math.pi * 12)
    top, bottom = abs(twelfths) // math.gcd(twelfths, 12), 12 // math.gcd(twelfths, 12)
    return f"{'−' * (value < 0)}{top if top > 1 else ''}π{f'/{bottom}' * (bottom > 1)}" if top else "0"
