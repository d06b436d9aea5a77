"""The labels and the order that answers take from their solution."""

import pytest

BLOCK = "a = 2\nanswer first = a + 1\nanswer second = first * 2"


@pytest.mark.parametrize(
    ("solution", "labels"),
    [
        (r"$\chi^2=@first$ and $\hat p_1 = @second$.", [r"$\chi^2$", r"$\hat p_1$"]),
        (r"$a+1=@first$, and $y=@second+@first x$", ["first", "second"]),
        ("$x=@first$ or $x=@second$", ["first", "second"]),
        (r"$x=1 \implies y=@first$ and $f'(x)=@second$", ["first", "$f'(x)$"]),
    ],
)
def test_an_answer_takes_the_symbol_that_the_solution_gives_it(variant, solution, labels):
    assert [part.label for part in variant(BLOCK, answer=solution).parts] == labels


def test_a_name_with_a_number_is_shown_as_a_symbol(variant):
    parts = variant("answer b1 = 1\nanswer theta_0 = 2\nanswer step2 = 3", answer="So.").parts
    assert [part.label for part in parts] == ["$b_{1}$", r"$\theta_{0}$", "step2"]


def test_a_label_comes_before_a_symbol_and_a_symbol_before_a_function(variant):
    block = "A = diag([1, 2])\nanswer lam = eigenvalues(A)\nanswer v = eigenvectors(A)[2]\n"
    parts = variant(
        f"{block}answer w = eigenvectors(A)[1]\nanswer d = 2  # size", answer="$w=@w$ $D=@d$"
    ).parts
    assert [part.label for part in parts] == ["eigenvalues", "eigenvector", "$w$", "size"]


@pytest.mark.parametrize(
    ("solution", "keys"),
    [
        ("(a) $@second$ (b) $@second / 2 = @first$", ["6", "3"]),
        ("**(a)** @second\n\n**(b)** @first", ["6", "3"]),
        ("(a) @first (b) @second", ["3", "6"]),
        ("(a) Twice @first is @second. (b) See above.", ["3", "6"]),
        ("@second and @first", ["3", "6"]),
    ],
)
def test_the_parts_are_in_the_order_of_the_solutions_letters(variant, solution, keys):
    assert [part.plain for part in variant(BLOCK, answer=solution).parts] == keys
