import pytest

from cardwright.problems.api import Answer
from cardwright.problems.percentages import percentages


@pytest.mark.parametrize(
    ("question", "solution", "label"),
    [
        ("Find it.", "", "yield in %"),
        ("Find it.", "", r"error ($\%$)"),
        ("Find it.", "", "Percentage lost"),
        ("Find it.", "It is @p%.", ""),
        ("Find it.", r"It is $@{p:.1}\,\%$.", ""),
        ("Find it.", "It is **$@p$** percent.", ""),
        ("It is {{c1::@p::share}}%.", "", ""),
        ("What percentage of them pass?", "@p", ""),
        ("By how many per cent does it grow?", "@p", ""),
        ("Find the annual percentage rate.", "@p", ""),
        ("A fraction @f pass. What percentage is that, to a decimal place?", "@p", ""),
        ("Give the yield as a\npercentage.", "@p", ""),
        (r"What is the error, in $\%$?", "@p", ""),
        ("Wie viel Prozent bestehen?", "@p", ""),
        ("¿Qué porcentaje aprueba?", "@p", ""),
        ("Сколько процентов сдали?", "@p", ""),
    ],
)
def test_a_percentage(question, solution, label):
    assert percentages([Answer("p", label)], question, solution) == {"p"}


@pytest.mark.parametrize(
    ("question", "solution", "label"),
    [
        ("Of all tests, @se% are positive. How likely is illness?", "@p", ""),
        ("What is 5 percent of @a?", "@p", ""),
        ("What is @a percent of 80?", "@p", ""),
        ("The percentage of smokers is @a. What is the probability of two?", "@p", ""),
        ("Find the 90th percentile. What percentile is it?", "@p", "percentile"),
        ("Find it.", "@p", "upper end of the 95% interval"),
        ("Find it.", "@p", r"margin at $@level\%$"),
        ("What percentage pass?", "@p, or @{100 * p}%.", ""),
        ("What percent pass? Give a decimal fraction.", "@p", ""),
        ("Find the percentage, as a number between 0 and 1.", "@p", ""),
    ],
)
def test_no_percentage(question, solution, label):
    assert percentages([Answer("p", label)], question, solution) == set()


def test_evidence_for_one_answer_says_nothing_of_another():
    answers = [Answer("share"), Answer("odds")]
    assert percentages(answers, "What percentage pass, and at what odds?", "@share% and @odds") == {"share"}
