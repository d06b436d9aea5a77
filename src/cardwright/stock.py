"""The ready-made card and the topic words of each built-in generator. Reading them loads no sympy."""

import re
from functools import cache
from pathlib import Path

import msgspec

from cardwright.files import read_file


class StockCard(msgspec.Struct, frozen=True):
    topics: list[str]
    question: str
    answer: str


@cache
def stock_cards() -> dict[str, StockCard]:
    data = read_file(Path(__file__).with_name("generators") / "cards.toml", within=None)
    return msgspec.toml.decode(data, type=dict[str, StockCard])


def used_generator(block: str) -> str:
    """The name after `use` in a `numbers` block, if there is one."""
    found = re.search(r"(?m)^[ \t]*+use[ \t]++([\w-]+)", block)
    return found[1] if found else ""
