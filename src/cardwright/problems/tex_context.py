"""Fits a number into the TeX around it: no `+ -3`, no `-3^2` for (−3)², no `34` for 3 times 4."""

import re
from enum import Enum, auto
from typing import NamedTuple

from cardwright.problems.printing import Printed, Shape

HOLE = "\x00"
"""Stands for a placeholder in the TeX that `hole_contexts` reads."""


class After(Enum):
    """What a placeholder comes after."""

    OPENING = auto()
    """The start, a bracket, a relation: anything may follow as it is."""
    PLUS = auto()
    MINUS = auto()
    TIMES = auto()
    DIVIDE = auto()
    FUNCTION = auto()
    LARGE_OPERATOR = auto()
    """An integral, a sum or a limit, which reaches over a whole product."""
    OPERAND = auto()
    COMMAND = auto()
    """It is the argument of `^`, `_` or a command, and has no braces."""
    TEXT = auto()


def _commands(names: str) -> set[str]:
    return {f"\\{name}" for name in names.split()}


_GREEK = _commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi "
    "varphi chi psi omega ell hbar"
)
_OPENINGS = _commands(
    "le leq ge geq ne neq lt gt approx sim simeq equiv propto in notin to mapsto gets leftarrow rightarrow "
    "Rightarrow implies iff quad qquad mid langle lvert lVert lfloor lceil colon ll gg \\ { "
    "displaystyle textstyle hline"
)
_CLOSINGS = _commands("rangle rvert rVert rfloor rceil }")
_BARS = _commands("| vert Vert") | {"|"}
_INVISIBLE = _commands(", : ! left right big Big bigl bigr Bigl Bigr limits")
_WIDE_SPACES = {"\\ ", "\\;", "~"}
_TEXTS = _commands("text textrm textbf textit mbox ce pu tag begin color")
_ARGUMENTS = (
    dict.fromkeys(_commands("frac dfrac tfrac binom"), 2)
    | dict.fromkeys(_commands("sqrt hat bar vec tilde overline mathbf boldsymbol boxed end"), 1)
    | dict.fromkeys(_TEXTS | _commands("mathrm operatorname"), 1)
)
_STATES = (
    {"+": After.PLUS, "-": After.MINUS, "−": After.MINUS, "/": After.DIVIDE, r"\div": After.DIVIDE}
    | dict.fromkeys(_commands("cdot times pm mp") | {"*", "·", "×"}, After.TIMES)
    | dict.fromkeys(_OPENINGS | _TEXTS, After.OPENING)
    | dict.fromkeys(_GREEK | _CLOSINGS | set(_ARGUMENTS) - _TEXTS | {")", "]", "!", "'", HOLE}, After.OPERAND)
    | dict.fromkeys(_commands("mathrm operatorname"), After.FUNCTION)
    | dict.fromkeys(_commands("int iint oint sum lim"), After.LARGE_OPERATOR)
)

_STARTS_A_TERM = (After.OPENING, After.PLUS, After.MINUS, After.LARGE_OPERATOR)

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|(?:sin|cos|tan|log|ln|exp)\b|\S", re.DOTALL)
_NTH_ROOT = re.compile(r"\\sqrt\[([^\[\]]*+)\]")
_GAP = r"(?:\s|\\[,;:! ])*+"
_STYLE = re.compile(
    rf"\\(?:math[a-z]+|boldsymbol|bm|underline|underbrace|overbrace|(?:text)?color\{{[^{{}}]*+\}})(?=\{{{HOLE}\}})"
)
_POWER = re.compile(rf"{_GAP}(?:_(?:\w|\{{[^{{}}]*+\}}))?(?:\^(?!\s*+\{{?\\circ)|[²³]|!(?!=))")
_DIGIT = re.compile(r"(?:\s|\\[,:!])*+(?:[1-9]|0\.)")
# A coefficient of 1 is dropped only before these letters, as others may be units ("1 m").
# A wide space before the letter may part two formulas, so it does not match.
_VARIABLE = re.compile(
    r"(?:\s|\\,)*+(?=((?:[wxyzXYZ]+|\\(?:theta|lambda|pi))(?![a-zA-Z])(?:_\w|_\{\w+\})?)(\s*+=)?)"
)
_TERM_ENDS = r"(?:[-+=<>,.;&$)\]}]|\\(?:approx|right|end|[lgn]eq?(?![a-z])|q?quad|\\|[)\]]))"
_END_OF_TERM = re.compile(_GAP + _TERM_ENDS)
_EXPONENT = r"(?:\^(?:\w|\{[^{}]*+\}))?"
# Any letter is a variable in a sum of terms, as the t in `1 t^2 + 3 t` is.
_LETTER = re.compile(rf"\s*+(?=[a-zA-Z](?![a-zA-Z]){_EXPONENT}\s*+(?:(?P<sign>[-+])|{_TERM_ENDS}))")
_FUNCTION = re.compile(r"(?:\s|\\,)*+(?=\\(?:sin|cos|tan|ln|log|exp)(?![a-z])|e\^)")
_MONOMIAL = re.compile(
    rf"(?:(?:[a-zA-Z]|\\(?:theta|lambda))(?:_\w|_\{{\w+\}})?{_EXPONENT}\s*+)++(?={_TERM_ENDS})"
)
_AFTER_A_VARIABLE = re.compile(rf"(?<![a-zA-Z\\_^])[txyz]{_EXPONENT}\s*+(?=[-+]\s*+$)")
_SIGN = re.compile(rf"[-+]{_GAP}$")
GONE = "\x01"
"""Stands where a sum's first term was 0, until it is known what follows."""
_END_OF_BLANK = re.compile(r"\A(?:::[^{}]*+)?\}\}")
_PLUS = re.compile(rf"\+({_GAP})$")
_EQUALS = re.compile(rf"(?<![<>:!=])(?<!\\not)=({_GAP}-?(?:\\[a-z]+(?:\{{\w+\}})?\{{)?)$")
_THEN_EQUALS = re.compile(rf"^({_GAP})=(?!=) ?")


class _Group(NamedTuple):
    """The state outside a pair of braces, which is restored when they close."""

    state: After
    arguments: int
    in_text: bool
    bare: bool
    """Whether the braces only group, and are no command's argument."""


def hole_contexts(tex: str) -> list[tuple[After, bool]]:
    """For each `HOLE`: what it comes after, and whether it is alone in braces that do not show."""
    found = []
    state, arguments, in_text, opens_text = After.OPENING, 0, False, False
    groups: list[_Group] = []
    tex = _NTH_ROOT.sub(r"\\frac{\1}", tex)  # An nth root has two arguments, as a fraction has.
    tex = _STYLE.sub("", tex).replace(r"\left|", "(").replace(r"\left\|", "(")
    for match in _TOKEN.finditer(tex):
        token = match[0]
        if token == HOLE:
            alone = (
                bool(groups) and groups[-1].bare and tex[match.start() - 1 : match.end() + 1] == f"{{{HOLE}}}"
            )
            after = After.TEXT if in_text else After.COMMAND if arguments else state
            found.append((groups[-1].state if alone and not in_text else after, alone))
        if token == "{":
            groups.append(
                _Group(state, max(arguments - 1, 0), in_text, not arguments and state is not After.FUNCTION)
            )
            state, arguments, in_text = After.OPENING, 0, in_text or opens_text
        elif token == "}" and groups:
            inner = state
            state, arguments, in_text, bare = groups.pop()
            state = inner if bare else state
        elif token in ("^", "_"):
            arguments = 1
        elif arguments:
            arguments += _ARGUMENTS.get(token, 0) - 1
        elif token in _WIDE_SPACES:  # Numbers set apart like this may be a list rather than a product.
            state = After.FUNCTION if state is After.OPERAND else state
        elif token in _BARS:  # After an operand it may open or close, so a negative number needs brackets.
            state = After.FUNCTION if state in (After.OPERAND, After.FUNCTION) else After.OPENING
        elif token not in _INVISIBLE:
            state, arguments = _state_after(token), _ARGUMENTS.get(token, 0)
        opens_text = token in _TEXTS
    return found


def _state_after(token: str) -> After:
    if token in _STATES:
        return _STATES[token]
    if len(token) > 1:
        return After.FUNCTION
    return After.OPERAND if token.isalnum() else After.OPENING


def fit(value: Printed, before: str, after: After, following: str, alone: bool, hidden: bool) -> str:
    """`before`, the value and `following`, joined. `following` ends at the next placeholder."""
    tex = value.tex
    if after is After.TEXT:
        return before + value.plain + following
    if after is After.COMMAND:
        return f"{before}{{{tex}}}{following}"
    outside = _END_OF_BLANK.sub("", following) if hidden else following
    outside = outside[1:] if alone else outside
    negative = tex[0] == "-"
    is_zero = tex == "0" and not (value.rounded or hidden or alone)
    if is_zero and (without := _without_zero_term(before, after, following)) is not None:
        return without
    is_enclosed = before.endswith("|") and outside.startswith("|") and after is After.OPENING
    if (_needs_brackets(value, after, outside) and not is_enclosed) or (
        negative and after is After.PLUS and not _PLUS.search(before)
    ):
        tex = f"({tex})" if value.shape is Shape.DIGITS else rf"\left({tex}\right)"
    elif after is After.OPERAND and value.shape is Shape.TERM:
        tex = rf"\left({tex}\right)" if tex[0].isdigit() or tex.startswith(r"\frac") else tex
    elif after is After.OPERAND and value.shape is not Shape.ENCLOSED:
        tex = rf"\cdot {tex}"
    elif tex in ("1", "-1") and after in _STARTS_A_TERM and (term := _multiplied(before, after, following)):
        tex, following = tex[:-1], term
    if tex.startswith("-") and after is After.PLUS:
        before, tex = _PLUS.sub(r"-\1", before), tex[1:]
    if value.rounded:
        before = _EQUALS.sub(r"\\approx\1", before)
        following = _THEN_EQUALS.sub(r"\1\\approx ", following)
    if _DIGIT.match(_END_OF_BLANK.sub("", following) if hidden else following):
        tex += r"\cdot "
    return _joined(_joined(before, tex), following)


def _without_zero_term(before: str, after: After, following: str) -> str | None:
    """The text without `+0x`, or without the `+0` that ends a polynomial. Arithmetic keeps its zeros."""
    if monomial := _MONOMIAL.match(term := _multiplied(before, after, following)):
        following = term[monomial.end() :]
    elif not (_AFTER_A_VARIABLE.search(before) and _END_OF_TERM.match(following)) or ")" in following[:1]:
        return None
    if after in (After.PLUS, After.MINUS) and (sign := _SIGN.search(before)):
        rest = before[: sign.start()]
        return rest + GONE * bool(re.search(r"(?:^|[=(\[{$&,<>])\s*+$", rest)) + following
    return before + GONE + following if after is After.OPENING else None


def without_gaps(tex: str) -> str:
    """Mends the sums whose first terms are gone."""
    return re.sub(rf"{GONE}\s*+(?:\+\s*+|(?=-))", "", tex).replace(GONE, "0")


def _multiplied(before: str, after: After, following: str) -> str:
    """What follows, if the value is surely its coefficient, as it is not in `x=1 y=2`."""
    letter = _LETTER.match(following)
    if letter and (letter["sign"] or after in (After.PLUS, After.MINUS)):
        return following[letter.end() :]
    if function := _FUNCTION.match(following):
        return following[function.end() :]
    variable = _VARIABLE.match(following)
    return following[variable.end() :] if variable and not (variable[2] and _EQUALS.search(before)) else ""


def _joined(left: str, right: str) -> str:
    """A command must not run into a letter."""
    return f"{left} {right}" if left[-1:].isalpha() and right[:1].isalnum() else left + right


def _needs_brackets(value: Printed, after: After, following: str) -> bool:
    negative = value.tex[0] == "-"
    if _POWER.match(following):
        return negative or value.shape not in (Shape.DIGITS, Shape.ENCLOSED)
    if value.shape is Shape.SUM:
        return after not in (After.OPENING, After.PLUS) or not _END_OF_TERM.match(following)
    if negative:
        return after not in (After.OPENING, After.PLUS)
    has_factors = value.shape in (Shape.FRACTION, Shape.PRODUCT, Shape.TERM)
    return has_factors and after in (After.DIVIDE, After.FUNCTION)
