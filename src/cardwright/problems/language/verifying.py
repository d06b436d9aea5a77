"""Decides which answers the `check` lines of a block really verify."""

from collections.abc import Iterator
from fractions import Fraction

from cardwright.problems.faults import CheckFailed, Undefined, on_line
from cardwright.problems.language.arrays import Value, entries
from cardwright.problems.language.checking import objection
from cardwright.problems.language.compiling import Compiler, Step
from cardwright.problems.language.evaluation import CONSTANTS, Scope, bound_variable, names_in
from cardwright.problems.language.numeric import Arithmetic, Scalar
from cardwright.problems.language.restating import Forms
from cardwright.problems.language.simultaneous import determined, with_entry
from cardwright.problems.language.statements import Role
from cardwright.problems.language.syntax import NUMBER, VARIABLE, Node
from cardwright.problems.values import WHOLE_BELOW, is_infinite

_NUDGE = Fraction(1, 10_000)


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
        self._routes: dict[str, list[Step]] = {}
        """For each value, the checks that bear on it without restating it."""
        if self._checks:
            forms = Forms({name: step.tree for name, step in self._definitions.items()}, m.budget)
            for name, step in self._definitions.items():
                self._routes[name] = self._route(name, forms)
                checked = self._is_direct(name, self._routes[name])
                if name not in self._answers and not checked and self._is_work(step.tree):
                    self._unchecked.add(name)
        self._answers_in = {
            check: self._uses(check.tree).intersection(self._answers) for check in self._checks
        }

    def verify(self, values: dict[str, Value]) -> list[str]:
        for check in self._checks:
            with on_line(check.line.number):
                if complaint := objection(check.tree, values, self._m.budget):
                    raise CheckFailed(f"the check fails: {complaint}")
        waiting = list(self._answers)
        while self._checks and (
            settled := [name for name in waiting if self._pinned(name, waiting, values)]
            or self._pinned_together(waiting, values)
        ):
            waiting = [name for name in waiting if name not in settled]
        return [name for name in self._answers if name not in waiting]

    def why_unverified(self, name: str) -> tuple[str, int]:
        checks = [check for check in self._checks if name in self._answers_in[check]]
        if not checks:
            return f"add `check {name} == …` with a second route to it", self._definitions[name].line.number
        check = next((check for check in checks if check in self._routes[name]), checks[0])
        if shared := self._shared_work(check.tree, name):
            cause = f"reuses `{min(shared)}`, which has no check of its own"
        elif check not in self._routes[name]:
            cause = "holds the answer's own formula"
        elif others := self._answers_in[check] - {name}:
            cause = f"could also pass if `{name}` and `{min(others)}` were both wrong"
        else:
            cause = "would also pass a wrong value"
        return f"this check {cause}; reach the value by another route", check.line.number

    def _route(self, name: str, forms: Forms) -> list[Step]:
        checks = [check for check in self._checks if name in self._needs(check.tree)]
        self._m.budget.spend(self._size * (1 + len(checks)))
        return [
            check
            for check in checks
            if not (
                name in check.repeats
                or self._shared_work(check.tree, name)
                or forms.restates(check.tree, name)
            )
        ]

    def _is_direct(self, name: str, checks: list[Step]) -> bool:
        """Whether one of them is `name == …`, with no trace of the value on the other side."""
        return any(
            Node(VARIABLE, value=name) in sides and sum(name in self._needs(side) for side in sides) == 1
            for head, sides, _ in (check.tree for check in checks)
            if head == "=="
        )

    def _uses(self, tree: Node) -> set[str]:
        """The names in a formula and behind its intermediate values, but not those behind an answer."""
        used = names_in(tree)
        for name, step in reversed(self._definitions.items()):
            if name in used and name not in self._answers:
                used |= names_in(step.tree)
        return used

    def _steps_between(self, answers: list[str], checks: list[Step]) -> list[Step]:
        used = set().union(*(self._uses(check.tree) for check in checks)).difference(self._answers)
        return [
            step
            for name, step in self._definitions.items()
            if name in used and self._needs(step.tree).intersection(answers)
        ]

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

    def _pinned(self, name: str, waiting: list[str], values: dict[str, Value]) -> bool:
        """Whether checks that rest on no other unverified answer would object if this one were a bit off."""
        checks = [
            check for check in self._routes[name] if self._answers_in[check].intersection(waiting) == {name}
        ]
        if not checks or self._is_direct(name, checks):
            return bool(checks)
        steps = self._steps_between([name], checks)
        with on_line(checks[0].line.number):
            pinned = all(
                self._objects(checks, steps, {**values, name: wrong}) for wrong in self._nudged(values[name])
            )
            self._m.budget.spend(0)  # An objection for want of steps does not count.
        return pinned

    def _pinned_together(self, waiting: list[str], values: dict[str, Value]) -> list[str]:
        unknowns = [name for name in waiting if _is_finite(values[name])]
        equations = [
            check
            for check in self._checks
            if check.tree.head == "=="
            and (names := self._answers_in[check].intersection(waiting))
            and all(name in unknowns and check in self._routes[name] for name in names)
        ]
        if len(unknowns) < 2 or not equations:
            return []
        steps = self._steps_between(unknowns, equations)
        try:
            with on_line(equations[0].line.number):
                return determined(unknowns, equations, steps, values, self._m.budget)
        except Undefined:
            return []

    def _objects(self, checks: list[Step], steps: list[Step], values: dict[str, Value]) -> bool:
        try:
            for step in steps:
                values[step.names[0]] = Scope(self._m, values).evaluate(step.tree)
            return any(objection(check.tree, values, self._m.budget) for check in checks)
        except Undefined:
            return True

    def _nudged(self, value: Value) -> Iterator[Value]:
        if isinstance(value, str):
            yield f"not {value}"
            return
        for at, number in enumerate(entries(value)):
            for direction in (1, -1):
                yield with_entry(value, at, self._nudge(number, direction))

    def _nudge(self, number: Scalar, direction: int) -> Scalar:
        if is_infinite(number):
            return -number
        if number.is_Integer and abs(number) < WHOLE_BELOW:
            return number + direction
        return self._m.multiply(number, self._m.number(1 + direction * _NUDGE))


def _is_finite(value: Value) -> bool:
    return not isinstance(value, str) and not any(map(is_infinite, entries(value)))
