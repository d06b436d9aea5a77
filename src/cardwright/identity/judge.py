"""Whether an edited card is still the same card.

Giving one card's history to another also overwrites that card, so every doubt is settled by "no".
"""

import re
from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property, partial
from typing import NamedTuple

from cardwright.identity.compare import Comparison, Edit, compare, contains
from cardwright.identity.spelling import Speller
from cardwright.identity.terms import Side, is_symbol, is_word, side_of
from cardwright.identity.wording import Wording
from cardwright.markup.cloze import find_blanks, revealed, rewrite_blanks

_VERDICTS = frozenset({"yes", "no", "true", "false", "ja", "nein", "oui", "non", "sí", "always", "never"})
# How much an unchanged answer must say to vouch, by itself, for a question that was edited this much.
_VOUCHING_WEIGHT = {Edit.REPHRASED: 4, Edit.REPLACED: 4, Edit.SWAPPED: 5, Edit.ALTERED: 5}
_VOUCHING_FOR_ONE_SYMBOL = 2
_SPECIFIC_QUESTION = 5
_TELLING_NAME = re.compile(r"(?m)^use |\w{3} ?=(?!=)")
_CODE = re.compile(r"`[^`\n]+`")
_HEADWORD = re.compile(r"[^\W\d]+(?: [^\W\d]+){0,2}")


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


class _Case(NamedTuple):
    old: Profile
    new: Profile
    question: Comparison
    answer: Comparison
    same_place: bool


class Judge:
    def __init__(
        self, before: Iterable[Wording], after: Iterable[Wording], renamed: Iterable[tuple[object, object]]
    ) -> None:
        """`renamed` holds pairs of an old and a new place that are one section under two names."""
        self._versions = [list(before), list(after)]
        self._renamed = set(renamed)
        self._counts: dict[str, list[Counter[str]]] = {}
        speller = Speller([[wording.question for wording in version] for version in self._versions])
        self._compare = partial(compare, speller=speller)

    def verdict(self, old: Profile, new: Profile) -> Verdict:
        a, b = old.wording, new.wording
        same_place = a.place == b.place or (a.place, b.place) in self._renamed
        question, answer = self._compare(old.question, new.question), self._compare(old.answer, new.answer)
        case = _Case(old, new, question, answer, same_place)
        evidence = self._cloze_evidence(case) if a.cloze else self._evidence(case)
        nearness = 4 * same_place + (a.deck == b.deck) + (a.file == b.file) + (a.section == b.section)
        return Verdict(evidence, nearness, (question.similarity + answer.similarity) / 2)

    def _evidence(self, case: _Case) -> Evidence:
        if _another_form_of_the_word(case):
            return Evidence.NONE
        if case.question.edit is Edit.NONE and case.answer.edit is Edit.NONE:
            return Evidence.TEXT
        if case.question.edit <= Edit.TYPO and self._question_vouches(case):
            return Evidence.QUESTION
        if case.old.wording.numbers and self._formulas_vouch(case):
            return Evidence.ANSWER
        if case.answer.edit <= Edit.TYPO and self._answer_vouches(case):
            return Evidence.ANSWER
        return Evidence.BOTH_CLOSE if _both_close(case) else Evidence.NONE

    def _question_vouches(self, case: _Case) -> bool:
        if case.answer.edit <= Edit.REPHRASED:
            return True
        if case.question.edit is Edit.TYPO and case.answer.similarity < 0.5 and not self._specific(case):
            return False
        if case.same_place:
            return not case.old.removed or self._unique("question", case)
        # "What is its running time?" is another question under another heading.
        return not case.old.removed and self._specific(case)

    def _formulas_vouch(self, case: _Case) -> bool:
        old, new = case.old.wording, case.new.wording
        if old.formulas != new.formulas or not self._unique("formulas", case):
            return False
        if old.numbers != new.numbers and case.question.edit in (Edit.SWAPPED, Edit.ALTERED):
            return False
        # `r = a * b` fits a force as well as a voltage; `force = m * a` does not.
        before, after = (
            {term for term in side.question.content if len(term) > 1} for side in (case.old, case.new)
        )
        unrelated = min(len(before), len(after)) >= 3 and not before & after
        return not unrelated or bool(_TELLING_NAME.search(old.formulas))

    def _specific(self, case: _Case) -> bool:
        content = case.old.question.content
        has_formula = len(content) > 2 and not all(map(is_word, content))
        return (len(content) >= _SPECIFIC_QUESTION or has_formula) and self._unique("question", case)

    def _answer_vouches(self, case: _Case) -> bool:
        edit, says = case.question.edit, _says(case.old.answer)
        before, after = case.old.question, case.new.question
        if edit >= Edit.REPHRASED and (_swaps_subject(before, after) or _swaps_code(case)):
            return False
        if edit is Edit.EXTENDED or (edit < Edit.SWAPPED and says >= _VOUCHING_WEIGHT[Edit.REPHRASED]):
            return True
        if says <= 0 or not (case.old.wording.cloze or self._unique("answer", case)):
            return False
        if edit is Edit.REPHRASED or (edit is Edit.NEAR_MISS and says >= 1):
            return True
        # People write look-alikes in one pattern, so a new sentence on the same topic is a rewording.
        topic = {term for term in before.content if is_word(term) and not is_symbol(term)} & set(
            after.content
        )
        if edit is Edit.REPLACED and case.same_place and len(topic) >= (1 if says >= 1 else 2):
            return True
        if edit is Edit.ALTERED and len(case.question.differing) <= 2 and case.same_place:
            return says >= _VOUCHING_FOR_ONE_SYMBOL
        return edit in _VOUCHING_WEIGHT and says >= _VOUCHING_WEIGHT[edit]

    def _cloze_evidence(self, case: _Case) -> Evidence:
        old, new = case.old, case.new
        sentence = self._compare(old.sentence, new.sentence).edit
        if sentence <= Edit.TYPO:
            return Evidence.TEXT if old.blanks == new.blanks else Evidence.QUESTION
        fewer, more = sorted((old, new), key=lambda profile: len(profile.blanks))
        kept = sum((Counter(fewer.blanks) & Counter(more.blanks)).values())
        # A blank came or went, with its clause or within the sentence.
        if kept == len(fewer.blanks) < len(more.blanks) and (
            contains(more.sentence.content, fewer.sentence.content)
            or (more.question.content and contains(fewer.question.content, more.question.content))
        ):
            return Evidence.QUESTION
        if kept == len(more.blanks) and (
            sentence <= Edit.REPHRASED or (kept > 1 and sentence is Edit.REPLACED)
        ):
            return Evidence.ANSWER
        # The frame of "The capital of [France] is [Paris]" says nothing once both blanks change.
        if len(more.blanks) > 1 and 2 * kept < len(more.blanks) and case.answer.edit > Edit.EXTENDED:
            return Evidence.NONE
        return self._evidence(case)

    def _unique(self, field: str, case: _Case) -> bool:
        """Whether no other card has this question, answer or formulas, before or after the edit."""
        if field not in self._counts:
            self._counts[field] = [
                Counter(getattr(wording, field) for wording in version) for version in self._versions
            ]
        before, after = self._counts[field]
        return max(before[getattr(case.old.wording, field)], after[getattr(case.new.wording, field)]) <= 1


def _both_close(case: _Case) -> bool:
    question, answer, asked = case.question, case.answer, len(case.old.question.content)
    if question.edit is Edit.NEAR_MISS:
        only_added = contains(case.new.answer.content, case.old.answer.content)
        return only_added and asked > 1 and _says(case.old.answer) >= _VOUCHING_WEIGHT[Edit.REPHRASED]
    # "Convex" to "strictly convex" on both sides is a new subject, however little else differs.
    if not Edit.NEAR_MISS < question.edit <= Edit.REPHRASED or question.differing & answer.differing:
        return False
    if question.edit is Edit.REPHRASED and 4 * len(question.differing) > asked:
        return False
    says_enough = _says(case.old.answer) >= (1 if asked >= 3 else _VOUCHING_WEIGHT[Edit.REPHRASED])
    return says_enough and (answer.edit <= Edit.REPHRASED or answer.similarity >= 0.75)


def _another_form_of_the_word(case: _Case) -> bool:
    """On a vocabulary card, an article, a plural or a capital is the very thing to be learnt."""
    a, b = case.old.wording, case.new.wording
    if case.question.edit is not Edit.NONE or not all(map(_HEADWORD.fullmatch, (a.question, b.question))):
        return False
    before, after = set(a.question.split()), set(b.question.split())
    return a.answer != b.answer and not (before <= after or after <= before)


def _swaps_subject(before: Side, after: Side) -> bool:
    """Whether the same thing is asked about another X, in "… of X"."""
    cuts = [
        max((at for at, term in enumerate(side.terms) if term in ("of", "for")), default=0)
        for side in (before, after)
    ]
    old, new = before.terms[cuts[0] + 1 :], after.terms[cuts[1] + 1 :]
    is_swap = all(cuts) and 0 < len(old) <= 2 and 0 < len(new) <= 2 and not set(old) & set(new)
    return is_swap and contains(after.terms[: cuts[1]], before.terms[: cuts[0]])


def _swaps_code(case: _Case) -> bool:
    """Sibling functions and options often share a description."""
    before, after = (set(_CODE.findall(side.wording.question)) for side in (case.old, case.new))
    return (
        case.question.edit in (Edit.SWAPPED, Edit.ALTERED) and bool(before and after) and not before & after
    )


def _says(answer: Side) -> float:
    """A yes or no, even with a stock reason, fits many questions."""
    return answer.weight - (3 if answer.content and answer.content[0].lower() in _VERDICTS else 0)
