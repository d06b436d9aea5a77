"""How strongly two wordings look like one card, as a weighted sum of evidence.

The sum is roughly the log of the odds. The weights come from a logistic regression on real edits and
look-alikes. Those for names, symbols, echoes and negation, which are rare there, were made stricter.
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


class Evidence(NamedTuple):
    question_kept: float
    """The share of the shorter question that the other has too."""
    question_says: float
    """The same, times how much that is: "Running time?" fits many cards."""
    answer_same: float
    answer_same_for_long: float
    """An unchanged answer counts for more, the more of the question is kept with it."""
    answer_says: float
    """How much of the answer is kept: a long one vouches for a question that is wholly new."""
    same_pattern: float
    """The question changed but kept its pattern. People write look-alikes so, and reword more freely."""
    exchanged: float
    """In that pattern, a term of the question stands where another stood."""
    only_exchanged: float
    names_exchanged: float
    """The question lost a name, a number or a symbol, and gained another."""
    symbols_only: float
    """Symbols came or went, and no word did: that is another formula."""
    answer_exchanged: float
    """With a changed question, the answer too is the same sentence about something else."""
    echoed: float
    """Both sides gained, or both lost, one term: "convex" became "strictly convex"."""
    respelt_and_answer: float
    """What looked like a typo comes with another answer: Austria became Australia."""
    common_answer: float
    """Part of the question was replaced, and its answer, such as "Yes", would fit other cards."""
    negated: float
    blanks_replaced: float
    """Two or more: each blank of a cloze is part of the others' question."""


WEIGHTS = Evidence(
    question_kept=2.8,
    question_says=0.7,
    answer_same=0.7,
    answer_same_for_long=1.0,
    answer_says=1.3,
    same_pattern=-4.5,
    exchanged=-1.1,
    only_exchanged=-0.9,
    names_exchanged=-1.5,
    symbols_only=-1.6,
    answer_exchanged=-1.7,
    echoed=-1.2,
    respelt_and_answer=-3.0,
    common_answer=-1.5,
    negated=-3.0,
    blanks_replaced=-4.5,
)
_NO_EVIDENCE = -1.8


def score(old: Sides, new: Sides, repeated: Container[Substitution]) -> float:
    return _NO_EVIDENCE + sum(map(mul, WEIGHTS, evidence(old, new, repeated)), 0.0)


def evidence(old: Sides, new: Sides, repeated: Container[Substitution]) -> Evidence:
    question = difference(old.question, new.question, repeated)
    answer = difference(old.answer, new.answer, repeated)
    if old.blanks or not (question.lost and question.gained):
        question, answer = _less_moved(question, answer), _less_moved(answer, question)
    if _is_part(question.lost, question.gained, new) or _is_part(question.gained, question.lost, old):
        question = Difference(question.kept, [], [])
    only_old, only_new = without(old.blanks, new.blanks), without(new.blanks, old.blanks)
    if old.blanks and not (only_old and only_new):
        # Blanks only came or only went; the others are still the same cards.
        answer = Difference(answer.kept, [], [])
    pattern, kept = question.changed * question.pattern, _share_kept(question)
    answer_same = not (answer.changed or answer.respelt)
    return Evidence(
        question_kept=kept,
        question_says=kept * _says(question),
        answer_same=answer_same,
        answer_same_for_long=answer_same * kept * _says(question),
        answer_says=_share_kept(answer) * _says(answer),
        same_pattern=pattern,
        exchanged=pattern * question.exchanged,
        only_exchanged=question.only_exchanged,
        names_exchanged=kept > 0 and _has_name(question.lost, old) and _has_name(question.gained, new),
        symbols_only=question.only_symbols and not question.replaced,
        answer_exchanged=(question.changed or question.respelt) and answer.only_exchanged,
        echoed=bool({*question.gained} & {*answer.gained} or {*question.lost} & {*answer.lost}),
        respelt_and_answer=question.respelt
        and not question.changed
        and bool(answer.lost or answer.only_symbols or (answer.respelt and question.other_letters)),
        common_answer=(old.common_answer or new.common_answer)
        and (question.replaced or not new.names.isdisjoint(question.gained)),
        negated=sum(term in _NEGATIONS for term in question.lost + question.gained) % 2,
        blanks_replaced=answer.replaced and min(len(only_old), len(only_new)) > 1,
    )


def _less_moved(side: Difference, other: Difference) -> Difference:
    """Terms that went over to the other side, as choices or the words of a blank do, are no change."""
    if not ((side.lost and other.gained) or (side.gained and other.lost)):
        return side
    lost, gained = without(side.lost, other.gained), without(side.gained, other.lost)
    if (lost, gained) == (side.lost, side.gained):
        return side
    exchanged = side.exchanged and bool(lost and gained)
    return side._replace(
        lost=lost, gained=gained, exchanged=exchanged, only_exchanged=exchanged and side.only_exchanged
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
