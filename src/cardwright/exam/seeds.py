"""What stands for a card when chance decides something about it.

A teacher prints the papers, corrects a word and makes the key again, perhaps after a build. The key must
still fit, so nothing here depends on a card's wording, id, deck, line or folder.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from operator import eq

from cardwright.exam.record import Student
from cardwright.model import Card


def own_seed(seed: str, taker: int | Student) -> str:
    """For one version. A student's depends on nobody else, nor on their place in the list."""
    return f"{seed}/{taker}" if isinstance(taker, int) else f"{seed}/student {taker.key}"


def sections(cards: Iterable[Card]) -> Iterator[tuple[int, ...]]:
    """For each card, the numbers of its headings, as in "section 2.1". Namesakes stay apart."""
    numbers: list[int] = []
    source, above = "", tuple[str, ...]()
    for card in cards:
        if card.source != source:
            source, above, numbers = card.source, (), []
        shared = sum(takewhile(bool, map(eq, above, card.context)))
        if shared < len(card.context):
            following = numbers[shared] + 1 if shared < len(numbers) else 1
            numbers = [*numbers[:shared], following, *[1] * (len(card.context) - shared - 1)]
        above = card.context
        yield tuple(numbers[: len(above)])


def places(cards: Sequence[Card]) -> dict[str, str]:
    """For each card's id, its place, such as the second cloze of the third section of `limits.md`.

    Counting starts again in each file and section, so that a new card moves as few others as possible.
    """
    namesakes: dict[str, dict[str, int]] = defaultdict(dict)
    counts: Counter[str] = Counter()
    found = {}
    for card, section in zip(cards, sections(cards), strict=True):
        name = card.source.rpartition("/")[2]
        file = namesakes[name].setdefault(card.source, len(namesakes[name]))
        group = f"{name}/{file}/{section}/{card.kind}"
        counts[group] += 1
        found[card.id] = f"{group}/{counts[group]}"
    return found


def number_seeds(problems: Iterable[Card]) -> dict[str, str]:
    """For each problem's id, what its block draws. Problems that draw alike are counted, so they differ."""
    counts: Counter[str] = Counter()
    found = {}
    for card in problems:
        draws = _draws(card.numbers.text if card.numbers else "")
        counts[draws] += 1
        found[card.id] = f"{draws}/{counts[draws]}"
    return found


def _draws(block: str) -> str:
    """The `~` and `use` lines, less comments, spaces and quoted words. A corrected answer keeps them."""
    # The language loads sympy.
    from cardwright.problems.errors import ProblemError
    from cardwright.problems.language.statements import lines_of
    from cardwright.problems.language.syntax import STRING

    with suppress(ProblemError):  # Drawing the problem reports it.
        lines = [re.sub(STRING, "", line.code) for line in lines_of(block)]
        return ";".join(line.replace(" ", "") for line in lines if "~" in line or line.startswith("use "))
    return ""
