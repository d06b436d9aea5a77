"""A small exam with every kind of part, and students who sit it."""

import csv
import io
from pathlib import Path

import pytest
from msgspec.structs import replace

from cardwright import grade
from cardwright.exam.grading.sheets import as_letters
from cardwright.exam.record import Student
from support.quiz import exam_from

NOTES = """
Q: Which is the capital of France?
- [x] Paris
- [ ] Lyon
- [ ] Nice
- [ ] Lille

Q: Which are prime?
- [x] two
- [x] three
- [ ] four
- [ ] six
- [ ] eight

Q: A box is @a by @b.

(a) Find its area.

(b) Find the cost at 3 a unit.
A: The area is @area, so it costs @cost.
```numbers
a ~ integers(11, 99)
b ~ integers(3, 9)
answer area = a * b
answer cost = 3 * area
check area / b == a
check cost / 3 == a * b
mistake area = a + b    # You added @a and @b.
mistake area = 2 * (a + b)    # That is the perimeter.
```

Q: Why is the sky blue?
A: Short waves scatter more.
"""
CLASS = [Student("Ada Byron", "007"), Student("José Núñez", "12"), Student("Li Wei", "13")]


def kind_of(markable):
    if not markable.part:
        return "sky"
    if markable.part.name:
        return markable.part.name
    return "primes" if markable.part.answer.several else "capital"


def letters(markable, *texts):
    return as_letters(at for at, choice in enumerate(markable.part.choices) if choice.text in texts)


def key(markable):
    if not markable.part:
        return f"{markable.points:g}"
    right = [choice.text for choice in markable.part.choices if choice.correct]
    return letters(markable, *right) if right else markable.part.plain


class Sitting:
    def __init__(self, exam):
        self.exam = exam
        Path("build").mkdir(exist_ok=True)
        Path("build/exam.json").write_bytes(exam.to_json())

    def version(self, at):
        return self.exam.versions[at]

    def label(self, at, kind):
        return next(each.label for each in self.version(at).markables() if kind_of(each) == kind)

    def row(self, at, student=None, version=None, **answers):
        """Right answers, but for those given by kind: a text, a list of choices, or a function."""
        own = self.version(at)
        row = {
            "student": (own.student.name if own.student else "") if student is None else student,
            "version": own.number if version is None else version,
        }
        for each in own.markables():
            answer = answers.get(kind_of(each), key)
            answer = answer(each) if callable(answer) else answer
            row[each.label] = letters(each, *answer) if isinstance(answer, list) else answer
        return row

    def table(self, *rows, name="responses.csv", delimiter=","):
        text = io.StringIO()
        table = csv.DictWriter(text, dict.fromkeys(each for row in rows for each in row), delimiter=delimiter)
        table.writeheader()
        table.writerows(rows)
        Path(name).write_text(text.getvalue(), encoding="utf-8", newline="")
        return name

    def grade(self, *rows, decide=(), files=(), **options):
        tables = [self.table(*rows, **options)] if rows else []
        return grade("build/exam.json", [*tables, *files], decide=decide)


def totals(result):
    return [each.total for each in result.grades]


def kinds(result):
    return [str(doubt.kind) for doubt in result.doubts]


def gradebook():
    with Path("build/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def sit(write):
    """With `students`, there is one version for each, and one spare. Full marks are 5."""

    def sit(notes=NOTES, students=(), versions=3, **options):
        write("decks/notes.md", notes)
        exam = exam_from(versions=len(students) + 1 if students else versions, **options)
        if students:
            named = [
                replace(version, number=100_000 + version.number, student=student)
                for version, student in zip(exam.versions, students, strict=False)
            ]
            exam = replace(exam, versions=(*named, replace(exam.versions[-1], number=1)))
        return Sitting(exam)

    return sit
