"""Code colouring, as Pygments classes."""

from functools import cache

import pygments
from pygments.formatters.html import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_all_lexers, get_lexer_by_name

from cardwright.markup.placeholders import escape

# Some lexers are far from linear, and nobody studies a listing this long.
_MAX_COLOURED = 10_000
# Asking Pygments for any other name makes it search all installed packages.
_LANGUAGES = {alias for _, aliases, _, _ in get_all_lexers(plugins=False) for alias in aliases}
_FORMATTER = HtmlFormatter(nowrap=True)


def highlight(code: str, language: str) -> str:
    if language not in _LANGUAGES or len(code) > _MAX_COLOURED:
        return escape(code)
    coloured: str = pygments.highlight(code, _lexer(language), _FORMATTER)
    return coloured.rstrip("\n")


@cache
def _lexer(language: str) -> Lexer:
    return get_lexer_by_name(language, stripnl=False)
