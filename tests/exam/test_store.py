import os
import shutil
import subprocess
from pathlib import Path

import pytest

from cardwright import InputError, make_quiz, reprint_exam
from cardwright.exam.store import open_exam
from support.quiz import PRODUCT, Printed, picture

CARD = "Q: One?\nA: Yes.\n"


def test_a_record_outlives_a_later_quiz_the_output_folder_and_the_notes(quiz, write, cli, tmp_path):
    write("cardwright.toml", "")
    first = quiz(PRODUCT, versions=2).result
    before = [path.read_bytes() for path in first.files]
    second = quiz(PRODUCT, seed="2").result
    assert second.code != first.code == second.replaced
    shutil.rmtree("build")
    shutil.rmtree("decks")
    assert cli("reprint", first.code.lower().replace("-", "")).status == 0
    assert [path.read_bytes() for path in first.files] == before
    assert "no exam with this code" in cli("reprint", "222-222").err


def test_a_code_is_found_in_a_folder_of_notes_with_any_name(write):
    write("notes/a.md", CARD)
    code = make_quiz("notes").code
    reprint_exam("build")
    assert open_exam(code).path.parts[-3] == "notes"


def test_a_record_that_has_no_lasting_copy_gets_one_before_it_is_replaced(quiz):
    code = quiz(CARD).result.code
    shutil.rmtree("decks/.cardwright")
    quiz(CARD, seed="2")
    assert open_exam(code).exam.seed == "1"


def test_papers_of_earlier_runs_stay_in_the_record_with_todays_answers(quiz, write, tmp_path):
    code = quiz(CARD, roster=write("a.csv", "name,id\nAda Roe,1\nBo Li,2\n")).result.code
    result = quiz(CARD.replace("Yes", "No"), roster=write("a.csv", "name,id\nCy Poe,3\nAda Rowe,1\n")).result
    exam = open_exam(code).exam
    assert result.code == code
    assert [each.student.id for each in (*exam.versions, *exam.earlier)] == ["3", "1", "2"]
    assert exam.earlier[0].questions[0].solution == "No."
    assert [(each.old, each.new) for each in result.changes] == [("Yes.", "No.")] * 2
    late = Printed(tmp_path / "late", reprint_exam(code, "late", only=["2"]))
    assert [page[:7] for page in late.pages()] == ["Bo Li 2"]
    assert open_exam("late").exam == exam
    with pytest.raises(InputError, match="no paper is for `Bo`"):
        reprint_exam(code, only=["Bo"])


def test_a_problem_keeps_its_code_and_its_id_when_its_answer_is_corrected(quiz):
    notes = PRODUCT.replace("check", "#")
    before, after = (
        quiz(text, problems="open").rows("parts.csv")[0]
        for text in (notes, notes.replace("a * b\n", "a * b + 1\n"))
    )
    assert after == before | {"answer": str(int(before["answer"]) + 1)}


def test_other_papers_or_another_class_never_take_over_a_code(quiz, write):
    first = quiz(CARD, roster=write("a.csv", "name,id\nAda Roe,1\n")).result.code
    codes = {first, make_quiz(seed="1", roster=write("b.csv", "name,id\nBo Li,1\n")).code}
    codes.add(quiz(CARD.replace("One", "Two")).result.code)
    assert len(codes) == 3
    assert open_exam(first).exam.versions[0].student.name == "Ada Roe"


def test_a_macro_or_a_choices_picture_that_changes_the_papers_changes_the_code(quiz, write):
    notes = "$$\\newcommand{\\K}{%d}$$\n\nQ: Which is $\\K$?\n- [x] ![](a.png)\n- [ ] none\n"
    codes = []
    for number, colour in [(5, "red"), (6, "red"), (5, "blue"), (5, "red")]:
        write("decks/a.png", picture((4, 4), colour))
        codes.append(quiz(notes % number).result.code)
    assert len(set(codes)) == 3
    assert codes[0] == codes[3]


def test_an_old_record_outlasts_later_quizzes(quiz):
    old = quiz(PRODUCT, seed=1).result.code
    os.utime(open_exam(old).path, (0, 0))
    new = quiz(CARD, seed=2).result.code
    assert {path.stem[5:] for path in Path("decks/.cardwright").glob("exam-*")} == {old, new}


def test_git_sees_no_names_and_no_answers(quiz, write):
    subprocess.run(["git", "init", "-q"], check=True)
    write("papers/.gitignore", "mine")
    quiz(CARD, out="papers")
    seen = subprocess.check_output(["git", "ls-files", "--others", "--exclude-standard"], text=True)
    assert seen.split() == ["decks/notes.md", "papers/.gitignore"]
    assert (write("x", "").parent / "papers/.gitignore").read_text(encoding="utf-8").startswith("mine\n/")
