from pathlib import Path

import pytest
import typst

from cardwright import InputError, make_quiz

CARD = 'Q: One?\nA: "Yes", and\nno.\n'


def test_notes_are_never_replaced_by_the_key(write):
    notes = write("answers.csv", "Question,Answer\nOne?,Yes\n")
    with pytest.raises(InputError, match=r"answers\.csv"):
        make_quiz("answers.csv", out=".")
    assert notes.read_text() == "Question,Answer\nOne?,Yes\n"
    assert not Path("quiz.pdf").exists()


@pytest.mark.parametrize(
    ("name", "format"),
    [("quiz.pdf", "pdf"), ("key.pdf", "pdf"), ("cards.pdf", "cards"), ("quiz.html", "html")],
)
def test_a_users_own_file_is_left_alone(quiz, write, name, format):
    theirs = write(f"build/{name}", "mine")
    with pytest.raises(InputError, match="not written by Cardwright"):
        quiz(CARD, format=format)
    assert theirs.read_text() == "mine"


def test_marks_added_to_the_spreadsheet_are_kept(quiz):
    sheet = quiz(CARD).folder / "answers.csv"
    sheet.write_bytes(edited := sheet.read_bytes() + b"Ada,7\r\n")
    with pytest.raises(InputError, match="was changed"):
        quiz(CARD, seed="2")
    assert sheet.read_bytes() == edited


@pytest.mark.parametrize("options", [{}, {"versions": 60}, {"format": "html"}, {"format": "cards"}])
def test_our_files_are_replaced_even_with_no_record_of_them(quiz, options):
    """The first release kept no record."""
    first = quiz(CARD, **options)
    before = [path.read_bytes() for path in first.result.files]
    (first.folder / ".cardwright/outputs.json").unlink()
    assert [path.read_bytes() for path in quiz(CARD, seed="2", **options).result.files] != before


@pytest.mark.parametrize(
    "edit", [lambda rows: rows + b"Ada,7,,,,,,,\r\n", lambda rows: rows.removesuffix(b"\r\n") + b",7\r\n"]
)
def test_marks_are_kept_even_with_no_record_of_the_spreadsheet(quiz, edit):
    sheet = quiz(CARD).folder / "answers.csv"
    (sheet.parent / ".cardwright/outputs.json").unlink()
    sheet.write_bytes(edited := edit(sheet.read_bytes()))
    with pytest.raises(InputError, match="not written by Cardwright"):
        quiz(CARD, seed="2")
    assert sheet.read_bytes() == edited


def test_a_users_own_typst_document_is_left_alone(quiz, write):
    theirs = write("build/quiz.pdf", "")
    theirs.write_bytes(pdf := typst.compile(b"#set document(date: none)\nMy quiz"))
    with pytest.raises(InputError, match="not written by Cardwright"):
        quiz(CARD)
    assert theirs.read_bytes() == pdf
