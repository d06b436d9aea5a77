import pytest

from cardwright.markup.choices import keeps_order, sums_up
from cardwright.model import Card, Choice, Kind, Location


def card(choice, explanation=""):
    choices = (Choice("red", True), Choice(choice, False))
    return Card(
        Kind.CHOICE, "Which?", explanation, "deck", Location("a.md", 1), "a.md", "qa", choices=choices
    )


@pytest.mark.parametrize(
    "text", ["None of the above", "All the above.", "Both of them", "Neither", "**Both**"]
)
def test_a_choice_that_sums_up(text):
    assert sums_up(Choice(text, False))


@pytest.mark.parametrize(
    "text", ["Options B and C", "Both (A) & (B)", "a and c", "A, B", "The first two options"]
)
def test_a_choice_that_names_others(text):
    assert keeps_order(card(text))


@pytest.mark.parametrize(
    "text", ["Because option A is even.", "See (b).", "C is wrong here.", "The last choice fails."]
)
def test_an_explanation_that_names_a_choice(text):
    assert keeps_order(card("blue", text))


@pytest.mark.parametrize(
    "text", ["All primes are odd", "A and not much else", "$A$ and $B$", "f(a)", "1 and 2"]
)
def test_other_choices_may_move(text):
    assert not keeps_order(card(text, "We answer a question about $f (a)$."))
    assert not sums_up(Choice(text, False))
