"""A `numbers` block as a generator."""

from collections.abc import Iterable
from contextlib import suppress

import sympy

from cardwright.problems.api import Generator, Mistake, in_place_of
from cardwright.problems.errors import ProblemError, Rejected, Undefined, on_line
from cardwright.problems.language.arrays import Array, Interval, Value, scalar
from cardwright.problems.language.compiling import Compiler, Step
from cardwright.problems.language.evaluation import Scope
from cardwright.problems.language.functions import truth
from cardwright.problems.language.numeric import Budget
from cardwright.problems.language.routes import Routes
from cardwright.problems.language.statements import StatementKind
from cardwright.problems.language.symbolic import Symbolic
from cardwright.problems.language.syntax import NUMBER
from cardwright.problems.language.verifying import Verifier
from cardwright.problems.printing import EXACTLY, print_value
from cardwright.problems.randomness import Random
from cardwright.problems.sampling import blamed_on
from cardwright.problems.values import Exact, NamedValues, is_matrix, matrix


class Program(Generator):
    patience = 20_000

    def __init__(self, compiled: Compiler) -> None:
        self.answers = tuple(compiled.answers)
        self._budget = Budget()
        self._m = Symbolic(self._budget)
        steps = [
            step for step in compiled.steps if step.kind not in (StatementKind.CHECK, StatementKind.MISTAKE)
        ]
        draws_end = max(
            (at + 1 for at, step in enumerate(steps) if step.kind is StatementKind.DRAW), default=0
        )
        self._drawing = steps[:draws_end]
        self._solving = [step for step in steps if step.kind is not StatementKind.DRAW]
        self._mistakes = [step for step in compiled.steps if step.kind is StatementKind.MISTAKE]
        self.places = {
            step.names[0]: int(step.tree.arguments[2].value)
            for step in steps
            if step.tree.head == "decimals" and step.tree.arguments[2].head == NUMBER
            if step.tree.arguments[2].value
        }
        self._verifier = Verifier(Routes(compiled, Budget()))

    def givens(self, random: Random, fixed: NamedValues) -> NamedValues:
        values: dict[str, Value] = {}
        given: dict[str, Exact] = {}
        scope = Scope(self._m, values, random)
        for step in self._drawing:
            with blamed_on(given), on_line(step.line.number):
                if step.kind is not StatementKind.DRAW:
                    self._run(step, values)
                    continue
                for name, value in _drawn(step, scope.evaluate(step.tree)):
                    given[name] = in_place_of({name: value}, name, fixed[name]) if name in fixed else value
                    values[name] = from_exact(given[name])
        return given | {name: in_place_of(given, name, value) for name, value in fixed.items()}

    def work_out(self, given: NamedValues) -> NamedValues:
        values = _all_from_exact(given)
        results = dict(given)
        for step in self._solving:
            with on_line(step.line.number):
                self._run(step, values)
                results |= {name: to_exact(values[name]) for name in step.names}
        self._budget.earn()
        return results

    def verify(self, values: NamedValues) -> list[str]:
        return self._verifier.verify(_all_from_exact(values))

    def why_unverified(self, name: str) -> tuple[str, int | None]:
        return self._verifier.reasons[name]

    def distractors(self, values: NamedValues) -> list[Mistake]:
        scope = Scope(self._m, _all_from_exact(values))
        found = []
        for step in self._mistakes:
            with on_line(step.line.number), suppress(Undefined):
                name, value = step.names[0], scope.evaluate(step.tree)
                found.append(Mistake(name, to_exact(value), step.line.comment))
        return found

    def _run(self, step: Step, values: dict[str, Value]) -> None:
        result = Scope(self._m, values).evaluate(step.tree)
        if step.names:
            values[step.names[0]] = result
        elif not truth(result):
            raise Rejected(f"`{step.line.code}`")


def _drawn(step: Step, result: Value) -> Iterable[tuple[str, Exact]]:
    results = result if isinstance(result, list) else [result]
    if len(results) != len(step.names):
        raise ProblemError("draw as many values as there are names, as in `a, b ~ choice((1, 2), (3, 4))`")
    drawn = [to_exact(value) for value in results]
    for value in drawn:
        if not (isinstance(value, str | sympy.Integer)) and print_value(value, EXACTLY).rounded:
            raise ProblemError("this given cannot be printed exactly; round it, as in `round(x, 2)`")
    return zip(step.names, drawn, strict=True)


def to_exact(value: Value) -> Exact:
    if isinstance(value, Array):
        return matrix(*value.shape, list(value.entries))
    if isinstance(value, Interval):
        return sympy.Interval(*value.entries, value.brackets[0] == "(", value.brackets[1] == ")")
    return value if isinstance(value, str) else scalar(value)


def from_exact(value: Exact) -> Value:
    if isinstance(value, sympy.Interval):
        return Interval((value.start, value.end), "[("[bool(value.left_open)] + "])"[bool(value.right_open)])
    return Array(tuple(value.flat()), value.cols) if is_matrix(value) else value


def _all_from_exact(values: NamedValues) -> dict[str, Value]:
    return {name: from_exact(value) for name, value in values.items()}
