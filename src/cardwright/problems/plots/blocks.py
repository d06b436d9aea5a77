"""Puts a picture in the place of each `plot` block."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from cardwright.markup.spans import join, split, without_quote_marks
from cardwright.markup.svg import PLOT_FENCE
from cardwright.model import Card, Diagnostic, Location, error
from cardwright.problems.errors import ProblemError, TooMuchWork
from cardwright.problems.language.numeric import Budget
from cardwright.problems.plots.drawing import to_svg
from cardwright.problems.plots.formulas import PlotFormulas
from cardwright.problems.plots.labels import plain_label
from cardwright.problems.plots.statements import FigureMaker, read_plot
from cardwright.problems.values import Exact

MAX_PLOTS = 8
_STEPS, _STEPS_IF_DRAWN_ONCE = 200_000, 1_000_000
_MAX_CHARACTERS = 30_000
_TOO_MUCH = "this plot takes too much work or detail; draw less, use a simpler formula or narrow its range"


class PlotError(ProblemError):
    def __init__(self, cause: ProblemError, fence: str) -> None:
        super().__init__(cause.message, cause.line)
        self._lines = _bare_lines(fence)

    def on(self, card: Card) -> Diagnostic:
        """The card's sides have lost their margins, so the block is looked for in its source."""
        offset = 0 if self.line is None else self.line + 1
        body = self._lines[1:-1]
        for start, text in ((card.location.line, card.written), (card.key_line, card.key_written)):
            lines = _bare_lines(text)
            for at, line in enumerate(lines):
                if line.endswith(self._lines[0]) and lines[at + 1 : at + 1 + len(body)] == body:
                    return error(Location(card.location.file, start + at + offset), self.message)
        return error(card.location, self.message)


class Plotter:
    """Draws the plots of one variant, which share an allowance of work. Raises `PlotError`."""

    def __init__(self, values: Mapping[str, Exact], steps: int = _STEPS) -> None:
        self._values, self._budget, self._count = values, Budget(steps), 0

    def fill(self, markdown: str, fill: Callable[[str], str] = str) -> str:
        """The text with its plots drawn. `fill` puts values in its placeholders, and in those of labels."""
        markdown = fill(markdown)
        if not PLOT_FENCE.search(markdown):
            return markdown
        prose, spans = split(markdown)
        return join(prose, [self._svg(span, fill) if PLOT_FENCE.match(span) else span for span in spans])

    def _svg(self, fence: str, fill: Callable[[str], str]) -> str:
        self._count += 1
        _, *body, closer = without_quote_marks(fence).split("\n")
        try:
            if not closer.strip().startswith(fence[:3]):
                raise ProblemError(f"this `plot` block is never closed; end it with a line of {fence[:3]}")
            if "{{c" in fence:
                raise ProblemError("a blank cannot be inside a plot; put it in the text")
            if self._count > MAX_PLOTS:
                raise ProblemError(f"a card can have at most {MAX_PLOTS} plots; split it")
            maker = FigureMaker(
                PlotFormulas(self._values, self._budget), lambda label: plain_label(fill(label))
            )
            svg = to_svg(maker.make(read_plot("\n".join(body))))
            if len(svg) > _MAX_CHARACTERS:
                raise ProblemError(_TOO_MUCH)
        except TooMuchWork as cause:
            raise PlotError(ProblemError(_TOO_MUCH, cause.line), fence) from None
        except ProblemError as cause:
            raise PlotError(cause, fence) from None
        return svg


def draw_fixed_plots(card: Card) -> tuple[Card, tuple[Diagnostic, ...]]:
    draw = Plotter({}, _STEPS_IF_DRAWN_ONCE).fill
    try:
        choices = tuple(replace(choice, text=draw(choice.text)) for choice in card.choices)
        return card._replace(question=draw(card.question), answer=draw(card.answer), choices=choices), ()
    except PlotError as cause:
        return card, (cause.on(card),)


def _bare_lines(text: str) -> list[str]:
    return [line.strip("> \t") for line in text.split("\n")]
