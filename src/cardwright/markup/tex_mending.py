r"""Respells TeX whose meaning is plain, but which Anki's MathJax would garble without a sign.

It reads `50%` as the start of a comment, shows the backslash of `\text{50\%}`, and ignores a `\\` that
is in no environment. What is left as it is here, `check` reports.
"""

import re

_TEXT = r"\\(?:text(?:rm|up|normal|it|bf|sf)?|[mh]box)(?![a-zA-Z])"
_PLAIN_TEXT = rf"{_TEXT}\s*+\{{(?:[^{{}}$\\]++|\\[^{{}}$(])*+\}}"
_TEXT_OR_PERCENT = rf"(?s)(?P<text>{_PLAIN_TEXT})|\\.|%"
_READS_SIGNS_ITSELF = rf"(?!{_PLAIN_TEXT}){_TEXT}|\\(?:texttt|fbox|verb|href|style|bbox|mmlToken|tag|ce|pu)\b"
_NESTING = (
    r"(?s)(?P<in>\{|\\(?:begin|left)(?![a-zA-Z]))|(?P<out>\}|\\(?:end|right)(?![a-zA-Z]))|\\.|%.*?(?:\n|\Z)"
)
_ENDS_A_TERM = r"(?:\d[ \t]*|[^\s{},\\])\Z"


def mend(tex: str) -> str:
    """Exactly `tex`, if MathJax shows that as it is meant."""
    if ("%" in tex or r"\text" in tex or "box" in tex) and not re.search(_READS_SIGNS_ITSELF, tex):
        has_lines = "\n" in tex
        tex = re.sub(_TEXT_OR_PERCENT, lambda found: _respelled(found, has_lines), tex)
    if "\\\\" in tex and r"\verb" not in tex and _has_loose_line_break(tex):
        return f"\\displaylines{{{tex}\n}}" if "%" in tex else rf"\displaylines{{{tex}}}"
    return tex


def _respelled(found: re.Match[str], has_lines: bool) -> str:
    if found["text"]:
        return re.sub(r"\\(?:([%&_# ])|.)", lambda escape: escape[1] or escape[0], found[0])
    if found[0] != "%":
        return found[0]
    # Only a sign that stands apart, in a formula of several lines, is meant to start a comment.
    before = found.string[max(found.start() - 20, 0) : found.start()]
    return "%" if has_lines and not re.search(_ENDS_A_TERM, before) else r"\%"


def _has_loose_line_break(tex: str) -> bool:
    depth, tex = 0, tex.strip()
    for token in re.finditer(_NESTING, tex):
        depth += bool(token["in"]) - bool(token["out"])
        if token[0] == "\\\\" and not depth and token.start() and token.end() < len(tex):
            return True
    return False
