"""An answer as a formula of the answers before it, so that a learner's slip costs marks only once."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from cardwright.model.term import FUNCTIONS, Call, Term
from cardwright.problems.composite import SYMBOL, Composite, Expression
from cardwright.problems.errors import ProblemError
from cardwright.problems.language.arrays import Array, Interval, Value, entries
from cardwright.problems.language.evaluation import Scope, bound_variable, call
from cardwright.problems.language.numeric import Budget
from cardwright.problems.language.symbolic import Symbolic
from cardwright.problems.language.syntax import VARIABLE, Node
from cardwright.problems.values import real, to_float

_STEPS = 20_000
_SPELLINGS = {"log": "ln"}
_KEPT_WHOLE = {
    **dict.fromkeys(("not", "floor", "ceil", "normal_cdf"), (1,)),
    **dict.fromkeys(("<", "<=", ">", ">=", "==", "!=", "t_cdf", "chi2_cdf"), (2,)),
    **dict.fromkeys(("if", "f_cdf"), (3,)),
    **dict.fromkeys(("and", "or", "min", "max"), range(2, 100)),
}
"""With these numbers of arguments, marking can work them out, while an expression cannot hold them."""


def follow_on_terms(
    name: str,
    earlier: Sequence[str],
    definitions: Mapping[str, Node],
    needs: Callable[[Node], set[str]],
    values: Mapping[str, Value],
) -> tuple[Term, ...]:
    """One for each entry. There are none if it uses no earlier answer, or a function that marking lacks."""
    m = Symbolic(Budget(_STEPS))
    known = {x: _as_symbols(x, values[x]) for x in earlier if not _has_composite(values[x])}

    def worked_out(node: Node) -> Value:
        if known.keys().isdisjoint(needs(node)):
            return Scope(m, values).evaluate(node)
        if node.head == VARIABLE:
            if node.value not in known:
                known[node.value] = worked_out(definitions[node.value])
            return known[node.value]
        if bound_variable(node):
            raise ProblemError("marking has no sums or integrals")
        parts = [worked_out(argument) for argument in node.arguments]
        if node.head == "interval":
            return Array(tuple(parts[:2]))
        if node.head == "normal_cdf" and len(parts) == 3:
            parts = [call(m, "/", call(m, "-", *parts[:2]), parts[2])]
        if node.head in ("min", "max"):
            parts = [entry for part in parts for entry in entries(part)]
        if len(parts) in _KEPT_WHOLE.get(node.head, ()):
            return Expression(node.head, *parts)
        return call(m, node.head, *parts)

    with suppress(ProblemError, RecursionError):
        if not (_has_composite(values[name]) or known.keys().isdisjoint(needs(definitions[name]))):
            found = worked_out(definitions[name])
            return tuple(map(_term, found.entries if isinstance(found, Array) else [found]))
    return ()


def _has_composite(value: Value) -> bool:
    return any(isinstance(x, Composite) for x in (value.entries if isinstance(value, Array) else [value]))


def _as_symbols(name: str, value: Value) -> Value:
    if not isinstance(value, Array | Interval):
        return Expression(SYMBOL, name)
    symbols = (Expression(SYMBOL, f"{name}[{at}]") for at, _ in enumerate(value.entries, 1))
    return value._replace(entries=tuple(symbols))


def _term(value: Value) -> Term:
    if isinstance(value, str | bool):
        return value if isinstance(value, str) else float(value)
    if isinstance(value, Expression):
        if value.head == SYMBOL:
            return Call("name", value.parts)
        if (function := _SPELLINGS.get(value.head, value.head)) in FUNCTIONS:
            return Call(function, tuple(map(_term, value.parts)))
    elif not isinstance(value, Array | Interval | Composite | list) and abs(to_float(real(value))) < 1e300:
        return to_float(real(value))
    raise ProblemError("marking cannot work this out")
