"""Solves equations for the values in them, as x + y = 5 and x − y = 1 can be solved for both."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from cardwright.problems.language.arrays import Value, components
from cardwright.problems.language.checking import Checker
from cardwright.problems.language.numeric import Scalar
from cardwright.problems.language.syntax import Node
from cardwright.problems.values import magnitude, real

Shift = Callable[[dict[str, Value], str, int, Fraction], dict[str, Value]]
"""Gives all the values after an amount is added to one entry of one of them."""

_NEGLIGIBLE = 1e-5
_SVD_NOISE = 1e-9
_PROBE = 1e-4


def corrections(
    unknowns: Sequence[str],
    equations: Sequence[Node],
    values: dict[str, Value],
    shift: Shift,
    checker: Checker,
) -> dict[str, list[Fraction]]:
    """What must be added to each entry for the equations to hold, by one step of Newton's method.

    An unknown is left out if a small error in it could go unnoticed, or be made up for by the others.
    """
    import numpy

    places = [
        (name, at, Fraction(10) ** magnitude(Fraction(real(entry))))
        for name in unknowns
        for at, entry in enumerate(components(values[name]))
    ]

    def gaps(changed: Mapping[str, Value], finer: bool) -> list[Scalar]:
        return [gap for equation in equations for gap in checker.gaps(equation, changed, finer)]

    def rows(finer: bool) -> list[tuple[Scalar, ...]]:
        """For each equation, the gap between its sides, and then the gap's slope in each entry."""
        steps = 10 ** (checker.digits // 8) * (-10_000 if finer else 1)
        here = gaps(values, finer)
        moved = [gaps(shift(values, name, at, unit / steps), finer) for name, at, unit in places]
        return [
            (gap, *((other - gap) * steps for other in row)) for gap, *row in zip(here, *moved, strict=True)
        ]

    table, scales = [], {}
    for number, (rough, fine) in enumerate(zip(rows(finer=False), rows(finer=True), strict=True)):
        # What changes with the digits, or with the side from which it is seen, is noise or a kink.
        steady = [abs(x - y) <= abs(x) / 1000 for x, y in zip(fine, rough, strict=True)]
        row = [x if is_steady else 0 for x, is_steady in zip(fine, steady, strict=True)]
        scale = max(map(abs, row[1:]))
        if scale and all(steady[at] or abs(fine[at]) < scale * _SVD_NOISE for at in range(1, len(row))):
            table.append([float(max(min(x / scale, 1), -1)) for x in row])
            scales[number] = scale
    if not table:
        return {}
    gap, slopes = numpy.hsplit(numpy.array(table), [1])
    left, sizes, directions = numpy.linalg.svd(slopes, full_matrices=False)
    kept = sizes > _NEGLIGIBLE
    step = -directions[kept].T @ (left[:, kept].T @ gap[:, 0] / sizes[kept])
    step[abs(step) < _SVD_NOISE * abs(step).max()] = 0
    unnoticed = 1 - (directions[kept] ** 2).sum(axis=0) > _NEGLIGIBLE**2
    if unnoticed.any() and not gap.any() and kept.sum() + 1 == len(places) <= len(table):
        # At a double root, a move in the unnoticed direction opens a gap that no other move can close.
        moved = values
        for (name, at, unit), amount in zip(places, directions[-1].tolist(), strict=True):
            moved = shift(moved, name, at, unit * Fraction(amount * _PROBE))
        opened = gaps(moved, finer=True)
        scaled = numpy.array([float(opened[number] / scale) for number, scale in scales.items()])
        unnoticed &= abs(scaled - left[:, kept] @ (left[:, kept].T @ scaled)).max() < _PROBE**2 / 200
    loose = {name for (name, *_), is_loose in zip(places, unnoticed, strict=True) if is_loose}
    found: dict[str, list[Fraction]] = {name: [] for name in unknowns if name not in loose}
    for (name, _, unit), amount in zip(places, step.tolist(), strict=True):
        found.get(name, []).append(unit * Fraction(amount))
    return found
