"""Print an exam from its record, and correct its answers."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from cardwright.actions.list_cards import list_cards
from cardwright.exam.correcting import Change, changes, corrected, todays_cards
from cardwright.exam.record import Exam, Version
from cardwright.exam.selection import find_card
from cardwright.exam.store import (
    RECORD_NAME,
    joined,
    keep,
    kept_copies,
    kept_file,
    open_exam,
    open_latest,
    output_folder,
    settled,
)
from cardwright.export.answers_csv import answers_csv, parts_csv
from cardwright.export.pdf.documents import class_set
from cardwright.export.pdf.sheets import answer_sheets
from cardwright.export.rendering import Exported
from cardwright.files import PRIVATE_FOLDER, PathLike, Paths, Staging, read_file
from cardwright.model import (
    Diagnostic,
    InputError,
    Location,
    Progress,
    Severity,
    error,
    no_progress,
    raise_on_error,
)
from cardwright.outputs import DEFAULT_OUT, output_path, write_outputs
from cardwright.problems import Generators
from cardwright.project.root import DEFAULT_SOURCES, open_project


class ExamResult(NamedTuple):
    files: tuple[Path, ...]
    code: str
    versions: int
    changes: tuple[Change, ...]
    warnings: tuple[Diagnostic, ...]


def reprint_exam(
    exam: PathLike,
    out: PathLike = DEFAULT_OUT,
    *,
    only: Iterable[str | int] = (),
    solutions: bool = True,
    progress: Progress = no_progress,
) -> ExamResult:
    """Write an exam's files again from its record alone. `exam` is the record's path or the exam's code.

    `only` names the papers to print, each by its version or by its student's id, email or name.
    """
    record, path = open_latest(exam)
    root = path.resolve().parents[1] if path.parent.name == PRIVATE_FOLDER else _nearby_root()
    wanted = {version.number: version for name in only for version in _versions_named(str(name), record)}
    some = replace(record, versions=tuple(wanted.values()) or record.versions)
    files, warnings = exam_files(some, record, root, solutions, progress)
    set_aside(out, root)
    return ExamResult(write_exam(out, files, ()), record.code, len(some.versions), (), warnings)


def correct_exam(
    exam: PathLike,
    paths: Paths = DEFAULT_SOURCES,
    out: PathLike | None = None,
    *,
    cards: Iterable[str] = (),
    dry_run: bool = False,
    solutions: bool = True,
    lock: PathLike | None = None,
    generators: Iterable[PathLike] = (),
    progress: Progress = no_progress,
) -> ExamResult:
    """Bring today's answers from the notes under `paths` into an exam's record, and write its files again.

    They go beside the record, or into `build` if the exam is named by its code, unless `out` is given.
    `cards` names the only cards to look at. If any card cannot be brought in, nothing is written.
    """
    listed = list_cards(paths, lock)
    root = listed.project.root
    before, path = open_exam(exam, root)
    out = out or output_folder(path)
    is_kept, kept = True, kept_file(root, before.code)
    if kept.exists():  # It may have papers and corrections that the opened copy lacks.
        both = joined(open_exam(kept).exam, before)
        is_kept, before = bool(both), both or before
    todays, missing = todays_cards(before, listed.cards)
    if named := [find_card(name, listed.cards, root) for name in cards]:
        message = f"exam {before.code} does not ask this card"
        raise_on_error(error(card.location, message) for card in named if card not in todays.values())
        todays, missing = {key: card for key, card in todays.items() if card in named}, []
    every = (*before.versions, *before.earlier)
    after, diagnostics = corrected(before, every, todays, root, Generators(generators))
    if len(todays) > 1 and any(found.severity is Severity.ERROR for found in diagnostics):
        message = "nothing was changed; to correct only some cards, name each with --card"
        diagnostics.append(error(Location(before.code), message))
    warnings, written = raise_on_error([*missing, *diagnostics]), tuple[Path, ...]()
    changed = changes(before, after)
    if not dry_run and (changed or after.to_json() != read_file(path, None)):
        files, more = exam_files(after, after, root, solutions, progress)
        set_aside(out, root)
        written = write_exam(out, files, listed.project.paths)
        if is_kept:
            keep(after, [root, output_path(out)])
        if read_file(path, None) != files[RECORD_NAME]:
            with Staging() as staging:
                staging.write(path, files[RECORD_NAME])
        warnings += more
    return ExamResult(written, after.code, len(after.versions), changed, warnings)


def exam_files(exam: Exam, record: Exam, root: Path, solutions: bool, progress: Progress) -> Exported:
    """Every file of a printed exam. `exam` is as much of `record` as is to be printed."""
    files, warnings = class_set(exam, root, progress, solutions)
    if exam.bubbles:
        files |= answer_sheets(exam, record, root, progress).files
    files |= {"answers.csv": answers_csv(exam), "parts.csv": parts_csv(exam), RECORD_NAME: record.to_json()}
    return Exported(files, warnings)


def write_exam(out: PathLike, files: Mapping[str, bytes], sources: Iterable[Path]) -> tuple[Path, ...]:
    """Another exam's sheets and solutions are removed, so that nobody prints them with this one."""
    outdated = [output_path(out) / name for name in ("sheets.pdf", "sheets-key.pdf", "solutions.pdf")]
    return write_outputs(out, files, sources, outdated, private=True)


def set_aside(out: PathLike, root: Path) -> str:
    """Makes sure of a lasting copy of the record in `out`, which is to be replaced. Gives its code."""
    folder = output_path(out)
    try:
        exam, path = open_exam(folder / RECORD_NAME)
    except InputError:
        return ""
    copies = kept_copies(exam.code, root)
    if not any(read_file(copy, None) == read_file(path, None) for copy in copies):
        folders = [*(copy.parents[1] for copy in copies), root, folder]
        exam, kept = settled(exam, folders)
        keep((kept and joined(kept, exam)) or exam, folders)
    return exam.code


def _nearby_root() -> Path:
    """The project whose layouts a reprint uses, and in which it keeps the record that it replaces."""
    return open_project(DEFAULT_SOURCES if DEFAULT_SOURCES.is_dir() else Path.cwd()).root


def _versions_named(name: str, exam: Exam) -> list[Version]:
    every = (*exam.versions, *exam.earlier)
    found = [each for each in every if (who := each.student) and name in (who.id, who.email, who.name)]
    if found := found or [each for each in every if str(each.number) == name]:
        return found
    message = f"no paper is for `{name}`; give a version's number, or a student's id or whole name"
    raise InputError.at(exam.code, message)
