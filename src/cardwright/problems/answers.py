"""Gives an exact value its type of answer, with the mistakes that it recognises and its choices."""

import math
from collections.abc import Sequence
from contextlib import suppress

import sympy
from msgspec.structs import replace

from cardwright.files import digest
from cardwright.model.answer import (
    Answer,
    ArrayAnswer,
    ChoiceAnswer,
    ComplexAnswer,
    Entry,
    ExpressionAnswer,
    KnownMistake,
    NumberAnswer,
    RequiredForm,
    SymbolicAnswer,
    TextAnswer,
    TruthAnswer,
    WrittenAnswer,
)
from cardwright.model.marking import mark
from cardwright.problems.answer_format import AnswerFormat
from cardwright.problems.api import Mistake
from cardwright.problems.choices import Option, among_numbers, among_others, as_choices
from cardwright.problems.composite import Complex, Expression
from cardwright.problems.errors import ProblemError, Undefined
from cardwright.problems.language.formula import sampled
from cardwright.problems.printing import Printed, as_list, brackets_of, print_value
from cardwright.problems.randomness import Random
from cardwright.problems.values import (
    Exact,
    cells,
    is_infinite,
    is_matrix,
    is_number,
    is_rational,
    real,
    to_float,
)
from cardwright.problems.wording import TextFiller

_SMALLEST_FLOAT = 1e-300


def make_answer(
    value: Exact,
    mistakes: Sequence[Mistake],
    answer_format: AnswerFormat,
    wording: TextFiller,
    random: Random,
    unsimplified: Exact,
) -> Answer:
    """A choice answer if a mistake gives a distractor; its `written` is the answer without the choices."""
    if answer_format.answer.up_to_scale and is_matrix(value) and all(x == 0 for x in cells(value)):
        raise Undefined(f"`{answer_format.answer.name}` is the zero vector, which has no non-zero multiple")

    def shown(each: Exact) -> Printed:
        is_list = answer_format.answer.any_order and is_matrix(value) and is_matrix(each)
        return (as_list if is_list else wording.printed)(each, answer_format.precision)

    right = Option(value, shown(value))
    written = _written(right, answer_format, wording)
    wrong, known, has_mistake = [], [], False
    for at, mistake in enumerate(mistakes):
        # Its place will not do as a name, since a variant lacks the mistakes that are undefined in it.
        source = digest(f"{sum(other.why == mistake.why for other in mistakes[:at])} {mistake.why}", 4)
        with suppress(Undefined):
            option = Option(mistake.value, shown(mistake.value), wording.solution(mistake.why), source)
            as_written = _written(option, answer_format, wording)
            has_mistake = True
            if answer_format.has_other_right_forms and mark(written, option.printed.plain).right:
                continue
            wrong.append(option)
            if option.printed.key != right.printed.key:
                known.append(KnownMistake(as_written, option.why, source))
    written = replace(written, mistakes=tuple(known))
    if isinstance(written, SymbolicAnswer):
        before = "" if unsimplified is None else print_value(unsimplified, answer_format.precision).plain
        written = replace(written, form=RequiredForm(answer_format.answer.form), unsimplified=before)
    if isinstance(written, ComplexAnswer | SymbolicAnswer) or right.printed.number is None:
        distractors = among_others(right, wrong, answer_format.precision, random)
    else:
        distractors = among_numbers(right, wrong, answer_format, random) if has_mistake else []
    return ChoiceAnswer(as_choices(right, distractors, random), written) if distractors else written


def _written(option: Option, answer_format: AnswerFormat, wording: TextFiller) -> WrittenAnswer:
    value, printed, answer = option.value, option.printed, answer_format.answer
    if isinstance(value, bool):
        return TruthAnswer(printed.markdown, printed.plain, value)
    if isinstance(value, str):
        # Words with numbers in them could give the answer away.
        words = [] if "@" in str(answer.outcomes) else answer.outcomes
        options = sorted(wording.printed(x, answer_format.precision).plain for x in words)
        return TextAnswer(printed.markdown, printed.plain, options=tuple(options))
    if not (is_matrix(value) or isinstance(value, sympy.Interval)):
        return _entry(value, printed, answer_format)
    entries = tuple(_entry(x, print_value(x, answer_format.precision), answer_format) for x in cells(value))
    array = ArrayAnswer(printed.markdown, printed.plain, entries)
    if is_matrix(value):
        return replace(array, columns=value.cols, up_to_scale=answer.up_to_scale, any_order=answer.any_order)
    # The ends of a confidence interval are rounded, so it means nothing to ask if they belong to it.
    is_estimate = answer_format.rounds and not answer.exact and not any(map(is_infinite, cells(value)))
    brackets = brackets_of(value)
    return replace(array, brackets=brackets, any_brackets=is_estimate and brackets in ("()", "[]"))


def _entry(value: Exact, printed: Printed, answer_format: AnswerFormat) -> Entry:
    """An answer has one type in all variants, even where it happens to be real or constant."""
    if isinstance(value, Expression) or (answer_format.answer.symbols and is_number(value)):
        return _symbolic(value, printed, answer_format)
    if isinstance(value, Complex) or (answer_format.is_complex and is_number(value)):
        parts = value.parts if isinstance(value, Complex) else (value, sympy.S.Zero)
        across, up = (_single(x, print_value(x, answer_format.precision), answer_format) for x in parts)
        if isinstance(across, NumberAnswer) and isinstance(up, NumberAnswer):
            return ComplexAnswer(printed.markdown, printed.plain, across, up)
    return _single(value, printed, answer_format)


def _symbolic(value: Exact, printed: Printed, answer_format: AnswerFormat) -> SymbolicAnswer:
    answer = answer_format.answer
    if printed.rounded:
        raise Undefined(f"`{answer.name}` holds a number that cannot be written exactly; `round` it")
    if not answer.symbols:
        raise ProblemError(f"`{answer.name}` is a number, so a mistake for it cannot hold a symbol")
    points, values = sampled(value, answer.symbols, answer.up_to_constant)
    return SymbolicAnswer(
        printed.markdown, printed.plain, answer.symbols, points, values, answer.up_to_constant
    )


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
                within=float(answer_format.answer.within),
                within_percent=float(answer_format.answer.within_percent),
            )
    return TextAnswer(printed.markdown, printed.plain)
