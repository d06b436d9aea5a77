"""A project reaches no file outside itself."""

import os
from pathlib import Path

import pytest

from cardwright import InputError, build, list_cards

CARD = "Q: Unit of mass?\nA: kilogram\n"
SECRET = "Q: Secret?\nA: swordfish\n"


@pytest.fixture
def outside(write, tmp_path, monkeypatch):
    """A folder beside the project, which is the working folder."""
    write("project/cardwright.toml", "")
    write("project/decks/cards.md", CARD)
    write("outside/secret.md", SECRET)
    write("outside/card.css", SECRET)
    write("outside/empty", "")
    monkeypatch.chdir("project")
    return tmp_path / "outside"


def link(name, target):
    Path(name).unlink(missing_ok=True)
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).symlink_to(target)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize(
    ("name", "target", "command"),
    [
        ("templates/card.css", "card.css", "build"),
        ("templates/card-code.css", "card.css", "build"),
        ("templates", ".", "build"),
        ("templates/practice.css", "card.css", "quiz --format html"),
        ("templates/quiz-text.typ", "card.css", "quiz"),
        ("decks/linked.md", "secret.md", "build"),
        ("decks/linked.csv", "secret.md", "list"),
        ("decks/linked", ".", "build"),
        ("cardwright.toml", "empty", "build"),
        ("cardwright.lock", "secret.md", "build"),
        (".cardwright/cardwright.lock.stamps", "empty", "build"),
        (".cardwright/cardwright.lock.stamps", "absent", "build"),
        (".cardwright", ".", "build"),
        ("build", ".", "build"),
        ("build/cards.apkg", "absent", "build"),
    ],
)
def test_a_link_out_of_the_project_is_refused(outside, cli, name, target, command):
    link(name, outside / target)
    before = contents(outside)
    run = cli(*command.split())
    assert run.status == 1
    assert name in run.err
    assert "swordfish" not in run.out + run.err
    assert contents(outside) == before


def test_a_layout_that_became_a_link_is_not_served_from_the_cache(outside, cli):
    build()
    link("templates/card.css", outside / "card.css")
    assert cli("build").status == 1


def test_our_records_are_never_written_through_a_link_to_a_source(outside, cli):
    Path("decks/empty.md").touch()
    link(".cardwright/cardwright.lock.stamps", "../decks/empty.md")
    link(".cardwright/.gitignore", "../decks/absent.md")
    assert cli("build").status == 1
    assert sorted(path.stat().st_size for path in Path("decks").iterdir()) == [0, len(CARD)]


def test_what_the_user_names_may_lie_anywhere(outside):
    link("decks/linked.md", outside / "secret.md")
    link("build", outside)
    build("decks/linked.md", "build")
    assert (outside / "linked.apkg").exists()


def test_the_default_folder_is_not_named_by_the_user(outside, cli):
    Path("decks").rename("old")
    link("decks", outside)
    assert "name it on the command line" in cli("list").err
    assert "swordfish" in cli("list", "decks").out


def test_a_link_within_the_project_is_followed(outside):
    Path("more.md").write_text(SECRET)
    link("decks/linked.md", "../more.md")
    assert len(list_cards().cards) == 2


@pytest.mark.parametrize(
    "name",
    [
        "decks/pipe.md",
        "decks/answers.csv",
        "cardwright.toml",
        "cardwright.lock",
        "templates/card.css",
        ".cardwright/cardwright.lock.stamps",
        "build/cards.apkg",
    ],
)
def test_a_named_pipe_is_refused(outside, cli, name):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).unlink(missing_ok=True)
    os.mkfifo(name)
    run = cli("build")
    assert run.status == 1
    assert "not a regular file" in run.err


@pytest.mark.parametrize("refusals", [2, 99])
def test_a_file_that_windows_holds_open_is_tried_again_and_then_explained(write, monkeypatch, refusals):
    left, replace = iter(range(refusals)), Path.replace

    def refusing(new, path):
        if path.suffix == ".apkg" and next(left, None) is not None:
            raise PermissionError(13, "Access is denied")
        return replace(new, path)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr("cardwright.files._IS_WINDOWS", True)
    monkeypatch.setattr("cardwright.files._PAUSES", (0, 0, 0))
    write("decks/cards.md", CARD)
    if refusals == 2:
        assert build().packages[0].path.exists()
    else:
        with pytest.raises(InputError, match=r"cards\.apkg: .*open in another program"):
            build()


def test_a_decomposed_name_is_the_same_name(write):
    write("decks/\xe9t\xe9/macros.tex", "\\def\\R{Reals}")
    write("decks/\xe9t\xe9/a.png", b"picture")
    write("decks/\xe9t\xe9/th\xe9.md", "Q: $\\R$?\nA: ![](a.png)\n")
    write("decks/other.md", CARD)
    before = (
        [package.path.read_bytes() for package in build().packages],
        Path("decks/cardwright.lock").read_bytes(),
    )
    Path("decks/\xe9t\xe9/th\xe9.md").rename("decks/\xe9t\xe9/the\u0301.md")
    Path("decks/\xe9t\xe9").rename("decks/e\u0301te\u0301")
    assert not build("decks/e\u0301te\u0301").changes
    result = build()
    assert not result.changes and not result.warnings
    assert before == ([package.path.read_bytes() for package in result.packages], result.lock.read_bytes())
