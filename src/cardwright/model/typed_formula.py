"""Reads a typed formula into a tree, and never runs it. `templates/marking-formula.js` is its twin."""

import math
import re
from collections.abc import Sequence

from cardwright.model.term import CONSTANTS, Call, Term, evaluate, leaves
from cardwright.model.typed import MIXED_NUMBER, read_decimal, read_number, tidied

_MOST_TOKENS = 200
_TRIGONOMETRY = ("sin", "cos", "tan", "sinh", "cosh", "tanh")
_FUNCTIONS = {
    **{name: name for name in (*_TRIGONOMETRY, "sec", "csc", "cot", "sqrt", "cbrt", "exp", "ln", "abs")},
    **{prefix + name: f"a{name}" for name in _TRIGONOMETRY for prefix in ("a", "arc")},
    "√": "sqrt",
    "root": "sqrt",
    "∛": "cbrt",
    "cosec": "csc",
    "log": "ln",
    "log_10": "log10",
    "log_2": "log2",
}
_GREEK = dict(
    zip(
        "αβγδεθλμπρστφω",
        "alpha beta gamma delta epsilon theta lambda mu pi rho sigma tau phi omega".split(),  # noqa: SIM905
        strict=True,
    )
)
_CLOSERS = {"(": ")", "[": "]", "{": "}", "|": "|"}
# A power of ten needs a point, so that 2e-1 is one less than twice e.
_NUMBER = r"[0-9]*[.,][0-9.,]*(?:e[-+]?[0-9]+)?|1e[-+]?[0-9]+|[0-9]+(?:e[0-9]+)?"
_HUGE = 2.0**200


def read_formula(
    text: str, symbols: Sequence[str] = (), decimal_comma: bool = False, greedy: str = ""
) -> Term | None:
    """Reads `2x sin(3x)`, `e^(2x)`, `2√3` or `ln|x|`. Case counts only between two symbols.

    An operator in `greedy` takes a product as if it had brackets: `^` as in `e^2x`, and `/` as in `1/2x`.
    """
    plain = re.sub(r"(?i)log(?=(?:10|2) ?\()", "log_", tidied(text)).replace("\\", " ")
    names = {spelling.lower(): name for name in (*CONSTANTS, *symbols) for spelling in _spellings(name)}
    names |= {name: name for name in symbols}
    words = sorted({*names, *_FUNCTIONS}, key=len, reverse=True)
    found = re.findall(rf"(?i){_NUMBER}|{'|'.join(map(re.escape, words))}|\S", plain)
    if len(found) > _MOST_TOKENS or MIXED_NUMBER.search(text):
        return None
    tokens = [token if token in symbols else token.lower() for token in found]
    parser = _Parser(tokens, names, decimal_comma, greedy)
    try:
        term = parser.sum()
    except (ValueError, RecursionError):
        return None
    return None if parser.next else term


def read_value(
    text: str, percent: bool = False, decimal_comma: bool = False, greedy: str = ""
) -> complex | None:
    """A number, a closed form such as `pi/4`, or either of them in the form x + yi."""
    term = read_formula(text, ("i", "j"), decimal_comma, greedy)
    if term is None:
        return read_number(text, percent, decimal_comma)
    if not _is_linear(term):
        return None
    # As `i` is only ever multiplied by real numbers, two real evaluations give both parts.
    real, far = (evaluate(term, {"i": size, "j": size}) for size in (0.0, _HUGE))
    return None if math.isnan(real + far) else complex(real, (far - real) / _HUGE)


def _is_linear(term: Term) -> bool:
    if not isinstance(term, Call) or term.function == "name":
        return True
    with_i = [at for at, argument in enumerate(term.arguments) if {"i", "j"} & {*leaves(argument)}]
    allowed = {"+": True, "-": True, "*": len(with_i) == 1, "/": with_i == [0]}.get(term.function, False)
    return not with_i or (allowed and all(map(_is_linear, term.arguments)))


def _is_constant(term: Term) -> bool:
    return not math.isnan(evaluate(term, {}))


def _spellings(name: str) -> list[str]:
    return [name, *(letter for letter, spelled in _GREEK.items() if spelled == name)]


class _Parser:
    """Recursive descent. Raises `ValueError` at a token that does not fit."""

    def __init__(self, tokens: list[str], names: dict[str, str], decimal_comma: bool, greedy: str) -> None:
        self._tokens, self._names, self._decimal_comma = iter(tokens), names, decimal_comma
        self._last, self.next = "", next(self._tokens, "")
        self._closer, self._greedy = "", greedy

    def _take(self) -> str:
        self._last, self.next = self.next, next(self._tokens, "")
        return self._last

    def sum(self) -> Term:
        term = self._product()
        while self.next in ("+", "-"):
            term = Call(self._take(), (term, self._product()))
        return term

    def _product(self) -> Term:
        term = self._power()
        while self.next in ("*", "/") or self._starts_factor():
            operator = self._take() if self.next in ("*", "/") else "*"
            factor = self._power()
            while operator in self._greedy and self._starts_factor():
                factor = Call("*", (factor, self._power()))
            term = Call(operator, (term, factor))
        return term

    def _starts_factor(self) -> bool:
        """A number does so only after a bracket, since `x2` may be meant as a square."""
        if self.next in _CLOSERS:
            return not self.next == self._closer == "|"
        is_number = re.match("[0-9]", self.next) is not None
        return self.next in self._names or self.next in _FUNCTIONS or (is_number and self._last == ")")

    def _power(self) -> Term:
        if self.next in ("+", "-"):
            return Call(self._take(), (self._power(),))
        base = self._atom()
        if self.next != "^":
            return base
        is_greedy = self._take() in self._greedy and _is_constant(base)
        return Call("^", (base, self._argument("") if is_greedy else self._power()))

    def _atom(self) -> Term:
        token = self._take()
        if token in self._names:
            return Call("name", (self._names[token],))
        if token in _FUNCTIONS:
            return self._function(_FUNCTIONS[token])
        if token not in _CLOSERS:
            return read_decimal(token, self._decimal_comma)
        outer, self._closer = self._closer, _CLOSERS[token]
        term = self.sum()
        if self._take() != self._closer:
            raise ValueError(token)
        self._closer = outer
        return Call("abs", (term,)) if token == "|" else term

    def _function(self, name: str) -> Term:
        """`sin^2 x` is a square, and `sin^-1 x` the inverse."""
        if self.next != "^":
            return Call(name, (self._argument(name),))
        self._take()
        power = Call(self._take(), (self._atom(),)) if self.next == "-" else self._atom()
        if name in _TRIGONOMETRY and evaluate(power, {}) == -1:
            return Call(f"a{name}", (self._argument(name),))
        return Call("^", (Call(name, (self._argument(name),)), power))

    def _argument(self, function: str) -> Term:
        """Without brackets, a root takes one thing; others take a coefficient too, as in `sin 2πx`."""
        if self.next in _CLOSERS or function in ("sqrt", "cbrt"):
            return self._atom()
        term = self._power()
        while self.next in self._names and _is_constant(term):
            term = Call("*", (term, self._power()))
        return term
