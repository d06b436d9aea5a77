from collections import Counter

import pytest

DRAWS = "a ~ integers(2, 60)\nb ~ integers(2, 60)\n"
ONE_SIDED = [
    "answer z = a / b\nmistake z = z + 1 # one\nmistake z = z * 7 # two\nmistake z = z * 50 # three",
    "answer z = -sqrt(a) * 1e-20 / b\nmistake z = z * 2 # one",
    "answer z = a * b\nmistake z = a + b - 1 # one\nmistake z = 1 # two",
    "answer z = a % 3\nmistake z = z + b # one",
    "answer z = a / (a + b) to 1 place\nmistake z = z + 0.3 # one\nmistake z = z + 0.01 # too near",
    "answer z = a / b as a fraction\nmistake z = z + 1 # one",
    "answer z = sqrt(a * b) exactly\nmistake z = z + 1 # one",
    "answer z = 1 - exp(-a) / b\nmistake z = z / 2 # one",
    "answer z = a * b * 1001\nmistake z = z + 0.3 # too near\nmistake z = 2 * z # one",
]


@pytest.mark.parametrize("lines", ONE_SIDED)
def test_choices_are_distinct_and_the_answers_rank_is_uniform(variants, lines):
    ranks, places = Counter(), Counter()
    for variant in variants(DRAWS + lines, count=200):
        (part,) = variant.parts
        (right,) = [choice for choice in part.choices if choice.correct]
        wrong = [choice for choice in part.choices if not choice.correct]
        assert (part.written.text in right.text, right.value) == (True, part.written.value)
        assert len({choice.text.startswith("\\(") for choice in part.choices}) == 1
        assert len({choice.text for choice in part.choices}) == 4
        assert all(
            choice.why and abs(choice.value - part.written.value) > part.written.tolerance for choice in wrong
        )
        ranks[sum(choice.value < right.value for choice in wrong)] += 1
        places[part.choices.index(right)] += 1
    for counts in (ranks, places):
        chi_squared = sum((counts[at] - 50) ** 2 / 50 for at in range(4))
        assert chi_squared < 16.3  # p = 0.001


def test_real_mistakes_come_before_fillers(variants):
    mistakes = "".join(f"mistake z = z + {k} # off by {k} at $a=@a$\n" for k in (-3, -2, -1, 1, 2, 3))
    for variant in variants(f"{DRAWS}answer z = a * b\n{mistakes}", count=20):
        for choice in variant.parts[0].choices:
            offset = choice.value - variant.answers["z"]
            assert choice.why == (f"off by {offset:.0f} at $a={variant.given['a']}$" if offset else "")


def test_fillers_look_like_the_answer(variants):
    for variant in variants(f"{DRAWS}answer p = a / (a + b)\nmistake p = p^2 # squared", count=60):
        assert all(0 < choice.value < 1 for choice in variant.parts[0].choices)
    for variant in variants(f"{DRAWS}answer n = 7 * a * b\nmistake n = a + b # added", count=60):
        assert all(choice.text.isdigit() for choice in variant.parts[0].choices)


def test_fillers_stay_near_the_range_of_the_answer(variants):
    block = "a ~ integers(200, 950)\nanswer z = a / 10.1 to 3 digits\nmistake z = z / 100 # a share"
    choices = [choice for variant in variants(block, count=200) for choice in variant.parts[0].choices]
    assert all(5 < choice.value < 100 for choice in choices if choice.why != "a share")
    assert 130 < sum(choice.why == "a share" for choice in choices) < 170  # Three ranks of four.


def test_fillers_for_a_closed_form_are_answers_to_other_variants(variants):
    block = "d ~ 15 * integers(-6, 6)\nanswer s = sin(radians(d)) exactly\nmistake s = s # same"
    found = variants(block, count=13)
    sines = {variant.answers["s"] for variant in found}
    for variant in found:
        if abs(variant.given["d"]) <= 45:
            assert {choice.value for choice in variant.parts[0].choices} <= sines


def test_a_pair_of_opposites_does_not_mark_the_answer(variant):
    block = "answer v = [1, 2]\nmistake v = -v # Sign.\nmistake v = [3, 5] # Other."
    whys = {choice.text: choice.why for choice in variant(block).parts[0].choices}
    assert len(whys) == 4
    assert whys[r"\(\begin{bmatrix}-3 \\ -5\end{bmatrix}\)"] == "Other. The sign is wrong too."


def test_a_mistake_with_no_value_or_the_right_value_is_dropped(variant):
    block = "answer v = [1, 2]\nmistake v = v / 0 # x\nmistake v = v * 1.000001 # y\nmistake v = -v # sign"
    assert sorted(choice.why for choice in variant(block).parts[0].choices) == ["", "sign"]


def test_there_are_no_choices_without_mistakes(variant):
    assert variant("answer z = 1").parts[0].choices == ()
