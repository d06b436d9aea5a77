"""The preview in a browser. One `watch` and one page serve all the tests."""

import pytest
from playwright.sync_api import expect

from cardwright import InputError, link, list_cards
from support.watching import watching

LONG = "\n\n".join(f"Step {step} of the proof." for step in range(40))
CARDS = f"""\
Q: What does the Hessian $H_f$ capture?
A: Curvature, as in $x^2$. ![](plot.svg)

{{{{c1::Lead}}}} is {{{{c2::$Pb^{{2}}$::symbol}}}}.

Q: Double @n.
A: From @n comes @twice.
```numbers
n ~ integers(1, 999)
answer twice = 2 * n
check twice == n + n
```

Q: Which classifier is naïve?
- [x] Bayes
  - It assumes independence.
- [ ] A forest

> [!question] A long proof
>
{"".join(f"> {line}{chr(10)}" for line in LONG.splitlines())}\
> > [!answer]
> > Hence the claim.

Q: Which city is the capital of France?
A: Paris
"""
MANY = "".join(f"Q: Item {number} of the catalogue?\nA: Entry {number}.\n\n" for number in range(205))


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    folder = tmp_path_factory.mktemp("preview") / "decks"
    folder.mkdir()
    (folder / "cards.md").write_text(CARDS, encoding="utf-8")
    (folder / "many.md").write_text(MANY)
    (folder / "cardwright.toml").write_text("variants = 5\n")
    (folder / "plot.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="30" height="30"/>')
    with watching(folder) as session:
        yield session


@pytest.fixture(scope="module")
def page(session, browser):
    with browser.new_context(viewport={"width": 1000, "height": 600}) as context:
        page, requests, errors = context.new_page(), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda fault: errors.append(fault))
        page.goto(session.address)
        expect(page.locator("#count")).to_have_text("211 notes")
        yield page
        assert errors == []
        assert all(url.startswith(session.address) for url in requests)


@pytest.fixture
def card(page):
    return page.frame_locator("#card").locator("#qa")


@pytest.fixture
def show(page, card):
    """Goes to the front of the first card with these words, and leaves the whole list on show."""

    def show(words):
        for search, count in (("no such card", "0 notes"), (words, "1 note"), ("", "211 notes")):
            page.fill("#search", search)
            expect(page.locator("#count")).to_have_text(count)
        page.keyboard.press("Enter")
        expect(card.locator(".cw-front")).to_be_visible()

    return show


@pytest.fixture
def save(session, page):
    """Saves a file and waits for the page. Afterwards the file is put back."""
    originals = {}

    def save(text, name="cards.md"):
        originals.setdefault(name, (session.folder / name).read_text(encoding="utf-8"))
        with page.expect_response(lambda response: "/doubt?" in response.url):
            return session.save(text, name)

    yield save
    for name, text in originals.items():
        while not session.events.empty():
            session.events.get()
        save(text, name)


def chosen_row(page):
    return page.locator("#notes [aria-selected=true]")


def test_it_lists_typesets_and_flips_in_any_browser(session, browser):
    """WebKit runs this one too, and has none of Playwright's waiting."""
    wait_for = """async (selector) => {
      const find = () => document.querySelector(selector) ?? card.contentDocument.querySelector(selector);
      for (let turn = 0; turn < 500 && !find(); turn++) await new Promise((go) => setTimeout(go, 50));
      return find().textContent;
    }"""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(session.address)
        page.evaluate(wait_for, "#rows mjx-container")
        assert "Hessian" in page.evaluate(wait_for, ".cw-front:has(mjx-container)")
        page.click("#flip")
        assert "Curvature" in page.evaluate(wait_for, ".cw-answer:has(mjx-container)")


def test_flip_and_the_cards_of_a_note(page, card, show):
    show("hessian")
    page.click("#flip")
    expect(card.locator(".cw-answer mjx-container")).to_be_visible()
    expect(card.locator("img")).to_have_js_property("naturalWidth", 30)
    show("lead")
    page.select_option("#sibling", index=1)
    expect(card).to_have_text("Lead is [symbol].")
    page.focus("#sibling")
    page.keyboard.press("ArrowLeft")
    expect(card).to_contain_text("[...] is")


def test_the_list_has_every_note_and_typesets_its_math(page, card, show):
    show("lead")
    expect(chosen_row(page).locator("mjx-container")).to_be_visible()
    assert not {"$", "\\", "@", "{"} & set(page.inner_text("#notes"))
    page.evaluate("notes.scrollTop = notes.scrollHeight")
    page.click("#notes >> text=Item 204 of")
    expect(card).to_have_text("Item 204 of the catalogue?")
    assert page.locator("#notes [role=option]").count() < 20
    page.keyboard.press("Home")
    expect(card).to_contain_text("Hessian")


@pytest.mark.parametrize("words", ["NAIVE", "naïve", "independence bayes"])
def test_search_ignores_accents_and_reads_explanations(card, show, words):
    show(words)
    expect(card).to_contain_text("Which classifier")


def test_only_new_numbers_changes_the_numbers_and_the_typed_answer(page, card, show):
    show("double")
    question, box = card.locator(".cw-question > p").first, card.locator("input")
    asked = question.inner_text()
    box.fill(twice := str(2 * int(asked.strip("Double ."))))
    page.check("#dark")
    expect(page.frame_locator("#card").locator("body.nightMode")).to_be_visible()
    for _ in range(2):
        expect(box).to_have_value(twice)
        box.press("Enter")
        expect(card.locator(".cw-correct").first).to_be_visible()
        page.uncheck("#dark")
        page.click("#flip")
        expect(question).to_have_text(asked)
    page.click("#redraw")
    expect(question).not_to_have_text(asked)


@pytest.mark.parametrize("clicked", ["#notes >> text=Double", "#redraw", "#phone", "#card"])
def test_keys_work_after_a_click(page, card, show, clicked):
    show("double")
    page.click(clicked)
    page.evaluate("new Promise((resolve) => setTimeout(resolve))")
    asked = card.locator(".cw-question > p").first.inner_text()
    page.keyboard.press("N")
    expect(card).not_to_contain_text(asked)
    page.keyboard.press("Space")
    expect(card).to_contain_text("comes")
    page.keyboard.press("ArrowDown")
    expect(card).to_contain_text("Which classifier")


def test_space_flips_after_a_choice_is_clicked_and_presses_what_tab_reached(page, card, show):
    show("naive")
    card.get_by_text("Bayes").click()
    page.evaluate("new Promise((resolve) => setTimeout(resolve))")
    page.keyboard.press("Space")
    expect(card.locator(".cw-picked.cw-correct")).to_contain_text("Bayes")
    for key in ("/", "Tab", "Tab"):
        page.keyboard.press(key)
    expect(page.locator("#flip")).to_be_focused()
    page.keyboard.press("Space")
    expect(card.locator(".cw-front")).to_be_visible()


def test_a_long_card_scrolls_to_its_answer(page, card, show):
    show("long proof")
    page.click("#flip")
    expect(card.get_by_text("Hence the claim.")).to_be_in_viewport()
    page.click("#flip")
    expect(card.get_by_text("A long proof")).to_be_in_viewport()


def test_a_link_opens_in_a_new_tab(session, page, card, save):
    address = session.address.replace("127.0.0.1", "localhost") + "status"
    save(CARDS.replace("A: Paris", f"A: Paris, says [the atlas]({address})"))
    with page.context.expect_page() as opened:
        card.get_by_text("the atlas").click()
    opened.value.wait_for_url(address)
    assert opened.value.evaluate("opener") is None
    opened.value.close()
    page.keyboard.press("ArrowDown")
    expect(card).to_contain_text("Item 0")
    expect(page.locator("#messages li")).to_have_count(0)


def test_an_error_holds_back_no_other_edit(session, page, card, show, save):
    lock = (session.folder / "cardwright.lock").read_bytes()
    show("double")
    assert isinstance(save(CARDS.replace("2 * n", "2 * <m")), InputError)
    expect(page.locator("#messages .error")).to_contain_text("cards.md:10")
    expect(page.locator("#where")).to_contain_text("as it was before the error")
    expect(card).to_contain_text("Double")
    for number in (7, 150):
        save(MANY.replace("Entry 7.", "New 7.").replace(f"Entry {number}.", f"New {number}."), "many.md")
        expect(card).to_contain_text(f"New {number}.")
    expect(page.locator("#count")).to_have_text("211 notes")
    assert (session.folder / "cardwright.lock").read_bytes() == lock
    assert len(save(CARDS).changes) == 2
    expect(page.locator("#messages li")).to_have_count(0)


def test_a_broken_formula_has_its_file_and_line(page, card, save):
    save(CARDS.replace("x^2", r"\frac{h{\nu}"))
    expect(page.locator("#messages .error")).to_contain_text("cards.md:2: in the formula")
    expect(card).to_contain_text("Curvature")


def test_an_unsafe_formula_never_reaches_the_preview(page, save):
    save("Q: Risky $\\href{javascript:window.ran=1}{x}$\nA: b\n\n" + CARDS)
    expect(page.locator("#messages")).to_contain_text("its link could run code")
    expect(page.locator("#count")).to_have_text("211 notes")


def test_deleting_and_renaming_keep_the_place(session, page, card, show, save):
    show("entry 150.")
    before, _, rest = MANY.partition("Q: Item 148 ")
    save(before + rest[rest.index("Q: Item 151 ") :], "many.md")
    expect(card).to_have_text("Item 151 of the catalogue?")
    save(MANY, "many.md")
    expect(card).to_contain_text("Item 150 ")
    for old, new in (("many.md", "all.md"), ("all.md", "many.md")):
        session.rename(old, new)
        expect(page.locator("#where")).to_contain_text(f"{new}:451")
        expect(chosen_row(page)).to_be_in_viewport()


def test_the_buttons_settle_a_doubt_and_undo_a_match(session, page, save):
    def capital():
        return list_cards(session.folder).cards[5].id

    france = capital()
    save(CARDS.replace("France", "<b>Spain</b>").replace("Paris", "Madrid"))
    spain = capital()
    expect(page.locator("#oldCard")).to_contain_text("France?Paris")
    expect(page.locator("#newCard")).to_contain_text("<b>Spain</b>?Madrid")
    page.click("#same")
    expect(page.locator("#settled")).to_contain_text("now spare")
    expect(page.locator("#doubt")).to_be_hidden()
    assert capital() == france
    page.click("#match summary")
    page.click("#undo")
    expect(page.locator("#match")).to_be_hidden()
    assert capital() == spain


def test_the_other_button_closes_a_doubt(session, page, save):
    save(CARDS.replace("France", "Italy").replace("Paris", "Rome"))
    page.click("#different")
    expect(page.locator("#doubt")).to_be_hidden()
    expect(page.locator("#messages li")).to_have_count(0)
    assert link(session.folder).doubts == ()


@pytest.mark.parametrize("width", [320, 480])
def test_a_narrow_window_shows_everything(page, show, width):
    page.set_viewport_size({"width": width, "height": 600})
    show("double")
    for part in ("#search", "#notes", "#flip", "#redraw", "#dark", "#card"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.locator("#card").bounding_box()["width"] > min(width - 30, 389)
    page.set_viewport_size({"width": 1000, "height": 600})
