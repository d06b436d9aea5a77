"""Runs builds. One `Builder` may run many, and keeps its cache in memory between them."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cardwright.anki.note_types import Blueprint, make_blueprint
from cardwright.anki.package import Note, by_package
from cardwright.cache import Cache
from cardwright.files import digest
from cardwright.identity.changes import Change
from cardwright.identity.identify import identify
from cardwright.identity.lock import Entry, load_lock
from cardwright.identity.project_lock import complete_lock
from cardwright.identity.stamps import open_stamps
from cardwright.layouts import Layouts
from cardwright.model import Diagnostic, Location, Progress, error, no_progress, raise_on_error, warning
from cardwright.outputs import foreign_files, output_path
from cardwright.pipeline.finish import Finisher
from cardwright.pipeline.plan import Plan, make_plan
from cardwright.pipeline.sources import draft_project
from cardwright.pipeline.write import write_plan
from cardwright.project import PathLike, Paths, open_project, shown

_NO_CARDS = (
    "no cards found; write `Q:` and `A:` lines or a `> [!question]-` callout, or see `cardwright init`"
)
_LOCK_LOST = (
    "the lock is missing, so cards edited since they were first built count as new; "
    "restore it and build again before you import"
)


class Package(NamedTuple):
    path: Path
    notes: int


class BuildResult(NamedTuple):
    packages: tuple[Package, ...]
    changes: tuple[Change, ...]
    warnings: tuple[Diagnostic, ...]
    lock: Path


class Builder:
    def __init__(
        self, paths: Paths, out: PathLike, lock: PathLike | None, generators: Sequence[PathLike]
    ) -> None:
        self.project = open_project(paths, lock)
        self._lock_given = lock
        self._generators = generators
        self._out = output_path(out)
        self._single = self._out.suffix.lower() == ".apkg"
        folder = self._out.parent if self._single else self._out
        self._cache = Cache(folder / ".cardwright" / f"{digest(repr(self.project.paths), 6)}.cache")
        self._settled: Mapping[str, Entry] | None = None

    def reopen(self) -> None:
        """Read the settings again."""
        self.project = open_project(self.project.paths, self._lock_given)

    def run(
        self,
        dry_run: bool = False,
        restamp: bool = False,
        progress: Progress = no_progress,
        on_plan: Callable[[Plan, tuple[Diagnostic, ...]], None] | None = None,
    ) -> BuildResult:
        """`on_plan` sees the notes before the slow part, which is writing them."""
        project = self.project
        drafted = draft_project(project, self._cache, progress, meanwhile=self._blueprint)
        if not drafted.drafts:
            raise_on_error(drafted.diagnostics)
            raise_on_error([*drafted.diagnostics, error(Location(shown(project.paths[0])), _NO_CARDS)])
        with open_stamps(project.lock, writing=not dry_run) as stamps:
            stored = load_lock(project.lock)
            lock, nested = complete_lock(project, stored, drafted.shown)
            lock = lock._replace(entries=stamps.with_forgotten_blanks(lock.entries))
            wordings = [draft.wording for draft in drafted.drafts]
            identities = identify(project, wordings, drafted.locate, lock.entries, self._settled)
            identities = identities._replace(removed=drafted.really_gone(identities.removed, project.root))
            finisher = Finisher(project, self._generators, self._cache)
            plan = make_plan(
                drafted, identities, finisher, self._blueprint(), lock, stamps, restamp, progress
            )
            lost = [warning(Location(shown(project.lock)), _LOCK_LOST)] if stamps and not lock.entries else []
            warnings = raise_on_error(
                [*drafted.diagnostics, *identities.diagnostics, *finisher.diagnostics, *nested, *lost]
            )
            if on_plan:
                on_plan(plan, warnings)
            packages = self._packages(plan.notes)
            raise_on_error(foreign_files(packages, {}))
            if not dry_run:
                write_plan(plan, self._out, packages, project.lock, stored, stamps, self._cache, progress)
        if self._settled is None:
            self._settled = plan.lock.entries
        written = tuple(Package(path, len(notes)) for path, notes in packages.items())
        return BuildResult(written, tuple(plan.changes), warnings, project.lock)

    def _packages(self, notes: list[Note]) -> dict[Path, list[Note]]:
        if self._single:
            return {self._out: notes}
        return {self._out / name: some for name, some in by_package(notes).items()}

    def _blueprint(self) -> Blueprint:
        key = self._cache.key("blueprint", Layouts(self.project.root).state())
        blueprint = self._cache.get(key, Blueprint)
        if blueprint is None:
            self._cache.put(key, blueprint := make_blueprint(self.project.root))
        return blueprint
