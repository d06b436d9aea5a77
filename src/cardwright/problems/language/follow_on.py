"""An answer as a formula of the answers before it, so that a learner's slip costs marks only once."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from cardwright.model.term import FUNCTIONS, Call, Term
from cardwright.problems.composite import SYMBOL, Complex, Composite, Expression
from cardwright.problems.errors import ProblemError
from cardwright.problems.language.arrays import Array, Interval, Value, cell, entries
from cardwright.problems.language.evaluation import Scope, bound_variable, call
from cardwright.problems.language.meaning import FORMS
from cardwright.problems.language.numeric import Arithmetic, Budget
from cardwright.problems.language.symbolic import Symbolic
from cardwright.problems.language.syntax import VARIABLE, Node
from cardwright.problems.language.wider import Complexes, Expressions, conjugate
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
    known = {x: _as_symbols(x, values[x]) for x in earlier if not _holds_composites(values[x])}

    def worked_out(node: Node) -> Value:
        if known.keys().isdisjoint(needs(node)):
            return Scope(m, values).evaluate(node)
        if node.head == VARIABLE:
            if node.value not in known:
                known[node.value] = worked_out(definitions[node.value])
            return known[node.value]
        if node.head in FORMS:
            return worked_out(node.arguments[0])
        if (node.head, len(node.arguments)) in (("subs", 3), ("diff", 2)):
            formula, symbol, *point = map(cell, map(worked_out, node.arguments))
            if symbol != Expression(SYMBOL, node.arguments[1].value) or node.arguments[1].value in known:
                raise ProblemError("marking can vary only a symbol")
            return Expression(node.head, formula, *symbol.parts, *(point or [symbol]))
        if bound_variable(node):
            raise ProblemError("marking has no sums or integrals")
        parts = [worked_out(argument) for argument in node.arguments]
        if Complex in map(type, parts):
            return _of_complex(m, node.head, parts)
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
        if not (_holds_composites(values[name]) or known.keys().isdisjoint(needs(definitions[name]))):
            found = worked_out(definitions[name])
            if isinstance(values[name], Complex):
                return tuple(map(_term, _as_complex(m, found).parts))
            return tuple(map(_term, found.entries if isinstance(found, Array) else [found]))
    return ()


def _of_complex(m: Arithmetic, function: str, parts: Sequence[Value]) -> Value:
    """The real and imaginary parts are worked out apart, since marking has only real numbers."""
    wider, (z, *others) = Complexes(Expressions(m)), (_as_complex(m, part) for part in parts)
    operations: dict[str, Callable[..., Value]] = {
        "+": wider.add,
        "-": wider.subtract,
        "*": wider.multiply,
        "/": wider.divide,
        "^": wider.power,
        "abs": wider.absolute,
        "-x": lambda z: -z,
        "re": lambda z: z.parts[0],
        "im": lambda z: z.parts[1],
        "arg": lambda z: Expression("atan2", *z.parts[::-1]),
        "conjugate": conjugate,
    }
    if function not in operations:
        raise ProblemError("marking cannot work this out")
    return operations[function](z, *others)


def _as_complex(m: Arithmetic, value: Value) -> Value:
    return value if isinstance(value, Complex) else Complex(cell(value), m.number(0))


def _holds_composites(value: Value) -> bool:
    return isinstance(value, Array) and any(isinstance(x, Composite) for x in value.entries)


def _as_symbols(name: str, value: Value) -> Value:
    if isinstance(value, Complex):
        return Complex(*(Expression(SYMBOL, f"{name}[{at}]") for at in (1, 2)))
    if not isinstance(value, Array | Interval):
        return Expression(SYMBOL, name)
    symbols = (Expression(SYMBOL, f"{name}[{at}]") for at, _ in enumerate(value.entries, 1))
    return value._replace(entries=tuple(symbols))


def _term(value: Value) -> Term:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return float(value)
    if isinstance(value, Expression):
        if value.head == SYMBOL:
            return Call("name", value.parts)
        if (function := _SPELLINGS.get(value.head, value.head)) in (*FUNCTIONS, "subs", "diff"):
            return Call(function, tuple(map(_term, value.parts)))
    elif not isinstance(value, Array | Interval | Composite | list) and abs(to_float(real(value))) < 1e300:
        return to_float(real(value))
    raise ProblemError("marking cannot work this out")
