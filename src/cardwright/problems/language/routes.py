"""Which checks of a block are second routes to which values, as far as the formulas alone can tell."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache

from cardwright.problems.api import Answer
from cardwright.problems.language.compiling import Compiler, Step
from cardwright.problems.language.evaluation import CONSTANTS, bound_variable, names_in
from cardwright.problems.language.meaning import FORMS, outermost
from cardwright.problems.language.numeric import Budget
from cardwright.problems.language.same_formula import Formulas
from cardwright.problems.language.statements import StatementKind
from cardwright.problems.language.syntax import EXACT, NUMBER, VARIABLE, Node
from cardwright.problems.placeholders import NAME

_ROUNDING = ("floor", "ceil", "round", "//", "%", "if")


class Routes:
    def __init__(self, compiled: Compiler, answers: Sequence[Answer], budget: Budget) -> None:
        self._needs, self.symbols_in = compiled.needs, cache(compiled.symbols_in)
        self._definitions = compiled.worked_steps()
        self.answers = {answer.name: answer for answer in answers}
        self._trees = {name: step.tree for name, step in self._definitions.items()}
        self._stated = {
            name
            for name, tree in self._trees.items()
            if name not in self.answers
            and (name in compiled.shown or tree.head == EXACT or self.symbols_in(tree))
        }
        """The intermediate values that the learner is given, so that they are no part of the working."""
        self.confirmed = {name for name in self.answers if self._is_confirmed(self._trees[name])}
        """The answers that come straight from algebra, which takes a second route of its own."""
        checks = [
            step._replace(tree=part)
            for step in compiled.steps
            if step.kind is StatementKind.CHECK
            for part in (step.tree.arguments if step.tree.head == "and" else [step.tree])
        ]
        self.checks = sorted(checks, key=_has_method)
        """The quick ones come first, so that a slow one cannot use up their steps."""
        size = sum(1 for step in compiled.steps for _ in step.tree.walk())
        budget.spend(size * len(checks))
        self._inputs = {check: self._needs(check.tree) for check in checks}
        self._uses = {check: self._names_behind(check.tree) for check in checks}
        self.answers_in = {check: self._uses[check] & self.answers.keys() for check in checks}
        self._shared = {
            (check, name): self._shared_steps(check, name)
            for check in checks
            for name in self.answers_in[check]
        }
        shared = set().union(*self._shared.values())
        self.steps_to_check = [
            name
            for name in self._definitions
            if name not in self.answers
            and (name in shared or any(self.is_direct(name, check) for check in checks))
        ]
        self.second_routes: dict[str, list[Step]] = {name: [] for name in self._definitions}
        """For each value, the checks that depend on it and do not repeat its formula."""
        if checks:
            formulas = Formulas(self._trees, budget)
            for name in [*self.answers, *self.steps_to_check]:
                self.second_routes[name] = [
                    check
                    for check in self.checks
                    if name in self._inputs[check] and name not in check.repeats
                    if not formulas.repeats(check.tree, name)
                    if name in self.answers
                    or all(check in self.second_routes[x] for x in self.answers_in[check])
                ]

    def usable(self, name: str, verified: set[str]) -> list[Step]:
        """The second routes to an answer that take nothing unverified on trust."""
        return [
            check
            for check in self.second_routes[name]
            if name in self.answers_in[check]
            and (self.answers_in[check] | self._shared[check, name]) - {name} <= verified
        ]

    def is_direct(self, name: str, check: Step) -> bool:
        """Whether the check is `name == …`, with no trace of the value on the other side."""
        head, sides, _ = check.tree
        alone = head == "==" and Node(VARIABLE, value=name) in sides
        alone = alone and not self.symbols_in(check.tree)
        return alone and name not in self._needs(sides[self.other_side(name, check)])

    def _is_confirmed(self, tree: Node) -> bool:
        tree = outermost(tree, self._trees)
        if tree.head in FORMS and names_in(tree) & self._trees.keys() <= self._stated:
            return True
        if tree.head == "[]":
            return all(map(self._is_confirmed, tree.arguments))
        if tree.head in (*FORMS, "subs"):
            return self._is_confirmed(tree.arguments[0])
        return tree.head in ("diff", "integrate", "taylor")

    def other_side(self, name: str, check: Step) -> int:
        return int(check.tree.arguments[0] == Node(VARIABLE, value=name))

    def is_rounded(self, name: str) -> bool:
        """Whether the value is whole by design, so that no fraction near it is a rival."""
        names = {name, *self._needs(self._trees[name])} & self._trees.keys()
        return any(node.head in _ROUNDING for each in names for node in self._trees[each].walk())

    def steps_between(self, name: str, checks: Sequence[Step], with_answers: bool) -> list[Step]:
        """The definitions by way of which a value reaches the checks."""
        used = set().union(*((self._inputs if with_answers else self._uses)[check] for check in checks))
        return [
            step
            for each, step in self._definitions.items()
            if each in used and (with_answers or each not in self.answers) and name in self._needs(step.tree)
        ]

    def why_unverified(self, name: str, verified: set[str], doubts: Mapping[Step, str]) -> tuple[str, int]:
        """The cause and remedy, and the line on which to apply it."""
        checks = [check for check in self.checks if name in self.answers_in[check]]
        if not checks and not re.fullmatch(NAME, name):
            return "give this condition a name in the block, and `check` that", 0
        if not checks:
            return f"add `check {name} == …` with a second route to it", self._definitions[name].line.number
        # The check to blame is the one that comes nearest to verifying the answer.
        check = min(
            checks,
            key=lambda x: (
                x not in self.second_routes[name],
                not self.is_direct(name, x),
                len(self.answers_in[x] - verified),
            ),
        )
        others = self.answers_in[check] - verified - {name}
        if check not in self.second_routes[name]:
            cause = "repeats the answer's own formula"
        elif check in doubts:
            cause = f"cannot be decided, because {doubts[check]}"
        elif shared := self._shared[check, name] - verified:
            step = next(each for each in self._definitions if each in shared)
            cause = f"its check uses `{step}` too, and would still pass if `{step}` were wrong"
            remedy = f"add `check {step} == …`, or check `{name}` without it"
            return f"{cause}; {remedy}", self._definitions[step].line.number
        elif others and self.is_direct(name, check) and not self.is_direct(min(others), check):
            cause = f"its check rests on `{min(others)}`, so verify that first"
            return cause, self._definitions[min(others)].line.number
        elif others:
            cause = f"could also pass if `{name}` and `{min(others)}` were both wrong"
        elif self.answers[name].symbols:
            cause = "would also pass another expression"
        else:
            cause = "would also pass a value that is wrong in the digits asked for"
        return f"this check {cause}; reach the value by another route", check.line.number

    def _names_behind(self, tree: Node, stops: Collection[str] = ()) -> set[str]:
        """The names in a formula and behind its intermediate values, but not those behind an answer."""
        used = names_in(tree)
        for name, definition in reversed(self._trees.items()):
            if name in used and name not in self.answers and name not in stops:
                used |= names_in(definition)
        return used

    def _shared_steps(self, check: Step, name: str) -> set[str]:
        """The steps towards an answer that a check takes over, while it only rearranges the rest."""
        if _has_method(check):
            return set()
        used = self._names_behind(check.tree, self._stated) - self._stated
        shared = used & self._needs(self._trees[name]) & self._trees.keys()
        return {step for step in shared - self.answers.keys() if self._is_work(self._trees[step])}

    def _is_work(self, tree: Node) -> bool:
        """Constants, and givens gathered in a vector, only state the problem."""
        gathers = all(node.head in (VARIABLE, NUMBER, "[]", "-x") for node in tree.walk())
        return not gathers and bool(self._needs(tree) - self._definitions.keys() - CONSTANTS.keys())


def _has_method(check: Step) -> bool:
    return any(map(bound_variable, check.tree.walk()))
