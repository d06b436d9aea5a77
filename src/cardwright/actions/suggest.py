"""The built-in problems that fit someone's notes."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from cardwright import settings
from cardwright.files import PathLike, Paths, create_file, shown
from cardwright.model import Card, InputError, Location, Severity, error, raise_on_error
from cardwright.project.load import load
from cardwright.project.root import DEFAULT_SOURCES, open_project
from cardwright.project.topics import Suggestion, fitting, used_generators
from cardwright.stock import stock_cards


class SuggestResult(NamedTuple):
    suggestions: tuple[Suggestion, ...]
    written: Path | None
    """None if no file was asked for, or there was nothing to put in it."""


def suggest(
    paths: Paths = DEFAULT_SOURCES, write: PathLike | None = None, lock: PathLike | None = None
) -> SuggestResult:
    """Find the problems that fit the notes under `paths`, and that their project does not use yet.

    `write` names a new Markdown file to hold them as cards. No file is ever overwritten.
    """
    project = open_project(paths, lock)
    loaded = load(project)
    # A faulty card is no obstacle here, but a file that cannot be read is.
    raise_on_error(d for d in loaded.diagnostics if d.severity is Severity.ERROR and not d.location.line)
    cards = loaded.cards
    is_marked = project.lock.exists() or (project.root / settings.FILE_NAME).exists()
    if (is_marked or project.root == DEFAULT_SOURCES.resolve()) and project.root not in project.paths:
        cards = [*cards, *load(project._replace(paths=(project.root,))).cards]
    used = used_generators(cards)
    found = tuple(s for s in fitting(loaded.files.values(), project.settings.encoding) if s.name not in used)
    if write is None or not found:
        return SuggestResult(found, None)
    _write_new(Path(write), _as_cards(found, loaded.cards))
    return SuggestResult(found, Path(write))


def _as_cards(suggestions: Iterable[Suggestion], cards: Sequence[Card]) -> str:
    """Each goes in the deck of the notes that it fits."""
    text, deck = "", ""
    for name, (file, line), _ in suggestions:
        beside = [card for card in cards if card.location.file == file] or cards
        nearest = min(
            beside, key=lambda card: max(card.location.line - line, line - card.end_line), default=None
        )
        if nearest and nearest.deck != deck:
            deck = nearest.deck
            text += f"TARGET DECK: {deck}\n\n"
        stock = stock_cards()[name]
        card = f"[!question]- {stock.question}{stock.answer}```numbers\nuse {name}\n```"
        text += "".join(f"> {row}\n" for row in card.split("\n")) + "\n"
    return text[:-1]


def _write_new(path: Path, text: str) -> None:
    where = Location(shown(path))
    if path.suffix.lower() != ".md":
        raise InputError([error(where, "the cards are written in Markdown; end this name in `.md`")])
    if not create_file(path, text):
        raise InputError([error(where, "this file exists, and is not overwritten; name a new one")])
