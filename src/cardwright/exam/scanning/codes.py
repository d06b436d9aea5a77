"""The QR codes in the corners of an answer sheet. They hold digits only, which keeps their squares large."""

import re
from typing import NamedTuple

from cardwright.exam.record import Exam
from cardwright.exam.scanning.layout import Page
from cardwright.files import digest

LAYOUT = 1
"""Numbers the rules of `fields` and `layout`. Sheets with an earlier number must still be read."""

_WIDTHS = (1, 8, 6, 3, 3, 5)
_TEXT = re.compile("".join(f"([0-9]{{{width}}})" for width in _WIDTHS) + "([0-3])")


class PageCode(NamedTuple):
    layout: int
    exam: int
    version: int
    page: int
    without_grid: int
    check: int
    """A digest of the page's bubbles, so that a page is never read as if it had others."""

    @staticmethod
    def of(exam: Exam, page: Page) -> "PageCode":
        bubbles = [
            f"{field.label} {field.x + each.x:.1f} {field.y + each.y:.1f} {each.value}"
            for field in page.fields
            for each in field.shape.bubbles
        ]
        check = int(digest("\n".join(bubbles)), 16) % 10**5
        return PageCode(LAYOUT, exam_number(exam), page.version.number, page.number, page.without_grid, check)

    def text(self, corner: int) -> str:
        return "".join(f"{value:0{width}}" for value, width in zip(self, _WIDTHS, strict=True)) + str(corner)


def parse(text: str) -> tuple[PageCode, int] | None:
    """With the corner; None for someone else's code."""
    found = _TEXT.fullmatch(text)
    return (PageCode(*map(int, found.groups()[:-1])), int(text[-1])) if found else None


def exam_number(exam: Exam) -> int:
    return int(digest(exam.code), 16) % 10**8
