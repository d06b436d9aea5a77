"""Tools for second routes. They work from definitions, and know none of the formulas under test."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Any

import mpmath
import numpy as np
from numpy.typing import NDArray

from cardwright.problems.bisection import bisect

Array = NDArray[Any]
Function = Callable[[Any], Any]

DUST = 1e-8
"""What rounding may leave of a true zero."""


def slope(f: Function, at: Any, direction: Any = 1) -> float:
    """A difference quotient with an imaginary step, which loses no digits to subtraction."""
    step = 1e-30
    return float(np.imag(f(at + 1j * step * direction)) / step)


def gradient(f: Function, at: Array) -> Array:
    directions = np.eye(at.size).reshape(at.size, *at.shape)
    return np.reshape([slope(f, at, direction) for direction in directions], at.shape)


def newton_step(f: Callable[..., Any], *at: float) -> Array:
    """The stationary point of the quadratic that fits `f` there. Its differences use extra precision."""
    axes = np.eye(len(at), dtype=int)

    def derivative(orders: Array) -> float:
        return float(mpmath.diff(f, at, orders.tolist()))

    curvatures = [[derivative(first + second) for second in axes] for first in axes]
    return np.asarray(at - np.linalg.solve(curvatures, [derivative(axis) for axis in axes]))


def root(rising: Function, low: float, high: float) -> float:
    """By bisection; `rising` is never evaluated at the ends."""
    return float(sum(bisect(rising, low, high, tolerance=1e-15, steps=1100)) / 2)


def first_count(is_enough: Callable[[int], bool]) -> int:
    """The least of 1, 2, 3, … that is enough, given that all larger ones are too."""
    ceiling = 1
    while not is_enough(ceiling):
        ceiling *= 2
    return bisect_left(range(ceiling), True, lo=ceiling // 2 + 1, key=is_enough)


def successes(trials: int, chance: float) -> Array:
    """The probabilities of 0, 1, 2, … successes, by adding up independent trials."""
    if trials == 0:
        return np.ones(1)
    half = successes(trials // 2, chance)
    both = np.convolve(half, half)
    return np.convolve(both, [1 - chance, chance]) if trials % 2 else both


def variance_of(values: Array, chances: Array) -> float:
    return float(chances @ (values - chances @ values) ** 2)


def sd_of_coin_sum(coins: int) -> float:
    """Each coin shows +1 or −1, and so has an SD of 1."""
    return float(np.sqrt(variance_of(np.arange(-coins, coins + 1, 2), successes(coins, 0.5))))


def logit_loss(logits: Any, labels: Any) -> Any:
    """Summed binary cross-entropy in its stable form, which never computes a probability."""
    errors = np.where(labels, -logits, logits)
    positive = np.where(np.real(errors) > 0, errors, 0)
    return np.sum(positive + np.log1p(np.exp(errors - 2 * positive)))
