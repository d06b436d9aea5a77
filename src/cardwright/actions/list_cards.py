"""The cards as they are read."""

from typing import NamedTuple

from cardwright.identity import with_ids
from cardwright.model import Card, Diagnostic, raise_on_error
from cardwright.project import DEFAULT_SOURCES, PathLike, Paths, Project, open_project
from cardwright.read import read_project


class ListResult(NamedTuple):
    cards: tuple[Card, ...]
    warnings: tuple[Diagnostic, ...]
    project: Project


def list_cards(paths: Paths = DEFAULT_SOURCES, lock: PathLike | None = None) -> ListResult:
    """Read the cards under `paths`, with the ids that a build would give them. Writes nothing."""
    project = open_project(paths, lock)
    reading = read_project(project)
    cards, diagnostics = with_ids(project, reading.cards)
    return ListResult(cards, raise_on_error([*reading.diagnostics, *diagnostics]), project)
