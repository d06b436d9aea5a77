"""Every function of the language against NumPy or SciPy, on numbers, vectors and matrices."""

import itertools

import numpy as np
import pytest
from scipy import differentiate, integrate, linalg, optimize, special, stats

from cardwright.problems.errors import ProblemError
from cardwright.problems.language import manipulation
from cardwright.problems.language.arrays import Array, Interval
from cardwright.problems.language.evaluation import DRAWS, NUMERICAL, USAGES, Scope
from cardwright.problems.language.numeric import Budget, Numeric
from cardwright.problems.language.symbolic import Symbolic
from cardwright.problems.language.syntax import parse_formula


def shapes(a, b, c, d):
    """A number, a vector, a square matrix and an oblong one."""
    return [a, [b, a, d], [[a, b], [c, d]], [[d, a, c], [b, b, a]]]


REAL = shapes(-1.25, 0.75, 2.5, 3.125)
POSITIVE = shapes(1.25, 0.75, 2.5, 3.125)
UNIT = shapes(0.25, 0.5, 0.875, 0.125)
WHOLE = shapes(4, 0, 3, 1)
COUNTS = shapes(12, 9, 8, 30)
NUMBER, VECTOR, SQUARE, OBLONG = REAL
OTHER = [2, -3, 0.5]
ARRAYS = [VECTOR, SQUARE, OBLONG]
DATA = [[9, 2, 7, 4, 30, 1, 12, 5, 8][:count] for count in (2, 5, 7, 8, 9)]
DIAGONALIZABLE = [
    [[2, 1, 0], [1, 3, 1], [0, 1, 7]],
    [[2, 1, 1], [1, 2, 1], [1, 1, 2]],
    [[0.1, 0.1, 0], [0.1, 0.1, 0], [0, 0, 0]],
    [[4, 1, 0, 2], [1, -3, 1, 0], [0, 1, 5, 1], [2, 0, 1, 1]],
    [[1, 1, 0, 0], [1, 0, 0, 0], [0, 0, 1, 1], [0, 0, 1, 0]],
]


def entrywise(reference, *arguments):
    """Each argument in turn takes every shape; then all of them do together."""
    numbers = [argument[0] for argument in arguments]
    cases = [
        (*numbers[:at], value, *numbers[at + 1 :]) for at, values in enumerate(arguments) for value in values
    ]
    return (
        reference,
        [*cases, *zip(*arguments, strict=True)],
        [(VECTOR, SQUARE, *numbers[2:])] * (len(numbers) > 1),
    )


def of_one(reference, accepted):
    """Any other shape must be refused."""
    return reference, [(value,) for value in accepted], [(value,) for value in REAL if value not in accepted]


def of_two_vectors(reference):
    pairs = [pair for pair in itertools.product(REAL, repeat=2) if pair != (VECTOR, VECTOR)]
    return reference, [(VECTOR, OTHER)], pairs


def also(case, *accepted):
    return case[0], [*case[1], *accepted], case[2]


def quartiles(v):
    v, half = np.sort(v, axis=None), v.size // 2
    return [np.median(v[:half]), np.median(v), np.median(v[-half:])]


def extreme(reference):
    return lambda *values: reference(values), [*zip(REAL), (3, -1, 2)], [(VECTOR, 0), (SQUARE, SQUARE)]


def uniform(method):
    return entrywise(lambda x, lo, hi: method(x, lo, hi - lo), REAL, shapes(-2, 1, 0, -1), shapes(3, 2, 4, 5))


# For each usage: the reference, the arguments that must agree with it, and those that must be refused.
CASES = {
    **{
        f"{name}(x)": entrywise(getattr(np, name), REAL)
        for name in [
            "exp",
            "sin",
            "cos",
            "tan",
            "atan",
            "sinh",
            "cosh",
            "tanh",
            "cbrt",
            "abs",
            "sign",
            "floor",
            "ceil",
            "radians",
            "degrees",
        ]
    },
    **{f"{name}(x)": entrywise(getattr(np, name), POSITIVE) for name in ("log", "log2", "log10", "sqrt")},
    "ln(x)": entrywise(np.log, POSITIVE),
    "log(x, base)": entrywise(lambda x, base: np.log(x) / np.log(base), POSITIVE, COUNTS),
    "asin(x)": entrywise(np.asin, UNIT),
    "acos(x)": entrywise(np.acos, UNIT),
    "atan2(y, x)": entrywise(np.atan2, REAL, shapes(-2, 1, 0, -1)),
    "erf(x)": entrywise(special.erf, REAL),
    "erfc(x)": entrywise(special.erfc, REAL),
    "erfinv(x)": entrywise(special.erfinv, UNIT),
    "gamma(x)": entrywise(special.gamma, POSITIVE),
    "sigmoid(x)": entrywise(special.expit, REAL),
    "relu(x)": entrywise(lambda x: np.maximum(x, 0), REAL),
    # NumPy rounds a tie to even, so these hold none.
    "round(x)": entrywise(np.round, shapes(-1.26, 0.77, 2.51, 3.1)),
    "round(x, places)": entrywise(
        np.vectorize(np.round), shapes(-1.263, 0.777, 2.5, 31.4), shapes(1, 2, 3, -1)
    ),
    "factorial(n)": entrywise(special.factorial, WHOLE),
    "binomial(n, k)": entrywise(special.comb, COUNTS, WHOLE),
    "permutations(n, k)": entrywise(special.perm, COUNTS, WHOLE),
    "gcd(a, b)": entrywise(np.gcd, COUNTS, WHOLE),
    "lcm(a, b)": entrywise(np.lcm, COUNTS, WHOLE),
    "hadamard(A, B)": entrywise(np.multiply, REAL, WHOLE),
    "binomial_pmf(k, n, p)": entrywise(stats.binom.pmf, WHOLE, COUNTS, UNIT),
    "binomial_cdf(k, n, p)": entrywise(stats.binom.cdf, REAL, COUNTS, UNIT),
    "poisson_pmf(k, mean)": entrywise(stats.poisson.pmf, WHOLE, POSITIVE),
    "poisson_cdf(k, mean)": entrywise(stats.poisson.cdf, REAL, POSITIVE),
    "geometric_pmf(k, p)": entrywise(stats.geom.pmf, WHOLE, UNIT),
    "geometric_cdf(k, p)": entrywise(stats.geom.cdf, REAL, UNIT),
    "hypergeometric_pmf(k, N, K, n)": entrywise(
        stats.hypergeom.pmf, WHOLE, COUNTS, shapes(5, 6, 2, 7), shapes(6, 4, 5, 3)
    ),
    "uniform_pdf(x, lo, hi)": uniform(stats.uniform.pdf),
    "uniform_cdf(x, lo, hi)": uniform(stats.uniform.cdf),
    "exponential_pdf(x, rate)": entrywise(lambda x, rate: stats.expon.pdf(x, 0, 1 / rate), REAL, POSITIVE),
    "exponential_cdf(x, rate)": entrywise(lambda x, rate: stats.expon.cdf(x, 0, 1 / rate), REAL, POSITIVE),
    "normal_pdf(z)": entrywise(stats.norm.pdf, REAL),
    "normal_pdf(x, mean, sd)": entrywise(stats.norm.pdf, REAL, WHOLE, POSITIVE),
    "normal_cdf(z)": entrywise(stats.norm.cdf, REAL),
    "normal_cdf(x, mean, sd)": entrywise(stats.norm.cdf, REAL, WHOLE, POSITIVE),
    "normal_quantile(p)": entrywise(stats.norm.ppf, UNIT),
    "normal_quantile(p, mean, sd)": entrywise(stats.norm.ppf, UNIT, WHOLE, POSITIVE),
    "min(x, ...)": extreme(np.min),
    "max(x, ...)": extreme(np.max),
    "len(v)": of_one(len, ARRAYS),
    "sum(v)": of_one(np.sum, ARRAYS),
    "product(v)": of_one(np.prod, ARRAYS),
    "mean(v)": of_one(np.mean, ARRAYS),
    "median(v)": of_one(np.median, ARRAYS),
    "variance(v)": of_one(np.var, ARRAYS),
    "sample_variance(v)": of_one(lambda v: np.var(v, ddof=1), ARRAYS),
    "norm(v)": of_one(np.linalg.norm, ARRAYS),
    "sort(v)": of_one(np.sort, [VECTOR]),
    "softmax(v)": of_one(special.softmax, [VECTOR]),
    "dot(u, v)": of_two_vectors(np.dot),
    "outer(u, v)": of_two_vectors(np.outer),
    "cross(u, v)": of_two_vectors(np.cross),
    "transpose(A)": of_one(lambda A: A.reshape(len(A), -1).T, ARRAYS),
    "identity(n)": of_one(np.identity, [3]),
    "diag(x, ...)": (lambda *x: np.diag(np.hstack(x)), [(VECTOR,), (1, 2)], [(SQUARE,), (OBLONG,)]),
    "diagonal(A)": of_one(np.diagonal, [SQUARE]),
    "trace(A)": of_one(np.trace, [SQUARE]),
    "det(A)": of_one(np.linalg.det, [SQUARE, [OTHER, VECTOR, [0, 1, 7]]]),
    "rank(A)": of_one(np.linalg.matrix_rank, [*ARRAYS, [[0.1, 0.3], [0.2, 0.6]]]),
    "inverse(A)": of_one(np.linalg.inv, [SQUARE, [OTHER, VECTOR, [0, 1, 7]]]),
    "eigenvalues(A)": of_one(lambda A: np.sort(np.linalg.eigvals(A).real), [SQUARE, *DIAGONALIZABLE]),
    "solve(A, b)": (
        np.linalg.solve,
        [(SQUARE, [1, 2]), (SQUARE, OBLONG)],
        [(SQUARE, 1), (SQUARE, VECTOR), (OBLONG, [1, 2]), (2, 4), (VECTOR, VECTOR)],
    ),
    "sec(x)": entrywise(lambda x: 1 / np.cos(x), REAL),
    "csc(x)": entrywise(lambda x: 1 / np.sin(x), REAL),
    "cot(x)": entrywise(lambda x: 1 / np.tan(x), REAL),
    "hypergeometric_cdf(k, N, K, n)": entrywise(
        stats.hypergeom.cdf, WHOLE, COUNTS, shapes(5, 6, 2, 7), shapes(6, 4, 5, 3)
    ),
    "uniform_quantile(p, lo, hi)": entrywise(
        lambda p, lo, hi: stats.uniform.ppf(p, lo, hi - lo), UNIT, WHOLE, COUNTS
    ),
    "exponential_quantile(p, rate)": entrywise(
        lambda p, rate: stats.expon.ppf(p, 0, 1 / rate), UNIT, POSITIVE
    ),
    "t_pdf(x, df)": entrywise(stats.t.pdf, REAL, COUNTS),
    "t_cdf(x, df)": also(
        entrywise(stats.t.cdf, REAL, COUNTS), (0, 3), (1, 1), (-12, 900), (2, 17.35), (2, 10000)
    ),
    "t_quantile(p, df)": also(entrywise(stats.t.ppf, UNIT, COUNTS), (1e-9, 1), (0.9995, 10000), (0.51, 2.5)),
    "chi2_pdf(x, df)": entrywise(stats.chi2.pdf, REAL, COUNTS),
    "chi2_cdf(x, df)": also(entrywise(stats.chi2.cdf, REAL, COUNTS), (0.001, 1), (1050, 1000), (1e9, 2)),
    "chi2_quantile(p, df)": also(entrywise(stats.chi2.ppf, UNIT, COUNTS), (1e-9, 1), (0.9999, 5000)),
    "f_pdf(x, d1, d2)": entrywise(stats.f.pdf, REAL, POSITIVE, COUNTS),
    "f_cdf(x, d1, d2)": also(entrywise(stats.f.cdf, REAL, POSITIVE, COUNTS), (1.1, 500, 700)),
    "f_quantile(p, d1, d2)": also(
        entrywise(stats.f.ppf, UNIT, POSITIVE, COUNTS), (0.999, 1, 1), (0.05, 900, 3)
    ),
    "beta_cdf(x, a, b)": entrywise(stats.beta.cdf, UNIT, POSITIVE, COUNTS),
    "beta_quantile(p, a, b)": entrywise(stats.beta.ppf, UNIT, POSITIVE, COUNTS),
    "gamma_cdf(x, shape)": entrywise(stats.gamma.cdf, REAL, POSITIVE),
    "gamma_quantile(p, shape)": entrywise(stats.gamma.ppf, UNIT, POSITIVE),
    "sd(v)": of_one(np.std, ARRAYS),
    "sample_sd(v)": of_one(lambda v: np.std(v, ddof=1), ARRAYS),
    "quartiles(v)": of_one(quartiles, [*ARRAYS, *DATA]),
    "iqr(v)": of_one(lambda v: np.ptp(quartiles(v)), [*ARRAYS, *DATA]),
    "mode(v)": (lambda v: stats.mode(v).mode, [([3, 1, 2, 3],)], [([1, 1, 2, 2],), (1,)]),
    "count(v, x)": (lambda v, x: np.sum(v == x), [(OBLONG, 0.75), (VECTOR, 9)], [(1, 1), (VECTOR, VECTOR)]),
    "cumsum(v)": of_one(np.cumsum, [VECTOR]),
    "covariance(u, v)": of_two_vectors(lambda u, v: np.cov(u, v, ddof=0)[0, 1]),
    "sample_covariance(u, v)": of_two_vectors(lambda u, v: np.cov(u, v)[0, 1]),
    "correlation(u, v)": of_two_vectors(lambda u, v: np.corrcoef(u, v)[0, 1]),
    "re(z)": entrywise(np.real, REAL),
    "im(z)": entrywise(np.imag, REAL),
    "arg(z)": entrywise(np.angle, REAL),
    "conjugate(z)": entrywise(np.conjugate, REAL),
    "rref(A)": (
        lambda A: np.linalg.solve(A[:, :2], A),
        [(OBLONG,), (SQUARE,), ([[0, 1, 2], [3, 4, 5]],)],
        [(1,)],
    ),
    "interval(lo, hi)": (lambda *ends: ends, [(1, 2)], [(2, 1), (VECTOR, 9), (0, SQUARE)]),
    "interval(lo, hi, brackets)": (lambda *ends: ends[:2], [(1, 2, '"(]"')], [(1, 2, 3), (1, 2, VECTOR)]),
}

K = np.arange(1, 6)
OVER_A_VARIABLE = {
    "sum(f, k, first, last)": {
        "sum(1 / k, k, 1, 5)": np.sum(1 / K),
        "sum([k, k^2], k, 1, 5)": np.sum([K, K**2], axis=1),
        f"sum({SQUARE} / k, k, 1, 5)": np.multiply(SQUARE, np.sum(1 / K)),
    },
    "product(f, k, first, last)": {
        "product(k + 0.5, k, 1, 5)": np.prod(K + 0.5),
        "product([[k, 1], [1, 0]], k, 1, 5)": np.linalg.multi_dot([[[k, 1], [1, 0]] for k in K]),
        "product([k, 1], k, 1, 5)": None,
    },
    "derivative(f, x, at)": {
        "derivative(gamma(x), x, 2.5)": differentiate.derivative(special.gamma, 2.5).df,
        "derivative([sin(x), x^2], x, 2)": [np.cos(2), 4],
        f"derivative(norm(x), x, {VECTOR})": VECTOR / np.linalg.norm(VECTOR),
        f"derivative(det(x), x, {SQUARE})": np.linalg.det(SQUARE) * np.linalg.inv(SQUARE).T,
    },
    "integral(f, x, lo, hi)": {
        "integral(sin(x^2), x, 0, 3)": integrate.quad(lambda x: np.sin(x**2), 0, 3)[0],
        "integral(1 / (1 + x^4), x, 1, inf)": integrate.quad(lambda x: 1 / (1 + x**4), 1, np.inf)[0],
        "integral([x, 1], x, 0, 1)": None,
        f"integral(x, x, 0, {SQUARE})": None,
    },
    "root(f, x, lo, hi)": {
        "root(cos(x) - x, x, 0, 1)": optimize.brentq(lambda x: np.cos(x) - x, 0, 1),
        "root([x, 1], x, -1, 1)": None,
        f"root(x, x, -1, {SQUARE})": None,
    },
}
ELSEWHERE = {*DRAWS, "vector", "matrix", "nullspace", "eigenvectors"}
"""Their results are not unique, so they have tests of their own. So has algebra."""
ALGEBRA = {*manipulation.BINDING, *manipulation.OF_A_SYMBOL, *manipulation.REWRITING}


def arithmetics(formula):
    return [Numeric(Budget(), 60), *([] if formula.startswith(NUMERICAL) else [Symbolic(Budget())])]


def assert_gives(formula, expected):
    """None stands for a refusal."""
    for arithmetic in arithmetics(formula):
        scope, tree = Scope(arithmetic, {}), parse_formula(formula)
        if expected is None:
            with pytest.raises(ProblemError):
                scope.evaluate(tree)
            continue
        found = scope.evaluate(tree)
        if isinstance(found, Array | Interval):
            found = found.rows() if isinstance(found, Array) and found.columns > 1 else found.entries
        found, wanted = np.array(found, dtype=float), np.array(expected, dtype=float)
        np.testing.assert_allclose(found, wanted, rtol=1e-9, atol=1e-14, err_msg=formula, strict=True)


def test_every_function_has_cases():
    usages = {usage for usage in USAGES if usage.partition("(")[0] not in ELSEWHERE}
    assert usages == {*CASES, *OVER_A_VARIABLE, *ALGEBRA}


def rows_of(formula):
    for arithmetic in arithmetics(formula):
        yield np.array(Scope(arithmetic, {}).evaluate(parse_formula(formula)).rows(), dtype=float)


@pytest.mark.parametrize("A", [SQUARE, *DIAGONALIZABLE])
def test_eigenvectors_are_independent_and_in_the_order_of_their_eigenvalues(A):
    for vectors in rows_of(f"eigenvectors({A})"):
        np.testing.assert_allclose(A @ vectors.T, vectors.T * np.sort(np.linalg.eigvals(A).real), atol=1e-9)
        assert np.linalg.matrix_rank(vectors) == len(A)


@pytest.mark.parametrize("A", [OBLONG, [[1, 2, 3], [2, 4, 6]], [[0, 0], [0, 0]], [[0.1, 0.3], [0.2, 0.6]]])
def test_a_null_space_has_a_full_basis(A):
    for basis in rows_of(f"nullspace({A})"):
        np.testing.assert_allclose(A @ basis.T, 0, atol=1e-9)
        assert len(basis) == np.linalg.matrix_rank(basis) == linalg.null_space(A).shape[1]


@pytest.mark.parametrize("z", [3 + 4j, -1.5 + 2j, -2 - 0.5j, 0.5 - 3j, -4 + 0j, 2j])
def test_complex_numbers_agree_with_numpy(z):
    w = 1 - 2j
    cases = {"Z + W": z + w, "2 - Z": 2 - z, "Z * W": z * w, "Z / W": z / w, "Z^5": z**5, "Z^-2": z**-2}
    cases |= {
        "Z^(1/3)": z ** (1 / 3),
        "W^Z": w**z,
        "sqrt(Z)": np.sqrt(z),
        "e^Z": np.exp(z),
        "ln(Z)": np.log(z),
    }
    cases |= {"abs(Z)": abs(z), "arg(Z)": np.angle(z), "conjugate(Z)": np.conjugate(z)}
    cases |= {"sum(Z^k, k, 0, 2)": 1 + z + z * z, "det([[Z, 1], [2, W]])": z * w - 2}
    for formula, expected in cases.items():
        formula = formula.replace("Z", f"({z.real} + {z.imag} * i)").replace("W", "(1 - 2 * i)")
        assert_gives(f"[re({formula}), im({formula})]", [np.real(expected), np.imag(expected)])


@pytest.mark.parametrize("usage", CASES)
def test_a_function_agrees_with_its_reference_or_refuses(usage):
    reference, accepted, refused = CASES[usage]
    for arguments in (*accepted, *refused):
        formula = f"{usage.partition('(')[0]}({', '.join(map(str, arguments))})"
        assert_gives(formula, None if arguments in refused else reference(*map(np.array, arguments)))


@pytest.mark.parametrize("usage", OVER_A_VARIABLE)
def test_a_method_agrees_with_its_reference_or_refuses(usage):
    for formula, expected in OVER_A_VARIABLE[usage].items():
        assert_gives(formula, expected)
