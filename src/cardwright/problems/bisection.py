"""Finds where a function changes sign, in Python's floats or in mpmath's."""

import math
from collections.abc import Callable
from typing import Any


def bisect(rising: Callable[[Any], Any], low: Any, high: Any, tolerance: Any, steps: int) -> tuple[Any, Any]:
    """Narrows the ends until they are within a relative `tolerance`, or the steps run out.

    `rising` is negative towards `low` and positive towards `high`, and is never evaluated at either.
    """
    for _ in range(steps):
        middle = _between(low, high)
        if abs(high - low) <= tolerance * abs(middle):
            break
        if not (height := rising(middle)):
            return middle, middle
        low, high = (middle, high) if height < 0 else (low, middle)
    return low, high


def _between(low: Any, high: Any) -> Any:
    """The midpoint, or a stride towards an infinite end."""
    near, far = sorted((low, high), key=abs)
    if abs(far) < math.inf:
        return (low + high) / 2
    direction = 1 if far > 0 else -1
    return near + direction * 3 * max(abs(near), 1) if abs(near) < math.inf else 1 / far
