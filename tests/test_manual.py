"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"(?s)(`+).*?\1", "", page.read_text(encoding="utf-8"))
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
