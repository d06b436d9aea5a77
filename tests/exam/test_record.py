import shutil
import subprocess
import sys

import pytest

from cardwright import InputError
from cardwright.exam.record import Exam
from cardwright.export.answers_csv import answers_csv
from cardwright.export.pdf.documents import class_set, cutouts
from cardwright.export.practice_page import practice_page
from cardwright.model import Location
from support.quiz import PRODUCT, exam_from, picture

WHERE = Location("exam.json")
NOTES = r"""$$\newcommand{\R}{\mathbb{R}}$$

## 1. Sets

Q: Is $\R$ shown? ![](a.bmp) ![](a.mp3)
A: Yes, Größe.

The {{c1::moon}} and the {{c2::sun::star}} shine.

Q: Pick.
- [x] this
- [ ] that
- [ ] None of the above

Q: Double @v, and divide by zero.
A: @w and @far, which is @word.
```numbers
v ~ vector(2, integers(1, 9))
answer w = 2 * v
answer far = inf
answer word = "large"
```
"""


@pytest.fixture
def notes(write):
    write("decks/a.bmp", picture((9, 9), format="BMP"))
    write("decks/a.mp3", b"sound")
    write("decks/notes.md", NOTES + PRODUCT)


@pytest.mark.parametrize("format", ["pdf", "html"])
def test_a_saved_exam_gives_the_same_files_without_its_notes(notes, tmp_path, format):
    def files(exam):
        exports = (class_set, cutouts, practice_page)
        return answers_csv(exam), [export(exam, tmp_path).files for export in exports]

    exam = exam_from(format=format, versions=2, instructions="See ![](a.bmp)", points={"problem": 2.5})
    before = files(exam)
    shutil.rmtree("decks")
    loaded = Exam.from_json(exam.to_json(), WHERE)
    assert loaded == exam
    assert files(loaded) == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"format":1', b'"format":2', "newer Cardwright"),
        (b'"versions"', b'"other"', "not an exam"),
        (b'.png":', b'.png/../x":', "not an exam"),
        (b'"card_id":"', b'"card_id":"x', "not an exam"),
        (b"}", b"", "not an exam"),
    ],
)
def test_a_file_that_is_no_exam_of_ours_is_refused(notes, old, new, message):
    with pytest.raises(InputError, match=f"exam.json: .*{message}"):
        Exam.from_json(exam_from().to_json().replace(old, new), WHERE)


def test_an_exam_is_made_without_typst_or_mathjax(notes):
    program = """
import sys
sys.modules.update(typst=None, quickjs=None, mathjax=None)
from cardwright import list_cards
from cardwright.exam.assembling import assemble
from cardwright.exam.options import Options
from cardwright.problems import Generators
listed = list_cards()
exam = assemble(listed.cards, listed.project.root, Options(), Generators()).exam
print(len(exam.versions[0].questions), any(name.startswith("cardwright.export") for name in sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "5 False\n"
