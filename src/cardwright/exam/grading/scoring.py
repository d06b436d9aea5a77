"""Marks one paper."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from cardwright.exam.grading.cells import BLANK, POINTS, Given, last_mark, no_points, read_cell, why_unsure
from cardwright.exam.grading.doubts import Ledger
from cardwright.exam.grading.papers import Paper
from cardwright.exam.grading.rules import Rules, item_of, known_mistakes
from cardwright.exam.grading.sheets import DoubtKind, Response, Sheet, Unsure, as_letters, as_points
from cardwright.exam.record import Markable, Student
from cardwright.model import ChoiceAnswer
from cardwright.model.marking import credit_for_picks


class Status(StrEnum):
    FINAL = "final"
    BLANK = "blank"
    UNSETTLED = "unsettled"
    MISSING = "missing"
    ABSENT = "absent"


class Slip(NamedTuple):
    """A wrong choice, or a known mistake."""

    source: str
    typed: str
    """As it would be typed in this version."""
    why: str
    choice: str = ""
    """Like `why`, Markdown."""


class Score(NamedTuple):
    markable: Markable
    given: Given = Given()
    points: float | None = None
    """None while it is in doubt, or if it is dropped."""
    dropped: bool = False
    follows: bool = False
    accepted: bool = False
    """Whether a second answer earned the points."""
    slips: tuple[Slip, ...] = ()
    remark: str = ""
    """Plain text: what is amiss with the form of the answer."""


class Grade(NamedTuple):
    student: Student | None
    version: int
    """0 if a missing student has none."""
    status: Status
    scores: tuple[Score, ...] = ()

    @property
    def so_far(self) -> float:
        return round(sum(score.points or 0 for score in self.scores), 4)

    @property
    def total(self) -> float | None:
        """None unless it is fit for a gradebook."""
        return self.so_far if self.status in (Status.FINAL, Status.BLANK) else None

    @property
    def out_of(self) -> float:
        return round(sum(score.markable.points for score in self.scores if not score.dropped), 4)


def grade_paper(paper: Paper, rules: Rules, ledger: Ledger, with_scans: bool) -> Grade:
    if not (paper.sheets and paper.version):
        return Grade(paper.student, paper.number, Status.MISSING if paper.in_doubt else Status.ABSENT)
    scores = _Scorer(paper, paper.version.markables(), rules, ledger, with_scans).scores()
    status = (
        Status.FINAL if any(score.given != Given() for score in scores if not score.dropped) else Status.BLANK
    )
    if paper.in_doubt or any(score.points is None and not score.dropped for score in scores):
        status = Status.UNSETTLED
    return Grade(paper.student, paper.number, status, tuple(scores))


class _Scorer:
    def __init__(
        self, paper: Paper, markables: list[Markable], rules: Rules, ledger: Ledger, with_scans: bool
    ) -> None:
        self._paper, self._markables, self._rules, self._ledger = paper, markables, rules, ledger
        self._place = paper.place
        commas = {
            sheet.decimal_comma for sheet in paper.sheets if any("," in text for _, text in sheet.marks)
        }
        self._comma = commas.pop() if len(commas) == 1 else None
        automatic = {each.label for each in markables if each.part}
        marks = {mark for sheet in paper.sheets for mark in sheet.marks}
        self._answers = sorted(
            mark for mark in marks if mark[0] in automatic and not POINTS.fullmatch(mark[1])
        )
        # The empty cells of a table say nothing if it only adds to scans, or only holds the teacher's points.
        self._empty_is_blank = not with_scans and bool(self._answers or not marks)

    def scores(self) -> list[Score]:
        self._ask_for_the_ungiven()
        scores = []
        for _, group in groupby(self._markables, lambda each: each.question.card_id):
            markables, given, is_waiting = list(group), list[Given](), False
            for at, markable in enumerate(markables):
                dropped = self._is_dropped(markable)
                is_needed = any(
                    each.part and each.part.follow_on and not self._is_dropped(each)
                    for each in markables[at:]
                )
                sure = self._resolve(markable, given) if is_needed or not dropped else Given()
                given.append(sure or Given())
                score = (
                    self._score(markable, given) if sure and not dropped else Score(markable, dropped=dropped)
                )
                may_follow = markable.part and markable.part.follow_on and score.given.points is None
                if is_waiting and may_follow and score.points == 0 and score.given != Given():
                    score = Score(markable)
                is_waiting |= sure is None
                scores.append(score)
            self._paper.in_doubt |= is_waiting
        return scores

    def _is_dropped(self, markable: Markable) -> bool:
        return item_of(markable) in self._rules.dropped

    def _claims(self, label: str) -> list[tuple[Sheet, Response]]:
        """What each source says of a part."""
        found = [(sheet, sheet.responses[label]) for sheet in self._paper.sheets if label in sheet.responses]
        return [
            (sheet, each)
            for sheet, each in found
            if each.seen or not (sheet.is_row or label in sheet.by_hand)
        ]

    def _ask_for_the_ungiven(self) -> None:
        """A lost page is one doubt, however many parts it had."""
        paper = self._paper
        covered = {
            label
            for sheet in paper.sheets
            if self._empty_is_blank or not sheet.is_row
            for label in sheet.responses
        }
        lacking = [
            each.label
            for each in self._markables
            if each.part and not (each.label in covered or self._claims(each.label) or self._is_dropped(each))
        ]
        if lacking:
            message = (
                f"No page or cell gives {', '.join(lacking)}. Add what is lacking, or count it as blank."
            )
            unsure = Unsure(DoubtKind.NOT_GIVEN, message, repr((lacking, self._identity())), (BLANK,))
            if not self._ledger.ask((self._place, "lacking"), paper.title, unsure, paper.sheets):
                paper.held.update(lacking)

    def _identity(self) -> object:
        """With no marks to tie a decision to, it is tied to the student, or else to the other answers."""
        version = self._paper.version
        is_named = (version and version.student) or (self._place[1] and self._paper.student)
        return "" if is_named else self._answers

    def _resolve(self, markable: Markable, earlier: list[Given]) -> Given | None:
        """What counts as the response, or None while it is in doubt."""
        paper, label = self._paper, markable.label
        if label in paper.held:
            return None
        claims, place = self._claims(label), (self._place, label)

        def read(text: str, comma: bool | None = self._comma) -> Given | Unsure:
            found = read_cell(text, markable)
            return (
                found
                if isinstance(found, Unsure)
                else why_unsure(markable, [*earlier, found], comma) or found
            )

        def decided(answer: str) -> Given | None:
            found = read(
                ("" if markable.part else as_points(0)) if answer.casefold() == BLANK else answer, None
            )
            return found if isinstance(found, Given) else None

        readings = [each.unsure or read(each.text) for _, each in claims]
        if not claims:
            by_hand = any(label in sheet.by_hand for sheet in paper.sheets)
            readings = [no_points(markable) if by_hand or not markable.part else Given()]
        sure = sorted({str(each) or BLANK for each in readings if isinstance(each, Given)})
        unsure = next((each for each in readings if isinstance(each, Unsure)), None)
        if not unsure and len(sure) > 1:
            told = "; ".join(f"{sheet.where} has “{each.text or BLANK}”" for sheet, each in claims)
            unsure = Unsure(DoubtKind.DISAGREEMENT, f"{told}.")
        if not unsure:
            before = self._ledger.decided_before(place)
            if before is None or decided(before) in (None, *readings):
                return next(each for each in readings if isinstance(each, Given))
            message = f"This now reads “{sure[0]}”, but you had settled it as “{before}”."
            unsure = Unsure(DoubtKind.DISAGREEMENT, message, candidates=(before,))
        seen = repr(sorted({each.seen for _, each in claims}) or self._identity())
        candidates = dict.fromkeys([*sure, *unsure.candidates, *([BLANK] if unsure.crop else [])])
        sheets = [sheet for sheet, _ in claims]
        unsure = replace(unsure, seen=seen, candidates=tuple(candidates))
        answer = self._ledger.ask(place, f"{paper.title}, {label}", unsure, sheets, decided, markable)
        return decided(answer) if answer else None

    def _score(self, markable: Markable, given: Sequence[Given]) -> Score:
        own, part, comma = given[-1], markable.part, bool(self._comma)
        if own.points is not None or not part:
            return Score(markable, own, own.points)
        response, answer = own.response, part.answer
        mark = last_mark(markable.question.parts, given, comma)
        if mark.right:
            return Score(markable, own, markable.points, follows=mark.follows)
        if isinstance(response, str):
            known = known_mistakes(part, response, comma)[:1] if mark.why else []
            credit, slips = 0.0, [Slip(each.source, each.answer.plain, each.why) for each in known]
        else:
            credit = credit_for_picks(answer, response) if isinstance(answer, ChoiceAnswer) else 0
            wrong = (
                (at, each) for at, each in enumerate(part.choices) if at in response and not each.correct
            )
            slips = [Slip(each.source, as_letters([at]), each.why, each.text) for at, each in wrong]
        second = self._rules.credit(markable, response, comma) if response != "" else 0
        return Score(
            markable,
            own,
            markable.points * max(credit, second),
            accepted=second > credit,
            slips=() if second == 1 else tuple(slips),
            remark="" if slips else mark.why,
        )
