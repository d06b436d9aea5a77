"""Tells a second route from the first one typed again, perhaps in another order or under other names."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import TypeVar

from cardwright.problems.language.evaluation import bound_variable, names_in
from cardwright.problems.language.numeric import Budget
from cardwright.problems.language.syntax import NUMBER, VARIABLE, Node

Term = frozenset[tuple[int, Fraction]]
"""Factors, by number, with their powers."""
Form = frozenset[tuple[Term, Fraction]]
"""Terms with their coefficients. Brackets are not multiplied out, since that is a step of its own."""

_Key = TypeVar("_Key")
_CONSTANT: Term = frozenset()
_MAX_BITS = 400
_SYNONYMS = {"ln": "log"}
_CHAINS = (("+", "-"), ("*", "/"))


class Forms:
    """Gives formulas the same form if they differ only in order, grouping and names of steps."""

    def __init__(self, definitions: Mapping[str, Node], budget: Budget) -> None:
        self._budget = budget
        self._trees = definitions
        self._factors: dict[Hashable, int] = {}
        self._defined: dict[str, Form] = {}
        self._drawn = {name for tree in definitions.values() for name in names_in(tree)} - definitions.keys()
        for name, tree in definitions.items():
            self._defined[name] = self._form(tree, {})

    def restates(self, check: Node, answer: str) -> bool:
        """Whether the answer's whole formula stands anywhere on one side of the check."""
        formula, tree = self._defined[answer], self._trees[answer]
        names = {answer: self._factor(("answer", answer))}
        if _is_constant(formula) or any(formula == self._form(_name(name), {}) for name in self._drawn):
            # A lone number or given turns up in any route, so only `answer == it` restates it.
            return any(self._form(side, names) == formula for side in check.arguments)
        while tree.head == VARIABLE and tree.value in self._trees:
            tree = self._trees[tree.value]
        return any(
            self._form(part, inside) == formula or self._holds(part, inside, tree)
            for part, inside in self._parts(check, names)
        )

    def _parts(self, node: Node, names: Mapping[str, Form]) -> Iterator[tuple[Node, Mapping[str, Form]]]:
        yield node, names
        arguments = node.arguments
        if variable := bound_variable(node):
            yield from self._parts(arguments[0], {**names, variable: self._factor(("bound", len(names)))})
            arguments = arguments[2:]
        for argument in arguments:
            yield from self._parts(argument, names)

    def _holds(self, part: Node, names: Mapping[str, Form], formula: Node) -> bool:
        """Whether a longer sum or product has all the formula's operands, as `2 * a * b` has `a * b`."""
        chain = next((chain for chain in _CHAINS if formula.head in chain and part.head in chain), None)
        return chain is not None and any(
            self._operands(formula, {}, chain, sign) <= self._operands(part, names, chain, 1)
            for sign in (1, -1)
        )

    def _operands(
        self, node: Node, names: Mapping[str, Form], chain: tuple[str, str], sign: int
    ) -> Counter[tuple[Form, int]]:
        if node.head not in chain:
            return Counter([(self._form(node, names), sign)])
        left, right = node.arguments
        last = sign if node.head == chain[0] else -sign
        return self._operands(left, names, chain, sign) + self._operands(right, names, chain, last)

    def _form(self, node: Node, names: Mapping[str, Form]) -> Form:
        self._budget.spend(5)
        if node.head == NUMBER:
            return _sum([(_CONSTANT, node.value)])
        if node.head == VARIABLE:
            known = names.get(node.value, self._defined.get(node.value))
            return self._factor(node) if known is None else known
        if variable := bound_variable(node):
            body, _, *rest = node.arguments
            depth = sum(1 for part in body.walk() if bound_variable(part))
            inner = self._form(body, {**names, variable: self._factor(depth)})
            limits = tuple(self._form(part, names) for part in rest)
            return self._factor((node.head, inner, limits))
        parts = [self._form(part, names) for part in node.arguments]
        if node.head in ("+", "-", "-x"):
            *added, last = parts
            sign = 1 if node.head == "+" else -1
            return _sum(
                [*(term for part in added for term in part), *((term, sign * by) for term, by in last)]
            )
        if node.head in ("*", "/"):
            return self._product(
                parts[0], parts[1] if node.head == "*" else self._power(parts[1], Fraction(-1))
            )
        if node.head == "sqrt":
            return self._power(parts[0], Fraction(1, 2))
        if node.head == "^" and parts[1] and _is_constant(parts[1]):
            return self._power(parts[0], dict(parts[1])[_CONSTANT])
        if node.head == "^" and parts[0] == self._factor(_name("e")):
            return self._factor(("exp", None, parts[1]))
        return self._factor((_SYNONYMS.get(node.head, node.head), node.value, *parts))

    def _factor(self, key: Hashable) -> Form:
        return frozenset({(self._term(key), Fraction(1))})

    def _term(self, key: Hashable) -> Term:
        return frozenset({(self._factors.setdefault(key, len(self._factors)), Fraction(1))})

    def _single(self, form: Form) -> tuple[Term, Fraction]:
        """A sum counts as one factor, and so does a term whose numbers have grown too long."""
        if len(form) == 1:
            term, by = next(iter(form))
            if all(_bits(number) < _MAX_BITS for number in (by, *dict(term).values())):
                return term, by
        return self._term(form), Fraction(1)

    def _product(self, left: Form, right: Form) -> Form:
        for factor, other in ((left, right), (right, left)):
            if _is_constant(factor) and all(_bits(by) < _MAX_BITS for _, by in factor | other):
                return _sum((term, by * dict(factor).get(_CONSTANT, 0)) for term, by in other)
        (first, first_by), (second, second_by) = self._single(left), self._single(right)
        return frozenset({(_sum([*first, *second]), first_by * second_by)})

    def _power(self, base: Form, exponent: Fraction) -> Form:
        term, by = self._single(base)
        if by != 1 and (exponent.denominator > 1 or abs(exponent) > 20):
            term, by = term | self._term(by), Fraction(1)
        raised = frozenset((factor, power * exponent) for factor, power in term)
        return frozenset({(raised, by if by == 1 else by ** int(exponent))})


def _sum(items: Iterable[tuple[_Key, Fraction]]) -> frozenset[tuple[_Key, Fraction]]:
    totals: dict[_Key, Fraction] = {}
    for key, amount in items:
        totals[key] = totals.get(key, 0) + amount
    return frozenset(item for item in totals.items() if item[1])


def _is_constant(form: Form) -> bool:
    return all(term == _CONSTANT for term, _ in form)


def _bits(number: Fraction) -> int:
    return number.numerator.bit_length() + number.denominator.bit_length()


def _name(name: str) -> Node:
    return Node(VARIABLE, value=name)
