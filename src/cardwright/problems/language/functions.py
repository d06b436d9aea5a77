"""The operators and functions whose arguments are plain values."""

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cmp_to_key, partial, reduce
from itertools import accumulate, groupby

from cardwright.problems.composite import Complex
from cardwright.problems.errors import ProblemError, Undefined
from cardwright.problems.language import arrays, eigen
from cardwright.problems.language.arrays import (
    Array,
    Interval,
    Value,
    array,
    cell,
    complex_parts,
    describe,
    each,
    entries,
    scalar,
    vector,
)
from cardwright.problems.language.numeric import Arithmetic, Scalar
from cardwright.problems.language.wider import argument, conjugate

MAX_SHAPE = 5000
_BRACKETS = ("()", "[]", "[)", "(]")


def equal(m: Arithmetic, left: Value, right: Value) -> bool:
    pairs = paired(m, left, right)
    return not any(m.compare(*pair) for pair in pairs) if pairs else left == right


def paired(m: Arithmetic, left: Value, right: Value) -> list[tuple[Scalar, Scalar]]:
    """The real numbers that must be equal if the values are. Words and conditions have none."""
    if describe(left) != describe(right):
        raise ProblemError(f"cannot compare {describe(left)} with {describe(right)}")
    if isinstance(left, str | bool):
        return []
    pairs: list[tuple[Scalar, Scalar]] = []
    for x, y in zip(entries(left), entries(right), strict=True):
        is_complex = isinstance(x, Complex) or isinstance(y, Complex)
        pairs += zip(complex_parts(m, x), complex_parts(m, y), strict=True) if is_complex else [(x, y)]
    return pairs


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
    return arrays.from_rows([cell(item)] for item in items)


def _sorted(m: Arithmetic, numbers: Sequence[Scalar]) -> Array:
    return Array(tuple(sorted(map(scalar, numbers), key=cmp_to_key(m.compare))))


def _mode(m: Arithmetic, value: Value) -> Scalar:
    runs = groupby(_sorted(m, array(value).entries).entries, cmp_to_key(m.compare))
    most, *others = sorted((list(run) for _, run in runs), key=len, reverse=True)
    if others and len(others[0]) == len(most):
        raise Undefined("the data have no single mode")
    return most[0]


def _special(name: str, m: Arithmetic, *values: Value) -> Value:
    def one(x: Scalar, *shapes: Scalar) -> Scalar:
        if any(m.sign(shape) <= 0 or m.compare(shape, m.number(MAX_SHAPE)) > 0 for shape in shapes):
            raise Undefined(f"each shape in `{name}` must be above 0, and at most {MAX_SHAPE:,}")
        if name.endswith("quantile") and m.compare(m.absolute(m.subtract(x, half)), clear) > 0:
            raise Undefined("a quantile needs a probability that is clear of 0 and 1")
        return m.special(name, x, *shapes)

    half, clear = m.number(Fraction(1, 2)), m.number(Fraction(1, 2) - Fraction(1, 10**14))
    return each(one, *values)


def _extreme(at: int, m: Arithmetic, *values: Value) -> Scalar:
    if len(values) > 1 and any(isinstance(value, Array) for value in values):
        # Some read `max(v, 0)` entry by entry, and others as the largest number of all.
        raise ProblemError("`min` and `max` take several numbers, or else one vector or matrix")
    return _sorted(m, [entry for value in values for entry in entries(value)]).entries[at]


def _gcd(m: Arithmetic, *numbers: Scalar) -> Scalar:
    return m.number(math.gcd(*(m.whole(x, "each argument of `gcd`") for x in numbers)))


def _diag(m: Arithmetic, *values: Value) -> Array:
    parts = [vector(value).entries if isinstance(value, Array) else [cell(value)] for value in values]
    return arrays.diagonal(m, [x for part in parts for x in part])


def _interval(m: Arithmetic, low: Value, high: Value, brackets: Value = "()") -> Interval:
    if not isinstance(brackets, str) or brackets not in _BRACKETS:
        raise ProblemError('the brackets of an interval are "()", "[]", "[)" or "(]"')
    if m.compare(scalar(low), scalar(high)) >= 0:
        raise Undefined("the lower end of an interval must be below its upper end")
    return Interval((scalar(low), scalar(high)), brackets)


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
    "abs(x)": lambda m, x: each(m.absolute, x),
    "re(z)": lambda m, z: each(lambda z: complex_parts(m, z)[0], z),
    "im(z)": lambda m, z: each(lambda z: complex_parts(m, z)[1], z),
    "arg(z)": lambda m, z: each(partial(argument, m), z),
    "conjugate(z)": lambda m, z: each(conjugate, z),
    "beta_cdf(x, a, b)": partial(_special, "beta_cdf"),
    "beta_quantile(p, a, b)": partial(_special, "beta_quantile"),
    "gamma_cdf(x, shape)": partial(_special, "gamma_cdf"),
    "gamma_quantile(p, shape)": partial(_special, "gamma_quantile"),
    "mode(v)": _mode,
    "cumsum(v)": lambda m, v: Array(tuple(accumulate(vector(v).entries, m.add))),
    "count(v, x)": lambda m, v, x: m.number(sum(equal(m, entry, x) for entry in array(v).entries)),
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
    "rref(A)": eigen.rref,
    "nullspace(A)": eigen.nullspace,
    "eigenvalues(A)": eigen.eigenvalues,
    "eigenvectors(A)": eigen.eigenvectors,
}
