"""WebKitGTK, driven through Selenium, behind the part of Playwright's interface that the tests use.

Playwright drives only its own build of WebKit. Selectors here are plain CSS, and there is one window.
"""

import mimetypes
import os
import shutil
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.webkitgtk.service import Service

_ZOOM = 1.5  # The window cannot be made as narrow as a phone, but a zoomed page can.
_LISTEN = "window.faults = []; addEventListener('error', (event) => faults.push(event.message))"
_CALL = """const given = [...arguments], done = given.pop();
Promise.resolve().then(() => (%s)).then((it) => typeof it === "function" ? it(...given) : it)
  .then((value) => done({ value, faults: window.faults?.splice(0) || [] }))
  .catch((fault) => done({ fault: String(fault) }));"""


class _Route(BaseHTTPRequestHandler):
    """Stands in for Playwright's routes, on a port of this machine."""

    def do_GET(self):
        asked = SimpleNamespace(url=self.path)
        self.server.serve(SimpleNamespace(request=asked, fulfill=self.fulfill, abort=self.abort))

    def fulfill(self, body="", path=None, content_type=None):
        self.send_response(200)
        self.send_header("Content-Type", content_type or mimetypes.guess_type(path)[0] or "font/woff")
        self.end_headers()
        self.wfile.write(path.read_bytes() if path else body.encode())

    def abort(self):
        self.send_error(404)

    def log_message(self, *_):
        pass


class WebKit:
    def __init__(self):
        service = Service(shutil.which("WebKitWebDriver"), env=os.environ | {"GDK_DPI_SCALE": str(_ZOOM)})
        self.driver = webdriver.WebKitGTK(service=service)
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), _Route)
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def close(self):
        self.driver.quit()
        self.server.shutdown()

    @contextmanager
    def new_context(self, viewport=None, offline=False, java_script_enabled=True):
        if not java_script_enabled:
            pytest.skip("WebDriver cannot set this")
        page = Page(self)
        page.set_viewport_size(viewport or {"width": 390, "height": 720})
        yield SimpleNamespace(new_page=lambda: page)
        page.evaluate("() => { try { localStorage.clear(); sessionStorage.clear() } catch {} }")
        page.goto("about:blank")

    def new_page(self):
        pytest.skip("this test is of Chromium itself")


class Page:
    def __init__(self, webkit):
        self.driver, self.server = webkit.driver, webkit.server
        self.keyboard = SimpleNamespace(
            type=self._type, press=lambda key: self._type(getattr(Keys, key.upper()))
        )
        self.listeners = {}

    @property
    def context(self):
        pytest.skip("there is one window")

    def __getattr__(self, name):
        """`page.click(selector)` is `page.locator(selector).click()`."""
        if not hasattr(Locator, name):
            pytest.skip(f"WebDriver has no {name}")
        return lambda selector, *more: getattr(self.locator(selector), name)(*more)

    def on(self, event, listener):
        self.listeners[event] = listener

    def route(self, pattern, serve):
        self.server.serve = serve

    def goto(self, address):
        self.driver.get(address.replace("127.0.0.1/", f"127.0.0.1:{self.server.server_port}/"))
        self.driver.execute_script(_LISTEN)

    def reload(self):
        address = self.driver.current_url.partition("#")[0]
        self.goto(address)

    def set_viewport_size(self, size):
        for _ in range(20):
            window, (width, height) = (
                self.driver.get_window_size(),
                self.evaluate("[innerWidth, innerHeight]"),
            )
            if (width, height) == (size["width"], size["height"]):
                return
            self.driver.set_window_size(
                round(size["width"] * _ZOOM),
                window["height"] + round((size["height"] - height) * _ZOOM),
            )
            self.evaluate("new Promise((resolve) => setTimeout(resolve, 100))")
        pytest.skip(f"the window cannot be {size}")

    def evaluate(self, script, *given):
        result = self.driver.execute_async_script(_CALL % script, *given)
        assert "fault" not in result, result
        for fault in result["faults"]:
            self.listeners.get("pageerror", pytest.fail)(fault)
        return result.get("value")

    def add_script_tag(self, content):
        self.evaluate("(script) => { (0, eval)(script) }", content)

    def screenshot(self):
        return self.driver.get_screenshot_as_png()

    def locator(self, selector):
        return Locator(self, lambda: self.driver.find_elements("css selector", selector))

    def get_by_role(self, role, name=""):
        return self.locator(f"[role={role}]").filter(has_text=name)

    def _type(self, text):
        ActionChains(self.driver).send_keys(text.replace("\n", Keys.RETURN)).perform()


class Locator:
    def __init__(self, page, find):
        self.page, self.find = page, find

    @property
    def first(self):
        return self.nth(0)

    def nth(self, at):
        return Locator(self.page, lambda: [self.find()[at]])

    def all(self):
        return [self.nth(at) for at in range(self.count())]

    def count(self):
        return len(self.find())

    def locator(self, selector):
        return Locator(self.page, lambda: self.find()[0].find_elements("css selector", selector))

    def filter(self, has_text="", has_not_text="\0"):
        pairs = zip(self.find(), self.all_text_contents(), strict=True)
        return Locator(
            self.page, [node for node, text in pairs if has_text in text and has_not_text not in text].copy
        )

    def evaluate(self, script):
        return self.page.evaluate(script, self.find()[0])

    def evaluate_all(self, script):
        return self.page.evaluate(f"(...nodes) => ({script})(nodes)", *self.find())

    def all_inner_texts(self):
        return self.evaluate_all("(nodes) => nodes.map((node) => node.innerText.trim())")

    def all_text_contents(self):
        return self.evaluate_all("(nodes) => nodes.map((node) => node.textContent)")

    def inner_text(self):
        return self.all_inner_texts()[0]

    def text_content(self):
        return self.all_text_contents()[0]

    def input_value(self):
        return self.evaluate("(node) => node.value")

    def is_visible(self):
        return self.evaluate_all("([node]) => Boolean(node?.checkVisibility())")

    def focus(self):
        self.evaluate("(node) => node.focus()")

    def click(self):
        """WebDriver's own clicks miss on a zoomed page."""
        assert self.is_visible()
        self.evaluate("(node) => { node.scrollIntoView({ block: 'nearest' }); node.focus(); node.click() }")

    def set_checked(self, checked):
        if self.find()[0].is_selected() != checked:
            self.click()

    def fill(self, text):
        script = (
            "(node, text) => { node.focus(); node.select(); document.execCommand('insertText', false, text) }"
        )
        self.page.evaluate(script, self.find()[0], text)
