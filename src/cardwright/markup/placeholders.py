"""Every mark that stands in for something else while text is rendered. Each has one meaning.

They are Unicode noncharacters, which readers remove from sources, so no text can forge one.
"""

import re

OPEN = "\ufdd0"
"""Where the parser might drop or move things, a placeholder is OPEN, an index, then one of the next four."""
INLINE = "\ufdd1"
"""A formula in the line."""
DISPLAY = "\ufdd2"
"""A displayed formula."""
MEDIA = "\ufdd3"
"""A picture or a sound."""
AS_WRITTEN = "\ufdd4"
"""A formula that turned out to stand in code."""
NUMBERED = re.compile(rf"{OPEN}(\d+)(.)")

WORDS = "\ufdd5"
"""A stretch of plain text in a skeleton."""
BAR = "\ufdd6"
"""A `|` in inline code, which must not end a table cell."""
LINE_START = "\ufdd7"
"""Stands before a heading's text, so that the text cannot open a list or a quotation."""

GAP = "\ufdd8"
"""A gap to fill in, in the Markdown of a quiz question."""
SLOT_START, SLOT_END = "\ufdd9", "\ufdda"
"""They enclose the index of a formula, picture or gap that a quiz fills in after the text is set."""

CLOZE = "\ufddb"
"""A part of a blank's syntax in an Anki field, kept apart from look-alikes in the card's text."""
SOUND = "\ufddc"
"""The opening of Anki's `[sound:…]` tag, kept apart from look-alikes in the card's text."""

ANY_MARK = re.compile("[\ufdd0-\ufdef]")


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
