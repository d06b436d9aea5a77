"""Runs a `check` line numerically, with more digits where a few leave it in doubt."""

import math
from collections.abc import Mapping
from fractions import Fraction

from cardwright.problems.agreement import is_close
from cardwright.problems.faults import TooMuchWork
from cardwright.problems.language.arrays import Array, Interval, Value
from cardwright.problems.language.evaluation import Scope, names_in
from cardwright.problems.language.functions import paired, truth
from cardwright.problems.language.numeric import Budget, Numeric, Scalar
from cardwright.problems.language.syntax import Node
from cardwright.problems.values import evaluate, is_infinite, real

_DIGITS = (15, 90, 240)
_VANISHING = 1e-60


def objection(check: Node, values: Mapping[str, Value], budget: Budget) -> str | None:
    """What is wrong, if the check does not hold for these exact values."""
    complaint = None
    before: list[tuple[Scalar, Scalar]] = []
    used = names_in(check) & values.keys()
    for digits in _DIGITS:
        m = Numeric(budget, digits)
        scope = Scope(m, {name: to_floats(m, values[name]) for name in used})
        try:
            if check.head != "==":
                return None if truth(scope.evaluate(check)) else "it does not hold"
            left, right = map(scope.evaluate, check.arguments)
        except TooMuchWork:
            if complaint is None:
                raise
            break
        complaint = f"the left side is {_shown(m, left)}, but the right side is {_shown(m, right)}"
        if isinstance(left, str) and isinstance(right, str):
            return None if left == right else complaint
        pairs = paired(left, right)
        if all(_match(pair, before[at] if before else None) for at, pair in enumerate(pairs)):
            return None
        if before and any(map(_settled_apart, pairs, before)):
            break
        before = pairs
    return complaint


def _match(now: tuple[Scalar, Scalar], before: tuple[Scalar, Scalar] | None) -> bool:
    """Rounding error shrinks as digits are added; a true 5.4e-63 stays, and so is no match for 0."""
    if now[0] and is_close(*now):
        return True
    return before is not None and all(
        abs(x) <= abs(y) * _VANISHING < math.inf for x, y in zip(now, before, strict=True)
    )


def _settled_apart(now: tuple[Scalar, Scalar], before: tuple[Scalar, Scalar]) -> bool:
    return not is_close(*now) and all(map(is_close, now, before))


def to_floats(m: Numeric, value: Value) -> Value:
    if isinstance(value, Array | Interval):
        return value._replace(entries=tuple(to_floats(m, entry) for entry in value.entries))
    if isinstance(value, str):
        return value
    if is_infinite(value):
        return m.mp.mpf(real(value))
    close_enough = value.is_Rational or m.mp.dps == _DIGITS[0]
    return m.number(Fraction(real(value)) if close_enough else evaluate(value, m.mp.dps))


def _shown(m: Numeric, value: Value) -> str:
    if isinstance(value, Array | Interval):
        return f"[{', '.join(_shown(m, entry) for entry in value.entries)}]"
    return m.mp.nstr(value, 10).removesuffix(".0") if isinstance(value, m.mp.mpf) else f"“{value}”"
