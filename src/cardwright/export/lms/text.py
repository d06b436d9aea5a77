"""A card's Markdown as HTML for a page whose own MathJax sets the formulas, and that HTML inside XML."""

import re

from cardwright.exam.options import OPTIONS
from cardwright.exam.record import Heading, Origin, Section
from cardwright.exam.slots import Slot, with_slots
from cardwright.export.lms.older_mathjax import for_older_mathjax
from cardwright.libraries import why_missing
from cardwright.markup.errors import MarkupError, formula_error
from cardwright.markup.formula_safety import is_plain, refuse_unsafe
from cardwright.markup.macros import CardMacros
from cardwright.markup.mathjax import Formula, MathJax
from cardwright.markup.media import MediaReference, is_audio
from cardwright.markup.placeholders import GAP, SLOT_END, SLOT_START, escape
from cardwright.model import Diagnostic, InputError, error, raise_on_error, warning

_SLOT = re.compile(f"{SLOT_START}([0-9]+){SLOT_END}")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TAG_OR_MATH_OPENER = re.compile(r"<[^<>]*+>|(\\(?=[(\[]|begin|(?:eq)?ref)|\$(?=\$))")
# Moodle makes an input of `_____`, `{#1}` and `{1:…}`, an address of `@@PLUGINFILE@@`,
# and a smiley of `(n)` or `8-)`.
_MOODLE_SYNTAX = re.compile(
    r"_(?=____)|\{(?=#|[0-9]*+:)|@(?=@PLUGIN)|\((?=(?:[hny ]|grr|heart|martin)\))|:(?=o?[()])"
    r"|-(?<=[:;8BPVx^|}]-)(?=[()/.|\[\]DIPXop])"
)
_TABLE = '<table border="1" cellpadding="5" style="border-collapse:collapse;margin:0.5em 0">'


def xml(text: str) -> str:
    """One control character would make an importer refuse the whole file."""
    return escape(text if text.isprintable() else _NOT_IN_XML.sub("", text))


def _as_mere_text(html: str) -> str:
    return _MOODLE_SYNTAX.sub(lambda sign: f"&#{ord(sign[0])};", html)


class SiteHtml:
    """Renders the texts of one export. `files` is the address of the folder that holds the pictures."""

    def __init__(self, lms: str, files: str) -> None:
        self._lms, self._files = lms, files
        self._cards: list[tuple[Origin, CardHtml]] = []

    def of_card(self, origin: Origin) -> "CardHtml":
        self._cards.append((origin, html := CardHtml(origin, self._files)))
        return html

    def instructions(self, above: Heading | Section) -> str:
        return self.of_card(above.origin)(above.instructions)

    def warnings(self) -> tuple[Diagnostic, ...]:
        """What all the texts so far have lost. A broken formula is an error, as it is on paper."""
        found, mathjax = [], MathJax()
        if missing := why_missing("quickjs", "checking the formulas"):
            found += [warning(OPTIONS, missing)] * any(html.formulas for _, html in self._cards)
        for origin, html in self._cards:
            where = origin.location
            place = f"the instructions in {self._lms}" if where == OPTIONS else self._lms
            if html.losses:
                found.append(warning(where, f"in {place}, {'; '.join(dict.fromkeys(html.losses))}"))
            if not missing:
                found += [error(where, message) for message in html.broken_formulas(mathjax)]
        return raise_on_error(found)


class CardHtml:
    """Renders the texts of one card."""

    def __init__(self, origin: Origin, files: str) -> None:
        self.losses: list[str] = []
        self.formulas: dict[Formula, str] = {}
        """Each with its macros expanded, and as it was written."""
        self._origin = origin
        self._files = files
        # Questions share a page, so a macro that one formula defines is expanded like the project's own.
        self._macros = CardMacros("")

    def __call__(self, markdown: str, gap: str = "________") -> str:
        if not markdown:
            return ""
        try:
            html, slots = with_slots(markdown, self._origin.macros)
            contents = [self._slot(slot) for slot in slots]
        except MarkupError as failure:
            raise InputError([error(self._origin.location, str(failure))]) from failure
        if "\\" in html or "$$" in html:
            # MathJax finds no delimiter that is spread over two elements.
            html = _TAG_OR_MATH_OPENER.sub(lambda it: f"<span>{it[1]}</span>" if it[1] else it[0], html)
        html = _as_mere_text(html).replace("<table>", _TABLE)
        return _SLOT.sub(lambda slot: contents[int(slot[1])], html).replace(GAP, gap).strip()

    def inline(self, markdown: str) -> str:
        html = self(markdown)
        return html[3:-4] if html.rfind("<p>") == 0 and html.endswith("</p>") else html

    def broken_formulas(self, mathjax: MathJax) -> list[str]:
        """One message for each cause, which a problem's variants would repeat with other numbers."""
        messages: dict[str, str] = {}
        for formula, written in self.formulas.items():
            mathjax.reset()
            if cause := mathjax.diagnose_by_pattern(*formula):
                messages.setdefault(cause, str(formula_error(written, cause)))
        return list(messages.values())

    def _slot(self, slot: Slot) -> str:
        if slot is None:
            return GAP
        if not isinstance(slot, MediaReference):
            return self._formula(*slot)
        if is_audio(slot.name):
            self.losses.append("sounds are left out")
            return "(sound)"
        width = f' width="{slot.width}"' if slot.width else ""
        # The author's alt text could be the answer.
        address = f"{self._files}/{self._origin.media[slot.name]}"
        return f'<img src="{address}" alt="Figure"{width} style="max-width:100%">'

    def _formula(self, written: str, display: bool) -> str:
        tex = self._macros.expand(written)
        if not (stays_inside := is_plain(tex)):
            refuse_unsafe(tex, display, written)
        self.formulas[tex, display] = written
        tex, unknown = for_older_mathjax(tex)
        self.losses += [f"`{command}` may show as typed, as MathJax 2 lacks it" for command in unknown]
        html = _as_mere_text(rf"\[{escape(tex)}\]" if display else rf"\({escape(tex)}\)")
        # MathJax stops at the end of an element, so an unclosed brace cannot swallow the text after it.
        return html if stays_inside else f"<span>{html}</span>"
