"""Turns statements into steps, finding every error that does not depend on the numbers drawn."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from cardwright.problems.api import Answer
from cardwright.problems.composite import SYMBOL, Expression
from cardwright.problems.errors import ProblemError
from cardwright.problems.language.evaluation import (
    CONSTANTS,
    DRAWS,
    FUNCTION_NAMES,
    NUMERICAL,
    OF_A_SYMBOL,
    bound_variable,
    find_function,
    names_in,
)
from cardwright.problems.language.formula import substitution
from cardwright.problems.language.points import MAX_SYMBOLS
from cardwright.problems.language.statements import Line, Statement, StatementKind, restyled
from cardwright.problems.language.syntax import EXACT, KEYWORDS, MAX_DEPTH, VARIABLE, Node, parse_formula
from cardwright.settings import suggest

_MAX_NODES = 5000


class Step(NamedTuple):
    line: Line
    kind: StatementKind
    names: tuple[str, ...]
    tree: Node
    repeats: frozenset[str] = frozenset()
    """The names whose formulas were written out in the tree."""


class Compiler:
    """A definition with a free variable, or with a numerical method, is a formula: it is written out
    wherever it is used, so that `f = a * x^2` can be followed by `derivative(f, x, 1)`."""

    def __init__(self, statements: Sequence[Statement], shown: Collection[str]) -> None:
        self.shown = shown
        """The names whose values the question shows."""
        self.symbols: list[str] = []
        self._symbols_of: dict[str, Sequence[str]] = {}
        """For each expression, the symbols in it."""
        self._constants = CONSTANTS.keys() - ({"i"} if _has_its_own_i(statements) else set())
        self.steps: list[Step] = []
        self.answers: list[Answer] = []
        self._needs: dict[str, set[str]] = {}
        """For each name with a value: all the names from which it is worked out."""
        self._definitions: dict[str, Step] = {}
        self._formulas: dict[str, Step] = {}
        self._used: set[str] = set()
        self._repeated: set[str] = set()
        self._nodes = 0

    def add(self, statement: Statement) -> None:
        try:
            self._add(statement)
        except ProblemError:
            if statement.kind is not StatementKind.MISTAKE:  # Later lines are not to blame for this one.
                self._needs |= {name: set() for name in statement.names}
            if statement.kind is StatementKind.ANSWER:
                self.answers.append(Answer(statement.names[0]))
            raise

    def worked_steps(self) -> dict[str, Step]:
        """The intermediate values and the answers, by name and in order."""
        kinds = (StatementKind.STEP, StatementKind.ANSWER)
        return {step.names[0]: step for step in self.steps if step.kind in kinds}

    def final_errors(self) -> list[ProblemError]:
        """The errors that show only at the end."""
        unused = [step for name, step in self._formulas.items() if name not in self._used]
        return [error for step in unused if (error := self._unknown_name(step))]

    def add_condition(self, text: str) -> None:
        """Makes an answer of a choice's condition, which is a name or a formula."""
        defined = self._definitions.get(text)
        if defined and defined.kind is StatementKind.DRAW:
            raise ProblemError(f"the choice `[@{text}]` needs a condition, such as `[@{{{text} > 0}}]`")
        if text not in (answer.name for answer in self.answers):
            self._add(Statement(Line(0, text, ""), StatementKind.ANSWER, (text,), "" if defined else text))

    def _add(self, statement: Statement) -> None:
        line, kind, names, formula, _, parameters = statement
        for name in names if kind is StatementKind.SYMBOLS else parameters:
            if kind is StatementKind.SYMBOLS or name not in self.symbols:
                self._declare(name, line)
        if kind is StatementKind.SYMBOLS:
            return
        defined = self._definitions.get(names[0]) if kind is StatementKind.ANSWER and not formula else None
        if defined and defined.kind is StatementKind.STEP:  # `answer z` asks for a value from further up.
            self._definitions[names[0]] = defined._replace(kind=StatementKind.ANSWER)
            self.answers.append(restyled(Answer(names[0]), statement))
            return
        self._check_names(kind, names)
        self._repeated = set()
        tree = self._written_out(parse_formula(formula), frozenset(), 0)
        step = Step(line, kind, names, tree, frozenset(self._repeated))
        functions = {node.head for node in step.tree.walk()}
        if kind is not StatementKind.DRAW and functions.intersection(DRAWS):
            raise ProblemError("draw on a line of its own, with `~`: `a ~ integers(1, 9)`")
        numerical = min(functions.intersection(NUMERICAL), default=None)
        unknown = self._unknown_name(step)
        if kind is StatementKind.STEP and (numerical or unknown) and names[0] not in names_in(step.tree):
            self._formulas[names[0]] = step
            return
        if unknown:
            raise unknown
        if numerical and kind is not StatementKind.CHECK:
            raise ProblemError(
                f"`{numerical}` is approximate, so only a `check` can use it; give a formula here"
            )
        if kind is StatementKind.ANSWER:
            self.answers.append(restyled(Answer(names[0]), statement))
        if kind in (StatementKind.DRAW, StatementKind.STEP, StatementKind.ANSWER):
            sources = set() if kind is StatementKind.DRAW else self.needs(step.tree)
            self._needs |= dict.fromkeys(names, sources)
            self._definitions |= dict.fromkeys(names, step)
            if symbols := self.symbols_in(tree):
                self._symbols_of |= dict.fromkeys(names, tuple(dict.fromkeys([*parameters, *symbols])))
        self.steps.insert(self._place_of(step), step)

    def _declare(self, name: str, line: Line) -> None:
        self._check_names(StatementKind.SYMBOLS, (name,))
        if len(self.symbols) == MAX_SYMBOLS:
            raise ProblemError(f"a problem can have at most {MAX_SYMBOLS} symbols")
        self.symbols.append(name)
        self._needs[name], self._symbols_of[name] = set(), [name]
        self.steps.append(
            Step(line, StatementKind.STEP, (name,), Node(EXACT, value=Expression(SYMBOL, name)))
        )

    def symbols_in(self, tree: Node) -> list[str]:
        """Those that a formula's value depends on."""
        names = names_in(tree, lambda name: self._symbols_of.get(name, ())) if self.symbols else ()
        return [name for name in self.symbols if name in names]

    def needs(self, tree: Node) -> set[str]:
        """The names that a formula uses, directly or through others."""
        names = names_in(tree)
        return names.union(*(self._needs.get(name, ()) for name in names))

    def _check_names(self, kind: StatementKind, names: tuple[str, ...]) -> None:
        if kind is StatementKind.MISTAKE:
            known = [answer.name for answer in self.answers]
            if names[0] not in known:
                advice = suggest(names[0], known) if known else "put this line below its `answer`"
                raise ProblemError(f"`{names[0]}` is not an answer; {advice}")
            return
        if len(names) > 1 and kind is not StatementKind.DRAW:
            raise ProblemError("define one name on each line")
        for at, name in enumerate(names):
            if name in self._needs or name in self._formulas or name in names[:at] or name in KEYWORDS:
                raise ProblemError(f"the name `{name}` is taken; give this value another")
            if name in CONSTANTS and any(name in names_in(step.tree) for step in self.steps):
                raise ProblemError(f"`{name}` is used above as a constant; move this line up, or rename it")

    def _place_of(self, step: Step) -> int:
        """A requirement moves up to where its values are known, so that it guards the lines between."""
        place = len(self.steps)
        if step.kind is StatementKind.REQUIRE:
            used = names_in(step.tree)
            while place and (above := self.steps[place - 1]).kind is not StatementKind.REQUIRE:
                if used.intersection(above.names):
                    break
                place -= 1
        return place

    def _written_out(self, node: Node, varied: frozenset[str], depth: int) -> Node:
        """Inside a derivative, so is each value that depends on its variable."""
        self._nodes += 1
        if self._nodes > _MAX_NODES or depth > MAX_DEPTH + 1:
            raise ProblemError("the block is too long, once the formulas that it names are written out")
        if node.head == VARIABLE:
            name = node.value
            step = self._formulas.get(name)
            if not step and name not in varied and varied & self._needs.get(name, set()):
                step = self._definitions[name]
            if not step:
                return node
            self._used.add(name)
            self._repeated |= {name, *step.repeats}
            return self._written_out(step.tree, varied, depth + 1)
        if node.value is not None:
            return node
        if node.head in self._symbols_of and node.head not in (*FUNCTION_NAMES, *self.symbols):
            return self._written_out(substitution(node, self._symbols_of[node.head]), varied, depth)
        if node.head in self._needs and node.head not in FUNCTION_NAMES:
            raise ProblemError(f"`{node.head}` is not a function; for a product write `{node.head} * (…)`")
        find_function(node.head, len(node.arguments))
        arguments = list(node.arguments)
        if (node.head, len(arguments)) in OF_A_SYMBOL and arguments[1].value not in self.symbols:
            name = arguments[1].value if arguments[1].head == VARIABLE else "x"
            raise ProblemError(f"the second argument of `{node.head}` must be a symbol; add `symbols {name}`")
        variable = bound_variable(node)
        if variable in self._formulas:
            raise ProblemError(f"`{variable}` names a formula; give this variable another name")
        for at, argument in enumerate(arguments):
            is_varied = at == 0 and node.head == "derivative" and variable not in self.symbols
            inside = varied | {variable} if variable and is_varied else varied
            if not (variable and at == 1):
                arguments[at] = self._written_out(argument, inside, depth + 1)
        return Node(node.head, tuple(arguments))

    def _unknown_name(self, step: Step) -> ProblemError | None:
        unknown = sorted(names_in(step.tree) - self._needs.keys() - self._constants)
        if not unknown:
            return None
        name = unknown[0]
        origin = next(
            (formula for formula in self._formulas.values() if name in names_in(formula.tree)), step
        )
        advice = suggest(name, list(self._needs)) if self._needs else "define it first"
        if len(name) == 1 and (self.symbols or name in "xyzt"):
            advice += f"; or make it a symbol, with `symbols {name}`"
        return ProblemError(
            f"unknown name `{name}` (a name must be defined above its use); {advice}", origin.line.number
        )


def _has_its_own_i(statements: Sequence[Statement]) -> bool:
    """Whether `i` is a name or an index anywhere in the block. It is then nowhere the imaginary unit."""
    for statement in statements:
        with suppress(ProblemError):  # Compiling the statement reports it.
            if "i" in (*statement.names, *statement.parameters) or (
                re.search(r", ?i ?,", statement.formula)
                and "i" in map(bound_variable, parse_formula(statement.formula).walk())
            ):
                return True
    return False
