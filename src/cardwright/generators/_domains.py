"""Conditions on givens that several generators share."""

import numpy as np

from cardwright.generators._numerics import Array
from cardwright.problems.api import Exact, require

MOST_TRIALS = 10_000
"""The most trials that a second route can add up in good time."""


def require_whole(low: Exact, high: Exact, **givens: Exact) -> None:
    for name, value in givens.items():
        require(value.is_integer and low <= value <= high, f"{name} is a whole number from {low} to {high}")


def require_positive(**givens: Exact) -> None:
    for name, value in givens.items():
        require(value > 0, f"{name} is positive")


def require_probability(p: Exact) -> None:
    require(0 < p < 1, "p lies strictly between 0 and 1")


def require_labels(*labels: Exact) -> None:
    require(all(label in (0, 1) for label in labels), "y is 0 or 1")


def require_shape(rows: int, columns: int, **givens: Exact) -> None:
    shape = f"a vector of length {rows}" if columns == 1 else f"a {rows}×{columns} matrix"
    for name, value in givens.items():
        require(value.shape == (rows, columns), f"{name} is {shape}")


def require_symmetric(A: Exact) -> None:
    require_shape(2, 2, A=A)
    require(A[0, 1] == A[1, 0], "A is symmetric")


def require_clear_rounding(values: Array | float, places: int) -> None:
    """So that a learner who carries rounded intermediate values still gets the printed answer."""
    distance_to_tie = np.abs(np.asarray(values) * 10**places % 1 - 0.5)
    require(np.all(distance_to_tie > 0.1), "no answer is close to a tie in rounding")
