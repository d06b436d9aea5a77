"""Whether a second route's result matches an exact answer."""

import math
from typing import Any

from cardwright.problems.values import WHOLE_BELOW, Exact, Phrase, is_number, nested, real, to_float

_RELATIVE = 1e-6
_DUST = 1e-9


def agrees(value: Exact, found: Any, noise: float = 0.0) -> bool:
    """Entry by entry and relatively, so that 5.4e-63 is no match for 0."""
    if isinstance(value, str):
        return isinstance(found, str) and value == found
    if isinstance(value, Phrase):
        return (
            isinstance(found, Phrase)
            and (value.text, value.values.keys()) == (found.text, found.values.keys())
            and all(
                agrees(part, found.values[name], max(noise, _DUST)) for name, part in value.values.items()
            )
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
    return all(is_close(entry, other) if entry else abs(other) <= noise for entry, other in pairs)


def is_close(expected: Any, actual: Any) -> bool:
    """For floats of Python or of mpmath."""
    size = abs(expected)
    if size == math.inf:
        return bool(expected == actual)
    allowed = _RELATIVE * size
    if 1 <= size < WHOLE_BELOW and expected == int(expected):
        allowed = min(allowed, 0.25)  # Every digit is shown, so a count that is off by one must not pass.
    return bool(abs(actual - expected) <= allowed)
