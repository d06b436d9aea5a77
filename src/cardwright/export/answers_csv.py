"""The spreadsheets of answers: a row for each question of each version, and a row for each part."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from cardwright.exam.record import Exam, Version
from cardwright.export.layout_values import tolerances
from cardwright.model import Part
from cardwright.model.question import AnswerForm, Question

_COLUMNS = ("version", "question", "answer", "tolerance", "points", "form", "id", "source", "seed")
_PART_COLUMNS = (
    "exam",
    "version",
    "student",
    "name",
    "question",
    "id",
    "part",
    "answer",
    "unit",
    "tolerance",
    "points",
)
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+)?(?:e[-+]?[0-9]{1,3})?")
_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]|[\t\r]")
# What a spreadsheet would turn into a date, a time or some other number.
_CHANGED = re.compile(
    r"""(?ix) \(?\$?[\d.][\d\s.,:/%e+-]*+\)?$
    | (?:\d+[\s-]*)?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}
      (?:[\s,-]*\d+){0,2}(?<=\d)$"""
)


def answers_csv(exam: Exam) -> bytes:
    rows = []
    for version in exam.versions:
        for number, question in enumerate(version.questions, 1):
            origin = exam.origins[question.card_id]
            marking = (_answer(question), _tolerance(question), f"{question.points:g}", question.form)
            source = (question.card_id, f"{origin.source}:{origin.location.line}", exam.seed)
            rows.append([str(version.number), str(number), *marking, *source])
    return _spreadsheet(_COLUMNS, rows)


def parts_csv(exam: Exam) -> bytes:
    rows = []
    for version in exam.versions:
        student = version.student
        whose = (exam.code, str(version.number), *((student.key, student.name) if student else ("", "")))
        for each in version.markables():
            part = each.part
            name, unit = (part.name, part.unit) if part else ("", "")
            tolerance = _tolerances(part) if part and not part.choices else ""
            marking = (each.plain_answer(), unit, tolerance, f"{each.points:g}")
            rows.append([*whose, each.label, exam.own_id(each.question), name, *marking])
    return _spreadsheet(_PART_COLUMNS, rows)


def _spreadsheet(columns: Sequence[str], rows: list[list[str]]) -> bytes:
    return csv_file([columns, *(map(as_cell, row) for row in rows)])


def csv_file(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel reads a legacy code page.


def as_cell(text: str) -> str:
    return text if _NUMBER.fullmatch(text) else f"'{text}" if _CHANGED.match(text) else as_name(text)


def as_name(text: str) -> str:
    """A gradebook matches a name or an id such as 007 to the letter, so only a formula is defused."""
    return f"'{text}" if _FORMULA.match(text) else text


def _answer(question: Question) -> str:
    markables = Version(0, (question,)).markables()
    if len(markables) == 1:
        return markables[0].plain_answer()
    return "; ".join(f"{each.part.name} = {each.plain_answer()}" for each in markables if each.part)


def _tolerance(question: Question) -> str:
    return "; ".join(map(_tolerances, question.parts)) if question.form is AnswerForm.NUMBER else ""


def _tolerances(part: Part) -> str:
    return ", ".join(f"{each:g}" for each in tolerances(part))
