"""From printed sheets to grades."""

import shutil
from pathlib import Path

import numpy as np
import pypdfium2
import pytest

from benchmarks.scanning_paper import Hand, rendered
from cardwright import grade, make_quiz
from cardwright.exam.scanning.layout import SheetLayout
from cardwright.exam.store import open_exam
from support.grading import NOTES, Sitting, gradebook, kind_of, kinds, totals

ROSTER = "name,id\nAda Byron,007\nLi Wei,13\n"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "decks").mkdir()
    (folder / "decks/notes.md").write_text(NOTES)
    (folder / "class.csv").write_text(ROSTER)
    make_quiz(folder / "decks", folder / "build", roster=str(folder / "class.csv"), bubbles=True, seed="1")
    return folder


@pytest.fixture
def print_quiz(project, write):
    shutil.copytree(project, ".", dirs_exist_ok=True)
    return open_exam("build").exam


def pages(name):
    return [rendered(page) for page in pypdfium2.PdfDocument(Path(name).read_bytes())]


def test_the_filled_in_sheets_score_full_marks_and_blank_ones_nothing(print_quiz, cli):
    run = cli("grade", "build/exam.json", "build/sheets-key.pdf")
    assert (run.status, run.out.splitlines()[0]) == (0, "2 students, 2 final:")
    assert [(row["student"], row["total"]) for row in gradebook()] == [("Ada Byron", "5"), ("Li Wei", "5")]
    run = cli("grade", print_quiz.code, "build/sheets.pdf")
    assert run.out.count(": no points yet") == 2
    assert {row["total"] for row in gradebook()} == {"unsettled (0 so far)"}


def test_a_settled_mark_survives_deleting_build_and_scanning_again_in_another_order(print_quiz):
    first, second = pages("build/sheets-key.pdf")[:2]
    fields = SheetLayout(print_quiz).pages(print_quiz.versions[0])[0].fields
    field = next(each for each in fields if kind_of(each.markable) == "capital")
    bubbles = list(field.shape.bubbles)
    right = bubbles.pop([choice.correct for choice in field.markable.part.choices].index(True))
    changed = first.copy()
    for page, bubble in zip((first, changed), bubbles, strict=False):
        Hand(page, np.random.default_rng(1)).mark(field.x + bubble.x, field.y + bubble.y)
    first.save("scans.tif", save_all=True, append_images=[second])
    result = grade("build/exam.json", "scans.tif")
    assert (kinds(result), totals(result)) == (["double mark"], [None, 5])
    assert result.doubts[0].crops[0] and "data:image/" in Path("build/doubts.html").read_text()
    grade("build/exam.json", "scans.tif", decide=[f"settle {result.doubts[0].id} {right.value}"])
    shutil.rmtree("build")
    second.save("a.png")
    first.rotate(179, fillcolor=255).save("b.jpg")
    assert totals(grade(print_quiz.code, ["a.png", "b.jpg"])) == [5, 5]
    changed.save("b.jpg")
    assert kinds(grade(print_quiz.code, ["a.png", "b.jpg"])) == ["double mark"]


def test_stray_and_lost_pages_are_listed(print_quiz):
    first = pages("build/sheets-key.pdf")[0]
    first.save("scans.tif", save_all=True, append_images=[first, pages("build/quiz.pdf")[0]])
    result = grade("build/exam.json", "scans.tif")
    assert kinds(result) == ["unreadable page", "given twice", "missing student"]
    assert [len(doubt.crops) for doubt in result.doubts] == [1, 2, 0]
    decide = [f"settle {doubt.id} {doubt.candidates[0]}" for doubt in result.doubts]
    assert totals(grade("build/exam.json", "scans.tif", decide=decide)) == [5, None]


def test_a_mistake_that_is_added_after_the_exam_is_accepted_for_everyone(print_quiz, write, cli):
    write(
        "decks/notes.md",
        NOTES.replace("mistake area = a + b", "mistake cost = area + 3  # Added.\nmistake area = a + b"),
    )
    assert cli("correct", print_quiz.code).status == 0
    exam = Sitting(open_exam("build").exam)
    rows = [exam.row(at, cost=lambda each: str(int(each.question.parts[0].plain) + 3)) for at in range(2)]
    assert totals(exam.grade(*rows)) == [4, 4]
    label = exam.label(0, "cost")
    cli("grade", "build", "responses.csv", "--accept", f"{rows[0]['version']}:{label}={rows[0][label]}")
    assert [row["total"] for row in gradebook()] == ["5", "5"]


def test_decisions_are_found_by_code_or_by_file_wherever_the_notes_are(print_quiz, monkeypatch, tmp_path):
    Path("decks").rename("notes")
    exam = Sitting(print_quiz)
    table = tmp_path / exam.table(exam.row(0))
    decide = [f"drop {exam.version(0).number}:{exam.label(0, 'sky')}"]
    assert grade(print_quiz.code, table, decide=decide).decisions.parents[1] == tmp_path / "notes"
    monkeypatch.chdir(tmp_path.parent)
    assert totals(grade(tmp_path / "build", table)) == [4, None]
