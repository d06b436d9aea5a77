"""Stand-ins for math and media while text goes through the Markdown parser.

They are Unicode noncharacters, which readers remove from sources, so no text can forge one.
"""

import re

INLINE = "\ufdd1"
DISPLAY = "\ufdd2"
MEDIA = "\ufdd3"
AS_WRITTEN = "\ufdd4"
"""Math that turned out to stand in code."""
OPEN = "\ufdd0"
"""Where the parser might drop or move things, a placeholder is OPEN, an index, then one of the above."""
NUMBERED = re.compile(rf"{OPEN}(\d+)(.)")
BAR = "\ufdd6"
"""A `|` in inline code, which must not end a table cell."""
WORDS = "\ufdd5"
"""A stretch of plain text."""


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
