from typing import NamedTuple
from cardwright.problems.api import Generator
from cardwright.problems.faults import Rejected
from cardwright.problems.randomness import Random
from cardwright.problems.values import Values, exact


class Worked(NamedTuple):
    given: Values
    values: Values
    verified: bool


def sample(generator: Generator, count: int, seed: str, fixed: Values | None = None) -> list[Worked]:
    random, found = Random(seed), {}
    set_values = {name: exact(value) for name, value in (fixed or {}).items()}
    for _ in range(20 * count + 200):
        try:
            given, values = generator.work_out(random, set_values)
        except Rejected:
            continue
        if (key := tuple(given.values())) not in found:
            found[key] = Worked(given, values, generator.verify(values))
        if len(found) == count:
            break
    return list(found.values())
