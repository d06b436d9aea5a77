"""Vectors, matrices and intervals, over either arithmetic."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any, NamedTuple

from cardwright.problems.errors import ProblemError, Undefined
from cardwright.problems.language.numeric import Arithmetic, Scalar

MAX_ENTRIES = 400
_MAX_POWER = 1000
_GROUP = "values with commas between them (write `1.5`, `[1, 5]` or `interval(1, 5)`)"

Value = Any
"""A scalar, an `Array`, an `Interval`, words, a truth value, or a list of values drawn together."""


class Array(NamedTuple):
    """A vector is a column."""

    entries: tuple[Scalar, ...]
    columns: int = 1

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.entries) // self.columns, self.columns

    def rows(self) -> list[tuple[Scalar, ...]]:
        return [self.entries[at : at + self.columns] for at in range(0, len(self.entries), self.columns)]


class Interval(NamedTuple):
    entries: tuple[Scalar, Scalar]
    brackets: str


def describe(value: Value) -> str:
    if isinstance(value, Array):
        rows, columns = value.shape
        return f"a vector of {rows}" if columns == 1 else f"a {rows}×{columns} matrix"
    kinds = {Interval: "an interval", str: "words", bool: "a condition", list: _GROUP}
    return kinds.get(type(value), "a number")


def scalar(value: Value) -> Scalar:
    if isinstance(value, Array | Interval | str | bool | list):
        raise ProblemError(f"a number is needed here, not {describe(value)}")
    return value


def array(value: Value) -> Array:
    if not isinstance(value, Array):
        raise ProblemError(f"a vector or matrix is needed here, not {describe(value)}")
    return value


def entries(value: Value) -> tuple[Scalar, ...]:
    return value.entries if isinstance(value, Array | Interval) else (scalar(value),)


def vector(value: Value) -> Array:
    """A row counts too."""
    if not isinstance(value, Array) or 1 not in value.shape:
        raise ProblemError(f"a vector is needed here, not {describe(value)}")
    return Array(value.entries)


def with_entry(value: Value, at: int, number: Scalar) -> Value:
    """The value with one of its numbers replaced, counting from 0."""
    if not isinstance(value, Array | Interval):
        return number
    return value._replace(entries=(*value.entries[:at], number, *value.entries[at + 1 :]))


def check_size(rows: int, columns: int) -> None:
    if min(rows, columns) < 1 or rows * columns > MAX_ENTRIES:
        raise ProblemError(f"a vector or matrix must have from 1 to {MAX_ENTRIES} entries")


def from_rows(rows: Iterable[Sequence[Scalar]]) -> Array:
    table = list(rows)
    check_size(len(table), len(table[0]))
    if len(set(map(len, table))) > 1:
        raise ProblemError("the rows of a matrix must be equally long")
    return Array(tuple(entry for row in table for entry in row), len(table[0]))


def each(operation: Callable[..., Scalar], *values: Value) -> Value:
    """Entry by entry; a single number goes with every entry."""
    arrays = [value for value in values if isinstance(value, Array)]
    if not arrays:
        return operation(*map(scalar, values))
    if other := next((other for other in arrays if other.shape != arrays[0].shape), None):
        raise ProblemError(f"{describe(arrays[0])} does not match {describe(other)}")
    size = len(arrays[0].entries)
    operands = [value.entries if isinstance(value, Array) else [scalar(value)] * size for value in values]
    return Array(tuple(map(operation, *operands)), arrays[0].columns)


def index(m: Arithmetic, value: Value, *positions: Value) -> Value:
    """Counts from 1. One position in a matrix gives that row."""
    table = Array(value.entries) if isinstance(value, Interval) else array(value)
    wanted = [m.whole(scalar(position), "an index") for position in positions]
    if not 1 <= len(wanted) <= 2 or not all(
        1 <= at <= size for at, size in zip(wanted, table.shape, strict=False)
    ):
        raise Undefined(f"{describe(value)} has no such entry; entries count from 1")
    row = table.rows()[wanted[0] - 1]
    return Array(row) if len(wanted) == 1 and len(row) > 1 else row[wanted[-1] - 1 if len(row) > 1 else 0]


def transpose(value: Value) -> Array:
    return from_rows(zip(*array(value).rows(), strict=True))


def multiply(m: Arithmetic, left: Value, right: Value) -> Value:
    if not (isinstance(left, Array) and isinstance(right, Array)):
        return each(m.multiply, left, right)
    if left.columns != right.shape[0]:
        advice = "; for vectors use `dot`, `outer` or `hadamard`" * (left.columns == right.columns == 1)
        raise ProblemError(f"cannot multiply {describe(left)} by {describe(right)}{advice}")
    check_size(left.shape[0], right.columns)
    columns = transpose(right).rows()
    product = from_rows(
        [reduce(m.add, map(m.multiply, row, column)) for column in columns] for row in left.rows()
    )
    return product if len(product.entries) > 1 else product.entries[0]


def power(m: Arithmetic, base: Value, exponent: Value) -> Value:
    if not isinstance(base, Array) or 1 in base.shape:
        return each(m.power, base, exponent)
    count = m.whole(scalar(exponent), "the power of a matrix")
    if abs(count) > _MAX_POWER:
        raise Undefined(f"the power of a matrix can be at most {_MAX_POWER}")
    result = diagonal(m, [m.number(1)] * _square(base))
    factor = base if count >= 0 else solve(m, base, result)
    for bit in f"{abs(count):b}":
        result = multiply(m, result, result)
        result = multiply(m, result, factor) if bit == "1" else result
    return result


def diagonal(m: Arithmetic, numbers: Sequence[Scalar]) -> Array:
    check_size(len(numbers), len(numbers))
    zeros = [m.number(0)] * len(numbers)
    return from_rows([*zeros[:at], number, *zeros[at + 1 :]] for at, number in enumerate(numbers))


def main_diagonal(value: Value) -> Array:
    return Array(array(value).entries[:: _square(value) + 1])


def determinant(m: Arithmetic, value: Value) -> Scalar:
    size = _square(value)
    _, pivots = _eliminate(m, value.rows(), size)
    return reduce(m.multiply, pivots) if len(pivots) == size else m.number(0)


def rank(m: Arithmetic, value: Value) -> Scalar:
    return m.number(len(_eliminate(m, array(value).rows(), value.columns)[1]))


def solve(m: Arithmetic, left: Value, right: Value) -> Array:
    size = _square(left)
    if array(right).shape[0] != size:
        raise ProblemError(f"{describe(left)} does not match {describe(right)}")
    rows, pivots = _eliminate(m, [a + b for a, b in zip(left.rows(), right.rows(), strict=True)], size)
    if len(pivots) < size:
        raise Undefined("the matrix is singular")
    return from_rows(row[size:] for row in rows)


def _square(value: Value) -> int:
    rows, columns = array(value).shape
    if rows != columns:
        raise ProblemError(f"a square matrix is needed here, not {describe(value)}")
    return rows


def _eliminate(
    m: Arithmetic, rows: list[tuple[Scalar, ...]], columns: int
) -> tuple[list[tuple[Scalar, ...]], list[Scalar]]:
    """Gauss-Jordan on the first columns: the reduced rows, and pivots whose product is the determinant."""

    def difference(x: Scalar, y: Scalar) -> Scalar:
        return m.subtract(x, y) if m.compare(x, y) else m.number(0)  # Rounding must not leave a false pivot.

    pivots: list[Scalar] = []
    for column in range(columns):
        top = len(pivots)
        found = next((at for at in range(top, len(rows)) if m.sign(rows[at][column])), None)
        if found is None:
            continue
        rows[top], rows[found] = rows[found], rows[top]
        pivot = rows[top][column]
        pivots.append(pivot if found == top else -pivot)
        unit = tuple(m.divide(entry, pivot) for entry in rows[top])
        rows = [
            tuple(difference(x, m.multiply(row[column], y)) for x, y in zip(row, unit, strict=True))
            for row in rows
        ]
        rows[top] = unit
    return rows, pivots
