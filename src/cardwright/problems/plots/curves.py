"""Follows a curve: how far it reaches, and where it has poles, jumps and gaps."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise

from cardwright.problems.plots.figure import Curve, Point

_STRETCHES = 40
_VISIBLE_HALVINGS, _MOST_HALVINGS = 5, 18
_FLAT, _JUMP, _LONGEST = 0.3, 1.5, 20
"""In pixels: a bend that does not show, a gap that does, and the most that may lie between two samples."""


def samples(curve: Curve) -> list[float]:
    """Unevenly spaced, so that they cannot keep in step with a wave."""
    inner = ((at + 0.3 * math.sin(at * at)) / _STRETCHES for at in range(1, _STRETCHES))
    return [curve.start, *(curve.start + share * (curve.end - curve.start) for share in inner), curve.end]


def extent(curve: Curve, axis: int) -> list[float]:
    """The least and greatest value of a coordinate. Towards a pole, it stops where the rest stays legible."""
    if curve.is_graph and axis == 0:
        return [curve.start, curve.end]
    found = sorted((point[axis], t) for t in samples(curve) if (point := curve.at(t)))
    middle = found[len(found) // 2][0]

    def limit(side: int) -> float:
        def height(t: float) -> float:
            point = curve.at(t) if curve.start <= t <= curve.end else None
            return side * (point[axis] - middle) if point else -math.inf

        ranked = found[::-side]
        peak, is_pole = _peak(height, ranked[0][1], (curve.end - curve.start) / _STRETCHES)
        return middle + side * (min(peak, 2.5 * height(ranked[len(found) // 10][1])) if is_pole else peak)

    return [limit(-1), limit(1)]


def _peak(height: Callable[[float], float], t: float, stretch: float) -> tuple[float, bool]:
    """The top of the hill that `t` is on, and whether it is a pole: one that falls away steeply close by."""
    for halvings in range(24):
        near = (t, t - stretch / 2**halvings, t + stretch / 2**halvings)
        t = max(near, key=height)
        if min(map(height, near)) >= 0.99 * height(t):
            return height(t), False
    beside = max(height(t - stretch / 4096), height(t + stretch / 4096))
    return height(t), beside < 0.9 * height(t)


def trace(curve: Curve, place: Callable[[Point], Point]) -> list[list[Point]]:
    """The curve's unbroken runs. `place` gives pixels, and keeps what is out of sight near the frame."""

    def pixel(t: float) -> Point | None:
        point = curve.at(t)
        return point and place(point)

    def between(s: float, a: Point | None, t: float, b: Point | None, depth: int) -> Iterator[Point | None]:
        """What follows `a`, up to `b`. None lifts the pen."""
        if depth == _MOST_HALVINGS:
            yield from [None, b] if a and b and math.dist(a, b) > _JUMP else [b]
            return
        middle = pixel(half := (s + t) / 2)
        if _is_straight(a, middle, b) if a and middle and b else not (a or middle or b):
            yield from (middle, b)
        elif depth >= _VISIBLE_HALVINGS and a and middle and b:
            # Detail this fine does not show. What matters is whether the steeper half holds a jump.
            if math.dist(a, middle) > math.dist(middle, b):
                yield from (*between(s, a, half, middle, depth + 1), b)
            else:
                yield from (middle, *between(half, middle, t, b, depth + 1))
        else:
            yield from between(s, a, half, middle, depth + 1)
            yield from between(half, middle, t, b, depth + 1)

    known = [(t, pixel(t)) for t in samples(curve)]
    runs: list[list[Point]] = [[]]
    for point in (known[0][1], *(p for left, right in pairwise(known) for p in between(*left, *right, 0))):
        if point:
            runs[-1].append(point)
        elif runs[-1]:
            runs.append([])
    return [_thinned(run) for run in runs if len(run) > 1]


def _is_straight(a: Point, middle: Point, b: Point) -> bool:
    halfway = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
    # A step that passes through the middle, as the sign function's does, lies on the chord too.
    is_upright = abs(a[1] - b[1]) > max(_JUMP, 50 * abs(a[0] - b[0]))
    return math.dist(middle, halfway) < _FLAT and math.dist(a, b) < _LONGEST and not is_upright


def _thinned(run: list[Point]) -> list[Point]:
    """Without the points that make no visible difference, by the method of Douglas and Peucker."""
    points = [complex(*point) for point in run]
    kept, waiting = {0, len(run) - 1}, [(0, len(run) - 1)]
    while waiting:
        first, last = waiting.pop()
        start, chord = points[first], points[last] - points[first]
        offsets = (point - start for point in points[first:last])
        strays = [abs(z - chord * min(max((z / chord).real, 0), 1) if chord else z) for z in offsets]
        if max(strays) > _FLAT / 2:
            kept.add(worst := first + strays.index(max(strays)))
            waiting += [(first, worst), (worst, last)]
    return [run[at] for at in sorted(kept)]
