"""Whether a second route's result matches an exact answer."""

import math
from typing import Any

from cardwright.problems.values import Exact, Phrase, is_number, nested, real, to_float

RELATIVE = 1e-6
_FLOAT_ERROR = 1e-12
_DUST = 1e-9


def agrees(value: Exact, found: Any, noise: float = 0.0) -> bool:
    """Entry by entry and relatively, so that 5.4e-63 is no match for 0."""
    if isinstance(value, str):
        return isinstance(found, str) and value == found
    if isinstance(value, Phrase):
        return (
            isinstance(found, Phrase)
            and (value.text, value.values.keys()) == (found.text, found.values.keys())
            and all(agrees(part, found.values[name], max(noise, _DUST)) for name, part in value.values.items())
        )
    if isinstance(found, str | Phrase):
        return False
    import numpy

    expected = numpy.array(nested(value, lambda number: to_float(real(number))))
    actual = numpy.array(found, dtype=float)
    if expected.squeeze().shape != actual.squeeze().shape:
        return False
    pairs = list(zip(expected.ravel().tolist(), actual.ravel().tolist(), strict=True))
    if not is_number(value):
        noise = max([noise, *(_DUST * abs(entry) for entry, _ in pairs if math.isfinite(entry))])
    return all(_close(entry, other, noise) for entry, other in pairs)


def _close(expected: float, actual: float, noise: float) -> bool:
    if math.isinf(expected):
        return expected == actual
    if expected == 0:
        return abs(actual) <= noise
    allowed = RELATIVE * abs(expected)
    if expected.is_integer():  # Every digit is shown, so a count that is off by one must not pass.
        allowed = max(min(allowed, 0.25), _FLOAT_ERROR * abs(expected))
    return abs(actual - expected) <= allowed
