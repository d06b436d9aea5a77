"""Fixtures for the tests of exams and of their files."""

import csv
import io
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

from cardwright import list_cards, make_quiz
from cardwright.exam.assembling import assemble
from cardwright.exam.options import Options
from cardwright.problems import Generators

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


def picture(size, colour="red", format="PNG", mode="RGB", **options):
    data = io.BytesIO()
    Image.new(mode, size, colour).save(data, format, **options)
    return data.getvalue()


def exam_from(paths="decks", students=(), **options):
    listed = list_cards(paths)
    return assemble(
        listed.cards,
        listed.project.root,
        Options(**{"seed": "1"} | options),
        Generators(),
        students=students,
    ).exam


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

    def colours(self, page=0):
        return {colour for _, colour in self.pdf()[page].render().to_pil().convert("RGB").getcolors(1 << 20)}

    def rows(self, name="answers.csv"):
        with (self.folder / name).open(encoding="utf-8-sig", newline="") as file:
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
