"""A file that stops being understood keeps its cards. Only text that is gone is removed."""

from pathlib import Path

import pytest

from cardwright import build, check, list_cards

OTHER = "Q: Unit of mass?\nA: kilogram\n"
FIRST = "Q: What does the Hessian capture?\nA: Curvature.\n\n"


@pytest.mark.parametrize(
    ("name", "before", "after", "line"),
    [
        ("cards.md", "Q: What is a cell?\nA: A unit of life.\n", "\nWhat is a cell? A unit of life.\n", 2),
        ("cards.md", "> [!question] Speed of light?\n> $c$\n", "> [!note] Speed of light?\n> $c$\n", 1),
        ("cards.md", "The {{c1::heart}} pumps blood.\n", "The {{heart}} pumps blood.\n", 1),
        ("cards.md", "START\nBasic\ngato\nBack: cat\nEND\n", "BEGIN\nBasic\ngato\nBack: cat\nFINISH\n", 3),
        ("cards.md", FIRST, f"```\n{FIRST}```\n", 2),
    ],
)
def test_text_that_is_still_there_is_kept_with_its_package(write, name, before, after, line):
    write("decks/other.md", OTHER)
    write(f"decks/{name}", before)
    build()
    package = Path("build/cards.apkg").read_bytes()
    write(f"decks/{name}", after)
    for _ in range(2):
        result = build()
        assert result.changes == ()
        assert [w.location.line for w in result.warnings if "no longer read" in w.message] == [line]
        assert Path("build/cards.apkg").read_bytes() == package
    assert any("no longer read" in found.message for found in check().faults)
    write(f"decks/{name}", before)
    assert build()[1:3] == ((), ())


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (FIRST, ""),
        (FIRST, f"<!--\n{FIRST}-->\n\n"),
        (FIRST, "The Hessian captures curvature.\n\n"),
        ("Q: cat\nA: gato\n\n", "The cat sat.\n\n"),
        ("Q: Unit of mass\nA: kilogram, kilogram\n\n", ""),
        ("The {{c1::heart}} pumps blood.\n\n", "The heart pumps blood.\n\n"),
        (f"{FIRST.strip()}\n<!--ID: 1-->\n\n", f"{FIRST.strip()}\nDELETE\n<!--ID: 1-->\n\n"),
    ],
)
def test_text_that_is_gone_is_removed(write, before, after):
    write("decks/cards.md", before + OTHER)
    build()
    write("decks/cards.md", after + OTHER)
    assert [change.kind for change in build().changes] == ["removed"]


def test_a_renamed_marker_in_the_settings_removes_nothing(write):
    write("decks/cards.md", FIRST + "> [!question] Lead?\n> Pb\n")
    build()
    write("decks/cardwright.toml", 'markers.question = "Ask"')
    assert build().changes == ()


def test_text_that_is_still_there_gives_no_history_to_a_card_of_another_file(write):
    write("decks/a.md", f"Q: Which is red?\nA: Rot\n\n{OTHER}")
    (old, _) = list_cards().cards
    build()
    write("decks/a.md", f"Which is red?\nRot\n\n{OTHER}")
    write("decks/b.md", "Q: RED\nA: Rot\n")
    (change,) = build().changes
    assert (change.kind, change.question) == ("added", "RED")
    assert change.id != old.id
