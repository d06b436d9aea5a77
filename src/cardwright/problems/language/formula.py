"""A formula on its own, outside a block: in a placeholder, or as the value of `--set`."""

from collections.abc import Mapping
from functools import lru_cache

from cardwright.problems.errors import ProblemError
from cardwright.problems.language.evaluation import (
    CONSTANTS,
    DRAWS,
    NUMERICAL,
    Scope,
    find_function,
    names_in,
)
from cardwright.problems.language.numeric import Budget
from cardwright.problems.language.program import from_exact, to_exact
from cardwright.problems.language.symbolic import Symbolic
from cardwright.problems.language.syntax import Node, parse_formula
from cardwright.problems.values import Exact, Phrase
from cardwright.settings import suggest

_STEPS = 50_000


def formula_names(formula: str) -> set[str]:
    """The names that a formula uses, constants such as `pi` among them. Raises `ProblemError`."""
    return names_in(_parsed(formula))


def evaluate_formula(formula: str, values: Mapping[str, Exact]) -> Exact:
    """The exact value of a formula such as `2 * a` or `y[1]`. Raises `ProblemError`."""
    names = formula_names(formula)
    if unknown := names - values.keys() - CONSTANTS.keys():
        advice = f"; {suggest(min(unknown), list(values))}" if values else ""
        raise ProblemError(f"unknown name `{min(unknown)}`{advice}")
    known = {name: from_exact(values[name]) for name in names & values.keys()}
    if phrases := [name for name, value in known.items() if isinstance(value, Phrase)]:
        raise ProblemError(f"`{min(phrases)}` is words, which a formula cannot use")
    return to_exact(Scope(Symbolic(Budget(_STEPS)), known).evaluate(_parsed(formula)))


@lru_cache(maxsize=1024)
def _parsed(formula: str) -> Node:
    tree = parse_formula(formula)
    for node in tree.walk():
        if node.head in (*DRAWS, *NUMERICAL):
            raise ProblemError(f"`{node.head}` can be used only in a `numbers` block")
        if node.value is None:
            find_function(node.head, len(node.arguments))
    return tree
