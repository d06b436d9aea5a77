import json
import re

import pytest

from cardwright import InputError, build, explain

LINES = [
    ("TARGET DECK: Sums", "setting"),
    ("## Week 1", "section"),
    ("Some prose.", "text"),
    ("", "blank"),
    ("Q: Which is even?", "question"),
    ("a) one", "option"),
    ("b) two", "option"),
    ("A: b", "answer"),
    ("---", "text"),
    ("Q: What is two", "question"),
    ("plus two?", "question"),
    ("A: Four,", "answer"),
    ("or two plus two.", "answer"),
    ("<!--ID: 1-->", "comment"),
    ("", "blank"),
    ("```", "code"),
    ("Q: no", "code"),
    ("```", "code"),
    ("dog::chien", "card"),
    ("", "blank"),
    ("Q: Why?", "left out"),
]


def test_each_line_has_its_outcome(write, cli):
    file = write("a.md", "\n".join(text for text, _ in LINES))
    result = explain(file)
    assert [(line.text, line.outcome) for line in result.lines] == LINES
    assert [line.card for line in result.lines if line.card and line.reason] == list(result.cards)
    assert "no answer" in result.lines[-1].reason
    assert "a choice card, in the `qa` syntax" in cli("list", "--explain", file).out.split("\n")[4]
    assert json.loads(cli("list", "--explain", file, "--json").out)[4]["card"] == result.cards[0].id


def test_unread_text_names_the_setting_that_reads_it(write):
    file = write("decks/a.md", "## Mode\nThe commonest value.")
    assert 'syntax = "heading"' in explain(file).lines[0].reason
    write("cardwright.toml", '[files."a.md"]\nsyntax = "heading"')
    assert [line.outcome for line in explain(file).lines] == ["question", "answer"]


def test_a_guess_is_shown_as_one(write):
    file = write("decks/a.md", "## Why?\nSo.\n## How?\nThus.")
    assert explain(file)[-2:] == (True, False)
    build()
    assert explain(file)[-2:] == (True, True)


def test_a_folder_is_refused(write):
    with pytest.raises(InputError, match="name one file"):
        explain(write("decks/a.md", "").parent)


def test_an_answer_may_end_like_its_question(write, cli):
    write("decks/a.md", "Q: What is the derivative of $\\sin x$?\nA: $\\cos x$\n")
    assert re.search(r"2 +answer", cli("list", "--explain", "decks/a.md").out)
