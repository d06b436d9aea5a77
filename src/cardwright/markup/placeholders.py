"""Stand-ins for math and media while text goes through the Markdown parser: OPEN, an index, a role.

They are Unicode noncharacters, which readers remove from sources, so no text can forge one.
"""

OPEN = "\ufdd0"
INLINE = "\ufdd1"
DISPLAY = "\ufdd2"
MEDIA = "\ufdd3"
AS_WRITTEN = "\ufdd4"
"""Math that turned out to stand in code."""


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
