"""The values that are built from numbers: complex numbers, and expressions in symbols.

To sympy they are atoms, so that its matrices can hold them and yet it never rewrites them.
"""

from typing import Any

import sympy

from cardwright.problems.errors import ProblemError

SYMBOL = "<symbol>"
_MAX_PARTS = 400


class Composite(sympy.AtomicExpr):  # type: ignore[misc]
    is_commutative = True
    parts: tuple[Any, ...]

    def __new__(cls, *parts: Any) -> Any:
        made = super().__new__(cls)
        made.parts = parts
        return made

    def _hashable_content(self) -> tuple[Any, ...]:
        return self.parts


class Complex(Composite):
    """Its parts are the real and the imaginary one."""

    def __neg__(self) -> Any:
        return Complex(*(-part for part in self.parts))


class Expression(Composite):
    """A formula as its author wrote it, with the numbers worked out: 2(x + 3) is not 2x + 6.

    The head is `+` or `*` with any number of parts, `/`, `^`, a function, or `SYMBOL` with a name.
    A product has at most one number, which comes first.
    """

    head: str
    size: int
    symbols: frozenset[str]

    def __new__(cls, head: str, *parts: Any) -> Any:
        made = super().__new__(cls, *parts)
        inner = [part for part in parts if isinstance(part, Expression)]
        made.head, made.size = head, len(parts) + sum(part.size for part in inner)
        made.symbols = frozenset(parts if head == SYMBOL else ()).union(*(part.symbols for part in inner))
        if made.size > _MAX_PARTS:
            raise ProblemError(f"an expression can have at most {_MAX_PARTS} parts")
        return made

    def _hashable_content(self) -> tuple[Any, ...]:
        return self.head, *self.parts

    def __neg__(self) -> Any:
        first, *rest = parts_of(self, "*")
        return product_of(-1, [first, *rest]) if isinstance(first, Expression) else product_of(-first, rest)


def parts_of(value: Any, head: str) -> tuple[Any, ...]:
    """The terms of a sum or the factors of a product; anything else is its own only one."""
    return value.parts if isinstance(value, Expression) and value.head == head else (value,)


def product_of(number: Any, factors: list[Any]) -> Any:
    number = sympy.Integer(number) if isinstance(number, int) else number
    if number == 0 or not factors:
        return number
    parts = factors if number == 1 else [number, *factors]
    return Expression("*", *parts) if len(parts) > 1 else parts[0]
