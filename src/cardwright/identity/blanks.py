"""Numbers for a cloze's automatic blanks.

Anki keeps a blank's history under its number, so a number stays with its blank and is never reused.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import NamedTuple

from cardwright.identity.lock import Blanks, Entry
from cardwright.markup.cloze import AUTOMATIC, find_blanks, revealed
from cardwright.markup.spans import splice


class _Setting(NamedTuple):
    """A blank's text and the words on each side of it, up to the next blank."""

    numbers: tuple[int, ...]
    text: str
    before: tuple[str, ...]
    after: tuple[str, ...]


_Likeness = Callable[[_Setting], Hashable]
_SAME_TEXT: tuple[_Likeness, ...] = (
    lambda blank: (blank.text, blank.before, blank.after),
    lambda blank: blank.before and (blank.text, blank.before),
    lambda blank: blank.after and (blank.text, blank.after),
    lambda blank: blank.before and (blank.text, blank.before[-1]),
    lambda blank: blank.text,
)
_CORRECTED_TEXT: tuple[_Likeness, ...] = (
    lambda blank: (blank.before or blank.after) and (blank.before, blank.after),
    lambda blank: blank.text.isalpha() and len(blank.text) > 4 and frozenset(blank.text.casefold()),
)


def number_blanks(question: str, earlier: Entry | None) -> Blanks:
    new = _settings(question)
    numbers = {at: blank.numbers[0] for at, blank in enumerate(new) if blank.numbers != (AUTOMATIC,)}
    taken = {number for blank in new for number in blank.numbers}
    history = earlier.blanks if earlier else ()
    old = _settings(earlier.wording.question) if earlier else []
    last = [blank._replace(numbers=(number,)) for blank, (number, _) in zip(old, history, strict=False)]
    former = [_Setting((number,), text, (), ()) for number, text in history[len(last) :]]

    def claim(candidates: list[_Setting], likenesses: tuple[_Likeness, ...]) -> None:
        for likeness in likenesses if candidates else ():
            alike: dict[Hashable, list[int]] = defaultdict(list)
            for candidate in reversed(candidates):
                alike[likeness(candidate)] += candidate.numbers
            for at, blank in enumerate(new):
                while at not in numbers and (key := likeness(blank)) and alike[key]:
                    if (number := alike[key].pop()) not in taken:
                        taken.add(numbers.setdefault(at, number))

    claim(last, _SAME_TEXT)
    claim(former, _SAME_TEXT[-1:])
    claim(last, _CORRECTED_TEXT)
    highest = max([*taken, *(number for number, _ in history)])
    for at in range(len(new)):
        if at not in numbers:
            numbers[at] = highest = highest + 1
    current = [(numbers[at], blank.text) for at, blank in enumerate(new)]
    further = [(number, blank.text) for blank in new for number in blank.numbers[1:]]
    remembered = dict.fromkeys([*current, *history, *further])
    return (*current, *list(remembered)[len(set(current)) :])


def with_numbers(question: str, blanks: Blanks) -> str:
    openers = (
        (blank.start, blank.body_start, f"{{{{c{number}::")
        for blank, (number, _) in zip(find_blanks(question), blanks, strict=False)
        if blank.numbers == (AUTOMATIC,)
    )
    return splice(question, openers)


def _settings(question: str) -> list[_Setting]:
    blanks = find_blanks(question)
    ends = [0, *(blank.end for blank in blanks)]
    starts = [*(blank.start for blank in blanks), len(question)]
    gaps = [
        tuple(re.findall(r"\w+", question[end:start].casefold()))
        for end, start in zip(ends, starts, strict=True)
    ]
    return [
        _Setting(
            blank.numbers,
            " ".join(revealed(blank.body(question)).split()),
            gaps[at][-3:],
            gaps[at + 1][:3],
        )
        for at, blank in enumerate(blanks)
    ]
