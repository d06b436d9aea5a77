"""Other people's files, read where they lie."""

import json
import re
from collections import Counter

from cardwright.markup.cloze import find_blanks

MARKERS = {
    "o2a_start__04.md": {"start": "START_CARD", "end": "END_CARD", "deck": "TARGET_DECK"},
    "o2a_flashcard__02.md": {"flashcard": "#fc"},
    "o2a_flashcard__03.md": {"flashcard": "#!"},
}


def words(text):
    return " ".join(re.sub(r"[*_`]", "", text).split())


def back(card):
    return " ".join([card.answer, *(blank.body(card.question) for blank in find_blanks(card.question))])


def test_real_notes_give_the_cards_that_their_authors_meant(shared, read):
    folder = shared / "real-notes"
    for expected in json.loads((folder / "expected.json").read_text(encoding="utf-8")):
        name = expected["file"]
        cards, diagnostics, _ = read((folder / name).read_bytes(), name, markers=MARKERS.get(name, {}))
        if expected["expect"] == "judgement":
            assert len(cards) <= expected["notes"] <= len(cards) + len(diagnostics), name
        else:
            assert (len(cards), diagnostics) == (expected["notes"], ()), name
        if expected["deck"]:
            assert {card.deck for card in cards} == {re.sub(" :: |/", "::", expected["deck"])}, name
        for probe in expected["probes"]:
            fronts = [card for card in cards if words(probe["front"]) in words(card.question)]
            assert any(words(probe["back"]) in words(back(card)) for card in fronts), (name, probe)


def test_renamed_markers_are_learned_from_the_ids(shared, read):
    for name, markers in MARKERS.items():
        data = (shared / "real-notes" / name).read_bytes()
        assert read(data, name)[:2] == read(data, name, markers=markers)[:2]


def test_a_pasted_page_gives_the_cards_of_its_original(shared, read):
    pasted, original = (
        read((shared / "sources" / name).read_bytes(), name) for name in ("week-02.txt", "week-02.md")
    )
    assert pasted.diagnostics == original.diagnostics == ()
    assert list(Counter(card.context for card in pasted.cards).values()) == [4, 4, 4, 2]

    def summary(card):
        return (
            card.deck,
            card.context,
            re.sub(r"[* ]", "", card.question),
            re.findall(r"\w+", card.answer)[-2:],
        )

    assert list(map(summary, pasted.cards)) == list(map(summary, original.cards))
    assert not any("•" in card.answer for card in pasted.cards)


def test_a_lecture_note_gives_its_diagnostic_and_nothing_else(shared, read):
    data = (shared / "sources/ml-preliminaries.txt").read_bytes()
    cards, diagnostics, _ = read(data, "notes.txt")
    assert diagnostics == ()
    assert list(Counter(card.tags for card in cards).values()) == [3, 3, 2, 1, 1]
    answers = "".join(data.decode().split("\n")[16:26])
    assert "".join(f"-{card.answer}" for card in cards).replace("\n", "").replace(" ", "") == answers.replace(
        " ", ""
    )
