import pytest

from cardwright.problems.api import Phrase, ProblemError
from cardwright.problems.language.formula import evaluate_formula, formula_names
from cardwright.problems.values import exact

VALUES = {"a": exact(3), "y": exact([4, 0.5]), "e": exact(7), "line": Phrase("at @x", x=1)}


@pytest.mark.parametrize(
    ("formula", "expected"),
    [("2*a", 6), ("y[2]", 0.5), ("a * y", [12, 1.5]), ("e + 1", 8), ('"up" if a > 2 else "down"', "up")],
)
def test_a_formula_is_worked_out_exactly(formula, expected):
    assert evaluate_formula(formula, VALUES) == exact(expected)


def test_the_variable_of_a_sum_is_not_among_the_names():
    assert formula_names("a + sum(y[k], k, 1, 2)") == {"a", "y"}


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("2 * b", "unknown name `b`"),
        ("y[3]", "no such entry"),
        ("a.real", "no attributes"),
        ("integers(1, 9)", "only in a `numbers` block"),
        ("1 if a > 0 else sqr(a)", "unknown function"),
        ("line + 1", "is words"),
        ("sum(k, k, 1, 99999)", "too much work"),
    ],
)
def test_a_bad_formula_is_refused(formula, message):
    with pytest.raises(ProblemError, match=message):
        evaluate_formula(formula, VALUES)
