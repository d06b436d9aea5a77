"""What a table's columns hold, and whether they are cards at all."""

import re
from collections import Counter
from typing import NamedTuple

from cardwright.read.fields import OPTION, FieldRole, role_of

_TITLE_ROWS = 5
_DATUM = r"""(?ix) [-+(]?[$€£]?[\d.,'\ ]*\d(?:e[-+]?\d+)?\ ?[%€)]?    # a number
    | \d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b.* | \d\d:\d\d:\d\d.*             # a date or time
    | [^\s$\\]*(?:://|@|=|_|\.[a-z]|/\S*/)\S*                          # an address, a path or a variable
    | (?:0x|U\+)?(?=\D*\d)[\da-f]{4,} | true | false | n/?a | nan | null"""
_COLUMN_NAMES = """arabic chinese dutch english french german greek italian japanese korean latin polish
    portuguese russian spanish deutsch englisch español français italiano side concept topic item name
    description explanation example formula equation function derivative integral expression result theorem
    statement symbol quantity unit element country capital state event phrase word term definition meaning
    translation abbreviation acronym command problem solution question prompt response kanji reading column
    field tag tags notes category symptom diagnosis cause effect author title drug"""
_COLUMN_WORDS = frozenset(_COLUMN_NAMES.split())
_NAME = r"[^\W\d_]++(?:[ _]\w++){0,2}"
_PEOPLE = r"""(?ix) (?:first|last|given|family|full|user|sur|fore|vor|nach|student)[\ _-]?(?:names?|id|number)
    | students?|pupils?|e-?mail.*|phone|pr[ée]nom|apellidos?|cognome|sobrenome|achternaam|фамилия|姓名|学号"""
_OPTION_NAME = r"(?i)(?:(?:option|choice|answer)[ _]?)([a-h1-8])|([a-h])"
_DATA_HEADER = r"(?i)id|name|key|value|date|time|timestamp|year|label|count|file|path|version|[xy]"


class Columns(NamedTuple):
    names: list[str | None]
    """Empty for a field with no name; None for a column to ignore."""
    rows_above: int = 0


def read_header(options: dict[str, str], separator: str, rows: list[list[str]]) -> Columns | None:
    """From Anki's `#… column:` lines, or from a row that names a front and a back, perhaps under a title."""
    special = {int(value) - 1: key.split()[0] for key, value in options.items() if _is_column(key, value)}
    if special or "columns" in options:
        named = [_name(cell) for cell in options["columns"].split(separator)] if "columns" in options else []
        width = max([len(named), *map(len, rows)])
        return Columns([special.get(at, named[at] if at < len(named) else "") for at in range(width)])
    for index, cells in enumerate(rows[:_TITLE_ROWS]):
        names = _with_options([_name(cell) for cell in cells])
        roles = [role_of(name or "") for name in names]
        is_cloze = [cell.lower() for cell in cells[:2]] == ["text", "extra"]
        if (FieldRole.FRONT in roles and FieldRole.BACK in roles) or is_cloze:
            return Columns(names, index + 1)
    return None


def _with_options(names: list[str | None]) -> list[str | None]:
    """In `Question,A,B,C,Answer`, the column `A` is an option and not the back."""
    options = [re.fullmatch(_OPTION_NAME, name or "") for name in names]
    if sum(map(bool, options)) < 2 or not any(
        role_of(name or "") is FieldRole.BACK
        for name, option in zip(names, options, strict=True)
        if not option
    ):
        return names
    return [
        f"{OPTION}{option[1] or option[2]}" if option else name
        for name, option in zip(names, options, strict=True)
    ]


def _is_column(key: str, value: str) -> bool:
    return key.endswith(" column") and bool(re.fullmatch(r"\d{1,3}", value))


def _name(cell: str) -> str | None:
    """A row number is no id: it changes when rows move, and other files have the same."""
    name = re.sub(
        r"(?i)^(?:card |correct |right )?(front|back|question|answer)(?:[ _](?:side|text)| \(.*\))?$",
        r"\1",
        cell.strip('#:*" '),
    )
    if re.fullmatch("(?i)correct(?: option| choice)?", name):
        return "Answer"
    if name.lower() in ("", "id", "no", "no.", "nr"):
        return None
    return name.lower() if name.lower() in ("guid", "deck", "tags", "notetype") else name


def guess_columns(rows: list[list[str]], is_anki: bool, separator: str, is_table: bool) -> Columns | str:
    """For a table with no header that we know. Text in place of columns is a message, or empty for none."""
    if is_anki:
        return Columns([""] * max(map(len, rows), default=0))
    if _are_numbered(rows):
        rest = guess_columns([cells[1:] or [""] for cells in rows], is_anki, separator, is_table)
        return rest._replace(names=[None, *rest.names]) if isinstance(rest, Columns) else rest
    widths = Counter(max(at + 1 for at, cell in enumerate(cells) if cell) for cells in rows if any(cells))
    width = max(widths, key=lambda width: (width > 1, widths[width], -width), default=0)
    above = next((at for at, cells in enumerate(rows[:_TITLE_ROWS]) if any(cells[1:]) or _asks(cells)), 0)
    if _lists_people(rows[above:]):
        return ""
    above += _is_header(rows[above:])
    body = [cells for cells in rows[above:] if len(cells) > 1 and cells[1]]
    questions = sum(map(_asks, rows))
    if not is_table and not _is_regular_text(rows[above:], body, width, separator, questions):
        return ""
    if questions * 2 >= len(rows) - above and questions:
        return Columns([""] * max(width, 2), above)
    if not body or _is_data(body):
        return ""
    if width == 2:
        return Columns(["", ""], above)
    if (
        width == 3
        and all(re.fullmatch(r"[\w:/ -]{0,40}", "".join(cells[2:])) for cells in body)
        and _is_wordy(body)
    ):
        return Columns(["", "", "tags"], above)
    return "this table is not read as cards; if it holds some, head two columns `Front` and `Back`"


def _lists_people(rows: list[list[str]]) -> bool:
    """A class list: a header such as `Last name` over capitalised cells or addresses."""
    names = [at for cells in rows[:1] for at, cell in enumerate(cells) if re.fullmatch(_PEOPLE, cell)]
    below = [cell for cells in rows[1:] for at, cell in enumerate(cells) if at in names]
    return sum("@" in cell or not cell.islower() for cell in below) * 2 > len(below)


def _are_numbered(rows: list[list[str]]) -> bool:
    """Questions after a column of row numbers."""
    numbered = sum(len(cells) > 2 and cells[0].rstrip(".").isdigit() and _asks(cells[1:]) for cells in rows)
    return numbered * 2 > len(rows)


def _is_header(rows: list[list[str]]) -> bool:
    """Whether the first row is short names that name columns, or that are unlike the cells under them."""
    names = rows[0] if len(rows) > 1 else []
    if len(names) < 2 or not all(re.fullmatch(_NAME, name) for name in names[:2]):
        return False
    words = [re.findall(r"[^\W\d_]++", name.lower()) for name in names]
    known = [bool(set(name) & _COLUMN_WORDS) for name in words]
    if (
        all(known[:2])
        or any(known[2:])
        or (words[0][0] == words[1][0] and len(words[0][0]) > 2 and names[0][-2] in " _")
    ):
        return True
    body = [cells for cells in rows[1:] if len(cells) > 1]
    unlike = [_is_unlike(names[at], [cells[at] for cells in body]) for at in (0, 1)]
    if len(body) > 2 and ((any(known) and any(unlike)) or all(unlike)):
        return True
    return len(body) > 2 and sum(map(_asks, body)) >= len(body) * 0.75


def _is_unlike(name: str, cells: list[str]) -> bool:
    """Whether nearly all cells differ from the name in how they start (case, script, a sign), or are long."""

    def start(text: str) -> tuple[bool, bool, bool]:
        return text[:1].isupper(), text[:1].isalpha(), text[:1] < "\u0370"

    return sum(start(cell) != start(name) or len(cell) > 3 * len(name) + 9 for cell in cells) >= 0.9 * len(
        cells
    )


def _asks(cells: list[str]) -> bool:
    return "?" in cells[0][-3:] or "{{c" in cells[0]


def _is_regular_text(
    rows: list[list[str]], body: list[list[str]], width: int, separator: str, questions: int
) -> bool:
    """A text file is a table only if nearly every line is a row. Commas and semicolons are also prose."""
    if (
        len(body) < len(rows) * 0.9
        or not body
        or any(re.match(r"(?:\w{1,8}:|[-*•#>]|\d+\.|)$", cells[0]) for cells in body)
    ):
        return False
    is_even = sum(len(cells) == width for cells in body) >= len(body) * 0.9
    return is_even and (
        (questions * 2 >= len(body) and (len(body) > 1 or separator in "\t|"))
        or (separator in "\t|" and width == 2 and len(body) > 1)
    )


def _is_wordy(rows: list[list[str]]) -> bool:
    return sum(len(f"{cells[0]} {cells[1]}".split()) for cells in rows) >= 5 * len(rows)


def _is_data(rows: list[list[str]]) -> bool:
    """Numbers, dates, paths, and columns that repeat a few values. Sums and phrases may ask for a number."""
    fronts, backs = [cells[0] for cells in rows], [cells[1] for cells in rows]
    is_datum = re.compile(_DATUM).fullmatch

    def are_data(cells: list[str]) -> bool:
        return sum(len(cell) < 200 and bool(is_datum(cell)) for cell in cells) * 2 >= len(cells)

    if re.fullmatch(_DATA_HEADER, fronts[0]) or re.fullmatch(_DATA_HEADER, backs[0]) or are_data(fronts):
        return True
    if min(len(set(fronts)), len(set(backs))) * 2 < len(rows):
        return True
    asks_for_number = sum(
        len(front.split()) > 2 or bool(re.search(r"[+*×÷^$]|\d ?[-/x] ?\d", front)) for front in fronts
    )
    return are_data(backs) and (asks_for_number * 2 < len(rows) or not are_data(backs[:1]))
