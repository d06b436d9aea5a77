"""What the t, χ² and F distributions rest on, and the real roots of polynomials, in mpmath's floats."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import Any

from cardwright.problems.bisection import bisect
from cardwright.problems.errors import Undefined
from cardwright.problems.values import MAX_BITS, OUT_OF_RANGE

Spend = Callable[[int], None]

_ROUGH_BITS = 50
_SPARE_BITS = 40
_MOST_STEPS = 200
_TABLE_BITS = 400


def gamma(mp: Any, x: Any) -> Any:
    """For a small argument and many digits, mpmath first spends seconds on a table. This goes round it."""
    shift = 0 if mp.prec < _TABLE_BITS or mp.isint(2 * x) else mp.prec // 3
    with mp.extraprec(_SPARE_BITS):
        return mp.gamma(x + shift) / mp.fprod(x + step for step in range(shift))


@lru_cache(maxsize=64)
def _beta(mp: Any, a: Any, b: Any, precision: int) -> Any:
    return gamma(mp, a) * gamma(mp, b) / gamma(mp, a + b)


def beta_cdf(mp: Any, spend: Spend, x: Any, a: Any, b: Any) -> Any:
    """By a series of positive terms, from whichever end is nearer."""
    if not 0 < x < 1:
        return mp.mpf(x >= 1)
    with mp.workprec(_ROUGH_BITS):
        front = mp.exp(a * mp.log(x) + b * mp.log1p(-x)) / _beta(mp, a, b, mp.prec)
    # In the lower tail, the series from the upper end is nearly 1, and its leading digits cancel.
    lost = max(-mp.mag(front), 0) if 0.5 < x < a / (a + b) else 0
    if lost > MAX_BITS:
        raise Undefined(OUT_OF_RANGE)
    with mp.extraprec(lost + _SPARE_BITS):
        spend(int(mp.prec + a + b) * (1 + mp.prec // 1000) // 4)
        near, c = (x, a) if x <= 0.5 else (1 - x, b)
        front = x**a * (1 - x) ** b / _beta(mp, a, b, mp.prec)
        part = front / c * mp.hyp2f1(a + b, 1, c + 1, near, maxterms=10**6)
        return part if x <= 0.5 else 1 - part


def gamma_cdf(mp: Any, spend: Spend, x: Any, shape: Any) -> Any:
    if x <= 0 or x > 4 * shape + 2 * mp.prec:  # Beyond that, the tail is below the last digit.
        return mp.mpf(x > 0)
    spend(int(mp.prec + x) * (1 + mp.prec // 1000) // 4)
    with mp.extraprec(_SPARE_BITS):
        series = mp.hyp1f1(1, shape + 1, x, maxterms=10**6, force_series=True)
        return x**shape * mp.exp(-x) / gamma(mp, shape + 1) * series


def beta_quantile(mp: Any, spend: Spend, p: Any, a: Any, b: Any) -> Any:
    """Solved for the logarithm of the odds, which keeps the digits near both 0 and 1."""

    def share(log_odds: Any) -> Any:
        return 1 / (1 + mp.exp(-log_odds))

    def gap(log_odds: Any) -> Any:
        if log_odds > 0:
            return 1 - p - beta_cdf(mp, spend, share(-log_odds), b, a)
        return beta_cdf(mp, spend, share(log_odds), a, b) - p

    def slope(log_odds: Any) -> Any:
        return share(log_odds) ** a * share(-log_odds) ** b / _beta(mp, a, b, mp.prec)

    return share(_inverse(mp, gap, slope, mp.log(a / b), mp.sqrt(1 / a + 1 / b)))


def gamma_quantile(mp: Any, spend: Spend, p: Any, shape: Any) -> Any:
    """Solved for the logarithm."""

    def gap(log: Any) -> Any:
        return gamma_cdf(mp, spend, mp.exp(log), shape) - p

    def slope(log: Any) -> Any:
        return mp.exp(shape * log - mp.exp(log)) / gamma(mp, shape)

    return mp.exp(_inverse(mp, gap, slope, mp.log(shape), mp.sqrt(1 / shape)))


def _inverse(mp: Any, gap: Callable[[Any], Any], slope: Callable[[Any], Any], mode: Any, sd: Any) -> Any:
    """From the mode of a density with one peak, Newton's method closes in from one side."""
    with mp.workprec(2 * _ROUGH_BITS):
        x = +mode
        for _ in range(_MOST_STEPS):
            x -= (step := gap(x) / slope(x))
            if abs(step) < mp.ldexp(sd, -_ROUGH_BITS // 2):
                break
        else:
            raise Undefined("this quantile lies too far out to be found")
    return _refined(mp, gap, slope, x)


def _refined(mp: Any, gap: Callable[[Any], Any], slope: Callable[[Any], Any], x: Any) -> Any:
    """Each step of Newton's method doubles the right digits, so only the last needs them all."""
    precisions = [mp.prec]
    while precisions[-1] > _ROUGH_BITS:
        precisions.append(precisions[-1] // 2 + 10)
    for precision in reversed(precisions):
        with mp.workprec(precision + 2 * _SPARE_BITS):
            x -= gap(x) / slope(x)
    return x


def real_roots(mp: Any, spend: Spend, coefficients: list[Any], size: Any, blur: Any) -> list[Any]:
    """Ascending, each as often as it repeats. The highest power comes first, and no root exceeds `size`.

    A polynomial has at most one root between two of its turning points, and a repeated root is one of those.
    If the coefficients come from sums that may have cancelled, `blur` is the size of the numbers in those.
    """
    degree = len(coefficients) - 1
    if not degree:
        return []
    slopes = [(degree - at) * coefficient for at, coefficient in enumerate(coefficients[:-1])]
    turns = real_roots(mp, spend, slopes, size, blur)
    sizes = [abs(coefficient) for coefficient in coefficients]

    def height(x: Any) -> Any:
        spend(degree)
        return mp.polyval(coefficients, x)

    def side(x: Any) -> Any:
        noise = mp.polyval(sizes, abs(x) + blur) * mp.ldexp(mp.eps, mp.prec // 8)
        return mp.sign(found) if abs(found := height(x)) > noise else 0

    def root_between(low: Any, high: Any) -> Any:
        rising = side(high)
        if low < 0 < high and not side(0):
            return mp.zero
        start, _ = bisect(lambda x: rising * height(x), low, high, mp.ldexp(1, -_ROUGH_BITS), 4 * MAX_BITS)
        return _refined(mp, height, lambda x: mp.polyval(slopes, x), start)

    repeated = [x for x in turns if not side(x)]
    ends = [-2 * size - 1, *turns, 2 * size + 1]
    single = [root_between(low, high) for low, high in pairwise(ends) if side(low) * side(high) < 0]
    return sorted([*repeated, *set(repeated), *single])
