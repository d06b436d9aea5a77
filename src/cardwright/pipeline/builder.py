"""Runs builds. One `Builder` may run many, and keeps its cache in memory between them."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cardwright.anki.note_types import Blueprint, make_blueprint
from cardwright.anki.package import by_package, write_package
from cardwright.cache import Cache
from cardwright.files import Staging, digest
from cardwright.identity.changes import Change
from cardwright.identity.identify import identify
from cardwright.identity.lock import Entry, Lock, dump_lock, load_lock
from cardwright.identity.stamps import Stamps, open_stamps
from cardwright.layouts import layout_folders
from cardwright.model import Diagnostic, Location, Progress, error, no_progress, raise_on_error, warning
from cardwright.pipeline.finish import Finisher
from cardwright.pipeline.plan import Plan, make_plan
from cardwright.pipeline.sources import draft_project
from cardwright.project import PathLike, Paths, Project, open_project, shown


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
        self._out = Path(out)
        self._single = self._out.suffix.lower() == ".apkg"
        self.folder = self._out.parent if self._single else self._out
        self._cache = Cache(self.folder / ".cardwright" / f"{digest(repr(self.project.paths), 6)}.cache")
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
        skip = [] if self._single else [self.folder.resolve()]
        drafted = draft_project(project, skip, self._cache, progress)
        if not drafted.drafts:
            message = "no cards found; write `Q:` and `A:` lines or a `> [!question]-` callout, or see `cardwright init`"
            raise_on_error(drafted.diagnostics)
            raise_on_error([*drafted.diagnostics, error(Location(shown(project.paths[0])), message)])
        blueprint = self._blueprint()

        def locate(at: int) -> Location:
            return Location(drafted.shown[drafted.drafts[at].wording.file], drafted.drafts[at].line)

        with open_stamps(project.lock, writing=not dry_run) as stamps:
            lock = load_lock(project.lock)
            identities = identify(
                project, [draft.wording for draft in drafted.drafts], locate, lock.entries, self._settled
            )
            finisher = Finisher(project, self._generators, self._cache)
            plan = make_plan(drafted, identities, finisher, blueprint, lock, stamps, restamp, progress)
            warnings = raise_on_error(
                [
                    *drafted.diagnostics,
                    *identities.diagnostics,
                    *finisher.diagnostics,
                    *_lost(project, lock, stamps),
                ]
            )
            if on_plan:
                on_plan(plan, warnings)
            packages = (
                {self._out: plan.notes}
                if self._single
                else {self.folder / name: notes for name, notes in by_package(plan.notes).items()}
            )
            if not dry_run:
                # The lock goes first, so that no package ever holds an id that the lock does not know.
                with Staging(owner=str(project.lock)) as staging:
                    if plan.lock != lock:
                        staging.write(project.lock, dump_lock(plan.lock), durable=True)
                    for done, (path, notes) in enumerate(packages.items()):
                        progress("Writing packages", done, len(packages))
                        with staging.open(path) as file:
                            write_package(file, notes, blueprint, plan.lock.note_types.mod, plan.media)
                    self._cache.save(staging)
                    stamps.save()
        if self._settled is None:
            self._settled = plan.lock.entries
        written = tuple(Package(path, len(notes)) for path, notes in packages.items())
        return BuildResult(written, tuple(plan.changes), warnings, project.lock)

    def _blueprint(self) -> Blueprint:
        files = sorted(path for folder in layout_folders(self.project.root) for path in folder.rglob("*"))
        key = self._cache.key(
            "blueprint",
            [(path, digest(path.read_bytes())) for path in files if path.is_file() and path.suffix != ".pyc"],
        )
        blueprint = self._cache.get(key, Blueprint._make)
        if blueprint is None:
            self._cache.put(key, blueprint := make_blueprint(self.project.root))
        return blueprint


def _lost(project: Project, lock: Lock, stamps: Stamps) -> list[Diagnostic]:
    if lock.entries or not len(stamps):
        return []
    message = "the lock is missing, so cards edited since they were first built count as new; restore it and build again before you import"
    return [warning(Location(shown(project.lock)), message)]
