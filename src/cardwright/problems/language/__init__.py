"""The language of a `numbers` block. It is data: nothing in it is ever run as code."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cardwright.problems.api import Answer, Generator
from cardwright.problems.faults import ProblemError, on_line
from cardwright.problems.language.compiling import Compiler
from cardwright.problems.language.formula import evaluate_formula
from cardwright.problems.language.program import Program
from cardwright.problems.language.statements import Role, Statement, lines_of, read_statement, restyled
from cardwright.problems.registry import Generators
from cardwright.problems.values import Exact, exact
from cardwright.settings import suggest


def read_block(
    block: str, generators: Generators
) -> tuple[Generator, tuple[Answer, ...]] | list[ProblemError]:
    """The block's generator with the answers to ask for, or all the block's faults."""
    statements: list[Statement] = []
    faults: list[ProblemError] = []
    with _gathered(faults):
        for line in lines_of(block):
            with _gathered(faults), on_line(line.number):
                statements.append(read_statement(line))
    with _gathered(faults):
        if any(statement.role is Role.USE for statement in statements):
            return faults or _used(statements, generators)
        compiler = Compiler()
        for statement in statements:
            with _gathered(faults), on_line(statement.line.number):
                compiler.add(statement)
        faults += [] if faults else compiler.leftovers()
        if not faults:
            program = Program(compiler)
            return program, program.answers
    return faults


@contextmanager
def _gathered(faults: list[ProblemError]) -> Iterator[None]:
    try:
        yield
    except ProblemError as fault:
        faults.append(fault)


def _used(statements: list[Statement], generators: Generators) -> tuple[Generator, tuple[Answer, ...]]:
    use = next(statement for statement in statements if statement.role is Role.USE)
    with on_line(use.line.number):
        generator = generators[use.formula]
    known = {answer.name: answer for answer in generator.answers}
    chosen = {}
    for statement in statements:
        with on_line(statement.line.number):
            if statement is use:
                continue
            if statement.role is not Role.ANSWER or statement.formula:
                raise ProblemError("beside `use`, a block can only choose among its answers: `answer name`")
            if (name := statement.names[0]) not in known:
                raise ProblemError(f"`{use.formula}` has no answer `{name}`; {suggest(name, list(known))}")
            chosen[name] = restyled(known[name], statement)
    return generator, tuple((chosen or known).values())


def read_value(name: str, value: Any) -> Exact:
    """A given that is set by hand. Text that starts like a word is words; any other is a formula."""
    try:
        if not isinstance(value, str):
            return exact(value)
        if value[:1].isalpha() and "(" not in value and not re.match(r"pi\b|π", value):
            return value
        return evaluate_formula(value, {})
    except ProblemError as fault:
        raise ProblemError(f"cannot set `{name}`: {fault}") from None
