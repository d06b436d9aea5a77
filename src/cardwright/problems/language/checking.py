"""Evaluates `check` lines numerically, with more digits where a few leave them in doubt."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import mpmath

from cardwright.problems.agreement import LOOSEST
from cardwright.problems.composite import Complex, Expression
from cardwright.problems.errors import TooFewDigits, Unsure
from cardwright.problems.language.arrays import Array, Interval, Value, components, with_components
from cardwright.problems.language.evaluation import Scope, names_in
from cardwright.problems.language.functions import paired, truth
from cardwright.problems.language.numeric import Budget, Numeric, Scalar
from cardwright.problems.language.points import Found, Point, at_points
from cardwright.problems.language.syntax import Node
from cardwright.problems.values import WHOLE_BELOW

_FEWEST_DIGITS = 40
_MORE_DIGITS = (0, 40, 100, 200)
_FINER = 32
_POINTS = 4
UNSETTLED = "its value keeps changing as digits are added"


class EquationSides(NamedTuple):
    """The two sides of an equation, as numbers."""

    left: Value
    right: Value
    error: Scalar
    """The relative error of a single step in working them out."""
    pairs: list[tuple[Scalar, Scalar]]
    """The real numbers that must be equal. With symbols, they are taken at several points."""
    where: str
    """The point at which `left` and `right` are taken, if there is one."""


class Checker:
    """Serves one problem, and works out no formula twice for the same values."""

    def __init__(self, budget: Budget, symbols_in: Callable[[Node], list[str]]) -> None:
        self.budget, self.digits, self._symbols_in = budget, _FEWEST_DIGITS, symbols_in
        self._known: dict[tuple[object, ...], tuple[Value, Scalar]] = {}

    def ask_for(self, digits: int) -> None:
        """A numerical method keeps a quarter of the working digits, and solving keeps half of those."""
        self.digits = max(_FEWEST_DIGITS, 8 * digits)

    def failure(self, check: Node, values: Mapping[str, Value]) -> str | None:
        """Why the check fails, if it does so whatever the precision of the answers. Raises `Unsure`."""
        if check.head != "==":
            results = self._at_points(
                check, lambda at: truth(self._evaluate(check, values, self.digits, at)[0])
            )
            return None if all(results) else "it does not hold"
        before, zeros = None, set[int]()
        for now in self.ever_finer(check, values):
            if not (pairs := now.pairs):
                return None if now.left == now.right else _described(now)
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

    def ever_finer(self, equation: Node, values: Mapping[str, Value]) -> Iterator[EquationSides]:
        for more in _MORE_DIGITS:
            try:
                yield self._sides(equation, values, self.digits + more)
            except TooFewDigits:
                if more == _MORE_DIGITS[-1]:
                    raise

    def _sides(self, equation: Node, values: Mapping[str, Value], digits: int) -> EquationSides:
        def sides_at(point: Point) -> EquationSides:
            (left, error), (right, other) = (
                self._evaluate(x, values, digits, point) for x in equation.arguments
            )
            where = "".join(f"at {name} = {float(x)}, " for name, x in point.items())
            return EquationSides(
                left, right, max(error, other), paired(Numeric(self.budget, digits), left, right), where
            )

        def holds(sides: EquationSides) -> bool:
            return all(is_close(*pair) for pair in sides.pairs) if sides.pairs else sides.left == sides.right

        found = self._at_points(equation, sides_at)
        if len(found) == 1:
            return found[0]
        worst = min(found, key=holds)
        return worst._replace(pairs=[pair for sides in found for pair in sides.pairs])

    def _at_points(self, check: Node, result_at: Callable[[Point], Found]) -> list[Found]:
        symbols = self._symbols_in(check)
        found = at_points(symbols, _POINTS, result_at)
        if symbols and len(found) < _POINTS:
            raise Unsure(f"too few values of `{symbols[0]}` were found at which it can be worked out")
        return [result for _, result in found]

    def _evaluate(
        self, formula: Node, values: Mapping[str, Value], digits: int, point: Point
    ) -> tuple[Value, Scalar]:
        used = {name: values[name] for name in sorted(names_in(formula) & values.keys())}
        if (key := (formula, digits, *used.values(), *point.items())) not in self._known:
            m = Numeric(self.budget, digits)
            scope = Scope(m, {name: _to_floats(m, value) for name, value in used.items()})
            scope = scope.binding({name: m.number(x) for name, x in point.items()})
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
    sides = list(zip(now, before, strict=True))
    are_settled = all(is_close(x, y) or abs(x) <= abs(y) * shrinkage for x, y in sides)
    return not is_close(*now) and are_settled and any(x and is_close(x, y) for x, y in sides)


def _to_floats(m: Numeric, value: Value) -> Value:
    """An expression stays, to be worked out where its symbols have values."""
    return with_components(
        value, (x if isinstance(x, Expression) else m.from_exact(x) for x in components(value))
    )


def _described(sides: EquationSides) -> str:
    return f"{sides.where}the left side is {_shown(sides.left)}, but the right side is {_shown(sides.right)}"


def _shown(value: Value) -> str:
    if isinstance(value, Array | Interval):
        return f"[{', '.join(map(_shown, value.entries))}]"
    if isinstance(value, Complex):
        return "{} + {}i".format(*map(_shown, value.parts)).replace("+ -", "- ")
    return f"“{value}”" if isinstance(value, str | bool) else mpmath.nstr(value, 13).removesuffix(".0")
