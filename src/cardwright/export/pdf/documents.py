"""The PDFs. They are set a few pages at a time and then joined, which bounds memory and uses every core."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar

from cardwright.exam.limits import MAX_DOCUMENT_SIZE
from cardwright.exam.options import MAX_QUESTIONS
from cardwright.exam.record import Exam, Version
from cardwright.export.layout_values import LayoutValues, answered, asked
from cardwright.export.pdf.joining import PdfJoiner
from cardwright.export.pdf.typst_renderer import TypstRenderer
from cardwright.export.rendering import Exported, in_threads
from cardwright.export.typst_runner import TypstError, TypstRunner
from cardwright.layouts import Layouts
from cardwright.markup.typst import literal
from cardwright.model import Location, Progress, Severity, error, no_progress, raise_on_error, warning
from cardwright.model.question import Question

Item = TypeVar("Item")

_QUESTIONS_AT_A_TIME = 50
_SIZE_AT_A_TIME = 150_000
_SIZE_OF_FRAME = 500  # What a question's number, points and writing lines add to its size.
_ANSWERS_AT_A_TIME = MAX_QUESTIONS
_CUTOUTS_AT_A_TIME = 24  # Whole sheets, whether a layout puts 4, 6, 8 or 12 on each.


def class_set(exam: Exam, layout_root: Path, progress: Progress = no_progress) -> Exported:
    """The sheets and their key. `layout_root` is the folder whose `templates/` may replace our layouts."""
    length = len(exam.versions[0].questions)
    size = _largest_size(exam, [version.questions for version in exam.versions], "a version")
    batches = in_batches(exam.versions, max(1, min(_QUESTIONS_AT_A_TIME // length, _SIZE_AT_A_TIME // size)))
    one_piece = len(batches) == 1
    with TypstRunner() as typst:
        printer = Printer(exam, layout_root, typst)
        printer.heading["version_count"] = len(exam.versions)

        def print_batch(batch: Sequence[Version]) -> tuple[bytes, bytes, list[LayoutValues]]:
            rendered = printer.renderer.questions([each for version in batch for each in version.questions])
            sheets = _by_version(batch, (asked(*each) for each in rendered))
            keys = _by_version(batch, (answered(*each) for each in rendered))
            grid = [
                {"number": key["number"], "answers": [each["brief"] for each in key["questions"]]}
                for key in keys
            ]
            sheets_pdf = printer.pdf("quiz.typ", versions=sheets)
            return sheets_pdf, printer.pdf("key.typ", versions=keys, grid=grid if one_piece else []), grid

        quiz, key, rows = PdfJoiner(), PdfJoiner(), []
        for sheets, solutions, grid in in_threads(print_batch, batches, _threads(size)):
            quiz.add(sheets)
            key.add(solutions)
            rows += grid
            progress("Typesetting versions", len(rows), len(exam.versions))
        if not one_piece:
            for some in reversed(in_batches(rows, max(1, _ANSWERS_AT_A_TIME // length))):
                key.add(printer.pdf("key.typ", versions=[], grid=some), at_front=True)
    warnings = raise_on_error(printer.diagnostics)
    return Exported({"quiz.pdf": quiz.finish(), "key.pdf": key.finish()}, warnings)


def cutouts(exam: Exam, layout_root: Path, progress: Progress = no_progress) -> Exported:
    """A card to cut out for each different question."""
    questions = list(chain.from_iterable(exam.pools()))
    batches = in_batches(questions, _CUTOUTS_AT_A_TIME)
    size = _largest_size(exam, batches, f"{_CUTOUTS_AT_A_TIME} cut-outs in a row")
    with TypstRunner() as typst:
        printer = Printer(exam, layout_root, typst)

        def print_batch(batch: Sequence[Question]) -> bytes:
            cards = [answered(*each) for each in printer.renderer.questions(batch)]
            pdf = printer.pdf("cutout.typ", cards=cards)
            for index in (
                typst.metadata(printer.source("cutout.typ", cards=cards), "too-small") if pdf else ()
            ):
                message = "this card has to be printed very small to fit a cut-out; split it up"
                printer.diagnostics.append(warning(exam.origins[batch[index].card_id].location, message))
            return pdf

        joiner = PdfJoiner()
        for index, pdf in enumerate(in_threads(print_batch, batches, _threads(size))):
            joiner.add(pdf)
            progress("Typesetting cards", index * _CUTOUTS_AT_A_TIME, len(questions))
    warnings = raise_on_error(printer.diagnostics)
    return Exported({"cards.pdf": joiner.finish()}, warnings)


class Printer:
    """Fills in a layout and has Typst set it."""

    def __init__(self, exam: Exam, layout_root: Path, typst: TypstRunner) -> None:
        self.renderer = TypstRenderer(exam, typst)
        self.diagnostics = self.renderer.diagnostics
        self.heading = self.renderer.heading()
        self._layouts = Layouts(layout_root, finalize=literal, keep_trailing_newline=True)
        self._typst = typst

    def source(self, layout: str, **values: Any) -> str:
        return self._layouts.render(layout, **self.heading, **values)

    def pdf(self, layout: str, **values: Any) -> bytes:
        """Empty once there is an error, as the rest of the work only looks for more errors."""
        if any(found.severity is Severity.ERROR for found in self.diagnostics):
            return b""
        try:
            return self._typst.pdf(self.source(layout, **values))
        except TypstError as failure:
            where = Location(f"templates/{layout}")
            self.diagnostics.append(error(where, f"Typst cannot set this: {failure}"))
            return b""


def _largest_size(exam: Exam, documents: Sequence[Sequence[Question]], what: str) -> int:
    """Each of `documents` is set whole, so one that is over the limit is refused."""
    sizes = [sum(exam.origins[each.card_id].size for each in questions) for questions in documents]
    largest = documents[sizes.index(max(sizes))]
    if max(sizes) > MAX_DOCUMENT_SIZE:
        origin = max((exam.origins[each.card_id] for each in largest), key=lambda origin: origin.size)
        message = (
            f"{what} would be {max(sizes) / MAX_DOCUMENT_SIZE:.0%} of the size limit, and this card is the "
            "largest there; ask fewer questions, or fewer with pictures or long tables"
        )
        raise_on_error([error(origin.location, message)])
    return max(sizes) + _SIZE_OF_FRAME * len(largest)


def _threads(size: int) -> int:
    """Large documents take turns, so that only one is in memory."""
    return max(1, 2 * _SIZE_AT_A_TIME // size)


def _by_version(versions: Sequence[Version], questions: Iterator[LayoutValues]) -> list[LayoutValues]:
    return [
        {"number": version.number, "questions": list(islice(questions, len(version.questions)))}
        for version in versions
    ]


def in_batches(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
