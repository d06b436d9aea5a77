"""The pages: feedback for each student, and the teacher's summary and doubts. All work offline."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path
from statistics import fmean, median

from PIL import Image

from cardwright.exam.grading.cells import Given
from cardwright.exam.grading.decisions import heading
from cardwright.exam.grading.doubts import Doubt
from cardwright.exam.grading.rules import Rules
from cardwright.exam.grading.scoring import Grade, Score, Status
from cardwright.exam.grading.sheets import DoubtKind, as_letters
from cardwright.exam.grading.statistics import QuestionStatistics, histogram
from cardwright.exam.grading.students import full_name
from cardwright.exam.record import Exam, Origin, data_address
from cardwright.export.grades.gradebook import as_number
from cardwright.export.layout_values import LayoutValues, Rendered, answered
from cardwright.export.practice_page import HtmlRenderer
from cardwright.export.rendering import in_threads
from cardwright.export.typst_runner import TypstRunner
from cardwright.layouts import Layouts
from cardwright.markup.svg import without_plots
from cardwright.model import Progress, excerpt, raise_on_error
from cardwright.model.question import Question

FEEDBACK = "feedback"
_SMALL_PICTURE_BYTES = 50_000
_SCREEN_PIXELS = (1000, 1000)
_GLYPH = re.compile(r'href="#([^"]+)"')
_MEDIUM = re.compile(r'<img [^<>]*?(data-media="([^"]+)")')
_LONGEST_NAME = 50

Typeset = tuple[Question, Origin, Rendered]


class Pages:
    def __init__(self, exam: Exam, typst: TypstRunner, layout_root: Path, decisions: str) -> None:
        self._exam, self._renderer = exam, HtmlRenderer(exam, typst)
        self._layouts = Layouts(layout_root, {"points": lambda points: as_number(points, 2)})
        self._address = cache(self._small_picture)
        self._decisions = decisions

    def feedback(self, grades: Sequence[Grade], progress: Progress) -> Iterator[tuple[str, bytes]]:
        """A page is made from one student's grade and nothing else."""
        present = [(name, grade) for name, grade in zip(page_names(grades), grades, strict=True) if name]

        def typeset(grade: Grade) -> list[Typeset]:
            return self._renderer.questions([scores[0].markable.question for scores in _by_question(grade)])

        for done, ((name, grade), questions) in enumerate(
            zip(present, in_threads(typeset, (grade for _, grade in present)), strict=True), 1
        ):
            values = list(map(_question, questions, _by_question(grade)))
            yield name, self._page("feedback.html", grade=_grade(grade), questions=values)
            progress("Writing feedback", done, len(present))

    def summary(
        self,
        grades: Sequence[Grade],
        questions: Sequence[QuestionStatistics],
        rules: Rules,
        doubts: Sequence[Doubt],
    ) -> bytes:
        shares = [each.so_far / each.out_of for each in grades if each.status is Status.FINAL and each.out_of]
        return self._page(
            "summary.html",
            grades=[
                _grade(each) | {"page": name} for each, name in zip(grades, page_names(grades), strict=True)
            ],
            histogram=histogram(shares),
            spread={
                "mean": fmean(shares),
                "median": median(shares),
                "lowest": min(shares),
                "highest": max(shares),
            }
            if shares
            else {},
            questions=list(map(self._statistics, questions)),
            rules=[str(decision) for decision, _ in rules.applied],
            open_doubts=sum(not doubt.answer for doubt in doubts),
            numbered_as=self._exam.versions[0].number,
            decisions=self._decisions,
        )

    def doubts(self, doubts: Sequence[Doubt]) -> bytes:
        kinds = list(DoubtKind)
        ordered = sorted(
            doubts, key=lambda doubt: (doubt.kind is DoubtKind.NO_POINTS, kinds.index(doubt.kind))
        )
        return self._page(
            "doubts.html",
            doubts=[_doubt(each) for each in ordered if not each.answer],
            settled=[_doubt(each) for each in ordered if each.answer],
            first_line=heading(self._exam),
            decisions=self._decisions,
        )

    def _statistics(self, question: QuestionStatistics) -> LayoutValues:
        markable, example = question.markable, question.commonest
        ((_, _, rendered),) = self._renderer.questions([markable.question])
        mistake: LayoutValues = {}
        if example:
            ((_, _, theirs),) = self._renderer.questions([example.score.markable.question])
            part, typed = example.score.markable.part, example.score.given.response
            places = [
                at for at, each in enumerate(part.choices if part else ()) if each.text == example.slip.answer
            ]
            mistake = {
                "why": theirs[example.slip.why],
                "choice": theirs[example.slip.answer] if places else "",
                "answer": as_letters(places[:1]) if places else typed,
                "name": f"{example.version}:{example.score.markable.label}",
                "may_accept": not (part and part.choices and getattr(part.answer, "several", False)),
                "count": question.made_it,
            }
        own, parts = markable.part, markable.question.parts
        is_first = not own or own is parts[0]
        return {
            "label": markable.label if question.version == self._exam.versions[0].number else "",
            "name": f"{question.version}:{markable.label}",
            "text": rendered[markable.question.stem if own and own.prompt else markable.question.text]
            if is_first
            else "",
            "part": rendered[own.prompt or markable.question.label(own)] if own else "",
            "dropped": question.dropped,
            "marked": question.marked,
            "difficulty": question.difficulty,
            "discrimination": question.discrimination,
            "mistake": mistake,
        }

    def _page(self, layout: str, **values: object) -> bytes:
        """A page holds only the glyphs and pictures that it uses."""
        about, code = self._exam.heading, self._exam.code
        html = self._layouts.render(
            layout, title=about.title, course=about.course, date=about.date, code=code, **values
        )
        raise_on_error(self._renderer.diagnostics)
        glyphs, used = self._renderer.glyphs, sorted(set(_GLYPH.findall(html)))
        outlines = "".join(f'<path id="{name}" d="{glyphs[name]}"/>' for name in used if name in glyphs)
        html = _MEDIUM.sub(lambda found: found[0].replace(found[1], f'src="{self._address(found[2])}"'), html)
        return html.replace("<defs></defs>", f"<defs>{outlines}</defs>", 1).encode(errors="replace")

    def _small_picture(self, name: str) -> str:
        """A picture is kept fit for print, which is too much to repeat for each student."""
        data = self._exam.media.get(name, b"")
        if len(data) > _SMALL_PICTURE_BYTES and not name.endswith(".svg"):
            with suppress(OSError), Image.open(io.BytesIO(data)) as image:
                small, saved = image.convert("RGBA"), io.BytesIO()
                small.thumbnail(_SCREEN_PIXELS)
                small.save(saved, "WEBP", quality=70)
                name, data = "small.webp", saved.getvalue()
        return data_address(name, data)


def page_names(grades: Sequence[Grade]) -> list[str]:
    """For each grade the path of its feedback, which no other has; or nothing if nothing was handed in."""
    names, taken = [], set()
    for grade in grades:
        words = re.findall(r"[^\W_]+", full_name(grade.student) if grade.student else "")
        name = "-".join([*filter(None, ["-".join(words)[:_LONGEST_NAME]]), f"v{grade.version}"])
        while name.casefold() in taken:
            name += "+"
        taken.add(name.casefold())
        names.append(f"{FEEDBACK}/{name}.html" if grade.scores else "")
    return names


def _by_question(grade: Grade) -> list[list[Score]]:
    return [list(scores) for _, scores in groupby(grade.scores, lambda each: each.markable.question.card_id)]


def _grade(grade: Grade) -> LayoutValues:
    return {
        "student": full_name(grade.student) if grade.student else "",
        "version": grade.version,
        "status": grade.status.value,
        "points": grade.so_far,
        "out_of": grade.out_of,
    }


def _question(typeset: Typeset, scores: Sequence[Score]) -> LayoutValues:
    values, rendered = answered(*typeset), typeset[2]
    values["scores"] = [
        {
            "points": score.points,
            "out_of": score.markable.points,
            "dropped": score.dropped,
            "follows": score.follows,
            "accepted": score.accepted,
            "by_hand": score.given.points is not None,
            "response": "" if score.given == Given(points=score.given.points) else str(score.given),
            "picked": [] if isinstance(score.given.response, str) else sorted(score.given.response),
            "mistakes": [rendered[slip.why] for slip in score.slips if slip.why] or [score.remark],
        }
        for score in scores
    ]
    return values


def _doubt(doubt: Doubt) -> LayoutValues:
    markable = doubt.markable
    needs_judging = markable and doubt.kind in (DoubtKind.NO_POINTS, DoubtKind.UNREADABLE_ANSWER)
    crops = () if doubt.answer else doubt.crops
    return {
        **{
            name: getattr(doubt, name)
            for name in ("id", "about", "where", "message", "candidates", "takes_text", "answer")
        },
        "kind": doubt.kind.value,
        "crops": [
            data_address("crop.png" if crop.startswith(b"\x89PNG") else "crop.jpeg", crop) for crop in crops
        ],
        "question": excerpt(without_plots(markable.question.text), 160) if markable and needs_judging else "",
        "key": markable.part.plain if markable and needs_judging and markable.part else "",
    }
