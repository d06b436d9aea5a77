"""Drafts for all the files of a build, from the cache where it has them."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from cardwright.cache import Cache
from cardwright.files import digest
from cardwright.identity.lock import Entry
from cardwright.markup.skeleton import TEMPLATES
from cardwright.model import Diagnostic, InputError, Location, Progress, Severity
from cardwright.pipeline.drafts import Draft, FileDrafts, draft_file
from cardwright.project import Project, shown
from cardwright.read import Source, check_settings, find_sources, load_source
from cardwright.settings import Settings

# Below this, starting another process costs more than it saves.
PARALLEL_BYTES = 1_000_000


class Drafted(NamedTuple):
    drafts: list[Draft]
    shown: dict[str, str]
    """Each source's name in messages."""
    diagnostics: list[Diagnostic]

    def really_gone(self, missing: list[Entry], root: Path) -> list[Entry]:
        """Less the cards of a file that was passed over with a warning, as unreadable data files are."""
        if not missing:
            return missing
        noted = {
            file
            for severity, (file, line), _ in self.diagnostics
            if severity is Severity.WARNING and not line
        }
        silent = {entry.wording.file for entry in missing} - {draft.wording.file for draft in self.drafts}
        skipped = {file for file in silent if shown(root / file) in noted and (root / file).stat().st_size}
        return [entry for entry in missing if entry.wording.file not in skipped]

    def locate(self, at: int) -> Location:
        return Location(self.shown[self.drafts[at].wording.file], self.drafts[at].line)


def draft_project(
    project: Project, cache: Cache, progress: Progress, meanwhile: Callable[[], object]
) -> Drafted:
    """`meanwhile` is other work that may be done early, if there is waiting to fill."""
    if faults := check_settings(project.settings):
        raise InputError(faults)
    sources, diagnostics = find_sources(project)
    files: dict[str, FileDrafts | None] = {}
    jobs: dict[str, tuple[Source, bytes]] = {}
    for source in sources:
        try:
            data = load_source(source, project.root)
        except InputError as unreadable:
            diagnostics += unreadable.diagnostics
            continue
        key = cache.key("file", source[1:], project.settings.file, digest(data))
        files[key] = cache.get(key, FileDrafts)
        if files[key] is None:
            jobs[key] = source, data
    keys, templates_key = list(jobs), cache.key("templates")
    templates = cache.get(templates_key, dict[str, str]) or {}
    TEMPLATES.update(templates)
    for done, (at, result) in enumerate(_draft(list(jobs.values()), project.settings, meanwhile), 1):
        progress("Reading files", done, len(keys))
        files[keys[at]] = result
        cache.put(keys[at], result)
    if len(TEMPLATES) > len(templates):
        cache.put(templates_key, dict(TEMPLATES))
    drafts: list[Draft] = []
    for file in filter(None, files.values()):
        drafts += file.drafts
        diagnostics += file.diagnostics
    return Drafted(drafts, {source.name: source.shown for source in sources}, diagnostics)


def _draft(
    jobs: Sequence[tuple[Source, bytes]], settings: Settings, meanwhile: Callable[[], object]
) -> Iterable[tuple[int, FileDrafts]]:
    if sum(len(data) for _, data in jobs) < PARALLEL_BYTES:
        return enumerate(draft_file(source, data, settings) for source, data in jobs)
    from cardwright.pipeline.workers import draft_in_parallel

    return draft_in_parallel(jobs, settings, meanwhile)
