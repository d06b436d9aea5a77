"""The language in machine floats, which are exact enough for a picture and several times as quick."""

import math
from fractions import Fraction

from cardwright.problems.language.numeric import Budget, Numeric, Scalar

LARGEST = 1e100


class Floats(Numeric):
    """What a float cannot do is left to mpmath, which also words the errors."""

    def __init__(self, budget: Budget) -> None:
        super().__init__(budget, digits=15)

    def number(self, value: Fraction | int) -> Scalar:
        try:
            return value.numerator / value.denominator
        except OverflowError:
            return super().number(value)

    def constant(self, name: str) -> Scalar:
        return getattr(math, name, None) or super().constant(name)

    def add(self, x: Scalar, y: Scalar) -> Scalar:
        self.budget.spend(1)
        return x + y

    def multiply(self, x: Scalar, y: Scalar) -> Scalar:
        self.budget.spend(1)
        product = x * y
        return product if abs(product) < LARGEST else super().multiply(self.mp.convert(x), y)

    def divide(self, x: Scalar, y: Scalar) -> Scalar:
        self.budget.spend(1)
        return x / y if y else super().divide(x, y)

    def power(self, x: Scalar, y: Scalar) -> Scalar:
        return self._quickly("pow", x, y) or super().power(self.mp.convert(x), y)

    def apply(self, function: str, x: Scalar) -> Scalar:
        return self._quickly(function, x) or super().apply(function, self.mp.convert(x))

    def compare(self, x: Scalar, y: Scalar) -> int:
        self.budget.spend(1)
        return 0 if x == y or abs(x - y) < abs(x) * 1e-14 else 1 if x > y else -1

    def denominator(self, x: Scalar) -> int:
        return super().denominator(self.mp.convert(x))

    def special(self, function: str, *arguments: Scalar) -> Scalar:
        return super().special(function, *map(self.mp.convert, arguments))

    def _quickly(self, function: str, *arguments: Scalar) -> float:
        """0 if the answer needs mpmath."""
        self.budget.spend(1)
        try:
            result: float = getattr(math, function)(*arguments)
        except (ArithmeticError, AttributeError, TypeError, ValueError):
            return 0
        return result if abs(result) < LARGEST else 0
