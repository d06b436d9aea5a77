"""The pictures and sounds that a card's Markdown names."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from cardwright.files import digest, read_file
from cardwright.identity.wording import Wording
from cardwright.markup.media import MediaError, MediaLibrary

Digests = Callable[[Wording], tuple[str, ...]]
"""Gives a digest of each picture that a card names; it is empty for one that has no file."""

_REFERENCE = re.compile(
    r"!\[\[([^\[\]|#\n]++)[^\[\]\n]*+\]\]"
    r"|!\[[^\[\]\n]*+\]\(\s*+(?:<([^<>\n]++)>|([^()\n\"]++))[^()\n]*+\)"
    r"|<img [^<>]*?src=[\"']?([^\"'<>]++)[^<>]*+>"
    r"|\[sound:([^\[\]\n]++)\]"
)


def digests_in(root: Path) -> Digests:
    library = MediaLibrary(root)

    @cache
    def digest_of(name: str, source: str) -> str:
        try:
            return digest(read_file(library.find(name, source), root), 6)
        except (MediaError, OSError):
            return ""

    return lambda card: tuple([digest_of(name, card.file) for name in picture_names(card)])


def picture_names(card: Wording) -> list[str]:
    sides = [
        side for side in (card.question, card.answer) if "![" in side or "<img" in side or "[sound:" in side
    ]
    return [_name(found) for side in sides for found in _REFERENCE.finditer(side)]


def replace_pictures(markdown: str, replacement: Callable[[str], str]) -> str:
    return _REFERENCE.sub(lambda found: replacement(_name(found)), markdown)


def _name(found: re.Match[str]) -> str:
    return unquote(next(filter(None, found.groups())).strip())
