"""Makes what a learner meets out of a worked variant: wording, parts, choices and stated precision."""

import math
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

from cardwright.model import Part, Variant
from cardwright.problems.api import Answer, Mistake
from cardwright.problems.choices import Option, among_numbers, among_others, as_choices
from cardwright.problems.faults import Undefined
from cardwright.problems.filling import Slot, fill, say, without_markup
from cardwright.problems.printing import (
    AS_FRACTION,
    DEFAULT_DIGITS,
    EXACTLY,
    MAX_DIGITS,
    USUAL,
    Precision,
    Printed,
    Shape,
    intermediate,
    is_count,
    print_value,
    significant_digits,
)
from cardwright.problems.randomness import Random
from cardwright.problems.sampling import Worked
from cardwright.problems.values import Exact, Phrase, entries, is_rational, native, nested, real, to_float
from cardwright.settings import suggest

_STYLES = {"exact": AS_FRACTION, "row": None} | {
    str(digits): Precision(digits, unrounded=digits) for digits in range(1, MAX_DIGITS + 1)
}
_FLOAT_ERROR = 1e-13
_SMALLEST_FLOAT = 1e-300


class Presenter:
    """Presents one variant. Faults in the wording are gathered in `faults`, by placeholder."""

    def __init__(self, worked: Worked, answers: Sequence[Answer]) -> None:
        self._worked = worked
        self._answers = {answer.name: answer for answer in answers}
        self._steps = intermediate(max(answer.digits or DEFAULT_DIGITS for answer in answers))
        self.faults: dict[str, str] = {}

    def variant(self, question: str, solution: str, mistakes: list[Mistake], random: Random) -> Variant:
        given, values = self._worked.given, self._worked.values
        parts = tuple(self._part(answer, mistakes, random) for answer in self._answers.values())
        asked = fill(question, partial(self._show, asking=True))
        if question and (request := self._request(parts)):
            asked += f"\n\n{request}"
        return Variant(
            {name: self._for_json(value) for name, value in given.items()},
            {name: self._for_json(values[name]) for name in self._answers},
            self._worked.verified,
            parts,
            asked,
            fill(solution, self._show),
        )

    def _show(self, slot: Slot, asking: bool = False) -> Printed | str:
        values = self._worked.values
        in_view = asking and not slot.hidden
        if slot.name not in values:
            known = [f"@{name}" for name in values]
            advice = suggest(f"@{slot.name}", known)
            return self._fault(slot, f"is not in the `numbers` block; {advice} (`@@` gives an at sign)")
        if slot.style and slot.style not in _STYLES:
            return self._fault(slot, f"has an unknown style; use `exact`, `row` or 1 to {MAX_DIGITS} digits")
        if in_view and slot.name in self._answers:
            return self._fault(slot, "gives the answer away in the question; move it to the answer side")
        if slot.name in self._answers:
            precision = _precision(self._answers[slot.name])
        else:
            precision = EXACTLY if in_view or slot.name in self._worked.given else self._steps
        value = values[slot.name]
        if isinstance(value, str | Phrase):
            return say(value, _for_words(precision))
        printed = print_value(value, _STYLES.get(slot.style) or precision, in_a_row=slot.style == "row")
        if in_view and printed.rounded and not slot.style:
            advice = "round it in the `numbers` block, so that the answer follows from what is shown"
            return self._fault(slot, f"cannot be printed exactly in the question; {advice}")
        return printed

    def _fault(self, slot: Slot, message: str) -> Printed:
        self.faults[slot.source] = f"`{slot.source}` {message}"
        return Printed("?", "?", Shape.ENCLOSED)

    def _printed(self, value: Exact, precision: Precision) -> Printed:
        if not isinstance(value, str | Phrase):
            return print_value(value, precision)
        markdown = fill(say(value, _for_words(precision)), self._show)
        return Printed(markdown, without_markup(markdown), Shape.WORDS)

    def _for_json(self, value: Exact) -> Any:
        if isinstance(value, str | Phrase):
            return self._printed(value, EXACTLY).plain
        return nested(value, _json_number)

    def _part(self, answer: Answer, mistakes: list[Mistake], random: Random) -> Part:
        value, precision = self._worked.values[answer.name], _precision(answer)
        right = Option(value, self._printed(value, precision))
        wrong = []
        for mistake in mistakes:
            if mistake.answer == answer.name:
                with suppress(Undefined):
                    printed = self._printed(mistake.value, precision)
                    wrong.append(Option(mistake.value, printed, partial(fill, mistake.why, self._show)))
        number, tolerance = None, 0.0
        if right.printed.number is None:
            distractors = among_others(right, wrong, random)
        else:
            number, tolerance = _typed(value, precision, right.printed)
            distractors = among_numbers(right, wrong, precision, tolerance, random) if wrong else []
        label = fill(answer.label, partial(self._show, asking=True)) or answer.name.replace("_", " ")
        choices = as_choices(right, distractors, random)
        return Part(
            answer.name, label, right.printed.markdown, right.printed.plain, number, tolerance, choices
        )

    def _request(self, parts: Sequence[Part]) -> str:
        """The sentence that states the precision, where an answer needs one."""
        wanted: dict[str, list[str]] = {}
        harmless = 0
        for part in parts:
            answer, value = self._answers[part.name], self._worked.values[part.name]
            if manner := _manner(answer, value, self._printed(value, _precision(answer))):
                wanted.setdefault(manner, []).append(f"“{part.label}”")
            else:
                harmless += _is_short(value)
        if not wanted:
            return ""
        (manner, labels), *others = wanted.items()
        if not others and len(labels) + harmless * (manner == _digits(DEFAULT_DIGITS)) == len(parts):
            return f"Answer {manner}."
        clauses = [f"{', '.join(labels)} {manner}" for manner, labels in wanted.items()]
        return f"Give {'; '.join(clauses)}."


def _precision(answer: Answer) -> Precision:
    if answer.exact:
        return AS_FRACTION
    return (
        USUAL if answer.digits is None and answer.places is None else Precision(answer.digits, answer.places)
    )


def _for_words(precision: Precision) -> Precision:
    return EXACTLY if precision == USUAL else precision


def _manner(answer: Answer, value: Exact, printed: Printed) -> str:
    numbers = entries(value)
    if not numbers:
        return ""
    if answer.places is not None:
        plural = "s" * (answer.places > 1)
        return f"to {answer.places} decimal place{plural}" if answer.places else "to the nearest whole number"
    if answer.digits is not None or printed.rounded:
        return _digits(answer.digits or DEFAULT_DIGITS)
    if not answer.exact or all(number.is_Integer or isinstance(real(number), float) for number in numbers):
        return ""
    if all(is_rational(number) or isinstance(real(number), float) for number in numbers):
        return "with fractions" if printed.number is None else "as a fraction"
    return f"exactly or {_digits(DEFAULT_DIGITS)}"


def _digits(count: int) -> str:
    return f"to {count} significant digit{'s' * (count > 1)}"


def _is_short(value: Exact) -> bool:
    """Whether rounding in the usual way would leave it as it is."""
    numbers = map(real, entries(value))
    return all(
        isinstance(number, float) or significant_digits(number) <= DEFAULT_DIGITS for number in numbers
    )


def _typed(value: Exact, precision: Precision, printed: Printed) -> tuple[float | None, float]:
    """The number to compare a typed one with, and by how much they may differ."""
    number = Fraction(real(value))
    close = to_float(number)
    if math.isinf(close) or (number and abs(close) < _SMALLEST_FLOAT):
        return None, 0.0
    asked_exactly = precision.fraction and is_rational(value) and not printed.rounded
    counted = precision == USUAL and is_count(number) and not printed.rounded
    if asked_exactly or counted or (not number and precision.places is None):
        return close, abs(close) * _FLOAT_ERROR
    return close, float(Fraction(10) ** precision.last_place(number) / 2) + abs(close) * _FLOAT_ERROR


def _json_number(number: Exact) -> int | float | str:
    """JSON has no infinity."""
    found = native(number)
    return str(found) if isinstance(found, float) and math.isinf(found) else found
