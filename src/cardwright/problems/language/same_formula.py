"""Tells a second route from the first one typed again, perhaps in another order or under other names.

Formulas are compared in sympy's canonical form. sympy sees only sums of products of symbols: any other
part is replaced by a symbol of its own, so brackets are not multiplied out and the work stays small.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from typing import Any

import sympy

from cardwright.problems.language.evaluation import bound_variable, names_in
from cardwright.problems.language.meaning import outermost
from cardwright.problems.language.numeric import Budget
from cardwright.problems.language.syntax import NUMBER, VARIABLE, Node

Expression = Any
Names = Mapping[str, Expression]

_MAX_BITS = 400
_MAX_POWER = 20
_CHAINS = (("+", "-"), ("*", "/"))
_LISTS = ("[]", "interval")
_STATISTICS = {
    "min",
    "max",
    "sort",
    "sum",
    "product",
    "mean",
    "median",
    "variance",
    "sample_variance",
    "sd",
    "sample_sd",
    "norm",
}
_ANY_ORDER = _STATISTICS | {"gcd", "lcm", "and", "or", "=="}
_EXCHANGEABLE = dict.fromkeys(("covariance", "sample_covariance", "correlation"), slice(0, 2)) | {
    "normal_pdf": slice(0, 2),
    "hypergeometric_pmf": slice(2, 4),
    "outer": slice(0, 2),
}
_IGNORE_TRANSPOSE = _STATISTICS | {"det", "trace", "rank", "diagonal", "eigenvalues"}
_EVEN = {"abs", "cos", "cosh", "norm", "variance", "sample_variance", "normal_pdf"}
_ODD = {"sin", "tan", "asin", "atan", "sinh", "tanh", "cbrt", "sign", "erf", "erfinv", "sum", "mean"}
_LOG_BASES = {"log2": 2, "log10": 10}
_NEGATIONS = {"!=": "==", ">=": "<", "<=": ">"}


class Formulas:
    """The formulas of a block's values, each with those of the values that it uses written out."""

    def __init__(self, definitions: Mapping[str, Node], budget: Budget) -> None:
        self._budget, self._trees = budget, definitions
        self._symbols: dict[Hashable, Expression] = {}
        self._meanings: dict[Expression, tuple[Any, ...]] = {}
        self._defined: dict[str, Expression] = {}
        for name, tree in definitions.items():
            self._defined[name] = self._canonical(tree, {})

    def repeats(self, check: Node, name: str) -> bool:
        """Whether the value's whole formula, or that of one of its entries, stands in the check."""
        formula, tree = self._defined[name], outermost(self._trees[name], self._trees)
        names = {name: self._symbol("checked", name)}
        sides = [self._canonical(side, names) for side in check.arguments]
        if self._is_lone(formula):
            return formula in sides  # A lone number or given turns up inside any route.
        listed = {entry for side in sides for entry in self._arguments(side, *_LISTS) or [side]}
        if any(entry in listed and not self._is_lone(entry) for entry in self._arguments(formula, *_LISTS)):
            return True
        unknowns = {name, *(bound_variable(node) for node in check.walk() if node.head == "root")}
        return any(
            self._canonical(part, inside) in (formula, -formula)
            or self._has_operands(part, inside, tree, 1)
            # The formula's inverse repeats it only when applied to the unknown, as in `z / a / b`.
            or (unknowns & names_in(part) and self._has_operands(part, inside, tree, -1))
            for part, inside in self._parts(check, names)
        )

    def _is_lone(self, formula: Expression) -> bool:
        """Whether it is just a number or a name, with either sign."""
        return formula.is_Number or any(self._arguments(x, VARIABLE) for x in (formula, -formula))

    def _parts(self, node: Node, names: Names) -> Iterator[tuple[Node, Names]]:
        yield node, names
        arguments = node.arguments
        if variable := bound_variable(node):
            yield from self._parts(
                arguments[0], {**names, variable: self._symbol("outer variable", len(names))}
            )
            arguments = arguments[2:]
        for argument in arguments:
            yield from self._parts(argument, names)

    def _has_operands(self, part: Node, names: Names, formula: Node, sign: int) -> bool:
        """Whether a longer sum or product has all the formula's operands, as `2 * a * b` has `a * b`."""
        for chain in _CHAINS:
            if formula.head in chain and part.head in chain:
                return self._operands(formula, {}, chain, sign) <= self._operands(part, names, chain, 1)
        return False

    def _operands(self, node: Node, names: Names, chain: tuple[str, str], sign: int) -> Counter[Hashable]:
        if node.head not in chain:
            return Counter([(self._canonical(node, names), sign)])
        left, right = node.arguments
        last = sign if node.head == chain[0] else -sign
        return self._operands(left, names, chain, sign) + self._operands(right, names, chain, last)

    def _canonical(self, node: Node, names: Names) -> Expression:
        self._budget.spend(10)
        if node.head == NUMBER:
            return sympy.Rational(node.value)
        if node.head == VARIABLE and node.value in names:
            return names[node.value]
        if node.head == VARIABLE and node.value in self._defined:
            return self._defined[node.value]
        if node.value is not None:
            return self._symbol(node.head, node.value)
        if variable := bound_variable(node):
            body, _, *rest = node.arguments
            depth = sum(1 for part in body.walk() if bound_variable(part))
            inner = self._canonical(body, {**names, variable: self._symbol("variable", depth)})
            return self._symbol(f"{node.head} of", inner, *(self._canonical(part, names) for part in rest))
        result = self._applied(node.head, *(self._canonical(part, names) for part in node.arguments))
        numbers = result.atoms(sympy.Rational)
        self._budget.spend(10 * len(result.args))
        return self._symbol("long", result) if any(abs(x.p * x.q) >> _MAX_BITS for x in numbers) else result

    def _applied(self, head: str, *parts: Expression) -> Expression:
        call: list[Any] = [head, *parts]
        match call:
            case "+", x, y:
                return self._added(x, y)
            case "-", x, y:
                return self._added(x, -y)
            case "-x", x:
                return -x
            case "*", x, y if vector := self._arguments(x, "transpose"):
                return self._applied("dot", *vector, y)
            case "*" | "hadamard", x, y:
                return x * y if x.is_Number or y.is_Number else self._factored(x) * self._factored(y)
            case "/", x, y:
                return self._applied("hadamard", x, self._applied("^", y, sympy.S.NegativeOne))
            case "sqrt", x:
                return self._applied("^", x, sympy.S.Half)
            case "^", x, y if x == self._symbol(VARIABLE, "e"):
                return self._symbol("exp", y)
            case "^", x, y if y.is_Rational and x:
                number, rest = self._factored(x).as_coeff_Mul()
                if number != 1 and not (y.is_Integer and abs(y) <= _MAX_POWER):
                    number = self._symbol(NUMBER, number)
                return number**y * rest**y
            case "normal_pdf" | "normal_cdf" | "normal_quantile", x, 0, 1:
                return self._applied(head, x)
            case "ln", x:
                return self._symbol("log", x)
            case (("log" | "log2" | "log10"), x, *base) if base or head in _LOG_BASES:
                divisor = base[0] if base else sympy.Integer(_LOG_BASES[head])
                return self._symbol("log", x) / self._symbol("log", divisor)
            case "dot", x, y:
                rows = [self._arguments(vector, "[]") for vector in parts]
                pairs = zip(*rows, strict=False) if all(rows) else [(x, y)]
                return self._unordered(head, [self._applied("hadamard", *pair) for pair in pairs])
            case "cross", x, y:
                return self._symbol(head, x, y) - self._symbol(head, y, x)
            case "transpose", x if self._arguments(x, "outer") or self._arguments(x, "dot"):
                return x
            case "binomial", n, k:
                return self._unordered(head, [k, n - k])
            case ">", x, y:
                return self._symbol("<", y, x)
            case "not", x:
                return -x
            case _ if head in _NEGATIONS:
                return -self._applied(_NEGATIONS[head], *parts)
            case "if", test, x, y if test.could_extract_minus_sign():
                return self._symbol(head, -test, y, x)
        return self._function(head, list(parts))

    def _added(self, x: Expression, y: Expression) -> Expression:
        """Like terms stay apart, since a formula that needs them collected is more than a reordering."""
        terms = [
            number * term
            for part in (*sympy.Add.make_args(x), *sympy.Add.make_args(y))
            for number, rest in [part.as_coeff_Mul()]
            for term in self._arguments(rest, "like terms") or [rest]
        ]
        kinds = [term.as_coeff_Mul()[1] for term in terms if not term.is_Number]
        if len(set(kinds)) == len(kinds):
            return x + y
        sign = -1 if sympy.Add(*terms).could_extract_minus_sign() else 1
        return sign * self._unordered("like terms", [sign * term for term in terms])

    def _function(self, head: str, parts: list[Expression]) -> Expression:
        if head in _IGNORE_TRANSPOSE:
            parts = [(self._arguments(part, "transpose") or [part])[0] for part in parts]
        if len(parts) == 1 and head in _EVEN | _ODD and parts[0].could_extract_minus_sign():
            return self._function(head, [-parts[0]]) * (1 if head in _EVEN else -1)
        if head in _ANY_ORDER:
            nested = ("[]", "sort", *{head} & {"min", "max", "gcd", "lcm", "and", "or"})
            return self._unordered(
                head, [x for part in parts for x in self._arguments(part, *nested) or [part]]
            )
        if head in _EXCHANGEABLE:
            parts[_EXCHANGEABLE[head]] = sorted(parts[_EXCHANGEABLE[head]], key=sympy.default_sort_key)
        return self._symbol(head, *parts)

    def _factored(self, x: Expression) -> Expression:
        """A sum as a number times one symbol, so that `b - a` and `2 * a - 2 * b` share the symbol."""
        if not x.is_Add:
            return x
        number, rest = x.primitive()
        sign = -1 if rest.could_extract_minus_sign() else 1
        return sign * number * self._symbol("brackets", sign * rest)

    def _unordered(self, head: str, parts: list[Expression]) -> Expression:
        self._budget.spend(10 * len(parts))
        return self._symbol(head, *sorted(parts, key=sympy.default_sort_key))

    def _symbol(self, *meaning: Hashable) -> Expression:
        if meaning not in self._symbols:
            self._symbols[meaning] = sympy.Symbol(f"s{len(self._symbols)}", positive=True)
            self._meanings[self._symbols[meaning]] = meaning
        return self._symbols[meaning]

    def _arguments(self, x: Expression, *heads: str) -> list[Expression]:
        """The arguments of what `x` stands for, if that is one of these functions."""
        head, *arguments = self._meanings.get(x, ("",))
        return arguments if head in heads else []
