"""Text to cards. `sources` finds the files, `syntaxes` finds drafts in each, and `cards` finishes them."""

from cardwright.model import Card, InputError
from cardwright.project import Project
from cardwright.read.file import Reading, read_source
from cardwright.read.markers import check_settings
from cardwright.read.sources import find_sources, load_source
from cardwright.read.text import Source

__all__ = [
    "Reading",
    "Source",
    "check_settings",
    "find_sources",
    "load_source",
    "read_project",
    "read_source",
]


def read_project(project: Project) -> Reading:
    if faults := check_settings(project.settings):
        return Reading((), tuple(faults))
    sources, diagnostics = find_sources(project)
    cards: list[Card] = []
    for source in sources:
        try:
            reading = read_source(source, load_source(source, project.root), project.settings)
        except InputError as unreadable:
            reading = Reading((), unreadable.diagnostics)
        cards += reading.cards
        diagnostics += reading.diagnostics
    return Reading(tuple(cards), tuple(diagnostics))
