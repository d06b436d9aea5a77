"""A `numbers` block as a generator."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

import sympy

from cardwright.model.term import Term
from cardwright.problems.api import Answer, Generator, Mistake, in_place_of
from cardwright.problems.errors import ProblemError, Rejected, Undefined, on_line
from cardwright.problems.language.arrays import Value, from_exact, to_exact
from cardwright.problems.language.compiling import Compiler, Step
from cardwright.problems.language.evaluation import Scope
from cardwright.problems.language.follow_on import follow_on_terms
from cardwright.problems.language.functions import truth
from cardwright.problems.language.meaning import as_its_formula_implies, outermost
from cardwright.problems.language.numeric import Budget
from cardwright.problems.language.routes import Routes
from cardwright.problems.language.statements import StatementKind
from cardwright.problems.language.symbolic import Symbolic
from cardwright.problems.language.syntax import NUMBER
from cardwright.problems.language.verifying import Verifier
from cardwright.problems.printing import EXACTLY, print_value
from cardwright.problems.randomness import MAX_PLACES, Random
from cardwright.problems.sampling import blamed_on
from cardwright.problems.values import Exact, NamedValues

_ALGEBRA_PER_VARIANT = 200_000


class Program(Generator):
    patience = 20_000

    def __init__(self, compiled: Compiler) -> None:
        self._needs = compiled.needs
        self._definitions = {name: step.tree for name, step in compiled.worked_steps().items()}
        expressions = {name for name, tree in self._definitions.items() if compiled.symbols_in(tree)}
        expressions = expressions.union(*(self._needs(self._definitions[name]) for name in expressions))
        self.has_decimals = any(
            node.head in ("decimals", "normal") or (node.head == NUMBER and node.value.denominator > 1)
            for step in compiled.steps
            if expressions.intersection(step.names)
            for node in step.tree.walk()
        )
        self.answers = tuple(self._completed(answer, compiled) for answer in compiled.answers)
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
            step.names[0]: int(node.arguments[2].value)
            for step in steps
            for node in step.tree.walk()
            if node.head == "normal" or (node.head == "decimals" and node is step.tree)
            if node.arguments[2].head == NUMBER and 0 < node.arguments[2].value <= MAX_PLACES
        }
        self._verifier = Verifier(Routes(compiled, self.answers, Budget()))

    def _completed(self, answer: Answer, compiled: Compiler) -> Answer:
        if compiled.symbols_in(self._definitions[answer.name]):
            if answer.digits or answer.places is not None or answer.within or answer.within_percent:
                line = compiled.worked_steps()[answer.name].line.number
                remedy = "`round` the numbers in it, or ask for them as answers of their own"
                raise ProblemError(f"`{answer.name}` is an expression, which is exact; {remedy}", line)
            answer = answer._replace(
                symbols=tuple(compiled.symbols), exact=answer.exact or not self.has_decimals
            )
        return as_its_formula_implies(answer, self._definitions)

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
        return results

    def has_steps_to_spare(self) -> bool:
        return self._budget.is_ample and self._m.algebra_budget.is_ample

    def restore_steps(self) -> None:
        self._budget.restore()
        self._m.algebra_budget.restore()

    def follow_on(self, name: str, earlier: Sequence[str], values: NamedValues) -> tuple[Term, ...]:
        if self._needs(self._definitions[name]).isdisjoint(earlier):
            return ()
        return follow_on_terms(name, earlier, self._definitions, self._needs, _all_from_exact(values))

    def unsimplified(self, name: str, values: NamedValues) -> Exact:
        if (tree := outermost(self._definitions[name], self._definitions)).head != "simplify":
            return None
        return to_exact(Scope(self._m, _all_from_exact(values)).evaluate(tree.arguments[0]))

    def verify(self, values: NamedValues) -> list[str]:
        self._budget.earn()
        self._m.algebra_budget.earn(_ALGEBRA_PER_VARIANT)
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
        if not isinstance(value, str | sympy.Integer) and print_value(value, EXACTLY).rounded:
            raise ProblemError("this given cannot be printed exactly; round it, as in `round(x, 2)`")
    return zip(step.names, drawn, strict=True)


def _all_from_exact(values: NamedValues) -> dict[str, Value]:
    return {name: from_exact(value) for name, value in values.items()}
