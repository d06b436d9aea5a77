"""Takes the questions of a file, one shape of item after another."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache

from msgspec.structs import replace

from cardwright.model import Kind
from cardwright.read.account import account_for_rest
from cardwright.read.blanks import BOLD, UNDERLINE, convert_blanks, has_blanks
from cardwright.read.cues import has_cues
from cardwright.read.document import TAKEN, Document, RawCard, Section, heading_title
from cardwright.read.folds import UNCLOSED, find_folds
from cardwright.read.labels import FILL_IN, VERDICT, Role
from cardwright.read.lines import Line, split_lines
from cardwright.read.names import deck_name
from cardwright.read.questions.guessed import guessed_blocks, guessed_items
from cardwright.read.questions.item import ANSWERS, Item
from cardwright.read.questions.keys import find_keyed
from cardwright.read.questions.learned import learn_labels
from cardwright.read.questions.marked import marked_items
from cardwright.read.questions.shapes import (
    by_block,
    by_bold,
    by_bullet,
    by_heading,
    by_label,
    by_number,
    by_paragraph,
)
from cardwright.read.sides import without_comments
from cardwright.read.syntaxes.inline import card_lines
from cardwright.read.wording import is_title

_PLAIN_SECTION_LEVEL = 7
"""Below every Markdown heading."""
_ASKING_BOLD = r"(\*\*|__)(?:(?!\1).)+?(?:[?？]\1:?|\1\?)(?:\s++[-–—:→])?\s++(?=\S)"
_JUDGED = rf".{{15,300}}?\.[ :→–—-]++(?=[(*\[]*+{VERDICT}[)*\].]*+$)"
_ASIDE = rf"\((?!{VERDICT})"
_MARK = r"""(?x) [\[(][xX*✓][\])] | [✅✔✓☑←②] | check_mark | orrect
    | \n(?: [^\w\n]*+[bBбБβखখ]\\?[.):、] | \ *+[-*]\ \*\*.*\*\*\n | \+\  )"""
"""Any file with a marked option has one of these."""
_SHAPES: dict[str, tuple[str, Callable[[list[Line]], list[Item]]]] = {
    "heading": ("heading", by_heading),
    "label": ("qa", by_label),
    "bold-number": ("list", lambda lines: by_number(lines, True, ".):、．")),
    "number": ("list", lambda lines: by_number(lines, False, ".:、．-–")),
    "bracket-number": ("list", lambda lines: by_number(lines, False, ")")),
    "bullet": ("list", by_bullet),
    "bold": ("paragraph", by_bold),
    "paragraph": ("paragraph", by_paragraph),
}
"""From the outermost shape to the innermost, each with the name of its syntax."""


@lru_cache(maxsize=1)
def _lines(doc: Document, masked: str) -> list[Line]:
    """They are split anew only when something has been taken."""
    lines = split_lines(doc.text, masked, find_folds(doc))
    learn_labels(doc, lines)
    if not re.search(rf"[?？](?:\*\*|__|(?<=\*\*\?)|(?<=__\?)):? |\.[ (*:\[→–—-]++{VERDICT}", masked):
        return lines
    return [part for line in lines for part in _parted(line)]


def _parted(line: Line) -> list[Line]:
    """`- **Why?** Because.` becomes two lines, as if the answer stood under its question."""
    found = re.compile(_ASKING_BOLD).match(line.masked, line.lead if line.bold else line.body)
    found = found or (re.match(_JUDGED, line.masked) if line.number or line.bullet else None)
    if (
        not found
        or line.level
        or line.role > Role.QUESTION
        or line.asks
        or re.match(_ASIDE, line.masked[found.end() :])
    ):
        return [line]
    cut, text = found.end(), line.text[: found.end()].rstrip(" -–—:→")
    return [
        replace(line, end=line.start + cut, text=text, masked=line.masked[:cut], asks=True),
        Line(line.start + cut, line.end, line.text[cut:], line.masked[cut:], 0, indent=line.indent + 2),
    ]


def find_in_keys(doc: Document) -> Iterable[RawCard]:
    lines = _lines(doc, doc.masked)
    listed = [line for line in lines if line.bullet or line.number is not None or line.role is Role.QUESTION]
    may_have_key = (
        any(line.role in ANSWERS for line in lines) or sum("?" in line.masked for line in listed) > 1
    )
    return find_keyed(doc, lines) if listed and may_have_key else ()


def take_marked(doc: Document) -> list[RawCard]:
    """The items that mark their answers, with the rest of their shape if most do."""
    lines = _lines(doc, doc.masked)
    if any(line.role in ANSWERS or line.fold for line in lines) or re.search(_MARK, doc.masked):
        lines = _without_other_cards(doc, lines)
        for shape, (_, split) in _SHAPES.items():
            if _has_text(lines):
                items = [item for item in split(lines) if not item.holds_items]
                lines = _take(doc, shape, lines, _outermost(marked_items(doc, shape, items)))
    return []


def take_unmarked(doc: Document) -> list[RawCard]:
    lines = _lines(doc, doc.masked)
    is_meant = doc.has_evidence or doc.is_named_for_cards or doc.recorded or doc.settings.syntaxes
    if not (is_meant or doc.rule.syntax or doc.guesses or has_cues(doc, doc.lowered())):
        account_for_rest(doc, lines)
        return []
    size = sum(len(line.text) for line in lines if line.role is not Role.BREAK and not line.level)
    if "<u>" in doc.masked or re.search(FILL_IN, doc.source.name + doc.masked[:300]):
        lines = _take_filled_in(doc, lines, UNDERLINE if "<u>" in doc.masked else BOLD)
    if "blocks" in doc.recorded:
        lines = _take(doc, "paragraph", lines, guessed_blocks(doc, by_block(lines), size))
    for shape in sorted(_SHAPES, key=lambda shape: shape not in doc.recorded):
        syntax, split = _SHAPES[shape]
        items = [item for item in split(lines) if not item.holds_items] if _has_text(lines) else []
        if chosen := items and _outermost(guessed_items(doc, shape, syntax, items, size)):
            if shape == "paragraph" and shape in doc.guesses:
                chosen = _without_titles(doc, lines, chosen)
            if shape == "heading":
                _take_title(doc, lines, chosen)
            lines = _take(doc, shape, lines, chosen)
    if not doc.raw_cards and "?" in doc.masked:
        lines = _take(doc, "paragraph", lines, guessed_blocks(doc, by_block(lines), size))
    account_for_rest(doc, lines)
    return []


def _without_other_cards(doc: Document, lines: list[Line]) -> list[Line]:
    """A cloze or an `a::b` card that stands by itself ends the item above it."""
    if "::" not in doc.masked:
        return lines
    pairs = (
        {found.start() + 1 for found in card_lines(doc)} if doc.has_evidence or doc.asks_for("inline") else ()
    )
    kept, top = list(lines), 0
    for at, line in enumerate(lines):
        top = at if line.gap else top
        is_free = not (lines[top].role or lines[top].number or (top and not lines[top - 1].content))
        if is_free and (line.start in pairs or "{{c" in line.masked):
            kept[top] = Line(lines[top].start, lines[top].end, TAKEN, TAKEN, 1, Role.BREAK)
    return kept


def _take_filled_in(doc: Document, lines: list[Line], blank: str) -> list[Line]:
    """In a fill-in sheet with its answers written in, most numbered items have some underlined or bold."""
    items = _SHAPES["number"][1]([replace(line, bold=False) for line in lines])
    filled = [
        item
        for item in items
        if any(has_blanks(blank, line.masked) for line in item.lines)
        and (blank is UNDERLINE or (len(item.lines) < 2 and not item.asks))
    ]
    if not doc.guess("underlined", len(filled) > max(2, len(items) * 0.6) and not doc.is_manual):
        return lines
    clozes = [(item, convert_blanks(blank, item.question(len(item.lines)))) for item in filled]
    doc.take(
        "cloze",
        [RawCard(item.opener.start, item.lines[-1].end, text, kind=Kind.CLOZE) for item, text in clozes],
    )
    return _lines(doc, doc.masked)


def _has_text(lines: list[Line]) -> bool:
    return any(line.role is not Role.BREAK and (line.asks or not line.level) for line in lines)


def _take(doc: Document, shape: str, lines: list[Line], chosen: list[Item]) -> list[Line]:
    """Returns the lines that are left, with a break where items were."""
    if not chosen:
        return lines
    with_options = sum(bool(item.options or (item.label and item.runs)) for item in chosen)
    is_quiz = bool(with_options) and doc.guess(f"choices:{shape}", with_options * 2 > len(chosen))
    # Options with no labels are counted from 1, unless some answer is 0.
    is_quiz = is_quiz and not any(item.label and item.label.content == "0" for item in chosen)
    by_label = sum(bool(item.label) for item in chosen) * 2 >= len(chosen)
    cards, rest, done = defaultdict(list), list[Line](), 0
    for item in chosen:
        syntax = "details" if item.label and item.label.fold else _SHAPES[shape][0]
        cards[syntax].append(card := _card(doc, item, is_quiz, by_label))
        if item.first > done or not done:
            rest += [*lines[done : item.first], Line(card.start, card.end, TAKEN, TAKEN, 1, Role.BREAK)]
        done = item.end
    for syntax, found in cards.items():
        doc.take(syntax, found)
    return rest + lines[done:]


def _outermost(items: list[Item]) -> list[Item]:
    kept: list[Item] = []
    for item in sorted(items, key=lambda item: item.first):
        if not kept or item.first >= kept[-1].end:
            kept.append(item)
    return kept


def _card(doc: Document, item: Item, is_quiz: bool, by_label: bool) -> RawCard:
    opener, label, options = item.opener, item.label, item.options
    if opener.level:
        doc.sections.append(Section(opener.start, opener.level, ""))
    if (
        len(item.lines) == 2
        and item.stem == 1
        and not (label or opener.role or opener.number or item.lines[1].role)
    ):
        question, below = opener.text[opener.lead :].removesuffix("\\"), item.lines[1]
        question = heading_title(question) if opener.level else question.strip()
        if "\n" not in below.text:  # The commonest card, which needs none of the steps below.
            return RawCard(opener.start, below.end, question, below.text.strip(), is_quiz=is_quiz)
    # A number stays in the question where version 0.1 kept it, so that the card's wording is unchanged.
    is_beside = (
        options or (label and label.fold) or all(line.indent or not line.gap for line in item.lines[1:2])
    )
    is_choice = (options and not options.marked("box")) or (label and item.runs)
    keeps_number = not is_choice and bool(opener.level or opener.bold or not is_beside)
    is_unkeyed = options and (options.are_boxes or options.are_lettered) and item.is_direct
    if options and not label and (is_quiz or options.marked("box") or (is_unkeyed and item.asks)):
        whole, answer = item.question(len(item.lines), keeps_number), item.after_options()
        question = whole[: len(whole) - len(answer)].strip()
        if not (options.marked("box", "tick", "bold") or re.match(r"\W*+[A-Ha-h]\b", answer)):
            answer = ""
    else:
        is_split = label and (
            by_label or label.fold or item.runs or not item.asks or item.marks[0] == item.stem
        )
        question, answer = item.sides(bool(is_split), keeps_number)
    left_out = UNCLOSED if label and label.fold and not label.fold.is_closed else ""
    return RawCard(opener.start, item.lines[-1].end, question, answer, left_out=left_out, is_quiz=is_quiz)


def _take_title(doc: Document, lines: list[Line], chosen: list[Item]) -> None:
    """The single `#` title over a file of heading cards names its deck."""
    headings = [line for line in lines if line.level]
    is_single = [line.level for line in headings].count(1) == headings[0].level == 1
    if (
        is_single
        and headings[0] is not chosen[0].opener
        and not (doc.raw_cards or doc.file_deck or doc.decks)
    ):
        doc.file_deck = deck_name(re.sub(r"[*`\[\]]", "", heading_title(without_comments(headings[0].text))))
        doc.hide([(headings[0].start, headings[0].end)])


def _without_titles(doc: Document, lines: list[Line], items: list[Item]) -> list[Item]:
    """In a pasted page, a title stands right above a question, where the answer before is already whole."""

    def looks_like_title(at: int) -> bool:
        return at >= 0 and lines[at].gap > 0 and not lines[at].role and is_title(lines[at].masked.strip("*"))

    for index, item in enumerate(items):
        at, above = item.first - 1, items[index - 1] if index and items[index - 1].end == item.first else None
        if not looks_like_title(at) or (doc.decks and lines[at].start < doc.decks[0][0]):
            continue
        if above:
            body = at - above.first - above.stem
            if body < 1 or lines[at - 1].masked.endswith(":") or (body > 1 and looks_like_title(at - 1)):
                continue
            items[index - 1] = Item(lines, above.first, at)
        doc.sections.append(Section(lines[at].start, _PLAIN_SECTION_LEVEL, lines[at].text.strip("* ")))
    return items
