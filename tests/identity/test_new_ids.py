"""Different cards never share an Anki note, and a lost lock costs no history."""

import shutil
from pathlib import Path

import pytest

from cardwright import build, list_cards

CELL = "Q: What is a cell?\nA: The unit of life.\n"
FORCE = "Q: What is a force?\nA: A push or a pull.\n"


@pytest.fixture
def study_in(write, collection):
    def study_in(project, text):
        write(f"{project}/week1.md", text)
        collection.import_package(build(project, f"{project}-out").packages[0].path)

    return study_in


@pytest.mark.parametrize("pin", ["q1", "1612345678901", "cw0123456789abcd"])
def test_two_projects_may_make_up_the_same_id(study_in, collection, pin):
    study_in("biology", f"{CELL}<!--ID: {pin}-->\n")
    collection.review()
    study_in("physics", f"{FORCE}<!--ID: {pin}-->\n")
    assert (collection.card("cell").reps, collection.card("force").reps) == (1, 0)


@pytest.mark.parametrize(
    ("second", "draft"),
    [("physics", "Look it up."), ("biology", "TODO"), ("biology", "?"), ("biology", "(tbd)")],
)
def test_cards_that_began_alike_part_ways(study_in, collection, second, draft):
    for project, answer in (("biology", "Water crosses a membrane."), (second, "Heat spreads.")):
        shutil.rmtree(project, ignore_errors=True)
        study_in(project, f"Q: What happens in the first experiment?\nA: {draft}\n")
        study_in(project, f"Q: What happens in the first experiment?\nA: {answer}\n")
    assert sorted(note["Answer"][3:7] for note in collection.notes()) == ["Heat", "Wate"]


@pytest.mark.parametrize("deleted", ["course/cardwright.lock", "course"])
def test_a_new_course_in_the_same_folder_takes_no_old_note(study_in, collection, deleted):
    study_in("course", f"{CELL}<!--ID: q1-->\n")
    (shutil.rmtree if Path(deleted).is_dir() else Path.unlink)(Path(deleted))
    study_in("course", f"{FORCE}<!--ID: q1-->\n")
    assert len(collection.notes()) == 2


def test_two_clones_give_a_new_card_the_same_id(write):
    write("here/week1.md", CELL)
    build("here")
    shutil.copytree("here", "there")
    for clone in ("here", "there"):
        write(f"{clone}/week1.md", f"{CELL}\n{FORCE}")
    assert [card.id for card in list_cards("here").cards] == [card.id for card in list_cards("there").cards]


def test_a_deleted_lock_is_made_again_from_its_spare(study_in, collection):
    study_in("course", CELL)
    collection.review()
    study_in("course", CELL.replace("The unit", "The smallest unit"))
    Path("course").rename("moved")
    Path("moved/cardwright.lock").unlink()
    study_in("moved", CELL.replace("The unit", "The very smallest unit"))
    assert [card.reps for card in collection.cards()] == [1]


def test_with_every_record_lost_unedited_and_pinned_cards_get_their_ids_back(write):
    write("course/week1.md", f"{CELL}\n{FORCE}")
    build("course")
    ids = [card.id for card in list_cards("course").cards]
    shutil.rmtree("course")
    write("course/week1.md", f"{CELL}\nQ: Quite new?\nA: Yes.\n<!--ID: {ids[1]}-->\n")
    assert [card.id for card in list_cards("course").cards] == ids
