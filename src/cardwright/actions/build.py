"""Notes to Anki packages."""

from collections.abc import Sequence

from cardwright.model import Progress, no_progress
from cardwright.pipeline.builder import Builder, BuildResult
from cardwright.project import DEFAULT_OUT, DEFAULT_SOURCES, PathLike, Paths

__all__ = ["BuildResult", "build"]


def build(
    paths: Paths = DEFAULT_SOURCES,
    out: PathLike = DEFAULT_OUT,
    *,
    lock: PathLike | None = None,
    generators: Sequence[PathLike] = (),
    dry_run: bool = False,
    restamp: bool = False,
    progress: Progress = no_progress,
) -> BuildResult:
    """Write a package for each top-level deck into the folder `out`, or all to `out` if it ends in `.apkg`.

    Raises `InputError`, leaving the outputs and the lock as they were, if the input has faults.
    """
    return Builder(paths, out, lock, generators).run(dry_run, restamp, progress)
