"""We overwrite only what we wrote."""

from pathlib import Path

import pytest
from anki.collection import ExportAnkiPackageOptions

from cardwright import build, list_cards

CARD = "Q: Unit of mass?\nA: kilogram\n"
TABLE = "Front,Back\nUnit of time?,second\n"


@pytest.mark.parametrize("out", ["out", "out/cards.apkg"])
def test_a_users_file_in_place_of_a_package_stays(write, cli, out):
    write("decks/cards.md", CARD)
    mine = write("out/cards.apkg", "mine")
    run = cli("build", "--out", out)
    assert (run.status, mine.read_text()) == (1, "mine")
    assert "out/cards.apkg: error: this file was not written by Cardwright" in run.err


@pytest.mark.parametrize("legacy", [False, True])
def test_ankis_export_of_our_deck_is_not_ours(study, collection, cli, legacy):
    study(CARD)
    collection.review()
    backup = Path("build/cards.apkg").absolute()
    options = ExportAnkiPackageOptions(with_scheduling=True, legacy=legacy)
    collection.col.export_anki_package(out_path=str(backup), options=options, limit=None)
    before = backup.read_bytes()
    assert (cli("build").status, backup.read_bytes()) == (1, before)


def test_the_users_own_answers_are_read_beside_a_quiz(write):
    write("decks/answers.csv", TABLE)
    write("decks/quiz.pdf", "")
    assert [card.answer for card in list_cards().cards] == ["second"]


def test_notes_in_the_output_folder_are_read(write):
    write("decks/cards.md", CARD)
    write("decks/out/more.csv", TABLE)
    assert sum(package.notes for package in build(out="decks/out").packages) == 2
