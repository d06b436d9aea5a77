"""A card's Markdown as safe HTML. Math and media are left to a `Target`, as each output needs its own."""

import re
from functools import lru_cache
from typing import Protocol

from cardwright.markup import spans
from cardwright.markup.macros import expand
from cardwright.markup.media import MediaReference
from cardwright.markup.placeholders import DISPLAY, INLINE, MEDIA, OPEN, escape

_PLACEHOLDER = re.compile(rf"{OPEN}(\d+)(.)")
_BREAK_AT_DISPLAY = re.compile(rf"<br>\n(?={OPEN}\d+{DISPLAY})|(?<={DISPLAY})<br>\n")
# Whatever could mean something to the parser. Text with none of it is only paragraphs and line breaks.
_INLINE_MARKDOWN = re.compile(r"[*_`\\<&|~\t\r\0]|==|\]\(|\]\]")
_BLOCK_MARKDOWN = re.compile(r"\n(?:[-+>#\s]|\d+[.)])|\s\n")


class Target(Protocol):
    def math(self, tex: str, display: bool) -> str: ...

    def media(self, reference: MediaReference) -> str: ...


def to_html(markdown: str, target: Target, macros: str = "") -> str:
    prose, protected = spans.split(markdown)
    formulas: list[tuple[str, bool, str]] = []
    for index, span in enumerate(protected):
        if span[0] in "$\\":
            tex, display = spans.read_math(span)
            protected[index] = f"{OPEN}{len(formulas)}{DISPLAY if display else INLINE}"
            formulas.append((tex, display, span))
        elif span[0] in "<%":
            protected[index] = ""
    pieces, media = _template(spans.join(prose, protected))
    filled = list(pieces)
    for at in range(1, len(filled), 3):
        index, role = int(filled[at]), filled[at + 1]
        if role == MEDIA:
            filled[at] = target.media(media[index])
        else:
            tex, display, span = formulas[index]
            filled[at] = (
                target.math(expand(tex, macros), display) if role in (INLINE, DISPLAY) else escape(span)
            )
        filled[at + 1] = ""
    return "".join(filled)


def media_in(markdown: str) -> list[MediaReference]:
    found: list[MediaReference] = []

    class Collector:
        def math(self, tex: str, display: bool) -> str:
            return ""

        def media(self, reference: MediaReference) -> str:
            found.append(reference)
            return ""

    if "![" in markdown or "<" in markdown:
        to_html(markdown, Collector())
    return found


def render_plain(text: str) -> str | None:
    """What the parser would make of `text`, or None if it takes the parser to know."""
    if _INLINE_MARKDOWN.search(text):
        return None
    lines = "\n" + text.replace("\n\n", "\n") + "\n"
    if _BLOCK_MARKDOWN.search(lines):
        return None
    return "<p>" + escape(text).replace("\n\n", "</p><p>").replace("\n", "<br>\n") + "</p>"


@lru_cache(maxsize=1024)
def _template(text: str) -> tuple[tuple[str, ...], tuple[MediaReference, ...]]:
    """HTML cut at its placeholders. Cached because a problem's variants differ mostly inside math."""
    html, media = render_plain(text) if text else "", ()
    if html is None:
        from cardwright.markup.markdown import render

        return _cut(*render(text))
    return _cut(html, media)


def _cut(html: str, media: tuple[MediaReference, ...]) -> tuple[tuple[str, ...], tuple[MediaReference, ...]]:
    if DISPLAY in html:
        html = _BREAK_AT_DISPLAY.sub("", html)
    return tuple(_PLACEHOLDER.split(html)), media
