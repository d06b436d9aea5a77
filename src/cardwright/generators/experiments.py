"""Telling a real difference from noise."""

from collections.abc import Iterator

from sympy import sqrt

from cardwright.generators._domains import MOST_TRIALS, require_positive, require_whole
from cardwright.generators._numerics import sd_of_coin_sum
from cardwright.problems.api import Answer, Exact, Generator, Mistake, NamedValues, Random


class DifferenceSE(Generator):
    """The standard error of the gap between two means of n runs each, and the gap in those units."""

    name = "difference-se"
    answers = (Answer("se", "Standard error"), Answer("ratio", "Gap in standard errors"))

    def draw(self, random: Random) -> NamedValues:
        return {
            "s": random.decimals(0.4, 3, 1),
            "n": random.choice(3, 4, 5, 6, 10, 12, 15, 20, 25, 30, 40, 100),
            "gap": random.decimals(0.3, 3, 1),
        }

    def solve(self, s: Exact, n: Exact, gap: Exact) -> NamedValues:
        require_positive(s=s)
        require_whole(1, MOST_TRIALS, n=n)
        se = sqrt(2 * s**2 / n)
        return {"se": se, "ratio": gap / se}

    def check(self, s: float, n: int, gap: float) -> NamedValues:
        # If every run is off by ±s, the gap is off by s/n times a sum of 2n fair signs.
        se = s / n * sd_of_coin_sum(2 * n)
        return {"se": se, "ratio": gap / se}

    def mistakes(self, s: Exact, n: Exact, gap: Exact) -> Iterator[Mistake]:
        for se, why in (
            (s / sqrt(n), "That counts the noise of only one of the two means."),
            (2 * s / sqrt(n), "Variances add; standard errors do not."),
            (s * sqrt(2), "That is for one run of each method; averaging reduces the noise."),
            (s * sqrt(2) / n, r"The standard error falls like $1/\sqrt n$, not like $1/n$."),
        ):
            yield Mistake("se", se, why)
            yield Mistake("ratio", gap / se, why)
