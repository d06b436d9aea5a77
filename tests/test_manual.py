"""The manual's examples run, and its links lead somewhere."""

import re
import threading
from pathlib import Path

import pytest

import cardwright
from cardwright import check

REPOSITORY = Path(__file__).parents[1]
PAGES = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]


def example(page, language):
    return re.search(
        rf"(?ms)^(`{{3,}}){language}\n(.*?)^\1$", (REPOSITORY / page).read_text(encoding="utf-8")
    )[2]


def test_the_readme_cards(write):
    result = check(write("notes.md", example("README.md", "markdown")))
    assert (result.faults, result.warnings) == ((), ())
    assert [card.kind for card in result.cards] == ["basic", "cloze", "problem"]


def test_the_api_example(write, capsys):
    exec(example("docs/api.md", "python"), {})
    printed = capsys.readouterr().out
    assert "added State the product rule." in printed
    assert "4.605" in printed
    assert Path("course/build/key.pdf").exists()


def test_each_command_has_a_function_in_the_api(cli):
    rows = re.findall(r"(?m)^\| `(\w+)\(.*?` \| \[?`(\w+)", (REPOSITORY / "docs/api.md").read_text("utf-8"))
    assert {function for function, _ in rows} == {name for name in cardwright.__all__ if name.islower()}
    assert {command for _, command in rows} == set(re.findall(r"(?m)^    (\w+)", cli("--help").out))


def test_watch_returns_its_last_build(write):
    write("decks/cards.md", "Q: Unit of mass?\nA: kilogram\n")
    stop = threading.Event()
    result = cardwright.watch(on_serving=lambda address: stop.set(), stop=stop)
    assert [change.question for change in result.changes] == ["Unit of mass?"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"(?s)(`+).*?\1", "", page.read_text(encoding="utf-8"))
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
