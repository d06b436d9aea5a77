"""Evaluates the commonest closed forms by interval arithmetic, several times faster than sympy does.

The answers and mistakes of a variant share most of their parts, and each part is worked out once.
"""

from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

import sympy
from mpmath import libmp

_BITS = 160
_LARGEST_EXPONENT = 5000
_OPERATIONS = {sympy.Add: libmp.mpi_add, sympy.Mul: libmp.mpi_mul, sympy.Pow: libmp.mpi_pow}
_FUNCTIONS = {sympy.exp: libmp.mpi_exp, sympy.log: libmp.mpi_log}


def quick_value(number: Any, digits: int) -> Fraction | None:
    """The number to at least this many digits, or None if this method cannot vouch for them."""
    try:
        low, high = _ends(number)
    except (KeyError, ValueError):
        return None
    width = libmp.mpf_shift(libmp.mpf_sub(high, low, _BITS), (10**digits).bit_length())
    return Fraction(*map(int, libmp.to_rational(low))) if libmp.mpf_lt(width, libmp.mpf_abs(low)) else None


@lru_cache(maxsize=4096)
def _ends(number: Any) -> Any:
    if number.is_Rational:
        return tuple(libmp.from_rational(number.p, number.q, _BITS, way) for way in "fc")
    if number is sympy.E:
        return libmp.mpi_exp(_ends(sympy.S.One), _BITS)
    parts = map(_ends, number.args)
    if number.func in _FUNCTIONS:
        ends = _FUNCTIONS[number.func](*parts, _BITS)
    else:
        operation = _OPERATIONS[number.func]
        ends = reduce(lambda x, y: operation(x, y, _BITS), parts)
    if not all(mantissa and abs(exponent) < _LARGEST_EXPONENT for _, mantissa, exponent, _ in ends):
        raise ValueError("an end is zero, infinite or out of range")
    return ends
