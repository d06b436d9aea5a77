"""What a written solution says about its answers: the symbol of each, and which lettered part it is."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from cardwright.markup.spans import mask
from cardwright.problems.api import Answer
from cardwright.problems.placeholders import placeholders_in

_GREEK = "alpha|beta|gamma|delta|theta|kappa|lambda|mu|nu|rho|sigma|tau|phi|chi|omega|Sigma|Phi|Omega"
_LETTER = rf"(?:[a-zA-Z]|\\(?:{_GREEK}))"
_SCRIPT = rf"_(?:\w|\{{\w+\}}|{_LETTER})|\^[2*]|'"
_SYMBOL = rf"(?:{_LETTER}|\\(?:hat|bar|vec)(?: {_LETTER}|\{{{_LETTER}\}}))(?:{_SCRIPT}){{0,3}}(?:\([a-z]\))?"
_EQUATION = re.compile(rf"(?<![^\s(])\$({_SYMBOL}) ?= ?@(\w+)\$")
"""A whole formula that equates a lone symbol with a placeholder. A longer side could give the method away."""
_PART = re.compile(r"(?<![^\s*])\(([a-z])\)\**\s")


def as_the_solution_has_them(answers: Sequence[Answer], solution: str) -> list[Answer]:
    symbols = {name: f"${symbol}$" for symbol, name in _EQUATION.findall(solution)}
    order = _lettered(solution, [answer.name for answer in answers])
    return [
        answer._replace(stand_in=symbols.get(answer.name) or answer.stand_in or _as_symbol(answer.name))
        for answer in sorted(answers, key=lambda answer: order.index(answer.name))
    ]


def _as_symbol(name: str) -> str:
    """`b1` and `theta_0` stand for symbols with a subscript."""
    found = re.fullmatch(rf"(?:([a-zA-Z])|({_GREEK}))_?([0-9]+)", name)
    return "" if found is None else "${}_{{{}}}$".format(found[1] or f"\\{found[2]}", found[3])


def _lettered(solution: str, names: list[str]) -> list[str]:
    """The names in the order of (a), (b), …, if each letter is followed by just one answer that is new."""
    starts = list(_PART.finditer(mask(solution)))
    if "".join(start[1] for start in starts) != ascii_lowercase[: len(names)]:
        return names
    order: list[str] = []
    for start, end in zip(starts, [*(start.start() for start in starts[1:]), None], strict=False):
        shown = {found.subject for found in placeholders_in(solution[start.end() : end])}
        if len(new := shown.intersection(names).difference(order)) != 1:
            return names
        order += new
    return order
