"""Scores pairs of a card before and after an edit, or before and after a look-alike was typed over it.

Each is tried in one place, between unchanged neighbours. The pairs are model-written and model-labelled.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from benchmarks.rehearsal import Rehearsal
from cardwright.model import Card
from cardwright.read import Source, read_source
from cardwright.settings import Settings

PAIRS = Path(__file__).with_name("edit_pairs.jsonl")
_NEIGHBOURS = "Q: What is a fjord?\nA: A deep sea inlet.\n\nQ: Who was Hertz?\nA: A physicist.\n"


def _read(text: str) -> tuple[Card, ...]:
    return read_source(Source(Path("cards.md"), "cards.md", "cards.md"), text.encode(), Settings()).cards


def outcome(before: str, after: str) -> str:
    """`kept`, `offered` as a doubt, or `new`."""
    project, (above, below) = Rehearsal(), _read(_NEIGHBOURS)
    old = {entry.id for entry in project.build([above, *_read(before), below]).entries[1:-1]}
    new = project.build([above, *_read(after), below]).entries[1:-1]
    if any(entry.id in old for entry in new):
        return "kept"
    return "offered" if any(entry.resembles in old for entry in new) else "new"


def measure_pairs(path: Path = PAIRS, verbose: bool = False) -> dict[bool, Counter[str]]:
    """The outcomes of the pairs that are one card, and of those that are not."""
    outcomes: dict[bool, Counter[str]] = {True: Counter(), False: Counter()}
    for pair in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        found = outcome(pair["before"], pair["after"])
        outcomes[pair["same"]][found] += 1
        if verbose and (found == "kept") != pair["same"]:
            print(found if pair["same"] else "WRONG", repr(pair["before"]), "->", repr(pair["after"]))
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", nargs="?", type=Path, default=PAIRS, help="one JSON object to a line")
    parser.add_argument("--verbose", action="store_true", help="show each miss")
    arguments = parser.parse_args()
    outcomes = measure_pairs(arguments.pairs, arguments.verbose)
    edits, others = outcomes[True], outcomes[False]
    print(f"Of {edits.total()} edited cards, {edits['kept']} kept and {edits['offered']} offered as doubts")
    print(f"Of {others.total()} look-alikes, {others['kept']} wrongly matched")


if __name__ == "__main__":
    main()
