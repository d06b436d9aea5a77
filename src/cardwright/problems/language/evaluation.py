"""Works out a formula's tree, and knows every function by name and number of arguments."""

from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from functools import cache, partial, reduce
from types import MappingProxyType
from typing import NamedTuple

from cardwright.problems.composite import SYMBOL, Complex, Expression
from cardwright.problems.errors import ProblemError, Undefined
from cardwright.problems.language import calculus, manipulation
from cardwright.problems.language.arrays import (
    Array,
    Value,
    array,
    cell,
    check_size,
    each,
    scalar,
    symbols_in,
    vector,
)
from cardwright.problems.language.bounds import Bounds, varies
from cardwright.problems.language.functions import FUNCTIONS, OPERATORS, truth
from cardwright.problems.language.library import (
    LIBRARY,
    NAMED_IN_EXPRESSIONS,
    OF_ENTRIES,
    OF_NUMBERS,
    OF_VECTORS,
)
from cardwright.problems.language.numeric import Arithmetic, Numeric
from cardwright.problems.language.syntax import EXACT, NUMBER, TEXT, VARIABLE, Node, parse_formula
from cardwright.problems.language.wider import Complexes, widened
from cardwright.problems.randomness import Random

TRUTHS = {"true": "true", "True": "true", "false": "false", "False": "false"}
CONSTANTS = {"pi": "pi", "π": "pi", "e": "e", "inf": "inf", "oo": "inf", "i": "i"} | TRUTHS
NUMERICAL = ("derivative", "integral", "root")
"""Approximate, and so for checks only."""
DRAWS = ("integers", "nonzero", "decimals", "choice", "normal", "sample", "shuffle")
_ANY_NUMBER = -1
_UNBOUND = (Expression, type(None))
_TAKE_COMPLEX = ("ln", "mean", "trace")
_OTHER_NAMES = {
    other: name
    for name, others in {
        "sample_sd": "std stdev stddev",
        "sample_variance": "var",
        "correlation": "cor corr",
        "covariance": "cov",
        "binomial": "choose comb nCr",
        "permutations": "perm nPr",
        "mean": "average avg",
        "inverse": "inv",
        "det": "determinant",
        "conjugate": "conj",
        "diff": "differentiate",
        "subs": "substitute evaluate",
        "integers": "randint random",
        "decimals": "uniform",
        "normal_cdf": "pnorm norm_cdf",
        "normal_quantile": "qnorm invnorm",
        "t_cdf": "pt",
        "t_quantile": "qt t_ppf t_inv",
    }.items()
    for other in others.split()
}
"""What other systems call a function."""


class Scope(NamedTuple):
    """An arithmetic, and the values of the names."""

    m: Arithmetic
    values: Mapping[str, Value]
    random: Random | None = None

    def evaluate(self, node: Node) -> Value:
        self.m.budget.spend(1)
        if node.head == VARIABLE:
            value = self.values.get(node.value)
            if value is None:
                return self._constant(CONSTANTS[node.value])
            return self.substituted(value) if type(value) in (Expression, Array) else value
        if node.head == NUMBER:
            return self.m.number(node.value)
        if node.head == TEXT:
            return node.value
        if node.head == EXACT:
            if isinstance(node.value, Expression):
                return self.substituted(node.value)
            if isinstance(node.value, Complex):
                return Complex(*map(self.m.from_exact, node.value.parts))
            return self.m.from_exact(node.value)
        return find_function(node.head, len(node.arguments))(self, *node.arguments)

    def _constant(self, name: str) -> Value:
        if name in TRUTHS:
            return name == "true"
        return Complex(self.m.number(0), self.m.number(1)) if name == "i" else self.m.constant(name)

    def binding(self, values: Mapping[str, Value]) -> "Scope":
        return self._replace(values={**self.values, **values})

    def substituted(self, value: Value, replacements: Mapping[str, Value] = MappingProxyType({})) -> Value:
        """With numbers for the symbols that stand for some here, as inside an integral or a check."""
        if isinstance(value, Array) and Expression in map(type, value.entries):
            return each(lambda entry: cell(self.substituted(entry, replacements)), value)
        if not isinstance(value, Expression):
            return value
        bound = {name: x for name in value.symbols if not isinstance(x := self.values.get(name), _UNBOUND)}
        bound |= {name: x for name, x in replacements.items() if name in value.symbols}
        if isinstance(self.m, Numeric) and (free := value.symbols - bound.keys()):
            raise ProblemError(f"a number is needed here, not an expression in `{min(free)}`")
        return self._rebuilt(value, bound) if bound else value

    def _rebuilt(self, value: Value, bound: Mapping[str, Value]) -> Value:
        self.m.budget.spend(1)
        if not isinstance(value, Expression):
            return self.m.from_exact(value)
        if value.head == SYMBOL:
            return bound.get(value.parts[0], value)
        parts = [self._rebuilt(part, bound) for part in value.parts]
        if len(parts) == 1:
            return call(self.m, value.head, *parts)
        return reduce(partial(call, self.m, value.head), parts)

    def whole(self, node: Node, what: str) -> int:
        return self.m.whole(scalar(self.evaluate(node)), what)


Evaluator = Callable[..., Value]
"""Takes a scope and the trees of its arguments."""


def _on_values(function: Callable[..., Value], scope: Scope, *arguments: Node) -> Value:
    values = [scope.evaluate(argument) for argument in arguments]
    return function(widened(scope.m, *values), *values)


def _of_library(usage: str, scope: Scope, *arguments: Node) -> Value:
    return _from_library(usage, scope.m, *map(scope.evaluate, arguments))


def call(m: Arithmetic, name: str, *values: Value) -> Value:
    """An operator or a function, applied to values."""
    if name in OPERATORS:
        return OPERATORS[name](widened(m, *values), *values)
    leaves = [Node(VARIABLE, value=str(at)) for at in range(len(values))]
    scope = Scope(m, {leaf.value: value for leaf, value in zip(leaves, values, strict=True)})
    return find_function(name, len(values))(scope, *leaves)


def _over_a_variable(
    method: Callable[..., Value], scope: Scope, body: Node, variable: Node, *rest: Node
) -> Value:
    def formula(m: Arithmetic, value: Value) -> Value:
        values[variable.value] = value
        return Scope(m, values, scope.random).evaluate(body)

    values, limits = dict(scope.values), [scope.evaluate(limit) for limit in rest]
    if isinstance(scope.m, Bounds):
        names = names_in(body, lambda name: symbols_in(values.get(name)))
        inputs = [*limits, *map(values.get, names - {variable.value})]
        method = calculus.BOUNDS_OF[method] if any(map(varies, inputs)) else method
    return method(scope.m, formula, *limits)


def _from_library(usage: str, m: Arithmetic, *values: Value) -> Value:
    name, parameters, formula, condition = _definition(usage)

    def one(*arguments: Value) -> Value:
        if name in NAMED_IN_EXPRESSIONS and isinstance(arguments[0], Expression):
            return Expression(name, *arguments)
        scope = Scope(m, dict(zip(parameters, arguments, strict=True)))
        if condition and not scope.evaluate(condition):
            raise Undefined(f"`{usage}` needs {LIBRARY[usage][1]}")
        return scope.evaluate(formula)

    if name not in _TAKE_COMPLEX and isinstance(widened(m, *values), Complexes):
        values = tuple(each(scalar, value) for value in values)
    if usage in OF_NUMBERS:
        return each(one, *values)
    if usage in OF_ENTRIES:
        return one(Array(array(*values).entries))
    return one(*map(vector if usage in OF_VECTORS else array, values))


@cache
def _definition(usage: str) -> tuple[str, list[str], Node, Node | None]:
    """The parameters get names that no symbol can have, so that an expression passes through untouched."""

    def renamed(node: Node) -> Node:
        if node in signature.arguments:
            return node._replace(value=f"_{node.value}")
        return node._replace(arguments=tuple(map(renamed, node.arguments)))

    signature = parse_formula(usage)
    formula, condition = (renamed(parse_formula(text)) if text else None for text in LIBRARY[usage])
    assert formula
    return signature.head, [leaf.value for leaf in renamed(signature).arguments], formula, condition


def _draw(method: Callable[..., Value], scope: Scope, first: Node, second: Node, *places: Node) -> Value:
    scope.m.budget.spend(5)
    counts = [scope.whole(node, "the number of places") for node in places]
    return method(scope.random, scalar(scope.evaluate(first)), scalar(scope.evaluate(second)), *counts)


def _sample(scope: Scope, low: Node, high: Node, size: Node) -> Value:
    assert scope.random
    check_size(count := scope.whole(size, "the size of a sample"), 1)
    scope.m.budget.spend(5 * count)
    return Array(tuple(scope.random.sample(scalar(scope.evaluate(low)), scalar(scope.evaluate(high)), count)))


def _shuffle(scope: Scope, items: Node) -> Value:
    assert scope.random
    return Array(tuple(scope.random.shuffled(list(vector(scope.evaluate(items)).entries))))


def _choice(scope: Scope, *options: Node) -> Value:
    assert scope.random
    if len(options) == 1 and options[0].head == "[]":  # As in `choice([1, 2, 3])`.
        options = options[0].arguments
    return scope.evaluate(options[scope.random.below(len(options))])


def _table(scope: Scope, *arguments: Node) -> Array:
    """Each entry is drawn afresh."""
    rows, columns, *_ = *(scope.whole(size, "a size") for size in arguments[:-1]), 1
    check_size(rows, columns)
    return Array(tuple(cell(scope.evaluate(arguments[-1])) for _ in range(rows * columns)), columns)


_BINDING: dict[str, Callable[..., Value]] = {
    "sum(f, k, first, last)": calculus.summation,
    "product(f, k, first, last)": calculus.product,
    "derivative(f, x, at)": calculus.derivative,
    "integral(f, x, lo, hi)": calculus.integral,
    "root(f, x, lo, hi)": calculus.root,
}
USAGES: dict[str, Evaluator] = {
    **{usage: partial(_on_values, function) for usage, function in FUNCTIONS.items()},
    **{usage: partial(_of_library, usage) for usage in LIBRARY},
    **manipulation.BINDING,
    **manipulation.OF_A_SYMBOL,
    **manipulation.REWRITING,
    **{usage: partial(_over_a_variable, method) for usage, method in _BINDING.items()},
    "integers(lo, hi)": partial(_draw, Random.integers),
    "nonzero(lo, hi)": partial(_draw, Random.nonzero),
    "decimals(lo, hi, places)": partial(_draw, Random.decimals),
    "normal(mean, sd, places)": partial(_draw, Random.normal),
    "sample(lo, hi, n)": _sample,
    "shuffle(v)": _shuffle,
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
_BINDERS = frozenset(map(_signature, _BINDING | manipulation.BINDING))
OF_A_SYMBOL = frozenset(map(_signature, manipulation.OF_A_SYMBOL))


@cache
def find_function(name: str, count: int) -> Evaluator:
    if evaluator := _OPERATORS.get(name) or _EVALUATORS.get((name, count)):
        return evaluator
    if count and (name, _ANY_NUMBER) in _EVALUATORS:
        return _EVALUATORS[name, _ANY_NUMBER]
    if usages := [f"`{usage}`" for usage in USAGES if _signature(usage)[0] == name]:
        raise ProblemError(f"write {' or '.join(usages)}")
    close = _OTHER_NAMES.get(name) or next(iter(get_close_matches(name, FUNCTION_NAMES, 1, 0.75)), "")
    advice = f"did you mean `{close}`?" if close else "the guide to problems lists the functions"
    raise ProblemError(f"unknown function `{name}`; {advice}")


def bound_variable(node: Node) -> str | None:
    """The variable that a sum, an integral or the like runs over in its first argument."""
    if (node.head, len(node.arguments)) not in _BINDERS:
        return None
    if node.arguments[1].head != VARIABLE:
        raise ProblemError(f"the second argument of `{node.head}` must be the name of its variable")
    return str(node.arguments[1].value)


def names_in(node: Node, symbols_of: Callable[[str], Iterable[str]] | None = None) -> set[str]:
    """Those that it takes from outside; given `symbols_of`, also the symbols in their values."""
    if node.head == VARIABLE:
        return {node.value, *symbols_of(node.value)} if symbols_of else {node.value}
    found = [names_in(argument, symbols_of) for argument in node.arguments]
    if variable := bound_variable(node):
        found[:2] = [found[0] - {variable}]
    return set().union(*found)
