"""What may follow an answer's formula: its precision, unit, tolerance, points and the like."""

import re
from typing import Any

from cardwright.problems.api import Answer
from cardwright.problems.errors import ProblemError
from cardwright.problems.language.syntax import KEYWORDS, STRING
from cardwright.problems.printing import MAX_DIGITS

_AMOUNT = r"(?:\d{1,12}(?:\.\d{1,12})?|\.\d{1,12})(?:[eE]-?\d\d?)?"
_OPTIONS = {
    "digits": r"to (\d{1,3}) ?(?:(?:significant |sig\.? )?(?:digits?|figures?|figs?\.?)|s\.?f\.?)",
    "places": r"to (\d{1,3}) ?(?:decimal places?|decimals?|places?|d\.?p\.?)",
    "exact": r"as (?:a )?fraction|exactly",
    "within_percent": rf"within ({_AMOUNT}) ?%",
    "within": rf"within ({_AMOUNT})",
    "points": rf"worth ({_AMOUNT})(?: points?| marks?)?",
    "up_to_scale": r"up to scale",
    "up_to_constant": r"up to (?:a )?constant",
    "any_order": r"in any order",
    "unit": r"in (.{1,40})",
}
_STARTS = r"(?:to|within|worth|up to|in|as) |exactly\b"
_NO_KEYWORD = "".join(rf"(?<!\b{word})" for word in KEYWORDS)
# A formula never has two operands in a row, so an option is known even where `in` is one of its names.
_FIRST = re.compile(rf"""{STRING}|(?P<gap>(?<=[\w)\]"'”.]){_NO_KEYWORD},? )(?={_STARTS})""")
_NEXT = re.compile(rf"(?<!\bup)(?<!^in)(?<! in),? (?={_STARTS})")
_POWER = re.compile(r"\^(-?\d++)(?![./]\d)")
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_USAGE = "`to 3 digits`, `to 2 places`, `exactly`, `in kPa`, `within 2%`, `worth 3`, `up to scale`"


def split_options(text: str) -> tuple[str, dict[str, Any]]:
    """The text before the options, and the fields of an `Answer` that they set."""
    gap = next((found for found in _FIRST.finditer(text) if found["gap"]), None)
    if not gap:
        return text, {}
    fields: dict[str, Any] = {}
    for option in _NEXT.split(text[gap.end() :]):
        found = _read(option)
        if found.keys() & fields.keys():
            raise ProblemError(f"`{option}` conflicts with an option before it; keep one of them")
        fields |= found
    return text[: gap.start()], fields


def _read(option: str) -> dict[str, Any]:
    for field, pattern in _OPTIONS.items():
        if not (found := re.fullmatch(pattern, option)):
            continue
        if field in ("digits", "places", "exact"):
            least = int(field == "digits")
            if field != "exact" and not least <= int(found[1]) <= MAX_DIGITS:
                raise ProblemError(f"the precision must be from {least} to {MAX_DIGITS}")
            unset = {name: Answer._field_defaults[name] for name in ("digits", "places", "exact")}
            return unset | {field: field == "exact" or int(found[1])}
        if field == "unit":
            unit = found[1][1:-1] if re.fullmatch(STRING, found[1]) else found[1]
            return {
                field: unit if "$" in unit else _POWER.sub(lambda power: power[1].translate(_RAISED), unit)
            }
        if not found.groups():
            return {field: True}
        return {field: int(found[1]) if found[1].isdigit() else float(found[1])}
    raise ProblemError(f"cannot read `{option}`; after a formula, write options such as {_USAGE}")
