import json
import threading
from pathlib import Path

import pytest

from cardwright import build, link, list_cards
from cardwright.identity.lock import taking_turns

CARDS = "Q: Derivative of {} x?\nA: {}\n\nQ: Unit of mass?\nA: kg\n\nQ: Capital of {}?\nA: {}\n"


def ids():
    return [card.id for card in list_cards().cards][::2]


@pytest.fixture
def old_ids(write):
    """Leaves two doubts open."""
    write("decks/cards.md", CARDS.format("sin", "cos x", "Peru", "Lima"))
    build()
    before = ids()
    write("decks/cards.md", CARDS.format("tan", "sec² x", "Chile", "Santiago"))
    build()
    return before


def test_json_lists_the_doubts(old_ids, cli):
    first, _ = json.loads(cli("link", "--json").out)
    questions = {"new_question": "Derivative of tan x?", "old_question": "Derivative of sin x?"}
    assert first == {"new": ids()[0], "old": old_ids[0], **questions}


def test_without_a_terminal_it_prints_commands_that_work_and_writes_only_the_lock(old_ids, cli):
    source, new_ids = Path("decks/cards.md").read_bytes(), ids()
    listing = cli("link").out
    assert "A: cos x" in listing
    commands = [line.split("cardwright ")[1].split() for line in listing.splitlines() if "link --" in line]
    assert "1 doubt left" in cli(*commands[0]).out
    assert "stays a new card" in cli(*commands[3]).out
    assert (ids(), cli("link").out) == ([old_ids[0], new_ids[1]], "No open doubts\n")
    assert Path("decks/cards.md").read_bytes() == source


def test_an_unknown_id_is_an_error(old_ids, cli):
    run = cli("link", "--different", "nothing")
    assert (run.status, "no note `nothing`" in run.err) == (1, True)


@pytest.mark.parametrize(("keys", "kept", "left"), [("xYn", [True, False], 0), ("sq", [False, False], 2)])
def test_a_key_press_settles_each(old_ids, cli, monkeypatch, keys, kept, left):
    monkeypatch.setattr("click.getchar", iter(keys).__next__)
    for stream in ("stdin", "stdout"):
        monkeypatch.setattr(f"sys.{stream}.isatty", lambda: True)
    shown = cli("link").out
    assert all(text in shown for text in ("Q: Derivative of sin x?", "A: sec² x", "Doubt 2 of 2"))
    assert ([new == old for new, old in zip(ids(), old_ids, strict=True)], len(link().doubts)) == (kept, left)


def test_it_waits_for_a_build_that_holds_the_lock(old_ids):
    settling = threading.Thread(target=link, kwargs={"different": old_ids[0]})
    with taking_turns(Path("decks/cardwright.lock").resolve()):
        settling.start()
        settling.join(0.3)
        assert len(link().doubts) == 2
    settling.join()
    assert len(link().doubts) == 1
