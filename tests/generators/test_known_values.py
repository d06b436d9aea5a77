"""Textbook values, and cases small enough to work by hand, through the command line."""

import json
import math

import numpy as np
import pytest

from cardwright.problems.answer_format import _finite
from cardwright.problems.registry import BUILT_IN

LN2, LN3 = math.log(2), math.log(3)

KNOWN = [
    ("correlated-sum a=1 b=1 sd_x=3 sd_y=4 rho=0", {"variance": 25}),
    ("correlated-sum a=2 b=-1 sd_x=3 sd_y=4 rho=0.5", {"variance": 28}),
    ("correlated-sum a=1 b=-1 sd_x=3 sd_y=3 rho=1", {"variance": 0}),
    ("jensen-gap a=1 b=9 p=0.5", {"gap": math.log(5 / 3)}),
    ("binomial n=4 p=0.5 k=2", {"probability": 0.375, "mean": 2, "variance": 1}),
    ("binomial n=3 p=0.1 k=0", {"probability": 0.729, "mean": 0.3, "variance": 0.27}),
    ("poisson-tail mu=10 k=100", {"tail": 5.399e-63, "point": 4.865e-63}),
    ("poisson-tail mu=1 k=1", {"tail": 1 - 1 / math.e, "point": 1 / math.e}),
    ("poisson-tail mu=43.7 k=100", {"tail": 2.204e-13}),
    ("gnp-degree n=4 p=0.5 k=3", {"mean": 1.5, "probability": 0.125}),
    ("sampling-sd d=100 variance=4 H=5", {"sd_with": 0.8944, "sd_without": 0.8762}),
    ("sampling-sd d=100 variance=4 H=10", {"sd_with": 0.6325, "sd_without": 0.6030}),
    ("sampling-sd d=100 variance=4 H=25", {"sd_with": 0.4, "sd_without": 0.3482}),
    ("sampling-sd d=100 variance=4 H=100", {"sd_with": 0.2, "sd_without": 0}),
    ("sample-size sd=2 target=0.1", {"n": 400}),
    ("sample-size sd=2 target=0.3", {"n": 45}),
    ("sample-size sd=1 target=5", {"n": 1}),
    ("relu-bias a=3 b=-1 p=0.5 H=2", {"expected": 1.25, "bias": 0.25}),
    ("relu-bias a=3 b=1 p=0.5 H=2", {"expected": 2, "bias": 0}),
    ("bernoulli-mle n=4 k=1", {"estimate": 0.25, "nll": math.log(256 / 27)}),
    ("gaussian-nll y=1 mu=0 sigma=1", {"nll": 1.4189}),
    ("bce-loss y=1 p=0.99", {"loss": 0.01005}),
    ("bce-loss y=1 p=0.01", {"loss": 4.605}),
    ("bce-loss y=0 p=0.75", {"loss": 2 * LN2}),
    ("layer-shapes batch=32 features=784 hidden=128 classes=10", {"parameters": 101770}),
    ("forward-pass x=[1,2] W=[[1,1],[1,-1],[0,1]] b=[1,0,-1] v=[2,5,-3] c=1", {"output": 6}),
    (
        "backpropagation X=[[1,2],[-1,3]] W0=[[1,-1],[0,2]] W1=[1,-2] Y=[1,0]",
        {"loss": 116, "dW1": [-6, -116], "dW0": [[-6, -16], [-12, 108]]},
    ),
    ("softmax-cross-entropy z=[800,800,800] label=2", {"loss": LN3}),
    ("softmax-cross-entropy z=[800,0,0] label=2", {"loss": 800}),
    ("softmax-cross-entropy z=[100,0,0] label=1", {"loss": 2 * math.exp(-100)}),
    ("softmax-gradient z=[800,800,800] label=2", {"gradient": [1 / 3, -2 / 3, 1 / 3]}),
    ("softmax-gradient z=[800,0,0] label=2", {"gradient": [1, -1, 0]}),
    ("double-softmax p=[0.9,0.05,0.05] label=1", {"reported": 0.6178, "intended": 0.10536}),
    ("sigmoid z=0", {"value": 0.5, "slope": 0.25}),
    ("sigmoid z=40", {"value": 1, "slope": math.exp(-40)}),
    ("bce-gradient w=1 x=2 b=-2 y=1", {"dz": -0.5, "dw": -1}),
    ("logistic-gradient X=[[1,2],[1,-1]] y=[1,0] w=[0,0]", {"gradient": [0, -1.5]}),
    ("irls-step x=[1,2,-1] y=[1,1,1] w=0", {"new_w": 2 / 3}),
    ("gradient-step a=1 b=0 c=4 w=[1,1] eta=0.1", {"new_w": [0.8, 0.2]}),
    ("step-size A=[[1,0],[0,100]]", {"upper": 0.02, "optimal": 2 / 101, "kappa": 100, "rate": 99 / 101}),
    ("step-size A=[[2,1],[1,2]]", {"upper": 2 / 3, "optimal": 0.5, "kappa": 3, "rate": 0.5}),
    ("step-size A=[[2,1],[1,1]]", {"upper": 3 - math.sqrt(5), "rate": math.sqrt(5) / 3}),
    ("step-size A=[[3,0],[0,3]]", {"kappa": 1, "rate": 0}),
    ("steps-to-tolerance kappa=3 tolerance=0.125", {"steps": 3}),
    ("steps-to-tolerance kappa=100 tolerance=0.01", {"steps": 231}),
    ("newton-1d a=1 b=0 c=0 x=3", {"new_x": 2}),
    ("newton-1d a=0 b=2 c=-4 x=7", {"new_x": 1}),
    ("newton-2d a=1 b=1 c=1 point=[1,1]", {"new_point": [16 / 27, -8 / 27]}),
    ("newton-2d a=1 b=-1 c=3 point=[100,1]", {"new_point": [66.666, 11.111]}),
    ("difference-se s=2 n=100 gap=1.5", {"se": 0.2828, "ratio": 5.303}),
    ("difference-se s=2 n=3", {"se": 1.633}),
]

MINIMIZERS = [
    ("A=[[1,1],[1,1]] b=[1,1]", "x_1+x_2=1"),
    ("A=[[0,0],[0,2]] b=[0,6]", "x_2=3"),
    ("A=[[1,1],[1,1]] b=[1,2]", "nominimizer"),
    ("A=[[2,1],[1,2]] b=[3,3]", "onlythepoint(1,1)"),
]

REFUSED = [
    ("sampling-sd d=10 H=11", "H is a whole number from 1 to 10"),
    ("bce-loss p=0", "strictly between 0 and 1"),
    ("bce-loss y=2", "y is 0 or 1"),
    ("bernoulli-mle n=5 k=5", "k is a whole number from 1 to 4"),
    ("poisson-tail mu=1 k=900", "above 1e-250"),
    ("step-size A=[[1,2],[2,1]]", "positive definite"),
    ("step-size A=[[2,1],[0,2]]", "symmetric"),
    ("step-size A=[[1,0,0],[0,1,0],[0,0,1]]", "2×2"),
    ("backpropagation X=[[1,1],[1,2]] W0=[[1,1],[-1,1]]", "kink"),
    ("newton-1d a=1 b=0 x=0", "second derivative"),
    ("double-softmax p=[0.5,0.4,0.3]", "add up to 1"),
]


@pytest.fixture
def run(cli, no_survey):
    def run(case):
        name, *givens = case.split()
        settings = [word for given in givens for word in ("--set", given)]
        return cli("variants", name, "--count", 1, "--json", *settings)

    return run


def verified_answers(result):
    assert result.status == 0, result.err
    (variant,) = json.loads(result.out)
    assert variant["verified"]
    return variant["answers"]


@pytest.mark.parametrize(("case", "expected"), KNOWN, ids=[case for case, _ in KNOWN])
def test_known_values(run, case, expected):
    answers = verified_answers(run(case))
    for name, value in expected.items():
        np.testing.assert_allclose(answers[name], value, rtol=0 if isinstance(value, int) else 2e-4)


@pytest.mark.parametrize(("givens", "expected"), MINIMIZERS)
def test_minimizers(run, givens, expected):
    answer = verified_answers(run(f"quadratic-minimizers {givens}"))["minimizers"]
    assert "".join(letter for letter in answer if letter not in " $\\").endswith(expected)


def test_every_generator_has_a_known_value():
    assert {case.split()[0] for case, _ in KNOWN} | {"quadratic-minimizers"} == set(BUILT_IN)


@pytest.mark.parametrize(("case", "cause"), REFUSED)
def test_givens_outside_the_domain_are_refused(run, case, cause):
    result = run(case)
    assert result.status == 1
    assert cause in result.err


def test_a_true_answer_does_not_stand_in_for_a_later_one_that_is_one(run, cli, write):
    """Python takes True for 1, and so would a cache."""
    _finite.cache_clear()
    write("a.md", "Q: Is @a positive?\nA: @ok\n```numbers\na ~ integers(1, 9)\nanswer ok = a > 0\n```\n")
    assert cli("variants", "a.md").status == 0
    assert verified_answers(run("binomial n=4 p=0.5 k=2"))["variance"] == 1
