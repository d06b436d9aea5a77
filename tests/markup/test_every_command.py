"""Build, check and quiz agree about what a card shows."""

import os
from pathlib import Path

import pytest

from support.quiz import picture, quiz  # noqa: F401

COMMANDS = ["build", "check", "quiz"]


@pytest.mark.parametrize("command", COMMANDS)
def test_no_other_folders_picture_stands_in_for_a_missing_one(write, cli, command):
    write("decks/heart/img/fig1.png", picture((9, 9)))
    write("decks/heart/a.md", "Q: Heart?\nA: ![](img/fig1.png)")
    write("decks/kidney/a.md", "Q: Kidney?\nA: ![](img/fig1.png)")
    _, out, err = cli(command)
    (message,) = [line for line in (out + err).splitlines() if "fig1" in line]
    assert message.startswith("decks/kidney/a.md:2: ")
    assert "is not where its path leads" in message


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes")
@pytest.mark.parametrize("command", COMMANDS)
def test_a_named_pipe_is_no_picture(write, cli, command):
    write("decks/a.md", "Q: a\nA: ![](p.png)")
    os.mkfifo("decks/p.png")
    _, out, err = cli(command)
    assert "`p.png` cannot be used" in out + err


def test_an_inline_svg_is_printed_and_packed(quiz, study, collection):  # noqa: F811
    drawing = '<svg width="50" height="50"><rect width="50" height="50" fill="red"/></svg>'
    printed = quiz(f"Q: Which colour? {drawing}\nA: Red.")
    assert (255, 0, 0) in printed.colours()
    assert "svg" not in printed.text()
    study()
    assert [path.suffix for path in Path(collection.col.media.dir()).iterdir()] == [".svg"]


def test_prices_and_comment_signs_take_no_text(study, collection):
    study("They cost $5 or {{c2::$\\{x\\}$}}\n\nQ: a\nA: With <!--\n\nQ: b\nA: c\n\nQ: d\nA: With -->")
    assert collection.fronts() == ["They cost $5 or [...]", "a", "b", "d"]
