"""Typing and picking, on the card in Anki's own reviewer and on the practice page."""

import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest

from support.reviewer import Reviewer

TESTS = Path(__file__).parents[1]
RELEASED = {"card.html": TESTS / "templates/layouts-0.1"}
RELEASED |= dict.fromkeys(("practice.html", "practice.js"), TESTS / "export/layouts-0.1")


def problem(answer, question="Find it.", solution="It is @z."):
    return f"Q: {question}\nA: {solution}\n```numbers\nanswer z = {answer}\n```\n"


class OnCard:
    def __init__(self, context, request, notes):
        request.getfixturevalue("study")(notes)
        (self.card,) = request.getfixturevalue("collection").cards()
        self.reviewer = Reviewer(context)
        self.page = self.reviewer.page
        self.reviewer.front(self.card)

    def answer(self, text):
        """Whether the text is marked right, and what is said of how it was read."""
        self.reviewer.front(self.card)
        self.page.fill("#typeans", text)
        reading = self.page.text_content(".cw-reading")
        self.reviewer.back(self.card)
        assert (self.page.text_content(".cw-reading"), self.reviewer.errors) == (reading, [])
        return "is right" in self.reviewer.text(".cw-verdict"), reading


class OnPage:
    def __init__(self, context, request, notes):
        path = request.getfixturevalue("write")("decks/cards.md", notes)
        assert request.getfixturevalue("cli")("quiz", "--format", "html").status == 0
        self.page = context.new_page()
        self.page.goto((path.parents[1] / "build/quiz.html").as_uri())

    def answer(self, text):
        self.page.fill(".part input", text)
        reading = "".join(self.page.locator(".reading").all_text_contents())
        self.page.click(".check")
        right = "✓" in self.page.inner_text(".verdict")
        self.page.click("#restart")
        return right, reading


@pytest.fixture(params=[OnCard, OnPage])
def show(request, browser):
    with ExitStack() as stack:
        yield lambda notes, locale="en-US": request.param(
            stack.enter_context(browser.new_context(locale=locale)), request, notes
        )


@pytest.mark.parametrize(
    ("locale", "decimal_comma"), [("en-US", False), ("de-CH", False), ("de-DE", True), ("fr-FR", True)]
)
def test_the_locale_settles_a_comma_and_the_reading_is_shown(show, locale, decimal_comma):
    shown = show(problem("16"), locale)
    assert shown.answer("16,000") == ((True, "Read as 16") if decimal_comma else (False, "Read as 16000"))
    assert shown.answer("16.000") == (True, "Read as 16" if decimal_comma else "")
    assert shown.answer("16") == (True, "")


def test_percent_means_hundredths(show):
    shown = show(problem("0.36", "Of all, 36% pass. How likely is a pass?"))
    assert shown.answer("0.36%") == (False, "Read as 0.0036")
    assert shown.answer("36%") == (True, "Read as 0.36")


def test_percent_is_the_unit_of_a_percentage(show):
    shown = show(problem("0.36", solution="It is @z%."))
    assert [shown.answer(text) for text in ("0.36%", "0.36", "36%")] == [(True, ""), (True, ""), (False, "")]


def test_a_number_that_rounds_to_the_key_is_right(show):
    shown = show(problem("0.120364"))
    assert [shown.answer(text)[0] for text in ("0.12044", "0.12032", "0.12046")] == [True, True, False]


def test_a_lone_label_is_shown(show):
    assert "pressure in kPa" in show(problem("7  # pressure in kPa")).page.inner_text("body")


@pytest.mark.parametrize("value", ["7", "[1, 2]"])
def test_a_label_is_on_both_sides_of_a_card_even_without_scripts(study, collection, value):
    study(problem(f"{value}  # velocity in m/s"))
    assert collection.fronts() == ["Find it. velocity in m/s"]
    assert "velocity in m/s" in collection.backs()[0]


def test_a_closing_choice_keeps_its_place_on_the_card(study, collection, reviewer):
    study("Q: ¿Cuál?\n- [ ] rojo\n- [ ] azul\n- [x] Todas las anteriores\n")
    (card,) = collection.cards()
    reviewer.page.evaluate("() => { let n = 7; Math.random = () => (n = (n * 16807) % 65537) / 65537 }")
    orders = set()
    for _ in range(10):
        reviewer.front(card)
        orders.add(order := reviewer.text(".cw-choices"))
        reviewer.back(card)
        assert (reviewer.text(".cw-choices"), reviewer.text(".cw-correct")) == (order, "Todas las anteriores")
    assert orders == {"rojo azul Todas las anteriores", "azul rojo Todas las anteriores"}


@pytest.mark.parametrize("names", [("card.html", "practice.html"), ("practice.js",)])
def test_a_projects_copies_of_the_first_releases_templates_still_mark(show, tmp_path, names):
    (tmp_path / "templates").mkdir()
    for name in names:
        shutil.copy(RELEASED[name] / name, tmp_path / "templates")
    shown = show(problem("0.120364"))
    assert [shown.answer(text)[0] for text in ("0.12044", "12.04%", "0.1204%")] == [True, True, False]
