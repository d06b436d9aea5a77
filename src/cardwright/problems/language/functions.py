"""The operators and functions whose arguments are plain values."""

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cmp_to_key, partial, reduce

from cardwright.problems.errors import ProblemError, Undefined
from cardwright.problems.language import arrays
from cardwright.problems.language.arrays import (
    Array,
    Interval,
    Value,
    array,
    describe,
    each,
    entries,
    scalar,
    vector,
)
from cardwright.problems.language.numeric import Arithmetic, Scalar

_BRACKETS = ("()", "[]", "[)", "(]")


def equal(m: Arithmetic, left: Value, right: Value) -> bool:
    if isinstance(left, str) and isinstance(right, str):
        return left == right
    return not any(m.compare(*pair) for pair in paired(left, right))


def paired(left: Value, right: Value) -> list[tuple[Scalar, Scalar]]:
    if describe(left) != describe(right):
        raise ProblemError(f"cannot compare {describe(left)} with {describe(right)}")
    return list(zip(entries(left), entries(right), strict=True))


def truth(value: Value) -> bool:
    if not isinstance(value, bool):
        raise ProblemError(f"a condition such as `a > 0` is needed here, not {describe(value)}")
    return value


def _ordered(holds: Callable[[int, int], bool], m: Arithmetic, left: Value, right: Value) -> bool:
    """Of a vector, that it holds for every entry."""
    signs = each(m.compare, left, right)
    return all(holds(sign, 0) for sign in entries(signs))


def _list(m: Arithmetic, *items: Value) -> Array:
    if isinstance(items[0], Array):
        return arrays.from_rows(vector(item).entries for item in items)
    return arrays.from_rows([scalar(item)] for item in items)


def _sorted(m: Arithmetic, numbers: Sequence[Scalar]) -> Array:
    return Array(tuple(sorted(numbers, key=cmp_to_key(m.compare))))


def _extreme(at: int, m: Arithmetic, *values: Value) -> Scalar:
    if len(values) > 1 and any(isinstance(value, Array) for value in values):
        # Some read `max(v, 0)` entry by entry, and others as the largest number of all.
        raise ProblemError("`min` and `max` take several numbers, or else one vector or matrix")
    return _sorted(m, [entry for value in values for entry in entries(value)]).entries[at]


def _gcd(m: Arithmetic, *numbers: Scalar) -> Scalar:
    return m.number(math.gcd(*(m.whole(x, "each argument of `gcd`") for x in numbers)))


def _diag(m: Arithmetic, *values: Value) -> Array:
    parts = [vector(value).entries if isinstance(value, Array) else [scalar(value)] for value in values]
    return arrays.diagonal(m, [x for part in parts for x in part])


def _interval(m: Arithmetic, low: Value, high: Value, brackets: Value = "()") -> Interval:
    if not isinstance(brackets, str) or brackets not in _BRACKETS:
        raise ProblemError('the brackets of an interval are "()", "[]", "[)" or "(]"')
    if m.compare(scalar(low), scalar(high)) >= 0:
        raise Undefined("the lower end of an interval must be below its upper end")
    return Interval((low, high), brackets)


def _identity(m: Arithmetic, value: Value) -> Array:
    size = m.whole(scalar(value), "the size")
    arrays.check_size(size, size)
    return arrays.diagonal(m, [m.number(1)] * size)


def _elementary(name: str, m: Arithmetic, value: Value) -> Value:
    return each(partial(m.apply, name), value)


ELEMENTARY = ("exp", "log", "sin", "cos", "asin", "acos", "atan", "erf", "erfc", "erfinv", "gamma")

OPERATORS: dict[str, Callable[..., Value]] = {
    "+": lambda m, x, y: each(m.add, x, y),
    "-": lambda m, x, y: each(m.subtract, x, y),
    "-x": lambda m, x: each(operator.neg, x),
    "*": arrays.multiply,
    "/": lambda m, x, y: each(m.divide, x, y),
    "^": arrays.power,
    "//": lambda m, x, y: each(lambda x, y: m.round_down(m.divide(x, y)), x, y),
    "%": lambda m, x, y: each(lambda x, y: m.subtract(x, m.multiply(y, m.round_down(m.divide(x, y)))), x, y),
    "==": equal,
    "!=": lambda m, x, y: not equal(m, x, y),
    "<": partial(_ordered, operator.lt),
    "<=": partial(_ordered, operator.le),
    ">": partial(_ordered, operator.gt),
    ">=": partial(_ordered, operator.ge),
    "not": lambda m, x: not truth(x),
    "[]": _list,
    "()": lambda m, *items: list(items),
    "x[]": arrays.index,
}

FUNCTIONS: dict[str, Callable[..., Value]] = {
    **{f"{name}(x)": partial(_elementary, name) for name in ELEMENTARY},
    "sqrt(x)": lambda m, x: each(m.power, x, m.number(Fraction(1, 2))),
    "abs(x)": lambda m, x: each(lambda x: -x if m.sign(x) < 0 else x, x),
    "sign(x)": lambda m, x: each(lambda x: m.number(m.sign(x)), x),
    "floor(x)": lambda m, x: each(m.round_down, x),
    "min(x, ...)": partial(_extreme, 0),
    "max(x, ...)": partial(_extreme, -1),
    "sort(v)": lambda m, v: _sorted(m, vector(v).entries),
    "gcd(a, b)": lambda m, a, b: each(partial(_gcd, m), a, b),
    "factorial(n)": lambda m, n: each(m.factorial, n),
    "binomial(n, k)": lambda m, n, k: each(m.binomial, n, k),
    "interval(lo, hi)": _interval,
    "interval(lo, hi, brackets)": _interval,
    "len(v)": lambda m, v: m.number(array(v).shape[0]),
    "sum(v)": lambda m, v: reduce(m.add, array(v).entries),
    "product(v)": lambda m, v: reduce(m.multiply, array(v).entries),
    "hadamard(A, B)": lambda m, x, y: each(m.multiply, x, y),
    "transpose(A)": lambda m, x: arrays.transpose(x),
    "identity(n)": _identity,
    "diag(x, ...)": _diag,
    "diagonal(A)": lambda m, x: arrays.main_diagonal(x),
    "det(A)": arrays.determinant,
    "rank(A)": arrays.rank,
    "solve(A, b)": arrays.solve,
}
