"""What a part comes to, given a learner's earlier answers. `templates/marking-follow-on.js` is its twin."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cardwright.model.answer import (
    ArrayAnswer,
    ComplexAnswer,
    NumberAnswer,
    Part,
    SymbolicAnswer,
    TextAnswer,
    TruthAnswer,
    WrittenAnswer,
)
from cardwright.model.matching import ARBITRARY_CONSTANTS, Cell, Typed
from cardwright.model.term import Names, Term, evaluate
from cardwright.model.typed import read_truth, read_words, rounding_of


class Carried(NamedTuple):
    """An earlier answer, or an entry of one."""

    name: str
    typed: float | str | Callable[[Names], float]
    unrounded: float | str | Callable[[Names], float]
    """The key's value if the learner was right, and otherwise what they typed."""
    play: float = 0.0
    """How far from a wrong answer the learner's own unrounded value may lie."""


def carried(part: Part, typed: Typed, right: bool) -> Iterator[Carried]:
    """The key stands in for what was left out or cannot be read."""
    answer = part.written
    if isinstance(answer, NumberAnswer):
        yield _number(part.name, answer, typed.bare, typed.value(answer), right)
    elif isinstance(answer, ComplexAnswer):
        z = typed.value(answer)
        yield _number(f"{part.name}[1]", answer.real, "", z and z.real, right)
        yield _number(f"{part.name}[2]", answer.imaginary, "", z and z.imag, right)
    elif isinstance(answer, SymbolicAnswer):
        function = _function(answer, typed if typed.text and not right else Typed(answer.plain))
        yield Carried(part.name, function, function)
    elif isinstance(answer, ArrayAnswer):
        read = typed.cells(answer)
        cells = read[0] if read else [Cell("", None)] * len(answer.entries)
        if answer.any_order:
            cells.sort(key=lambda cell: (cell.value or 0).real)
        for at, (entry, (text, value)) in enumerate(zip(answer.entries, cells, strict=True), 1):
            if isinstance(entry, NumberAnswer):
                yield _number(f"{part.name}[{at}]", entry, text, value, right and not answer.up_to_scale)
    elif isinstance(answer, TruthAnswer):
        truth = read_truth(typed.bare)
        said = float(answer.value if truth is None else truth)
        yield Carried(part.name, said, said)
    elif isinstance(answer, TextAnswer):
        fitting = (option for option in answer.options if read_words(option) == read_words(typed.bare))
        words = next(fitting, answer.plain)
        yield Carried(part.name, words, words)


def _function(answer: SymbolicAnswer, typed: Typed) -> Callable[[Names], float]:
    term = typed.formula(answer)

    def at(names: Names) -> float:
        point = {symbol: names.get(symbol, math.nan) for symbol in answer.symbols}
        return math.nan if term is None else float(evaluate(term, {**ARBITRARY_CONSTANTS, **point}))

    return at


def _number(name: str, answer: NumberAnswer, text: str, value: complex | None, right: bool) -> Carried:
    if value is None or right:
        return Carried(name, answer.value if value is None else value.real, answer.value)
    play = min(answer.tolerance, rounding_of(text) or 0.005 * abs(value))
    return Carried(name, value.real, value.real, play)


def following(part: Part, earlier: Sequence[Carried]) -> Iterator[WrittenAnswer]:
    """The answers of a learner who went on with what they typed, and of one who kept more digits."""
    answer, follow_on = part.written, part.follow_on
    if answer is None or follow_on is None:
        return
    for names in (
        {each.name: each.typed for each in earlier},
        {each.name: each.unrounded for each in earlier},
    ):
        # A complex answer that is real in this variant has no term for its imaginary part.
        found = [
            _followed(entry, term, follow_on.digits, names, earlier)
            for entry, term in zip(_entries(answer), (*follow_on.terms, 0.0), strict=False)
        ]
        # Answering 0 throughout earns nothing.
        if None in found or all(isinstance(entry, NumberAnswer) and not entry.value for entry in found):
            continue
        if isinstance(answer, ArrayAnswer):
            yield replace(answer, entries=tuple(found))
        elif isinstance(answer, ComplexAnswer):
            yield replace(answer, real=found[0], imaginary=found[1])
        elif found[0]:
            yield found[0]


def _entries(answer: WrittenAnswer) -> Sequence[WrittenAnswer]:
    if isinstance(answer, ComplexAnswer):
        return answer.real, answer.imaginary
    return answer.entries if isinstance(answer, ArrayAnswer) else (answer,)


def _followed(
    entry: WrittenAnswer, term: Term, digits: int, names: Names, earlier: Sequence[Carried]
) -> WrittenAnswer | None:
    if isinstance(entry, SymbolicAnswer):
        points = (dict(zip(entry.symbols, point, strict=True)) for point in entry.points)
        values = tuple(evaluate(term, {**names, **point}) for point in points)
        return replace(entry, values=values) if any(values) and not any(map(math.isnan, values)) else None
    value = evaluate(term, names)
    if isinstance(value, str):
        return replace(entry, plain=value) if isinstance(entry, TextAnswer) else None
    if math.isnan(value) or not isinstance(entry, NumberAnswer | TruthAnswer):
        return None
    if isinstance(entry, TruthAnswer):
        return replace(entry, value=bool(value))
    tolerance = entry.tolerance
    if digits and value and (tolerance or value % 1):
        tolerance = 10.0 ** (math.floor(math.log10(abs(value))) + 1 - digits) / 2
    nudged = (
        {each.name: each.typed + each.play} for each in earlier if each.play and isinstance(each.typed, float)
    )
    moves = (abs(evaluate(term, {**names, **nudge}) - value) for nudge in nudged)
    play = sum(move for move in moves if not math.isnan(move))
    return replace(
        entry, plain="", value=value, tolerance=tolerance, within=max(entry.within, play + tolerance)
    )
