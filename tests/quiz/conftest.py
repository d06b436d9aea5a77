import csv
from pathlib import Path

import pypdfium2
import pytest

from cardwright import make_quiz

PRODUCT = """
Q: Multiply @a by @b.
A: Times tables give @product.
```numbers
a ~ integers(11, 99)
b ~ integers(3, 9)
answer product = a * b
check product / b == a
mistake product = a + b    # added instead
mistake product = a - b    # subtracted instead
mistake product = a * b * 10    # slipped a place
```
"""


class Printed:
    """The files of one run."""

    def __init__(self, folder, result):
        self.folder = folder
        self.result = result

    def pdf(self, name="quiz.pdf"):
        return pypdfium2.PdfDocument((self.folder / name).read_bytes())

    def pages(self, name="quiz.pdf"):
        return [" ".join(page.get_textpage().get_text_range().split()) for page in self.pdf(name)]

    def text(self, name="quiz.pdf"):
        return " ".join(self.pages(name))

    def rows(self):
        with (self.folder / "answers.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))


@pytest.fixture
def product():
    return PRODUCT


@pytest.fixture
def quiz(write):
    """Makes a quiz from the text of a note."""

    def quiz(notes, out="build", **options):
        write("decks/notes.md", notes)
        return Printed(Path(out).resolve(), make_quiz(out=out, **{"seed": "1"} | options))

    return quiz
