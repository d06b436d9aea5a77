"""How strongly two wordings look like one card, as a weighted sum of evidence.

The sum is roughly the log of the odds. The weights come from a logistic regression on real edits,
neighbouring cards and model-written pairs, in which a wrong match cost about twice as much as a missed one.
"""

from collections.abc import Container
from math import log1p
from operator import mul
from typing import NamedTuple

from cardwright.identity.difference import Difference, Substitution, difference, without
from cardwright.identity.sides import Sides
from cardwright.identity.terms import is_word

_NEGATIONS = frozenset({"not", "no", "non", "never", "without", "except", "nicht", "kein", "pas"})
_ENOUGH_TERMS = 12
_STEM = 5
_MANY = 3


class Evidence(NamedTuple):
    question_kept: float
    """The share of the shorter question that the other has too."""
    question_says: float
    """The same, times how much that is: "Running time?" fits many cards."""
    question_dropped: float
    """The share of the old question that is nowhere on the new card."""
    answer_same: float
    answer_says: float
    """How much of the answer is kept: a long one vouches for a question that is wholly new."""
    answer_replaced: float
    """The question changed, and nothing of the answer is left."""
    grew: float
    """The share of the card that is extra, up to half. Edits elaborate, and look-alikes are of a size."""
    same_pattern: float
    """The question changed but kept its pattern. People write look-alikes so, and reword more freely."""
    only_resized: float
    """In that pattern, words only came or only went, and the answer stands."""
    names_exchanged: float
    """The question lost a name, a number or a symbol, and gained another."""
    symbols_only: float
    """Symbols came or went, and no word did: that is another formula."""
    echoed: float
    """Both sides gained, or both lost, one term: "convex" became "strictly convex"."""
    slip_and_answer: float
    """What looked like a typo comes with another answer: Austria became Australia."""
    common_answer: float
    """Part of the question was replaced, and its answer, such as "Yes", would fit other cards."""
    negated: float
    blanks_replaced: float
    """Two or more: each blank of a cloze is part of the others' question."""


WEIGHTS = Evidence(
    question_kept=1.6,
    question_says=1.9,
    question_dropped=-1.4,
    answer_same=1.3,
    answer_says=1.1,
    answer_replaced=-0.9,
    grew=4.0,
    same_pattern=-5.7,
    only_resized=1.0,
    names_exchanged=-1.0,
    symbols_only=-1.0,
    echoed=-0.5,
    slip_and_answer=-4.3,
    common_answer=-1.5,
    negated=-3.0,
    blanks_replaced=-3.0,
)
_NO_EVIDENCE = -2.0


def score(old: Sides, new: Sides, repeated: Container[Substitution]) -> float:
    return _NO_EVIDENCE + sum(map(mul, WEIGHTS, evidence(old, new, repeated)), 0.0)


def evidence(old: Sides, new: Sides, repeated: Container[Substitution]) -> Evidence:
    question = difference(old.question, new.question, repeated)
    answer = difference(old.answer, new.answer, repeated)
    # A look-alike may have a term of the question in its answer. Many such terms are one card, cut elsewhere,
    # unless others came back: then the sides were swapped.
    recut = _moved(question, answer) >= _MANY and not _moved(answer, question)
    if old.blanks or recut or not (question.lost and question.gained):
        question, answer = _less_moved(question, answer), _less_moved(answer, question)
    if _is_part(question.lost, question.gained, new) or _is_part(question.gained, question.lost, old):
        question = Difference(question.kept, [], [])
    only_old, only_new = without(old.blanks, new.blanks), without(new.blanks, old.blanks)
    if old.blanks and not (only_old and only_new):
        # Blanks only came or only went; the others are still the same cards.
        answer = Difference(answer.kept, [], [])
    if old.blanks:
        # Each blank is part of the question for the others.
        question = question._replace(kept=question.kept + answer.kept)
    kept, was, now = _share_kept(question), old.question + old.answer, new.question + new.answer
    stems = {term[:_STEM] for term in now} if question.lost else ()
    dropped = _size([term for term in question.lost if term[:_STEM] not in stems])
    return Evidence(
        question_kept=kept,
        # An unchanged question is worth a word even if it has only frame words, as on a card for "the".
        question_says=max(kept * _says(question), log1p(old.question == new.question != ())),
        question_dropped=dropped and dropped / (dropped + _size(question.kept)),
        answer_same=not (answer.changed or answer.respelt or answer.regrouped),
        answer_says=_share_kept(answer) * _says(answer),
        answer_replaced=question.changed and answer.changed and not answer.kept,
        grew=question.changed and len(now) > len(was) and min(1 - len(was) / len(now), 0.5),
        same_pattern=(question.changed and not recut) * question.pattern,
        only_resized=question.changed and not (question.replaced or question.only_symbols or answer.changed),
        names_exchanged=kept > 0 and _has_name(question.lost, old) and _has_name(question.gained, new),
        symbols_only=question.only_symbols and not question.replaced,
        echoed=bool({*question.gained} & {*answer.gained} or {*question.lost} & {*answer.lost}),
        slip_and_answer=not question.changed and _changed_together(question, answer),
        common_answer=(old.common_answer or new.common_answer)
        and bool(answer.kept)
        and (question.replaced or not new.names.isdisjoint(question.gained)),
        negated=sum(term in _NEGATIONS for term in question.lost + question.gained) % 2,
        blanks_replaced=answer.replaced and min(len(only_old), len(only_new)) > 1,
    )


def _changed_together(question: Difference, answer: Difference) -> bool:
    if question.regrouped:
        return bool(answer.lost) or answer.only_symbols
    # A respelt word in a long answer is more likely a second typo than "brothers" for "brother".
    short_and_respelt = answer.respelt and question.other_letters and len(answer.kept) < 3
    return question.respelt and (bool(answer.lost) or short_and_respelt)


def _moved(side: Difference, other: Difference) -> int:
    return len(side.lost) - len(without(side.lost, other.gained))


def _less_moved(side: Difference, other: Difference) -> Difference:
    """Terms that went over to the other side, as choices or the words of a blank do, are no change."""
    if not ((side.lost and other.gained) or (side.gained and other.lost)):
        return side
    lost, gained = without(side.lost, other.gained), without(side.gained, other.lost)
    if (lost, gained) == (side.lost, side.gained):
        return side
    kept = side.kept + without(side.lost, lost)
    return side._replace(
        kept=kept, lost=lost, gained=gained, exchanged=side.exchanged and bool(lost and gained)
    )


def _is_part(missing: list[str], extra: list[str], part: Sides) -> bool:
    """Whether the rest of the question is on the next card, as after a split or before a merge."""
    return bool(missing) and not extra and part.beside.issuperset(missing)


def _has_name(terms: list[str], sides: Sides) -> bool:
    return any(term in sides.names or not is_word(term) for term in terms)


def _size(terms: list[str]) -> float:
    """A symbol says half as much as a word."""
    return (len(terms) + sum(map(is_word, terms))) / 2


def _says(side: Difference) -> float:
    return log1p(min(_size(side.kept[: 2 * _ENOUGH_TERMS]), _ENOUGH_TERMS))


def _share_kept(side: Difference) -> float:
    if not (side.lost and side.gained):
        return float(bool(side.kept) or not side.changed)
    kept = _size(side.kept)
    return kept / (kept + min(_size(side.lost), _size(side.gained)))
