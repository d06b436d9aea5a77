r"""Keeps formulas that could run code, cover the card or change other cards out of Anki.

MathJax takes a millisecond to read a formula, which is too long for every formula of a build. But it has
no way to put a command's name together, so a formula that spells out no powerful command and moves nothing
far is inert. Any other is judged by the tree and the picture that MathJax makes of it.
"""

import re
from functools import cache, lru_cache

from cardwright.libraries import why_missing
from cardwright.markup.errors import formula_error
from cardwright.markup.mathjax import Engine

LASTING_COMMANDS = (
    *("def", "let", "newcommand", "renewcommand", "newenvironment", "renewenvironment", "Newextarrow"),
    *("DeclareMathOperator", "definecolor", "mathtoolsset", "newtagform", "renewtagform", "usetagform"),
    *(f"DeclarePairedDelimiter{plural}{form}" for plural in ("", "s") for form in ("", "X", "XPP")),
)
"""Anki keeps one MathJax for a whole session, so what these set would hold for the cards that follow."""

_FREE_VALUE_COMMANDS = (
    *("href", "style", "class", "cssId", "mmlToken", "unicode", "require", "bbox", "enclose", "cancelto"),
    *("color", "textcolor", "colorbox", "fcolorbox", "cellcolor", "rowcolor", "columncolor"),
    *("cancel", "bcancel", "xcancel", "genfrac", "mathmakebox", "framebox", "xmathstrut", "MoveEqLeft"),
    *("overbracket", "underbracket", "skew", "shoveleft", "shoveright"),
)
"""These hand the author's text to the page as an address, a style or a size."""

_OVERLAPPING_COMMANDS = ("smash", "[a-z]*[lrc]lap", "moveleft", "moveright")
"""These may draw their contents without taking up the room."""

_POWERFUL = re.compile(
    rf"\\(?:{'|'.join(LASTING_COMMANDS + _FREE_VALUE_COMMANDS + _OVERLAPPING_COMMANDS)})(?![a-zA-Z])"
)
_PLAIN_USE = re.compile(
    r"\\(?:text)?color\{#?[a-zA-Z0-9]++\}|\\(?:[bx]?cancel|enclose\{box\}|(?:over|under)bracket)\{"
)
_EMS = {"em": 1, "ex": 0.43, "mu": 0.06, "px": 0.07, "pt": 0.1, "pc": 1.2, "mm": 0.28, "cm": 2.8, "in": 7.2}
_LENGTH = re.compile(rf"(-?(?:(?<!\d)\d++(?:[.,]\d*+)?+|[.,]\d++))\s*+({'|'.join(_EMS)})")
_TAKES_LENGTH = re.compile(
    r"\\(?:\\|cr|newline|begin|[rR]ule|Space|m?kern|[hm]s(?:kip|pace)|raise|lower|above|minCD)"
)
_STEP_BACK = re.compile(r"\\(?:!|neg[a-z]*space)")
_STEP_BACK_EMS = 0.3
_LONGEST_EMS = 12
_FURTHEST_BACK_EMS = 4
_CHEMISTRY = re.compile(r"\\(?:ce|pu)(?![a-zA-Z])")
_BRACE_OR_COMMAND = re.compile(r"\\.|[{}]", re.DOTALL)
_NOTABLE = re.compile(
    "|".join(each.pattern for each in (_POWERFUL, _TAKES_LENGTH, _STEP_BACK, _CHEMISTRY))
    + r"|\\(?:[]){}]|\Z)"
)
"""Where there is none of these, only a formula's braces matter."""
_ALL_BUT_BRACES = bytes(set(range(256)) - set(b"{}"))


def is_plain(tex: str) -> bool:
    """Whether the formula is inert and ends at its delimiter. Nearly all are, so this must be quick."""
    if _NOTABLE.search(tex):
        return is_inert(tex) and ends_at_delimiter(tex)
    return _braces_close(tex.encode(errors="replace").translate(None, _ALL_BUT_BRACES))


@lru_cache(maxsize=4096)
def _braces_close(braces: bytes) -> bool:
    return ends_at_delimiter(braces.decode())


def is_inert(tex: str) -> bool:
    if "\\" not in tex:
        return True
    # Chemistry is rewritten as TeX before it is read, which might join pieces into a command.
    if (chemistry := len(_CHEMISTRY.findall(tex))) and chemistry < tex.count("\\"):
        return False
    return not _POWERFUL.search(_PLAIN_USE.sub("{}", tex)) and _has_small_lengths(tex)


def _has_small_lengths(tex: str) -> bool:
    """Only negative lengths put one thing on top of another, so only they add up."""
    found = _LENGTH.findall(tex) if _TAKES_LENGTH.search(tex) else []
    lengths = [float(number.replace(",", ".")) * _EMS[unit] for number, unit in found]
    back = len(_STEP_BACK.findall(tex)) * _STEP_BACK_EMS - sum(min(length, 0) for length in lengths)
    return max(lengths, default=0) <= _LONGEST_EMS and back <= _FURTHEST_BACK_EMS


def ends_at_delimiter(tex: str) -> bool:
    """MathJax ends a formula at the first closing delimiter outside braces, which may not be ours."""
    depth = 0
    for token in _BRACE_OR_COMMAND.findall(tex + " "):
        if token == "{":
            depth += 1
        elif token == "}":
            depth = max(depth - 1, 0)
        elif token in (r"\)", r"\]") and not depth:
            return False
    return not depth and not (len(tex) - len(tex.rstrip("\\"))) % 2


def refuse_unsafe(tex: str, display: bool, written: str) -> None:
    """Raises `MarkupError` unless `tex` is safe. `written` is the formula as its source has it."""
    if is_inert(tex):
        return
    cause = _danger(tex, display) if ends_at_delimiter(tex) else "its braces or delimiters do not pair up"
    if cause:
        raise formula_error(written, cause, *_POWERFUL.findall(written))


@lru_cache(maxsize=4096)
def _danger(tex: str, display: bool) -> str | None:
    if missing := why_missing("quickjs", "judging it"):
        return missing
    cause: str | None = _engine().run("judge", [(tex, display)], LASTING_COMMANDS)[0].get("cause")
    return cause


@cache
def _engine() -> Engine:
    return Engine("formula_safety.js", draws=True)
