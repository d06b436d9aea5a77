"""A formula on its own, outside a block: in a placeholder, or as the value of `--set`."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from cardwright.problems.composite import Expression
from cardwright.problems.errors import ProblemError, Undefined
from cardwright.problems.language.arrays import from_exact, scalar, symbols_in, to_exact
from cardwright.problems.language.evaluation import (
    CONSTANTS,
    DRAWS,
    FUNCTION_NAMES,
    NUMERICAL,
    Scope,
    find_function,
    names_in,
)
from cardwright.problems.language.numeric import Budget, Numeric
from cardwright.problems.language.points import Point, at_points
from cardwright.problems.language.symbolic import Symbolic
from cardwright.problems.language.syntax import EXACT, KEYWORDS, VARIABLE, Node, parse_formula
from cardwright.problems.values import Exact, Phrase
from cardwright.settings import suggest

_STEPS = 50_000
_POINTS = 8
_DIGITS = 30
_LARGEST_SAMPLE = 1e100


def formula_names(formula: str) -> set[str]:
    """The names that a formula uses, constants such as `pi` among them. Raises `ProblemError`."""
    tree = _parsed(formula)
    return names_in(tree) | {node.head for node in tree.walk() if _is_own_function(node)}


def evaluate_formula(formula: str, values: Mapping[str, Exact], algebra: Budget | None = None) -> Exact:
    """The exact value of a formula such as `2 * a` or `y[1]`. Raises `ProblemError`."""
    tree = with_substitutions(_parsed(formula), values)
    names = names_in(tree)
    if unknown := names - values.keys() - CONSTANTS.keys():
        advice = f"; {suggest(min(unknown), list(values))}" if values else ""
        raise ProblemError(f"unknown name `{min(unknown)}`{advice}")
    known = {name: from_exact(values[name]) for name in names & values.keys()}
    if phrases := [name for name, value in known.items() if isinstance(value, Phrase)]:
        raise ProblemError(f"`{min(phrases)}` is words, which a formula cannot use")
    return to_exact(Scope(Symbolic(Budget(_STEPS), algebra), known).evaluate(tree))


def substitution(call: Node, symbols: Sequence[str]) -> Node:
    """What `f(2)` stands for, where `f` is an expression in these symbols."""
    if len(call.arguments) != len(symbols):
        usage = f"{call.head}({', '.join(symbols)})"
        raise ProblemError(f"give a value for each symbol, as in `{usage}`; a product needs `*`")
    tree = Node(VARIABLE, value=call.head)
    for at, (symbol, value) in enumerate(zip(symbols, call.arguments, strict=True)):
        if names_in(value).intersection(symbols[at + 1 :]):
            raise ProblemError(f"`{call.head}` cannot be given one of its symbols in the place of another")
        tree = Node("subs", (tree, Node(VARIABLE, value=symbol), value))
    return tree


def sampled(
    value: Exact, symbols: Sequence[str], is_antiderivative: bool
) -> tuple[tuple[tuple[float, ...], ...], tuple[float, ...]]:
    """The points at which a typed expression is compared with this one, and its values there."""
    m = Numeric(Budget(), _DIGITS)

    def samples(expression: Exact) -> list[tuple[Point, float]]:
        def value_at(point: Point) -> float:
            scope = Scope(m, {name: m.number(x) for name, x in point.items()})
            found = scalar(scope.evaluate(Node(EXACT, value=expression)))
            if found and not 1 / _LARGEST_SAMPLE < abs(found) < _LARGEST_SAMPLE:
                raise Undefined("this is too large for a float")
            return float(found)

        return at_points(symbols, _POINTS, value_at)

    # Where ln|x| is ln(x), either is right, and the constant cannot jump between the points.
    found = samples(_without_bars(value)) if is_antiderivative else []
    if len(found) < _POINTS and len(found := samples(value)) < _POINTS:
        raise Undefined("too few numbers were found at which this expression has a real value")
    return tuple(tuple(float(point[x]) for x in symbols) for point, _ in found), tuple(y for _, y in found)


def _without_bars(value: Exact) -> Exact:
    if not isinstance(value, Expression):
        return value
    is_barred = value.head == "log" and getattr(value.parts[0], "head", "") == "abs"
    return Expression(value.head, *map(_without_bars, value.parts[0].parts if is_barred else value.parts))


def _is_own_function(node: Node) -> bool:
    return node.value is None and node.head.isidentifier() and node.head not in (*FUNCTION_NAMES, *KEYWORDS)


def with_substitutions(node: Node, values: Mapping[str, Exact]) -> Node:
    if node.value is not None:
        return node
    node = node._replace(arguments=tuple(with_substitutions(part, values) for part in node.arguments))
    if _is_own_function(node) and node.head in values:
        symbols = symbols_in(from_exact(values[node.head]))
        if any(isinstance(value, Expression) for value in values.values()):  # It may be constant this time.
            ordered = [name for name in values if name in symbols]
            return substitution(node, ordered) if ordered else Node(VARIABLE, value=node.head)
    find_function(node.head, len(node.arguments))
    return node


@lru_cache(maxsize=1024)
def _parsed(formula: str) -> Node:
    tree = parse_formula(formula)
    for node in tree.walk():
        if node.head in (*DRAWS, *NUMERICAL):
            raise ProblemError(f"`{node.head}` can be used only in a `numbers` block")
    return tree
