"""A plot's labels are plain text. The little TeX that a teacher puts in one becomes Unicode."""

import re
import unicodedata

from cardwright.problems.errors import ProblemError
from cardwright.problems.placeholders import without_markup

MAX_LENGTH = 48
_SIGNS = {"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "pm": "±", "approx": "≈", "infty": "∞", "%": "%"}
_SIGNS |= {"cdot": "·", "times": "×", "circ": "°", "lambda": "λ", "Lambda": "Λ", "nabla": "∇"}
_SIGNS |= {name: name for name in ("sin", "cos", "tan", "exp", "ln", "log", "min", "max")}
_SMALL = {
    "^": str.maketrans("0123456789+-−nx°", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿˣ°"),
    "_": str.maketrans("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋"),
}


def plain_label(markdown: str) -> str:
    text = re.sub(r"\\(?:text|math[a-z]+)\{([^{}]*)\}", r"\1", without_markup(markdown))
    text = re.sub(r"\\([a-zA-Z]+|.?)", _sign, text)
    text = re.sub(r"([_^])(?:\{([^{}]*)\}|([-−]?\d+|\w|°))", _script, text)
    text = "".join(filter(str.isprintable, " ".join(text.split())))
    if len(text) > MAX_LENGTH:
        raise ProblemError(f"a label can have at most {MAX_LENGTH} characters; shorten it")
    return text


def _sign(command: re.Match[str]) -> str:
    name = command[1]
    try:
        return _SIGNS.get(name) or unicodedata.lookup(
            f"GREEK {'CAPITAL' if name.istitle() else 'SMALL'} LETTER {name}"
        )
    except KeyError:
        raise ProblemError(
            f"a label is plain text, and cannot show `{command[0]}`; type the sign itself"
        ) from None


def _script(found: re.Match[str]) -> str:
    small, text = _SMALL[found[1]], found[2] or found[3] or ""
    if all(ord(sign) in small for sign in text):
        return text.translate(small)
    return f"{found[1]}({text})" if found[2] and len(text) > 1 else found[1] + text
