"""Which of several answers a set of equations determines, as x + y = 5 and x − y = 1 do both."""

from collections.abc import Mapping, Sequence

from cardwright.problems.agreement import is_close
from cardwright.problems.language.arrays import Array, Interval, Value, entries
from cardwright.problems.language.checking import to_floats
from cardwright.problems.language.compiling import Step
from cardwright.problems.language.evaluation import Scope
from cardwright.problems.language.functions import paired
from cardwright.problems.language.numeric import Budget, Numeric, Scalar

_DIGITS = (20, 30)
_STEP = 1e-6
_NEGLIGIBLE = 1e-5


def determined(
    unknowns: Sequence[str],
    equations: Sequence[Step],
    steps: Sequence[Step],
    values: Mapping[str, Value],
    budget: Budget,
) -> list[str]:
    """The unknowns in which no small error can be made up for by errors in the others.

    `steps` are the intermediate values by way of which the equations depend on the unknowns.
    """
    import numpy

    places = [(name, at) for name in unknowns for at in range(len(entries(values[name])))]
    rough, fine = (_slopes(Numeric(budget, digits), places, equations, steps, values) for digits in _DIGITS)
    # What changes with the number of digits is rounding error.
    rows = [
        [slope if is_close(slope, other) else 0 for slope, other in zip(*pair, strict=True)]
        for pair in zip(fine, rough, strict=True)
    ]
    table = numpy.array([[float(slope / max(map(abs, row))) for slope in row] for row in rows if any(row)])
    if not table.size:
        return []
    _, sizes, directions = numpy.linalg.svd(table)
    unnoticed = abs(directions[(sizes > _NEGLIGIBLE).sum() :]).max(axis=0, initial=0)
    loose = {name for (name, _), error in zip(places, unnoticed, strict=True) if error > _NEGLIGIBLE}
    return [name for name in unknowns if name not in loose]


def _slopes(
    m: Numeric,
    places: list[tuple[str, int]],
    equations: Sequence[Step],
    steps: Sequence[Step],
    values: Mapping[str, Value],
) -> list[tuple[Scalar, ...]]:
    """For each equation, how the gap between its sides responds to a relative error in each place."""
    floats = {name: to_floats(m, value) for name, value in values.items()}

    def gaps(name: str, at: int, error: float) -> list[Scalar]:
        number = entries(floats[name])[at]
        changed = {**floats, name: with_entry(floats[name], at, number + (abs(number) or 1) * error)}
        scope = Scope(m, changed)
        for step in steps:
            changed[step.names[0]] = scope.evaluate(step.tree)
        sides = [[scope.evaluate(side) for side in step.tree.arguments] for step in equations]
        return [x - y for left, right in sides if not isinstance(left, str) for x, y in paired(left, right)]

    columns = [
        [up - down for up, down in zip(gaps(*place, _STEP), gaps(*place, -_STEP), strict=True)]
        for place in places
    ]
    return list(zip(*columns, strict=True))


def with_entry(value: Value, at: int, number: Scalar) -> Value:
    if not isinstance(value, Array | Interval):
        return number
    return value._replace(entries=(*value.entries[:at], number, *value.entries[at + 1 :]))
