"""Finds a placeholder in a card that has no `numbers` block to fill it."""

import re

from cardwright.markup.spans import SpanKind, kind_of, split

# TeX has at signs of its own, in the columns of an array, in diagrams and in commands' names.
_IN_MATH = r"(?<![\w@\\}])@(?:\{[^{}\n]++\}|[^\W\d_]\w*+)"
_TEX_OWN = r"\\begin\{(?:array|tabular|CD)\}|\\xymatrix"
_FORMULA = r"(?<![\w@\\])@\{[\w ()\[\].]++[-+*/^][^{}\n]++\}"
_DEFINED = r"(?m)^[ \t]*+(?:(\w++) ?~ ?\w++\(|answer (\w++) ?=)"


def unfilled_placeholder(text: str) -> str:
    """The first that is surely one, unlike an address, a handle or code; or nothing."""
    prose, spans = split(text)
    words = " ".join(prose)
    math = " ".join(x for x in spans if kind_of(x) is SpanKind.MATH and not re.search(_TEX_OWN, x))
    fences = "\n".join(span for span in spans if kind_of(span) is SpanKind.FENCE)
    defined = {drawn or answer for drawn, answer in re.findall(_DEFINED, fences)}
    named = (f"@{name}" for name in re.findall(r"(?<![\w@])@(\w++)", words) if name in defined)
    found = re.search(_IN_MATH, math) or re.search(_FORMULA, words)
    return found[0] if found else next(named, "")
