import json
import subprocess
import sys
from pathlib import Path

import pytest

from cardwright import list_cards, suggest
from cardwright.stock import stock_cards

NOTES = """TARGET DECK: Course::Training

Q: What is a batch?
A: Some examples.

Q: When does **gradient** descent diverge?
A: When its learning
rate is too high.

TARGET DECK: Course::Chance

Counts of rare events follow a Poisson distribution.

Q: Name its parameter.
A: The mean.
"""


def names(*arguments):
    return [found.name for found in suggest(*arguments).suggestions]


def test_each_suggestion_has_its_line(write, cli):
    write("decks/a.md", NOTES)
    found = json.loads(cli("suggest", "--json").out)
    assert [(each["name"], each["source"], each["line"]) for each in found] == [
        ("gradient-step", "decks/a.md", 6),
        ("step-size", "decks/a.md", 7),
        ("poisson-tail", "decks/a.md", 12),
    ]
    assert found[2]["text"] == "Counts of rare events follow a Poisson distribution."


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(write, encoding):
    write("decks/a.md", NOTES.replace("\n", "\r\n").encode(encoding))
    assert [found.location.line for found in suggest().suggestions] == [6, 7, 12]


@pytest.mark.parametrize(
    "text",
    [
        "Newton's second law gives the minimum force. Poisson's ratio of steel is 0.3.",
        "Binomial nomenclature was coined by Linnaeus. The sigmoid colon follows the descending colon.",
        "Democritus lived about 400 BCE. Expand the binomial. Le poisson est dans l'eau.",
        "Gradient descent is a walk downhill.\n\n" + "Other words. " * 50 + "\n\nHer learning rate is high.",
    ],
)
def test_the_same_words_on_other_subjects_suggest_nothing(write, cli, text):
    write("decks/a.md", text)
    assert cli("suggest", "--write", "new.md") == (0, "No further built-in problem fits these notes.\n", "")
    assert not Path("new.md").exists()


def test_the_users_sources(shared, write):
    for name in ("week-02.txt", "ml-preliminaries.txt"):
        write(f"decks/{name}", (shared / "sources" / name).read_bytes())
    assert {"sampling-sd", "bce-loss", "step-size"} <= set(names())


def test_written_cards_build_in_the_notes_decks_and_are_not_suggested_again(write, cli):
    write("decks/a.md", NOTES)
    assert cli("suggest", "--write", "decks/more.md").status == 0
    assert cli("build")[::2] == (0, "")
    decks = [card.deck for card in list_cards().cards if card.numbers]
    assert decks == ["Course::Training", "Course::Training", "Course::Chance"]
    assert names() == names("decks/a.md") == []


def test_every_generator_can_be_suggested_and_is_written_as_the_course_has_it(write):
    topics = (" ".join(line.split(", ")[0] for line in card.topics) for card in stock_cards().values())
    write("a.md", "\n\n".join(topics))
    suggest("a.md", "new.md")
    course = list_cards(Path(__file__).parents[2] / "decks").cards
    written = {(card.question, card.answer) for card in list_cards("new.md").cards}
    assert len(written) == len(stock_cards())
    assert written <= {(card.question, card.answer) for card in course}


@pytest.mark.parametrize(("name", "cause"), [("decks/a.md", "not overwritten"), ("a.csv", "`.md`")])
def test_write_refuses(write, cli, name, cause):
    write("decks/a.md", NOTES)
    run = cli("suggest", "--write", name)
    assert run.status == 1
    assert cause in run.err
    assert Path("decks/a.md").read_text(encoding="utf-8") == NOTES


def test_build_mentions_it_once_when_it_would_help(write, cli):
    mentions = []
    for more in ("", NOTES, f"{NOTES}\nQ: Another?\nA: Yes.\n"):
        write("decks/a.md", f"Q: One?\nA: Two.\n\n{more}")
        mentions.append(cli("build").out.count("cardwright suggest"))
    assert mentions == [0, 1, 0]


def test_neither_the_mention_nor_the_command_loads_sympy(write):
    write("decks/a.md", NOTES)
    program = (
        "import sys, cardwright as c; print(c.build().has_suggestions); c.suggest(); print(*sys.modules)"
    )
    mentioned, *loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert mentioned == "True"
    assert "sympy" not in loaded
