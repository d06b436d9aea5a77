import pytest

DRAWS = "a ~ integers(2, 9)\nb ~ integers(2, 9)\n"

SECOND_ROUTES = [
    ("2 * a * b", "z == derivative(a * x^2, x, b)"),
    ("6 * a * b", "z == derivative(derivative(a * x^3, x, y), y, b)"),
    ("2 * a * b * 1e-30", "z == derivative(a * x^2, x, b * 1e-30)"),
    ("[2 * a * b, a^2]", "z == derivative(v[1]^2 * v[2], v, [a, b])"),
    ("-b / (2 * a)", "derivative(a * x^2 + b * x, x, z) == 0"),
    ("a * b^3 / 3", "z == integral(a * x^2, x, 0, b)"),
    ("1 / a", "z == integral(x * exponential_pdf(x, a), x, 0, inf)"),
    ("1e-40 * (1 - exp(-a))", "z == integral(1e-40 * exp(-x), x, 0, a)"),
    ("(a^2 + b^2) / 2", "z == integral(abs(x), x, -a, b)"),
    ("normal_cdf(a, 10, b)", "z == integral(normal_pdf(x, 10, b), x, -inf, a)"),
    ("a^2 + (10 * b)^2", "z == integral(x^2 * normal_pdf(x, 10 * b, a), x, -inf, inf)"),
    ("b * (b + 1) / 2", "z == sum(k, k, 1, b)"),
    ("a / (a - 1)", "z == sum(a^-k, k, 0, inf)"),
    ("a * pi^2 / 6", "z == sum(a / k^2, k, 1, inf)"),
    ("a * 2.6123753486854883", "z == sum(a * k^-1.5, k, 1, inf)"),
    ("a * pi / 4", "z == sum(a * (-1)^k / (2 * k + 1), k, 0, inf)"),
    ("a + a^2", "z == sum(k^2 * poisson_pmf(k, a), k, 0, inf)"),
    ("10 / a", "z == sum(k * geometric_pmf(k, a / 10), k, 1, inf)"),
    ("123456 * a - b", "z + b == 123456 * a"),
    ("10 * a - b", "z + b == 10 * a"),
    ("9 * a / 5 + 32", "(z - 32) * 5 / 9 == a"),
    ("a / 2", "2 * z == a"),
    ("a * b^2", "b == sqrt(z / a)"),
    ("1 - poisson_cdf(99, a)", "z == sum(poisson_pmf(k, a), k, 100, inf)"),
    ("poisson_pmf(60, a)", "z == poisson_cdf(60, a) - poisson_cdf(59, a)"),
    ("sqrt(a) * 1e-9", "z == root(x^2 - a * 1e-18, x, 0, 1)"),
    ("log(a)", "z == root(exp(x) - a, x, 0, inf)"),
    ("sqrt(a)", "z * z == a"),
    ("b / a", "a * z == b"),
    ("(a + b)^2", "z == a^2 + 2 * a * b + b^2"),
    ("solve([[a, 1], [1, b]], [3, 4])", "[[a, 1], [1, b]] * z == [3, 4]"),
    ("ceil(log(1000 * b) / log(a))", "a^(z - 1) < 1000 * b <= a^z"),
    ("interval(0, 2 / a)", "z == interval(0, root(abs(1 - x * a) - 1, x, 0.01, 9))"),
]


@pytest.mark.parametrize(("formula", "check"), SECOND_ROUTES)
def test_a_second_route_verifies(no_survey, drawn, formula, check):
    found, diagnostics = drawn(f"{DRAWS}answer z = {formula}\ncheck {check}", count=3)
    assert diagnostics == ()
    assert [variant.verified for variant in found] == [True] * 3


@pytest.mark.parametrize(("formula", "check"), SECOND_ROUTES[:-2])
def test_a_second_route_objects_to_an_answer_that_is_one_percent_off(drawn, formula, check):
    found, (diagnostic,) = drawn(f"{DRAWS}answer z = 1.01 * ({formula})\ncheck {check}")
    assert (found, diagnostic.location.line) == ((), 4)
    assert "the check fails" in diagnostic.message


def test_a_failed_check_shows_both_values_and_the_numbers(drawn):
    _, (diagnostic,) = drawn("a ~ choice(3)\nanswer z = a\ncheck z == derivative(x^2, x, a)")
    assert diagnostic.message == "the check fails: the left side is 3, but the right side is 6, with a = 3"


@pytest.mark.parametrize(
    ("formula", "route"),
    [
        ("0", "sum(poisson_pmf(k, 10), k, 100, inf)"),
        ("0", "1 - poisson_cdf(99, 10)"),
        ("5.4e-63", "integral(x, x, -1, 1)"),
        ("2 * (1 - poisson_cdf(99, 10))", "1 - sum(poisson_pmf(k, 10), k, 0, 99)"),
        ("0", "9^9^9^9"),
        ("123456789", "123456788"),
    ],
)
def test_close_is_not_good_enough(drawn, formula, route):
    assert "the check fails" in drawn(f"answer z = {formula}\ncheck z == {route}")[1][0].message


def test_rounding_error_does_not_fail_a_true_zero(variant):
    assert variant("answer z = 0\ncheck z == integral(sin(x), x, 0, 2 * pi)").verified


def test_rounding_error_in_several_zeros_leaves_no_doubt(variants):
    block = "A ~ matrix(3, 3, integers(-5, 5))\nrequire det(A) != 0\nanswer B = inverse(A)"
    assert all(found.verified for found in variants(f"{block}\ncheck A * B == identity(3)", count=30))


@pytest.mark.parametrize(
    "check",
    [
        "",
        "check z == z",
        "check z == b^2 / a + 1",
        "check 1 + b * b * (1 / a) == z",
        "check z == part + 1",
        "check 2 * z - 2 * part == 2",
        "check z / (1 + b**2 / a) == 1",
        "check sqrt(z) == sqrt(part + 1)",
        "check abs(z - (part + 1)) < 1e-9",
        "copy = z\ncheck z == copy",
        "twice = 2 * z\ncheck z * a == twice * a / 2",
        "check z == root(x - z, x, 0, 99)",
        "check z == root(x - 1 - b^2 / a, x, 0, 99)",
        "check z == sum(b^2 / a + 1, k, 1, 1)",
        "check z + a == 1 + a + b^2 / a",
        "check z - 1 - b^2 / a == 0",
        "check z > 0",
        "check (z - 1) * a == part * a",
        "check log(z - 1) == log(part)",
        "check a + b == b + a",
        "check 0 * z == integral(x, x, -1, 1)",
    ],
)
def test_these_are_not_verification(drawn, check):
    (found,), (diagnostic,) = drawn(f"{DRAWS}part = b^2 / a\nanswer z = part + 1\n{check}")
    assert not found.verified
    assert diagnostic.severity == "warning"
    assert "`z` is computed, not verified" in diagnostic.message


@pytest.mark.parametrize(
    "lines",
    [
        "answer z = sum(k^2, k, 1, a)\ncheck z == sum(j * j, j, 1, a)",
        "answer z = sqrt(a / b)\ncheck z == (a / b)^0.5",
        "answer z = exp(a)\ncheck z == e^a",
        "answer z = [2 * a, b]\ncheck z[1] == derivative(x^2, x, a)",
        "answer y = 2 * a\nanswer z = b^2\ncheck y == derivative(x^2, x, a)",
        "answer y = 2 * a\nanswer z = y * b\ncheck y == derivative(x^2, x, a)\ncheck z == 2 * a * b",
        "answer y = 2 * a + 1\nanswer z = y^2\ncheck z == derivative(y^3 / 6, a, a)",
        "x = sqrt(a + b)\nanswer z = log10(x)\ncheck 10^z == x",
        "answer z = a * b\ncheck 2 * z == 2 * a * b",
        "answer z = a * b^2\ncheck z == root(x - a * b^2, x, 0, 1000)",
        "answer y = a / b\nanswer z = (b - a) / b\ncheck y + z == 1",
        "answer y = sqrt(a / 11)\nanswer z = sqrt(11) / sqrt(a)\ncheck y * z == 1\ncheck y^2 == z^-2",
        "answer y = a + 99\nanswer z = b * y^2/2\ncheck y^2*b == 2*z\ncheck z == integral(b*s, s, 0, y)",
        "answer y = a / b\nanswer z = (b - a) / b\ncheck y + z == 1\ncheck (y+z)^2 - y^2 - z^2 - 2*y*z == 0",
        "answer y = a / 11\nanswer z = 1 - y\ncheck y + z == 1",
        "answer z = softmax([a, b, 1])\ncheck sum(z) == 1",
        "answer z = [1, 1] * sqrt(a)\ncheck [[2, 1], [1, 2]] * z == 3 * z",
        "answer z = [a, b] / sqrt(a^2 + b^2)\ncheck norm(z) == 1\ncheck log(dot(z, z)) == 0",
        "answer z = solve([[a, 1], [1, b]], [3, 4])\ncheck a * z[1] + z[2] == 3",
        "answer z = [a, b] / sqrt(a^2 + b^2)\ncheck norm(z) == 1",
    ],
)
def test_every_part_of_every_answer_needs_its_own_route(variant, lines):
    assert not variant(DRAWS + lines).verified


@pytest.mark.parametrize(
    "lines",
    [
        "f = a * x^2\nanswer z = 2 * a * b\ncheck z == derivative(f, x, b)",
        "loss = (a * b - 1)^2\nanswer z = 2 * b * (a * b - 1)\ncheck z == derivative(loss, a, a)",
        "x = sqrt(a + b)\nanswer z = log10(x)\ncheck 10^z == x\ncheck x == root(y^2 - a - b, y, 0, 9)",
        "A = [[a, 1], [-1, b]]\nk = 2 * pi\nanswer z = solve(A, [k, 1])\ncheck A * z == [k, 1]",
        "answer y = (a + b) / 2\nanswer z = (a - b) / 2\ncheck y + z == a\ncheck y - z == b",
        "answer y = 2 * a\nanswer z = 1 - y\ncheck y + z == 1\ncheck y == derivative(x^2, x, a)",
        "A = [[a, 1], [0, a]]\nanswer z = eigenvalues(A)\ncheck sum(z) == trace(A) and product(z) == det(A)",
        "z = 2 * a\nanswer z\ncheck z == sum(2, k, 1, a)",
        "area = integral(x, x, 0, a)\nanswer z = a^2 / 2\ncheck z == area",
        'answer z = "up" if a > 5 else "no"\ncheck z == ("up" if derivative(a * x, x, 1) > 5 else "no")',
    ],
)
def test_a_check_may_name_its_formulas(variant, lines):
    assert variant(DRAWS + lines).verified


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("answer z = a\ncheck z == root(1 / (x - a), x, 0, 10.3)", "at a pole"),
        ("answer z = -1.4603545088\ncheck z == sum(k^-0.5, k, 1, inf)", "does not converge"),
        ("answer z = sqrt(1 + 1e-400) - 1", "too small"),
        ("answer z = 2^1e-400 - 1", "too"),
        ("answer z = (1 + exp(-1000))^0.37 - 1", "too small"),
    ],
)
def test_what_has_no_sure_value_is_refused(drawn, lines, cause):
    found, (diagnostic,) = drawn(DRAWS + lines)
    assert found == ()
    assert cause in diagnostic.message


@pytest.mark.parametrize(
    ("formula", "route"),
    [
        ("dot(u, v)", "dot(v, u)"),
        ("dot(u, v)", "transpose(u) * v"),
        ("max(a, b, 5)", "max(5, b, a)"),
        ("min(a, b, 5)", "min(min(b, 5), a)"),
        ("gcd(a, b)", "gcd(b, a)"),
        ("lcm(a, b)", "lcm(b, a)"),
        ("hadamard(u, v)", "hadamard(v, u)"),
        ("mean([a, b, 7])", "mean([7, a, b])"),
        ("norm(u - v)", "norm(v - u)"),
        ("abs(a - b / 7)", "abs(b / 7 - a)"),
        ("cross([a, 1, 2], [3, b, 1])", "-cross([3, b, 1], [a, 1, 2])"),
        ("det(outer(u, v) + identity(2))", "det(transpose(identity(2) + outer(u, v)))"),
        ("a if a > b else b", "(b if a <= b else a)"),
        ("a + b - a / 2", "b - a / 2 + a"),
        ("(a - (a + b) / 3)^2", "((b + a) / 3 - a)^2"),
        ("a * b", "a * b + a - a"),
    ],
)
def test_the_same_formula_in_another_order_is_no_check(drawn, formula, route):
    (found,), (warning,) = drawn(f"{DRAWS}u = [a, 1]\nv = [2, b]\nanswer z = {formula}\ncheck z == {route}")
    assert (found.verified, warning.location.line) == (False, 6)
    assert "repeats the answer's own formula" in warning.message


@pytest.mark.parametrize(
    ("answer", "constant", "rough", "check"),
    [
        ("P * {}^(a / 20) to 2 places", "e", "2.71828", "z == P + integral(P * exp(t / 20) / 20, t, 0, a)"),
        ("{} * P^2 to 1 place", "pi", "3.1415927", "sqrt(z / pi) == P"),
        ("[a, {} * a] to 9 digits", "sqrt(2)", "1.4142136", "z^2 == [a^2, 2 * a^2]"),
        ("P * {} to 3 places", "log(2)", "0.6931472", "exp(z / P) == 2"),
    ],
)
def test_a_check_is_as_tight_as_the_digits_asked_for(drawn, variant, answer, constant, rough, check):
    block = f"a ~ integers(2, 9)\nP ~ integers(850000, 950000)\nanswer z = {answer}\ncheck {check}"
    assert variant(block.format(constant)).verified
    found, (error,) = drawn(block.format(rough))
    assert (found, error.location.line) == ((), 4)
    assert "fails in the digits asked for" in error.message


def test_a_loose_inequality_verifies_only_few_digits(variant):
    block = DRAWS + "answer z = a / 7 to {} digits\ncheck abs(7 * z - a) < 1e-4"
    assert [variant(block.format(digits)).verified for digits in (2, 9)] == [True, False]


@pytest.mark.parametrize(
    ("wrong", "right", "route"),
    [
        (0, 1, "integral(normal_pdf(x, 4000, 0.01), x, -inf, inf)"),
        (0, 1, "integral(normal_pdf(x, 4000, 0.01), x, 0, 10^5)"),
        (1, 2, "integral(exp(-x) + normal_pdf(x, 4000, 0.01), x, 0, inf)"),
        (0, 1, "integral(1000 if 7 < x < 7.001 else 0, x, 0, 100)"),
        (0, 1, "sum(1 if k == 5000 else 0, k, 0, inf)"),
        (2, 4, "sum(2^-k + (2^(5000 - k) if k >= 5000 else 0), k, 0, inf)"),
    ],
)
def test_narrow_peaks_and_late_terms_are_found(drawn, variant, wrong, right, route):
    assert "the check fails" in drawn(f"answer z = {wrong}\ncheck z == {route}").diagnostics[0].message
    assert variant(f"answer z = {right}\ncheck z == {route}").verified


@pytest.mark.parametrize(
    ("value", "route"),
    [
        (0, "derivative(abs(x), x, 0)"),
        (0, "integral(1 / x, x, -1, 1)"),
        (0.5, "sum((-1)^k, k, 0, inf)"),
        (3, "root(-1 if x < 3 else 1, x, 0, 10.3)"),
    ],
)
def test_a_method_that_cannot_be_trusted_verifies_nothing(drawn, value, route):
    (found,), (warning,) = drawn(f"answer z = {value}\ncheck z == {route}")
    assert (found.verified, warning.location.line) == (False, 2)
    assert "cannot be decided" in warning.message


MCNEMAR = """a ~ integers(2, 90)
b ~ integers(2, 90)
N = a + b
answer X = (a - b)^2 / N
answer p = erfc(sqrt(X / 2))
check p == 2 * (1 - normal_cdf(abs(a - b) / sqrt(N)))
check X == (a - N / 2)^2 / (N / 2) + (b - N / 2)^2 / (N / 2)"""


def test_checks_may_share_a_value_that_they_confirm(drawn):
    found, diagnostics = drawn(MCNEMAR, count=20)
    assert (len(found), diagnostics) == (20, ())
    assert "the check fails" in drawn(MCNEMAR.replace("a + b", "a + b + 1")).diagnostics[0].message


@pytest.mark.parametrize(
    ("lines", "line", "cause"),
    [
        ("R = a + b\nanswer z = 12 / R\ncheck z * R == 12", 3, "would still pass if `R` were wrong"),
        ("answer y = a + b\nanswer z = y^2 / 2\ncheck z == integral(s, s, 0, y)", 3, "rests on `y`"),
        ("answer z = a + b", 3, "add `check z == …`"),
    ],
)
def test_a_warning_names_the_line_to_mend(drawn, lines, line, cause):
    (warning,) = (found for found in drawn(DRAWS + lines).diagnostics if found.message.startswith("`z`"))
    assert warning.location.line == line
    assert cause in warning.message
