"""What a part comes to, given a learner's earlier answers. `templates/marking-follow-on.js` is its twin."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cardwright.model.answer import ArrayAnswer, NumberAnswer, Part, TextAnswer, TruthAnswer, WrittenAnswer
from cardwright.model.matching import Cell, Typed
from cardwright.model.term import Term, evaluate
from cardwright.model.typed import read_truth, read_words, rounding_of


class Carried(NamedTuple):
    """An earlier answer, or an entry of one."""

    name: str
    typed: float | str
    unrounded: float | str
    """The key's value if the learner was right, and otherwise what they typed."""
    play: float = 0.0
    """How far from a wrong answer the learner's own unrounded value may lie."""


def carried(part: Part, typed: Typed, right: bool) -> Iterator[Carried]:
    """The key stands in for what was left out or cannot be read."""
    answer = part.written
    if isinstance(answer, NumberAnswer):
        yield _number(part.name, answer, typed.bare, typed.value(answer), right)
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
        entries = answer.entries if isinstance(answer, ArrayAnswer) else (answer,)
        found = [
            _followed(entry, term, follow_on.digits, names, earlier)
            for entry, term in zip(entries, follow_on.terms, strict=True)
        ]
        # Answering 0 throughout earns nothing.
        if None in found or all(isinstance(entry, NumberAnswer) and not entry.value for entry in found):
            continue
        yield replace(answer, entries=tuple(found)) if isinstance(answer, ArrayAnswer) else found[0] or answer


def _followed(
    entry: WrittenAnswer, term: Term, digits: int, names: dict[str, float | str], earlier: Sequence[Carried]
) -> WrittenAnswer | None:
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
    nudged = ({each.name: float(each.typed) + each.play} for each in earlier if each.play)
    moves = (abs(evaluate(term, names | nudge) - value) for nudge in nudged)
    play = sum(move for move in moves if not math.isnan(move))
    return replace(
        entry, plain="", value=value, tolerance=tolerance, within=max(entry.within, play + tolerance)
    )
