import shutil
from pathlib import Path

import pytest

from support.quiz import exam_from, picture

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def exam(tmp_path_factory):
    """Every type of answer, and texts that an importer could take for its own syntax."""
    folder = tmp_path_factory.mktemp("lms")
    (folder / "cardwright.toml").touch()
    (folder / "dot.png").write_bytes(picture((4, 4)))
    shutil.copy(HERE / "awkward.md", folder)
    shutil.copy(HERE.parents[1] / "problems" / "course-problems.md", folder)
    return exam_from(folder, format="moodle", questions=27, versions=6, problems="open")


@pytest.fixture(scope="session")
def card(exam):
    """The place of a card among the pools, by its id or the start of its text."""

    def card(name):
        firsts = [pool[0] for pool in exam.pools()]
        return next(at for at, x in enumerate(firsts) if exam.own_id(x) == name or x.text.startswith(name))

    return card


@pytest.fixture(scope="session")
def warned(exam, card):
    """What an export says at a card's line."""

    def warned(exported, name):
        where = exam.origins[exam.pools()[card(name)][0].card_id].location
        return " ".join(each.message for each in exported.warnings if each.location == where)

    return warned
