"""How cards look on a phone, and how they behave in AnkiDroid."""

import pytest

from cardwright import build
from cardwright.model.answer import NO_KNOWN_MISTAKE
from support.anki import Learner
from support.looks import COLOURED, PUNCTUATED, STRAY_PUNCTUATION, WIDE, brightest, has_edge_shadow
from support.reviewer import ADDRESS, Reviewer

NOTES = f"""{WIDE}
{COLOURED}
{PUNCTUATED}
Q: Primes?
- [x] two
- [x] three
- [ ] four

Q: Explained?
- [x] yes
- [ ] no
A: Because.

Q: Cart.

(a) Find the acceleration.

(b) Find the force.
A: So it is.
```numbers
answer acc = 10 / 4 in m/s²
answer F = 3 * acc in N
```

Q: Sevenths.
A: It is @z.
```numbers
answer z = 1 / 7
mistake z = 7  # Upside down.
```
"""
# As AnkiDroid's default reviewer does, it loads each side anew, has no `pycmd`, and never has the focus.
ANKIDROID = """<!doctype html><html class="mobile android linux js"><meta charset="utf-8"><script>
var signals = [];
function showAnswer() { signals.push("show_answer"); }
document.hasFocus = () => false;
</script><body class="card"><div id="content">"""


@pytest.fixture(scope="module")
def cards(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faces")
    (folder / "notes.md").write_text(NOTES, encoding="utf-8")
    build(folder / "notes.md", out=folder / "all.apkg")
    learner = Learner(tmp_path_factory.mktemp("anki"))
    learner.import_package(folder / "all.apkg")
    yield dict(
        zip(
            ("wide", "coloured", "punctuated", "primes", "explained", "cart", "sevenths"),
            learner.cards(),
            strict=True,
        )
    )
    learner.col.close()


@pytest.fixture(scope="module")
def phone(browser):
    with browser.new_context(viewport={"width": 390, "height": 720}) as context:
        reviewer = Reviewer(context)
        yield reviewer
        assert reviewer.errors == []


@pytest.fixture
def ankidroid(phone):
    def load(side):
        phone.html = ANKIDROID + side
        phone.page.goto(ADDRESS)
        return phone.page

    yield load
    del phone.html
    phone.page.goto(ADDRESS)


def test_what_scrolls_has_a_shadow_at_its_edge(phone, cards):
    phone.front(cards["wide"])
    page = phone.page
    wide = [page.locator(name).first for name in ("mjx-container", "table", "pre", "li mjx-container")]
    assert [has_edge_shadow(page, each) for each in wide] == [True] * 4
    assert not has_edge_shadow(page, page.get_by_role("radio", name="narrow"))


def test_punctuation_stays_with_its_formula(phone, cards):
    phone.front(cards["punctuated"])
    assert phone.page.locator(".cw p").evaluate(STRAY_PUNCTUATION) == []


def test_dark_colours_are_lightened_at_night_only(phone, cards):
    phone.front(cards["coloured"], night=True)
    assert [brightest(phone.page, each) > 130 for each in phone.page.locator(".cw p").all()] == [True] * 4
    phone.front(cards["coloured"])
    assert (
        phone.page.locator("font").first.evaluate("(it) => getComputedStyle(it).webkitTextFillColor")
        == "rgb(0, 0, 128)"
    )


@pytest.mark.parametrize(("name", "rules"), [("primes", 0), ("explained", 1)])
def test_a_rule_is_drawn_only_above_an_explanation(phone, cards, name, rules):
    phone.front(cards[name])
    phone.back(cards[name])
    assert phone.page.locator(".cw hr").count() == rules


def test_a_right_choice_that_was_not_picked_is_pointed_out(phone, cards):
    phone.front(cards["primes"])
    phone.page.get_by_role("checkbox", name="two").click()
    phone.back(cards["primes"])
    assert phone.text("li:has(.cw-missed)") == "three You missed this one."


@pytest.mark.parametrize(("typed", "said"), [("2.5", "Left blank. It is 7.5 N."), ("", "7.5 N")])
def test_a_part_left_blank_shows_its_key_and_no_raw_name(phone, cards, typed, said):
    phone.front(cards["cart"])
    phone.page.fill("#typeans", typed)
    phone.back(cards["cart"])
    assert phone.text(".cw-question").endswith(f"(b) Find the force. In N {said}")
    assert "acc " not in phone.text(".cw-question")


@pytest.mark.parametrize(
    ("typed", "said"), [(r"\frac{1}{7}", "is right."), ("0.143", "4 digits are asked for")]
)
def test_tex_is_read_and_too_few_digits_are_named(phone, cards, typed, said):
    phone.front(cards["sevenths"])
    phone.page.fill("#typeans", typed)
    phone.back(cards["sevenths"])
    assert said in phone.text(".cw-verdict")


def test_a_made_up_choice_speaks_to_the_learner(phone, cards):
    phone.front(cards["sevenths"])
    phone.page.click(".cw-opener")
    phone.page.get_by_role("radio", name="0.").filter(has_not_text="0.1429").first.click()
    phone.back(cards["sevenths"])
    assert phone.text(".cw-wrong .cw-why") == NO_KNOWN_MISTAKE


def test_on_ankidroid_enter_turns_the_card(ankidroid, cards):
    page = ankidroid(cards["sevenths"].question())
    page.evaluate("() => { document.hasFocus = () => true; window.prompt = () => '999' }")
    page.click("#typeans")
    page.keyboard.type("1/7\n")
    assert page.evaluate("signals") == ["show_answer"]
    assert ankidroid(cards["sevenths"].answer()).inner_text(".cw-verdict") == "1/7 is right."


def test_on_ankidroid_a_box_with_no_keyboard_asks_in_a_dialog(ankidroid, cards):
    page = ankidroid(cards["sevenths"].question())
    page.evaluate("() => { const replies = ['1/7', null]; window.prompt = () => replies.shift() }")
    page.click("#typeans")
    page.click("#typeans")
    assert ankidroid(cards["sevenths"].answer()).inner_text(".cw-verdict") == "1/7 is right."
