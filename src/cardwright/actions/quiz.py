"""Write a quiz: a class set with its key, a practice page, or cut-out cards."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from cardwright.actions.list_cards import list_cards
from cardwright.files import PathLike, Paths, Staging
from cardwright.model import Diagnostic, InputError, Progress, in_order, no_progress
from cardwright.outputs import DEFAULT_OUT
from cardwright.problems import load_generators
from cardwright.project.root import DEFAULT_SOURCES
from cardwright.quiz.choose import matching, question_count
from cardwright.quiz.paper import Printer
from cardwright.quiz.plan import make_plan
from cardwright.quiz.practice import PracticePage
from cardwright.quiz.press import Press
from cardwright.quiz.spreadsheet import answers_csv
from cardwright.quiz.versions import Examiner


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
    progress: Progress = no_progress,
    **options: Any,
) -> QuizResult:
    """`options` are the fields of `quiz.plan.Plan`. They override those of the quiz named by `saved`."""
    listed = list_cards(paths, lock=lock)
    root, warnings, versions = listed.project.root, list(listed.warnings), 1
    try:
        plan = make_plan(listed.project.settings, saved, options)
        cards = matching(listed.cards, plan)
        count = question_count(len(cards), plan)
        examiner = Examiner(plan, load_generators(generators), progress)
        with TemporaryDirectory(prefix="cardwright-") as folder:
            press = Press(Path(folder))
            writer = (PracticePage if plan.format == "html" else Printer)(root, press, plan, progress)
            if isinstance(writer, PracticePage):
                files = writer.page(examiner.pools(cards, count))
            elif plan.format == "cards":
                files = writer.cutouts([asked for pool in examiner.pools(cards, count) for asked in pool])
            else:
                class_set = examiner.versions(cards, count)
                files = writer.class_set(class_set) | {"answers.csv": answers_csv(class_set, plan)}
                versions = len(class_set)
    except InputError as faults:
        raise InputError(in_order([*warnings, *faults.diagnostics])) from None
    with Staging() as staging:
        for name, data in files.items():
            staging.write(Path(out, name), data)
    written = tuple(Path(out, name) for name in files)
    warnings += [*examiner.warnings, *writer.diagnostics]
    return QuizResult(written, plan.seed, count, len(cards), versions, in_order(warnings))
