import json
import subprocess
from pathlib import Path

import pytest

from cardwright import build, list_cards

LOCK = Path("decks/cardwright.lock")
CARDS = "".join(f"Q: Square of {n}?\nA: {n * n}\n\n" for n in range(20))


@pytest.fixture
def locked(write):
    write("decks/cards.md", CARDS)
    build()
    return LOCK.read_text()


def test_one_edit_changes_one_line(locked, write):
    write("decks/cards.md", CARDS.replace("A: 49", "A: forty-nine"))
    build()
    assert len(set(LOCK.read_text().splitlines()) - set(locked.splitlines())) == 1
    assert json.loads(locked)["version"] == 2


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: "", "damaged"),
        (lambda text: text[: text.rindex("\n\n")], "damaged"),
        (lambda text: "[1]", "damaged"),
        (lambda text: text.replace('"mod":', '"mod":-', 3), "damaged"),
        (lambda text: text.replace('"deck":"cards"', '"deck":5', 1), "damaged"),
        (lambda text: text.replace("\n\n", "\n<<<<<<< HEAD\n", 2), "merge-conflict"),
        (lambda text: text.replace('"version":2', '"version":3'), "newer Cardwright"),
    ],
)
def test_a_bad_lock_is_refused_and_left_alone(locked, cli, damage, cause):
    LOCK.write_text(damage(locked))
    for command in ("build", "list"):
        run = cli(command)
        assert run.status == 1
        assert cause in run.err
    assert LOCK.read_text() == damage(locked)


def test_a_lock_that_lost_a_blank_is_refused(write, cli):
    write("decks/cards.md", "C: [Lead] is [Pb].")
    build()
    LOCK.write_text(LOCK.read_text().replace(',[2,"Pb"]', ""))
    assert "damaged" in cli("build").err


def test_a_lock_checked_out_on_windows_reads_the_same(locked, cli):
    LOCK.write_bytes(b"\xef\xbb\xbf" + locked.replace("\n", "\r\n").encode())
    assert "No changes" in cli("build").out


def test_branches_merge_by_keeping_both_sides(locked, write):
    def git(*arguments):
        subprocess.run(
            ["git", "-c", "user.name=t", "-c", "user.email=t@example.org", *arguments],
            check=True,
            capture_output=True,
        )

    def commit(name, text):
        write(f"decks/{name}.md", text)
        build()
        git("add", "decks")
        git("commit", "-m", name)
        return {card.id for card in list_cards().cards}

    write("decks/.gitattributes", "cardwright.lock merge=union\n")
    git("init", "-b", "main")
    commit("cards", CARDS)
    git("checkout", "-b", "other")
    commit("cubes", CARDS.replace("Square", "Cube"))
    theirs = commit("cubes", CARDS.replace("Square of", "What is the cube of"))
    git("checkout", "main")
    ours = commit("cards", CARDS.replace("A: ", "A: It is "))
    git("merge", "other")
    assert build().changes == ()
    assert {card.id for card in list_cards().cards} == ours | theirs


def test_the_root_is_found_upward_and_lock_overrides_it(write, cli):
    write("course/cardwright.toml", "")
    write("course/week/a.md", CARDS)
    cli("build", "course/week/a.md")
    cli("build", "course/week", "--lock", "elsewhere/my.lock")
    assert sorted(Path().rglob("*.lock")) == [Path("course/cardwright.lock"), Path("elsewhere/my.lock")]


def test_two_projects_are_not_built_under_a_third_lock(write, cli):
    for name in "ab":
        write(f"{name}/cards.md", CARDS)
        cli("build", name)
    assert cli("build", "a", "b").status == 1
    assert not Path("cardwright.lock").exists()


def test_format_1_opens(write):
    """Written by format 1; this file never changes."""
    write(LOCK, Path(__file__).with_name("format-1.lock").read_bytes())
    write("decks/cards.md", "Q: Unit of mass?\nA: The kilogram.\n\nC: [Lead] is [Pb].\n")
    cards = list_cards().cards
    assert [card.id for card in cards] == ["cw0000000000000a", "cw0000000000000b"]
    assert cards[1].question == "{{c3::Lead}} is {{c1::Pb}}."
