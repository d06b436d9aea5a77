"""Derivatives, integrals, sums and roots, by their definitions.

A numerical method gives `m.bits` correct bits, or raises `Unsure`.
"""

from collections.abc import Callable
from functools import partial

from cardwright.problems.bisection import bisect
from cardwright.problems.errors import TooFewDigits, Undefined
from cardwright.problems.language import arrays, integration
from cardwright.problems.language.arrays import Array, Value, each, scalar
from cardwright.problems.language.bounds import NO_BOUNDS, Bounds, Formula, Range, hull
from cardwright.problems.language.numeric import Arithmetic, Numeric, Scalar
from cardwright.problems.language.wider import widened

MAX_TERMS = 100_000
_MOST_BITS = 4000
_STEP_RATIO = 2**16
_POLE_GROWTH = 100


def derivative(m: Numeric, formula: Formula, at: Value) -> Value:
    """At a vector or a matrix, the gradient."""
    if not isinstance(at, Array):
        return each(m.approximate, _slope(m, formula, scalar(at)))

    def along(index: int, inner: Arithmetic, entry: Scalar) -> Scalar:
        return scalar(formula(inner, arrays.with_entry(at, index, entry)))

    at = each(scalar, at)
    return at._replace(entries=tuple(derivative(m, partial(along, i), x) for i, x in enumerate(at.entries)))


def _slope(m: Numeric, formula: Formula, at: Scalar) -> Value:
    """A central difference, which must hold up on both sides and under a much shorter step."""
    if m.bits > _MOST_BITS:
        raise Undefined("derivatives are nested too deeply")
    long = (abs(at) or 1) * m.tolerance
    short = long / _STEP_RATIO
    inner = Numeric(m.budget, m.digits, 2 * m.bits + 40)

    def from_heights(
        far_left: Scalar, left: Scalar, here: Scalar, right: Scalar, far_right: Scalar
    ) -> Scalar:
        rough, slope = (far_right - far_left) / (2 * long), (right - left) / (2 * short)
        rough_bend, bend = abs(far_left + far_right - 2 * here) / long, abs(left + right - 2 * here) / short
        noise = 16 * abs(here) * inner.error / short + abs(slope) * m.tolerance
        if bend <= rough_bend / 100 + noise:  # At a kink, the slopes on the two sides stay apart.
            if abs(slope - rough) <= abs(slope) / 10**6 + rough_bend / 1000 + noise:
                return slope
            if abs(slope) <= abs(rough) / 100:  # As for x³ at 0.
                return m.mp.zero
        raise TooFewDigits("the derivative is taken at a kink or a jump, or where the formula is too steep")

    with m.mp.workprec(max(m.mp.prec, inner.bits + 100)):
        far_left, left, right, far_right = (
            formula(inner, at + step) for step in (-long, -short, short, long)
        )
        try:
            here = formula(inner, at)
        except Undefined:
            raise TooFewDigits("the derivative is taken where the formula has no value") from None
        return each(lambda *x: from_heights(*map(scalar, x)), far_left, left, here, right, far_right)


def integral(m: Numeric, formula: Formula, low: Value, high: Value) -> Scalar:
    return m.approximate(integration.integral(m, formula, low, high))


def root(m: Numeric, formula: Formula, low: Value, high: Value) -> Scalar:
    """By bisection. The change of sign that it finds must be a zero, and the only one thereabouts."""
    inner = Numeric(m.budget, m.digits, m.bits)
    low, high = scalar(low), scalar(high)

    def height(x: Scalar) -> Scalar:
        return scalar(formula(inner, x))

    side, other_side = (m.mp.sign(height(scalar(end))) for end in (low, high))
    if side * other_side > 0:
        raise Undefined("`root` needs a formula that changes sign between the two ends")
    ends = bisect(lambda x: -side * height(x), low, high, m.tolerance / 4, 8 * m.bits) if side else (low, low)
    if min(ends) <= 0 <= max(ends) and not height(m.mp.zero):
        ends = m.mp.zero, m.mp.zero
    found = (ends[0] + ends[1]) / 2
    if not abs(ends[1] - ends[0]) <= m.tolerance * abs(found) < m.mp.inf:
        raise TooFewDigits("`root` does not close in on a zero")
    span = max((abs(end) for end in (low, high) if m.mp.isfinite(end)), default=0) or 1
    step = (
        abs(found) * m.mp.sqrt(m.tolerance) if abs(found) > span * m.tolerance**3 else span * m.tolerance**2
    )
    beside = [abs(height(x)) for x in (found - step, found + step) if min(low, high) <= x <= max(low, high)]
    residual = max(abs(height(end)) for end in ends)
    if beside and residual > _POLE_GROWTH * max(beside) > 0:
        raise Undefined("the formula in `root` changes sign at a pole, not at a zero; choose other ends")
    if not (beside and all(beside)) or residual > max(beside) / 10:
        raise TooFewDigits("the formula in `root` jumps over 0, or is 0 along a whole stretch")
    return m.approximate(found)


def summation(m: Arithmetic, formula: Formula, first: Value, last: Value) -> Value:
    if isinstance(m, Numeric) and last == m.mp.inf:
        start = m.number(m.whole(scalar(first), "the start of a sum"))
        return m.approximate(integration.series(m, formula, start))
    return _finite_sum(m, formula, first, last)


def _finite_sum(m: Arithmetic, formula: Formula, first: Value, last: Value) -> Value:
    total = m.number(0)
    for index in _indices(m, first, last):
        term = formula(m, m.number(index))
        total = each(widened(m, total, term).add, total, term)
    return total


def product(m: Arithmetic, formula: Formula, first: Value, last: Value) -> Value:
    total = m.number(1)
    for index in _indices(m, first, last):
        factor = formula(m, m.number(index))
        total = arrays.multiply(widened(m, total, factor), total, factor)
    return total


def _indices(m: Arithmetic, first: Value, last: Value) -> range:
    start, end = (m.whole(scalar(limit), "each limit of a sum or product") for limit in (first, last))
    if end - start >= MAX_TERMS:
        raise Undefined(f"a sum or product can have at most {MAX_TERMS:,} terms")
    return range(start, end + 1)


def _derivative_bounds(m: Bounds, formula: Formula, at: Value) -> Value:
    """A smooth formula's slope is sampled. A rough one's may hide as much change as the formula may."""
    if not isinstance(at, Range):
        raise Undefined(NO_BOUNDS)
    step = at.largest * m.tolerance

    def slope_at(x: Scalar) -> Scalar:
        return m.divide(m.subtract(scalar(formula(m, x + step)), scalar(formula(m, x - step))), 2 * step)

    slopes = hull(*(slope_at(at.low + at.width * share) for share in (0.01, 0.25, 0.5, 0.75, 0.99)))
    hidden = m.as_range(scalar(formula(m, at))).rough / (at.width or 1)
    margin = slopes.width + hidden
    return Range(slopes.low - margin, slopes.high + margin, slopes.width + margin if at.rough else hidden)


def _integral_bounds(m: Bounds, formula: Formula, low: Value, high: Value) -> Scalar:
    """The length of the range times the bounds of the formula."""
    heights = scalar(formula(m, hull(scalar(low), scalar(high))._replace(rough=0)))
    return m.multiply(m.subtract(high, low), heights)


def _no_bounds(*_: object) -> Scalar:
    raise Undefined(NO_BOUNDS)


BOUNDS_OF: dict[Callable[..., Value], Callable[..., Value]] = {
    derivative: _derivative_bounds,
    integral: _integral_bounds,
    root: _no_bounds,
    summation: _finite_sum,
    product: product,
}
"""What stands in for a method that depends on the variable of an integral or a sum around it."""
