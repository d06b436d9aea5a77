"""The tutorials' commands print what their pages show, and do what the pages promise."""

from pathlib import Path

import pytest

from support.anki import visible_text
from support.tutorials import follow, follow_as_student, new_student


@pytest.fixture
def run(write, cli):
    def run(*arguments):
        status, out, err = cli(*arguments)
        assert status == 0, err
        return err + out

    return run


def test_the_student(run, tmp_path_factory, monkeypatch):
    anki = new_student(tmp_path_factory.mktemp("anki"), monkeypatch)
    assert list(follow_as_student(run, anki)) == [1, 2, 3, 4, 5]
    reviews = [anki.card(text).reps for text in ("in radians", "Who first", "Unit of force", "slope")]
    assert (reviews, anki.col.note_count()) == ([1, 1, 1, 0], 5)
    assert "Sine slides into cosine." in visible_text(anki.card("in radians").answer())
    assert anki.suspended("Who first") == [0]
    assert anki.note("newton").note_type()["name"] == "Cardwright"
    anki.quit()


def test_the_teacher(run):
    assert list(follow("teacher.md", run)) == [1, 2, 3, 4]
    assert Path("trial/grades.csv").read_text(encoding="utf-8").count(",4,4,final") == 3
    pages = [page.read_text(encoding="utf-8") for page in sorted(Path("build/feedback").glob("*.html"))]
    assert ["That uses the final speed" in page for page in pages] == [False, False, True]
