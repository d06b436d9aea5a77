"""Every generator gives plenty of sound variants, and its check objects to any wrong answer."""

from functools import cache
from itertools import islice

import pytest
from sympy import Rational

from cardwright.problems import Generators
from cardwright.problems.api import CheckFailed, Phrase
from cardwright.problems.registry import BUILT_IN
from cardwright.problems.sampling import variants_of
from cardwright.problems.values import is_matrix

GENERATORS = Generators()
FACTORS = {"sign": -1, "factor": 2, "1% high": Rational(101, 100), "1% low": Rational(99, 100)}
ANSWERS = [(name, answer.name) for name in BUILT_IN for answer in GENERATORS[name].answers]


@cache
def variants(name):
    return list(islice(variants_of(GENERATORS[name], "tests", {}), 200))


def corruptions(value, factor):
    """The value with one of its nonzero numbers multiplied by `factor`, in every way."""
    if isinstance(value, Phrase):
        for name, number in value.values.items():
            for wrong in corruptions(number, factor):
                yield Phrase(value.text, **{**value.values, name: wrong})
    elif is_matrix(value):
        for index, entry in enumerate(value):
            for wrong in corruptions(entry, factor):
                changed = value.as_mutable()
                changed[index] = wrong
                yield changed.as_immutable()
    elif not isinstance(value, str) and value != 0:
        yield value * factor


@pytest.mark.parametrize("name", BUILT_IN)
def test_two_hundred_distinct_variants_are_verified(name):
    assert len({str(worked.given) for worked in variants(name)}) == 200
    assert all(worked.verified for worked in variants(name))


@pytest.mark.parametrize("slip", FACTORS)
@pytest.mark.parametrize(("name", "answer"), ANSWERS)
def test_the_check_objects_to_a_corrupted_answer(name, answer, slip):
    corrupted = [
        {**worked.values, answer: wrong}
        for worked in variants(name)[:8]
        for wrong in corruptions(worked.values[answer], FACTORS[slip])
    ]
    assert corrupted
    for values in corrupted:
        with pytest.raises(CheckFailed):
            GENERATORS[name].verify(values)


@pytest.mark.parametrize(("name", "answer"), ANSWERS)
def test_every_answer_has_mistakes_that_the_check_rejects(name, answer):
    generator, rejected = GENERATORS[name], set()
    for worked in variants(name)[:12]:
        for mistake in generator.distractors(worked.values):
            if mistake.answer == answer:
                try:
                    generator.verify({**worked.values, answer: mistake.value})
                except CheckFailed:
                    rejected.add(mistake.why)
    assert len(rejected) >= 2


def test_all_three_kinds_of_quadratic_occur_and_none_passes_for_another():
    answers = {}
    for worked in variants("quadratic-minimizers"):
        answer = worked.values["minimizers"]
        answers[getattr(answer, "text", answer)] = worked.values
    assert len(answers) == 3
    for kind, values in answers.items():
        for other in answers.keys() - {kind}:
            with pytest.raises(CheckFailed):
                GENERATORS["quadratic-minimizers"].verify(
                    {**values, "minimizers": answers[other]["minimizers"]}
                )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("forward-pass", "z"),
        ("backpropagation", "Z"),
        ("relu-bias", "sums"),
        ("relu-bias", "mean"),
        ("step-size", "determinant"),
        ("newton-1d", "curvature"),
        ("newton-2d", "determinant"),
        ("irls-step", "H"),
        ("bce-loss", "p_true"),
    ],
)
def test_no_variant_is_near_a_kink_or_singularity(name, value):
    for worked in variants(name):
        found = worked.values[value]
        assert all(abs(float(entry)) >= 0.01 for entry in (found if is_matrix(found) else [found]))


def test_step_size_matrices_are_sometimes_diagonal():
    assert {worked.given["A"].is_diagonal() for worked in variants("step-size")} == {True, False}
