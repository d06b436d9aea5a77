"""quiz.html: one file that marks answers and needs no network."""

import base64
from collections.abc import Callable, Sequence
from pathlib import Path

from markupsafe import Markup, escape

from cardwright.files import digest
from cardwright.layouts import Layouts
from cardwright.markup.mathjax import Drawing, Formula
from cardwright.markup.media import MediaReference, is_audio
from cardwright.model import Location, Progress, raise_on_error
from cardwright.quiz import values
from cardwright.quiz.compositor import Compositor, Values, in_threads
from cardwright.quiz.plan import Plan
from cardwright.quiz.press import Press
from cardwright.quiz.questions import Question

_SUBTYPES = {"svg": "svg+xml", "jpg": "jpeg", "mp3": "mpeg", "m4a": "mp4", "oga": "ogg", "opus": "ogg"}


class PracticePage(Compositor):
    """Glyphs and media are in the page once, however many variants use them."""

    def __init__(self, root: Path, press: Press, plan: Plan, progress: Progress) -> None:
        super().__init__(root, press)
        self._plan = plan
        self._progress = progress
        self._layouts = Layouts(root)
        self._glyphs: dict[str, str] = {}
        self._media: dict[str, str] = {}
        self._names: dict[Path, str] = {}

    def page(self, pools: Sequence[Sequence[Question]]) -> dict[str, bytes]:
        def compose(pool: Sequence[Question]) -> list[Values]:
            return self.compose([(asked.card, values.answered(asked, self._plan)) for asked in pool])

        questions = []
        for variants in in_threads(compose, pools):
            questions.append(variants)
            self._progress("Typesetting questions", len(questions), len(pools))
        every = (question for pool in pools for question in pool)
        (heading,) = self.compose([values.heading(self._plan, every, "Practice")])
        raise_on_error(self.diagnostics)
        html = self._layouts.render(
            "practice.html",
            **heading,
            questions=questions,
            glyphs=sorted(self._glyphs.items()),
            media=self._media,
        )
        return {"quiz.html": html.encode(errors="replace")}

    def _text(self, html: str, fill: Callable[[str], str], where: Location) -> str:
        return Markup(fill(html))

    def _formula(self, drawing: Drawing, formula: Formula, where: Location) -> str:
        tex, display = formula
        self._glyphs.update(drawing.glyphs)
        width, height, depth = drawing.width, drawing.height + drawing.depth, drawing.depth
        style = (
            f"width:{width / 1000:.3f}em;height:{height / 1000:.3f}em;vertical-align:{-depth / 1000:.3f}em"
        )
        return (
            f'<span class="math{" display" * display}"><svg role="img" aria-label="{escape(tex)}" '
            f'viewBox="0 {-drawing.height} {width} {height:.1f}" style="{style}">'
            f"{drawing.shapes}</svg></span>"
        )

    def _medium(self, path: Path, reference: MediaReference) -> str:
        """An SVG in an `img` runs no script and fetches nothing. The alt text could be the answer."""
        kind, suffix = "audio" if is_audio(path.name) else "image", path.suffix[1:].lower()
        if path not in self._names:
            data = path.read_bytes()
            self._names[path] = name = digest(data, 8)
            self._media[name] = (
                f"data:{kind}/{_SUBTYPES.get(suffix, suffix)};base64,{base64.b64encode(data).decode()}"
            )
        if kind == "audio":
            return f'<audio controls data-media="{self._names[path]}"></audio>'
        width = f' width="{reference.width}"' if reference.width else ""
        return f'<img alt="Figure" data-media="{self._names[path]}"{width}>'

    def _blank(self) -> str:
        return '<span class="blank" role="img" aria-label="blank"></span>'

    def _missing(self) -> str:
        return '<span class="missing">missing</span>'
