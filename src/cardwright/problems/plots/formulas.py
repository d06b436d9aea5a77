"""The formulas of a plot, worked out in floats from a variant's exact values."""

from collections.abc import Callable, Iterable, Mapping

from cardwright.problems.composite import Complex
from cardwright.problems.errors import ProblemError, Undefined
from cardwright.problems.language.arrays import Array, Interval, Value, from_exact, scalar, symbols_in
from cardwright.problems.language.evaluation import CONSTANTS, DRAWS, Scope, names_in
from cardwright.problems.language.formula import with_substitutions
from cardwright.problems.language.numeric import Budget
from cardwright.problems.language.syntax import Node
from cardwright.problems.plots.floats import LARGEST, Floats
from cardwright.problems.values import Exact, Phrase, is_number, real
from cardwright.settings import suggest

_STEPS_TO_DRAW_A_POINT = 15


class PlotFormulas:
    def __init__(self, values: Mapping[str, Exact], budget: Budget) -> None:
        self._values, self._m = values, Floats(budget)

    def value(self, formula: Node) -> Value:
        return self.function(formula, "")(0)

    def number(self, formula: Node) -> float:
        return finite(self.value(formula))

    def function(self, formula: Node, variable: str) -> Callable[[float], Value]:
        formula = with_substitutions(formula, self._values)
        if draw := next((node.head for node in formula.walk() if node.head in DRAWS), None):
            raise ProblemError(f"`{draw}` can be used only in a `numbers` block")
        if unknown := set(filter(self._is_new, names_in(formula))) - {variable}:
            advice = suggest(min(unknown), list(self._values)) if self._values else "write its value"
            raise ProblemError(f"unknown name `{min(unknown)}`; {advice}")
        names = names_in(formula) & self._values.keys() - {variable}
        values = {name: self._in_floats(from_exact(self._values[name])) for name in names}
        scope = Scope(self._m, values)

        def value_at(t: float) -> Value:
            self._m.budget.spend(_STEPS_TO_DRAW_A_POINT)
            values[variable] = t
            return scope.evaluate(formula)

        return value_at

    def variable_of(self, formula: Node) -> str:
        """For a curve that does not name its variable."""
        free = (name for name in self._names(formula) if name in self._symbols(name) or self._is_new(name))
        return min(free, key=lambda name: (name != "x", name != "t", len(name), name), default="x")

    def is_variable(self, name: str, formula: Node) -> bool:
        return name not in self._values or name in self._names(formula)

    def _names(self, formula: Node) -> set[str]:
        return names_in(with_substitutions(formula, self._values), self._symbols)

    def _symbols(self, name: str) -> Iterable[str]:
        return symbols_in(from_exact(self._values[name])) if name in self._values else ()

    def _is_new(self, name: str) -> bool:
        return name not in self._values and name not in CONSTANTS

    def _in_floats(self, value: Value) -> Value:
        if isinstance(value, Phrase):
            raise ProblemError("a formula in a plot cannot use words")
        if isinstance(value, Array | Interval):
            self._m.budget.spend(len(value.entries))
            return value._replace(entries=tuple(map(self._in_floats, value.entries)))
        if isinstance(value, Complex):
            return Complex(*map(self._in_floats, value.parts))
        if not is_number(value):
            return value
        return number if isinstance(number := real(value), float) else self._m.number(number)


def finite(value: Value) -> float:
    if not abs(scalar(value)) < LARGEST:
        raise Undefined("this number is too large to plot")
    return float(value)
