"""Writes an expression as TeX, and as a formula of the `numbers` language."""

from collections.abc import Callable
from enum import IntEnum
from itertools import pairwise
from typing import Any, NamedTuple

import sympy

from cardwright.problems.composite import SYMBOL, Expression, parts_of

_NAMES = {"log": "ln", "asin": "arcsin", "acos": "arccos", "atan": "arctan", "gamma": "Gamma"}
_RAISED_BEFORE_BRACKET = ("sin", "cos", "tan", "sec", "csc", "cot", "sinh", "cosh", "tanh")
_ENCLOSING = {"exp": "e^{%s}", "abs": r"\left|%s\right|", "cbrt": r"\sqrt[3]{%s}", "sqrt": r"\sqrt{%s}"}


class Binding(IntEnum):
    """How tightly the outermost operation holds together."""

    SUM = 0
    PRODUCT = 1
    POWER = 2
    WHOLE = 3


class Text(NamedTuple):
    tex: str
    plain: str
    binding: Binding

    def at_least(self, binding: Binding) -> "Text":
        """In brackets if it holds together less tightly, or starts with a sign."""
        if self.binding >= binding and self.tex[0] != "-":
            return self
        return Text(_bracketed(self.tex), f"({self.plain})", Binding.WHOLE)


def write(value: Any, number: Callable[[Any], Text]) -> Text:
    if not isinstance(value, Expression):
        return number(value)
    if value.head == SYMBOL:
        return Text(sympy.latex(sympy.Symbol(value.parts[0])), value.parts[0], Binding.WHOLE)
    first, *rest = parts = [write(part, number) for part in value.parts]
    match value.head:
        case "+":
            tex = "".join(term.tex if term.tex[0] == "-" else f"+{term.tex}" for term in rest)
            plain = "".join(f" - {x.plain[1:]}" if x.plain[0] == "-" else f" + {x.plain}" for x in rest)
            return Text(first.tex + tex, first.plain + plain, Binding.SUM)
        case "*":
            return _product(parts)
        case "/":
            sign, top = _without_sign(first)
            if sign and len(factors := parts_of(value.parts[0], "*")) == 2 and factors[0] == -1:
                top = write(factors[1], number)  # With its sign in front, a numerator needs no brackets.
            plain = f"{top.at_least(Binding.PRODUCT).plain}/{rest[0].at_least(Binding.POWER).plain}"
            return Text(rf"{sign}\frac{{{top.tex}}}{{{rest[0].tex}}}", sign + plain, Binding.PRODUCT)
        case "^" if value.parts[1] == sympy.S.Half:
            return _function("sqrt", first)
        case "^":
            base, exponent = first.at_least(Binding.WHOLE), rest[0]
            tex = f"{base.tex}^{{{exponent.tex}}}"
            if (name := getattr(value.parts[0], "head", "")) in _RAISED_BEFORE_BRACKET:
                base = first
                if exponent.tex.isdigit():  # As in sin²(x).
                    tex = first.tex.replace(name, f"{name}^{{{exponent.tex}}}", 1)
            return Text(tex, f"{base.plain}^{exponent.at_least(Binding.WHOLE).plain}", Binding.POWER)
    return _function(value.head, first)


def _product(factors: list[Text]) -> Text:
    sign, first = _without_sign(factors[0])
    shown = [factor.at_least(Binding.PRODUCT) for factor in [first] * (first.tex != "1") + factors[1:]]
    tex = shown[0].tex
    for before, factor in pairwise(shown):
        same_base = before.binding < Binding.WHOLE or before.plain.isalpha()
        same_base = same_base and before.plain.partition("^")[0] == factor.plain.partition("^")[0]
        needs_dot = factor.tex[0].isdigit() or factor.tex.startswith(r"\frac") or same_base
        tex += (r"\cdot " if needs_dot else " " * tex[-1].isalpha()) + factor.tex
    return Text(sign + tex, sign + "*".join(factor.plain for factor in shown), Binding.PRODUCT)


def _function(name: str, argument: Text) -> Text:
    plain = f"{'ln' if name == 'log' else name}({argument.plain})"
    if name in _ENCLOSING:
        tex = _ENCLOSING[name] % argument.tex
    else:
        known = name in _NAMES or name in _RAISED_BEFORE_BRACKET
        tex = rf"\{_NAMES.get(name, name)}" if known else rf"\operatorname{{{name}}}"
        is_enclosed = argument.binding is Binding.WHOLE and argument.plain.startswith("abs(")
        tex += argument.tex if is_enclosed else _bracketed(argument.tex)
    return Text(tex, plain, Binding.WHOLE if name == "abs" else Binding.POWER)


def _without_sign(text: Text) -> tuple[str, Text]:
    if text.tex[0] != "-" or text.binding is Binding.SUM:
        return "", text
    return "-", Text(text.tex[1:], text.plain[1:], text.binding)


def _bracketed(tex: str) -> str:
    return rf"\left({tex}\right)" if r"\frac" in tex else f"({tex})"
