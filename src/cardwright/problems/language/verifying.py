"""Decides which answers the `check` lines of a block really verify."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from cardwright.problems.faults import CheckFailed, Undefined, on_line
from cardwright.problems.language.arrays import Array, Interval, Value, entries
from cardwright.problems.language.checking import objection
from cardwright.problems.language.compiling import Compiler, Step
from cardwright.problems.language.evaluation import CONSTANTS, Scope, bound_variable, names_in
from cardwright.problems.language.numeric import Arithmetic, Scalar
from cardwright.problems.language.restating import Forms
from cardwright.problems.language.statements import Role
from cardwright.problems.language.syntax import NUMBER, VARIABLE, Node
from cardwright.problems.values import WHOLE_BELOW, is_infinite

_NUDGE = Fraction(1, 10_000)


class _Route(NamedTuple):
    """The checks that bear on an answer without restating it."""

    checks: list[Step]
    through: list[Step]
    """The values by way of which they depend on it."""
    direct: bool
    """Whether one of them is `answer == …`, with no trace of the answer on the other side."""


class Verifier:
    def __init__(self, compiled: Compiler, m: Arithmetic) -> None:
        self._m = m
        self._needs = compiled.needs
        self._definitions = {
            step.names[0]: step for step in compiled.steps if step.role in (Role.STEP, Role.ANSWER)
        }
        self._checks = [
            step._replace(tree=part)
            for step in compiled.steps
            if step.role is Role.CHECK
            for part in (step.tree.arguments if step.tree.head == "and" else [step.tree])
        ]
        self._size = sum(1 for step in compiled.steps for _ in step.tree.walk())
        self._answers = [answer.name for answer in compiled.answers]
        self._unchecked: set[str] = set()
        """The intermediate values in which an error could go unnoticed."""
        self._routes: dict[str, _Route] = {}
        if self._checks:
            forms = Forms({name: step.tree for name, step in self._definitions.items()}, m.budget)
            for name, step in self._definitions.items():
                self._routes[name] = self._route(name, forms)
                if name not in self._answers and not self._routes[name].direct and self._is_work(step.tree):
                    self._unchecked.add(name)

    def verify(self, values: dict[str, Value]) -> list[str]:
        for check in self._checks:
            with on_line(check.line.number):
                if complaint := objection(check.tree, values, self._m.budget):
                    raise CheckFailed(f"the check fails: {complaint}")
        return [name for name in self._answers if self._checks and self._pinned(name, values)]

    def why_unverified(self, name: str) -> tuple[str, int]:
        checks = self._checks_on(name)
        if not checks:
            return f"add `check {name} == …` with a second route to it", self._definitions[name].line.number
        cause = "would also pass a wrong value" if self._routes[name].checks else "only restates its formula"
        if shared := self._shared_work(checks[0].tree, name):
            cause = f"reuses `{min(shared)}`, which has no check of its own"
        return f"this check {cause}; reach the value by another route", checks[0].line.number

    def _checks_on(self, name: str) -> list[Step]:
        return [check for check in self._checks if name in self._needs(check.tree)]

    def _route(self, name: str, forms: Forms) -> _Route:
        self._m.budget.spend(self._size * (1 + len(self._checks_on(name))))
        checks = [
            check
            for check in self._checks_on(name)
            if not (
                name in check.repeats
                or self._shared_work(check.tree, name)
                or forms.restates(check.tree, name)
            )
        ]
        needed = set().union(*(self._needs(check.tree) for check in checks))
        through = [
            step
            for later, step in self._definitions.items()
            if later in needed and name in self._needs(step.tree)
        ]
        direct = any(
            Node(VARIABLE, value=name) in sides and sum(name in self._needs(side) for side in sides) == 1
            for head, sides, _ in (check.tree for check in checks)
            if head == "=="
        )
        return _Route(checks, through, direct)

    def _is_work(self, tree: Node) -> bool:
        """Constants, and givens gathered in a vector, only state the problem."""
        gathers = all(node.head in (VARIABLE, NUMBER, "[]", "-x") for node in tree.walk())
        return not gathers and bool(self._needs(tree) - self._definitions.keys() - CONSTANTS.keys())

    def _shared_work(self, check: Node, name: str) -> set[str]:
        """The steps towards an answer that a check takes on trust, while it merely rearranges the rest."""
        if any(map(bound_variable, check.walk())):
            return set()
        trusted = names_in(check)
        for earlier, step in reversed(self._definitions.items()):
            if earlier in trusted and earlier != name and earlier not in self._answers:
                trusted |= names_in(step.tree)
        return trusted & self._unchecked & self._needs(self._definitions[name].tree)

    def _pinned(self, name: str, values: dict[str, Value]) -> bool:
        """Whether the checks would object if any part of this answer were slightly off."""
        route = self._routes[name]
        if route.direct or not route.checks:
            return route.direct
        with on_line(route.checks[0].line.number):
            pinned = all(
                self._objects(route, {**values, name: wrong}) for wrong in self._nudged(values[name])
            )
            self._m.budget.spend(0)  # An objection for want of steps does not count.
        return pinned

    def _objects(self, route: _Route, values: dict[str, Value]) -> bool:
        try:
            for step in route.through:
                values[step.names[0]] = Scope(self._m, values).evaluate(step.tree)
            return any(objection(check.tree, values, self._m.budget) for check in route.checks)
        except Undefined:
            return True

    def _nudged(self, value: Value) -> Iterator[Value]:
        if isinstance(value, str):
            yield f"not {value}"
            return
        numbers = entries(value)
        for at, number in enumerate(numbers):
            for direction in (1, -1):
                wrong = self._nudge(number, direction)
                changed = (*numbers[:at], wrong, *numbers[at + 1 :])
                yield value._replace(entries=changed) if isinstance(value, Array | Interval) else wrong

    def _nudge(self, number: Scalar, direction: int) -> Scalar:
        if is_infinite(number):
            return -number
        if number.is_Integer and abs(number) < WHOLE_BELOW:
            return number + direction
        return self._m.multiply(number, self._m.number(1 + direction * _NUDGE))
