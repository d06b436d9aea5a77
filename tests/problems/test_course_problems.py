"""Ordinary problems from first-year courses build as a teacher writes them."""

import re
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from cardwright import draw_variants
from cardwright.markup.mathjax import MathJax
from cardwright.model.marking import mark, mark_parts
from support.markup import formulas

NOTES = Path(__file__).with_name("course-problems.md")
TEXT = NOTES.read_text(encoding="utf-8")
STARTS = [number for number, line in enumerate(TEXT.split("\n"), 1) if line.startswith("Q:")]
CARDS = re.split(r"(?m)^(?=Q:)", TEXT)[1:]
INTERVAL, CHI_SQUARE, _, _, EIGEN, _, _, INCLINE, _, QUOTIENT, STATEMENTS, _ = range(12)


@pytest.fixture
def course(write):
    path = write("course.md", TEXT)
    return lambda at, count=10: draw_variants(f"{path}:{STARTS[at]}", count=count).variants


@pytest.mark.parametrize("at", range(12))
def test_each_builds_and_its_key_is_marked_right(course, at):
    variants, engine = course(at), MathJax()
    assert len(variants) == 10
    assert all(variant.verified == ("\ncheck " in CARDS[at]) for variant in variants)
    for variant in variants:
        assert not any(engine.diagnose(*found) for found in formulas(variant.question + variant.answer))
        assert all(mark(part.written, part.plain).right for part in variant.parts if part.written)


def test_the_answers_agree_with_scipy(course):
    for variant in course(INTERVAL):
        n, xbar, s, level = variant.given.values()
        assert variant.answers["ci"] == pytest.approx(stats.t.interval(level / 100, n - 1, xbar, s / n**0.5))
    for variant in course(CHI_SQUARE):
        test = stats.chi2_contingency(np.reshape([*variant.given.values()], (2, 2)), correction=False)
        assert [variant.answers["X2"], variant.answers["p"]] == pytest.approx([test.statistic, test.pvalue])
    for variant in course(QUOTIENT):
        a, b, c, d = variant.given.values()
        assert complex(*variant.answers["z"]) == pytest.approx(complex(a, b) / complex(c, d))


def test_eigenvalues_may_come_in_any_order_and_an_eigenvector_at_any_scale(course):
    (variant,) = course(EIGEN, 1)
    values, vector = variant.parts
    assert mark(values.answer, str(variant.answers["lam"][::-1])).right
    assert mark(vector.answer, str([-2 * x for x in variant.answers["v"]])).right


def test_a_slip_in_one_part_is_carried_into_the_next(course):
    (variant,) = course(INCLINE, 1)
    m, theta, mu, length = variant.given.values()
    acceleration = 9.81 * np.sin(np.radians(theta)) - mu * 9.81
    typed = [f"{x:.3g}" for x in (m * 9.81, acceleration, (2 * acceleration * length) ** 0.5)]
    assert [found.right for found in mark_parts(variant.parts, typed)] == [False, True, True]
    assert [(part.unit, part.points) for part in variant.parts] == [("N", 2), ("m/s²", 3), ("m/s", 2)]


def test_a_choice_is_right_when_its_condition_holds(course):
    for variant in course(STATEMENTS):
        (a, b), (c, d) = variant.given["A"]
        (part,) = variant.parts
        assert [choice.correct for choice in part.choices] == [a * d != b * c, b == c, True, False]
        assert part.answer.several
        assert "[@" not in variant.question
