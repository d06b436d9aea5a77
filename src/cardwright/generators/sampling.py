"""The error and bias of a sampled mean."""

from collections.abc import Iterator
from itertools import product
from math import comb

import numpy as np
from sympy import binomial, ceiling, floor, sqrt

from cardwright.generators._domains import MOST_TRIALS, require_positive, require_probability, require_whole
from cardwright.generators._numerics import DUST, first_count, sd_of_coin_sum, successes, variance_of
from cardwright.problems.api import Answer, Exact, Generator, Mistake, NamedValues, Random, require


class SamplingSD(Generator):
    """The SD of the mean of H values drawn from d, with and without replacement."""

    name = "sampling-sd"
    answers = (Answer("sd_with", "With replacement"), Answer("sd_without", "Without replacement"))

    def draw(self, random: Random) -> NamedValues:
        d = 10 * random.integers(2, 15)
        return {"d": d, "H": random.integers(4, min(d // 2, 40)), "variance": random.integers(2, 16)}

    def solve(self, d: Exact, H: Exact, variance: Exact) -> NamedValues:
        require_whole(2, MOST_TRIALS, d=d)
        require_whole(1, d, H=H)
        require_positive(variance=variance)
        correction = (d - H) / (d - 1)
        return {
            "correction": correction,
            "sd_with": sqrt(variance / H),
            "sd_without": sqrt(variance / H * correction),
        }

    def check(self, d: int, H: int, variance: float) -> NamedValues:
        # One member of the population stands out, so a sample's mean depends on how often it is drawn.
        population = np.eye(1, d)[0]
        means = np.sqrt(variance) / population.std() * np.arange(H + 1) / H
        subsets = np.array([comb(d - 1, H - drawn) / comb(d, H) for drawn in (0, 1)])
        return {
            "sd_with": np.sqrt(variance_of(means, successes(H, 1 / d))),
            "sd_without": np.sqrt(variance_of(means[:2], subsets)),
        }

    def mistakes(self, H: Exact, variance: Exact, correction: Exact, sd_with: Exact) -> Iterator[Mistake]:
        yield Mistake("sd_with", variance / H, "That is the variance of the mean; take its square root.")
        yield Mistake("sd_with", sqrt(variance) / H, r"The SD falls like $1/\sqrt H$, not like $1/H$.")
        yield Mistake("sd_with", variance / sqrt(H), "$@variance$ is the variance, not the SD.")
        yield Mistake("sd_without", sd_with, "The finite-population correction is missing.")
        yield Mistake("sd_without", sd_with * correction, "The correction belongs under the square root.")
        yield Mistake("sd_without", variance / H * correction, "That is the variance; take its square root.")


class SampleSize(Generator):
    """The fewest independent draws whose mean has a standard error of at most `target`."""

    name = "sample-size"
    answers = (Answer("n", "Sample size"),)

    def draw(self, random: Random) -> NamedValues:
        sd, target = random.decimals(1.5, 12, 1), random.integers(3, 30) / 20
        require(3 < sd / target < 20, "the sample is of moderate size")
        require(0.05 < (sd / target) ** 2 % 1 < 0.95, "the bound is clearly between two whole numbers")
        return {"sd": sd, "target": target}

    def solve(self, sd: Exact, target: Exact) -> NamedValues:
        require_positive(sd=sd, target=target)
        bound = (sd / target) ** 2
        require(bound <= MOST_TRIALS, f"at most {MOST_TRIALS} draws are needed")
        return {"bound": bound, "n": ceiling(bound)}

    def check(self, sd: float, target: float) -> NamedValues:
        return {"n": first_count(lambda n: sd * sd_of_coin_sum(n) / n <= target * (1 + 1e-11))}

    def mistakes(self, sd: Exact, target: Exact, bound: Exact) -> Iterator[Mistake]:
        yield Mistake("n", ceiling(sd / target), r"The error falls like $1/\sqrt n$, so square the ratio.")
        yield Mistake("n", floor(bound), "Rounding down leaves the error just above the target.")
        yield Mistake("n", ceiling(sd / target**2), "$@sd$ is the SD, so it must be squared too.")
        yield Mistake("n", ceiling(4 * bound), "That fits two standard errors into the target, not one.")


class ReluBias(Generator):
    """The bias of ReLU after a mean of H draws, each a with probability p and otherwise b."""

    name = "relu-bias"
    answers = (Answer("expected", "Expected output"), Answer("bias", "Bias", noise=DUST))

    def draw(self, random: Random) -> NamedValues:
        a, b, H = random.integers(1, 9), random.integers(-9, -1), random.integers(2, 3)
        p = random.decimals(0.1, 0.9, 1)
        require(all(j * a + (H - j) * b for j in range(H + 1)), "no sample mean sits on the kink")
        require(p * a + (1 - p) * b, "the true mean is off the kink")
        return {"a": a, "b": b, "p": p, "H": H}

    def solve(self, a: Exact, b: Exact, p: Exact, H: Exact) -> NamedValues:
        require_probability(p)
        require_whole(1, 12, H=H)
        sums = [j * a + (H - j) * b for j in range(H + 1)]
        chances = [binomial(H, j) * p**j * (1 - p) ** (H - j) for j in range(H + 1)]
        passing = [(total, chance) for total, chance in zip(sums, chances, strict=True) if total > 0]
        positive_part = sum(total * chance for total, chance in passing)
        terms = [rf"{float(total):.12g}\cdot {float(chance):.12g}" for total, chance in passing]
        mean = p * a + (1 - p) * b
        return {
            "q": 1 - p,
            "sums": sums,
            "chances": chances,
            "terms": f"${'+'.join(terms) or 0}$",
            "positive_part": positive_part,
            "mean": mean,
            "ideal": max(mean, 0),
            "expected": positive_part / H,
            "bias": positive_part / H - max(mean, 0),
        }

    def check(self, a: float, b: float, p: float, H: int) -> NamedValues:
        samples = np.array(list(product([True, False], repeat=H)))
        means, chances = np.where(samples, a, b).mean(axis=1), np.where(samples, p, 1 - p).prod(axis=1)
        expected = chances @ means.clip(min=0)
        return {"expected": expected, "bias": expected - max(chances @ means, 0)}

    def mistakes(self, a: Exact, b: Exact, p: Exact, ideal: Exact, positive_part: Exact) -> Iterator[Mistake]:
        relu_first = p * max(a, 0) + (1 - p) * max(b, 0)
        for value, why in (
            (ideal, "ReLU cannot be swapped with the expectation."),
            (relu_first, "ReLU is applied to the sample mean, not to each draw."),
            (positive_part, "That uses the sum of the draws; divide it by $@H$."),
        ):
            yield Mistake("expected", value, why)
            yield Mistake("bias", value - ideal, why)
