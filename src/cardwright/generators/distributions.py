"""Binomial and Poisson counts."""

import math
from collections.abc import Iterator

import numpy as np
from sympy import binomial, exp, factorial

from cardwright.generators._domains import MOST_TRIALS, require_probability, require_whole
from cardwright.generators._numerics import successes, variance_of
from cardwright.problems.api import Answer, Exact, Generator, Mistake, NamedValues, Random, require

_TOO_RARE = "the probability is above 1e-250, where floating point can check it"


def _binomial_point(n: Exact, p: Exact, k: Exact) -> NamedValues:
    require_probability(p)
    require_whole(0, n, k=k)
    ways = binomial(n, k)
    probability = ways * p**k * (1 - p) ** (n - k)
    require(float(probability) > 1e-250, _TOO_RARE)
    return {"q": 1 - p, "rest": n - k, "ways": ways, "probability": probability, "mean": n * p}


def _poisson_point(mu: Exact, k: Exact) -> Exact:
    return exp(-mu) * (mu**k / factorial(k))


class Binomial(Generator):
    """The chance of exactly k successes in n trials, and the count's mean and variance."""

    name = "binomial"
    answers = (Answer("probability", "Probability"), Answer("mean", "Mean"), Answer("variance", "Variance"))

    def draw(self, random: Random) -> NamedValues:
        n, p = random.integers(5, 20), random.integers(2, 18) / 20
        k = random.integers(2, n - 2)
        require(2 * p != 1, "success and failure are not equally likely")
        require(abs(k - n * p) <= 3, "k is near the mean")
        return {"n": n, "p": p, "k": k}

    def solve(self, n: Exact, p: Exact, k: Exact) -> NamedValues:
        require_whole(1, MOST_TRIALS, n=n)
        return {**_binomial_point(n, p, k), "variance": n * p * (1 - p)}

    def check(self, n: int, p: float, k: int) -> NamedValues:
        counts, chances = np.arange(n + 1), successes(n, p)
        return {"probability": chances[k], "mean": chances @ counts, "variance": variance_of(counts, chances)}

    def mistakes(self, n: Exact, p: Exact, q: Exact, k: Exact, ways: Exact) -> Iterator[Mistake]:
        yield Mistake("probability", p**k * q ** (n - k), "That is one ordering; there are $@ways$.")
        yield Mistake("probability", ways * q**k * p ** (n - k), "Success and failure are swapped.")
        yield Mistake("probability", p**k, "That is the chance that $@k$ given trials succeed.")
        yield Mistake("mean", n * q, "That is the expected number of failures.")
        yield Mistake("mean", n / 2, "Success and failure are not equally likely.")
        yield Mistake("mean", p, "That is the mean of one trial.")
        yield Mistake("mean", n * p * q, "That is the variance.")
        yield Mistake("mean", n / p, "That is the expected number of trials until $@n$ successes.")
        yield Mistake("probability", ways * p**k, "The failures have a probability too.")
        yield Mistake("variance", n * p, "That is the mean. The two are equal for a Poisson count.")
        yield Mistake("variance", p * q, "That is the variance of one trial.")
        yield Mistake("variance", n**2 * p * q, "Independent variances add, so $n$ is not squared.")


class PoissonTail(Generator):
    """The chances that a Poisson count with mean mu is exactly k, and at least k."""

    name = "poisson-tail"
    answers = (Answer("point", "Exactly"), Answer("tail", "At least"))

    def draw(self, random: Random) -> NamedValues:
        return {"mu": random.decimals(0.5, 7.5, 2), "k": random.integers(2, 5)}

    def solve(self, mu: Exact, k: Exact) -> NamedValues:
        require(0 < mu <= 1000, "mu is positive and at most 1000")
        require_whole(1, 1000, k=k)
        require(k * math.log(mu) - float(mu) - math.lgamma(k + 1) > math.log(1e-250), _TOO_RARE)
        head = sum(mu**j / factorial(j) for j in range(k))
        terms = ["1", "@mu", *(rf"\frac{{@mu^{{{j}}}}}{{{j}!}}" for j in range(2, k))][:k]
        return {"terms": f"${'+'.join(terms)}$", "point": _poisson_point(mu, k), "tail": 1 - exp(-mu) * head}

    def check(self, mu: float, k: int) -> NamedValues:
        # A binomial count over so many trials that it has reached its Poisson limit, summed upward.
        trials = 1e15
        p, counts = mu / trials, np.arange(2 * (k + math.ceil(mu)) + 50)
        log_ratios = np.log((trials - counts) / (counts + 1) * p / (1 - p))
        chances = np.exp(np.cumsum([trials * np.log1p(-p), *log_ratios]))
        return {"point": chances[k], "tail": chances[k:].sum()}

    def mistakes(self, mu: Exact, k: Exact, point: Exact, tail: Exact) -> Iterator[Mistake]:
        yield Mistake("point", exp(-mu) * mu**k, "The division by $@k!$ is missing.")
        yield Mistake("point", exp(-mu) * mu**k / k, "Divide by $@k!$, not by $@k$.")
        yield Mistake("point", _poisson_point(mu, k - 1), "That is the term before: counts start at 0.")
        yield Mistake("tail", tail - point, "That is the chance of more than $@k$; include $@k$ itself.")
        yield Mistake("tail", 1 - tail, "That is the chance of fewer than $@k$.")
        yield Mistake("tail", tail + exp(-mu), "The chance of 0 must be subtracted too.")


class RandomGraphDegree(Generator):
    """A node's expected degree in G(n, p), and the chance that its degree is k."""

    name = "gnp-degree"
    answers = (Answer("mean", "Expected degree"), Answer("probability", "Probability"))

    def draw(self, random: Random) -> NamedValues:
        n, p, k = random.integers(20, 100), random.decimals(0.02, 0.1, 2), random.integers(2, 5)
        require(abs(k - n * p) <= 4, "k is near the mean")
        return {"n": n, "p": p, "k": k}

    def solve(self, n: Exact, p: Exact, k: Exact) -> NamedValues:
        require_whole(2, MOST_TRIALS, n=n)
        degree = _binomial_point(n - 1, p, k)
        return {**degree, "others": n - 1, "poisson": _poisson_point(degree["mean"], k)}

    def check(self, n: int, p: float, k: int) -> NamedValues:
        chances = np.ones(1)
        for _ in range(1, n):  # Node 0 is offered an edge to each other node in turn.
            chances = np.convolve(chances, [1 - p, p])
        return {"mean": chances @ np.arange(n), "probability": chances[k]}

    def mistakes(
        self, n: Exact, p: Exact, k: Exact, mean: Exact, probability: Exact, ways: Exact, poisson: Exact
    ) -> Iterator[Mistake]:
        yield Mistake("mean", n * p, "A node cannot link to itself: it has $@others$ possible neighbours.")
        yield Mistake("mean", mean / 2, "That is edges per node; each edge adds to two degrees.")
        yield Mistake("mean", mean * n / 2, "That is the expected number of edges in the graph.")
        present = ways * p**k
        yield Mistake("probability", present, "The other links must be absent, which has a probability too.")
        yield Mistake("probability", 1 - probability, "That is the chance of any other degree.")
        yield Mistake("probability", poisson, "That is the Poisson approximation, not the exact value.")
        yield Mistake("probability", probability / ways, "That is for one particular set of neighbours.")
