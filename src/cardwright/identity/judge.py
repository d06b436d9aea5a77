"""Whether an edited card is still the same card.

Giving one card's history to another also overwrites that card, so every doubt is settled by "no".
"""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property, partial
from typing import NamedTuple

from cardwright.identity.compare import Comparison, Edit, compare, contains
from cardwright.identity.spelling import Speller
from cardwright.identity.terms import Side, is_word, side_of
from cardwright.identity.wording import Wording
from cardwright.markup.cloze import find_blanks, revealed, rewrite_blanks

_VERDICTS = frozenset({"yes", "no", "true", "false", "ja", "nein", "oui", "non", "sí", "always", "never"})
# How much an unchanged answer must say to vouch for a question that was edited this much.
_VOUCHING_WEIGHT = {Edit.REPLACED: 4, Edit.SWAPPED: 5, Edit.ALTERED: 8}
_SPECIFIC_QUESTION = 5


class Evidence(IntEnum):
    """Why two wordings are one card, from the weakest reason to the strongest."""

    NONE = 0
    BOTH_CLOSE = 1
    ANSWER = 2
    QUESTION = 3
    TEXT = 4


class Verdict(NamedTuple):
    evidence: Evidence
    nearness: int
    """How much of file, section and deck is the same."""
    similarity: float


class Profile:
    """A wording's sides as terms. A cloze asks with its visible text and answers with its blanks."""

    def __init__(self, wording: Wording, removed: bool = False) -> None:
        self.wording = wording
        self.removed = removed
        self.blanks: list[tuple[str, ...]] = []
        question, answer = wording.question, wording.answer
        if wording.cloze:
            bodies = [revealed(blank.body(question)) for blank in find_blanks(question)]
            question = rewrite_blanks(question, lambda _, body, hint: " ")
            self.blanks = [side_of(body).terms for body in bodies]
            answer = "; ".join(bodies)
        self.question, self.answer = side_of(question), side_of(answer)

    @cached_property
    def sentence(self) -> Side:
        return side_of(revealed(self.wording.question))


class Judge:
    def __init__(self, before: Iterable[Wording], after: Iterable[Wording]) -> None:
        self._versions = [list(before), list(after)]
        self.renamed: set[tuple[tuple[str, str], tuple[str, str]]] = set()
        """Old and new places that are one section under two names."""
        self._counts: dict[str, list[Counter[str]]] = {}
        speller = Speller([[wording.question for wording in version] for version in self._versions])
        self._compare = partial(compare, speller=speller)

    def verdict(self, old: Profile, new: Profile) -> Verdict:
        question, answer = self._compare(old.question, new.question), self._compare(old.answer, new.answer)
        a, b = old.wording, new.wording
        same_place = a.place == b.place or (a.place, b.place) in self.renamed
        evidence = self._cloze_evidence(old, new) if a.cloze else None
        if evidence is None:
            evidence = self._evidence(old, new, question, answer, same_place)
        nearness = 4 * same_place + (a.deck == b.deck) + (a.file == b.file) + (a.section == b.section)
        return Verdict(evidence, nearness, (question.similarity + answer.similarity) / 2)

    def _evidence(
        self, old: Profile, new: Profile, question: Comparison, answer: Comparison, same_place: bool
    ) -> Evidence:
        if question.edit is Edit.NONE and answer.edit is Edit.NONE:
            return Evidence.TEXT
        if question.edit <= Edit.TYPO and answer.edit <= Edit.ONE_LETTER:
            return Evidence.QUESTION
        if question.edit <= Edit.TYPO and self._question_vouches(old, new, question, answer, same_place):
            return Evidence.QUESTION
        if (
            old.wording.numbers
            and old.wording.numbers == new.wording.numbers
            and self._unique("numbers", old, new)
        ):
            return Evidence.ANSWER
        if answer.edit <= Edit.TYPO and self._answer_vouches(old, new, question.edit):
            return Evidence.ANSWER
        # "Convex" to "strictly convex" on both sides is a new subject, however little else differs.
        slight = question.edit <= Edit.REPHRASED and answer.edit <= Edit.REPHRASED
        if (
            slight
            and question.edit + answer.edit > 2 * Edit.ONE_LETTER
            and not question.differing & answer.differing
        ):
            few_words = 4 * len(question.differing) <= len(old.question.content)
            if (
                few_words
                and answer.similarity >= 0.7
                and _says(old.answer) >= _VOUCHING_WEIGHT[Edit.REPLACED]
            ):
                return Evidence.BOTH_CLOSE
        return Evidence.NONE

    def _question_vouches(
        self, old: Profile, new: Profile, question: Comparison, answer: Comparison, same_place: bool
    ) -> bool:
        if answer.edit <= Edit.REPHRASED:
            return True
        if question.edit is Edit.TYPO and answer.similarity < 0.5 and not self._specific(old, new):
            return False
        if same_place:
            return not old.removed or self._unique("question", old, new)
        # "What is its running time?" is another question under another heading.
        return self._specific(old, new)

    def _specific(self, old: Profile, new: Profile) -> bool:
        content = old.question.content
        has_formula = len(content) > 2 and not all(map(is_word, content))
        return (len(content) >= _SPECIFIC_QUESTION or has_formula) and self._unique("question", old, new)

    def _answer_vouches(self, old: Profile, new: Profile, edit: Edit) -> bool:
        unique = old.wording.cloze or self._unique("answer", old, new)
        says = _says(old.answer)
        if edit in _VOUCHING_WEIGHT:
            return unique and says >= _VOUCHING_WEIGHT[edit]
        if edit is Edit.EXTENDED:
            return True
        if edit is Edit.ONE_LETTER and not any(map(is_word, old.answer.content)):
            return unique and says > 1
        return says >= _VOUCHING_WEIGHT[Edit.REPLACED] or (unique and says > 0)

    def _cloze_evidence(self, old: Profile, new: Profile) -> Evidence | None:
        if self._compare(old.sentence, new.sentence).edit <= Edit.TYPO:
            return Evidence.TEXT if old.blanks == new.blanks else Evidence.QUESTION
        fewer, more = sorted((old, new), key=lambda profile: len(profile.blanks))
        kept = sum((Counter(fewer.blanks) & Counter(more.blanks)).values())
        if kept == len(fewer.blanks) < len(more.blanks) and contains(
            more.sentence.content, fewer.sentence.content
        ):
            return Evidence.QUESTION
        # The frame of "The capital of [France] is [Paris]" says nothing once both blanks change.
        if len(more.blanks) > 1 and 2 * kept < len(fewer.blanks) + (len(fewer.blanks) == 1):
            return None if self._compare(old.answer, new.answer).edit <= Edit.TYPO else Evidence.NONE
        return None

    def _unique(self, field: str, old: Profile, new: Profile) -> bool:
        """Whether no other card has this question, answer or numbers block, before or after the edit."""
        if field not in self._counts:
            self._counts[field] = [
                Counter(getattr(wording, field) for wording in version) for version in self._versions
            ]
        before, after = self._counts[field]
        return before[getattr(old.wording, field)] <= 1 and after[getattr(new.wording, field)] <= 1


def _says(answer: Side) -> float:
    """A yes or no, even with a stock reason, fits many questions."""
    return answer.weight - (3 if answer.content and answer.content[0].lower() in _VERDICTS else 0)
