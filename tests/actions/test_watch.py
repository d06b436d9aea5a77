import http.client
import json
import queue
import threading
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from cardwright import InputError, link, list_cards, watch

FIRST = "Q: What does the Hessian capture?\nA: Curvature, as in $x^2$. ![](plot.svg)\n\n"
REST = """\
{{c1::Lead}} is {{c2::$Pb^{2}$::symbol}}.

C: The [mitochondrion] makes [ATP] in the cell.

Q: Double @n.
A: From @n comes @twice.
```numbers
n ~ integers(1, 999)
answer twice = 2 * n
check twice == derivative(x^2, x, n)
```

Q: Which city is the capital of France?
A: Paris
"""


class Session:
    def __init__(self, write):
        self.write = write
        self.events = queue.Queue()
        self.stop = threading.Event()
        options = {"on_serving": self.events.put, "on_build": self.events.put, "stop": self.stop}
        self.thread = threading.Thread(target=watch, kwargs=options)
        self.thread.start()
        self.events.get(timeout=60)
        self.address = self.events.get(timeout=60)

    def save(self, text):
        """As editors do, by renaming."""
        self.write("decks/.saving", text).replace("decks/cards.md")
        return self.events.get(timeout=60)

    def get(self, path, body=None, **headers):
        connection = http.client.HTTPConnection(urlsplit(self.address).netloc)
        connection.request("POST" if body else "GET", path, body, headers)
        with connection.getresponse() as response:
            return response.status


@pytest.fixture
def session(write):
    write("decks/cards.md", FIRST + REST)
    write("decks/plot.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="30"/>')
    session = Session(write)
    yield session
    session.stop.set()
    session.thread.join()


@pytest.fixture
def page(session, browser):
    with browser.new_context() as context:
        page, requests, errors = context.new_page(), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda fault: errors.append(fault))
        page.goto(session.address)
        yield page
        assert errors == []
        assert all(url.startswith(session.address) for url in requests)


def test_flip_search_and_new_numbers(page):
    card = page.frame_locator("#card")
    expect(card.locator("#qa")).to_have_text("What does the Hessian capture?")
    page.click("#flip")
    expect(card.locator("mjx-container")).to_be_visible()
    expect(card.locator("img")).to_have_js_property("naturalWidth", 30)
    page.fill("#search", "lead")
    expect(page.locator("#count")).to_have_text("1 note")
    expect(page.locator("#notes")).to_have_text("Lead is $Pb^{2}$.")
    page.select_option("#sibling", index=1)
    expect(card.locator("#qa")).to_have_text("Lead is [symbol].")
    page.fill("#search", "double")
    expect(card.locator("#qa")).to_contain_text("Double")
    before = card.locator(".cw-question > p").first.inner_text()
    page.click("#redraw")
    expect(card.locator(".cw-question > p").first).not_to_have_text(before)


def test_it_follows_edits_and_survives_a_broken_save(session, page):
    card = page.frame_locator("#card").locator("#qa")
    expect(card).to_contain_text("Hessian")
    session.save(FIRST + REST.replace("Double", "Please double"))
    expect(card).to_contain_text("Please double")
    assert isinstance(session.save(FIRST + REST.replace("2 * n", "2 * <m")), InputError)
    expect(page.locator("#messages .error")).to_contain_text("cards.md:12")
    expect(card).to_contain_text("Please double")
    session.save(FIRST.replace("Curvature", "Bending") + REST)
    expect(page.locator("#messages li")).to_have_count(0)
    expect(card).to_contain_text("Bending")
    assert session.events.empty()


def test_half_typed_states_cost_no_identity(session):
    first = list_cards().cards[0].id
    states = [
        "",
        "Q: What do\n",
        "Q: What do\nA: Cu\n",
        "Q: What does the Hessian\nA: Cu\n",
        "Q: What does the Hessian capture?\nA: Cu\n",
    ]
    for state in (*states, "Q: What does the Hessian capture?\nA: Cubic? No: second-order change.\n"):
        session.save(f"{state}\n{REST}")
    assert list_cards().cards[0].id == first
    assert Path("build/cards.apkg").exists()


def test_half_typed_blanks_keep_their_numbers(session):
    before = list_cards().cards[2]
    for typed in ("[A]", "ATP", "[ATP]"):
        session.save(FIRST + REST.replace("[ATP]", typed))
    assert list_cards().cards[2] == before
    assert "{{c2::ATP}}" in before.question


def test_half_typed_states_give_no_history_to_a_look_alike(session):
    france = list_cards().cards[-1].id
    for country, city in [("", "Paris"), ("Spain", "Paris"), ("Spain", "Madrid")]:
        session.save(FIRST + REST.replace("France", country).replace("Paris", city))
    assert list_cards().cards[-1].id != france


def test_it_serves_nothing_but_the_preview(session):
    assert urlsplit(session.address).hostname == "127.0.0.1"
    assert session.get("/") == 200
    for path in (
        "/cards.md",
        "/cardwright.lock",
        "/../decks/cards.md",
        "/mathjax/../../../__init__.py",
        "/plot.svg",
    ):
        assert session.get(path) == 404
    assert session.get("/notes", Host="elsewhere.example") == 403


SPAIN = FIRST + REST.replace("France", "<b>Spain</b>").replace("Paris", "Madrid")


def test_the_buttons_settle_a_doubt_and_undo_a_match(session, page):
    france = list_cards().cards[-1].id
    session.save(SPAIN)
    spain = list_cards().cards[-1].id
    expect(page.locator("#oldCard")).to_contain_text("France?Paris")
    expect(page.locator("#newCard")).to_contain_text("<b>Spain</b>?Madrid")
    page.click("#same")
    expect(page.locator("#settled")).to_contain_text("now spare")
    expect(page.locator("#doubt")).to_be_hidden()
    assert list_cards().cards[-1].id == france
    page.click("#match summary")
    page.click("#undo")
    expect(page.locator("#match")).to_be_hidden()
    assert list_cards().cards[-1].id == spain


def test_the_other_button_closes_a_doubt(session, page):
    session.save(SPAIN)
    page.click("#different")
    expect(page.locator("#doubt")).to_be_hidden()
    expect(page.locator("#messages li")).to_have_count(0)
    assert link().doubts == ()


def test_only_the_preview_itself_may_settle(session):
    session.save(SPAIN)
    verdict, own = json.dumps({"same": link().doubts[0][:2]}), session.address.rstrip("/")
    for headers in (
        {},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "http://elsewhere.example", "Host": "elsewhere.example"},
    ):
        assert session.get("/link", verdict, **headers) == 403
    assert session.get("/link", "[", Origin=own) == 400
    assert len(link().doubts) == 1
    assert session.get("/link", verdict, Origin=own) == 200
    assert session.events.get(timeout=60).warnings == ()


def test_an_unsafe_formula_never_reaches_the_preview(session, page):
    session.save(FIRST + "\nQ: Risky $\\href{javascript:window.ran=1}{x}$\nA: b\n" + REST)
    expect(page.locator("body")).to_contain_text("its link could run code")
    expect(page.locator("#notes")).not_to_contain_text("Risky")
