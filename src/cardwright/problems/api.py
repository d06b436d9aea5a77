"""What a Python generator is written with. The built-in generators use nothing else."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from types import MappingProxyType
from typing import Any, NamedTuple

import sympy

from cardwright.model.term import Term
from cardwright.problems.agreement import Verdict, compare
from cardwright.problems.answer_spec import Answer
from cardwright.problems.errors import CheckFailed, ProblemError, Rejected
from cardwright.problems.randomness import Random
from cardwright.problems.values import Exact, NamedValues, Phrase, exact, is_matrix, kind_of, native, nested
from cardwright.settings import suggest

__all__ = [
    "Answer",
    "CheckFailed",
    "Exact",
    "Generator",
    "Mistake",
    "NamedValues",
    "Phrase",
    "ProblemError",
    "Random",
    "Values",
    "confirm",
    "require",
]

Values = NamedValues
"""Its name in the first release, whose `problems.api` is public."""


class Mistake(NamedTuple):
    answer: str
    value: Exact
    why: str
    """Markdown, which may hold placeholders."""


def require(condition: object, why: str) -> None:
    """Draw again unless `condition` holds. `why` states it, for someone who sets the givens."""
    if not condition:
        raise Rejected(why)


def confirm(condition: object, why: str) -> None:
    """Fail the check unless `condition` holds."""
    if not condition:
        raise CheckFailed(f"the check does not confirm that {why}")


class Generator:
    """A family of problems. `solve`, `check` and `mistakes` are passed the values that they name."""

    name: str = ""
    answers: tuple[Answer, ...] = ()

    def draw(self, random: Random) -> NamedValues:
        """The givens."""
        raise NotImplementedError("a generator needs a `draw` method")

    def solve(self, *args: Any, **kwargs: Any) -> NamedValues:
        """The answers and any intermediate values, exactly, from the givens."""
        raise NotImplementedError("a generator needs a `solve` method")

    def check(self, *args: Any, **kwargs: Any) -> NamedValues:
        """The answers by another route, from the givens as ints, floats and NumPy arrays."""
        return {}

    def mistakes(self, *args: Any, **kwargs: Any) -> Iterable[Mistake]:
        """Typical wrong answers, from the givens and the results of `solve`."""
        return ()

    # The engine calls the rest; a generator has no need to change it.

    patience = 2_000
    """How many draws in a row may fail before there is taken to be no further variant."""

    places: Mapping[str, int] = MappingProxyType({})
    """The decimal places of the givens that keep their trailing zeros."""

    has_decimals = False
    """Whether the numbers in an expression are written as decimals rather than as fractions."""

    def has_steps_to_spare(self) -> bool:
        """Whether more may be drawn in search of a rare outcome."""
        return True

    def restore_steps(self) -> None:
        """Forgets the work done so far, so that it has no bearing on what is drawn next."""

    def follow_on(self, name: str, earlier: Sequence[str], values: NamedValues) -> tuple[Term, ...]:
        """Each entry of an answer as a formula of the earlier answers, if it is one."""
        return ()

    def unsimplified(self, name: str, values: NamedValues) -> Exact:
        """The expression of which an answer is the simplified form, or None."""
        return None

    def givens(self, random: Random, fixed: NamedValues) -> NamedValues:
        drawn = {name: exact(value) for name, value in self.draw(random).items()}
        return drawn | {name: in_place_of(drawn, name, value) for name, value in fixed.items()}

    def work_out(self, given: NamedValues) -> NamedValues:
        """The givens, the intermediate values and the answers."""
        if others := set(_parameters(type(self).check)[0]) - set(given):
            raise ProblemError(f"`check` may use only the givens, and `{min(others)}` is not one")
        solved = _call(self.solve, given)
        if missing := {answer.name for answer in self.answers} - set(solved):
            raise ProblemError(f"`solve` does not return the answer `{min(missing)}`")
        return {**{name: exact(value, floats=False) for name, value in solved.items()}, **given}

    def verify(self, values: NamedValues) -> list[str]:
        """The answers that a second route confirms. Raises `CheckFailed` if it disagrees with one."""
        import numpy

        with numpy.errstate(all="ignore"):
            found = self.check(**{name: _numeric(values[name]) for name in _parameters(type(self).check)[0]})
        verdicts = {
            answer.name: compare(values[answer.name], found[answer.name], answer)
            for answer in self.answers
            if answer.name in found
        }
        for name, verdict in verdicts.items():
            if verdict is Verdict.DIFFERS:
                raise CheckFailed(
                    f"the check fails: `{name}` is {_shown(values[name])}, "
                    f"but the second route gives {_shown(found[name])}"
                )
        return [name for name, verdict in verdicts.items() if verdict is Verdict.AGREES]

    def why_unverified(self, name: str) -> tuple[str, int | None]:
        """The cause and remedy, and the line of the `numbers` block that they concern."""
        return "the generator's `check` does not return it, or not to all the digits asked for", None

    def distractors(self, values: NamedValues) -> list[Mistake]:
        found = [Mistake(name, exact(value), why) for name, value, why in _call(self.mistakes, values)]
        if unknown := {mistake.answer for mistake in found} - {answer.name for answer in self.answers}:
            raise ProblemError(f"there is a mistake for `{min(unknown)}`, which is not among the `answers`")
        return found


def in_place_of(drawn: NamedValues, name: str, value: Exact) -> Exact:
    """`value`, if it can stand for the given of this name."""
    if name not in drawn:
        raise ProblemError(f"there is no given `{name}` to set; {suggest(name, list(drawn))}")
    if kind_of(value) != kind_of(drawn[name]):
        raise ProblemError(f"`{name}` must be set to {kind_of(drawn[name])}, not to {kind_of(value)}")
    return value


def _numeric(value: Exact) -> Any:
    import numpy

    if isinstance(value, str | Phrase):
        return value
    return numpy.array(nested(value, native), dtype=float) if is_matrix(value) else nested(value, native)


def _shown(value: Any) -> str:
    if isinstance(value, Phrase):
        return f"{value.text} with {value.map(_shown).values}"
    return " ".join(str(_numeric(value) if isinstance(value, sympy.Basic) else value).split())


@cache
def _parameters(method: Callable[..., Any]) -> tuple[list[str], bool]:
    """The names that a method takes, and whether it takes all others too."""
    signature = inspect.getfullargspec(inspect.unwrap(method))
    return signature.args[1:] + signature.kwonlyargs, signature.varkw is not None


def _call(method: Any, values: NamedValues) -> Any:
    names, takes_all = _parameters(method.__func__)
    return method(**(values if takes_all else {name: values[name] for name in names if name in values}))
