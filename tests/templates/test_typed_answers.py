"""Typing and picking, on the card in Anki's own reviewer and on the practice page."""

import re
import shutil
from functools import partial
from pathlib import Path

import pytest

from support.quiz import Printed

TESTS = Path(__file__).parents[1]
RELEASED = {"card.html": TESTS / "templates/layouts-0.1"}
RELEASED |= dict.fromkeys(("practice.html", "practice.js"), TESTS / "export/layouts-0.1")
SET_LANGUAGE = "(value) => { Object.defineProperty(navigator, 'language', { value, configurable: true }) }"


def problem(answer, question="Find it.", solution="It is @z."):
    return f"Q: {question}\nA: {solution}\n```numbers\nanswer z = {answer}\n```\n"


class OnCard:
    def __init__(self, request, notes):
        request.getfixturevalue("study")(notes)
        (self.card,) = request.getfixturevalue("collection").cards()
        self.reviewer = request.getfixturevalue("reviewer")
        self.page = self.reviewer.page
        self.reviewer.front(self.card)

    def answer(self, text, language="en-US"):
        """Whether the text is marked right, and what is said of how it was read."""
        self.page.evaluate(SET_LANGUAGE, language)
        self.reviewer.front(self.card)
        self.page.fill("#typeans", text)
        reading = self.page.text_content(".cw-reading")
        self.reviewer.back(self.card)
        assert (self.page.text_content(".cw-reading"), self.reviewer.errors) == (reading, [])
        return "is right" in self.reviewer.text(".cw-verdict"), reading


class OnPage:
    def __init__(self, request, notes):
        path = request.getfixturevalue("write")("decks/cards.md", notes)
        request.getfixturevalue("write")("cardwright.toml", "")
        assert request.getfixturevalue("cli")("quiz", "--format", "html").status == 0
        self.page = request.getfixturevalue("tab")
        self.page.goto((path.parents[1] / "build/quiz.html").as_uri())

    def answer(self, text, language="en-US"):
        self.page.evaluate(SET_LANGUAGE, language)
        self.page.fill(".typed input", text)
        reading = "".join(self.page.locator(".reading").all_text_contents())
        self.page.click(".check")
        right = "✓" in self.page.inner_text(".verdict")
        self.page.evaluate("localStorage.clear()")
        self.page.reload()
        return right, reading


@pytest.fixture(scope="module")
def tab(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture(params=[OnCard, OnPage])
def show(request):
    return partial(request.param, request)


def test_the_language_settles_a_comma_and_the_reading_is_shown(show):
    shown = show(problem("16"))
    for language, decimal_comma in {"en-US": False, "de-CH": False, "de-DE": True, "fr-FR": True}.items():
        assert [shown.answer(text, language) for text in ("16,000", "16.000", "16")] == [
            (True, "Read as 16") if decimal_comma else (False, "Read as 16000"),
            (True, "Read as 16" if decimal_comma else ""),
            (True, ""),
        ]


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


def test_an_expression_is_shown_as_it_is_read(show):
    shown = show(problem("2 * x * sin(3 * x)").replace("answer", "symbols x\nanswer"))
    assert shown.answer("2xsin3x") == (True, "Read as 2·x·sin(3·x)")
    assert shown.answer("1/2x-(x+1)/|pi|") == (False, "Read as (1/2)·x − (x + 1)/|π|")


def test_a_closed_form_is_marked(show):
    assert show(problem("sqrt(12) exactly")).answer("2√3") == (True, "Read as 2·√(3)")


def test_any_words_stay_text(show):
    words = "it's <b> & [latex] {c1}"
    assert show(problem(f'"{words}"')).answer(words) == (True, "")


CART = """\
Q: A cart of 3 kg reaches 10 m/s in 4 s.

(a) Find the acceleration.

(b) Hence find the force.
A: So it is.
```numbers
answer acc = 10 / 4 in m/s² worth 3
answer F = 3 * acc in N within 2% worth 2
mistake acc = 4 / 10    # Upside down.
```
"""


def test_a_slip_is_explained_and_the_next_part_follows_on(show):
    shown = show(CART)
    page = shown.page
    if isinstance(shown, OnPage):
        page.focus("input")
    assert re.search(
        r"(?s)\(a\).*acceleration.*3 points.*\(b\).*within 2%.*2 points", page.inner_text("body")
    )
    page.keyboard.type("0.4 m/s^2\n1.22 N\n")
    if isinstance(shown, OnCard):
        shown.reviewer.back(shown.card)
    else:
        assert page.inner_text("#score").startswith("Score 2 of 5")
        assert page.locator(".follows input").input_value() == "1.22 N"
    assert "Upside down." in page.inner_text("body")
    assert isinstance(shown, OnPage) or "1.22 N is right, given your earlier answer" in shown.reviewer.text()


@pytest.mark.parametrize("format", ["pdf", "cards", "html"])
@pytest.mark.parametrize(("ending", "said"), [("# pressure in kPa", "pressure in kPa"), ("in kPa", "In kPa")])
def test_a_cloze_problem_keeps_its_label_and_unit(write, cli, tmp_path, format, ending, said):
    write("decks/a.md", problem(f"7 {ending}", "It is {{c1::@z}}.", "So."))
    assert cli("quiz", "--format", format).status == 0
    printed, name = Printed(tmp_path / "build", None), {"pdf": "quiz.pdf", "cards": "cards.pdf"}.get(format)
    assert said in (
        printed.text(name) if name else (printed.folder / "quiz.html").read_text(encoding="utf-8")
    )


@pytest.mark.parametrize("name", ["practice.html", "practice.js"])
def test_the_first_releases_page_leaves_a_stated_tolerance_to_the_learner(request, write, name):
    write(f"templates/{name}", (RELEASED[name] / name).read_bytes())
    page = OnPage(request, problem("100 in kPa within 2%")).page
    page.click(".reveal")
    assert "100\N{NO-BREAK SPACE}kPa" in page.inner_text("body")
    assert page.is_visible(".knew")


def test_a_picked_choice_follows_on(study, collection, reviewer):
    study("Q: Find a, then 2a.\nA: @b\n```numbers\nanswer a = 617\nanswer b = 2 * a\nmistake b = 878\n```\n")
    (card,) = collection.cards()
    reviewer.front(card)
    reviewer.page.click(".cw-opener")
    wrong = reviewer.page.get_by_role("radio").filter(has_not_text="1234").first
    wrong.click()
    reviewer.page.fill("#typeans", f"{wrong.text_content()}/2")
    reviewer.back(card)
    assert "given your earlier answer" in reviewer.text(".cw-picked.cw-correct")
