"""`question::answer` and `one side:::other side` on a line. Code and Dataview fields use `::` too."""

import re
from collections.abc import Iterator

from cardwright.model import Kind
from cardwright.read.note import BULLET, HEADING, TAKEN, Draft, Note, Section

_FIELD_NAMES = (
    r"tags?|up|down|next|prev(?:ious)?|parent|related|links?|alias(?:es)?|status|type|rating|source|authors?|url"
    r"|created|updated|modified|date|due|id|topics?|category|course|project|priority|collapsed|title|card-[\w-]++"
)
_NAMESPACES = r"std|boost|core|cv|torch|tf|base|stats|utils|dplyr|tidyr|ggplot2|purrr|self|super|crate"
_HINTS_NEEDED = 3


def find(note: Note) -> Iterator[Draft]:
    lines = [line for line in _lines(note) if _may_be_card(note, line)]
    plain = [line for line in lines if not _is_shaped_like_field(line)]
    if note.has_evidence or note.asks_for("inline") or _make_up_file(note, plain):
        yield from (_draft(note, line) for line in lines)
    else:
        _hint(note, plain)


def _lines(note: Note) -> Iterator[re.Match[str]]:
    separator = note.markers.pattern("separator", "two-way-separator")
    lead = rf"[ \t>]*+(?:{BULLET}(?:\[.\] )?|{HEADING})?+"
    line = rf"\n(?P<lead>{lead})(?P<front>(?:(?!{separator}).)++)(?P<separator>{separator})(?P<back>.*+)"
    return re.finditer(line, note.masked)


def _may_be_card(note: Note, line: re.Match[str]) -> bool:
    front, back = line["front"], line["back"]
    if "{{c" in line[0].lower() or back.count("}}") > back.count("{{") or TAKEN in line[0]:
        return False
    if note.pin_follows(line.end()):
        return True
    is_markup = front.startswith(("|", ".. ", "[!", "<")) or re.search(r"[\[(][\w -]*+$", front[-60:])
    if is_markup or back.startswith(":") or not (back.strip() or front.rstrip().endswith("?")):
        return False
    return not (_is_field(line) or _is_code(front, back, note.tagged))


def _is_shaped_like_field(line: re.Match[str]) -> bool:
    is_spaced = line["separator"] == "::" and line["back"].startswith(" ")
    return is_spaced and bool(re.fullmatch(r"[*_]*+[\w-]++(?: [\w-]++)?[*_]*+", line["front"]))


def _is_field(line: re.Match[str]) -> bool:
    name_or_value = rf"(?i:[*_]*+(?:{_FIELD_NAMES})[*_]*+)\n.*|.*+\n(?:[ ,]*+(?:\[\[[^\]]*+\]\]|#\S++|\d{{4}}-\d\d-\d\d.*))++"
    return _is_shaped_like_field(line) and bool(
        re.fullmatch(name_or_value, f"{line['front']}\n{line['back']}")
    )


def _is_code(front: str, back: str, is_tagged: bool) -> bool:
    """`std::sort`, `Vec::new()`, `a::b::c`, and in a file with no tag, any `a::b` inside a sentence."""
    if not (re.match(r"\w", front[-1]) and re.match(r"[\w~]", back)):
        return False
    if re.search(rf"\b(?:{_NAMESPACES})$", front[-10:]) or re.match(r"~?\w++(?:::|\(\)|<\w+>)", back):
        return True
    return not is_tagged and " " in front and bool(re.match(r"[a-z_]\w*+[ ,].*[.:]$", back))


def _make_up_file(note: Note, lines: list[re.Match[str]]) -> bool:
    """Lists of Perl modules and Haskell types are not cards."""
    pairs = sum(
        not re.fullmatch(r"\s*[A-Z]\w*::[A-Z]\w*(?: [-\d.].*)?|[a-z]\w* :: .*->.*", line[0].strip())
        for line in lines
    )
    if not pairs:
        return False
    text_lines = sum(block.masked.count("\n") + 1 for block in note.blocks() if not block.level)
    return len(lines) >= text_lines * 2 / 3 and pairs >= len(lines) / 2


def _draft(note: Note, line: re.Match[str]) -> Draft:
    start = line.start() + 1
    if "#" in line["lead"]:
        note.sections.append(Section(start, line["lead"].count("#"), ""))
    question, answer = (note.text[line.start(side) : line.end(side)].strip() for side in ("front", "back"))
    kind = Kind.TWO_WAY if line["separator"] in note.markers["two-way-separator"] else Kind.BASIC
    return Draft(start, line.end(), question, answer, kind=kind)


def _hint(note: Note, lines: list[re.Match[str]]) -> None:
    asking = [line for line in lines if line["front"].rstrip().endswith("?")]
    spaced = [line for line in lines if line["front"].endswith(" ") and not re.search("->|=>", line["back"])]
    if likely := asking or (spaced if len(spaced) >= _HINTS_NEEDED else []):
        remedy = 'add the tag #flashcards to the file, or `syntaxes = ["inline"]` to cardwright.toml'
        note.report(
            likely[0].start() + 1,
            f"`{likely[0]['separator']}` lines like this one are not read as cards; {remedy}",
        )
