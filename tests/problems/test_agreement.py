import math

import pytest
import sympy

from cardwright.problems.agreement import Verdict, compare
from cardwright.problems.api import Answer, Phrase
from cardwright.problems.values import exact


@pytest.mark.parametrize(
    ("value", "found", "expected"),
    [
        (5.4e-63, 5.4000001e-63, True),
        (5.4e-63, 0.0, False),
        (0, 5.4e-63, False),
        (1, float("nan"), False),
        (10_000_001, 10_000_000, False),
        (sympy.oo, float("inf"), True),
        ([1, 0], [1.0, 1e-13], True),
        ([1, 1e-12], [1.0, 2e-12], False),
        ([1, 1], 1.0, False),
        ([[1, 2], [3, 4]], [[1, 3], [2, 4]], False),
        (sympy.Interval.open(0, 2), (0, 2.0), True),
        ("none", "one", False),
        (Phrase("at @x", x=1), Phrase("at @x", x=1.0), True),
        (Phrase("at @x", x=1), Phrase("at @x", x=1.01), False),
    ],
)
def test_agreement_is_relative_and_entry_by_entry(value, found, expected):
    assert compare(exact(value), found, Answer("z")) is (Verdict.AGREES if expected else Verdict.DIFFERS)


@pytest.mark.parametrize(
    ("value", "found", "precision", "verdict"),
    [
        (101770, 101770, {}, Verdict.AGREES),
        (sympy.exp(-800), 0.0, {"places": 4}, Verdict.AGREES),
        (sympy.exp(-800), 0.0, {}, Verdict.UNSURE),
        (1088061.14, 1088061.25, {}, Verdict.AGREES),
        (1088061.14, 1088061.25, {"places": 2}, Verdict.DIFFERS),
        (1088061.14, 1088061.141, {"places": 2}, Verdict.AGREES),
        (1.0000001, 1.0, {"digits": 9}, Verdict.DIFFERS),
        (1.2345678901, 1.2345678902, {"digits": 12}, Verdict.UNSURE),
        (10**15 + 0.5, 1e15 + 0.5, {"places": 2}, Verdict.UNSURE),
    ],
)
def test_agreement_is_as_tight_as_the_precision(value, found, precision, verdict):
    assert compare(exact(value), found, Answer("z", **precision)) is verdict


def test_a_block_tightens_the_check_of_the_generator_that_it_uses(drawn, monkeypatch):
    monkeypatch.setattr("cardwright.generators.logistic.Sigmoid.check", rough_sigmoid)
    assert drawn("use sigmoid\nanswer value to 2 digits").variants[0].verified
    assert "the check fails" in drawn("use sigmoid\nanswer value to 10 digits").diagnostics[0].message


def rough_sigmoid(self, z):
    value = 1 / (1 + math.exp(-z))
    return {"value": value * (1 + 1e-7), "slope": value * (1 - value)}
