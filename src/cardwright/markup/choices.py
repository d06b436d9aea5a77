"""Finds the choices that speak of other choices, and so would turn false if they were shuffled.

A choice that is fixed needlessly only stays where its author put it, while one that is missed makes a
wrong card. So the last choice, where such phrases stand, is fixed on less evidence than the others.
"""

import re
import string

from msgspec.structs import replace

from cardwright.markup import choice_words
from cardwright.markup.spans import mask
from cardwright.model import Card, Choice, ChoiceAnswer

_LONGEST_FUNCTION_WORD = 3
_WORD = re.compile(rf"[^\s{re.escape(string.punctuation)}’«»“”…。،؟।]+")
_LETTER = re.compile(r"[^\W\d_]")

_LABEL = r"\(?(?:[A-Fa-f]|[1-6])\)?(?![\w'])"
_BY_POSITION = (
    rf"(?i:\b(?:option|choice|answer)s?) (?!a [a-z]){_LABEL}|(?<!\S)\([A-Fa-f]\)"
    r"|(?i:\b(?:first|second|third|fourth|last|previous|next) (?:two |three )?(?:option|choice|answer))"
)
_OPENER = "|".join(choice_words.OPENERS.split())
_CONJUNCTION = "|".join(choice_words.CONJUNCTIONS.split())
_TWO_LETTERS = (
    rf"^\W*(?i:(?:{_OPENER}) )?\(?[A-Fa-fА-Да-д]\)?(?: (?:{_CONJUNCTION}|als auch) | ?[,&+和与與と、] ?)"
    rf"(?:{_LABEL}|\(?[А-Да-д]\b)"
)
_NAMES_OTHERS = re.compile(f"{_BY_POSITION}|{_TWO_LETTERS}")
_JUDGES_ONE = re.compile(rf"{_BY_POSITION}|(?<!\S)[A-F] is (?:right|wrong|correct|false|true)")
_BEFORE_A_LABEL = re.compile(r"(?<!\w)(\w++) \(?[A-FА-Д](?![\w'-])")


class _Words:
    def __init__(self, *lists: str) -> None:
        words = " ".join(lists).split()
        self._whole = set(words)
        self._stems = tuple(word[:-1] for word in words if word.endswith("-"))

    def __contains__(self, word: str) -> bool:
        return word in self._whole or word.startswith(self._stems)


_QUANTIFIERS = _Words(choice_words.QUANTIFIERS)
_POINTERS = _Words(choice_words.POINTERS)
_NOUNS = _Words(choice_words.CHOICE_NOUNS)
_REFERENCES = _Words(choice_words.POINTERS, choice_words.CHOICE_NOUNS, choice_words.VERDICTS)
_UNSPACED = re.compile("|".join(choice_words.UNSPACED_PHRASES.split()))


def choice_answer(card: Card) -> ChoiceAnswer:
    """A `- [x]` card's choices, each marked with whether it keeps its place in a shuffle."""
    if keeps_order(card):
        return ChoiceAnswer(tuple(replace(choice, fixed=True) for choice in card.choices))
    *others, last = card.choices
    return ChoiceAnswer(
        (
            *(replace(choice, fixed=sums_up(choice)) for choice in others),
            replace(last, fixed=sums_up(last, is_last=True) or _is_the_only_phrase(last, others)),
        )
    )


def sums_up(choice: Choice, is_last: bool = False) -> bool:
    """Whether it is a phrase such as "none of the above"."""
    words = _WORD.findall(mask(choice.text).lower())
    quantifies = any(word in _QUANTIFIERS for word in words)
    refers = any(word in _REFERENCES for word in words)
    subject_matter = sum(
        word not in _QUANTIFIERS and word not in _REFERENCES
        for word in words
        if len(word) > _LONGEST_FUNCTION_WORD or not _LETTER.match(word)
    )
    if quantifies and (not subject_matter or (refers and (is_last or subject_matter == 1))):
        return True
    if is_last and refers and not subject_matter and len(words) > 1:
        return True
    return bool(_UNSPACED.search(choice.text))


def _is_the_only_phrase(last: Choice, others: list[Choice]) -> bool:
    """Words after a list of numbers or formulas. This needs no word list, so it holds in any language."""
    if len(others) < 2 or any(_LETTER.search(mask(choice.text)) for choice in others):
        return False
    return bool(_LETTER.search(mask(last.text)))


def keeps_order(card: Card) -> bool:
    """Whether a choice, such as "A and B", or an explanation names choices by their places."""
    texts = [mask(choice.text) for choice in card.choices]
    explanations = [mask(text) for text in (card.answer, *(choice.why for choice in card.choices))]
    return (
        any(map(_NAMES_OTHERS.search, texts))
        or any(map(_JUDGES_ONE.search, explanations))
        or any(
            word.lower() in _NOUNS for text in texts + explanations for word in _BEFORE_A_LABEL.findall(text)
        )
    )
