"""Which field each part gets, and where. Lengths are in millimetres, from the corner of the printed frame.

The frame is the same on A4 and on letter. Nothing here may change without a new `codes.LAYOUT`.
"""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from cardwright.exam.record import Exam, Markable, Version
from cardwright.exam.scanning.fields import GRID, FieldKind, Shape, choice_row, in_grid, points_row, word_list
from cardwright.model import ChoiceAnswer, NumberAnswer
from cardwright.model.answer import TextAnswer, TruthAnswer, WrittenAnswer

WIDTH, HEIGHT = 190.0, 262.0
CODE_SIZE = 14.0
CORNERS = tuple((x, y) for y in (0.0, HEIGHT - CODE_SIZE) for x in (0.0, WIDTH - CODE_SIZE))
"""Where each code has its own top left corner."""

_TOP, _BOTTOM = 32.0, 246.0
_COLUMNS = (0.0, 65.0, 130.0)
_MOST_CHOICES, _MOST_WORDS = 100, 30  # More would not fit in a column.


class Field(NamedTuple):
    x: float
    y: float
    shape: Shape
    markable: Markable
    is_for_number: bool
    """Whether it has the room of a grid, even if it holds the teacher's points instead."""

    @property
    def label(self) -> str:
        return self.markable.label

    @property
    def several(self) -> bool:
        part = self.markable.part
        return part is not None and isinstance(part.answer, ChoiceAnswer) and part.answer.several


class Page(NamedTuple):
    version: Version
    number: int
    fields: tuple[Field, ...]

    @property
    def without_grid(self) -> int:
        """A bit for each number on the page, set if the teacher marks it because it is too long."""
        numbers = [field for field in self.fields if field.is_for_number]
        return sum((field.shape.kind is FieldKind.POINTS) << at for at, field in enumerate(numbers))

    def as_printed(self, without_grid: int) -> "Page":
        """A correction can change whether a number fits, so the codes on a page say which had grids."""
        fields = list(self.fields)
        for bit, at in enumerate(at for at, field in enumerate(self.fields) if field.is_for_number):
            shape = points_row(fields[at].markable.points) if without_grid >> bit & 1 else GRID
            fields[at] = fields[at]._replace(shape=shape)
        return self._replace(fields=tuple(fields))


class SheetLayout:
    def __init__(self, exam: Exam) -> None:
        self.exam = exam
        self.versions = {version.number: version for version in (*exam.earlier, *exam.versions)}

    def pages(self, version: Version) -> list[Page]:
        """The fields run down each column in turn."""
        pages: list[list[Field]] = [[]]
        column, y = 0, _TOP
        for markable in version.markables():
            fits = self._numbers.get(_key(markable))
            shape = GRID if fits else _shape(markable)
            height = shape.height if fits is None else GRID.height
            if y + height > _BOTTOM:
                column, y = (column + 1) % len(_COLUMNS), _TOP
                if column == 0:
                    pages.append([])
            pages[-1].append(Field(_COLUMNS[column], y, shape, markable, fits is not None))
            y += height
        return [Page(version, number, tuple(fields)) for number, fields in enumerate(pages, 1)]

    @cached_property
    def _numbers(self) -> dict[tuple[str, str], bool]:
        """Whether each part that asks for a number fits a grid, with its mistakes, in every version."""
        answers: dict[tuple[str, str], set[WrittenAnswer]] = defaultdict(set)
        for version in self.versions.values():
            for markable in version.markables():
                if markable.part and not isinstance(answer := markable.part.answer, ChoiceAnswer):
                    answers[_key(markable)] |= {answer, *(each.answer for each in answer.mistakes)}
        return {
            key: all(map(in_grid, found))
            for key, found in answers.items()
            if any(isinstance(answer, NumberAnswer) for answer in found)
        }


def _key(markable: Markable) -> tuple[str, str]:
    part = markable.part
    return (markable.question.card_id, part.name) if part and not part.choices else ("", "")


def _shape(markable: Markable) -> Shape:
    match markable.part and markable.part.answer:
        case ChoiceAnswer(choices=choices, any_number=any_number) if len(choices) <= _MOST_CHOICES:
            return choice_row(len(choices), any_number)
        case TruthAnswer():
            return word_list(("true", "false"))
        case TextAnswer(options=options) if 1 < len(options) <= _MOST_WORDS:
            return word_list(options)
    return points_row(markable.points)
