"""answers.csv: a row for each version and question."""

import csv
import io
import re

from cardwright.exam.record import Exam
from cardwright.export.layout_values import right_letters, tolerances
from cardwright.markup.svg import without_plots
from cardwright.model import ChoiceAnswer, Part
from cardwright.model.question import AnswerForm, Question

_COLUMNS = ("version", "question", "answer", "tolerance", "points", "form", "id", "source", "seed")
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+)?(?:e[-+]?[0-9]{1,3})?")
# What a spreadsheet would run as a formula, or turn into a date, a time or some other number.
_NOT_LEFT_ALONE = re.compile(
    r"""(?ix) \s*[-=+@＝＋－＠] | [\t\r] | \(?\$?[\d.][\d\s.,:/%e+-]*+\)?$
    | (?:\d+[\s-]*)?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}
      (?:[\s,-]*\d+){0,2}(?<=\d)$"""
)


def answers_csv(exam: Exam) -> bytes:
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(_COLUMNS)
    for version in exam.versions:
        for number, question in enumerate(version.questions, 1):
            origin = exam.origins[question.card_id]
            marking = (_answer(question), _tolerance(question), f"{question.points:g}", question.form)
            source = (question.card_id, f"{origin.source}:{origin.location.line}", exam.seed)
            table.writerow([version.number, number, *map(as_cell, marking + source)])
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel reads a legacy code page.


def as_cell(text: str) -> str:
    return f"'{text}" if not _NUMBER.fullmatch(text) and _NOT_LEFT_ALONE.match(text) else text


def _answer(question: Question) -> str:
    def of(part: Part) -> str:
        return right_letters(part) if isinstance(part.answer, ChoiceAnswer) else part.answer.plain

    if len(question.parts) > 1:
        return "; ".join(f"{part.name} = {of(part)}" for part in question.parts)
    return (
        of(question.parts[0])
        if question.parts
        else "; ".join(question.hidden) or without_plots(question.solution)
    )


def _tolerance(question: Question) -> str:
    if question.form is not AnswerForm.NUMBER:
        return ""
    return "; ".join(", ".join(f"{each:g}" for each in tolerances(part)) for part in question.parts)
