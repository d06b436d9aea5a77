"""What a user of commit edb8558 has stored opens whole. That version made every other file in this folder.

`collection.zip` is an Anki collection in which each card of `project/` was reviewed once.
`untracked.zip` holds the packages and the build record, which git does not keep.
The two `.lock` files are of the clozes in the tests that use them.
"""

import json
import shutil
from pathlib import Path

import pytest

from cardwright import build, list_cards
from support.anki import Learner

HERE = Path(__file__).parent
LOCK = Path("cardwright.lock")


@pytest.fixture
def learner(tmp_path, monkeypatch):
    shutil.unpack_archive(HERE / "collection.zip", tmp_path / "anki")
    monkeypatch.chdir(shutil.copytree(HERE / "project", tmp_path / "project"))
    learner = Learner(tmp_path / "anki")
    yield learner
    learner.col.close()


def state(learner):
    notes = {note.guid: (note.id, note.mod, note.fields, note.tags) for note in learner.notes()}
    return notes, {card.id: (card.nid, card.ord, card.did, card.reps) for card in learner.cards()}


def build_and_import(learner):
    result = build()
    learner.import_package(*(package.path for package in result.packages))
    return result


@pytest.mark.parametrize("is_fresh_clone", [True, False])
def test_no_new_card_no_lost_review_and_no_needless_update(learner, is_fresh_clone):
    if not is_fresh_clone:
        shutil.unpack_archive(HERE / "untracked.zip")
    before, old_lock = state(learner), json.loads(LOCK.read_text())
    assert [reps for *_, reps in before[1].values()] == [1] * 15
    result = build_and_import(learner)
    assert (result.changes, result.warnings) == ((), ())
    assert state(learner) == before
    new_notes = json.loads(LOCK.read_text())["notes"][:-1]
    for old, new in zip(old_lock["notes"][:-1], new_notes, strict=True):
        assert all(new[key] == old[key] for key in old if key != "wording")
        assert old["wording"].items() <= new["wording"].items()


def test_an_edit_made_before_the_upgrade_keeps_its_card(learner):
    source = Path("decks/maths/calculus.md")
    source.write_text(source.read_text().replace("What is the derivative", "Give the derivative"))
    cards = state(learner)[1]
    assert [change.kind for change in build_and_import(learner).changes] == ["reworded"]
    assert state(learner)[1] == cards
    assert learner.card("Give the derivative").reps == 1


def test_with_the_lock_lost_an_unedited_card_gets_its_id_back(learner):
    shutil.unpack_archive(HERE / "untracked.zip")
    LOCK.unlink()
    build_and_import(learner)
    assert learner.card("Unit of mass?").reps == 1


def test_blanks_that_were_taken_for_math_shift_no_other_blanks_history(write):
    notes = [
        "So $b = {{c2::c}}$ and {{c1::a}}.",
        r"They cost $5 or {{c2::$\{x\}$}} for {{c1::two}}.",
        "C: Then $e = {{c1::f}}$ and [g] or [h].",
    ]
    write("decks/a.md", "\n\n".join(notes))
    write("cardwright.toml", "")
    shutil.copy(HERE / "blank-in-math.lock", LOCK)
    cards = list_cards().cards
    assert all(f'"{card.id}"' in LOCK.read_text(encoding="utf-8") for card in cards)
    assert [card.question for card in cards] == [
        *notes[:2],
        "Then $e = {{c3::f}}$ and {{c1::g}} or {{c2::h}}.",
    ]


def test_a_blank_that_holds_braces_is_not_updated(write):
    write("decks/a.md", "The density is {{c1::$e^{-x^{2}}$}}, or {{c2::`std::exp`}}.\n")
    shutil.copy(HERE / "blank-with-braces.lock", LOCK)
    assert build().changes == ()
