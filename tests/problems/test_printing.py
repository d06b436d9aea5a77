from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardwright.problems.printing import EXACTLY, Precision, print_value
from cardwright.problems.values import exact

DIGITS = "Answer to 4 significant digits."


def tolerances(answer):
    if hasattr(answer, "entries"):
        return [tolerances(entry) for entry in answer.entries]
    return getattr(answer, "tolerance", None)


@pytest.mark.parametrize(
    ("formula", "shown", "stated", "tolerance"),
    [
        ("0.1 + 0.2", "0.3", "", 5e-5),
        ("2.675 to 2 places", "2.68", "Answer to 2 decimal places.", 0.005),
        ("-2.675 to 2 places", "-2.68", "Answer to 2 decimal places.", 0.005),
        ("2.675 * (sqrt(2) + 1) * (sqrt(2) - 1) to 2 places", "2.68", "Answer to 2 decimal places.", 0.005),
        ("2.675 * (7^0.37)^(100/37) / 7 to 2 places", "2.68", "Answer to 2 decimal places.", 0.005),
        ("2.675 - exp(-200) to 2 places", "2.67", "Answer to 2 decimal places.", 0.005),
        ("2.5 to 0 places", "3", "Answer to the nearest whole number.", 0.5),
        ("-0.001 to 1 place", "0.0", "Answer to 1 decimal place.", 0.05),
        ("0.4 to 3 significant figures", "0.400", "Answer to 3 significant digits.", 5e-4),
        ("sqrt(4 / 11)", "0.6030", DIGITS, 5e-5),
        ("9.99996", "10.00", DIGITS, 5e-3),
        ("1 - exp(-200)", "1.000", DIGITS, 5e-4),
        ("101770", "101770", "", 0),
        ("101770.5", "101800", DIGITS, 50),
        ("12345678.5", "1.235e7", DIGITS, 5000),
        ("3e8", "3e8", "", 0),
        ("6.02214076e23", "6.022e23", DIGITS, 5e19),
        ("1 - poisson_cdf(99, 10)", "5.399e-63", DIGITS, 5e-67),
        ("1 - normal_cdf(30)", "4.907e-198", DIGITS, 5e-202),
        ("log(1 + exp(-200))", "1.384e-87", DIGITS, 5e-91),
        ("log(6) - log(2) - log(3)", "0", "", 0),
        ("1000 * (1 + 0.05 / 365)^(365 * 30) to 2 places", "4481.23", "Answer to 2 decimal places.", 0.005),
        ("2 / 101 as a fraction", "2/101", "Answer as a fraction.", 0),
        ("sqrt(8) exactly", "2*sqrt(2)", "Answer to 4 significant digits (or exactly, on paper).", 5e-4),
        ("[1/3, 2]", "[0.3333, 2]", DIGITS, [5e-5, 5e-4]),
        ('interval(0, 1/50, "(]")', "(0, 0.02]", "", [0, 5e-6]),
        ("interval(-inf, 2)", "(-inf, 2)", "", [None, 0]),
    ],
)
def test_an_answer_is_rounded_once_and_says_so(variant, formula, shown, stated, tolerance):
    found = variant(f"answer z = {formula}")
    (part,) = found.parts
    assert part.answer.plain == shown
    assert found.question == f"Find it.\n\n{stated}".strip()
    assert tolerances(part.answer) == tolerance


@pytest.mark.parametrize("manner", ["exactly", ""])
def test_the_stated_precision_is_the_same_in_every_variant(variants, manner):
    found = variants(f"d ~ choice(30, 45, 90)\nanswer s = sin(radians(d)) {manner}", count=3)
    (question,) = {variant.question for variant in found}
    assert "to 4 significant digits" in question
    assert sorted(variant.parts[0].answer.tolerance for variant in found) == [5e-5, 5e-5, 5e-4]


def test_a_cloze_states_the_precision_of_each_blank(variant):
    block = "answer v = 1/3 to 3 digits\nanswer h = 2/3 to 2 places"
    assert variant(block, "{{c1::@v::speed}}, {{c2::$@h$}}").question == (
        "{{c1::0.333::speed; to 3 significant digits}}, {{c2::$0.67$::to 2 decimal places}}"
    )
    assert variant(block, "{{c1::@h}}").question == "{{c1::0.67}}\n\nAnswer to 2 decimal places."


def test_precisions_that_differ_are_stated_by_label(variant):
    found = variant(
        "answer s = 2/3 to 2 places # the speed\nanswer n = 123456 # count\nanswer t = 1/7 # the time"
    )
    assert found.question.endswith(
        "Give “the speed” to 2 decimal places; “the time” to 4 significant digits."
    )


def test_every_digit_of_a_long_answer_is_right(variant):
    (part,) = variant("answer z = sqrt(2) * 1e36 to 2 places").parts
    assert part.answer.plain == f"{Context(39).sqrt(Decimal('2e72'))}"


def test_what_a_float_cannot_hold_is_shown_but_not_typed(variant):
    (part,) = variant("answer z = log(1 + exp(-1000))").parts
    assert part.answer.plain == "5.076e-435"


decimals = st.builds(Decimal.scaleb, st.integers(-(10**9), 10**9).map(Decimal), st.integers(-30, 20))


@given(decimals, st.integers(1, 8))
def test_rounding_agrees_with_the_decimal_module(number, digits):
    value = exact(Fraction(number))
    assert Decimal(print_value(value, Precision(digits)).plain) == Context(digits, ROUND_HALF_UP).plus(number)
    assert Fraction(print_value(value, EXACTLY).plain) == number
