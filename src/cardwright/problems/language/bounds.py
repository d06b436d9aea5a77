"""Interval arithmetic: bounds a formula over a whole range of its variable, and tells how smooth it is.

Samples alone cannot show that no narrow peak or late term lies between them. These bounds can.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cardwright.problems.errors import Undefined
from cardwright.problems.language.arrays import Value, components, scalar
from cardwright.problems.language.numeric import Arithmetic, Numeric, Scalar

Formula = Callable[[Arithmetic, Value], Value]
"""A formula as a function of one variable."""

NO_BOUNDS = "the formula has no bounds here"
_MOST_BRANCHES = 27
# A function counts as smooth while its argument spans at most this width, or this ratio.
_SMOOTH_WIDTH = 10
_SMOOTH_RATIO = 20_000
_SMOOTH_DEGREE = 10
_LARGEST_FACTOR_BITS = 200


class Range(NamedTuple):
    low: Scalar
    high: Scalar
    rough: Scalar = 0
    """How far the value may stray from a function that is smooth enough to be known by samples."""
    whole: bool = False
    line: tuple[Scalar, Scalar] | None = None
    """The intercept and the slope, if the value is a linear function of the variable."""

    def __neg__(self) -> "Range":
        line = self.line and (-self.line[0], -self.line[1])
        return Range(-self.high, -self.low, self.rough, self.whole, line)

    @property
    def width(self) -> Scalar:
        return self.high - self.low if self.low != self.high else 0

    @property
    def largest(self) -> Scalar:
        return max(-self.low, self.high)

    @property
    def smallest(self) -> Scalar:
        return max(self.low, -self.high, 0)

    @property
    def keeps_its_scale(self) -> bool:
        return bool(self.largest <= _SMOOTH_RATIO * self.smallest)


def varies(value: Value) -> bool:
    return any(isinstance(part, Range) for part in components(value))


def hull(*numbers: Scalar) -> Range:
    """The range that holds them all, with nothing known of how the value moves within it."""
    ends = [end for x in numbers for end in (x[:2] if isinstance(x, Range) else [x])]
    found = Range(min(ends), max(ends))
    return found._replace(rough=found.width)


class Bounds(Numeric):
    """Works on numbers and on ranges. Where it can give no bounds, it raises `Undefined`."""

    def __init__(self, outer: Numeric, counts_points: bool) -> None:
        """With `counts_points`, what happens at a single point matters, as in a sum but not an integral."""
        super().__init__(outer.budget, outer.digits, outer.bits)
        self._counts_points = counts_points
        self._constant_bits = 1
        self._takes_logarithm = False
        self._branches: list[list[int]] = []
        self._planned: list[int] = []
        self._taken: list[int] = []

    def enclose(self, formula: Formula, low: Scalar, high: Scalar, whole: bool = False) -> Range:
        """Where a comparison could go either way, the formula is worked out for each outcome."""
        variable = Range(low, high, 0, whole, (self.mp.zero, self.mp.one))
        results: list[Range] = []
        self._branches = [[]]
        while self._branches:
            if len(results) == _MOST_BRANCHES:
                raise Undefined(NO_BOUNDS)
            self._planned, self._taken = self._branches.pop(), []
            results.append(self.as_range(scalar(formula(self, variable))))
        return results[0] if len(results) == 1 else hull(*results)

    @property
    def scale_bits(self) -> int:
        """How far out the constants met so far could put a feature of the formula, as a power of 2."""
        return 2 * (2 ** min(self._constant_bits + 1, 13) if self._takes_logarithm else self._constant_bits)

    def as_range(self, x: Scalar) -> Range:
        return x if isinstance(x, Range) else Range(x, x, 0, self.mp.isint(x), (x, self.mp.zero))

    def _operands(self, x: Scalar, y: Scalar, as_factors: bool = False) -> tuple[Range, Range]:
        """Also notes the size of a constant among them."""
        self._pay(4)
        for constant, other in ((x, y), (y, x)):
            if not isinstance(constant, Range) and constant and self.mp.isfinite(constant):
                bits = abs(self.mp.mag(constant))
                if as_factors and not other.line:  # Such as e⁻⁵⁰⁰, which only scales a Poisson term.
                    bits = min(bits, _LARGEST_FACTOR_BITS)
                self._constant_bits = max(self._constant_bits, bits)
        return self.as_range(x), self.as_range(y)

    def add(self, x: Scalar, y: Scalar) -> Scalar:
        if not (isinstance(x, Range) or isinstance(y, Range)):
            return super().add(x, y)
        x, y = self._operands(x, y)
        line = x.line and y.line and (x.line[0] + y.line[0], x.line[1] + y.line[1])
        if line and not line[1]:
            return line[0]
        low, high = self._result(x.low + y.low), self._result(x.high + y.high)
        return Range(low, high, x.rough + y.rough, x.whole and y.whole, line)

    def multiply(self, x: Scalar, y: Scalar) -> Scalar:
        if not (isinstance(x, Range) or isinstance(y, Range)):
            return super().multiply(x, y)
        if x is y:
            return self.power(x, self.number(2))
        x, y = self._operands(x, y, as_factors=True)
        ends = [self._result(a * b) for a in {x.low, x.high} for b in {y.low, y.high}]
        rough = sum(a.rough * b.largest for a, b in ((x, y), (y, x)) if a.rough and b.largest)
        line = None
        if x.line and y.line and not (x.line[1] and y.line[1]):
            line = x.line[0] * y.line[0], x.line[0] * y.line[1] + x.line[1] * y.line[0]
        return Range(min(ends), max(ends), rough, x.whole and y.whole, line)

    def divide(self, x: Scalar, y: Scalar) -> Scalar:
        if not (isinstance(x, Range) or isinstance(y, Range)):
            return super().divide(x, y)
        return self.multiply(x, self.power(y, -self.mp.one))

    def power(self, x: Scalar, y: Scalar) -> Scalar:
        if isinstance(y, Range):
            return self._exponential(x, y)
        if not isinstance(x, Range):
            return super().power(x, y)
        if y < 0 and not x.smallest:
            raise Undefined(NO_BOUNDS)
        whole = self.is_whole(y)
        # Bounds are often wider than the values, so they may reach outside a function's domain.
        points = {x.low if whole else max(x.low, self.mp.zero), x.high}
        points |= set() if x.smallest else {self.mp.zero}
        result = hull(*(Numeric.power(self, point, y) for point in points))
        polynomial = whole and 0 <= y <= _SMOOTH_DEGREE
        smooth = polynomial or (x.keeps_its_scale and result.keeps_its_scale)
        return _through(x, result, smooth)._replace(whole=x.whole and whole and y >= 0)

    def _exponential(self, x: Scalar, y: Range) -> Scalar:
        base = self.as_range(x)
        if not base.largest and y.low > 0:
            return self.mp.zero
        if base.high >= 0:
            return self.apply("exp", self.multiply(y, self.apply("log", x)))
        size = self._exponential(-x, y)
        if y.line and self.mp.isint(y.line[0]) and self.mp.isint(y.line[1] / 2):
            # Steps of 2 in the exponent keep the sign, so this curve joins the values at whole numbers.
            return size if self.mp.isint(y.line[0] / 2) else -size
        return hull(size, -size)

    def apply(self, function: str, x: Scalar) -> Scalar:
        if not isinstance(x, Range):
            return super().apply(function, x)
        points = {x.low, x.high}
        if function in ("sin", "cos"):
            if x.width > _SMOOTH_WIDTH or x.largest * self.mp.eps > self.tolerance:
                return hull(-self.mp.one, self.mp.one)
            quarters = range(self.floor(2 * x.low / self.mp.pi) + 1, self.floor(2 * x.high / self.mp.pi) + 1)
            points |= {quarter * self.mp.pi / 2 for quarter in quarters}
        elif function in ("asin", "acos"):
            points = {max(x.low, -self.mp.one), min(x.high, self.mp.one)}
        elif function == "gamma" and x.low < (lowest := self.mp.mpf("1.4616321449683623")) < x.high:
            points.add(lowest)
        self._takes_logarithm |= function == "log" and bool(x.line)
        result = hull(*(Numeric.apply(self, function, point) for point in points))
        if function in ("asin", "acos", "erfinv"):
            smooth = Range(1 - x.largest, 1 - x.smallest).keeps_its_scale
        elif function in ("log", "gamma"):
            smooth = x.keeps_its_scale and (function == "log" or result.keeps_its_scale)
        elif function in ("erf", "erfc"):
            smooth = x.width * x.largest <= _SMOOTH_WIDTH
        else:
            smooth = x.width <= _SMOOTH_WIDTH or (function == "atan" and x.keeps_its_scale)
        return _through(x, result, smooth)

    def compare(self, x: Scalar, y: Scalar) -> int:
        if not (isinstance(x, Range) or isinstance(y, Range)):
            return super().compare(x, y)
        if x is y:
            return 0
        x, y = self._operands(x, y)
        least, most = super().compare(x.low, y.high), super().compare(x.high, y.low)
        if least == most or (least + most and not self._counts_points):
            return least or most
        return self._choose(range(least, most + 1))

    def _choose(self, outcomes: Sequence[int]) -> int:
        """Follows the planned branch. Past its end, takes the first outcome and plans the others."""
        if len(self._taken) < len(self._planned):
            outcomes = [self._planned[len(self._taken)]]
        self._branches += [[*self._taken, outcome] for outcome in outcomes[1:]]
        self._taken.append(outcomes[0])
        return outcomes[0]

    def floor(self, x: Scalar) -> int:
        if isinstance(x, Range):
            raise Undefined(NO_BOUNDS)
        return super().floor(x)

    def special(self, function: str, *arguments: Scalar) -> Scalar:
        if any(map(varies, arguments)):
            raise Undefined(NO_BOUNDS)
        return super().special(function, *arguments)

    def real_roots(self, coefficients: list[Scalar], size: Scalar) -> list[Scalar]:
        if any(map(varies, [*coefficients, size])):
            raise Undefined(NO_BOUNDS)
        return super().real_roots(coefficients, size)

    def denominator(self, x: Scalar) -> int:
        return 1 if varies(x) else super().denominator(x)

    def round_down(self, x: Scalar) -> Scalar:
        if not isinstance(x, Range):
            return super().round_down(x)
        if x.whole:
            return x
        low, high = super().round_down(x.low), super().round_down(x.high)
        return low if low == high else hull(low, high)._replace(whole=True)

    def factorial(self, n: Scalar) -> Scalar:
        if not isinstance(n, Range):
            return super().factorial(n)
        if not n.whole or n.low < 0 or n.high > self.overflow:
            raise Undefined(NO_BOUNDS)
        self._pay(80)
        return hull(self.mp.factorial(n.low), self.mp.factorial(n.high))._replace(whole=True)

    def binomial(self, n: Scalar, k: Scalar) -> Scalar:
        if not (isinstance(n, Range) or isinstance(k, Range)):
            return super().binomial(n, k)
        n, k, rest = map(self.as_range, (n, k, self.subtract(n, k)))
        if not (n.whole and k.whole) or n.low < 0:
            raise Undefined(NO_BOUNDS)
        if (factors := min(k.high, rest.high)) < 0:
            return self.mp.zero
        most = min(super().power(n.high, factors), super().power(self.number(2), n.high))
        return hull(self.number(min(k.low, rest.low) >= 0), most)._replace(whole=True)


def _through(argument: Range, result: Range, smooth: bool) -> Range:
    """A function's result, which is rough all over unless the function is smooth across the argument."""
    if not smooth or argument.rough * _SMOOTH_RATIO >= argument.width:
        return result
    # No smooth function is anywhere steeper than this multiple of its mean slope.
    share = argument.rough and argument.rough * _SMOOTH_RATIO / argument.width
    return result._replace(rough=share and share * result.width)
