"""The PDFs. They are set a few pages at a time and then joined, which bounds memory and uses every core."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from cardwright.layouts import Layouts
from cardwright.markup.mathjax import Drawing, Formula
from cardwright.markup.media import MediaReference, is_audio
from cardwright.markup.typst import SLOT_MARKS, Code, literal, to_typst
from cardwright.markup.typst_math import FONTS, formula_to_typst
from cardwright.model import Location, Progress, error, raise_on_error, warning
from cardwright.quiz import values
from cardwright.quiz.binder import Binder
from cardwright.quiz.compositor import Compositor, Values, in_threads
from cardwright.quiz.plan import MAX_QUESTIONS, OPTIONS, Plan
from cardwright.quiz.press import Press, PrintError
from cardwright.quiz.questions import Question
from cardwright.quiz.versions import Version

Item = TypeVar("Item")

_QUESTIONS_AT_A_TIME = 50
_QUESTIONS_IN_MEMORY = 400  # A version is set whole, so long ones take turns.
_ANSWERS_AT_A_TIME = MAX_QUESTIONS
_CUTOUTS_AT_A_TIME = 24  # Whole sheets, whether a layout puts 4, 6, 8 or 12 on each.
_MAX_NAMED = 5


class Printer(Compositor):
    def __init__(self, root: Path, press: Press, plan: Plan, progress: Progress) -> None:
        super().__init__(root, press)
        self._plan = plan
        self._progress = progress
        self._layouts = Layouts(root, finalize=literal, keep_trailing_newline=True)

    def class_set(self, versions: Sequence[Version]) -> dict[str, bytes]:
        heading = self._heading([question for version in versions for question in version.questions], "Quiz")
        heading["version_count"] = len(versions)
        length = len(versions[0].questions)
        batches = _batches(versions, max(1, _QUESTIONS_AT_A_TIME // length))
        alone = len(batches) == 1

        def print_batch(batch: Sequence[Version]) -> tuple[bytes, bytes, list[Values]]:
            keys = self._versions(batch, values.answered)
            grid = [_at_a_glance(version) for version in keys]
            sheets = self._pdf("quiz.typ", heading | {"versions": self._versions(batch, values.asked)})
            return sheets, self._pdf("key.typ", heading | {"versions": keys, "grid": grid * alone}), grid

        quiz, key, rows = Binder(), Binder(), []
        for sheets, solutions, grid in in_threads(
            print_batch, batches, max(1, _QUESTIONS_IN_MEMORY // length)
        ):
            quiz.add(sheets)
            key.add(solutions)
            rows += grid
            self._progress("Typesetting versions", len(rows), len(versions))
        if not alone:
            for some in reversed(_batches(rows, _ANSWERS_AT_A_TIME // length)):
                key.add(self._pdf("key.typ", heading | {"versions": [], "grid": some}), at_front=True)
        raise_on_error(self.diagnostics)
        return {"quiz.pdf": quiz.finish(), "key.pdf": key.finish()}

    def cutouts(self, questions: Sequence[Question]) -> dict[str, bytes]:
        heading = self._heading(questions, "Flashcards")

        def print_batch(batch: Sequence[Question]) -> bytes:
            cards = self.compose([(asked.card, values.answered(asked, self._plan)) for asked in batch])
            source = self._layouts.render("cutout.typ", **heading, cards=cards)
            pdf = self._compile("cutout.typ", source)
            for index in self.press.marks(source, "too-small") if pdf else ():
                message = "this card has to be printed very small to fit a cut-out; split it up"
                self.diagnostics.append(warning(batch[index].card.location, message))
            return pdf

        binder = Binder()
        for index, pdf in enumerate(in_threads(print_batch, _batches(questions, _CUTOUTS_AT_A_TIME))):
            binder.add(pdf)
            self._progress("Typesetting cards", index * _CUTOUTS_AT_A_TIME, len(questions))
        raise_on_error(self.diagnostics)
        return {"cards.pdf": binder.finish()}

    def _heading(self, questions: Sequence[Question], title: str) -> Values:
        (heading,) = self.compose([values.heading(self._plan, questions, title)])
        self._check_glyphs("".join(heading[key] for key in ("title", "course", "date", "seed")), OPTIONS)
        return heading | {"fonts": FONTS}

    def _versions(self, batch: Sequence[Version], tell: Callable[[Question, Plan], Values]) -> list[Values]:
        items = [(asked.card, tell(asked, self._plan)) for version in batch for asked in version.questions]
        composed = iter(self.compose(items))
        return [
            {"number": version.number, "questions": [next(composed) for _ in version.questions]}
            for version in batch
        ]

    def _pdf(self, layout: str, told: Values) -> bytes:
        return self._compile(layout, self._layouts.render(layout, **told))

    def _compile(self, layout: str, source: str) -> bytes:
        """Nothing once there is an error: the rest of the work only looks for more."""
        if self.failed:
            return b""
        try:
            return self.press.pdf(source)
        except PrintError as fault:
            self.diagnostics.append(error(Location(f"templates/{layout}"), f"Typst cannot set this: {fault}"))
            return b""

    def _check_glyphs(self, text: str, where: Location) -> None:
        if text.isascii() and text.isprintable():
            return
        if missing := self.press.unprintable(SLOT_MARKS.sub("", text)):
            named = ", ".join(
                f"{ascii(c)[1:-1] if c < ' ' else c} (U+{ord(c):04X})" for c in missing[:_MAX_NAMED]
            )
            message = f"no font on this computer has a glyph for {named}; install one that does, or reword"
            self.diagnostics.append(error(where, message))

    def _text(self, html: str, fill: Callable[[str], str], where: Location) -> str:
        self._check_glyphs(html, where)
        return Code(fill(to_typst(html)))

    def _formula(self, drawing: Drawing, formula: Formula, where: Location) -> str:
        self._check_glyphs(drawing.shapes, where)
        return formula_to_typst(drawing, display=formula[1])

    def _medium(self, path: Path, reference: MediaReference) -> str:
        if is_audio(path.name):
            return "card-sound()"
        return f"card-picture({literal(self.press.picture(path))}, {literal(reference.width)})"

    def _blank(self) -> str:
        return "card-blank()"

    def _missing(self) -> str:
        return "card-missing()"


def _at_a_glance(version: Values) -> Values:
    return {"number": version["number"], "answers": [question["brief"] for question in version["questions"]]}


def _batches(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
