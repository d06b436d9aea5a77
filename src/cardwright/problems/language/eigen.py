"""Row reduction, null spaces, eigenvalues and eigenvectors."""

import math
from fractions import Fraction
from functools import reduce
from itertools import groupby

from cardwright.problems.composite import Complex
from cardwright.problems.errors import ProblemError, Undefined
from cardwright.problems.language import arrays
from cardwright.problems.language.arrays import Array, Value, array, each, from_rows
from cardwright.problems.language.numeric import Arithmetic, Scalar

MAX_SIZE = 4


def rref(m: Arithmetic, value: Value) -> Array:
    return from_rows(arrays.eliminate(m, array(value).rows(), value.columns)[0])


def nullspace(m: Arithmetic, value: Value) -> Array:
    if not (basis := _null_basis(m, value)):
        raise Undefined("the null space of this matrix holds only the zero vector")
    return from_rows(basis)


def eigenvalues(m: Arithmetic, value: Value) -> Array:
    if arrays.square_size(value) > MAX_SIZE:
        raise ProblemError(
            f"eigenvalues are found up to {MAX_SIZE}×{MAX_SIZE}, and not for {arrays.describe(value)}"
        )
    largest = reduce(m.add, map(m.absolute, value.entries))
    coefficients = arrays.characteristic(m, value)
    found = m.real_roots(coefficients, largest)
    if len(found) == value.columns - 2:
        found = [*found, *_complex_pair(m, coefficients, found)]
    if len(found) < value.columns:
        raise Undefined("the matrix has two pairs of complex eigenvalues, and only one can be found")
    return Array(tuple(found))


def _complex_pair(m: Arithmetic, coefficients: list[Scalar], real_roots: list[Scalar]) -> list[Scalar]:
    """The roots of the quadratic that is left when the real roots are divided out."""
    _, linear, constant, *_ = coefficients
    for root in real_roots:
        linear = m.add(linear, root)
        constant = m.add(constant, m.multiply(linear, root))
    middle = m.divide(-linear, m.number(2))
    height = m.power(m.subtract(constant, m.multiply(middle, middle)), m.number(Fraction(1, 2)))
    return [Complex(middle, -height), Complex(middle, height)]


def eigenvectors(m: Arithmetic, value: Value) -> Array:
    """One in each row, in the order of the eigenvalues."""
    found: list[list[Scalar]] = []
    for number, _ in groupby(eigenvalues(m, value).entries):
        if isinstance(number, Complex):
            raise Undefined("eigenvectors are found only for real eigenvalues, and these are complex")
        found += _null_basis(m, each(m.subtract, value, arrays.diagonal(m, [number] * value.columns)))
    if len(found) != value.columns:
        raise Undefined("a repeated eigenvalue of the matrix has too few independent eigenvectors")
    return from_rows(found)


def _null_basis(m: Arithmetic, value: Value) -> list[list[Scalar]]:
    """One vector for each free variable."""
    columns = range(array(value).columns)
    pivot_rows = {
        next(at for at in columns if m.sign(row[at])): row
        for row in rref(m, value).rows()
        if any(map(m.sign, row))
    }
    return [
        _tidy(m, [-pivot_rows[at][free] if at in pivot_rows else m.number(int(at == free)) for at in columns])
        for free in columns
        if free not in pivot_rows
    ]


def _tidy(m: Arithmetic, vector: list[Scalar]) -> list[Scalar]:
    """The multiple that starts positive, in whole numbers if it can."""
    scale = math.lcm(*map(m.denominator, vector)) * next(filter(None, map(m.sign, vector)))
    return [m.multiply(x, m.number(scale)) for x in vector]
