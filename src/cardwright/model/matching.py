"""Whether a typed text is a given answer. `templates/marking-matching.js` is its twin."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from cardwright.model.answer import (
    ArrayAnswer,
    ComplexAnswer,
    Entry,
    ExpressionAnswer,
    NumberAnswer,
    SymbolicAnswer,
    TextAnswer,
    TruthAnswer,
    WrittenAnswer,
)
from cardwright.model.term import Term, evaluate
from cardwright.model.typed import (
    MIXED_NUMBER,
    digits_in,
    read_number,
    read_truth,
    read_words,
    rounding_of,
    without_name,
)
from cardwright.model.typed_array import in_order_of_names, read_array
from cardwright.model.typed_formula import read_formula, read_value
from cardwright.model.typed_unit import without_unit

_NOISE = 1e-9
ARBITRARY_CONSTANTS = {"C": 0.7, "K": 0.7}


class Cell(NamedTuple):
    text: str
    value: complex | None


class Typed(NamedTuple):
    """A response, with all that decides how it is read."""

    text: str
    unit: str = ""
    decimal_comma: bool = False
    greedy: str = ""
    """As for `read_formula`."""

    @property
    def bare(self) -> str:
        return without_unit(without_name(self.text), self.unit).removesuffix(".")

    def value(self, answer: NumberAnswer | ComplexAnswer) -> complex | None:
        """A plain number may not be a formula, or typing the question back would be right."""
        if type(answer) is NumberAnswer:
            return read_number(self.bare, answer.percent, self.decimal_comma)
        return read_value(self.bare, _is_percent(answer), self.decimal_comma, self.greedy)

    def formula(self, answer: SymbolicAnswer) -> Term | None:
        """What could be a unit or a symbol is a symbol."""
        symbols = (*(ARBITRARY_CONSTANTS if answer.up_to_constant else ()), *answer.symbols)
        texts = (without_name(self.text), self.bare)
        found = (read_formula(text, symbols, self.decimal_comma, self.greedy) for text in texts)
        return next((term for term in found if term is not None), None)

    def cells(self, answer: ArrayAnswer) -> tuple[list[Cell], str] | None:
        """With the outer brackets; None if the shape is another."""
        if any(map(MIXED_NUMBER.search, self.text.split(" "))):
            return None
        is_named = self.text.count("=") > 1 and not (answer.any_order or answer.brackets)
        whole = self.text.strip().removesuffix(".") if is_named else self.bare
        rows, brackets, factor = read_array(whole, self.decimal_comma)
        if is_named:
            rows = [in_order_of_names([text for row in rows for text in row])]
        texts = [without_name(text) if answer.any_order else text for row in rows for text in row]
        if answer.any_order or answer.brackets:
            texts = [each for text in texts for each in _both_signs(text)]
        is_lying_vector = answer.columns == 1 and len(rows) == 1
        has_the_columns = is_lying_vector or all(len(row) == answer.columns for row in rows)
        if len(texts) != len(answer.entries) or not has_the_columns:
            return None
        percent = any(map(_is_percent, answer.entries))
        return [self._cell(without_unit(text, self.unit), factor, percent) for text in texts], brackets

    def _cell(self, text: str, factor: str, percent: bool) -> Cell:
        text = f"({factor})*({text})" if factor else text
        number = read_number(text, percent, self.decimal_comma)
        value = read_value(text, percent, self.decimal_comma, self.greedy) if number is None else number
        return Cell(text, value)


def matches(answer: WrittenAnswer, typed: Typed) -> bool | None:
    """None if the text cannot be read as this type of answer."""
    if isinstance(answer, TextAnswer):
        said = {read_words(typed.text), read_words(typed.bare)}
        is_known = not answer.options or not said.isdisjoint(map(read_words, answer.options))
        return read_words(answer.plain) in said or (False if is_known else None)
    if isinstance(answer, TruthAnswer):
        truth = read_truth(typed.bare)
        return None if truth is None else truth == answer.value
    if is_the_key(answer, typed):
        return True
    if isinstance(answer, ArrayAnswer):
        return _matches_array(answer, typed)
    if isinstance(answer, SymbolicAnswer):
        term = typed.formula(answer)
        return None if term is None else _has_the_values(answer, term)
    value = typed.value(answer)
    return None if value is None else _is_near(answer, value)


def is_the_key(answer: WrittenAnswer, typed: Typed) -> bool:
    """A formula may use a function that we cannot evaluate, such as gamma."""
    if isinstance(answer, SymbolicAnswer):
        return bool(answer.plain) and typed.bare.replace(" ", "") == answer.plain.replace(" ", "")
    return isinstance(answer, ExpressionAnswer) and read_words(typed.bare) == read_words(answer.plain) != ""


def digits_wanted(answer: NumberAnswer, typed: Typed) -> str:
    """Such as "4 digits are", if a wrong text is the answer rounded to fewer; or else nothing."""
    digits, number = digits_in(typed.bare), read_number(typed.bare, answer.percent, typed.decimal_comma)
    if not (digits and number and answer.value):
        return ""
    rounding = 0.5 * 10.0 ** (_magnitude(number) + 1 - digits)
    if rounding < 2 * answer.tolerance or abs(number - answer.value) > rounding * (1 + _NOISE):
        return ""
    if not answer.tolerance:
        return "the exact value is"
    wanted = _magnitude(answer.value) + 1 - round(math.log10(2 * answer.tolerance))
    return f"{wanted} {'significant ' * (abs(answer.value) < 0.1)}digits are" if wanted > digits else ""


def _magnitude(number: float) -> int:
    return math.floor(math.log10(abs(number)) + _NOISE)


def _both_signs(text: str) -> list[str]:
    text = text.replace("+-", "±")
    return [text.replace("±", sign) for sign in "-+"] if "±" in text else [text]


def _is_percent(answer: Entry) -> bool:
    return isinstance(answer, NumberAnswer) and answer.percent


def _is_near(answer: NumberAnswer | ComplexAnswer, value: complex) -> bool:
    if isinstance(answer, ComplexAnswer):
        return _is_near(answer.real, value.real) and _is_near(answer.imaginary, value.imag)
    lowest, highest = answer.bounds
    return not value.imag and lowest <= value.real <= highest


def _has_the_values(answer: SymbolicAnswer, term: Term) -> bool:
    found = [
        evaluate(term, ARBITRARY_CONSTANTS | dict(zip(answer.symbols, point, strict=True)))
        for point in answer.points
    ]
    pairs = sorted(zip(answer.values, found, strict=True), key=lambda pair: abs(pair[0]))
    shift = pairs[0][1] - pairs[0][0] if answer.up_to_constant else 0
    # Near a root, rounding errors are as large as elsewhere, so they are judged by a typical value.
    typical = abs(pairs[len(pairs) // 2][0]) or 1e-3
    return all(abs(theirs - shift - ours) <= _NOISE * (abs(ours) + typical) for ours, theirs in pairs)


def _matches_array(answer: ArrayAnswer, typed: Typed) -> bool | None:
    if (read := typed.cells(answer)) is None:
        return None
    cells, brackets = read

    def fits(entry: Entry, cell: Cell) -> bool | None:
        if isinstance(entry, NumberAnswer | ComplexAnswer):
            if cell.value is not None:
                return _is_near(entry, cell.value)
            if read_words(cell.text) in ("inf", "-inf"):
                return False
        return matches(entry, typed._replace(text=cell.text, unit=""))

    found = list(map(fits, answer.entries, cells))
    if None in found:
        return None
    if answer.any_order:
        unused = list(answer.entries)
        for cell in cells:
            fitting = [entry for entry in unused if fits(entry, cell)]
            if fitting:
                unused.remove(fitting[0])
        return not unused
    if answer.up_to_scale and not all(found):
        return _is_multiple(answer.entries, cells)
    return all(found) and (answer.any_brackets or answer.brackets in ("", brackets))


def _is_multiple(entries: Sequence[Entry], cells: Sequence[Cell]) -> bool | None:
    """A decimal of three or more digits may be rounded, as those of a unit vector are."""
    ours, theirs = [], []
    for entry, (text, value) in zip(entries, cells, strict=True):
        if value is None or isinstance(entry, TextAnswer | SymbolicAnswer):
            return None
        sides = (entry.real, entry.imaginary) if isinstance(entry, ComplexAnswer) else (entry,)
        play = sum(max(side.tolerance, side.leeway) for side in sides)
        ours.append((complex(*(side.value for side in sides)), play))
        theirs.append((value, rounding_of(text) if rounding_of(text) <= 0.005 * abs(value) else 0))
    pairs = list(zip(ours, theirs, strict=True))
    (largest, largest_play), (scaled, scaled_play) = max(pairs, key=lambda pair: abs(pair[0][0]))
    return bool(scaled) and all(
        abs(value * largest - key * scaled)
        <= (value_play + _NOISE * abs(scaled)) * abs(largest)
        + scaled_play * abs(key)
        + key_play * abs(scaled)
        + largest_play * abs(value)
        for (key, key_play), (value, value_play) in pairs
    )
