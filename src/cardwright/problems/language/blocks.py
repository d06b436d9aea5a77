"""Reads a `numbers` block into a generator, and a value from `--set` into a given."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from typing import Any

from cardwright.problems.api import Answer, Generator
from cardwright.problems.errors import ProblemError, on_line
from cardwright.problems.language.compiling import Compiler
from cardwright.problems.language.formula import evaluate_formula
from cardwright.problems.language.program import Program
from cardwright.problems.language.statements import (
    Statement,
    StatementKind,
    lines_of,
    read_statement,
    restyled,
)
from cardwright.problems.registry import Generators
from cardwright.problems.values import Exact, exact
from cardwright.settings import suggest


def read_block(
    block: str, generators: Generators, shown: Collection[str], conditions: Sequence[str]
) -> tuple[Generator, tuple[Answer, ...]] | list[ProblemError]:
    """The block's generator with the answers to ask for, or all the block's errors.

    `shown` are the names in the question. `conditions` decide its choices, with "" for a choice that has
    none; they are worked out and checked like answers, each under its own text as a name.
    """
    statements: list[Statement] = []
    errors: list[ProblemError] = []
    with _gathered(errors):
        for line in lines_of(block):
            with _gathered(errors), on_line(line.number):
                statements.append(read_statement(line))
    with _gathered(errors):
        if any(statement.kind is StatementKind.USE for statement in statements):
            if any(conditions):
                raise ProblemError("a choice can have a condition only in a block without `use`")
            return errors or _used(statements, generators)
        compiler = Compiler(statements, shown)
        for statement in statements:
            with _gathered(errors), on_line(statement.line.number):
                compiler.add(statement)
        asked = len(compiler.answers)
        for condition in filter(None, conditions):
            with _gathered(errors):
                compiler.add_condition(condition)
        errors += [] if errors else compiler.final_errors()
        if not (errors or asked or conditions):
            raise ProblemError("this block has no answer; add a line `answer name = formula`")
        if not errors:
            program = Program(compiler)
            return program, program.answers[:asked]
    return errors


@contextmanager
def _gathered(errors: list[ProblemError]) -> Iterator[None]:
    try:
        yield
    except ProblemError as error:
        errors.append(error)


def _used(statements: list[Statement], generators: Generators) -> tuple[Generator, tuple[Answer, ...]]:
    use = next(statement for statement in statements if statement.kind is StatementKind.USE)
    with on_line(use.line.number):
        generator = generators[use.formula]
    known = {answer.name: answer for answer in generator.answers}
    chosen = {}
    for statement in statements:
        with on_line(statement.line.number):
            if statement is use:
                continue
            if statement.kind is not StatementKind.ANSWER or statement.formula:
                raise ProblemError("beside `use`, a block can only choose among its answers: `answer name`")
            if (name := statement.names[0]) not in known:
                raise ProblemError(f"`{use.formula}` has no answer `{name}`; {suggest(name, list(known))}")
            chosen[name] = restyled(known[name], statement)
    generator = copy(generator)  # Its checks must be as tight as the precision that this block asks for.
    generator.answers = tuple((known | chosen).values())
    return generator, tuple((chosen or known).values())


def read_value(name: str, value: Any) -> Exact:
    """A given that is set by hand. Text that starts like a word is words; any other is a formula."""
    try:
        if not isinstance(value, str):
            return exact(value)
        if value[:1].isalpha() and "(" not in value and not re.match(r"pi\b|π", value):
            return value
        return evaluate_formula(value, {})
    except ProblemError as error:
        raise ProblemError(f"cannot set `{name}`: {error}") from None
