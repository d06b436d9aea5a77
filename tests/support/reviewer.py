"""Anki's own reviewer page, from the `aqt` package, in Chromium."""

from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import unquote, urlsplit

WEB = Path(distribution("aqt").locate_file("_aqt/data/web"))
# Playwright answers every request itself, so nothing listens here and nothing leaves the browser.
ADDRESS = "http://127.0.0.1/"
PAGE = """<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<link rel="stylesheet" href="/_anki/css/webview.css"><link rel="stylesheet" href="/_anki/css/reviewer.css">
<script>window.commands = []; window.realRandom = Math.random;
window.pycmd = window.bridgeCommand = (command) => { commands.push(command); };</script>
<body><script src="/_anki/js/webview.js"></script><script src="/_anki/js/mathjax.js"></script>
<script src="/_anki/js/vendor/mathjax/tex-chtml-full.js"></script>
<script src="/_anki/js/reviewer.js"></script>
<div id="qa"></div>"""
FORGET = """() => {
  delete window.cardwright;
  delete navigator.language;
  sessionStorage.clear();
  commands.length = 0;
  Math.random = realRandom;
}"""
MATH_FAULTS = r"""() => {
  const qa = document.querySelector('#qa');
  const broken = [...qa.querySelectorAll('mjx-merror, mjx-mtext[style*="red"], merror')];
  const prose = qa.cloneNode(true);
  prose.querySelectorAll('script, style, code, mjx-container').forEach((node) => node.remove());
  return [...broken.map((node) => node.outerHTML), ...(prose.textContent.match(/\\[()[\]].{0,30}/g) || [])];
}"""


class Reviewer:
    html = PAGE

    def __init__(self, context):
        self.media = None
        self.errors = []
        self.page = context.new_page()
        self.page.on("pageerror", lambda fault: self.errors.append(fault))
        self.page.route("**/*", self._serve)
        self.page.goto(ADDRESS)

    def begin_afresh(self, media=None):
        self.media, self.errors = media, []
        self.page.evaluate(FORGET)

    def _serve(self, route):
        path = unquote(urlsplit(route.request.url).path)
        file = (
            WEB / path.removeprefix("/_anki/")
            if path.startswith("/_anki/")
            else Path(self.media or WEB, path[1:])
        )
        if path == "/":
            route.fulfill(body=self.html, content_type="text/html")
        elif file.is_file():
            route.fulfill(path=file)
        else:
            route.abort()

    def _show(self, call, *arguments):
        done = "return new Promise((resolve) => _queueAction(resolve));"
        self.page.evaluate(f"(given) => {{ {call}(...given); {done} }}", list(arguments))

    def front(self, card, night=False):
        self.page.evaluate("(night) => document.documentElement.classList.toggle('night-mode', night)", night)
        self._show("_showQuestion", card.question(), card.answer(), "card" + " nightMode night_mode" * night)

    def back(self, card):
        self._show("_showAnswer", card.answer())

    def text(self, selector="#qa"):
        return " ".join(self.page.locator(selector).inner_text().split())

    def math_faults(self):
        return self.page.evaluate(MATH_FAULTS)
