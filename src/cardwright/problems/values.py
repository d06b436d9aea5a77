"""The values of a problem: sympy numbers, matrices (a vector is a column) and intervals, and words."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from numbers import Integral
from typing import Any

import sympy

from cardwright.problems.faults import ProblemError

Exact = Any
"""A sympy number, matrix or interval, or words."""
Values = Mapping[str, Any]
Real = Fraction | float
"""A float only when infinite."""

_DIGITS = 30
_MOST_DIGITS = 1200
_MOST_BITS = 12_000


class Phrase:
    """An answer in words that holds numbers: `Phrase("the line $x+y=@c$", c=1)`."""

    def __init__(self, text: str, /, **values: Any) -> None:
        self.text = text
        self.values = values

    def map(self, convert: Callable[[Any], Any]) -> "Phrase":
        return Phrase(self.text, **{name: convert(value) for name, value in self.values.items()})


def is_matrix(value: object) -> bool:
    return isinstance(value, sympy.MatrixBase)


def is_number(value: object) -> bool:
    return isinstance(value, sympy.Expr) and not is_matrix(value)


def matrix(rows: int, columns: int, entries: list[Exact]) -> Exact:
    return sympy.ImmutableMatrix(rows, columns, entries)


def exact(value: Any, floats: bool = True) -> Exact:
    """A float means the decimal that it prints as; where `floats` is off, it is a fault."""
    if isinstance(value, sympy.Rational | str | sympy.Interval):
        return value
    if isinstance(value, Integral):
        return sympy.Integer(int(value))
    if isinstance(value, Fraction):
        return sympy.Rational(value.numerator, value.denominator)
    if isinstance(value, Phrase):
        return value.map(lambda part: exact(part, floats))
    if is_matrix(value):
        if all(entry.is_Rational for entry in value.flat()):
            return value.as_immutable()
        return matrix(value.rows, value.cols, [exact(entry, floats) for entry in value.flat()])
    if isinstance(value, list | tuple):
        return _from_list([exact(item, floats) for item in value])
    if isinstance(value, float | sympy.Float) and floats and math.isfinite(value):
        return exact(Fraction(repr(float(value))))
    if is_number(value) and not value.has(sympy.Float, sympy.Symbol):
        return value
    raise ProblemError(f"{value!r} is not an exact value; use whole numbers, fractions and sympy's functions")


def _from_list(items: list[Exact]) -> Exact:
    if items and all(map(is_number, items)):
        return matrix(len(items), 1, items)
    if items and all(is_matrix(row) and row.shape == (items[0].rows, 1) for row in items):
        return matrix(len(items), items[0].rows, [entry for row in items for entry in row.flat()])
    raise ProblemError("a vector is a list of numbers, and a matrix a list of rows of equal length")


def real(number: Exact) -> Real:
    """The number itself if it is rational, else a fraction so close that it rounds the same way."""
    return Fraction(number.p, number.q) if number.is_Rational else _approximate(number)[0]


def is_rational(number: Exact) -> bool:
    """True also of (√2 + 1)(√2 − 1), which sympy leaves as it is."""
    return bool(number.is_Rational) or _approximate(number)[1]


@lru_cache(maxsize=4096)
def _approximate(number: Exact) -> tuple[Real, bool]:
    if number in (sympy.oo, -sympy.oo):
        return float(number), False
    close = _evaluate(number)
    if not close:
        return close, True
    unit = Fraction(10) ** (magnitude(close) - _DIGITS // 2)
    short = round(close / unit) * unit
    if abs(close - short) * 10**10 > unit:
        return close, False
    # So near a short decimal, it may be a tie in rounding: find out on which side it lies.
    rest = _evaluate(sympy.Add(number, -exact(short), evaluate=False))
    return short + rest, not rest


def _evaluate(number: Exact) -> Fraction:
    value = number.evalf(_DIGITS, maxn=_MOST_DIGITS)
    if value.is_Rational:
        return Fraction(value.p, value.q)
    if not value.is_Float:
        undefined = value.has(sympy.zoo, sympy.nan)
        raise ProblemError("division by zero" if undefined else "the result is not a real number")
    if value._prec < _DIGITS:  # Terms cancel as far as sympy looked.
        return Fraction(0)
    negative, mantissa, exponent, _ = value._mpf_
    if abs(exponent) > _MOST_BITS:
        raise ProblemError("the result is too large or too small to work with")
    return Fraction(-int(mantissa) if negative else int(mantissa)) * Fraction(2) ** int(exponent)


def magnitude(number: Fraction) -> int:
    """The power of ten of the first digit; 0 for zero."""
    top, bottom = abs(number.numerator), number.denominator
    if not top:
        return 0
    power = math.floor(math.log10(top) - math.log10(bottom)) + 1
    while top * 10 ** max(-power, 0) < bottom * 10 ** max(power, 0):
        power -= 1
    return power


def to_float(number: Real) -> float:
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def nested(value: Exact, convert: Callable[[Exact], Any]) -> Any:
    """A number, or lists of numbers, each converted."""
    if isinstance(value, sympy.Interval):
        return [convert(value.start), convert(value.end)]
    if not is_matrix(value):
        return convert(value)
    entries = [convert(entry) for entry in value.flat()]
    if value.cols == 1:
        return entries
    return [entries[start : start + value.cols] for start in range(0, len(entries), value.cols)]


def native(number: Exact) -> int | float:
    return int(number) if number.is_Integer else to_float(real(number))
