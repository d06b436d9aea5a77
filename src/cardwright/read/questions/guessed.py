"""Items with nothing to mark their answer.

They are cards if most items of their shape ask and are answered, and they make up most of the file.
That is a guess, and so it is recorded.
"""

import re

from cardwright.read.document import ID_MARK, LONE_QUESTION, TAKEN, Document
from cardwright.read.labels import ASKING_WORDS, CARDS, COMMANDS, MANUAL_SECTIONS, QUIZ, VERDICT
from cardwright.read.questions.item import Item
from cardwright.read.questions.marked import by_level
from cardwright.read.wording import CARD_LENGTH, plain

_NO_ANSWER = re.compile(
    r"[^_]*+(?<=\w )___|[_. \x04]++$|(?i:\W*+(?:todo|tbd|(?:\w++ )?your (?:answer|response)\b.{0,20})\W*+$)"
)
"""A gap to fill, or the room that a worksheet leaves for the answer."""
_OTHER_SYNTAX = r"[^\s#][ \t]++#[^\s\d]\S*+$|^Back:"
"""Markers that the settings have yet to name."""


def _lacks_key(item: Item) -> bool:
    """Its options follow the question, and nothing says which is right."""
    options = item.options
    return bool(options and (options.are_lettered or options.are_boxes) and not item.label and item.is_direct)


def _is_answered(item: Item) -> bool:
    """Text follows the question, and is neither its options nor more of the question."""
    below = item.lines[item.stem :]
    if not below or _lacks_key(item) or below[0].number == (item.opener.number or -2) + 1:
        return False
    return not (below[0].asks and len(below) < 3) and not _NO_ANSWER.match(below[0].masked)


def _is_pinned(item: Item) -> bool:
    """An ID comment closes it, and no marker that we do not know is the reason."""
    is_closed = item.closer == ID_MARK or item.lines[-1].masked.endswith(ID_MARK)
    has_question = item.asks or (item.opener.level and not any(line.asks for line in item.lines[1:2]))
    has_question = has_question and (item.asks or not any(line.level for line in item.lines[1:]))
    return bool(is_closed and has_question) and not any(
        re.search(_OTHER_SYNTAX, line.masked) for line in item.lines
    )


def _is_whole(doc: Document, item: Item) -> bool:
    """A heading over other cards is their section. In a file for mdanki, the next `##` ends it anyway."""
    if item.closer != TAKEN or (item.asks and len(item.lines) > item.stem):
        return True
    is_front = "terms" in doc.guesses and item.opener.level == 2
    return is_front and bool(re.compile(r"\n++## ").match(doc.scanned, item.lines[-1].end))


def _is_prompt(doc: Document, shape: str, item: Item) -> bool:
    """It lacks a question mark, but what stands under it, or the name of the file, shows it to be a front."""
    opener, *below = item.lines
    if not below or any(line.level for line in below):
        return False
    if len(below) == 1 and re.fullmatch(rf"\W*+{VERDICT}\W*+", below[0].masked):
        return True
    if shape != "heading":
        is_nested = below[0].indent > opener.indent and below[0].bullet != (opener.number is not None)
        return is_nested and doc.is_named_for_cards and not doc.raw_cards and "?" not in below[0].masked
    if re.match(rf"\W*+(?:{ASKING_WORDS}|{COMMANDS}) ", opener.content) and doc.is_named(QUIZ):
        return True
    is_short = sum(len(line.text) for line in below) < len(opener.text) > 35
    return is_short and not any(line.is_figure or "](" in line.masked for line in below)


def guessed_items(doc: Document, shape: str, syntax: str, items: list[Item], size: int) -> list[Item]:
    if "\nBack:" in doc.masked:
        return []  # These are blocks whose markers the settings have yet to name.
    pinned = [item for item in items if doc.id_comments and _is_pinned(item)]
    pinned = [item for item in pinned if item.opener.level or _is_answered(item)]
    items = [item for item in items if _is_whole(doc, item)]
    prompts = [item for item in items if not item.asks and _is_prompt(doc, shape, item)]
    if prompts and doc.guess(f"prompts:{shape}", len(prompts) > max(3, len(items) / 2) and not doc.is_manual):
        for item in prompts:
            item.asks = True
    pairs = [item for item in items if item.asks and _is_answered(item)]
    answered = set(pairs)
    if shape == "label" and any(syntax == "qa" and raw.answer for raw, syntax in doc.raw_cards):
        # Where other answers have a label, a paragraph that has none is no answer.
        return [
            item if item.label or not any(line.gap for line in item.lines[1:2]) else Item(item.lines, 0, 1)
            for item in items
            if item.asks
        ]
    is_asked_for = doc.asks_for(syntax) or (syntax == "list" and doc.asks_for("paragraph") and bool(pairs))
    groups = []
    for group in by_level(items):
        filled = [item for item in group if len(item.lines) > item.stem or item.asks]
        asking = [item for item in filled if item in answered]
        is_numbered = all(item.opener.number is not None for item in filled)
        is_most = len(asking) * (3 if is_numbered and len(asking) > 2 else 2) + (len(asking) > 2) > len(
            filled
        )
        # An exam's questions are often mere topics.
        is_exam = is_numbered and len(asking) > max(2, len(filled) / 8) and doc.is_named(QUIZ)
        if (
            is_most
            or is_exam
            or f"{shape}:{group[0].opener.level}" in doc.recorded
            or (is_asked_for and shape != "heading")
        ):
            groups.append(filled)
    chosen = [item for group in groups for item in group]
    if shape == "heading" and (
        is_asked_for or "terms" in (*doc.recorded, *doc.guesses) or (not chosen and _is_glossary(doc, items))
    ):
        doc.guesses.update([] if is_asked_for else ["terms"])
        return [
            item
            for item in items
            if not any(line.level for line in item.lines[1:])
            and (len(item.lines) > 1 or item.asks)
            and (is_asked_for or not re.search(CARDS, item.opener.masked))
        ] + pinned
    if chosen and (
        is_asked_for or shape in doc.recorded or _make_up_file(doc, shape, chosen, answered, size)
    ):
        doc.guesses.update([shape], (f"{shape}:{group[0].opener.level}" for group in groups if group))
        return chosen + pairs + pinned
    if shape == "heading" and doc.has_evidence:
        return pinned + [item for item in pairs if item.closer != ID_MARK]
    return pinned + [
        item for item in items if syntax in ("qa", "heading") and item.asks and item.opener.label == "q"
    ]


def guessed_blocks(doc: Document, items: list[Item], size: int) -> list[Item]:
    """A file of short paragraphs, many of which open with a question. The others open with a prompt too."""
    items = [item for item in items if not _lacks_key(item) and len(item.lines) > item.stem]
    asking = sum("?" in item.opener.masked and "?" not in item.lines[item.stem].masked for item in items)
    if asking > 1 and all(item.lines[1].bullet or item.lines[1].indent for item in items):
        asking += sum(bool(re.search(r":\W*+$", item.opener.masked[-9:])) for item in items)
    is_compact = sum(not any(line.gap for line in item.lines[1:]) for item in items) > len(items) * 0.7
    is_likely = (
        is_compact
        and asking > max(3, len(items) / 3)
        and size * 0.8 < _length(items) < CARD_LENGTH * len(items)
    )
    is_wrapped = sum(item.lines[1].masked[0].islower() and not item.asks for item in items) * 4 > len(items)
    return items if doc.guess("blocks", is_likely and not (is_wrapped or doc.is_manual)) else []


def _length(items: list[Item]) -> int:
    return sum(len(line.text) for item in items for line in item.lines)


def _make_up_file(doc: Document, shape: str, items: list[Item], answered: set[Item], size: int) -> bool:
    """Prose asks a question now and then; a file of cards does little else."""
    pairs, length = [item for item in items if item in answered], _length(items)
    share, count = length / max(size, 1), len(pairs)
    is_sheet = share > 0.9 and all(item.opener.number for item in items)
    if (
        not pairs
        or (doc.is_manual and (count < (6 if is_sheet else 20) or doc.is_named("(?i)faq|frequently")))
        or _is_essay(doc, items)
    ):
        return False
    if shape == "paragraph":
        paragraphs = sum(line.gap > 0 for item in items for line in item.lines)
        paragraphs = paragraphs if paragraphs >= count else sum(len(item.lines) for item in items)
        if doc.has_evidence and not doc.raw_cards:
            return count * 6 >= paragraphs
        is_all = share > 0.9 and paragraphs <= 2 * count and not doc.raw_cards
        is_all = is_all and (count > 1 or length < 2 * CARD_LENGTH or doc.gave_cards())
        return is_all or (count > 2 and count * 4 >= paragraphs and share > 0.7)
    if doc.has_evidence and (shape in ("heading", "label") or share > 0.8):
        return True
    is_brief = length <= CARD_LENGTH * len(items)
    # An essay, too, may have a few questions for its headings.
    is_thorough = count >= max(3, len(items) * 0.8) and bool(
        count > 5 or items[0].opener.number or items[0].opener.role or doc.gave_cards()
    )
    # In a list of exercises, the code or formula under a question is more of the question.
    is_worded = sum(not item.lines[item.stem].is_figure for item in pairs) * 2 > count
    is_announced = (
        count > 2
        and is_worded
        and (doc.is_named(QUIZ) or any(re.search(QUIZ, title) for title in _titles_above(doc, items[0])))
    )
    is_whole = count == len(items) and share > (0.6 if shape == "heading" else 0.9)
    if is_whole and count == 1 and items[0].opener.level < 2:
        # A page of a manual may also have a question for its title, so the files beside it decide.
        is_whole = doc.guess(LONE_QUESTION, shape == "heading" and is_brief) and doc.source.named
    is_likely = share > 0.5 and (is_thorough or (is_brief and (count > 2 or is_whole)))
    return is_announced or is_likely or (shape == "heading" and not doc.raw_cards and doc.gave_cards())


def _is_essay(doc: Document, items: list[Item]) -> bool:
    """Long sections that are full of links, under questions that nothing numbers or announces."""
    opener = items[0].opener
    if doc.has_evidence or opener.number or opener.role or _length(items) <= CARD_LENGTH * len(items):
        return False
    lines = (line.masked for item in items for line in item.lines)
    links = sum(len(re.findall(r"(?<!!)\[[^\[\]]++\][(\[]", line)) for line in lines)
    return links * 2 >= len(items) and not doc.is_named(QUIZ) and not doc.gave_cards()


def _titles_above(doc: Document, item: Item) -> list[str]:
    return re.findall(r"\n#.*+", doc.masked[max(item.opener.start - 500, 0) : item.opener.start])[-1:]


def _is_glossary(doc: Document, items: list[Item]) -> bool:
    """In a file that says it holds cards: several terms, each with a short text under it."""
    terms = [item for item in items if len(item.lines) > 1 and not any(line.level for line in item.lines[1:])]
    is_meant = (doc.decks or doc.is_named_for_cards) and not doc.raw_cards and not doc.id_comments
    holding = sum(any(line.asks or line.role for line in item.lines[1:]) for item in terms)
    return (
        bool(is_meant)
        and not any(re.fullmatch(MANUAL_SECTIONS, plain(item.opener.masked[:40])) for item in items)
        and len(terms) > 1
        and holding * 4 <= len(terms)
        and _length(terms) <= CARD_LENGTH * len(terms)
    )
