"""Decides which answers of a variant its `check` lines really verify, to the digits asked for."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import partial

from cardwright.problems.agreement import LOOSEST, accepted_range, half_unit
from cardwright.problems.api import Answer
from cardwright.problems.composite import SYMBOL, Expression
from cardwright.problems.errors import CheckFailed, TooMuchWork, Undefined, Unsure, on_line
from cardwright.problems.language.arrays import Array, Value, components, symbols_in, with_entry
from cardwright.problems.language.checking import UNSETTLED, Checker
from cardwright.problems.language.compiling import Step
from cardwright.problems.language.evaluation import Scope
from cardwright.problems.language.numeric import Budget
from cardwright.problems.language.routes import Routes
from cardwright.problems.language.solving import corrections
from cardwright.problems.language.symbolic import Symbolic
from cardwright.problems.language.syntax import EXACT, NUMBER, VARIABLE, Node
from cardwright.problems.language.wider import Expressions
from cardwright.problems.printing import Precision, is_count, print_value
from cardwright.problems.values import exact, from_binary, is_infinite, magnitude, real, to_float

_STEPS_PER_VARIANT = 250_000
_STEPS_AFTER_A_DOUBT = 20_000
"""Fewer, so that a hopeless check does not take long in every variant."""


class Verifier:
    def __init__(self, routes: Routes) -> None:
        self._routes, self._checker = routes, Checker(Budget(), routes.symbols_in)
        self.reasons: dict[str, tuple[str, int]] = {}
        """For each answer, why it first went unverified, and the line to blame."""

    def verify(self, values: dict[str, Value]) -> list[str]:
        """The verified answers. Raises `CheckFailed`."""
        variant = _Variant(self._routes, values, self._checker)
        verified = variant.verify()
        for name in self._routes.answers.keys() - verified - self.reasons.keys():
            self.reasons[name] = self._routes.why_unverified(name, verified, variant.doubts)
        self._checker.budget.earn(_STEPS_AFTER_A_DOUBT if variant.doubts else _STEPS_PER_VARIANT)
        return [name for name in self._routes.answers if name in verified]


class _Variant:
    def __init__(self, routes: Routes, values: dict[str, Value], checker: Checker) -> None:
        self._routes, self._checker, self._m = routes, checker, Symbolic(checker.budget)
        self._keys = values
        self._values = dict(values)
        """Once verified, a value is replaced by its check's, so that its small error is not passed on."""
        digits = [
            magnitude(number / half) + 1
            for name, answer in routes.answers.items()
            for number in _numbers(values[name])
            if isinstance(number, Fraction) and (half := half_unit(answer, number))
        ]
        checker.ask_for(max(digits, default=0))
        self.doubts: dict[Step, str] = {}
        """The checks that could not be decided, with the cause."""

    def verify(self) -> set[str]:
        """The names of the answers and intermediate values that are verified."""
        routes = self._routes
        for check in routes.checks:
            with self._deciding([check]):
                if failure := self._checker.failure(check.tree, self._values):
                    raise CheckFailed(f"the check fails: {failure}")
        verified = routes.confirmed | {
            name for name in routes.steps_to_check if self._is_pinned(name, routes.second_routes[name])
        }
        while waiting := [name for name in routes.answers if name not in verified]:
            found = [name for name in waiting if self._is_pinned(name, routes.usable(name, verified))]
            if not (found := found or self._pinned_together(waiting, verified)):
                break
            verified.update(found)
        for name in waiting:  # A check that cannot verify an answer can still show it to be wrong.
            self._is_pinned(
                name, [check for check in routes.checks if routes.answers_in[check] - verified == {name}]
            )
        return verified

    @contextmanager
    def _deciding(self, checks: Sequence[Step]) -> Iterator[None]:
        try:
            with on_line(checks[0].line.number):
                yield
        except (Unsure, TooMuchWork) as error:
            self.doubts |= dict.fromkeys(checks, error.message)

    def _is_pinned(self, name: str, checks: Sequence[Step]) -> bool:
        """Whether the checks leave the value no room to be wrong. Raises `CheckFailed` if it is."""
        checks = [check for check in checks if check not in self.doubts]
        if name in self._routes.answers and self._routes.answers[name].symbols:
            if any(self._routes.symbols_in(check.tree) for check in checks):
                with self._deciding(checks):
                    return all(self._rejects(checks, name, wrong) for wrong in self._other_expressions(name))
            return False
        direct = [check for check in checks if self._routes.is_direct(name, check)]
        others = [check for check in checks if check not in direct]
        pinned = False
        for check in direct:
            with self._deciding([check]):
                self._compare(name, check)
                pinned = True
        if others and (name in self._routes.answers or not pinned):
            with self._deciding(others):
                solved = self._solve([name], [check for check in others if check.tree.head == "=="])
                if solved and name not in self._routes.answers:
                    return not any(solved[name])  # A gap could be due to this value or to an answer.
                pinned = bool(solved) or pinned or self._rejects_neighbours(name, others)
        return pinned

    def _pinned_together(self, waiting: list[str], verified: set[str]) -> list[str]:
        unknowns = {name for name in waiting if _is_finite(self._values[name])}
        unknowns -= {name for name in waiting if self._routes.answers[name].symbols}
        equations = [
            check
            for check in self._routes.checks
            if check.tree.head == "==" and check not in self.doubts
            if (names := self._routes.answers_in[check] - verified) and names <= unknowns
            if all(check in self._routes.usable(name, verified | names) for name in names)
        ]
        if len(unknowns) > 1 and equations:
            with self._deciding(equations):
                gaps = [gap for x in equations for gap in self._checker.gaps(x.tree, self._values, False)]
                if len(gaps) > 1:  # One number cannot fix two, and finding that out by trial is slow.
                    return list(self._solve(sorted(unknowns), equations))
        return []

    def _compare(self, name: str, check: Step) -> None:
        """Judges a value by the other side of `name == …`, once that is known well enough."""
        numbers, before = _numbers(self._values[name]), None
        side = self._routes.other_side(name, check)
        negligible = 10.0 ** -(self._checker.digits // 2)
        for sides in self._checker.ever_finer(check.tree, self._values):
            pairs = sides.pairs
            if len(pairs) > len(numbers):  # The value is real, and the other side complex in form only.
                nonzero = (pair for pair in pairs if pair[1 - side])
                pairs = [next(nonzero) if number else (0, 0) for number in numbers]
            # Zeros and infinities, which have no digits, were matched when the check was first run.
            gaps = [
                from_binary(pair[side] - pair[1 - side])
                if number
                and isinstance(number, Fraction)
                and abs(pair[0] - pair[1]) > max(1000 * sides.error, negligible) * abs(pair[0])
                else Fraction(0)
                for number, pair in zip(numbers, pairs, strict=True)
            ]
            if not any(gaps) or (
                before and all(abs(x - y) <= abs(x) / 100 or not x for x, y in zip(gaps, before, strict=True))
            ):
                self._correct(name, gaps)
                return
            before = gaps
        raise Unsure(UNSETTLED)

    def _solve(self, names: list[str], equations: Sequence[Step]) -> dict[str, list[Fraction]]:
        if not (equations and all(_is_finite(self._values[name]) for name in names)):
            return {}
        trees = [equation.tree for equation in equations] + list(self._scales(names))
        try:
            solved = corrections(names, trees, self._values, partial(self._shifted, equations), self._checker)
        except (Undefined, Unsure):  # As when an equation takes only whole numbers.
            return {}
        for name in solved.keys() & self._routes.answers.keys():
            self._correct(name, solved[name])
        return solved

    def _scales(self, names: list[str]) -> Iterator[Node]:
        """Where any multiple is right, an equation that fixes the largest entry at its value."""
        for name in names:
            value, answer = self._values[name], self._routes.answers.get(name)
            if answer and answer.up_to_scale and isinstance(value, Array):
                sizes = [math.hypot(*map(to_float, _numbers(entry))) for entry in value.entries]
                place = divmod(at := sizes.index(max(sizes)), value.columns)
                indices = (Node(NUMBER, value=Fraction(index + 1)) for index in place)
                entry = Node("x[]", (Node(VARIABLE, value=name), *indices))
                yield Node("==", (entry, Node(EXACT, value=value.entries[at])))

    def _other_expressions(self, name: str) -> Iterator[Value]:
        """Wrong answers that checks are apt to miss: off by a factor, a constant, or a term in a symbol."""
        value, answer, m = self._values[name], self._routes.answers[name], Expressions(self._m)
        symbols = [Expression(SYMBOL, symbol) for symbol in sorted(symbols_in(value)) or answer.symbols]
        for at, entry in enumerate(components(value)):
            terms = [*symbols, *[m.number(1)] * (not answer.up_to_constant), *[entry] * (entry != 0)]
            yield from (with_entry(value, at, m.add(entry, term)) for term in terms)

    def _correct(self, name: str, amounts: list[Fraction]) -> None:
        """Adopts the second route's value, and fails the check if that would give another key."""
        for at, amount in enumerate(amounts):
            if not amount:
                continue
            number = Fraction(_numbers(self._keys[name])[at])
            found = Fraction(_numbers(self._values[name])[at]) + amount
            if answer := self._routes.answers.get(name):
                low, high = accepted_range(answer, number)
                if not low <= found <= high:
                    shown = Precision(max(3, magnitude(number / (found - number)) + 3))
                    ours, theirs = (print_value(exact(x), shown).plain for x in (number, found))
                    both = f"`{name}` is {ours}, but the check gives {theirs}"
                    raise CheckFailed(f"the check fails in the digits asked for: {both}")
            try:
                self._values = self._shifted(
                    self._routes.checks, self._values, name, at, amount, with_answers=False
                )
            except Undefined:
                raise Unsure(f"it gives `{name}` only roughly") from None

    def _rejects_neighbours(self, name: str, checks: Sequence[Step]) -> bool:
        """Whether the checks fail for the nearest wrong values. This serves where they cannot be solved."""
        value = self._values[name]
        if isinstance(value, str | bool):
            return self._rejects(checks, name, f"not {value}" if isinstance(value, str) else not value)
        # An error in one entry could make up for an error in another, as under `sum(p) == 1`.
        return sum(not is_infinite(entry) for entry in components(value)) <= 1 and all(
            self._rejects(checks, name, with_entry(value, at, wrong))
            for at, entry in enumerate(components(value))
            for wrong in self._neighbours(name, entry)
        )

    def _neighbours(self, name: str, entry: Value) -> Iterator[Value]:
        if isinstance(number := real(entry), float):
            yield -entry
            return
        if is_count(number):
            yield from (entry - 1, entry + 1)
            if self._routes.is_rounded(name):
                return
        answer = self._routes.answers.get(name, Answer(name))
        yield from map(
            exact, accepted_range(answer, number) if half_unit(answer, number) else (-LOOSEST, LOOSEST)
        )

    def _rejects(self, checks: Sequence[Step], name: str, wrong: Value) -> bool:
        try:
            values = self._changed(checks, self._values, name, wrong)
            # Near a double root, a wrong value parts the sides too little to fail the check outright.
            has_gap = self._checker.has_gap
            return any(
                self._checker.failure(tree, values)
                or (tree.head == "==" and has_gap(tree, values) and not has_gap(tree, self._values))
                for tree in (check.tree for check in checks)
            )
        except Undefined:
            return True

    def _shifted(
        self,
        checks: Sequence[Step],
        values: dict[str, Value],
        name: str,
        at: int,
        amount: Fraction,
        with_answers: bool = True,
    ) -> dict[str, Value]:
        value = values[name]
        moved = self._m.add(components(value)[at], self._m.number(amount))
        return self._changed(checks, values, name, with_entry(value, at, moved), with_answers)

    def _changed(
        self,
        checks: Sequence[Step],
        values: dict[str, Value],
        name: str,
        value: Value,
        with_answers: bool = True,
    ) -> dict[str, Value]:
        """The values that the checks would see if this one were different.

        A slip in an intermediate value would reach the answers too, whereas each answer is judged apart.
        """
        values = {**values, name: value}
        self._m.budget.spend(len(values))
        for step in self._routes.steps_between(
            name, checks, with_answers and name not in self._routes.answers
        ):
            values[step.names[0]] = Scope(self._m, values).evaluate(step.tree)
        return values


def _numbers(value: Value) -> list[Fraction | float]:
    return [real(entry) for entry in components(value) if not isinstance(entry, Expression)]


def _is_finite(value: Value) -> bool:
    return bool(_numbers(value)) and not any(map(is_infinite, components(value)))
