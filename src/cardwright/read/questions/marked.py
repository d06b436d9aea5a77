"""Items that mark their own answer, by a label, a fold or a marked option. They are cards in any file."""

from collections import Counter

from cardwright.read.document import Document
from cardwright.read.labels import QUIZ, Role
from cardwright.read.questions.item import LONGEST_QUESTION, Item
from cardwright.read.wording import asks

_CHOICES = r"(?i)\b(?:quiz|mcqs?|qcm|multiple.choice)\b"


def _is_marked(item: Item) -> bool:
    """It has a labelled answer or a marked option."""
    if label := item.label:
        is_vague = (
            label.role is Role.EXPLANATION
            or (label.is_weak and not label.fold)
            or label.label in ("a", "back")
        )
        if not is_vague or (
            item.opener.role is Role.QUESTION and not (item.opener.is_weak and item.opener.content)
        ):
            return True
        if (
            label.fold or item.opener.role or item.opener.number is not None or item.options
        ) and _asks_anywhere(item):
            return True
    return bool(item.options and item.options.marked("box", "tick", "bold"))


def _asks_anywhere(item: Item) -> bool:
    return item.asks or any(asks(line.masked) for line in item.question_lines[:9])


def _is_sure(doc: Document, shape: str, item: Item) -> bool:
    """Such an item is a card in any file."""
    if not _is_marked(item) or len(item.question_lines) > LONGEST_QUESTION or not item.is_direct:
        return False
    opener, label = item.opener, item.label
    if not label:
        if item.options and not item.after_options() and doc.is_named(_CHOICES):
            return True
        return item.asks and bool(item.options and (item.options.are_lettered or item.options.marked("box")))
    if label.role is Role.EXPLANATION and not (item.asks or item.options):
        return False
    if shape == "heading" and not (opener.asks or opener.role or opener.number is not None):
        return (item.marks[0] == 1 and not label.bullet) or (
            label.fold is not None and all(line.is_figure for line in item.question_lines[1:])
        )
    if opener.role is Role.QUESTION or label.fold or item.options:
        return shape != "paragraph" or bool(item.options) or _asks_anywhere(item)
    is_numbered = opener.number is not None and item.marks[0] == 1 and label.mark in (":", "：")
    return item.asks or is_numbered or (shape == "paragraph" and (doc.has_evidence or bool(doc.raw_cards)))


def marked_items(doc: Document, shape: str, items: list[Item]) -> list[Item]:
    chosen = []
    for group in by_level(items):
        marked = [item for item in group if _is_marked(item)]
        sure = [item for item in marked if _is_sure(doc, shape, item)]
        telling = sum(
            bool(item.label and (item.label.role is Role.ANSWER or shape != "paragraph"))
            or item.asks
            or (
                _asks_anywhere(item)
                and (item.label.role is not Role.EXPLANATION if item.label else len(item.lines) < 9)
            )
            or bool(item.options and item.options.are_lettered)
            for item in marked
        )
        is_sheet = (
            len(marked) > 1
            and len(marked) * 2 >= len(group)
            and (telling * 3 >= len(marked) or doc.is_named(QUIZ))
        )
        if shape == "heading" and all(item.label and item.label.bullet and not item.asks for item in marked):
            is_sheet = is_sheet and len(marked) > 2
        if shape == "heading" and is_sheet and not sure:
            # The headings may be no more than the sections that the questions stand in.
            is_sheet = sum(
                len(item.question_lines) - bool(item.options) * 5 < 5 for item in marked
            ) * 2 > len(marked)
        if shape == "paragraph" and not any(item.label or item.asks for item in marked):
            is_sheet = is_sheet and (
                doc.is_named(QUIZ) or any(item.options and item.options.are_lettered for item in marked)
            )
        # In any language, many lists of one length with one item marked are the options of questions.
        sizes = Counter(
            len(item.options.options)
            for item in marked
            if item.options and len(item.options.marked("box", "tick", "bold")) == 1
        )
        is_sheet = is_sheet or max(sizes.values(), default=0) > max(7, len(group) * 0.7)
        word = f"marked:{shape}:{group[0].opener.level}"
        if marked and doc.guess(word, is_sheet and not (doc.is_manual and not sure)):
            chosen += [
                item
                for item in group
                if _is_marked(item) or item.options or (item.asks and shape != "paragraph")
            ]
        else:
            chosen += sure
    return chosen


def by_level(items: list[Item]) -> list[list[Item]]:
    levels = sorted({item.opener.level for item in items})
    return [[item for item in items if item.opener.level == level] for level in levels]
