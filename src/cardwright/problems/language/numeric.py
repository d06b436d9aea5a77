"""Floating-point arithmetic at a chosen precision, for checks. Every step is paid for from a budget."""

import math
from fractions import Fraction
from functools import cache
from typing import Any

import mpmath

from cardwright.problems.errors import TooMuchWork, Undefined
from cardwright.problems.language import special
from cardwright.problems.values import (
    DIVISION_BY_ZERO,
    MAX_BITS,
    NOT_REAL,
    OUT_OF_RANGE,
    evaluate,
    from_binary,
    is_infinite,
    real,
)

Scalar = Any

_FIRST_STEPS = 1_000_000
_STEPS_PER_VARIANT = 50_000
_COSTS = {"erf": 40, "erfc": 40, "gamma": 40, "erfinv": 400}
_OVERFLOW_BITS = 2000
_MAX_FACTORIAL = 1000
_ERF_IS_FLAT = 10**4
_LARGEST_ANGLE = 10**30
LARGEST_DENOMINATOR = 10**4


class Budget:
    """Bounds the work on a problem in the same way on every machine. A step is a few microseconds."""

    def __init__(self, steps: int | None = None) -> None:
        self.left = self._first = steps or _FIRST_STEPS

    def restore(self) -> None:
        self.left = self._first

    @property
    def is_ample(self) -> bool:
        return self.left > _FIRST_STEPS // 2

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooMuchWork("this takes too much work; use smaller numbers or fewer terms")

    def earn(self, steps: int = _STEPS_PER_VARIANT) -> None:
        """Adds the allowance for one more variant."""
        self.left = min(max(self.left, 0) + steps, _FIRST_STEPS)


class Arithmetic:
    """What the functions of the language are written in, so that they serve answers and checks alike.

    It is called `m` wherever it is passed, so that `m.add(x, y)` reads like a formula.
    """

    def __init__(self, budget: Budget) -> None:
        self.budget = budget

    def number(self, value: Fraction | int) -> Scalar:
        raise NotImplementedError

    def constant(self, name: str) -> Scalar:
        raise NotImplementedError

    def add(self, x: Scalar, y: Scalar) -> Scalar:
        raise NotImplementedError

    def multiply(self, x: Scalar, y: Scalar) -> Scalar:
        raise NotImplementedError

    def divide(self, x: Scalar, y: Scalar) -> Scalar:
        raise NotImplementedError

    def power(self, x: Scalar, y: Scalar) -> Scalar:
        raise NotImplementedError

    def apply(self, function: str, x: Scalar) -> Scalar:
        """A function that sympy and mpmath both have under this name."""
        raise NotImplementedError

    def compare(self, x: Scalar, y: Scalar) -> int:
        """-1, 0 or 1."""
        raise NotImplementedError

    def floor(self, x: Scalar) -> int:
        raise NotImplementedError

    def from_exact(self, number: Any) -> Scalar:
        """A sympy number as one of this arithmetic's."""
        raise NotImplementedError

    def special(self, function: str, *arguments: Scalar) -> Scalar:
        """A distribution function or a quantile from `special`."""
        raise NotImplementedError

    def real_roots(self, coefficients: list[Scalar], size: Scalar) -> list[Scalar]:
        """As in `special`."""
        raise NotImplementedError

    def denominator(self, x: Scalar) -> int:
        """Of a short fraction; 1 for any other number."""
        return 1

    def absolute(self, x: Scalar) -> Scalar:
        return -x if self.sign(x) < 0 else x

    def subtract(self, x: Scalar, y: Scalar) -> Scalar:
        return self.add(x, -y)

    def sign(self, x: Scalar) -> int:
        return self.compare(x, self.number(0))

    def round_down(self, x: Scalar) -> Scalar:
        return self.number(self.floor(x))

    def factorial(self, n: Scalar) -> Scalar:
        count = self.whole(n, "the argument of `factorial`")
        if not 0 <= count <= _MAX_FACTORIAL:
            raise Undefined(f"`factorial` needs a number from 0 to {_MAX_FACTORIAL}")
        self.budget.spend(count // 20)
        return self.number(math.factorial(count))

    def binomial(self, n: Scalar, k: Scalar) -> Scalar:
        n, k = (self.whole(x, "each argument of `binomial`") for x in (n, k))
        if n < 0:
            raise Undefined("`binomial(n, k)` needs n ≥ 0")
        bits = min(n, max(min(k, n - k), 0) * n.bit_length())
        if bits > MAX_BITS:
            raise Undefined(OUT_OF_RANGE)
        self.budget.spend(bits // 20)
        return self.number(math.comb(n, k) if k >= 0 else 0)

    def is_whole(self, x: Scalar) -> bool:
        return self.compare(x, self.number(self.floor(x))) == 0

    def whole(self, x: Scalar, what: str) -> int:
        if not self.is_whole(x):
            raise Undefined(f"{what} must be a whole number")
        return self.floor(x)


def check_domain(function: str, x: Any) -> None:
    """`x` is any kind of real number."""
    if function == "log" and x <= 0:
        raise Undefined("the logarithm of zero is undefined" if x == 0 else NOT_REAL)
    if function in ("asin", "acos") and abs(x) > 1:
        raise Undefined(NOT_REAL)
    if function == "gamma" and not 0 < x <= 1000:
        raise Undefined("`gamma` needs a number above 0 and up to 1000")
    if function == "erfinv" and (1 - abs(x)) * 10**14 < 1:
        raise Undefined("a quantile needs a probability that is clear of 0 and 1")
    if function in ("sin", "cos") and abs(x) > _LARGEST_ANGLE:
        raise Undefined(OUT_OF_RANGE)


@cache
def _context(digits: int) -> Any:
    """Cached, since mpmath is slow to make one."""
    context = mpmath.mp.clone()
    context.dps = digits
    return context


class Numeric(Arithmetic):
    """Overflows to infinity and underflows to zero, as integrals over endless ranges need."""

    def __init__(self, budget: Budget, digits: int, bits: int | None = None) -> None:
        super().__init__(budget)
        self.digits, self.mp = digits, _context(digits)
        self.bits: int = bits or self.mp.prec // 4
        """How accurate a numerical method is. The other digits are its room to work in."""
        self.tolerance = self.mp.ldexp(1, -self.bits)
        self.overflow = self.mp.ldexp(1, _OVERFLOW_BITS)
        self._used_a_method = False

    @property
    def error(self) -> Scalar:
        """The relative error of the coarsest step so far."""
        return self.tolerance if self._used_a_method else +self.mp.eps

    def approximate(self, x: Scalar) -> Scalar:
        """The result of a numerical method, without the digits that it cannot vouch for."""
        self._used_a_method = True
        return self.mp.mpf(x, prec=self.bits)

    def _pay(self, steps: int) -> None:
        self.budget.spend(steps * (1 + self.mp.prec**2 // 250_000))

    def _result(self, x: Scalar) -> Scalar:
        if self.mp.isnan(x):
            raise Undefined("the result is undefined, as ∞ − ∞ is")
        return x

    def number(self, value: Fraction | int) -> Scalar:
        top = self.mp.mpf(value.numerator)
        return top if value.denominator == 1 else top / value.denominator

    def from_exact(self, number: Any) -> Scalar:
        if is_infinite(number):
            return self.mp.mpf(real(number))
        self.budget.spend(1 if number.is_Rational else 100)
        return self.number(Fraction(real(number)) if number.is_Rational else evaluate(number, self.digits))

    def special(self, function: str, *arguments: Scalar) -> Scalar:
        return +getattr(special, function)(self.mp, self.budget.spend, *arguments)

    def real_roots(self, coefficients: list[Scalar], size: Scalar) -> list[Scalar]:
        self._used_a_method = True
        return special.real_roots(self.mp, self._pay, coefficients, size, blur=size)

    def denominator(self, x: Scalar) -> int:
        near = from_binary(x).limit_denominator(LARGEST_DENOMINATOR)
        return 1 if self.compare(x, self.number(near)) else near.denominator

    def constant(self, name: str) -> Scalar:
        return +getattr(self.mp, name)

    def add(self, x: Scalar, y: Scalar) -> Scalar:
        self._pay(1)
        return self._result(x + y)

    def multiply(self, x: Scalar, y: Scalar) -> Scalar:
        self._pay(1)
        return self._result(x * y)

    def divide(self, x: Scalar, y: Scalar) -> Scalar:
        self._pay(1)
        if not y:
            raise Undefined(DIVISION_BY_ZERO)
        return self._result(x / y)

    def power(self, x: Scalar, y: Scalar) -> Scalar:
        self._pay(4)
        if not x and y < 0:
            raise Undefined(DIVISION_BY_ZERO)
        if x < 0:
            if not self.is_whole(y):
                raise Undefined(NOT_REAL)
            return self.power(-x, y) * (-1 if self.floor(y) % 2 else 1)
        if x and abs(y) > 100:
            return self.apply("exp", self.multiply(y, self.apply("log", x)))
        return self._result(x**y)

    def apply(self, function: str, x: Scalar) -> Scalar:
        self._pay(_COSTS.get(function, 4))
        check_domain(function, x)
        if function == "exp" and abs(x) > self.overflow:
            return self.mp.inf if x > 0 else self.mp.zero
        if function in ("erf", "erfc") and abs(x) > _ERF_IS_FLAT:
            x *= self.mp.inf
        if function == "gamma":
            return +special.gamma(self.mp, x)
        return self._result(getattr(self.mp, function)(x))

    def compare(self, x: Scalar, y: Scalar) -> int:
        """0.1 × 3 equals 0.3, as it does on paper."""
        self._pay(2)
        if x == y or abs(x - y) < abs(x) * self.error * 64:
            return 0
        return 1 if x > y else -1

    def floor(self, x: Scalar) -> int:
        if self.mp.mag(x) > MAX_BITS:
            raise Undefined(OUT_OF_RANGE)
        nearest = int(self.mp.nint(x))
        return nearest if self.compare(x, self.number(nearest)) >= 0 else nearest - 1
