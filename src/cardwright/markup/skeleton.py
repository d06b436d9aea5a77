"""A short cut past most of the parser's work, with the same result.

Most card sides have only paragraphs, emphasis and lists. With their plain words taken out, thousands of
them share a few skeletons, such as `… **…** …?`, and each skeleton is parsed once.
"""

import re

from cardwright.markup.placeholders import DISPLAY, INLINE, WORDS, escape
from cardwright.markup.signs import LEADING_SIGN, NO_EMPHASIS

# With any of these, it matters what the words are.
_READS_THE_WORDS = re.compile(r"[`\\<&|~\t\r\0]|==|\][(\]]|\[!")
_WORDS = re.compile(rf"((?:[^\W\d_]|{INLINE})(?:[^*_\n{DISPLAY}]*(?:[^\W_]|{INLINE}))?)")
_LONGEST_KEPT = 300
_MOST_KEPT = 5000

TEMPLATES: dict[str, str] = {}
"""By skeleton. A build caches them, so that a rebuild seldom has to load the parser at all."""


def render_by_skeleton(text: str) -> str | None:
    """None if the text needs the whole parser. Placeholders stay in order, and need no numbers."""
    if _READS_THE_WORDS.search(text) or NO_EMPHASIS.search(text) or LEADING_SIGN.match(text):
        return None
    pieces = _WORDS.split(text)
    skeleton = WORDS.join(pieces[::2])
    template = TEMPLATES.get(skeleton) or _parse(skeleton)
    if not template:
        return None
    words = pieces[1::2]
    return template % tuple(map(escape, words) if ">" in text or '"' in text else words)


def _parse(skeleton: str) -> str:
    from cardwright.markup.markdown import render  # It loads markdown-it.

    html, _ = render(skeleton)
    template = "" if "<pre>" in html else html.replace("%", "%%").replace(WORDS, "%s")
    if len(skeleton) <= _LONGEST_KEPT and len(TEMPLATES) < _MOST_KEPT:
        TEMPLATES[skeleton] = template
    return template
