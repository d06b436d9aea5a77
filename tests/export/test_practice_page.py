import re

import pytest
from playwright.sync_api import expect

CHOICE = "Q: Which are prime?\n- [x] two\n- [x] three\n- [ ] four\n\nFour is a square.\n\n"
OPEN = "Q: Why $x^2$?\nA: Because.\n\n"


@pytest.fixture
def practise(browser, quiz):
    """Opens the page on a phone with no network. It may ask for nothing and raise nothing."""
    with browser.new_context(offline=True, viewport={"width": 360, "height": 640}) as context:
        page, trouble = context.new_page(), []
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda fault: trouble.append(fault))
        page.on("console", lambda message: trouble.append(message.text))
        page.on(
            "request", lambda asked: re.match(r"data:|file:.*quiz.html$", asked.url) or trouble.append(asked)
        )

        def practise(notes, **options):
            page.goto((quiz(notes, format="html", **options).folder / "quiz.html").as_uri())
            return page

        yield practise
        assert trouble == []


def factors(page):
    return tuple(map(int, re.search(r"Multiply (\d+) by (\d+)", page.inner_text(".text")).groups()))


def test_numbers_are_marked_by_keyboard_alone(practise, product):
    page = practise(product, problems="open", points=2)
    keys = page.keyboard
    a, b = factors(page)
    assert "Times tables" not in page.inner_text("body")
    keys.press("Tab")
    keys.press("Tab")
    keys.type("many\n")
    expect(page.locator(".verdict")).to_contain_text("Type a number")
    keys.press("ControlOrMeta+a")
    keys.type(f"{a * b * 2}/2\n")
    expect(page.locator("#score")).to_have_text("Score 2 of 2 · 1 of 1 done")
    expect(page.locator(".solution")).to_have_text(f"Times tables give {a * b}.")
    keys.press("Tab")
    keys.press("Enter")
    assert factors(page) != (a, b)
    expect(page.locator(".solution")).to_be_hidden()
    keys.type("1\n")
    expect(page.locator(".verdict")).to_contain_text("Not right")
    expect(page.locator("#score")).to_contain_text("Score 0 of 2")


def test_a_wrong_choice_is_explained(practise, product):
    page = practise(product)
    wrong = page.locator(".choice:not(:has([data-correct])):has(.why)").first
    expect(wrong.locator(".why")).to_be_hidden()
    wrong.click()
    page.click("text=Check")
    expect(wrong.locator(".why")).to_be_visible()
    page.click("text=New numbers")
    a, b = factors(page)
    right = page.locator(".choice:has([data-correct])")
    assert re.search(rf"\b{a * b}\b", right.inner_html())
    right.click()
    page.click("text=Check")
    expect(page.locator("#score")).to_contain_text("Score 1 of 1")


def test_the_score_covers_every_form(practise):
    page = practise(CHOICE + OPEN + "The {{c1::moon}} shines.\n")
    assert "moon" not in page.inner_text("body")
    page.click("label:has-text('two')")
    page.click("#q1 >> text=Check")
    page.click("#q2 >> text=Show solution")
    page.click("#q2 >> text=I had it right")
    page.click("#q3 >> text=Show solution")
    expect(page.locator("#q3 mark")).to_have_text("moon")
    expect(page.locator("#score")).to_have_text("Score 1 of 3 · 2 of 3 done")
    page.click("text=Start again")
    page.click("label:has-text('two')")
    page.click("label:has-text('three')")
    page.click("#q1 >> text=Check")
    expect(page.locator("#score")).to_have_text("Score 1 of 3 · 1 of 3 done")


def test_it_fits_a_phone_and_prints_without_controls(practise):
    wide = "+".join(["x^2"] * 40)
    page = practise(f"Q: ${wide}$ $${wide}$$ {'w' * 200}\n```\n{'w' * 200}\n```\nA: Because.\n\n{CHOICE}")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate("document.querySelector('.math use').getBBox().width") > 0
    page.emulate_media(media="print")
    assert page.locator("button:visible").count() == 0
    assert "Because" not in page.inner_text("body")


def test_a_source_brings_no_script_and_no_request(practise, write):
    write(
        "decks/active.svg",
        '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="30" onload="console.log(1)">'
        '<script>console.log(2)</script><style>@import "other.css";</style></svg>',
    )
    page = practise(
        "Q: ![](active.svg) <b onclick='console.log(3)'>bold</b> </template><script>console.log(4)</script>\n"
        '$\\href{javascript:console.log(5)}{x}\\text{"><i>}$ {{ 7*7 }}\nA: So.\n',
        instructions='<font color="&#xFDD9;9&#xFDDA;">Begin.</font>',
        title="</title><script>console.log(6)</script>",
    )
    page.click("text=bold")
    page.click(".math")
    expect(page.locator("img")).to_have_js_property("naturalWidth", 30)
    assert "</template><script>console.log(4)</script>" in page.inner_text(".text")
    assert "{{ 7*7 }}" in page.inner_text(".text")
    assert page.locator("a").count() == 0
