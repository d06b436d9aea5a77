"""Gives an exact value its type of answer, with the mistakes that it recognises and its choices."""

import math
from collections.abc import Sequence
from contextlib import suppress

import sympy
from msgspec.structs import replace

from cardwright.model import (
    Answer,
    ArrayAnswer,
    ChoiceAnswer,
    ExpressionAnswer,
    KnownMistake,
    NumberAnswer,
    TextAnswer,
    WrittenAnswer,
)
from cardwright.problems.answer_format import AnswerFormat
from cardwright.problems.api import Mistake
from cardwright.problems.choices import Option, among_numbers, among_others, as_choices
from cardwright.problems.errors import Undefined
from cardwright.problems.printing import Printed, brackets_of, print_value
from cardwright.problems.randomness import Random
from cardwright.problems.values import Exact, entries, is_matrix, is_rational, real, to_float
from cardwright.problems.wording import Wording

_SMALLEST_FLOAT = 1e-300


def make_answer(
    value: Exact, mistakes: Sequence[Mistake], answer_format: AnswerFormat, wording: Wording, random: Random
) -> Answer:
    """A choice answer if a mistake gives a distractor; its `written` is the answer without the choices."""
    right, wrong = Option(value, wording.printed(value, answer_format.precision)), []
    for mistake in mistakes:
        with suppress(Undefined):
            printed = wording.printed(mistake.value, answer_format.precision)
            wrong.append(Option(mistake.value, printed, wording.solution(mistake.why)))
    known = tuple(
        KnownMistake(_written(option, answer_format), option.why)
        for option in wrong
        if option.printed.key != right.printed.key
    )
    written = replace(_written(right, answer_format), mistakes=known)
    if right.printed.number is None:
        distractors = among_others(right, wrong, answer_format.precision, random)
    else:
        distractors = among_numbers(right, wrong, answer_format, random) if wrong else []
    return ChoiceAnswer(as_choices(right, distractors, random), written) if distractors else written


def _written(option: Option, answer_format: AnswerFormat) -> WrittenAnswer:
    value, printed = option.value, option.printed
    if not (is_matrix(value) or isinstance(value, sympy.Interval)):
        return _single(value, printed, answer_format)
    cells = tuple(
        _single(entry, print_value(entry, answer_format.precision), answer_format) for entry in entries(value)
    )
    if is_matrix(value):
        return ArrayAnswer(printed.markdown, printed.plain, cells, columns=value.cols)
    return ArrayAnswer(printed.markdown, printed.plain, cells, brackets=brackets_of(value))


def _single(value: Exact, printed: Printed, answer_format: AnswerFormat) -> NumberAnswer | TextAnswer:
    """Words are text, and so are infinity and any other number that a float cannot hold."""
    if printed.number is not None:
        number = to_float(real(value))
        if not printed.number or _SMALLEST_FLOAT <= abs(number) < math.inf:
            kind = NumberAnswer if printed.rounded or is_rational(value) else ExpressionAnswer
            return kind(
                printed.markdown,
                printed.plain,
                number,
                to_float(answer_format.tolerance(value)),
                answer_format.percent,
            )
    return TextAnswer(printed.markdown, printed.plain)
