"""The bundled course and the manual keep up with the generators."""

import re
import shutil
from pathlib import Path

import pytest

from cardwright.actions.list_cards import list_cards
from cardwright.problems import Generators
from cardwright.problems.registry import BUILT_IN
from cardwright.problems.sampling import variants_of
from cardwright.stock import stock_cards, used_generator

REPOSITORY = Path(__file__).resolve().parents[2]
COURSE = REPOSITORY / "decks"


@pytest.fixture(scope="module")
def cards():
    return list_cards([COURSE]).cards


def test_every_generator_is_one_problem(cards):
    used = [used_generator(card.numbers.text) for card in cards if card.numbers]
    assert sorted(filter(None, used)) == sorted(BUILT_IN) == sorted(stock_cards())


def test_the_course_is_one_deck_with_every_kind_of_card(cards):
    assert {card.deck.split("::")[0] for card in cards} == {"Machine Learning"}
    assert {card.kind for card in cards} == {"basic", "two-way", "cloze", "choice", "problem"}


def test_every_choice_has_a_reason(cards):
    assert {bool(choice.why) for card in cards for choice in card.choices} == {True}


def test_check_finds_nothing(cli, tmp_path):
    result = cli("check", shutil.copytree(COURSE, tmp_path / "decks"))
    assert result.status == 0
    assert "warning:" not in result.out + result.err


def test_the_wording_is_our_own(shared):
    def phrases(paths):
        text = " ".join(path.read_text(encoding="utf-8") for path in paths)
        prose = re.sub(r"\$\$.*?\$\$|\$.*?\$|\\\(.*?\\\)|\\\[.*?\\\]|\[!question\]", " ", text)
        words = re.findall(r"[a-z]+", prose.lower())
        return {" ".join(words[start : start + 7]) for start in range(len(words) - 6)}

    ours = [*COURSE.glob("*.md"), REPOSITORY / "src" / "cardwright" / "generators" / "cards.toml"]
    assert not phrases(ours) & phrases(filter(Path.is_file, (shared / "sources").iterdir()))


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_manual_names_every_given_and_answer(name):
    manual = (REPOSITORY / "docs" / "generators.md").read_text(encoding="utf-8")
    (row,) = [line for line in manual.splitlines() if line.startswith(f"| `{name}` |")]
    givens, answers = (set(re.findall(r"`(\w+)`", cell)) for cell in row.split("|")[2:4])
    generator = Generators()[name]
    assert givens == set(next(variants_of(generator, "manual", {})).given)
    assert answers == {answer.name for answer in generator.answers}
