"""True and false, and each worded answer, come up about equally."""

from collections import Counter

import pytest

SINGULAR = "A ~ matrix(2, 2, integers(-6, 6))\nanswer ok = det(A) != 0\ncheck ok == (rank(A) == 2)"
ROOTS = """b ~ integers(-20, 20)
c ~ integers(-20, 40)
D = b^2 - 4 * c
answer ok = "two" if D > 0 else "one" if D == 0 else "none"
"""


@pytest.mark.parametrize(("block", "kinds"), [(SINGULAR, 2), (ROOTS, 3)])
def test_every_prefix_is_balanced(variants, block, kinds):
    found = variants(block, count=24)
    for count in range(kinds, 25):
        counts = Counter(variant.answers["ok"] for variant in found[:count]).values()
        assert len(counts) == kinds
        assert max(counts) - min(counts) <= 1
    assert variants(block, count=7) == found[:7]


def test_the_order_cannot_be_told_from_the_place(variant):
    assert {variant(SINGULAR, seed=str(seed)).answers["ok"] for seed in range(8)} == {True, False}


def test_a_check_verifies_a_condition(variants):
    assert all(variant.verified for variant in variants(SINGULAR, count=4))


def test_a_worded_answer_lists_its_options(variant):
    assert variant(ROOTS).parts[0].answer.options == ("none", "one", "two")


def test_an_outcome_that_runs_out_is_reported(drawn):
    found, diagnostics = drawn("n ~ integers(1, 30)\nanswer ok = n > 1", count=50)
    assert len(found) == 30
    assert "“True” in 29 of 30 variants" in diagnostics[-1].message
