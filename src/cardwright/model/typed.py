"""Reads what a learner typed. A text has one reading, which never depends on the right answer.

`templates/card-typed.js` does the same in the browser, and one table of cases tests both.
"""

import math
import operator
import re
import unicodedata
from collections.abc import Callable

_LONGEST_FORMULA = 200

_SUPERSCRIPT = re.compile("[⁻⁺]?[⁰¹²³⁴-⁹]+")
_MIXED_NUMBER = re.compile(r"[0-9]\s*[¼-¾⅐-⅞]")
_GROUP_GAP = re.compile(r"(?<=[0-9])[ '’](?=[0-9]{3}(?![0-9]| ?/))")
_TIMES_TEN = re.compile(r"(?:^([-+]?)|[x*])10\^[({]?([-+]?[0-9]+)[)}]?(?=%?$)")
_EITHER_COMMA = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")
_COMMA_GROUPS = re.compile(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{2,3})*,[0-9]{3}(\.[0-9]*)?")
_POINT_GROUPS = re.compile(r"[-+]?[1-9][0-9]{0,2}((\.[0-9]{3})+,[0-9]*|(\.[0-9]{3}){2,})")
_DECIMAL = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)(e[-+]?[0-9]+)?")

_CONSTANTS = {"pi": math.pi, "π": math.pi, "e": math.e}
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "√": math.sqrt,
    "ln": math.log,
    **{name: getattr(math, name) for name in ("sqrt", "cbrt", "exp", "log", "sinh", "cosh", "tanh")},
    **{name: getattr(math, name) for name in ("sin", "cos", "tan", "asin", "acos", "atan")},
}
_TOKEN = re.compile(rf"[0-9.,]+(?:e[-+]?[0-9]+)?|{'|'.join([*_FUNCTIONS, *_CONSTANTS])}|\S")
_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def read_words(text: str) -> str:
    """The text in a form that is the same however it is capitalised, spaced or ended."""
    words = re.sub(r"∞|\binfinity\b", "inf", _normalized(text)).removesuffix(".")
    return re.sub(r" ?([-+*/^=<>(),]) ?", r"\1", words).strip().removeprefix("+")


def read_number(text: str, percent: bool = False, decimal_comma: bool = False) -> float | None:
    """Reads 0.35, 0,35, 7/20, 3.5e-1, 35%, 12 500 and 5.4×10⁻⁶³.

    `%` means hundredths unless a percentage is asked for. `decimal_comma` settles only what could be
    two numbers, as 16,000 can. A single point is always a decimal point, since keys are printed so.
    """
    plain = _GROUP_GAP.sub("", _normalized(text))
    if re.search("[0-9] [0-9]", plain) or _MIXED_NUMBER.search(text):
        return None
    plain = _TIMES_TEN.sub(
        lambda found: f"e{found[2]}" if found[1] is None else f"{found[1]}1e{found[2]}",
        plain.replace(" ", ""),
    )
    top, slash, bottom = plain.removesuffix("%").partition("/")
    try:
        value = _decimal(top, decimal_comma) / (_decimal(bottom, decimal_comma) if slash else 1)
    except (ValueError, ZeroDivisionError):
        return None
    return _if_finite(value / 100 if plain.endswith("%") and not percent else value)


def read_formula(text: str, decimal_comma: bool = False) -> float | None:
    """The value of a closed form such as `2√3`, `pi/4` or `ln(2)^2`."""
    if len(text) > _LONGEST_FORMULA or _MIXED_NUMBER.search(text):
        return None
    formula = _Formula(_TOKEN.findall(_normalized(text)), decimal_comma)
    try:
        value = formula.sum()
    except (ValueError, ArithmeticError):
        return None
    return None if formula.next else _if_finite(value)


def read_rows(text: str, decimal_comma: bool = False) -> tuple[list[list[str]], str]:
    """The entries of `(1, 2)`, `[[1, 2], [3, 4]]` or `1 2; 3 4` by rows, and the outer brackets.

    Where commas are decimal, one between digits belongs to its number if something else parts the entries.
    """
    plain, brackets = _normalized(text), ""
    if plain.startswith(("(", "[")) and plain.endswith((")", "]")):
        plain, brackets = plain[1:-1].strip(), plain[0] + plain[-1]
    comma = ",(?![0-9])|(?<![0-9])," if decimal_comma and re.search("[; ]", plain) else ","
    rows = [row.strip("[] ") for row in re.split(r";|\] ?,? ?\[", plain)]
    return [re.split(comma if re.search(comma, row) else " ", row) for row in rows], brackets


def _normalized(text: str) -> str:
    text = unicodedata.normalize("NFKC", _SUPERSCRIPT.sub(r"^(\g<0>)", text)).lower().replace("**", "^")
    return " ".join(text.translate(str.maketrans("−–×·⋅⁄", "--***/")).split())


def _decimal(text: str, decimal_comma: bool) -> float:
    if _COMMA_GROUPS.fullmatch(text) and not (decimal_comma and _EITHER_COMMA.fullmatch(text)):
        text = text.replace(",", "")
    elif _POINT_GROUPS.fullmatch(text):
        text = text.replace(".", "")
    if not _DECIMAL.fullmatch(text := text.replace(",", ".")):
        raise ValueError(text)
    return float(text)


def _if_finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


class _Formula:
    """Evaluates tokens by recursive descent. Raises `ValueError` at one that does not fit."""

    def __init__(self, tokens: list[str], decimal_comma: bool) -> None:
        self._tokens, self._decimal_comma = iter(tokens), decimal_comma
        self.next = next(self._tokens, "")

    def _take(self) -> str:
        taken, self.next = self.next, next(self._tokens, "")
        return taken

    def sum(self) -> float:
        value = self._product()
        while self.next in ("+", "-"):
            value = _OPERATORS[self._take()](value, self._product())
        return value

    def _product(self) -> float:
        value = self._power()
        while self.next in ("*", "/", "(", *_FUNCTIONS, *_CONSTANTS):
            value = _OPERATORS[self._take() if self.next in _OPERATORS else "*"](value, self._power())
        return value

    def _power(self) -> float:
        if self.next in ("+", "-"):
            return float(_OPERATORS[self._take()](0, self._power()))
        base = self._atom()
        if self.next != "^":
            return base
        self._take()
        return math.pow(base, self._power())

    def _atom(self) -> float:
        token = self._take()
        if token in _FUNCTIONS:
            return _FUNCTIONS[token](self._atom())
        if token != "(":
            return _CONSTANTS.get(token) or _decimal(token, self._decimal_comma)
        value = self.sum()
        if self._take() != ")":
            raise ValueError(token)
        return value
