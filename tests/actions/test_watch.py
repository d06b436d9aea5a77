import json
import shutil
import threading
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from cardwright import InputError, check, link, list_cards
from cardwright.actions import saves
from support.watching import watching

FIRST = "Q: What does the Hessian capture?\nA: Curvature, as in $x^2$. ![](plot.svg)\n\n"
REST = """\
{{c1::Lead}} is {{c2::$Pb^{2}$::symbol}}.

C: The [mitochondrion] makes [ATP] in the cell.

Q: Double @n.
A: From @n comes @twice.
```numbers
n ~ integers(1, 999)
answer twice = 2 * n
check twice == derivative(x^2, x, n)
```

Q: Which city is the capital of France?
A: Paris
"""


@pytest.fixture
def session(write):
    write("decks/cards.md", FIRST + REST)
    write("decks/plot.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="30"/>')
    with watching(Path("decks")) as session:
        yield session


def test_half_typed_states_cost_no_identity(session):
    first = list_cards().cards[0].id
    states = [
        "",
        "Q: What do\n",
        "Q: What do\nA: Cu\n",
        "Q: What does the Hessian\nA: Cu\n",
        "Q: What does the Hessian capture?\nA: Cu\n",
    ]
    for state in (*states, "Q: What does the Hessian capture?\nA: Cubic? No: second-order change.\n"):
        session.save(f"{state}\n{REST}")
    assert list_cards().cards[0].id == first
    assert Path("build/cards.apkg").exists()


def test_half_typed_blanks_keep_their_numbers(session):
    before = list_cards().cards[2]
    for typed in ("[A]", "ATP", "[ATP]"):
        session.save(FIRST + REST.replace("[ATP]", typed))
    assert list_cards().cards[2] == before
    assert "{{c2::ATP}}" in before.question


def test_half_typed_states_give_no_history_to_a_look_alike(session):
    france = list_cards().cards[-1].id
    for country, city in [("", "Paris"), ("Spain", "Paris"), ("Spain", "Madrid")]:
        session.save(FIRST + REST.replace("France", country).replace("Paris", city))
    assert list_cards().cards[-1].id != france


def test_it_serves_nothing_but_the_preview(session):
    assert urlsplit(session.address).hostname == "127.0.0.1"
    assert session.get("/") == 200
    for path in (
        "/cards.md",
        "/cardwright.lock",
        "/../decks/cards.md",
        "/mathjax/../../../__init__.py",
        "/plot.svg",
    ):
        assert session.get(path) == 404
    assert session.get("/notes", Host="elsewhere.example") == 403


SPAIN = FIRST + REST.replace("France", "<b>Spain</b>").replace("Paris", "Madrid")


def test_only_the_preview_itself_may_settle(session):
    session.save(SPAIN)
    verdict, own = json.dumps({"same": link().doubts[0][:2]}), session.address.rstrip("/")
    for headers in (
        {},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "http://elsewhere.example", "Host": "elsewhere.example"},
    ):
        assert session.get("/link", verdict, **headers) == 403
    assert session.get("/link", "[", Origin=own) == 400
    assert len(link().doubts) == 1
    assert session.get("/link", verdict, Origin=own) == 200
    assert session.events.get(timeout=60).warnings == ()


def test_an_error_costs_no_note_its_entry(session):
    lock, before = Path("decks/cardwright.lock").read_bytes(), list_cards().cards[0].id
    refused = session.save(FIRST.replace("x^2", r"\frac{h{\nu}") + REST)
    assert "cards.md:2: error: in the formula `\\frac{h{\\nu}`: Missing close brace" in str(refused)
    assert Path("decks/cardwright.lock").read_bytes() == lock
    (change,) = session.save(FIRST.replace("x^2", r"\frac{h}{\nu}") + REST).changes
    assert (change.kind, change.id) == ("changed", before)
    assert session.events.empty()


def test_the_drafts_of_a_broken_new_card_do_not_pile_up(session):
    for typed in ("Energy", "Energy of a photon", "Energy of a photon?"):
        assert isinstance(session.save(f"{FIRST}{REST}\nQ: {typed}\nA: $\\frac{{h$\n"), InputError)
        assert session.ask("notes")["total"] == 6


def test_the_reminder_ends_when_check_is_run_beside_it(session):
    many = "".join(f"Q: What is term {n}?\nA: $a_{{{n}}}$\n\n" for n in range(120))
    assert "`cardwright check` is due" in session.save(many, "many.md").warnings[0].message
    check()
    assert session.events.get(timeout=60).warnings == ()


def test_at_the_start_an_error_hides_only_its_own_card(write):
    write("decks/cards.md", FIRST + REST.replace("2 * n", "2 * <m"))
    with watching(Path("decks")) as session:
        assert session.ask("notes")["total"] == 4
        assert "cards.md:12" in session.ask("status")["messages"][0]["text"]
    assert not Path("decks/cardwright.lock").exists()


@pytest.mark.parametrize("begin", [Path.unlink, lambda path: path.write_text("")])
def test_a_save_in_two_steps_removes_no_card(session, monkeypatch, begin):
    seen, is_half_saved = threading.Event(), saves._may_be_half_saved

    def note_changes(changes):
        if changes:
            seen.set()
        return is_half_saved(changes)

    monkeypatch.setattr(saves, "_TICKS_FOR_A_FILE", 10)
    session.save("Q: Who was Hertz?\nA: A physicist.\n", "other.md")
    monkeypatch.setattr(saves, "_may_be_half_saved", note_changes)
    begin(Path("decks/cards.md"))
    assert seen.wait(60)
    time.sleep(0.1)
    changes = session.save(FIRST.replace("Curvature", "Bending") + REST).changes
    assert [change.kind for change in changes] == ["changed"]


@pytest.mark.parametrize("how", ["exchanged", "restored", "restored without its records"])
def test_saves_count_after_the_folder_that_it_runs_in_is_replaced(write, tmp_path, monkeypatch, how):
    decks, backup = tmp_path / "decks", tmp_path / "backup"
    write("decks/cards.md", FIRST.replace("capture", "tell") + REST)
    write("decks/plot.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    monkeypatch.chdir(decks)
    with watching(Path()) as session:
        (reworded,) = session.save(FIRST + REST).changes
        records = shutil.ignore_patterns("*cardwright*") if "without" in how else None
        shutil.copytree(decks, backup, ignore=records)
        (backup / "cards.md").write_text(FIRST.replace("Curvature", "Bending") + REST)
        if how == "exchanged":
            decks.rename(tmp_path / "old")
            backup.rename(decks)
        else:
            shutil.rmtree(decks)
            assert "has gone" in str(session.events.get(timeout=60))
            assert not decks.exists()
            shutil.copytree(backup, decks)
        while isinstance(built := session.events.get(timeout=60), InputError):
            pass
        assert [change.id for change in built.changes] == [reworded.id]
        assert built.packages[0].path.resolve().is_relative_to(decks)
        assert [change.id for change in session.save(FIRST + REST).changes] == [reworded.id]
