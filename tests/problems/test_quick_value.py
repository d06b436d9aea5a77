from fractions import Fraction

import pytest
from sympy import E, Rational, exp, log, oo, pi, sin, sqrt

from cardwright.problems.quick_value import quick_value


@pytest.mark.parametrize(
    "number",
    [
        sqrt(2),
        -E / 3,
        1 / (1 + exp(-Rational(7, 10))),
        log(3) - 2 ** Rational(1, 3),
        (1 - E) ** -3,
        2**E,
        exp(-800),
    ],
)
def test_it_agrees_with_sympy(number):
    expected = Fraction(str(number.evalf(60)))
    assert abs(quick_value(number, 30) - expected) < abs(expected) / 10**30


@pytest.mark.parametrize(
    "number",
    [
        log(6) - log(2) - log(3),
        1 / (log(6) - log(2) - log(3)),
        log(1 + exp(-1000)),
        exp(Rational(1, 10**30)) - 1,
        sqrt(1 - sqrt(2), evaluate=False),
        log(1 - E, evaluate=False),
        exp(10**6),
        sin(1),
        pi,
        oo,
    ],
)
def test_it_gives_nothing_that_it_cannot_vouch_for(number):
    assert quick_value(number, 30) is None
