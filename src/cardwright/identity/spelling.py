"""Tells a misspelt word from a different word."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from rapidfuzz.distance import OSA

from cardwright.identity.terms import Side, plain

_FAMILIAR = 4
_MOST_WORDS = 50


class Speller:
    """The project's own questions, before and after the edit, are the dictionary."""

    def __init__(self, versions: Sequence[Sequence[str]]) -> None:
        self._versions = versions

    def respell(self, old: Side, new: Side) -> tuple[Side, bool]:
        """`old` with each word that is nearly alike as `new` has it, and whether all were surely typos."""
        gone, come = (
            sorted(word for word in set(a.terms) - set(b.terms) if len(word) > 1 and word.isalpha())[
                :_MOST_WORDS
            ]
            for a, b in ((old, new), (new, old))
        )
        corrections = {word: other for word in gone for other in come if _nearly_alike(word, other)}
        if not corrections:
            return old, True
        terms = tuple(corrections.get(term, term) for term in old.terms)
        kept = {*old.content, *new.content}
        sure = all(
            _looks_like_a_slip(*pair) or self._only_one_is_a_word(*pair) for pair in corrections.items()
        )
        return Side(terms, tuple(term for term in terms if term in kept)), sure

    def _only_one_is_a_word(self, word: str, other: str) -> bool:
        rare, common = sorted((self._uses[word], self._uses[other]))
        return rare <= 1 and common >= _FAMILIAR

    @cached_property
    def _uses(self) -> Counter[str]:
        uses: Counter[str] = Counter()
        for questions in self._versions:
            version: Counter[str] = Counter()
            for chunk, count in Counter(" ".join(questions).split()).items():
                for word in re.findall(r"[^\W\d_]{3,}", chunk):
                    version[plain(word)[0]] += count
            uses |= version
        return uses


def _nearly_alike(word: str, other: str) -> bool:
    length, distance = max(len(word), len(other)), OSA.distance(word, other, score_cutoff=2)
    if distance > 2 or word.isupper():
        return False
    if _unaccented(word) == _unaccented(other):
        return True
    if distance == 2:
        # A longer ending makes another word: Lehrer and Lehrerin.
        return length >= 7 and not (word.startswith(other) or other.startswith(word))
    return length >= 5 or (len(word) > 2 and set(word) == set(other))


def _unaccented(word: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", word)))


def _looks_like_a_slip(word: str, other: str) -> bool:
    """Related terms differ in a consonant or an ending: molarity and molality, nitrate and nitrite."""
    if OSA.distance(word, other) > 1:
        return False
    at = next((at for at, (a, b) in enumerate(zip(word, other, strict=False)) if a != b), len(word))
    if len(word) != len(other):
        return at > 0
    return sorted(word) == sorted(other) or (
        2 <= at < len(word) - 3 and {word[at], other[at]} <= set("aeiouy")
    )
