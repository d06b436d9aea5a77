"""A short cut past most of the parser's work, with the same result.

Most card sides have only paragraphs, emphasis and lists. With their plain words taken out, thousands of
them share a few skeletons, such as `… **…** …?`, and each skeleton is parsed once.
"""

import re
from functools import lru_cache

from cardwright.markup.placeholders import DISPLAY, INLINE, WORDS, escape
from cardwright.markup.signs import LEADING_SIGN, NO_EMPHASIS

# With any of these, it matters what the words are.
_READS_THE_WORDS = re.compile(r"[`\\<&|~\t\r\0]|==|\][(\]]|\[!")
_WORDS = re.compile(rf"((?:[^\W\d_]|{INLINE})(?:[^*_\n{DISPLAY}]*(?:[^\W_]|{INLINE}))?)")


def render_by_skeleton(text: str) -> str | None:
    """None if the text needs the whole parser. Placeholders stay in order, and need no numbers."""
    if _READS_THE_WORDS.search(text) or NO_EMPHASIS.search(text) or LEADING_SIGN.match(text):
        return None
    pieces = _WORDS.split(text)
    template = _template(WORDS.join(pieces[::2]))
    if template is None:
        return None
    words = pieces[1::2]
    return template % tuple(map(escape, words) if ">" in text or '"' in text else words)


@lru_cache(maxsize=4096)
def _template(skeleton: str) -> str | None:
    from cardwright.markup.markdown import render

    html, _ = render(skeleton)
    return None if "<pre>" in html else html.replace("%", "%%").replace(WORDS, "%s")
