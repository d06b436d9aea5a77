"""Widens an arithmetic of real numbers to complex numbers, or to expressions in symbols."""

from fractions import Fraction

import sympy

from cardwright.problems.composite import Complex, Composite, Expression, parts_of, product_of
from cardwright.problems.errors import ProblemError, Undefined
from cardwright.problems.language.arrays import Array, Value, complex_parts, scalar
from cardwright.problems.language.numeric import Arithmetic, Scalar
from cardwright.problems.values import DIVISION_BY_ZERO

_MAX_POWER = 1000


def widened(m: Arithmetic, *values: Value) -> Arithmetic:
    """The arithmetic that can work with these values."""
    kinds = set(map(type, values))
    if Array in kinds:
        kinds.update(type(x) for value in values if type(value) is Array for x in value.entries)
    if Complex not in kinds:
        return Expressions(m) if Expression in kinds else m
    if Expression in kinds:
        raise ProblemError("an expression in symbols cannot hold a complex number")
    return Complexes(m)


class _Wider(Arithmetic):
    """Whatever has a meaning for real numbers only refuses any other value."""

    def __init__(self, m: Arithmetic) -> None:
        super().__init__(m.budget)
        self.m = m

    def number(self, value: Fraction | int) -> Scalar:
        return self.m.number(value)

    def compare(self, x: Scalar, y: Scalar) -> int:
        return self.m.compare(scalar(x), scalar(y))

    def floor(self, x: Scalar) -> int:
        return self.m.floor(scalar(x))

    def special(self, function: str, *arguments: Scalar) -> Scalar:
        return self.m.special(function, *map(scalar, arguments))

    def real_roots(self, coefficients: list[Scalar], size: Scalar) -> list[Scalar]:
        return self.m.real_roots(list(map(scalar, coefficients)), scalar(size))


class Complexes(_Wider):
    """A result stays complex even if it is real, so that a value has one type in all variants."""

    def add(self, x: Scalar, y: Scalar) -> Scalar:
        return Complex(*map(self.m.add, complex_parts(self, x), complex_parts(self, y)))

    def multiply(self, x: Scalar, y: Scalar) -> Scalar:
        m, (a, b), (c, d) = self.m, complex_parts(self, x), complex_parts(self, y)
        return Complex(
            m.subtract(m.multiply(a, c), m.multiply(b, d)), m.add(m.multiply(a, d), m.multiply(b, c))
        )

    def divide(self, x: Scalar, y: Scalar) -> Scalar:
        size = self.multiply(y, conjugate(y)).parts[0]
        return Complex(*(self.m.divide(part, size) for part in self.multiply(x, conjugate(y)).parts))

    def power(self, x: Scalar, y: Scalar) -> Scalar:
        m, (exponent, turning) = self.m, complex_parts(self, y)
        if m.sign(turning):
            return self.apply("exp", self.multiply(y, self.apply("log", x)))
        if m.is_whole(exponent) and abs(count := m.floor(exponent)) <= _MAX_POWER:
            result = m.number(1)
            for bit in f"{abs(count):b}":
                result = self.multiply(result, result)
                result = self.multiply(result, x) if bit == "1" else result
            return result if count >= 0 else self.divide(m.number(1), result)
        size = m.power(self.absolute(x), exponent)
        if not m.sign(size):
            return Complex(size, size)
        if not m.compare(exponent, m.number(Fraction(1, 2))):  # This way, the root of 3 + 4i is exact.
            a, b = complex_parts(self, x)
            halves = (m.divide(m.add(self.absolute(x), part), m.number(2)) for part in (a, -a))
            across, up = (m.power(m.absolute(half), exponent) for half in halves)
            return Complex(across, -up if m.sign(b) < 0 else up)
        return self._polar(size, m.multiply(argument(m, x), exponent))

    def apply(self, function: str, x: Scalar) -> Scalar:
        if function == "exp":
            growth, angle = complex_parts(self, x)
            return self._polar(self.m.apply("exp", growth), angle)
        if function == "log":
            return Complex(self.m.apply("log", self.absolute(x)), argument(self.m, x))
        return self.m.apply(function, scalar(x))

    def absolute(self, x: Scalar) -> Scalar:
        return self.m.power(self.multiply(x, conjugate(x)).parts[0], self.number(Fraction(1, 2)))

    def _polar(self, size: Scalar, angle: Scalar) -> Scalar:
        return Complex(*(self.m.multiply(size, self.m.apply(name, angle)) for name in ("cos", "sin")))


def conjugate(z: Scalar) -> Scalar:
    return Complex(z.parts[0], -z.parts[1]) if isinstance(z, Complex) else scalar(z)


def argument(m: Arithmetic, z: Scalar) -> Scalar:
    """The angle, above −π and up to π."""
    m, (x, y) = m.m if isinstance(m, _Wider) else m, complex_parts(m, z)
    if not (m.sign(x) or m.sign(y)):
        raise Undefined("0 has no argument")
    half_turn = m.constant("pi") if m.sign(y) >= 0 else -m.constant("pi")
    if not m.sign(x):
        return m.divide(half_turn, m.number(2))
    angle = m.apply("atan", m.divide(y, x))
    return angle if m.sign(x) > 0 else m.add(angle, half_turn)


class Expressions(_Wider):
    """Works out the numbers, and drops the zeros and ones that no teacher would write."""

    def add(self, x: Scalar, y: Scalar) -> Scalar:
        terms = [term for part in (x, y) for term in parts_of(part, "+") if term != 0]
        self.budget.spend(len(terms))
        numbers = [at for at, term in enumerate(terms) if not isinstance(term, Composite)]
        if len(numbers) == 2:
            terms[numbers[0]] = self.m.add(terms[numbers[0]], terms.pop(numbers[1]))
        terms = [term for term in terms if term != 0] or [sympy.S.Zero]
        return Expression("+", *terms) if len(terms) > 1 else terms[0]

    def multiply(self, x: Scalar, y: Scalar) -> Scalar:
        number, factors = sympy.S.One, []
        for factor in (*parts_of(x, "*"), *parts_of(y, "*")):
            self.budget.spend(1)
            if isinstance(factor, Composite):
                factors.append(factor)
            else:
                number = self.m.multiply(number, factor)
        if len(factors) == 1 and factors[0].head == "/" and number.is_Integer:  # 3 · 1/x is 3/x.
            top, bottom = factors[0].parts
            if not isinstance(top, Composite):
                return self.divide(self.m.multiply(number, top), bottom)
        return product_of(number, factors)

    def divide(self, x: Scalar, y: Scalar) -> Scalar:
        if not isinstance(y, Composite):
            return self.multiply(self.m.divide(sympy.S.One, y), x)
        return x if x == 0 else Expression("/", x, y)

    def power(self, x: Scalar, y: Scalar) -> Scalar:
        if not (isinstance(x, Composite) or isinstance(y, Composite)):
            return self.m.power(x, y)
        if x is sympy.E:
            return self.apply("exp", y)
        if x == 0:
            raise Undefined(f"a power of 0 may be a {DIVISION_BY_ZERO}")
        return sympy.S.One if y == 0 else x if 1 in (x, y) else Expression("^", x, y)

    def apply(self, function: str, x: Scalar) -> Scalar:
        return Expression(function, x) if isinstance(x, Composite) else self.m.apply(function, x)

    def absolute(self, x: Scalar) -> Scalar:
        return Expression("abs", x) if isinstance(x, Composite) else self.m.absolute(x)
