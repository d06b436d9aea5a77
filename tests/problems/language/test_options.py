"""What follows an answer's formula, and the draws of data."""

import itertools

import numpy as np
import pytest
from scipy import stats

from cardwright.model.term import evaluate


def test_options_come_in_any_order(variant):
    options = ["in m/s²", "to 3 digits", "within 2%", "worth 1.5"]
    parts = {
        variant(f"answer z = 10 / 3 {' '.join(order)}").parts for order in itertools.permutations(options)
    }
    ((part,),) = parts
    assert (part.plain, part.unit, part.points, part.answer.within_percent) == ("3.33", "m/s²", 1.5, 2)


@pytest.mark.parametrize(
    ("line", "plain", "unit"),
    [
        ("z = 2 * in in in", "6", "in"),
        ("z = in if in > 0 else in + 1", "3", ""),
        ("z = 1 / 3, in kg m/s, to 2 d.p.", "0.33", "kg m/s"),
        ('z = "grows in time" worth 2', "grows in time", ""),
        ("z = 1 / 3 in @unit to 2 sf", "0.33", "cm"),
        ("in in °C", "3", "°C"),
    ],
)
def test_an_option_is_told_from_the_formula(variant, line, plain, unit):
    (part,) = variant(f'in = 3\nunit ~ choice("cm")\nanswer {line}').parts
    assert (part.plain, part.unit) == (plain, unit)


def test_a_unit_can_make_a_percentage(variant):
    assert variant("answer z = 35 in %").parts[0].answer.percent


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("half + 1", [6]),
        ("sigmoid(a - 10) + log2(a / 5)", [1.5]),
        ("interval(a - 1, a + v[2])", [9, 14]),
        ("v / norm(v)", [0.6, 0.8]),
        ('"big" if a > 5 and max(v) < 9 else "small"', ["big"]),
        ("normal_cdf(a, 10, 2)", [0.5]),
        ("factorial(a)", None),
        ("7", None),
    ],
)
def test_a_later_answer_follows_from_the_earlier_ones(variant, formula, expected):
    *_, part = variant(f"answer a = 4\nanswer v = [1, 2]\nhalf = a / 2\nanswer z = {formula}").parts
    typed = {"a": 10.0, "v[1]": 3.0, "v[2]": 4.0}
    found = part.follow_on and [evaluate(term, typed) for term in part.follow_on.terms]
    assert found == (expected and pytest.approx(expected))


def test_normal_draws_are_normal(variant):
    drawn = variant("x ~ vector(400, normal(50, 4, 2))\nanswer z = 1").given["x"]
    assert stats.kstest(drawn, "norm", (50, 4)).pvalue > 0.01
    assert np.array_equal(np.round(drawn, 2), drawn)


@pytest.mark.parametrize("draw", ["sample(-1, 2, 4)", "shuffle([-1, 0, 1, 2])"])
def test_a_sample_has_no_repeats_and_takes_every_order(variants, draw):
    found = {tuple(variant.given["x"]) for variant in variants(f"x ~ {draw}\nanswer z = 1", count=50)}
    assert found == set(itertools.permutations(range(-1, 3)))
