"""The practice page, as a student meets it on a phone."""

import json
import re
import shutil
from pathlib import Path

import pytest

from cardwright import make_quiz
from cardwright.model.answer import NO_KNOWN_MISTAKE
from support.looks import COLOURED, PUNCTUATED, STRAY_PUNCTUATION, WIDE, brightest, has_edge_shadow
from support.quiz import PRODUCT

PHONE = {"width": 390, "height": 720}
CHOICE = "Q: Which are prime?\n- [x] two\n- [x] three\n  - Odd.\n- [ ] four\n  - A square.\n- [ ] six\n\n"
OPEN = "Q: [Why](https://example.org) $x^2$?\nA: Because.\n\n"
CLOZE = "The {{c1::moon}} shines at {{c2::night}}.\n\n"
SHARES = f"""
Q: Find the share and the sum.
A: {"A step.<br>" * 40}
```numbers
answer share = 18 / 91
answer sum = 18 + 91
mistake share = 91 / 18  # Upside down.
```

"""
# Questions 1 to 5. The first has choices, and new numbers.
NOTES = PRODUCT + SHARES + CHOICE + OPEN + CLOZE


@pytest.fixture(scope="module")
def phone(browser):
    """It has no network. A page may ask for nothing and raise nothing."""
    with browser.new_context(offline=True, viewport=PHONE) as context:
        page, trouble = context.new_page(), []
        page.on("pageerror", lambda fault: trouble.append(fault))
        page.on("console", lambda message: trouble.append(message.text))
        page.on(
            "request", lambda asked: re.match(r"data:|file:.*quiz.html$", asked.url) or trouble.append(asked)
        )
        yield page, trouble


@pytest.fixture
def visit(phone):
    page, trouble = phone

    def visit(address):
        page.goto(address)
        return page

    yield visit
    page.evaluate("() => { try { localStorage.clear() } catch {} }")
    page.goto("about:blank")
    found, trouble[:] = trouble[:], []
    assert found == []


def made(folder, notes, **options):
    (folder / "notes.md").write_text(notes, encoding="utf-8")
    make_quiz(folder / "notes.md", out=folder, format="html", **{"seed": "1", "versions": 3} | options)
    return (folder / "quiz.html").as_uri()


@pytest.fixture(scope="module")
def addresses(tmp_path_factory):
    return [
        made(tmp_path_factory.mktemp("page"), notes) for notes in (NOTES, f"{WIDE}\n{COLOURED}\n{PUNCTUATED}")
    ]


@pytest.fixture
def page(visit, addresses):
    return visit(addresses[0])


@pytest.fixture
def looks(visit, addresses):
    return visit(addresses[1])


def factors(page):
    return tuple(map(int, re.search(r"Multiply (\d+) by (\d+)", page.inner_text("#q1 .text")).groups()))


def pick(page, question, right):
    page.locator(
        f"{question} .choice:has(input{'[data-correct]' if right else ':not([data-correct])'})"
    ).first.click()
    page.click(f"{question} .check")


def tick(page, *texts):
    for text in texts:
        page.locator(".choice").filter(has_text=text).click()
    page.click("#q3 .check")


def recall(page, question, button):
    page.click(f"{question} .reveal")
    page.click(f"{question} {button}")


def type_in(page, *texts):
    for field, text in zip(page.locator("#q2 input").all(), texts, strict=True):
        field.fill(text)
    page.click("#q2 .check")


def score(page):
    return page.inner_text("#score").removeprefix("Score ")


def is_on_screen(page, selector):
    return page.locator(selector).evaluate("""(node) => {
      const { top, bottom } = node.getBoundingClientRect();
      const bar = document.querySelector(".scoreboard").getBoundingClientRect();
      return top >= bar.bottom && bottom <= innerHeight;
    }""")


def test_numbers_are_marked_by_keyboard_alone(page):
    page.focus("#q2 input")
    page.keyboard.type("many\n109\n")
    assert page.inner_text("#q2 .verdict").startswith("Type a number")
    page.fill("#q2 input", "")
    assert "A step" not in page.inner_text("body")
    page.keyboard.type("18/91\n")
    assert score(page) == "1 of 5 · 1 of 5 done"
    assert page.is_visible("#q2 .solution")


def test_a_reload_keeps_marks_numbers_and_half_typed_answers(page):
    page.click("#q1 .another")
    pick(page, "#q1", right=False)
    page.fill("#q2 input", '<img src="0,19">')
    tick(page, "two")
    recall(page, "#q4", ".knew")
    page.click("#q5 .reveal")
    before = page.inner_text("body")
    page.reload()
    assert page.inner_text("body") == before
    assert (score(page), page.input_value("#q2 input")) == ("1.5 of 5 · 3 of 5 done", '<img src="0,19">')


def test_a_second_tab_follows_the_first_and_spoils_nothing(page):
    with page.context.new_page() as other:
        other.goto(page.url)
        type_in(page, "0.1978", "109")
        other.wait_for_selector("#q2 .solution")
        recall(other, "#q4", ".knew")
        page.wait_for_selector("#q4[data-standing=right]")
        assert score(page) == score(other) == "2 of 5 · 2 of 5 done"


def test_a_damaged_record_costs_only_its_own_question(page):
    recall(page, "#q4", ".knew")
    recall(page, "#q5", ".knew")
    name = page.evaluate("STORAGE_PREFIX + q5.dataset.key")
    sound = json.loads(page.evaluate("(name) => localStorage[name]", name))
    wrong_values = [{"turn": 9}, {"earlier": [50]}, {"responses": [None]}, {"step": 0}, {"ownMark": "1"}]
    for damaged in ('{"turn":', "7", *(json.dumps(sound | wrong) for wrong in wrong_values)):
        page.evaluate("([name, text]) => { localStorage[name] = text }", [name, damaged])
        page.reload()
        assert (score(page), page.is_visible("#unsaved")) == ("1 of 5 · 1 of 5 done", False), damaged


def test_progress_passes_only_to_the_same_question_of_the_same_quiz(visit, tmp_path):
    cards = ["Q: One?\nA: 1\n\n", "Q: Two?\nA: 2\n\n", "Q: Three?\nA: 3\n\n"]
    page = visit(made(tmp_path, "".join(cards)))
    for question in ("#q1", "#q2", "#q3"):
        recall(page, question, ".knew")
    edited = f"Q: New?\nA: 0\n\n{cards[0].replace('One', 'Won')}{cards[1].replace('2', 'II')}{cards[2]}"
    visit(made(tmp_path, edited))
    assert page.locator("[data-standing=right] .text").all_inner_texts() == ["Three?"]
    visit(made(tmp_path, edited, seed="2"))
    assert score(page) == "0 of 4 · 0 of 4 done"


@pytest.mark.parametrize(
    "refusal",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw Error('denied') }})",
        "Storage.prototype.setItem = () => { throw Error('full') }",
    ],
)
def test_it_works_where_storage_is_refused(visit, addresses, tmp_path, refusal):
    html = Path(addresses[0].removeprefix("file://")).read_text(encoding="utf-8")
    (tmp_path / "quiz.html").write_text(
        html.replace("<body>", f"<body><script>{refusal}</script>"), encoding="utf-8"
    )
    page = visit((tmp_path / "quiz.html").as_uri())
    pick(page, "#q1", right=True)
    assert score(page) == "1 of 5 · 1 of 5 done"
    assert page.is_visible("#unsaved")


def test_missed_questions_come_back_until_they_are_right(page):
    numbers, blank = factors(page), page.inner_text("#q5 .text")
    pick(page, "#q1", right=False)
    type_in(page, "0.1978", "109")
    tick(page, "two", "three")
    recall(page, "#q4", ".knew")
    recall(page, "#q5", ".missed")
    assert page.inner_text("#tally") == "3 right, 2 missed."
    assert page.inner_text("#to-redo").split() == ["Question", "1", "Question", "5"]
    page.click("#redo")
    assert page.locator("form:not([hidden])").count() == 2
    assert is_on_screen(page, "#q1 .text")
    assert factors(page) != numbers
    assert page.inner_text("#q5 .text") == blank
    pick(page, "#q1", right=True)
    recall(page, "#q5", ".missed")
    page.click("#q5 .retry")
    assert not page.is_visible("#q5 .solution")
    recall(page, "#q5", ".knew")
    assert page.inner_text("#tally") == "All done: 5 right (3 at the first try)."
    assert not page.is_visible("#redo")
    page.click("#show-all")
    assert page.is_visible("#q2")


def test_starting_again_asks_first_and_a_self_mark_can_be_changed(page):
    recall(page, "#q4", ".missed")
    page.click("#q4 .knew")
    page.click("#restart")
    page.click("#keep")
    assert (score(page), page.inner_text("#tally")) == (
        "1 of 5 · 1 of 5 done",
        "1 right, 4 not yet answered.",
    )
    page.click("#q4 .missed")
    assert score(page) == "0 of 5 · 1 of 5 done"
    page.click("#restart")
    page.click("#clear")
    page.reload()
    assert score(page) == "0 of 5 · 0 of 5 done"


def test_new_numbers_show_the_point_that_was_earned_and_cannot_lose_it(page):
    numbers = factors(page)
    pick(page, "#q1", right=True)
    page.click("#q1 .another")
    assert factors(page) != numbers
    assert page.inner_text("#q1 h2 span") == "✓ 1 of 1 point"
    page.click("#q1 .reveal")
    assert score(page) == "1 of 5 · 1 of 5 done"


def test_a_link_leaves_the_page_open(page):
    assert page.locator("#q4 a").evaluate("(link) => link.target") == "_blank"


def test_a_part_that_holds_only_a_space_is_left_empty(page):
    type_in(page, " ", "109")
    assert score(page) == "0.5 of 5 · 1 of 5 done"


def test_a_formula_is_as_large_as_its_text_at_any_zoom(page):
    """WebKit's tests run on a zoomed page."""
    ems = "(svg) => svg.getBoundingClientRect().width / svg.viewBox.baseVal.width * 1000 / 17"
    assert page.locator("#q4 svg").evaluate(ems) == pytest.approx(1.1, abs=0.02)


@pytest.mark.parametrize(("then", "earned"), [("0.1978", 1), ("0.198", 0.5)])
def test_too_few_digits_get_one_reminder(page, then, earned):
    type_in(page, "0.198", "109")
    assert page.inner_text("#q2 .verdict") == "That is right so far, but 4 digits are asked for."
    assert score(page) == "0 of 5 · 0 of 5 done"
    type_in(page, then, "109")
    assert score(page) == f"{earned} of 5 · 1 of 5 done"


def test_a_known_mistake_is_explained_in_view_above_a_long_solution(page):
    type_in(page, "91/18", "109")
    assert page.inner_text("#q2 .remark") == "Upside down."
    assert all(is_on_screen(page, f"#q2 {each}") for each in (".typed.wrong", ".typed.right", ".verdict"))


def test_a_problem_explains_only_the_picked_choice(page):
    page.locator("#q1 .choice").filter(has_text=NO_KNOWN_MISTAKE).first.click()
    page.click("#q1 .check")
    assert page.locator("#q1 .why:not([hidden])").all_inner_texts() == [NO_KNOWN_MISTAKE]


@pytest.mark.parametrize(("ticked", "earned"), [(["two"], 0.5), (["two", "four"], 0)])
def test_mark_all_shows_what_was_missed_and_gives_partial_credit(page, ticked, earned):
    tick(page, *ticked)
    missed = page.inner_text(".choice:has(.overlooked) > div")
    assert " ".join(missed.split()) == "three Odd. You missed this one."
    assert "A square." in page.inner_text("#q3")
    assert score(page) == f"{earned} of 5 · 1 of 5 done"


def test_a_blank_is_no_line_to_type_on(page):
    assert "moon" not in page.inner_text("#q5") or "night" not in page.inner_text("#q5")
    look = "(it) => [getComputedStyle(it).borderBottomWidth, getComputedStyle(it, '::before').content]"
    assert page.locator(".blank").evaluate(look) == ["0px", '"[…]"']
    assert "Answer in your head" in page.inner_text("#q5")


def test_with_text_twice_as_large_the_score_bar_stays_small(page):
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    type_in(page, "91/18", "109")
    assert page.evaluate("document.querySelector('.scoreboard').offsetHeight") < PHONE["height"] / 10
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_what_scrolls_has_a_shadow_at_its_edge(looks):
    assert looks.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert looks.evaluate("document.querySelector('.math use').getBBox().width") > 0
    wide = [looks.locator(name).first for name in (".display", "table", "pre", ".choice .display")]
    assert [has_edge_shadow(looks, each) for each in wide] == [True] * 4
    assert not has_edge_shadow(looks, looks.locator(".choice > div").filter(has_text="narrow"))


def test_dark_colours_are_lightened_in_the_dark(looks):
    looks.evaluate("() => { document.body.className = 'nightMode'; q2.style.setProperty('--card', 'black') }")
    assert [brightest(looks, each) > 130 for each in looks.locator("#q2 .text p").all()] == [True] * 4


def test_punctuation_stays_with_its_formula(looks):
    assert looks.locator("#q3 .text p").evaluate(STRAY_PUNCTUATION) == []


def test_it_prints_without_controls_or_solutions(page):
    page.emulate_media(media="print")
    buttons, text = page.locator("button:visible").count(), page.inner_text("body")
    page.emulate_media(media="screen")
    assert (buttons, "Because" in text) == (0, False)


@pytest.mark.parametrize("name", ["practice.html", "practice.css", "practice.js"])
def test_each_of_the_first_releases_files_works_with_our_others(visit, tmp_path, name):
    (tmp_path / "templates").mkdir()
    (tmp_path / "cardwright.toml").touch()
    shutil.copy(Path(__file__).with_name("layouts-0.1") / name, tmp_path / "templates")
    page = visit(made(tmp_path, OPEN + CHOICE + CHOICE.replace("prime", "primes").replace("t", "T")))
    recall(page, "#q1", ".knew")
    pick(page, "#q2", right=False)
    assert score(page) == "1 of 3 · 2 of 3 done"
    page.click("#restart")
    if page.is_visible("#clear"):
        page.click("#clear")
    assert score(page) == "0 of 3 · 0 of 3 done"


def test_a_source_brings_no_script_and_no_request(visit, tmp_path):
    (tmp_path / "active.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="30" onload="console.log(1)">'
        '<script>console.log(2)</script><style>@import "other.css";</style></svg>',
    )
    address = made(
        tmp_path,
        "Q: ![](active.svg) <b onclick='console.log(3)'>bold</b> </template><script>console.log(4)</script>\n"
        '$\\href{javascript:console.log(5)}{x}\\text{"><i>}$ {{ 7*7 }}\nA: So.\n',
        instructions='<font color="&#xFDD9;9&#xFDDA;">Begin.</font>',
        title="</title><script>console.log(6)</script>",
    )
    page = visit(address)
    page.click(".text b")
    page.click(".math")
    assert page.locator("img").evaluate("(image) => image.decode().then(() => image.naturalWidth)") >= 30
    assert "</template><script>console.log(4)</script>" in page.inner_text(".text")
    assert "{{ 7*7 }}" in page.inner_text(".text")
    assert page.locator(".body a").count() == 0
