import math

import numpy as np
import pytest

A = "[[2, 1], [1, 3]]"
RESULTS = {
    "-3^2 + 2**3^2 + 2^-1": 503.5,
    "3 × 2² − 8 ÷ 2": 8,
    "[7 // 2, -7 % 3, 007]": [3, 2, 7],
    "1 if 0.1 * 3 == 0.3 and not 1 < 2 < 2 else 0": 1,
    "[log(e), 8^(2/3), 10^-3.47, 0^0, sin(pi), atan2(0, -1)]": [1, 4, 10**-3.47, 1, 0, math.pi],
    "[ceil(log(8, 2)), round(-2.5), round(2.675, 2), sum(k, k, 1, 0)]": [3, -3, 2.68, 0],
    "softmax([1000, 1000 + log(3)])": [0.25, 0.75],
    f"[det([[0, 1], [1, 0]]), {A}[2, 2], transpose([1, 2]) * [3, 4]]": [-1, 3, 11],
    f"inverse({A}) * 5 + {A}^2 - {A}^-1 @ {A}": [[7, 4], [4, 11]],
    f"hadamard(diagonal({A}), {A}[1])": [4, 3],
}


@pytest.mark.parametrize(("formula", "expected"), RESULTS.items())
def test_both_arithmetics_give_the_known_result(variant, formula, expected):
    found = variant(f"answer z = {formula}\ncheck z == {formula}")
    np.testing.assert_allclose(found.answers["z"], expected, rtol=1e-12)


def test_names_are_the_authors_to_use(variant):
    names = [
        "N",
        "E",
        "I",
        "S",
        "beta",
        "gamma",
        "lambda",
        "e",
        "sum",
        "in",
        "None",
        "µ",
        "μ",
        "v_0",
        "check",
    ]
    block = "\n".join(f"{name} ~ choice({value})" for value, name in enumerate(names))
    found = variant(f"{block}\nanswer z = sum([{', '.join(names)}])", answer="@lambda @µ @μ @v_0")
    assert (found.answers, found.answer) == ({"z": 105}, "6 11 12 13")


def test_draws_cover_their_ranges_and_no_more(variants):
    def values(draw):
        return sorted(found.given["x"] for found in variants(f"x ~ {draw}\nanswer z = 1", count=100))

    assert values("integers(-1, 2)") == [-1, 0, 1, 2]
    assert values("decimals(0.1, 0.45, 1)") == [0.1, 0.2, 0.3, 0.4]
    assert values("choice([3, 4])") == [3, 4]
    assert values("10 * choice(1, 2, 2)") == [10, 20]
    assert values("vector(2, integers(0, 1))") == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert len(values("matrix(2, 3, choice(0, 1))")) == 64


def test_values_can_be_drawn_together(variants):
    block = 'gas, M ~ choice(("helium #1", 4),  # light\n  ("neon", 20))\nanswer z = 2 * M'
    assert {(found.given["gas"], found.answers["z"]) for found in variants(block, count=9)} == {
        ("helium #1", 8),
        ("neon", 40),
    }


def test_a_requirement_guards_the_lines_above_it(variants):
    found = variants("a ~ integers(-1, 1)\nanswer z = 1 / a\nrequire a != 0", count=9)
    assert sorted(each.given["a"] for each in found) == [-1, 1]


def test_a_rare_requirement_is_met(variants):
    draws = "".join(f"{name} ~ integers(1, 30)\n" for name in "abc")
    assert len(variants(f"{draws}require a^2 + b^2 == c^2\nanswer z = c", count=3)) == 3


def test_the_numbers_depend_only_on_the_block_and_the_seed(variants):
    block = "a ~ integers(1, 999)\nanswer z = a / 7\nmistake z = a * 7 # multiplied"
    many = variants(block, count=9)
    assert [found.given["a"] for found in many[:3]] == [139, 237, 865]
    assert variants(block, count=3) == many[:3]
    assert [found.parts for found in variants(block, "Other words", count=9)] == [
        found.parts for found in many
    ]
    assert variants(block, count=9, seed="another") != many


def test_a_block_can_choose_and_restyle_a_generators_answers(variant):
    found = variant("use sampling-sd\nanswer sd_without to 2 places  # Écart type")
    assert [part.label for part in found.parts] == ["Écart type"]
    assert found.question.endswith("Answer to 2 decimal places.")


@pytest.mark.parametrize(
    ("block", "line", "message"),
    [
        ("speed ~ integers(1, 9)\nanswer z = 2 * sped", 2, "unknown name `sped`"),
        ("speed ~ integers(1, 9)\nt = 2 * sped\nanswer z = t", 2, "did you mean `speed`?"),
        ("t = typo\nanswer z = 1", 1, "unknown name `typo`"),
        ("answer z = sqr(2)", 1, "did you mean `sqrt`?"),
        ("answer z = sqrt(2, 3)", 1, "write `sqrt(x)`"),
        ("a ~ choice(2)\nf(a) = a^2\nanswer z = 1", 2, "`a` is taken"),
        ("answer z = stdev([1, 2])", 1, "did you mean `sample_sd`?"),
        ("answer z = frobnicate(2)", 1, "`frobnicate`; the guide to problems lists the functions"),
        ("answer z = t_quantile(0.9)", 1, "write `t_quantile(p, df)`"),
        ("answer z = t_quantile(95, 3)", 1, "needs 0 < p < 1"),
        ("answer z = eigenvalues(identity(5))", 1, "up to 4×4, and not for a 5×5 matrix"),
        ("answer z = cross([1, 2, 3], [2, 4, 6]) up to scale", 1, "is the zero vector"),
        ("answer z = eigenvectors([[0, -1], [1, 0]])", 1, "only for real eigenvalues"),
        ("symbols x\nanswer z = factor(x^99 + 2 * x + 1)", 2, "too large for algebra"),
        ("answer z = eigenvectors([[1, 1], [0, 1]])", 1, "too few independent eigenvectors"),
        ("v ~ sample(1, 3, 4)\nanswer z = v", 1, "holds 4 different whole numbers"),
        ("answer z = max(i, 1)", 1, "not a complex one"),
        ("answer z = 1 within two", 1, "cannot read `within two`"),
        ("answer z = 1 to 2 places exactly", 1, "conflicts"),
        ("answer z = diff(x^2, x)", 1, "add `symbols x`"),
        ("answer z = 2 * x", 1, "with `symbols x`"),
        ("symbols x\nanswer z = floor(x)", 2, "not an expression in `x`"),
        ("symbols x\nanswer z = x to 2 places", 2, "an expression, which is exact"),
        ("symbols x\nanswer z = integrate(sin(x) / x, x)", 2, "needs the function Si"),
        ("answer z = integrate(1 / x^2, x, -1, 1)", 1, "cannot be confirmed numerically"),
        ("answer z = integrate(1 / x, x, 1, inf)", 1, "diverges"),
        ("answer z = limit(1 / x, x, 0)", 1, "two sides differ"),
        ("symbols x\nanswer z = 2 * x\ncheck z == diff(x^3, x)", 3, "fails: at x = "),
        ("symbols x\nanswer z = expand((x + 1)^999)", 2, "too large for algebra"),
        ("symbols x\nanswer z = diff((2 * x)^(10^12), x)", 2, "too large for algebra"),
        ("symbols x\nanswer z = simplify(exp(10^9 * x) / (exp(x) + 1))", 2, "too large for algebra"),
        ("symbols x, y, u\nanswer z = expand((x + y + u + 1)^9)", 2, "too large for algebra"),
        ("symbols x\nanswer z = sum(x^k, k, 1, 999)", 2, "at most 400 parts"),
        ("answer z = 1,5", 1, "write `1.5`"),
        ("anwser z = 1", 1, "did you mean `answer`?"),
        ("a ~ integers(1, 9)\nanswer z = 2a", 2, "write products with `*`"),
        ("a ~ integers(1, 9)\nanswer z = a(1 + 2)", 2, "`a` is not a function"),
        ("a = integers(1, 9)\nanswer z = a", 1, "with `~`"),
        ("a ~ integers(1, 9)\na = 2\nanswer z = a", 2, "`a` is taken"),
        ("a ~ integers(1, 9)", 1, "no answer"),
        ("answer z = 1\nmistake y = 2", 2, "`y` is not an answer"),
        ("# note\n\nanswer z = (1 +\n2", 3, "never closed"),
        ("answer z = 1 to 99 digits", 1, "from 1 to 12"),
        ("answer z = integral(x, x, 0, 1)", 1, "only a `check` can use it"),
        ("a ~ integers(1, 9)\nrequire a > 2\nrequire a > 9\nanswer z = a", 3, "`require a > 9`"),
        ("a ~ integers(1, 10^9)\nrequire a < 0\nanswer z = a", 2, "`require a < 0`"),
        ("a ~ integers(9, 1)\nanswer z = a", 1, "lower end comes first"),
        ("a ~ choice(2)\nanswer z = 1 / (a - 2)", 2, "division by zero, with a = 2"),
        ("a ~ choice(2)\nb = 1 / (a - 2)\nc ~ choice(1)\nanswer z = b", 2, "division by zero, with a = 2"),
        ("answer z = 1 / (log(6) - log(2) - log(3))", 1, "division by zero"),
        ("answer z = tan(pi / 2)", 1, "division by zero"),
        ("a ~ choice(-4)\nanswer z = sqrt(a)", 2, "complex, not a real number, with a = -4"),
        ("answer z = log(0)", 1, "logarithm of zero"),
        ("answer z = inverse([[1, 2], [2, 4]])", 1, "singular"),
        ("answer z = [1, 2] + [1, 2, 3]", 1, "does not match"),
        ("answer z = [1, 2][0]", 1, "count from 1"),
        ("answer z = binomial_pmf(1, 2, 3)", 1, "0 <= p <= 1"),
        ("a ~ choice(2^0.37)\nanswer z = a", 1, "cannot be printed exactly"),
        ("use sampling_sd", 1, "did you mean `sampling-sd`?"),
        ("use os.path", 1, "unknown generator"),
        ("use sampling-sd\nanswer sd", 2, "has no answer `sd`"),
        ("use sampling-sd\nd = 3", 2, "beside `use`"),
        ("import os", 1, "cannot import"),
        ("answer z = __import__('os')", 1, "not allowed"),
        ("answer z = (1).real", 1, "no attributes"),
        ("answer z = eval('1')", 1, "unknown function"),
        ("answer z = [k for k in [1]]", 1, "cannot read"),
        ("answer z = 9**9**9", 1, "too large"),
        ("answer z = 1e999999999", 1, "too large"),
        ("answer z = factorial(10^9)", 1, "from 0 to 1000"),
        ("answer z = binomial(10^9, 10^8)", 1, "too large"),
        ("answer z = exp(exp(exp(9)))", 1, "too large"),
        ("answer z = log(1 + 2^0.37 * 1e-400)", 1, "too small"),
        ("answer z = identity(10^6)", 1, "400 entries"),
        ("answer z = sum(k, k, 1, 10^12)", 1, "100,000 terms"),
        ("answer z = sum(sum(1, j, 1, 9999), k, 1, 9999)", 1, "too much work"),
        ("answer z = " + "-" * 200 + "1", 1, "nested"),
        (
            "f0 = x\n"
            + "".join(f"f{i + 1} = f{i} + f{i}\n" for i in range(9))
            + "answer z = f9 + f9 + f9 + f9",
            11,
            "too long",
        ),
        ("answer z = 1\n" + "#" * 30_000, 1, "20,000 characters"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_an_error_gets_its_line_and_cause(drawn, block, line, message):
    found, (diagnostic,) = drawn(block)
    assert (found, diagnostic.severity, diagnostic.location.line) == ((), "error", line)
    assert message in diagnostic.message


def test_all_errors_are_reported_at_once_and_none_twice(drawn):
    _, diagnostics = drawn("a ~ intgers(1, 2)\nb = a +\nanswer z = a + b + c\nmistake z = 1")
    assert [diagnostic.location.line for diagnostic in diagnostics] == [1, 2, 3]


def test_a_slow_problem_keeps_the_variants_that_it_has(drawn):
    found, diagnostics = drawn(
        "a ~ integers(1, 99)\nanswer z = sum(factorial(1000) * 0 + a, k, 1, 4000)", count=50
    )
    assert 1 <= len(found) < 50
    assert "so much work" in diagnostics[0].message
