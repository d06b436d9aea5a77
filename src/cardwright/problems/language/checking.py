"""Evaluates `check` lines numerically, with more digits where a few leave them in doubt."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

import mpmath

from cardwright.problems.agreement import LOOSEST
from cardwright.problems.errors import TooFewDigits, Unsure
from cardwright.problems.language.arrays import Array, Interval, Value
from cardwright.problems.language.evaluation import Scope, names_in
from cardwright.problems.language.functions import paired, truth
from cardwright.problems.language.numeric import Budget, Numeric, Scalar
from cardwright.problems.language.syntax import Node
from cardwright.problems.values import WHOLE_BELOW, evaluate, is_infinite, real

_FEWEST_DIGITS = 40
_MORE_DIGITS = (0, 40, 100, 200)
_FINER = 32
UNSETTLED = "its value keeps changing as digits are added"


class Sides(NamedTuple):
    """The two sides of an equation, as numbers."""

    left: Value
    right: Value
    error: Scalar
    """The relative error of a single step in working them out."""

    @property
    def pairs(self) -> list[tuple[Scalar, Scalar]]:
        return [] if isinstance(self.left, str) else paired(self.left, self.right)


class Checker:
    """Serves one problem, and works out no formula twice for the same values."""

    def __init__(self, budget: Budget) -> None:
        self.budget, self.digits = budget, _FEWEST_DIGITS
        self._known: dict[tuple[object, ...], tuple[Value, Scalar]] = {}

    def ask_for(self, digits: int) -> None:
        """A numerical method keeps a quarter of the working digits, and solving keeps half of those."""
        self.digits = max(_FEWEST_DIGITS, 8 * digits)

    def failure(self, check: Node, values: Mapping[str, Value]) -> str | None:
        """Why the check fails, if it does so whatever the precision of the answers. Raises `Unsure`."""
        if check.head != "==":
            return None if truth(self._evaluate(check, values, self.digits)[0]) else "it does not hold"
        before, zeros = None, set[int]()
        for now in self.ever_finer(check, values):
            if isinstance(now.left, str) and isinstance(now.right, str):
                return None if now.left == now.right else _described(now)
            pairs = paired(now.left, now.right)
            doubtful = {at for at, (x, y) in enumerate(pairs) if not (x and is_close(x, y))} - zeros
            if before:
                # Rounding error shrinks as digits are added; a true 5.4e-63 stays, and is no match for 0.
                earlier, shrinkage = before.pairs, (now.error / before.error) ** 0.75
                zeros |= {at for at in doubtful if _vanish(pairs[at], earlier[at], shrinkage)}
                if any(_stay_apart(pairs[at], earlier[at], shrinkage) for at in doubtful - zeros):
                    return _described(now)
            if doubtful <= zeros:
                return None
            before = now
        raise Unsure(UNSETTLED)

    def gaps(self, equation: Node, values: Mapping[str, Value], finer: bool) -> list[Scalar]:
        """The differences between the sides, entry by entry. Rounding error shrinks if they are `finer`."""
        return [x - y for x, y in self._sides(equation, values, self.digits + _FINER * finer).pairs]

    def has_gap(self, equation: Node, values: Mapping[str, Value]) -> bool:
        """Whether the sides differ by anything more than rounding error, however little."""
        pairs = zip(self.gaps(equation, values, False), self.gaps(equation, values, True), strict=True)
        return any(fine and abs(rough - fine) <= abs(fine) / 100 for rough, fine in pairs)

    def ever_finer(self, equation: Node, values: Mapping[str, Value]) -> Iterator[Sides]:
        for more in _MORE_DIGITS:
            try:
                yield self._sides(equation, values, self.digits + more)
            except TooFewDigits:
                if more == _MORE_DIGITS[-1]:
                    raise

    def _sides(self, equation: Node, values: Mapping[str, Value], digits: int) -> Sides:
        (left, error), (right, other) = (self._evaluate(side, values, digits) for side in equation.arguments)
        return Sides(left, right, max(error, other))

    def _evaluate(self, formula: Node, values: Mapping[str, Value], digits: int) -> tuple[Value, Scalar]:
        used = {name: values[name] for name in sorted(names_in(formula) & values.keys())}
        if (key := (formula, digits, *used.values())) not in self._known:
            m = Numeric(self.budget, digits)
            scope = Scope(m, {name: _to_floats(m, value) for name, value in used.items()})
            self._known[key] = scope.evaluate(formula), m.error
        return self._known[key]


def is_close(expected: Scalar, actual: Scalar) -> bool:
    size = abs(expected)
    if size == math.inf:
        return bool(expected == actual)
    allowed = size * float(LOOSEST)
    if 1 <= size < WHOLE_BELOW and expected == int(expected):
        allowed = min(allowed, 0.25)  # A count that is off by one must not pass.
    return bool(abs(actual - expected) <= allowed)


def _vanish(now: tuple[Scalar, Scalar], before: tuple[Scalar, Scalar], shrinkage: Scalar) -> bool:
    return all(abs(x) <= abs(y) * shrinkage < math.inf for x, y in zip(now, before, strict=True))


def _stay_apart(now: tuple[Scalar, Scalar], before: tuple[Scalar, Scalar], shrinkage: Scalar) -> bool:
    """Whether the sides differ, and each either keeps its value or vanishes."""
    settled = (is_close(x, y) or abs(x) <= abs(y) * shrinkage for x, y in zip(now, before, strict=True))
    return (
        not is_close(*now)
        and all(settled)
        and any(x and is_close(x, y) for x, y in zip(now, before, strict=True))
    )


def _to_floats(m: Numeric, value: Value) -> Value:
    if isinstance(value, Array | Interval):
        return value._replace(entries=tuple(_to_floats(m, entry) for entry in value.entries))
    if isinstance(value, str):
        return value
    if is_infinite(value):
        return m.mp.mpf(real(value))
    m.budget.spend(1 if value.is_Rational else 100)
    return m.number(Fraction(real(value)) if value.is_Rational else evaluate(value, m.digits))


def _described(sides: Sides) -> str:
    return f"the left side is {_shown(sides.left)}, but the right side is {_shown(sides.right)}"


def _shown(value: Value) -> str:
    if isinstance(value, Array | Interval):
        return f"[{', '.join(map(_shown, value.entries))}]"
    return f"“{value}”" if isinstance(value, str) else mpmath.nstr(value, 13).removesuffix(".0")
