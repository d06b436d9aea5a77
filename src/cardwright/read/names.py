"""Deck names and tags."""

import re
from collections.abc import Iterable

from cardwright.settings import SOURCE_FOLDER


def deck_name(written: str) -> str:
    return "::".join(filter(None, (" ".join(level.split()) for level in written.split("::"))))


def deck_of_path(name: str) -> str:
    *folders, file = name.removeprefix(f"{SOURCE_FOLDER}/").split("/")
    return deck_name("::".join([*folders, file.rpartition(".")[0] or file])) or "Default"


def tag_of_title(title: str) -> str:
    """`The **chain** rule, $f'$` becomes `The-chain-rule-f`."""
    words = re.sub(r"\[\[[^\[\]|]*+\||\]\([^()]*+\)|</?\w[^<>]*+>|['’]", "", title)
    return "-".join(re.findall(r"(?:[^\W_]|[\u0300-\u1cff]|(?<=\d)\.(?=\d)|(?<=[\w+])\+)++", words))


def tags_of(written: Iterable[str]) -> tuple[str, ...]:
    """Obsidian's `#a/b` is Anki's `a::b`."""
    tags = ("-".join(tag.strip("#/ \"'").replace("/", "::").split()) for tag in written)
    return tuple(dict.fromkeys(filter(None, tags)))


def split_tags(line: str) -> tuple[str, ...]:
    return tags_of(re.split(r"[,\s]+", line))
