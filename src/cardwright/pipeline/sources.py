"""Drafts for all the files of a build, from the cache where it has them."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from cardwright.cache import Cache
from cardwright.model import Diagnostic, InputError, Progress
from cardwright.pipeline.drafts import Draft, decode_drafts, draft_file
from cardwright.project import Project
from cardwright.read import check_settings, find_sources, load_source


class Drafted(NamedTuple):
    drafts: list[Draft]
    shown: dict[str, str]
    """Each source's name in messages."""
    diagnostics: list[Diagnostic]


def draft_project(project: Project, skip: Iterable[Path], cache: Cache, progress: Progress) -> Drafted:
    if faults := check_settings(project.settings):
        raise InputError(faults)
    sources, diagnostics = find_sources(project, skip)
    drafts: list[Draft] = []
    for done, source in enumerate(sources):
        progress("Reading files", done, len(sources))
        try:
            data = load_source(source)
        except InputError as unreadable:
            diagnostics += unreadable.diagnostics
            continue
        key = cache.key("file", source[1:], project.settings.file.text, content=data)
        drafted = cache.get(key, decode_drafts)
        if drafted is None:
            cache.put(key, drafted := draft_file(source, data, project.settings))
        drafts += drafted.drafts
        diagnostics += drafted.diagnostics
    return Drafted(drafts, {source.name: source.shown for source in sources}, diagnostics)
