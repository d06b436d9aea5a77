"""quiz.html: one file that marks answers and needs no network."""

import re
from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup, escape

from cardwright.exam.record import Exam, Origin, data_address
from cardwright.export.layout_values import LayoutValues, marked_in_browser
from cardwright.export.rendering import Exported, Renderer, in_threads
from cardwright.export.typst_runner import TypstRunner
from cardwright.files import digest
from cardwright.layouts import Layouts
from cardwright.markup.mathjax import Drawing, Formula
from cardwright.markup.media import MediaReference, is_audio
from cardwright.markup.svg import is_plot
from cardwright.model import Location, Progress, no_progress, raise_on_error
from cardwright.model.question import Question

_COLOURED = re.compile(r' fill="((?!currentColor)[^"]+)" stroke="\1"')


def practice_page(exam: Exam, layout_root: Path, progress: Progress = no_progress) -> Exported:
    """Glyphs and media are in the page once, however many variants use them."""
    pools, questions = exam.pools(), []
    with TypstRunner() as typst:  # It measures text in formulas that MathJax has no glyphs for.
        renderer = HtmlRenderer(exam, typst)

        def render(pool: Sequence[Question]) -> list[LayoutValues]:
            return [marked_in_browser(*each) for each in renderer.questions(pool)]

        for variants in in_threads(render, pools):
            questions.append(variants)
            progress("Typesetting questions", len(questions), len(pools))
        heading = renderer.heading()
    warnings = raise_on_error(renderer.diagnostics)
    html = Layouts(layout_root).render(
        "practice.html",
        **heading,
        questions=questions,
        # Progress is saved under these, so it passes only to the very same question of the same quiz.
        keys=[digest(ascii([exam.seed, exam.heading.title, variants])) for variants in questions],
        glyphs=sorted(renderer.glyphs.items()),
        media={
            name: data_address(name, data) for name, data in exam.media.items() if name not in renderer.plots
        },
    )
    return Exported({"quiz.html": html.encode(errors="replace")}, warnings)


def _with_css_colours(shapes: str) -> str:
    """A style sheet can lighten a `color` for dark mode, but not a `fill`."""
    return _COLOURED.sub(r' color="\1"\g<0>', shapes)


class HtmlRenderer(Renderer):
    def __init__(self, exam: Exam, typst: TypstRunner) -> None:
        super().__init__(exam, typst)
        self.glyphs: dict[str, str] = {}
        self.plots: set[str] = set()

    def _text(self, html: str, where: Location) -> str:
        return html

    def _trusted(self, text: str) -> str:
        return Markup(text)

    def _formula(self, drawing: Drawing, formula: Formula, where: Location) -> str:
        tex, display = formula
        self.glyphs.update(drawing.glyphs)
        width, height, depth = drawing.width, drawing.height + drawing.depth, drawing.depth
        style = (
            f"--width:{width / 1000:.3f}em;width:var(--width);"
            f"height:{height / 1000:.3f}em;vertical-align:{-depth / 1000:.3f}em"
        )
        return (
            f'<span class="math{" display" * display}"><svg role="img" aria-label="{escape(tex)}" '
            f'viewBox="0 {-drawing.height} {width} {height:.1f}" style="{style}">'
            f"{_with_css_colours(drawing.shapes)}</svg></span>"
        )

    def _medium(self, reference: MediaReference, origin: Origin) -> str:
        """An SVG in an `img` runs no script and fetches nothing. The alt text could be the answer."""
        name = origin.media.get(reference.name, "")  # An exam made for paper holds no sounds.
        if is_plot(reference.svg):
            self.plots.add(name)
            return reference.svg
        if is_audio(reference.name):
            return f'<audio controls data-media="{name}"></audio>' if name else ""
        width = f' width="{reference.width}"' if reference.width else ""
        return f'<img alt="Figure" data-media="{name}"{width}>'

    def _gap(self) -> str:
        return '<span class="blank" role="img" aria-label="blank"></span>'
