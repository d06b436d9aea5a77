"""Where a character that Markdown would take as markup is plainly a mathematical sign."""

import re

from cardwright.markup.placeholders import INLINE, OPEN

NO_EMPHASIS = re.compile(
    r"\*(?:(?<=[a-zA-Z0-9)\]]\*)\**[a-zA-Z0-9(\[]|(?<=[a-zA-Z]\^\*)|(?<=\b[a-zA-Z]\*)(?!\*))|__(?=[a-z]+__)"
)
"""The stars of `2*3`, `x**2`, `x^*` and `x*`, and the bars of `__init__`, which cannot open emphasis."""

LEADING_SIGN = re.compile(
    rf">=|>\s*(?:{OPEN}0)?{INLINE}$|[>+*-]\s*(?:[-−.]?\d|$|[a-zA-Z]$)|#(?: of\b|$)|\d+[.)]\Z", re.MULTILINE
)
"""A side such as `> 0`, `- 3` or `42.`, which is no quotation or list."""
