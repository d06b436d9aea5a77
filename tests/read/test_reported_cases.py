"""Faults that were reported against other tools, each built and imported into Anki."""

import json
from pathlib import Path

import pytest

from support.anki import visible_text

CASES = [
    case
    for name in ("reading.json", "more-reading.json")
    for case in json.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case, write, cli, collection):
    write(f"decks/{case['file']}", case["text"])
    run = cli("build", "--out", "all.apkg")
    if not case["notes"]:
        assert "no cards" in run.err
        return
    collection.import_package("all.apkg")
    cards = collection.cards()
    fronts = " ".join(visible_text(card.question()) for card in cards)
    backs = " ".join(visible_text(card.answer()) for card in cards)
    assert len(collection.notes()) == case["notes"]
    assert len(cards) == case.get("cards", case["notes"])
    assert all(text in fronts for text in case.get("front", ()))
    assert all(text in backs for text in case.get("back", ()))
    assert not any(text in fronts + backs for text in case.get("absent", ()))
    if "decks" in case:
        assert collection.decks() == case["decks"]
