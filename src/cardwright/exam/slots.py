"""A text as HTML with a numbered slot for each formula, picture, sound and gap, for an output to fill."""

import re
from functools import lru_cache
from typing import NamedTuple

from cardwright.markup.html import to_html
from cardwright.markup.mathjax import Formula
from cardwright.markup.media import MediaReference
from cardwright.markup.placeholders import GAP, SLOT_END, SLOT_START
from cardwright.markup.tex_mending import mend
from cardwright.markup.typst import SLOT_MARKS

_TAG_WITH_ATTRIBUTES = re.compile(r'<\w+(?: [\w-]+="[^"]*")+')
_DECIMAL = re.compile(r"-?[0-9]+(\.[0-9]+)?")

Slot = Formula | MediaReference | None
"""None is a gap."""


class SlottedText(NamedTuple):
    html: str
    slots: tuple[Slot, ...]

    def formulas(self) -> list[Formula]:
        return [slot for slot in self.slots if slot and not isinstance(slot, MediaReference)]

    def media(self) -> list[MediaReference]:
        return [slot for slot in self.slots if isinstance(slot, MediaReference)]


@lru_cache(maxsize=4096)
def with_slots(markdown: str, macros: str) -> SlottedText:
    """Cached, as each text is measured before it is printed, and most are in every version."""
    target = _SlotTarget()
    html = to_html(markdown, target, macros)
    if GAP in html:
        html = html.replace(GAP, target.add(None))
    # What fills a slot is markup, which would break out of an attribute.
    html = _TAG_WITH_ATTRIBUTES.sub(lambda tag: SLOT_MARKS.sub("", tag[0]), html)
    return SlottedText(html, tuple(target.slots))


class _SlotTarget:
    def __init__(self) -> None:
        self.slots: list[Slot] = []

    def add(self, slot: Slot) -> str:
        self.slots.append(slot)
        return f"{SLOT_START}{len(self.slots) - 1}{SLOT_END}"

    def math(self, tex: str, display: bool) -> str:
        if not display and _DECIMAL.fullmatch(tex):
            return tex.replace("-", "−")  # It looks the same as text, which is quicker and can be searched.
        return self.add((mend(tex), display))

    def media(self, reference: MediaReference) -> str:
        return self.add(reference)
