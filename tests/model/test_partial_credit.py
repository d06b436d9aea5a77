import pytest

from cardwright.model import Choice, ChoiceAnswer
from cardwright.model.marking import credit_for_picks


@pytest.mark.parametrize(
    ("key", "picked", "credit"),
    [
        ("xx---", {0, 1}, 1),
        ("xx---", {0}, 1 / 2),
        ("xx---", {0, 1, 2}, 2 / 3),
        ("xx---", {0, 2, 3}, 0),
        ("xx---", {0, 1, 2, 3, 4}, 0),
        ("xxx-------", set(range(10)), 0),
        ("xx---", set(), 0),
        ("xx---", {0, 7}, 0),
        ("x---", {0, 1}, 0),
        ("x---", {0}, 1),
    ],
)
def test_right_ticks_share_the_points_and_wrong_ticks_share_their_loss(key, picked, credit):
    answer = ChoiceAnswer(tuple(Choice("", sign == "x") for sign in key))
    assert credit_for_picks(answer, picked) == pytest.approx(credit, rel=1e-9, abs=0)
