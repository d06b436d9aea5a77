"""Fills the placeholders of one variant, and finds those that are wrong or give an answer away."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial

from cardwright.problems.answer_format import AnswerFormat, step_precision
from cardwright.problems.api import Generator
from cardwright.problems.composite import Expression
from cardwright.problems.errors import ProblemError
from cardwright.problems.language.formula import evaluate_formula, formula_names
from cardwright.problems.language.numeric import Budget
from cardwright.problems.placeholders import Placeholder, fill, placeholders_in, say, without_markup
from cardwright.problems.printing import (
    AS_FRACTION,
    EXACTLY,
    MAX_DIGITS,
    USUAL,
    Precision,
    Printed,
    Shape,
    as_list,
    print_value,
)
from cardwright.problems.sampling import Worked
from cardwright.problems.values import Exact, Phrase, cells, is_matrix, is_number
from cardwright.settings import suggest

GIVES_AWAY = "gives the answer away in the question; move it to the answer side"

_STYLES = (
    {"exact": AS_FRACTION, "row": None}
    | {str(digits): Precision(digits, unrounded=digits) for digits in range(1, MAX_DIGITS + 1)}
    | {f".{places}": Precision(places=places) for places in range(MAX_DIGITS + 1)}
)
_ALGEBRA_STEPS = 400_000
"""For all the placeholders of a variant together."""
_INDEX = re.compile(r"\[[\w\s,+-]++\]")
_PLACES = re.compile(r":\.\d+")


class TextFiller:
    """Writes one variant's values into text. What is wrong gathers in `errors`, by placeholder."""

    def __init__(self, worked: Worked, formats: Mapping[str, AnswerFormat], generator: Generator) -> None:
        self._given, self._values = worked.given, worked.values
        self._formats, self._places = formats, generator.places
        self._in_expressions = EXACTLY if generator.has_decimals else AS_FRACTION
        self._printed: dict[tuple[str, bool], Printed | str] = {}
        self._algebra = Budget(_ALGEBRA_STEPS)
        self.errors: dict[str, str] = {}

    def question(self, markdown: str) -> str:
        """For text that is seen before answering."""
        return fill(markdown, partial(self._show, in_question=True))

    def solution(self, markdown: str) -> str:
        return fill(markdown, partial(self._show, in_question=False))

    def printed(self, value: Exact, precision: Precision) -> Printed:
        """Like `print_value`, but also for words, which may hold placeholders."""
        if not isinstance(value, str | Phrase):
            return print_value(value, precision)
        markdown = self.solution(say(value, _for_words(precision)))
        return Printed(markdown, without_markup(markdown), Shape.WORDS)

    def _show(self, placeholder: Placeholder, in_question: bool) -> Printed | str:
        in_view = in_question and not placeholder.hidden
        try:
            value = self._value(placeholder, in_view)
            _refuse_ambiguous(placeholder, value)
            if (key := (placeholder.source, in_view)) not in self._printed:
                self._printed[key] = self._print(placeholder, value, in_view)
            return self._printed[key]
        except _Refused as refusal:
            self.errors[placeholder.source] = str(refusal)
        except ProblemError as cause:
            if placeholder.formula in self._values:
                raise  # The block is at fault, and not the wording.
            self.errors[placeholder.source] = f"cannot be worked out: {cause}"
        return Printed("?", "?", Shape.ENCLOSED)

    def _value(self, placeholder: Placeholder, in_view: bool) -> Exact:
        formula = placeholder.formula
        if not formula:
            raise _Refused("is no placeholder; write `@name` or `@{formula}` (`@@` gives an at sign)")
        if placeholder.is_name and formula not in self._values:
            advice = suggest(f"@{formula}", [f"@{name}" for name in self._values])
            raise _Refused(f"is not in the `numbers` block; {advice} (`@@` gives an at sign)")
        if in_view and self._formats.keys() & ({formula} if placeholder.is_name else formula_names(formula)):
            raise _Refused(GIVES_AWAY)
        if placeholder.is_name:
            return self._values[formula]
        return evaluate_formula(formula, self._values, self._algebra)

    def _print(self, placeholder: Placeholder, value: Exact, in_view: bool) -> Printed | str:
        style = placeholder.style
        if style and style not in _STYLES:
            advice = f"use `exact`, `row`, 1 to {MAX_DIGITS} digits, or places as in `.2`"
            raise _Refused(f"has an unknown style; {advice}")
        precision = self._precision(placeholder.subject, value, in_view)
        if isinstance(value, str | Phrase):
            return say(value, _for_words(precision))
        printed = print_value(value, _STYLES.get(style) or precision, in_a_row=style == "row")
        answer_format = self._formats.get(placeholder.formula)
        if answer_format and answer_format.answer.any_order and not style:
            printed = as_list(value, precision)
        if in_view and printed.rounded and not style:
            advice = "round it in the `numbers` block, so that the answer follows from what is shown"
            raise _Refused(f"cannot be printed exactly in the question; {advice}")
        return printed

    def _precision(self, name: str, value: Exact, in_view: bool) -> Precision:
        if name in self._formats:
            return self._formats[name].precision
        if Expression in map(type, cells(value)):
            return self._in_expressions
        if name in self._places:
            fixed = Precision(places=self._places[name])
            if not print_value(value, fixed).rounded:
                return fixed
        if in_view or name in self._given:
            return EXACTLY
        answers = [(form.precision, self._values[answer]) for answer, form in self._formats.items()]
        return step_precision(value, answers)


def restated_answers(question: str, names: Sequence[str], variants: Sequence[Worked]) -> Iterator[str]:
    """The question's formulas that never name an answer, yet equal it in every variant while it varies."""
    algebra = Budget()
    for placeholder in placeholders_in(question):
        # Showing the data is no leak, even where one of its entries is the answer.
        if placeholder.formula and not placeholder.subject and not placeholder.hidden:
            with suppress(ProblemError):  # Filling the placeholder reports this.
                shown = [
                    evaluate_formula(placeholder.formula, variant.values, algebra) for variant in variants
                ]
                answers = ([variant.values[name] for variant in variants] for name in names)
                if len(set(shown)) > 1 and shown in answers:
                    yield placeholder.source


class _Refused(Exception):
    """Says what is wrong with a placeholder, as the rest of a sentence that starts with it."""


def _refuse_ambiguous(placeholder: Placeholder, value: Exact) -> None:
    name, following = placeholder.formula, placeholder.following
    if placeholder.before_fraction and is_number(value):
        raise _Refused(
            "stands before a fraction, which reads as a mixed number; "
            f"put `\\cdot` between them for a product, or write `{{{placeholder.source}}}` for a mixed number"
        )
    if placeholder.source != f"@{name}":
        return
    if is_matrix(value) and (index := _INDEX.match(following)):
        raise _Refused(f"prints all of `{name}`; for one entry, write `@{{{name}{index[0]}}}`")
    if places := _PLACES.match(following):
        raise _Refused(f"needs braces to take a style; write `@{{{name}{places[0]}}}`")


def _for_words(precision: Precision) -> Precision:
    return EXACTLY if precision == USUAL else precision
