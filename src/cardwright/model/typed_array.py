"""Reads a typed vector, matrix, list or interval into cells. `templates/marking-array.js` is its twin."""

import re
from typing import NamedTuple

from cardwright.model.typed import tidied

_GROUP = r"[(\[{]_*[)\]}]"
_USUAL_ORDERS = "xyzw abcd 0123456789"


class TypedArray(NamedTuple):
    rows: list[list[str]]
    brackets: str
    factor: str
    """A fraction that stands in front, as it often does of an inverse."""


def read_array(text: str, decimal_comma: bool) -> TypedArray:
    """Reads `(1, 2)`, `<1, 2>`, `1 and 2`, `1 < x ≤ 2`, `[[1, 2], [3, 4]]`, `1 2; 3 4` and `1/5 [1 2]^T`."""
    plain = re.sub(r"^[<⟨](.*)[>⟩]$", r"(\1)", tidied(text).replace("+/-", "±").replace("<=", "≤"))
    plain = re.sub(r"(?i),? (?:and|or|to|&) ", ", ", re.sub("(?i)^between |^from ", "", plain))
    if half := re.fullmatch(r"[^\W\d_] ?(<|≤|>=?|≥)([^<≤>≥]+)", plain):
        ends = {"<": "(-inf, {})", "≤": "(-inf, {}]", ">": "({}, inf)"}.get(half[1], "[{}, inf)")
        plain = ends.format(half[2])
    if between := re.fullmatch(r"([^<≤]+)([<≤]) ?[^\W\d_]+ ?([<≤])([^<≤]+)", plain):
        low, left, right, high = between.groups()
        plain = f"{'(' if left == '<' else '['}{low}, {high}{')' if right == '<' else ']'}"
    plain, transposed = re.subn(r"([)\]])(?:\^?[Tt]|')$", r"\1", plain)
    factor = ""
    front = re.fullmatch(rf"([^,; ]+?) ?\*? ?({_GROUP})", _masked(plain))
    if front and "/" in plain[: front.end(1)]:
        factor, plain = plain[: front.end(1)], plain[front.start(2) :]
    plain, brackets = _unwrapped(plain)
    texts = _split(plain, ";")
    if re.fullmatch(rf"{_GROUP}(?:[, ]*{_GROUP})+", _masked(plain)):
        texts = [plain[slice(*group.span())] for group in re.finditer(_GROUP, _masked(plain))]
    rows = [_cells(_unwrapped(row)[0], decimal_comma, ";" in plain) for row in texts]
    if transposed and len({len(row) for row in rows}) == 1:
        rows = [list(column) for column in zip(*rows, strict=True)]
    return TypedArray(rows, brackets, factor)


def in_order_of_names(cells: list[str]) -> list[str]:
    """`y=3, x=2` is (2, 3). It gives no cells if the names have no usual order, as `m` and `c` have not."""
    named = [re.fullmatch(r"(\w*?)(\w) ?=(.+)", cell) for cell in cells]
    found = sorted((_USUAL_ORDERS.find(x[2].lower()), x[1], x[3].strip()) for x in named if x)
    places = [place for place, _, _ in found]
    is_run = bool(found) and places[0] >= 0 and places == list(range(places[0], places[0] + len(cells)))
    return [value for _, _, value in found] if is_run and len({stem for _, stem, _ in found}) == 1 else []


def _cells(row: str, decimal_comma: bool, has_semicolons: bool) -> list[str]:
    """Where commas are decimal, one between digits belongs to its number if something else parts entries."""
    if decimal_comma and (has_semicolons or " " in row):
        row = re.sub(r"([0-9]),(?=[0-9])", r"\1.", row)
    if "," in _masked(row):
        return _split(row, ",")
    return _split(re.sub(r" ?([-+]) | ?([*/^±=]) ?", r"\1\2", row), " ")


def _masked(text: str) -> str:
    """With `_` for everything inside brackets."""
    depth, masked = 0, ""
    for character in text:
        depth -= character in ")]}"
        masked += "_" if depth > 0 else character
        depth += character in "([{"
    return masked


def _split(text: str, separator: str) -> list[str]:
    pieces, start = [], 0
    for piece in _masked(text).split(separator):
        pieces.append(text[start : start + len(piece)].strip())
        start += len(piece) + 1
    return pieces


def _unwrapped(text: str) -> tuple[str, str]:
    return (text[1:-1].strip(), text[0] + text[-1]) if re.fullmatch(_GROUP, _masked(text)) else (text, "")
