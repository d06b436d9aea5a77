"""What one response means for its part, or why that is not sure."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from cardwright.exam.grading.sheets import DoubtKind, Unsure, as_letters, as_points
from cardwright.exam.record import Markable
from cardwright.model import ChoiceAnswer, NumberAnswer, Part
from cardwright.model.box import counted_points
from cardwright.model.marking import Mark, Response, mark_parts
from cardwright.model.typed import read_number

BLANK = "blank"
POINTS = re.compile(r"(?i)(.*?) ?(?:points?|pts?)\.?")
_ROUNDING = 0.005
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DATE = re.compile(
    rf"(?i)(?:(\d\d?)\.?[- /]?({_MONTH})(?:[-, /]+\d{{2,4}})?|({_MONTH})[- /](\d\d?)(?:[-, /]+\d{{2,4}})?"
    r"|\d{4}[-/](\d\d?)[-/](\d\d?)|(\d\d?)[-/.](\d\d?)[-/.](?:\d\d){1,2})(?:[ T][\d:]+)?"
)
_DAY_COUNT = re.compile(r"4\d{4}")
_FAILED_FORMULA = re.compile(r"#\S+[!?]|#N/A|#{3,}|Err:\d+")
_SHORTENED = re.compile(r"-?\d(?:[.,](\d+))?E([-+]\d\d+)")


class Given(NamedTuple):
    """An answer, or else the points that the teacher gave for it."""

    response: Response = ""
    points: float | None = None

    def __str__(self) -> str:
        if self.points is not None:
            return as_points(self.points)
        return self.response if isinstance(self.response, str) else as_letters(self.response) or "none"


def read_cell(text: str, markable: Markable) -> Given | Unsure:
    part, named = markable.part, POINTS.fullmatch(text)
    points = read_number(named[1] if named else text, decimal_comma=True) if named or not part else None
    if points is not None and (named or not _has_number_for_key(markable)):
        if 0 <= points <= markable.points + _ROUNDING and "%" not in text:
            return Given(points=markable.points if points >= markable.points - _ROUNDING else points)
        return unreadable(markable, f"“{text}” is not from 0 to {counted_points(markable.points)}.")
    if not part:
        return no_points(markable, text)
    if text and isinstance(part.answer, ChoiceAnswer):
        return _read_picks(text, part.answer, markable)
    if found := _DATE.fullmatch(text):
        one, other = (
            int(each) if each.isdigit() else _MONTHS.index(each[:3].lower()) + 1
            for each in found.groups()
            if each
        )
        return _was_a_date(markable, text, one, other)
    if _FAILED_FORMULA.fullmatch(text):
        return unreadable(markable, f"A spreadsheet took the answer for a formula, and left “{text}”.")
    return Given(text)


def no_points(markable: Markable, text: str = "") -> Unsure:
    message = f"Give it up to {counted_points(markable.points)}."
    message = f"The answer is “{text}”. {message}" if text else message
    return Unsure(DoubtKind.NO_POINTS, message, candidates=_scale(markable))


def unreadable(markable: Markable, message: str, *candidates: str) -> Unsure:
    return Unsure(DoubtKind.UNREADABLE_ANSWER, message, candidates=(*candidates, *_scale(markable)))


def last_mark(parts: Sequence[Part], given: Sequence[Given], decimal_comma: bool) -> Mark:
    """The mark for the last of `given`, which answers the first few of `parts`."""
    return mark_parts(parts[: len(given)], [each.response for each in given], decimal_comma)[-1]


def why_unsure(markable: Markable, given: Sequence[Given], decimal_comma: bool | None) -> Unsure | None:
    """Why the last of `given` cannot be marked, if it cannot. The others answer the earlier parts."""
    text, part, parts = given[-1].response, markable.part, markable.question.parts
    if not (part and text and isinstance(text, str)):
        return None
    mark = last_mark(parts, given, bool(decimal_comma))
    if decimal_comma is None and "," in text and last_mark(parts, given, True).right != mark.right:
        message = f"In “{text}” the comma may be a decimal comma, or mark the thousands."
        return unreadable(markable, message, text.replace(",", "."), text.replace(",", ""))
    if mark.right:
        return None
    if not mark.readable:
        return unreadable(markable, f"“{text}” cannot be marked. {mark.why}".strip())
    if _DAY_COUNT.fullmatch(text):
        day = date(1899, 12, 30) + timedelta(int(text))
        doubt = _was_a_date(markable, text, day.month, day.day)
        if any(last_mark([part], [Given(each)], False).right for each in doubt.candidates[:2]):
            return doubt
    if (short := _SHORTENED.fullmatch(text)) and isinstance(part.written, NumberAnswer):
        off = abs(float(text.replace(",", ".")) - part.written.value)
        if off <= 0.5 * 10.0 ** min(int(short[2]) - len(short[1] or ""), 300):
            return unreadable(markable, f"A spreadsheet may have cut the answer short, to “{text}”.")
    if part.follow_on and any(
        each.points is not None and each.points < share * markable.question.points
        for each, share in zip(given[:-1], markable.question.shares(), strict=False)
    ):
        message = f"“{text}” is not the key, but may follow on from an earlier part that you marked."
        return unreadable(markable, message)
    return None


def _read_picks(text: str, answer: ChoiceAnswer, markable: Markable) -> Given | Unsure:
    letters = {as_letters([at]): at for at in range(len(answer.choices))}
    if text.casefold() == "none" and answer.several:
        return Given(frozenset())
    words = [word for word in re.split(r"[\s,;.()&+]+", text.upper()) if word and word != "AND"]
    named = [each for word in words for each in ([word] if word in letters else word)]
    if not named or not letters.keys() >= set(named) or len(set(named)) < len(named):
        return unreadable(markable, f"“{text}” is not among the letters A to {list(letters)[-1]}.", *letters)
    if len(named) > 1 and not answer.several:
        return Unsure(
            DoubtKind.DOUBLE, f"“{text}” picks several, and one was asked for.", candidates=(*named, BLANK)
        )
    return Given(frozenset(letters[each] for each in named))


def _was_a_date(markable: Markable, text: str, one: int, other: int) -> Unsure:
    message = f"A spreadsheet may have made “{text}” out of a fraction. Look at the paper."
    return unreadable(markable, message, f"{one}/{other}", f"{other}/{one}")


def _has_number_for_key(markable: Markable) -> bool:
    """A bare number for such a question may be the student's answer, and not the teacher's points."""
    keys = markable.question.hidden or [markable.question.solution]
    return any(read_number(key.strip("$\\()*. \n")) is not None for key in keys if len(key) < 30)


def _scale(markable: Markable) -> tuple[str, ...]:
    whole = range(int(markable.points) + 1) if markable.points <= 10 else [0]
    return tuple(dict.fromkeys(map(as_points, [*whole, markable.points])))
