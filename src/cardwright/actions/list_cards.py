"""The cards as they are read, and what became of each line of a file."""

from typing import NamedTuple

from cardwright.files import PathLike, Paths
from cardwright.model import Card, Diagnostic, InputError, in_order, raise_on_error
from cardwright.project.load import load
from cardwright.project.root import DEFAULT_SOURCES, Project, open_project
from cardwright.read.explain import ExplainedLine, explain_lines
from cardwright.read.text import text_of


class ListResult(NamedTuple):
    cards: tuple[Card, ...]
    warnings: tuple[Diagnostic, ...]
    project: Project
    swapped: frozenset[str] = frozenset()
    """The ids of the two-way cards whose sides were exchanged since their first build."""


class ExplainResult(NamedTuple):
    lines: tuple[ExplainedLine, ...]
    cards: tuple[Card, ...]
    diagnostics: tuple[Diagnostic, ...]
    is_guessed: bool
    """Some of the cards have no marker, and were read because of how the whole file looks."""
    is_recorded: bool
    """The lock holds that guess, so an edit will not change it."""


def list_cards(paths: Paths = DEFAULT_SOURCES, lock: PathLike | None = None) -> ListResult:
    """Read the cards under `paths`, with the ids that a build would give them. Writes nothing."""
    project = open_project(paths, lock)
    loaded = load(project)
    swapped = frozenset(entry.id for entry in loaded.entries if entry.swapped)
    return ListResult(tuple(loaded.cards), raise_on_error(loaded.diagnostics), project, swapped)


def explain(file: PathLike, lock: PathLike | None = None) -> ExplainResult:
    """What a build makes of each line of `file`, and why. Faulty cards are explained rather than raised."""
    project = open_project(file, lock)
    if project.paths[0].is_dir():
        raise InputError.at(str(file), "this is a folder; name one file to explain")
    loaded = load(project)
    if not loaded.files:
        raise InputError(loaded.diagnostics)
    ((name, (source, data, _, reading)),) = loaded.files.items()
    text = text_of(data, project.settings.encoding)
    recorded = loaded.stored.readings.get(name, ())
    identified = {card.location: card for card in loaded.cards}
    cards = tuple(
        known if known and known.written == card.written else card
        for card in reading.cards
        for known in [identified.get(card.location)]
    )
    diagnostics = in_order(loaded.diagnostics)
    own = tuple(found for found in diagnostics if found.location.file == source.shown)
    lines = explain_lines(
        source, text, project.settings, reading.guesses, reading._replace(cards=cards, diagnostics=own)
    )
    return ExplainResult(lines, tuple(loaded.cards), diagnostics, bool(reading.guesses), bool(recorded))
