"""Orders variants so that true and false, or each worded answer, come up about equally in any prefix."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from cardwright.problems.randomness import Random

Item = TypeVar("Item")
Outcome = str | bool

_SEARCH = 1000
"""An outcome that this many draws do not give is no longer looked for."""


def balanced(
    items: Iterator[Item],
    outcome_of: Callable[[Item, str], Outcome],
    possible: Mapping[str, Sequence[Outcome]],
    may_search: Callable[[], bool],
    random: Random,
) -> Iterator[Item]:
    """`possible` has the outcomes of each answer. Items wait until theirs are the least used."""
    waiting: dict[tuple[tuple[str, Outcome], ...], deque[Item]] = defaultdict(deque)
    used: Counter[tuple[str, Outcome]] = Counter()
    sought = {(name, outcome) for name, outcomes in possible.items() for outcome in outcomes}

    def draw() -> tuple[tuple[str, Outcome], ...]:
        for item in items:
            kind = tuple((name, outcome_of(item, name)) for name in possible)
            waiting[kind].append(item)
            return kind
        return ()

    while waiting or draw():
        least = {name: min((used[x] for x in sought if x[0] == name), default=0) for name in possible}
        missing = {x for x in sought if used[x] == least[x[0]]}.difference(*waiting)
        for _ in range(_SEARCH):
            if not (missing and may_search() and (kind := draw())):
                break
            missing.difference_update(kind)
        else:
            sought -= missing
        sought -= {x for x in missing if not used[x]}  # The steps ran out before it ever came up.
        kind = min(random.shuffled(list(waiting)), key=lambda kind: sum(used[x] for x in kind))
        used.update(kind)
        yield waiting[kind].popleft()
        if not waiting[kind]:
            del waiting[kind]
