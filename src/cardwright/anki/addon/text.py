"""Ways to compare the text of fields."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from hashlib import sha256
from html import unescape
from itertools import chain, islice, permutations
from pathlib import Path
from urllib.parse import unquote

from .field_text import SEAM, SEPARATOR
from .protocol import Built

# A browser supplies and respells end tags, as in a plot. Only those of inline styles carry a meaning.
_END_TAG = r"</(?!(?:b|strong|i|em|u|s|mark|font|a|span|sub|sup|code)>)\w+>"
_EDITOR_NOISE = re.compile(rf"""[\x00-\x08\x0b-\x1e\x7f]|=""|=''| ?/(?=>)|<p></p>|<tbody>|{_END_TAG}""")
_BACK_LINK = re.compile(r'<a [^<>]*href="obsidian://[^<>]*>Obsidian</a>')
_MARKUP = re.compile(r"(?s)<(style|script|template)\b.*?</\1>|</?[a-zA-Z!][^<>]*>|\[sound:[^\]]*\]")
_MATH_DELIMITER = re.compile(r"\\[()\[\]]|\[/?\$\$?\]|\$")
_MEDIA = re.compile(r"""<img\b[^<>]*?\bsrc=(?:"([^"]*)"|'([^']*)'|([^\s>]+))|\[sound:([^\]]*)\]""")
_EMPHASIS = re.compile(r"<(?:b|strong|i|em|u|mark|font|a)\b|\bcolor:")
_CLOZE_PIECE = re.compile(r"\{\{c(\d+(?:,\d+)*)::|\}\}")
_TAG_ORDERS_TRIED = 400
_TITLE_LENGTH = 60


def fingerprint(text: str) -> str:
    """It outlasts what Anki and its editor do to a field that nobody meant to change."""
    fields = unescape(_EDITOR_NOISE.sub("", text)).replace("'", '"').split(SEPARATOR)
    steady = SEPARATOR.join([" ".join(field.split()) for field in fields])
    return _digest(unicodedata.normalize("NFC", steady))


def tags_as_built(
    text: str, tags: list[str], likely_tags: Iterable[list[str]], builds: list[Built]
) -> list[str] | None:
    """The tags that a build wrote with this very text, or None if no build wrote it.

    A build's digest covers the tags in the source's order. Anki sorts them, and the learner adds others.
    It leaves out the invisible tags that keep signs apart.
    """
    text = text.replace(SEAM, "")
    outputs, has = {built.output for built in builds}, {tag.casefold() for tag in tags}
    orders: Iterator[Iterable[str]] = chain.from_iterable(permutations(tags, n) for n in range(len(tags) + 1))
    found = []
    for ours in chain(likely_tags, islice(orders, _TAG_ORDERS_TRIED)):
        if not outputs:
            break
        if (output := _digest(f" {' '.join(ours)} {text}")) in outputs:
            outputs.remove(output)
            found.append(list(ours))
    # Of builds that differ only in their tags, it is the one that accounts for most of the note's.
    return min(found, key=lambda ours: len(has ^ {tag.casefold() for tag in ours}), default=None)


def visible(field: str) -> str:
    """What a reader sees, whichever tool wrote the HTML. Blanks count as their text."""
    if "{{c" in field:
        field = read_cloze(field)[0]
    text = unescape(_MARKUP.sub(" ", _BACK_LINK.sub("", field)))
    return unicodedata.normalize("NFC", _MATH_DELIMITER.sub(" ", text)).replace("…", "...")


def plain(field: str) -> str:
    """Equal for fields that read the same. Case and signs count, as `x` is not `X` nor `-x`."""
    return "".join(visible(field).split())


def words(field: str) -> list[str]:
    return re.findall(r"\w+", visible(field))


def title(field: str) -> str:
    """For messages."""
    line = " ".join(visible(field).split())
    return line if len(line) <= _TITLE_LENGTH else f"{line[: _TITLE_LENGTH - 1]}…"


def says_it_all(ours: str, theirs: str, folder: Path) -> bool:
    """Whether our joined fields have the words, blanks, pictures and emphasis that the learner's have."""
    return all(
        plain(our) == plain(their)
        and blanks_of(our) == blanks_of(their)
        and media_digests(our, folder) == media_digests(their, folder)
        and len(_EMPHASIS.findall(our)) >= len(_EMPHASIS.findall(their))
        for our, their in zip(ours.split(SEPARATOR), theirs.split(SEPARATOR))
    )


def likeness(one: Iterable[str], other: Iterable[str]) -> float:
    """From 0 to nearly 1: the share of words that two texts have in common."""
    ours, theirs = set(map(str.lower, one)), set(map(str.lower, other))
    return 2 * len(ours & theirs) / (len(ours) + len(theirs) + 1)


def media_digests(field: str, folder: Path) -> frozenset[str]:
    """One for each picture and sound, whose files are in `folder`. Ours are named by their digests."""
    digests = set()
    for name in (unescape("".join(groups)) for groups in _MEDIA.findall(field)):
        paths = (folder / Path(spelling).name for spelling in (name, unquote(name)))
        if name.startswith("cw-"):
            digests.add(name[3:].partition(".")[0])
        elif path := next(filter(os.path.isfile, paths), None):
            digests.add(sha256(path.read_bytes()).hexdigest()[:20])
        else:
            digests.add(name)
    return frozenset(digests)


def blanks_of(field: str) -> dict[int, frozenset[str]]:
    """What each card hides, by its ordinal."""
    return {ordinal: frozenset(map(plain, bodies)) for ordinal, bodies in read_cloze(field)[1].items()}


def read_cloze(field: str) -> tuple[str, dict[int, list[str]]]:
    """The text with its blanks filled in, and what each card hides, by its ordinal."""
    texts, opened, start = [""], [], 0
    hidden: dict[int, list[str]] = {}
    for piece in _CLOZE_PIECE.finditer(field):
        texts[-1] += field[start : piece.start()]
        start = piece.end()
        if piece[1]:
            texts.append("")
            opened.append(piece[1])
        elif opened:
            body = texts.pop().partition("::")[0]
            for number in opened.pop().split(","):
                hidden.setdefault(int(number) - 1, []).append(body)
            texts[-1] += body
        else:
            texts[-1] += piece[0]
    return "".join(texts) + field[start:], hidden


def _digest(text: str) -> str:
    return sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]
