"""How the class did on each question. Questions go by card, since the versions differ in order."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import correlation, fmean
from typing import NamedTuple

from cardwright.exam.grading.rules import Item, item_of
from cardwright.exam.grading.scoring import Grade, Score, Slip, Status
from cardwright.exam.record import Exam, Markable

BINS = 10
_FEWEST_TO_CORRELATE = 5


class Example(NamedTuple):
    """One of the papers with a mistake."""

    version: int
    score: Score
    slip: Slip


class QuestionStatistics(NamedTuple):
    version: int
    markable: Markable
    """As the first version that has it asks it."""
    dropped: bool
    marked: int
    difficulty: float | None
    """The mean share of its points, so that 1 is easy."""
    discrimination: float | None
    """The correlation of that share with the share of the paper's other points."""
    commonest: Example | None
    made_it: int


def by_question(exam: Exam, grades: Sequence[Grade], dropped: set[Item]) -> list[QuestionStatistics]:
    """A blank paper says nothing of any question, and a part in doubt does not count yet."""
    shares: dict[Item, list[float]] = defaultdict(list)
    pairs: dict[Item, list[tuple[float, float]]] = defaultdict(list)
    slips: dict[Item, list[Example]] = defaultdict(list)
    for grade in grades:
        if grade.status is Status.BLANK or not any(str(score.given) for score in grade.scores):
            continue
        marked = [
            (each, each.points) for each in grade.scores if each.points is not None and each.markable.points
        ]
        earned, possible = grade.so_far, sum(each.markable.points for each, _ in marked)
        for score, points in marked:
            item, worth = item_of(score.markable), score.markable.points
            shares[item].append(points / worth)
            if len(marked) > 1:
                pairs[item].append(
                    (round(points / worth, 3), round((earned - points) / (possible - worth), 3))
                )
            slips[item] += [Example(grade.version, score, slip) for slip in score.slips if slip.source]
    first: dict[Item, tuple[int, Markable]] = {}
    for version in exam.versions:
        for markable in version.markables():
            first.setdefault(item_of(markable), (version.number, markable))
    found = []
    for item, (number, markable) in first.items():
        source, count = (Counter(each.slip.source for each in slips[item]).most_common(1) or [("", 0)])[0]
        example = next((each for each in slips[item] if each.slip.source == source), None)
        mean = fmean(shares[item]) if shares[item] else None
        found.append(
            QuestionStatistics(
                number,
                markable,
                item in dropped,
                len(shares[item]),
                mean,
                _correlation(pairs[item]),
                example,
                count,
            )
        )
    return found


def histogram(shares: Sequence[float]) -> list[int]:
    counts = Counter(min(int(round(share * BINS, 6)), BINS - 1) for share in shares)
    return [counts[at] for at in range(BINS)]


def _correlation(pairs: Sequence[tuple[float, float]]) -> float | None:
    own, rest = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    if len(pairs) >= _FEWEST_TO_CORRELATE and len(set(own)) > 1 and len(set(rest)) > 1:
        return correlation(own, rest)
    return None
