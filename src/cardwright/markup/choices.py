"""Choices that speak of other choices, and so would turn false if shuffled."""

import re

from cardwright.markup.spans import mask
from cardwright.model import Card, Choice

_SUMS_UP = re.compile(
    r"(?i)\b(?:all|none|both|neither|any|either)(?: of)? (?:the above|above|these|them|those|the others?)\b"
    r"|^\W*(?:all|none|both|neither|either)\W*$"
)
_LABEL = r"\(?(?:[A-Fa-f]|[1-6])\)?(?![\w'])"
_BY_POSITION = (
    rf"(?i:\b(?:option|choice|answer)s?) (?!a [a-z]){_LABEL}|(?<!\S)\([A-Fa-f]\)"
    r"|(?i:\b(?:first|second|third|fourth|last|previous|next) (?:two |three )?(?:option|choice|answer))"
)
_NAMES_OTHERS = re.compile(
    rf"{_BY_POSITION}|^\W*(?i:both |neither |only |either )?\(?[A-Fa-f]\)? ?(?:,|and|or|nor|&|\+) ?{_LABEL}"
)


def sums_up(choice: Choice) -> bool:
    """Such as "none of the above": it must keep its place, but the others may move."""
    return bool(_SUMS_UP.search(choice.text))


def keeps_order(card: Card) -> bool:
    """Whether a choice, such as "A and B", or an explanation names choices by their places."""
    explanations = [card.answer, *(choice.why for choice in card.choices)] if card.choices else []
    return any(_NAMES_OTHERS.search(mask(choice.text)) for choice in card.choices) or any(
        re.search(rf"{_BY_POSITION}|(?<!\S)[A-F] is (?:right|wrong|correct|false|true)", mask(text))
        for text in explanations
    )
