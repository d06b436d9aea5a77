"""Distributions in floats, for a p-value that follows from a learner's own statistic.

`templates/marking-distributions.js` is its twin.
"""

import math
from collections.abc import Callable

_MOST_TERMS = 20_000


def normal_cdf(z: float) -> float:
    return 0.5 + math.copysign(chi2_cdf(z * z, 1), z) / 2


def t_cdf(t: float, df: float) -> float:
    return 0.5 + math.copysign(f_cdf(t * t, 1, df), t) / 2


def chi2_cdf(value: float, df: float) -> float:
    a, x = df / 2, value / 2
    if x <= 0 or x > a + 40 + 10 * math.sqrt(a):
        return float(x > 0)
    return math.exp(a * math.log(x) - x - math.lgamma(a + 1)) * _series(lambda n: x / (a + 1 + n))


def f_cdf(value: float, top: float, bottom: float) -> float:
    if value <= 0:
        return 0.0
    a, b, x = top / 2, bottom / 2, top * value / (top * value + bottom)
    if x > (a + 1) / (a + b + 2) + 1e-9:  # The series of the other tail is the quicker one.
        return 1 - f_cdf(1 / value, bottom, top)
    scale = a * math.log(x) + b * math.log1p(-x) + math.lgamma(a + b) - math.lgamma(a + 1) - math.lgamma(b)
    return math.exp(scale) * _series(lambda n: x * (a + b + n) / (a + 1 + n))


def _series(ratio: Callable[[int], float]) -> float:
    """The sum of terms that start at 1, given the ratio of each to the one before."""
    total = term = 1.0
    for n in range(_MOST_TERMS):
        term *= ratio(n)
        total += term
        if term < 1e-17 * total:
            return total
    return math.nan
