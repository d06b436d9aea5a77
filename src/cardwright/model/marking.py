"""Marks a response. `templates/card-typed.js` does the same in the browser, and one table tests both."""

from collections.abc import Set
from typing import NamedTuple

from cardwright.model.answer import (
    Answer,
    ArrayAnswer,
    ChoiceAnswer,
    ExpressionAnswer,
    NumberAnswer,
    TextAnswer,
    WrittenAnswer,
)
from cardwright.model.typed import read_formula, read_number, read_rows, read_words


class Mark(NamedTuple):
    right: bool
    readable: bool = True
    """False if the response is empty, or is not the sort of thing that was asked for."""
    why: str = ""
    """Markdown: the explanation of a known mistake."""


def mark(answer: Answer, response: str | Set[int], decimal_comma: bool = False) -> Mark:
    """`response` is typed text, or the places of the picked choices, from 0.

    `decimal_comma` says whether the learner's locale writes one and a half as 1,5.
    """
    if not isinstance(response, str):
        return _mark_picks(answer, response) if isinstance(answer, ChoiceAnswer) else Mark(False, False)
    written = answer.written if isinstance(answer, ChoiceAnswer) else answer
    if written is None or not response.strip():
        return Mark(False, False)
    right = _matches(written, response, decimal_comma)
    if right:
        return Mark(True)
    for mistake in written.mistakes:
        if _matches(mistake.answer, response, decimal_comma):
            return Mark(False, why=mistake.why)
    return Mark(False, readable=right is not None)


def _mark_picks(answer: ChoiceAnswer, picked: Set[int]) -> Mark:
    if not picked or not all(0 <= at < len(answer.choices) for at in picked):
        return Mark(False, False)
    correct = {at for at, choice in enumerate(answer.choices) if choice.correct}
    reasons = (answer.choices[at].why for at in sorted(picked - correct))
    return Mark(picked == correct, why=next(filter(None, reasons), ""))


def _matches(answer: WrittenAnswer, text: str, decimal_comma: bool) -> bool | None:
    """None if the text cannot be read as this type of answer."""
    if isinstance(answer, TextAnswer):
        return read_words(text) == read_words(answer.plain)
    if isinstance(answer, ArrayAnswer):
        return _matches_array(answer, text, decimal_comma)
    if not isinstance(answer, NumberAnswer):
        return read_words(text) == read_words(answer.plain) or None
    number = read_number(text, answer.percent, decimal_comma)
    if number is None and isinstance(answer, ExpressionAnswer):
        # The key may use a function that we cannot evaluate, such as gamma.
        is_the_key = read_words(text) == read_words(answer.plain)
        number = answer.value if is_the_key else read_formula(text, decimal_comma)
    lowest, highest = answer.bounds
    return None if number is None else lowest <= number <= highest


def _matches_array(answer: ArrayAnswer, text: str, decimal_comma: bool) -> bool | None:
    rows, brackets = read_rows(text, decimal_comma)
    cells = [cell for row in rows for cell in row]
    is_lying_vector = answer.columns == 1 and len(rows) == 1
    has_the_columns = is_lying_vector or all(len(row) == answer.columns for row in rows)
    if len(cells) != len(answer.entries) or not has_the_columns:
        return None
    found = [_matches(entry, cell, decimal_comma) for entry, cell in zip(answer.entries, cells, strict=True)]
    return None if None in found else all(found) and answer.brackets in ("", brackets)
