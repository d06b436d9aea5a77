import pytest

from cardwright.model.answer import ArrayAnswer, ExpressionAnswer, NumberAnswer, TextAnswer
from cardwright.model.marking import Mark, mark
from cardwright.problems.language.options import split_options


@pytest.mark.parametrize(
    ("formula", "kind", "right", "wrong"),
    [
        ("0.120364", NumberAnswer, "0.12044", "0.1203"),
        ("9.99996", NumberAnswer, "10.004", "9.99"),
        ("sqrt(8)", NumberAnswer, "2.828", "2.83"),
        ("1/3 as a fraction", NumberAnswer, "2/6", "0.333"),
        ("sqrt(8) exactly", ExpressionAnswer, "2√2", "√2"),
        ("exp(1) * log(3) / pi exactly", ExpressionAnswer, "e ln(3)/π", "e"),
        ('"do not reject"', TextAnswer, "Do not reject", "reject"),
        ("-inf", TextAnswer, "-∞", "∞"),
        ("10^400", TextAnswer, "1e400", "1"),
        ("[1000/3, 1/300]", ArrayAnswer, "333.34, 0.003333", "333.3, 0.0033"),
        ("[[1, 2], [3, sqrt(2)]] exactly", ArrayAnswer, "1 2; 3 √2", "1 3; 2 √2"),
        ('interval(-inf, 2/3, "(]")', ArrayAnswer, "(-inf, 2/3]", "(-inf, 2/3)"),
    ],
)
def test_each_value_has_its_type_and_its_key_is_right(variant, formula, kind, right, wrong):
    answer = variant(f"answer z = {formula}").parts[0].answer
    assert type(answer) is kind
    assert [mark(answer, text).right for text in (answer.plain, right, wrong)] == [True, True, False]


@pytest.mark.parametrize(
    ("value", "mistake", "typed"),
    [("1/7", "7000/3", "2333"), ("[1, 2]", "[2, 1]", "2, 1"), ('"a"', '"b"', "B")],
)
def test_a_mistake_is_recognised_as_it_would_be_rounded(variant, value, mistake, typed):
    answer = (
        variant(f"a ~ choice(5)\nanswer z = {value}\nmistake z = {mistake} # Not with @a.").parts[0].answer
    )
    assert mark(answer, typed) == Mark(right=False, why="Not with 5.")


def test_no_distractor_would_be_marked_right(variants):
    block = "a ~ integers(1, 40)\nanswer z = 1 + a / 99999\nmistake z = 0.9997 # near\nmistake z = 2 # far"
    for found in variants(block, count=40):
        answer = found.parts[0].answer
        assert all(mark(answer, choice.text).right == choice.correct for choice in answer.choices)


@pytest.mark.parametrize(
    ("block", "label", "own"),
    [
        ("answer P = 1  # pressure in kPa", "pressure in kPa", True),
        ("answer new_P = 1", "new P", False),
        ("use bce-loss", "Loss", False),
        ("use bce-loss\nanswer loss  # loss in nats", "loss in nats", True),
    ],
)
def test_a_label_that_the_author_wrote_is_told_apart(variant, block, label, own):
    (part,) = variant(block).parts
    assert (part.label, part.own_label) == (label, own)


@pytest.mark.parametrize(
    ("written", "shown"),
    [("m/s^2", "m/s²"), ("m^3/s", "m³/s"), ("kg m^-3", "kg m⁻³"), ("m^1/2", "m^1/2"), ("$m^2$", "$m^2$")],
)
def test_a_whole_power_in_a_unit_is_raised(written, shown):
    assert split_options(f"2 * a in {written}") == ("2 * a", {"unit": shown})
