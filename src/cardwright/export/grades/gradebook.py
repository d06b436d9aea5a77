"""grades.csv: a row for each student."""

import re
from collections.abc import Sequence

from cardwright.exam.grading.scoring import Grade, Score, Status
from cardwright.exam.record import Student
from cardwright.export.answers_csv import as_name, csv_file

_OURS = ("student", "version", "total", "out of", "status")


def gradebook(grades: Sequence[Grade]) -> bytes:
    """A total that is not final is no number, so that no gradebook can take it for one."""
    students = [grade.student or Student("") for grade in grades]
    identities = list(map(_identity, students))
    headings = list(dict.fromkeys(heading for each in identities for heading in each))
    labels = sorted({score.markable.label for grade in grades for score in grade.scores}, key=_in_print_order)
    rows: list[list[object]] = [[_OURS[0], *map(as_name, headings), _OURS[1], *labels, *_OURS[2:]]]
    for grade, student, identity in zip(grades, students, identities, strict=True):
        who = (as_name(each) for each in (student.name, *(identity.get(heading, "") for heading in headings)))
        points = {score.markable.label: _points(score) for score in grade.scores}
        total, out_of = (as_number(grade.so_far), as_number(grade.out_of)) if grade.scores else ("", "")
        total = f"unsettled ({total} so far)" if grade.status is Status.UNSETTLED else total
        rows.append(
            [
                *who,
                grade.version or "",
                *(points.get(label, "") for label in labels),
                total,
                out_of,
                grade.status,
            ]
        )
    return csv_file(rows)


def as_number(points: float, places: int = 4) -> str:
    return f"{round(points, places):.10g}"


def _points(score: Score) -> str:
    return "dropped" if score.dropped else "unsettled" if score.points is None else as_number(score.points)


def _identity(student: Student) -> dict[str, str]:
    """The roster's own columns, by which a gradebook knows the student."""
    columns = student.columns or (("id", student.id), ("email", student.email))
    return {
        heading: cell
        for heading, cell in columns
        if cell not in ("", student.name) and heading.casefold() not in _OURS
    }


def _in_print_order(label: str) -> tuple[int, int, str]:
    return int(re.split(r"\D", label)[0]), len(label), label
