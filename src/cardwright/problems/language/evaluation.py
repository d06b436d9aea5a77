"""Works out a formula's tree, and knows every function by name and number of arguments."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import NamedTuple

from cardwright.problems.errors import ProblemError, Undefined
from cardwright.problems.language import calculus
from cardwright.problems.language.arrays import Array, Value, array, check_size, each, scalar, vector
from cardwright.problems.language.bounds import Bounds, varies
from cardwright.problems.language.functions import FUNCTIONS, OPERATORS, truth
from cardwright.problems.language.library import LIBRARY, OF_ENTRIES, OF_NUMBERS, OF_VECTORS
from cardwright.problems.language.numeric import Arithmetic
from cardwright.problems.language.syntax import NUMBER, TEXT, VARIABLE, Node, parse_formula
from cardwright.problems.randomness import Random
from cardwright.settings import suggest

CONSTANTS = {"pi": "pi", "π": "pi", "e": "e", "inf": "inf", "oo": "inf"}
NUMERICAL = ("derivative", "integral", "root")
"""Approximate, and so for checks only."""
DRAWS = ("integers", "decimals", "choice")
_ANY_NUMBER = -1


class Scope(NamedTuple):
    m: Arithmetic
    values: Mapping[str, Value]
    random: Random | None = None

    def evaluate(self, node: Node) -> Value:
        self.m.budget.spend(1)
        if node.head == VARIABLE:
            value = self.values.get(node.value)
            return self.m.constant(CONSTANTS[node.value]) if value is None else value
        if node.head == NUMBER:
            return self.m.number(node.value)
        if node.head == TEXT:
            return node.value
        return find_function(node.head, len(node.arguments))(self, *node.arguments)

    def whole(self, node: Node, what: str) -> int:
        return self.m.whole(scalar(self.evaluate(node)), what)


Evaluator = Callable[..., Value]
"""Takes a scope and the trees of its arguments."""


def _on_values(function: Callable[..., Value], scope: Scope, *arguments: Node) -> Value:
    return function(scope.m, *map(scope.evaluate, arguments))


def _over_a_variable(
    method: Callable[..., Value], scope: Scope, body: Node, variable: Node, *rest: Node
) -> Value:
    def formula(m: Arithmetic, value: Value) -> Value:
        values[variable.value] = value
        return Scope(m, values, scope.random).evaluate(body)

    values, limits = dict(scope.values), [scope.evaluate(limit) for limit in rest]
    if isinstance(scope.m, Bounds):
        inputs = [*limits, *map(values.get, names_in(body) - {variable.value})]
        method = calculus.BOUNDS_OF[method] if any(map(varies, inputs)) else method
    return method(scope.m, formula, *limits)


def _from_library(usage: str, m: Arithmetic, *values: Value) -> Value:
    parameters, formula, condition = _definition(usage)

    def call(*arguments: Value) -> Value:
        scope = Scope(m, dict(zip(parameters, arguments, strict=True)))
        if condition and not scope.evaluate(condition):
            raise Undefined(f"`{usage}` needs {LIBRARY[usage][1]}")
        return scope.evaluate(formula)

    if usage in OF_NUMBERS:
        return each(call, *values)
    if usage in OF_ENTRIES:
        return call(Array(array(*values).entries))
    return call(*map(vector if usage in OF_VECTORS else array, values))


@cache
def _definition(usage: str) -> tuple[list[str], Node, Node | None]:
    formula, condition = LIBRARY[usage]
    parameters = [parameter.value for parameter in parse_formula(usage).arguments]
    return parameters, parse_formula(formula), parse_formula(condition) if condition else None


def _decimals(scope: Scope, low: Node, high: Node, places: Node | None = None) -> Value:
    assert scope.random
    scope.m.budget.spend(5)
    count = scope.whole(places, "the number of places") if places else 0
    return scope.random.decimals(scalar(scope.evaluate(low)), scalar(scope.evaluate(high)), count)


def _choice(scope: Scope, *options: Node) -> Value:
    assert scope.random
    if len(options) == 1 and options[0].head == "[]":  # As in `choice([1, 2, 3])`.
        options = options[0].arguments
    return scope.evaluate(options[scope.random.below(len(options))])


def _table(scope: Scope, *arguments: Node) -> Array:
    """Each entry is drawn afresh."""
    rows, columns, *_ = *(scope.whole(size, "a size") for size in arguments[:-1]), 1
    check_size(rows, columns)
    return Array(tuple(scalar(scope.evaluate(arguments[-1])) for _ in range(rows * columns)), columns)


_BINDING: dict[str, Callable[..., Value]] = {
    "sum(f, k, first, last)": calculus.summation,
    "product(f, k, first, last)": calculus.product,
    "derivative(f, x, at)": calculus.derivative,
    "integral(f, x, lo, hi)": calculus.integral,
    "root(f, x, lo, hi)": calculus.root,
}
USAGES: dict[str, Evaluator] = {
    **{usage: partial(_on_values, function) for usage, function in FUNCTIONS.items()},
    **{usage: partial(_on_values, partial(_from_library, usage)) for usage in LIBRARY},
    **{usage: partial(_over_a_variable, method) for usage, method in _BINDING.items()},
    "integers(lo, hi)": _decimals,
    "decimals(lo, hi, places)": _decimals,
    "choice(x, ...)": _choice,
    "vector(length, entry)": _table,
    "matrix(rows, columns, entry)": _table,
}
_OPERATORS: dict[str, Evaluator] = {
    **{sign: partial(_on_values, function) for sign, function in OPERATORS.items()},
    "and": lambda scope, *parts: all(truth(scope.evaluate(part)) for part in parts),
    "or": lambda scope, *parts: any(truth(scope.evaluate(part)) for part in parts),
    "if": lambda scope, test, then, otherwise: scope.evaluate(
        then if truth(scope.evaluate(test)) else otherwise
    ),
}


def _signature(usage: str) -> tuple[str, int]:
    return usage.partition("(")[0], _ANY_NUMBER if "..." in usage else usage.count(",") + 1


_EVALUATORS = {_signature(usage): evaluator for usage, evaluator in USAGES.items()}
FUNCTION_NAMES = sorted({name for name, _ in _EVALUATORS})
_BINDERS = frozenset(map(_signature, _BINDING))


@cache
def find_function(name: str, count: int) -> Evaluator:
    if (
        evaluator := _OPERATORS.get(name)
        or _EVALUATORS.get((name, count))
        or (count and _EVALUATORS.get((name, _ANY_NUMBER)))
    ):
        return evaluator
    if usages := [f"`{usage}`" for usage in USAGES if _signature(usage)[0] == name]:
        raise ProblemError(f"write {' or '.join(usages)}")
    raise ProblemError(f"unknown function `{name}`; {suggest(name, FUNCTION_NAMES)}")


def bound_variable(node: Node) -> str | None:
    """The variable that a sum, an integral or the like runs over in its first argument."""
    if (node.head, len(node.arguments)) not in _BINDERS:
        return None
    if node.arguments[1].head != VARIABLE:
        raise ProblemError(f"the second argument of `{node.head}` must be the name of its variable")
    return str(node.arguments[1].value)


def names_in(node: Node) -> set[str]:
    """Those that it takes from outside."""
    if node.head == VARIABLE:
        return {node.value}
    if variable := bound_variable(node):
        body, _, *rest = node.arguments
        return (names_in(body) - {variable}).union(*map(names_in, rest))
    return set().union(*map(names_in, node.arguments))
