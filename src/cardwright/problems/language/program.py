"""A `numbers` block as a generator."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction

import sympy

from cardwright.problems.api import Generator, Mistake, in_place_of
from cardwright.problems.faults import CheckFailed, ProblemError, Rejected, Undefined, on_line
from cardwright.problems.language.arrays import Array, Interval, Value, entries, scalar
from cardwright.problems.language.checking import objection
from cardwright.problems.language.compiling import Compiler, Step
from cardwright.problems.language.evaluation import Scope
from cardwright.problems.language.functions import truth
from cardwright.problems.language.numeric import Budget
from cardwright.problems.language.restating import Forms
from cardwright.problems.language.statements import Role
from cardwright.problems.language.symbolic import Symbolic
from cardwright.problems.language.syntax import VARIABLE, Node
from cardwright.problems.printing import EXACTLY, print_value
from cardwright.problems.randomness import Random
from cardwright.problems.sampling import blamed_on
from cardwright.problems.values import WHOLE_BELOW, Exact, Values, is_infinite, is_matrix, matrix

_NUDGE = Fraction(1, 10_000)


class Program(Generator):
    patience = 20_000

    def __init__(self, compiled: Compiler) -> None:
        self.answers = tuple(compiled.answers)
        self._needs = compiled.needs
        self._budget = Budget()
        self._m = Symbolic(self._budget)
        steps = [step for step in compiled.steps if step.role not in (Role.CHECK, Role.MISTAKE)]
        draws_end = max((at + 1 for at, step in enumerate(steps) if step.role is Role.DRAW), default=0)
        self._drawing = steps[:draws_end]
        self._solving = [step for step in steps if step.role is not Role.DRAW]
        self._definitions = {step.names[0]: step for step in self._solving if step.names}
        self._mistakes = [step for step in compiled.steps if step.role is Role.MISTAKE]
        self._checks = [
            step._replace(tree=part)
            for step in compiled.steps
            if step.role is Role.CHECK
            for part in (step.tree.arguments if step.tree.head == "and" else [step.tree])
        ]
        forms = Forms({name: step.tree for name, step in self._definitions.items()} if self._checks else {})
        self._routes = {
            name: [check.tree for check in self._checks_on(name) if not forms.restates(check.tree, name)]
            for name, *_ in self.answers
        }

    def givens(self, random: Random, fixed: Values) -> Values:
        values: dict[str, Value] = {}
        given: dict[str, Exact] = {}
        scope = Scope(self._m, values, random)
        for step in self._drawing:
            with blamed_on(given), on_line(step.line.number):
                if step.role is not Role.DRAW:
                    self._run(step, values)
                    continue
                for name, value in _drawn(step, scope.evaluate(step.tree)):
                    given[name] = in_place_of({name: value}, name, fixed[name]) if name in fixed else value
                    values[name] = _imported(given[name])
        return given | {name: in_place_of(given, name, value) for name, value in fixed.items()}

    def work_out(self, given: Values) -> Values:
        values = _all_imported(given)
        results = dict(given)
        for step in self._solving:
            with on_line(step.line.number):
                self._run(step, values)
                results |= {name: _exported(values[name]) for name in step.names}
        self._budget.earn()
        return results

    def verify(self, values: Values) -> list[str]:
        known = _all_imported(values)
        for check in self._checks:
            with on_line(check.line.number):
                if complaint := objection(check.tree, known, self._budget):
                    raise CheckFailed(f"the check fails: {complaint}")
        return [name for name, routes in self._routes.items() if routes and self._pinned(name, known)]

    def why_unverified(self, name: str) -> tuple[str, int | None]:
        checks = self._checks_on(name)
        if not checks:
            return f"add `check {name} == …` with a second route to it", self._definitions[name].line.number
        cause = "would also pass a wrong value" if self._routes[name] else "only restates its formula"
        return f"this check {cause}; reach the value by another route", checks[0].line.number

    def distractors(self, values: Values) -> list[Mistake]:
        scope = Scope(self._m, _all_imported(values))
        found = []
        for step in self._mistakes:
            with on_line(step.line.number), suppress(Undefined):
                name, value = step.names[0], scope.evaluate(step.tree)
                found.append(Mistake(name, _exported(value), step.line.comment))
        return found

    def _run(self, step: Step, values: dict[str, Value]) -> None:
        result = Scope(self._m, values).evaluate(step.tree)
        if step.names:
            values[step.names[0]] = result
        elif not truth(result):
            raise Rejected(f"`{step.line.code}`")

    def _checks_on(self, name: str) -> list[Step]:
        return [check for check in self._checks if name in self._needs(check.tree)]

    def _pinned(self, name: str, values: dict[str, Value]) -> bool:
        """Whether the checks would object if any part of this answer were slightly off."""
        answer = Node(VARIABLE, value=name)
        for check in self._routes[name]:
            sides = check.arguments if check.head == "==" else ()
            if answer in sides and sum(name in self._needs(side) for side in sides) == 1:
                return True
        with on_line(self._definitions[name].line.number):
            pinned = all(self._objects(name, {**values, name: wrong}) for wrong in self._nudged(values[name]))
            self._budget.spend(0)  # An objection for want of steps does not count.
        return pinned

    def _objects(self, name: str, values: dict[str, Value]) -> bool:
        needed = set().union(*map(self._needs, self._routes[name]))
        try:
            for later, step in self._definitions.items():
                if later in needed and name in self._needs(step.tree):
                    self._run(step, values)
            return any(objection(check, values, self._budget) for check in self._routes[name])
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

    def _nudge(self, number: Exact, direction: int) -> Exact:
        if is_infinite(number):
            return -number
        if number.is_Integer and abs(number) < WHOLE_BELOW:
            return number + direction
        return self._m.multiply(number, self._m.number(1 + direction * _NUDGE))


def _drawn(step: Step, result: Value) -> Iterable[tuple[str, Exact]]:
    results = result if isinstance(result, list) else [result]
    if len(results) != len(step.names):
        raise ProblemError("draw as many values as there are names, as in `a, b ~ choice((1, 2), (3, 4))`")
    drawn = [_exported(value) for value in results]
    for value in drawn:
        if not (isinstance(value, str | sympy.Integer)) and print_value(value, EXACTLY).rounded:
            raise ProblemError("this given cannot be printed exactly; round it, as in `round(x, 2)`")
    return zip(step.names, drawn, strict=True)


def _exported(value: Value) -> Exact:
    if isinstance(value, Array):
        return matrix(*value.shape, list(value.entries))
    if isinstance(value, Interval):
        return sympy.Interval(*value.entries, value.brackets[0] == "(", value.brackets[1] == ")")
    return value if isinstance(value, str) else scalar(value)


def _imported(value: Exact) -> Value:
    if isinstance(value, sympy.Interval):
        return Interval((value.start, value.end), "[("[bool(value.left_open)] + "])"[bool(value.right_open)])
    return Array(tuple(value.flat()), value.cols) if is_matrix(value) else value


def _all_imported(values: Values) -> dict[str, Value]:
    return {name: _imported(value) for name, value in values.items()}
