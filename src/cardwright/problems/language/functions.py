"""The operators and functions whose arguments are plain values."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import cmp_to_key, partial, reduce

from cardwright.problems.faults import ProblemError, Undefined
from cardwright.problems.language import arrays
from cardwright.problems.language.arrays import Array, Interval, Value, array, describe, each, entries, scalar
from cardwright.problems.language.numeric import Arithmetic, Scalar
from cardwright.problems.values import MAX_BITS, OUT_OF_RANGE

_MAX_FACTORIAL = 1000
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
        return arrays.from_rows(array(item).entries for item in items)
    return arrays.from_rows([scalar(item)] for item in items)


def _sorted(m: Arithmetic, *values: Value) -> Array:
    numbers = [entry for value in values for entry in entries(value)]
    arrays.check_size(len(numbers), 1)
    return Array(tuple(sorted(numbers, key=cmp_to_key(m.compare))))


def _wholes(m: Arithmetic, values: tuple[Value, ...], function: str) -> list[int]:
    return [m.whole(scalar(value), f"each argument of `{function}`") for value in values]


def _factorial(m: Arithmetic, value: Value) -> Scalar:
    n = m.whole(scalar(value), "the argument of `factorial`")
    if not 0 <= n <= _MAX_FACTORIAL:
        raise Undefined(f"`factorial` needs a number from 0 to {_MAX_FACTORIAL}")
    m.budget.spend(n // 20)
    return m.number(math.factorial(n))


def _binomial(m: Arithmetic, *values: Value) -> Scalar:
    n, k = _wholes(m, values, "binomial")
    if n < 0:
        raise Undefined("`binomial(n, k)` needs n ≥ 0")
    bits = min(n, max(min(k, n - k), 0) * n.bit_length())
    if bits > MAX_BITS:
        raise Undefined(OUT_OF_RANGE)
    m.budget.spend(bits // 20)
    return m.number(math.comb(n, k) if k >= 0 else 0)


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
    "//": lambda m, x, y: each(lambda x, y: m.number(m.floor(m.divide(x, y))), x, y),
    "%": lambda m, x, y: each(
        lambda x, y: m.subtract(x, m.multiply(y, m.number(m.floor(m.divide(x, y))))), x, y
    ),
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
    "floor(x)": lambda m, x: each(lambda x: m.number(m.floor(x)), x),
    "min(x, ...)": lambda m, *values: _sorted(m, *values).entries[0],
    "max(x, ...)": lambda m, *values: _sorted(m, *values).entries[-1],
    "sort(v)": _sorted,
    "gcd(a, b)": lambda m, *values: m.number(math.gcd(*_wholes(m, values, "gcd"))),
    "factorial(n)": _factorial,
    "binomial(n, k)": _binomial,
    "interval(lo, hi)": _interval,
    "interval(lo, hi, brackets)": _interval,
    "len(v)": lambda m, v: m.number(array(v).shape[0]),
    "sum(v)": lambda m, v: reduce(m.add, array(v).entries),
    "product(v)": lambda m, v: reduce(m.multiply, array(v).entries),
    "hadamard(A, B)": lambda m, x, y: each(m.multiply, x, y),
    "transpose(A)": lambda m, x: arrays.transpose(x),
    "identity(n)": _identity,
    "diag(x, ...)": lambda m, *values: arrays.diagonal(m, [x for value in values for x in entries(value)]),
    "diagonal(A)": lambda m, x: arrays.main_diagonal(x),
    "det(A)": arrays.determinant,
    "rank(A)": arrays.rank,
    "solve(A, b)": arrays.solve,
}
