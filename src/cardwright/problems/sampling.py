"""Draws distinct variants of a generator, and verifies each."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from cardwright.problems.api import Generator
from cardwright.problems.balancing import balanced
from cardwright.problems.errors import ProblemError, Rejected, TooMuchWork, Undefined, describe_crash
from cardwright.problems.placeholders import plain_text
from cardwright.problems.randomness import Random
from cardwright.problems.values import NamedValues, entries, exact, real

# After this many repeats per known draw, the chance that one more exists is about e⁻¹².
_REPEATS_PER_DRAW = 12
_FEWEST_REPEATS = 100


class Worked(NamedTuple):
    given: NamedValues
    values: NamedValues
    """The givens, the intermediate values and the answers."""
    unverified: tuple[str, ...]
    """The answers that no second route confirms."""

    @property
    def verified(self) -> bool:
        return not self.unverified


def variants_of(
    generator: Generator, seed: str, fixed: NamedValues, like: Sequence[Worked] = ()
) -> Iterator[Worked]:
    """Ends when no new variant turns up. Raises `ProblemError`.

    An outcome that none of the variants in `like` has is not searched for.
    """
    possible = {
        answer.name: [worked.values[answer.name] for worked in like] or answer.outcomes
        for answer in generator.answers
        if answer.outcomes
    }
    solve = partial(_solved, generator)
    if not possible:
        yield from _distinct(generator, seed, fixed, lambda given: _verified(generator, solve(given)))
        return
    # Many are drawn for each that is used, so only those are verified.
    solved = _distinct(generator, seed, fixed, solve)
    may_search, random = generator.has_steps_to_spare, Random(f"balance {seed}")
    for worked in balanced(solved, lambda worked, name: worked.values[name], possible, may_search, random):
        with blamed_on(worked.given):
            worked = _verified(generator, worked)
        yield worked


def _distinct(
    generator: Generator, seed: str, fixed: NamedValues, work: Callable[[NamedValues], Worked]
) -> Iterator[Worked]:
    random = Random(seed)
    fixed = {name: exact(value) for name, value in fixed.items()}
    seen: set[tuple[object, ...]] = set()
    rejections: dict[tuple[bool, int], Rejected] = {}
    found = failures = repeats = 0
    while failures < generator.patience and repeats < _FEWEST_REPEATS + _REPEATS_PER_DRAW * len(seen):
        failures, key = failures + 1, None
        try:
            with blamed_on({}):
                given = generator.givens(random, fixed)
            if (key := tuple(given.values())) in seen:
                repeats += 1
                continue
            seen.add(key)
            repeats = 0
            with blamed_on(given):
                worked = work(given)
        except Rejected as rejection:
            rejections[key is not None, rejection.line or 0] = rejection
        except TooMuchWork:
            if failures < _FEWEST_REPEATS:
                raise
            break  # The steps went on looking for numbers, not on one variant.
        else:
            found, failures = found + 1, 0
            yield worked
    if not found:
        obstacle = rejections[max(rejections)]  # Some draws got past the earlier requirements.
        remedy = "set other values, or more of the givens" if fixed else "loosen it or widen the ranges"
        message = f"no numbers were found that meet this requirement: {obstacle.message}; {remedy}"
        raise ProblemError(message, obstacle.line)


def _solved(generator: Generator, given: NamedValues) -> Worked:
    values = generator.work_out(given)
    for answer in generator.answers:
        for number in entries(values[answer.name]):
            real(number)  # Raises unless it is one.
    return Worked(given, values, tuple(answer.name for answer in generator.answers))


def _verified(generator: Generator, worked: Worked) -> Worked:
    confirmed = generator.verify(worked.values)
    return worked._replace(unverified=tuple(name for name in worked.unverified if name not in confirmed))


@contextmanager
def blamed_on(given: NamedValues) -> Iterator[None]:
    """Add the numbers drawn to any error, and report a generator's crash as one."""
    try:
        yield
    except Rejected:
        raise
    except ProblemError as error:
        if given:
            remedy = "; rule such numbers out with `require`" if isinstance(error, Undefined) else ""
            error.message += f", with {_listed(given)}{remedy}"
        raise
    except Exception as crash:
        drawn = f", with {_listed(given)}" if given else ""
        raise ProblemError(f"the generator fails: {describe_crash(crash)}{drawn}") from crash


def _listed(given: NamedValues) -> str:
    return ", ".join(f"{name} = {plain_text(value)}" for name, value in given.items())
