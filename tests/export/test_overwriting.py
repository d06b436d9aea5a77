from pathlib import Path

import pytest

from cardwright import InputError, make_quiz

CARD = "Q: One?\nA: Yes.\n"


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
