"""Makes what a learner meets out of a worked variant: wording, parts, choices and stated precision."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from cardwright.markup.cloze import Blank, find_blanks, rewrite_blanks
from cardwright.model import Part, Variant
from cardwright.problems.api import Mistake
from cardwright.problems.asking import Asked, for_step, to_digits
from cardwright.problems.choices import Option, among_numbers, among_others, as_choices
from cardwright.problems.faults import Undefined
from cardwright.problems.filling import Slot, fill, names_in, say, without_markup
from cardwright.problems.printing import (
    AS_FRACTION,
    DEFAULT_DIGITS,
    EXACTLY,
    MAX_DIGITS,
    USUAL,
    Precision,
    Printed,
    Shape,
    print_value,
)
from cardwright.problems.randomness import Random
from cardwright.problems.sampling import Worked
from cardwright.problems.values import Exact, Phrase, native, nested, real, to_float
from cardwright.settings import suggest

_STYLES = (
    {"exact": AS_FRACTION, "row": None}
    | {str(digits): Precision(digits, unrounded=digits) for digits in range(1, MAX_DIGITS + 1)}
    | {f".{places}": Precision(places=places) for places in range(MAX_DIGITS + 1)}
)
_SMALLEST_FLOAT = 1e-300


class Presenter:
    """Presents one variant. Faults in the wording are gathered in `faults`, by placeholder."""

    def __init__(self, worked: Worked, answers: Sequence[Asked], places: Mapping[str, int]) -> None:
        self._worked, self._places = worked, places
        self._answers = {
            asked.answer.name: asked.seeing(worked.values[asked.answer.name]) for asked in answers
        }
        self.faults: dict[str, str] = {}

    def variant(self, question: str, solution: str, mistakes: list[Mistake], random: Random) -> Variant:
        given, values = self._worked.given, self._worked.values
        parts = tuple(self._part(asked, mistakes, random) for asked in self._answers.values())
        asked = fill(self._with_hints(question), partial(self._show, asking=True))
        if question and (request := self._request(parts, question)):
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
            advice = f"use `exact`, `row`, 1 to {MAX_DIGITS} digits, or places as in `.2`"
            return self._fault(slot, f"has an unknown style; {advice}")
        if in_view and slot.name in self._answers:
            return self._fault(slot, "gives the answer away in the question; move it to the answer side")
        value, precision = values[slot.name], self._precision(slot.name, in_view)
        if isinstance(value, str | Phrase):
            return say(value, _for_words(precision))
        printed = print_value(value, _STYLES.get(slot.style) or precision, in_a_row=slot.style == "row")
        if in_view and printed.rounded and not slot.style:
            advice = "round it in the `numbers` block, so that the answer follows from what is shown"
            return self._fault(slot, f"cannot be printed exactly in the question; {advice}")
        return printed

    def _precision(self, name: str, in_view: bool) -> Precision:
        values = self._worked.values
        if name in self._answers:
            return self._answers[name].precision
        if (
            name in self._places
            and not print_value(values[name], fixed := Precision(places=self._places[name])).rounded
        ):
            return fixed
        if in_view or name in self._worked.given:
            return EXACTLY
        return for_step(values[name], [(asked.precision, values[at]) for at, asked in self._answers.items()])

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

    def _part(self, asked: Asked, mistakes: list[Mistake], random: Random) -> Part:
        answer, precision = asked.answer, asked.precision
        value = self._worked.values[answer.name]
        right = Option(value, self._printed(value, precision))
        wrong = []
        for mistake in mistakes:
            if mistake.answer == answer.name:
                with suppress(Undefined):
                    printed = self._printed(mistake.value, precision)
                    wrong.append(Option(mistake.value, printed, partial(fill, mistake.why, self._show)))
        if right.printed.number is None:
            number, distractors = None, among_others(right, wrong, precision, random)
        else:
            number, distractors = _typed(value), among_numbers(right, wrong, asked, random) if wrong else []
        tolerance = to_float(asked.tolerance(value))
        label = fill(answer.label, partial(self._show, asking=True)) or answer.name.replace("_", " ")
        choices = as_choices(right, distractors, random)
        return Part(
            answer.name, label, right.printed.markdown, right.printed.plain, number, tolerance, choices
        )

    def _manners(self, text: str) -> set[str]:
        return {self._answers[name].manner for name in names_in(text) if name in self._answers}

    def _with_hints(self, question: str) -> str:
        """A cloze's cards each hide other answers, so precisions that differ are stated in the blanks."""

        def hinted(blank: Blank, body: str, hint: str) -> str:
            hint = "; ".join(filter(None, [hint, *sorted(self._manners(body))]))
            return f"{question[blank.start : blank.body_start]}{body}{'::' * bool(hint)}{hint}}}}}"

        return rewrite_blanks(question, hinted) if len(self._manners(question)) > 1 else question

    def _request(self, parts: Sequence[Part], question: str) -> str:
        """The sentence that states the precision, where an answer needs one."""
        if find_blanks(question) and (hidden := self._manners(question)):
            return f"Answer {min(hidden)}." if len(hidden) == 1 and all(hidden) else ""
        wanted: dict[str, list[str]] = {}
        harmless = 0
        for part in parts:
            asked = self._answers[part.name]
            if asked.manner:
                wanted.setdefault(asked.manner, []).append(f"“{part.label}”")
            else:
                harmless += not asked.long
        if not wanted:
            return ""
        (manner, labels), *others = wanted.items()
        if not others and len(labels) + harmless * (manner == to_digits(DEFAULT_DIGITS)) == len(parts):
            return f"Answer {manner}."
        clauses = [f"{', '.join(labels)} {manner}" for manner, labels in wanted.items()]
        return f"Give {'; '.join(clauses)}."


def _for_words(precision: Precision) -> Precision:
    return EXACTLY if precision == USUAL else precision


def _typed(value: Exact) -> float | None:
    """The number to compare a typed one with, if a float can hold it."""
    number = real(value)
    close = to_float(number)
    return None if math.isinf(close) or (number and abs(close) < _SMALLEST_FLOAT) else close


def _json_number(number: Exact) -> int | float | str:
    """JSON has no infinity."""
    found = native(number)
    return str(found) if isinstance(found, float) and math.isinf(found) else found
