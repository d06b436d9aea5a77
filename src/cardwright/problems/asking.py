"""How precisely an answer is asked for, how near a typed number must come, and what the steps must show."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from cardwright.problems.api import Answer
from cardwright.problems.printing import (
    AS_FRACTION,
    DEFAULT_DIGITS,
    USUAL,
    Precision,
    intermediate,
    is_count,
    print_value,
    significant_digits,
)
from cardwright.problems.values import (
    WHOLE_BELOW,
    Exact,
    entries,
    is_number,
    is_rational,
    magnitude,
    real,
)

_LONGEST_STEP = 9
"""An answer that is finer still is hardly a difference of the steps."""
_LONGEST_STEP_TO_PLACES = 16


class Asked(NamedTuple):
    """What holds for an answer in all variants, so that the question gives nothing away about this one."""

    answer: Answer
    manner: str = ""
    """Such as "to 3 significant digits"; empty if nothing need be said."""
    rounds: bool = False
    """Whether the manner allows for rounding."""
    long: bool = False
    """Whether the usual rounding would change it."""
    span: tuple[Fraction, ...] = ()
    """Its least and greatest value."""
    values: tuple[Exact, ...] = ()

    @property
    def precision(self) -> Precision:
        _, _, digits, places, exact, _ = self.answer
        if exact:
            return AS_FRACTION
        return USUAL if digits is None and places is None else Precision(digits, places)

    def seeing(self, value: Exact) -> "Asked":
        """What holds if the answer can also take this value."""
        numbers = _finite(value)
        if not numbers:
            return self
        known = [*self.span, *numbers]
        long = self.long or any(significant_digits(number) > DEFAULT_DIGITS for number in numbers)
        seen = self._replace(long=long, span=(min(known), max(known)), values=(*self.values, value))
        if self.rounds:
            return seen
        if manner := self._rounding(value):
            return seen._replace(manner=manner, rounds=True)
        if self.answer.exact and any(number.denominator > 1 for number in numbers):
            return seen._replace(manner="as a fraction" if is_number(value) else "with fractions")
        return seen

    def _rounding(self, value: Exact) -> str:
        places, digits = self.answer.places, self.answer.digits
        if places is not None:
            return (
                f"to {places} decimal place{'s' * (places > 1)}" if places else "to the nearest whole number"
            )
        printed = [(entry, print_value(entry, self.precision)) for entry in entries(value)]
        if self.answer.exact and any(
            shown.rounded or (shown.number is not None and not is_rational(entry)) for entry, shown in printed
        ):
            return f"{to_digits(DEFAULT_DIGITS)} (or exactly, on paper)"
        rounded = digits is not None or any(shown.rounded for _, shown in printed)
        return to_digits(digits or DEFAULT_DIGITS) if rounded else ""

    def tolerance(self, value: Exact) -> Fraction:
        """Half a unit of the last digit, or 0 if it is exact; of several entries, the finest."""
        places = [
            self.precision.last_place(number)
            for number in _finite(value)
            if (number or self.answer.places is not None)
            and (self.rounds or not (self.answer.exact or is_count(number)))
        ]
        return Fraction(10) ** min(places) / 2 if places else Fraction(0)


def to_digits(count: int) -> str:
    return f"to {count} significant digit{'s' * (count > 1)}"


def for_step(value: Exact, answers: Sequence[tuple[Precision, Exact]]) -> Precision:
    """One digit and one decimal place more than the answers, so that the steps lead to them."""
    if all(map(is_count, _finite(value))) and all(entry.is_Rational for entry in entries(value)):
        return intermediate(DEFAULT_DIGITS + 1)  # Counts are shown in full anyway.
    size = max(map(abs, _finite(value)), default=Fraction(0))
    whole_digits = magnitude(size) + 1
    needs = [whole_digits if size < WHOLE_BELOW else 0]
    for precision, answer in answers:
        needs.append((precision.digits or DEFAULT_DIGITS) + 1)
        longest = _LONGEST_STEP if precision.places is None else _LONGEST_STEP_TO_PLACES
        for number in _finite(answer):
            place = precision.last_place(number)
            needs += [
                need for need in (whole_digits + 1 - place, magnitude(number) + 2 - place) if need <= longest
            ]
    return intermediate(max(needs))


@lru_cache(maxsize=256)
def _finite(value: Exact) -> list[Fraction]:
    return [number for number in map(real, entries(value)) if isinstance(number, Fraction)]
