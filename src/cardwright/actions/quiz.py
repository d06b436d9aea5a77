"""Write a quiz: a class set with its key, a practice page, or cut-out cards."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from cardwright.actions.list_cards import list_cards
from cardwright.anki.sync.profiles import find_data_folder, find_profile
from cardwright.anki.sync.reviews import weakest_first
from cardwright.exam.assembling import assemble
from cardwright.exam.options import read_options
from cardwright.exam.store import RECORD_NAME
from cardwright.export.answers_csv import answers_csv
from cardwright.export.lms.moodle import moodle_xml
from cardwright.export.lms.qti import qti_zip
from cardwright.export.pdf.documents import class_set, cutouts
from cardwright.export.pdf.sheets import answer_sheets
from cardwright.export.practice_page import practice_page
from cardwright.files import PathLike, Paths
from cardwright.model import Diagnostic, InputError, Progress, in_order, no_progress
from cardwright.outputs import DEFAULT_OUT, write_outputs
from cardwright.problems import load_generators
from cardwright.project.root import DEFAULT_SOURCES

_EXPORTS = {"pdf": class_set, "html": practice_page, "cards": cutouts}
_FOR_AN_LMS = {"moodle": moodle_xml, "qti": qti_zip}


class QuizResult(NamedTuple):
    files: tuple[Path, ...]
    seed: str
    """With the same notes and options, it makes the same files again."""
    questions: int
    """In each version."""
    available: int
    """How many cards passed the filters."""
    versions: int
    warnings: tuple[Diagnostic, ...]


def make_quiz(
    paths: Paths = DEFAULT_SOURCES,
    out: PathLike = DEFAULT_OUT,
    *,
    saved: str | None = None,
    lock: PathLike | None = None,
    generators: Iterable[PathLike] = (),
    anki: PathLike | None = None,
    profile: str | None = None,
    progress: Progress = no_progress,
    **options: Any,
) -> QuizResult:
    """`options` are the fields of `exam.options.Options`, and override the quiz named by `saved`.

    `anki` and `profile` say whose reviews the option `weakest` goes by.
    """
    listed = list_cards(paths, lock=lock)
    project, warnings = listed.project, list(listed.warnings)
    try:
        wanted = read_options(project.settings, saved, options)
        weakest = None
        if wanted.weakest:
            learner = find_profile(project, find_data_folder(anki), profile)
            weakest = weakest_first(listed.cards, learner, listed.swapped)
        assembled = assemble(
            listed.cards, project.root, wanted, load_generators(generators), progress, weakest
        )
        exam = assembled.exam
        warnings += assembled.warnings
        if wanted.format in _FOR_AN_LMS:
            exported = _FOR_AN_LMS[wanted.format](exam)
        else:
            exported = _EXPORTS[wanted.format](exam, project.root, progress)
        if exam.bubbles:
            exported.files.update(answer_sheets(exam, project.root, progress).files)
    except InputError as failure:
        raise InputError(in_order([*warnings, *failure.diagnostics])) from None
    files, versions = exported.files, 1
    if wanted.format == "pdf":
        files |= {"answers.csv": answers_csv(exam), RECORD_NAME: exam.to_json()}
        versions = len(exam.versions)
    return QuizResult(
        write_outputs(out, files, sources=project.paths),
        exam.seed,
        len(exam.versions[0].questions),
        assembled.available,
        versions,
        in_order([*warnings, *exported.warnings]),
    )
