"""What a Python generator is written with. The built-in generators use nothing else."""

import inspect
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NamedTuple

import sympy

from cardwright.problems.agreement import agrees
from cardwright.problems.faults import CheckFailed, ProblemError, Rejected
from cardwright.problems.randomness import Random
from cardwright.problems.values import Exact, Phrase, Values, exact, is_matrix, native, nested

__all__ = [
    "Answer",
    "CheckFailed",
    "Exact",
    "Generator",
    "Mistake",
    "Phrase",
    "ProblemError",
    "Random",
    "Values",
    "confirm",
    "require",
]


class Answer(NamedTuple):
    """Shown to 4 significant digits, or in full if it is whole, unless told otherwise."""

    name: str
    label: str = ""
    """Markdown: what to call it beside an input box or in a key."""
    digits: int | None = None
    places: int | None = None
    exact: bool = False
    """Show a fraction or a closed form."""
    noise: float = 0.0
    """How far from 0 the check may land when the answer is exactly 0."""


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

    def draw(self, random: Random) -> Values:
        """The givens."""
        raise NotImplementedError("a generator needs a `draw` method")

    def solve(self, *args: Any, **kwargs: Any) -> Values:
        """The answers and any intermediate values, exactly, from the givens."""
        raise NotImplementedError("a generator needs a `solve` method")

    def check(self, *args: Any, **kwargs: Any) -> Values:
        """The answers by another route, from the givens as ints, floats and NumPy arrays."""
        return {}

    def mistakes(self, *args: Any, **kwargs: Any) -> Iterable[Mistake]:
        """Typical wrong answers, from the givens and the results of `solve`."""
        return ()

    # The engine calls the methods below; a generator has no need to change them.

    def work_out(self, random: Random, fixed: Values) -> tuple[Values, Values]:
        """Draw the givens that are not `fixed`. Return the givens, and all values."""
        given = {name: exact(value) for name, value in self.draw(random).items()}
        given |= {name: fit(name, value, given) for name, value in fixed.items()}
        self._given_names = tuple(given)
        solved = _call(self.solve, given)
        for answer in self.answers:
            if answer.name not in solved:
                raise ProblemError(f"`solve` does not return the answer `{answer.name}`")
        return given, {name: exact(value, floats=False) for name, value in solved.items()} | given

    def verify(self, values: Values) -> bool:
        """Whether every answer has a check. Raises `CheckFailed` if one disagrees."""
        found = _call(self.check, {name: _numeric(values[name]) for name in self._given_names})
        for answer in self.answers:
            if answer.name in found and not agrees(values[answer.name], found[answer.name], answer.noise):
                raise disagreement(f"`{answer.name}`", values[answer.name], found[answer.name])
        return all(answer.name in found for answer in self.answers)

    def distractors(self, values: Values) -> list[Mistake]:
        return [
            mistake._replace(value=exact(mistake.value)) for mistake in _call(self.mistakes, values)
        ]


def fit(name: str, value: Exact, drawn: Values) -> Exact:
    return value


def disagreement(what: str, value: Exact, found: Any) -> CheckFailed:
    return CheckFailed(f"the check fails: {what} is {value}, but the second route gives {found}")


def _numeric(value: Exact) -> Any:
    if is_matrix(value):
        import numpy

        return numpy.array(nested(value, native), dtype=float)
    return nested(value, native) if isinstance(value, sympy.Basic) else value


@cache
def _parameters(method: Callable[..., Any]) -> tuple[str, ...] | None:
    """None if the method takes whatever it is given."""
    parameters = list(inspect.signature(method).parameters.values())[1:]
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters):
        return None
    return tuple(parameter.name for parameter in parameters)


def _call(method: Any, values: Values) -> Any:
    names = _parameters(method.__func__)
    return method(**(values if names is None else {name: values[name] for name in names}))
