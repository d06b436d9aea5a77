"""The cards as they are read."""

from typing import NamedTuple

from cardwright.files import PathLike, Paths
from cardwright.model import Card, Diagnostic, raise_on_error
from cardwright.project.load import load
from cardwright.project.root import DEFAULT_SOURCES, Project, open_project


class ListResult(NamedTuple):
    cards: tuple[Card, ...]
    warnings: tuple[Diagnostic, ...]
    project: Project


def list_cards(paths: Paths = DEFAULT_SOURCES, lock: PathLike | None = None) -> ListResult:
    """Read the cards under `paths`, with the ids that a build would give them. Writes nothing."""
    project = open_project(paths, lock)
    loaded = load(project)
    return ListResult(tuple(loaded.cards), raise_on_error(loaded.diagnostics), project)
