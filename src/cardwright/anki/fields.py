"""Markdown as the text of an Anki field, with everything that Anki would interpret made harmless."""

import re
from collections.abc import Callable

from cardwright.markup.cloze import Blank, rewrite_blanks
from cardwright.markup.html import as_inline, to_html
from cardwright.markup.media import MediaReference, is_audio, is_remote
from cardwright.markup.placeholders import CLOZE, SOUND, escape

# Wrapped in punctuation, so that emphasis next to a blank opens and closes as it does next to a brace.
_CLOZE_MARK = re.compile(f"⸦{CLOZE}([^⸧]*)⸧")
_DIRECTIVE = re.compile(r"(?i)\[(?=latex\]|\$\$?\]|sound:|anki:|\[type:)|\{(?=\{c\d)")
_CLOZE_SYNTAX = re.compile("\\}|\\{(?=[{⸦])|:(?=[:⸦])|(?<=⸧):")


MediaResolver = Callable[[MediaReference], str | None]
"""Gives the name in the package of a picture or a sound, or None if there is no such file."""


class FieldWriter:
    """Renders the fields of one note, whose blanks must have their numbers."""

    def __init__(self, macros: str, resolve: MediaResolver = lambda reference: None) -> None:
        self._macros = macros
        self._resolve = resolve
        self.silent = False
        """Anki plays every sound in a card's text, even those in variants that are not shown."""

    def math(self, tex: str, display: bool) -> str:
        tex = tex.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return f"\\[{tex}\\]" if display else f"\\({tex}\\)"

    def media(self, reference: MediaReference) -> str:
        if self.silent and is_audio(reference.name):
            return ""
        return _media_html(reference, self._resolve(reference))

    def block(self, markdown: str) -> str:
        return _harmless(to_html(markdown, self, self._macros)).replace(SOUND, "[sound:")

    def inline(self, markdown: str) -> str:
        html = self.block(markdown)
        return html[3:-4] if html.startswith("<p>") and html.find("</p>") == len(html) - 4 else html

    def heading(self, markdown: str) -> str:
        """A heading as a line of text, without its pictures and sounds."""
        return _WithoutMedia(self._macros).inline(as_inline(markdown))

    def cloze(self, markdown: str) -> str:
        def marked(blank: Blank, body: str, hint: str) -> str:
            # Anki reads no `c1,2`, but a blank inside a blank means the same.
            openers = "".join(f"⸦{CLOZE}(c{number}⸧" for number in blank.numbers)
            closer = (f"⸦{CLOZE}?⸧{hint.strip()}" if hint.strip() else "") + f"⸦{CLOZE})⸧"
            return openers + body.strip(" ") + closer * len(blank.numbers)

        html = _CLOZE_SYNTAX.sub(_entity, self.block(rewrite_blanks(markdown, marked)))
        return _CLOZE_MARK.sub(
            lambda mark: {"?": "::", ")": "}}"}.get(mark[1]) or f"{{{{{mark[1][1:]}::", html
        )


class _WithoutMedia(FieldWriter):
    def media(self, reference: MediaReference) -> str:
        return ""


def cloze_cards(fields: str) -> list[int]:
    """A card for each number. Only our own blanks are left unescaped in a field."""
    return sorted({int(number) - 1 for number in re.findall(r"\{\{c(\d+)::", fields)})


def _media_html(reference: MediaReference, name: str | None) -> str:
    def text(value: str) -> str:
        return re.sub(r"[\[{}:\\]", _entity, escape(value))

    if name is None and is_remote(reference.name):
        return f'<a href="{text(reference.name)}">{text(reference.alt or reference.name)}</a>'
    if name is None:
        return f'<span class="cw-missing">{text(reference.name[:80])}</span>'
    if is_audio(name):
        return f"{SOUND}{name}]"
    width = f' width="{reference.width}"' if reference.width else ""
    return f'<img src="{name}" alt="{text(reference.alt)}"{width}>'


def _harmless(html: str) -> str:
    return _DIRECTIVE.sub(_entity, html) if "[" in html or "{{" in html else html


def _entity(found: re.Match[str]) -> str:
    return f"&#{ord(found[0])};"
