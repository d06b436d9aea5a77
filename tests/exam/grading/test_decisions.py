import shutil
from pathlib import Path

import pytest

from cardwright import InputError, grade
from support.grading import Sitting, kinds, totals


def test_a_settlement_outlasts_the_build_folder_and_another_working_folder(sit, monkeypatch):
    exam = sit(versions=1)
    row = exam.row(0, "Al", sky="")
    (doubt,) = exam.grade(row).doubts
    exam.grade(row, decide=[f"settle {doubt.id} 0.5"])
    shutil.rmtree("build")
    assert totals(Sitting(exam.exam).grade(row, name="renamed.csv")) == [4.5]
    monkeypatch.chdir("decks")
    assert totals(grade("../build/exam.json", "../renamed.csv")) == [4.5]


def test_a_settlement_holds_for_no_other_marks_and_no_other_student(sit):
    exam = sit(versions=1)
    row = exam.row(0, "Al", capital="A B", sky="")
    doubts = exam.grade(row).doubts
    assert totals(exam.grade(row, decide=[f"settle {doubt.id} 1 point" for doubt in doubts])) == [5]
    assert kinds(exam.grade(row | {"1": "A C"})) == ["double mark"]
    assert kinds(exam.grade(row | {"student": "Bo"})) == ["double mark", "no points yet"]


def test_points_for_a_nameless_paper_do_not_pass_to_another_of_its_version(sit):
    exam = sit(versions=1)
    (doubt,) = exam.grade(exam.row(0, sky="")).doubts
    assert totals(exam.grade(exam.row(0, sky=""), decide=[f"settle {doubt.id} 1"])) == [5]
    assert kinds(exam.grade(exam.row(0, sky="", cost="1"))) == ["no points yet"]


def test_a_settled_answer_never_flips_by_itself(sit):
    exam = sit(versions=1)
    (doubt,) = exam.grade(exam.row(0, capital="A B")).doubts
    exam.grade(exam.row(0, capital="A B"), decide=[f"settle {doubt.id} A"])
    assert kinds(exam.grade(exam.row(0, capital="A"))) == []
    assert kinds(exam.grade(exam.row(0, capital="B"))) == ["sources disagree"]


def test_an_answer_that_settles_nothing_leaves_the_doubt_open(sit):
    exam = sit(versions=1)
    (doubt,) = exam.grade(exam.row(0, sky="")).doubts
    result = exam.grade(exam.row(0, sky=""), decide=[f"settle {doubt.id} 7"])
    assert (kinds(result), "does not settle" in result.warnings[0].message) == (["no points yet"], True)
    assert "settle" not in result.decisions.read_text()


def test_the_teachers_own_lines_are_kept_and_an_old_download_undoes_none(sit, write):
    exam = sit(versions=1)
    row = exam.row(0, sky="")
    first = exam.grade(row)
    name = first.doubts[0].id
    saved = write("saved.txt", f"{first.decisions.read_text()}# Al, 4\nsettle {name} 0\n")
    assert totals(exam.grade(row, files=[saved])) == [4]
    with first.decisions.open("a") as file:
        file.write(f"# On appeal\nsettle {name} 1")
    assert totals(exam.grade(row, files=[saved], decide=["drop 1"])) == [4]
    assert (
        f"# Al, 4\nsettle {name} 0\n# On appeal\nsettle {name} 1\n\ndrop 1\n" in first.decisions.read_text()
    )


def test_decisions_on_another_exam_are_refused(sit, write):
    exam = sit(versions=1)
    with pytest.raises(InputError, match="on another exam"):
        exam.grade(exam.row(0), files=[write("saved.txt", "# Decisions on exam 222-222\ndrop 1\n")])
    assert not Path("build/grades.csv").exists()


def test_a_teacher_may_change_their_mind_and_change_it_back(sit):
    exam = sit(versions=1)
    row = exam.row(0, sky="")
    name = exam.grade(row).doubts[0].id
    assert [totals(exam.grade(row, decide=[f"settle {name} {each}"])) for each in "010"] == [[4], [5], [4]]
    assert "raise no doubt `12ab`" in exam.grade(row, decide=["settle 12ab 1"]).warnings[0].message
