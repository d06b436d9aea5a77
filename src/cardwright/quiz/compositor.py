"""Sets the Markdown in a layout's values as HTML or Typst, with its formulas drawn and its media found."""

import re
import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from os import cpu_count
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from cardwright.markup.html import to_html
from cardwright.markup.macros import MacroError
from cardwright.markup.mathjax import Drawing, Formula, Typesetter
from cardwright.markup.media import MediaError, MediaLibrary, MediaReference
from cardwright.markup.typst import SLOT, SLOT_END, SLOT_MARKS, SLOT_START
from cardwright.model import Card, Diagnostic, Location, Severity, error, excerpt, warning
from cardwright.quiz.press import Press
from cardwright.quiz.questions import BLANK

Values = dict[str, Any]
Job = TypeVar("Job")
Done = TypeVar("Done")

_MAX_THREADS = 4  # Each has a MathJax and a document in memory.
_TAG_WITH_ATTRIBUTES = re.compile(r'<\w+(?: [\w-]+="[^"]*")+')
_DECIMAL = re.compile(r"-?[0-9]+(\.[0-9]+)?")


class Markdown(NamedTuple):
    """Marks a value as text to be set."""

    text: str


class _Draft:
    """One text as HTML, with a numbered slot for each formula, medium and blank. It is its own `Target`."""

    def __init__(self, markdown: str, macros: str) -> None:
        self.slots: list[Formula | MediaReference | None] = [None]
        html = to_html(markdown, self, macros).replace(BLANK, self._slot(0))
        # What fills a slot is markup, which would break out of an attribute.
        self.html = _TAG_WITH_ATTRIBUTES.sub(lambda tag: SLOT_MARKS.sub("", tag[0]), html)

    def math(self, tex: str, display: bool) -> str:
        if not display and _DECIMAL.fullmatch(tex):
            return tex.replace("-", "−")  # It looks the same as text, which is quicker and can be searched.
        self.slots.append((tex, display))
        return self._slot(len(self.slots) - 1)

    def media(self, reference: MediaReference) -> str:
        self.slots.append(reference)
        return self._slot(len(self.slots) - 1)

    @staticmethod
    def _slot(index: int) -> str:
        return f"{SLOT_START}{index}{SLOT_END}"

    def formulas(self) -> list[Formula]:
        return [slot for slot in self.slots if slot and not isinstance(slot, MediaReference)]


def _replace(value: Any, kind: type, change: Callable[[Any], Any]) -> Any:
    """`value` with everything of that kind in it changed."""
    if isinstance(value, kind):
        return change(value)
    if isinstance(value, dict):
        return {key: _replace(item, kind, change) for key, item in value.items()}
    return [_replace(item, kind, change) for item in value] if isinstance(value, list) else value


def in_threads(work: Callable[[Job], Done], jobs: Iterable[Job], most: int = _MAX_THREADS) -> Iterator[Done]:
    """QuickJS and Typst both let go of the interpreter's lock, so threads are enough to use every core."""
    threads = min(cpu_count() or 1, _MAX_THREADS, most)
    started: deque[Future[Done]] = deque()  # Kept short, so that results cannot pile up in memory.
    with ThreadPoolExecutor(threads) as pool:
        try:
            for job in jobs:
                started.append(pool.submit(work, job))
                if len(started) > 2 * threads:
                    yield started.popleft().result()
            while started:
                yield started.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)


class Compositor(ABC):
    """Threads may share one. Faults gather in `diagnostics`."""

    def __init__(self, root: Path, press: Press) -> None:
        self.press = press
        self.diagnostics: list[Diagnostic] = []
        self._library = MediaLibrary(root)
        self._drawings: dict[Formula, Drawing | str] = {}
        self._reported: set[tuple[Location, str]] = set()
        self._thread = threading.local()

    @abstractmethod
    def _text(self, html: str, fill: Callable[[str], str], where: Location) -> str:
        """The finished text; `fill` fills the slots of whatever the HTML is turned into."""

    @abstractmethod
    def _formula(self, drawing: Drawing, formula: Formula, where: Location) -> str: ...

    @abstractmethod
    def _medium(self, path: Path, reference: MediaReference) -> str: ...

    @abstractmethod
    def _blank(self) -> str: ...

    @abstractmethod
    def _missing(self) -> str:
        """What stands in for a formula or a medium that cannot be shown."""

    @property
    def failed(self) -> bool:
        return any(found.severity is Severity.ERROR for found in self.diagnostics)

    def compose(self, items: Sequence[tuple[Card, Values]]) -> list[Values]:
        """Each card's values, with their `Markdown` set. Formulas are drawn faster many at a time."""
        drafted = [self._draft(card, values) for card, values in items]
        if not hasattr(self._thread, "typesetter"):
            self._thread.typesetter = Typesetter(self.press.measure, self._drawings)
        drawings = self._thread.typesetter.draw([formulas for _, formulas in drafted])
        return [
            self._finish(card, values, iter(drawn))
            for (card, _), (values, _), drawn in zip(items, drafted, drawings, strict=True)
        ]

    def _draft(self, card: Card, values: Values) -> tuple[Values, list[Formula]]:
        formulas: list[Formula] = []

        def draft(markdown: Markdown) -> _Draft:
            try:
                made = _Draft(markdown.text, card.macros)
            except MacroError as fault:
                self.diagnostics.append(error(card.location, str(fault)))
                made = _Draft("", "")
            formulas.extend(made.formulas())
            return made

        return _replace(values, Markdown, draft), formulas

    def _finish(self, card: Card, values: Values, drawings: Iterator[Drawing | str]) -> Values:
        def content(slot: Formula | MediaReference | None) -> str:
            if slot is None:
                return self._blank()
            if isinstance(slot, MediaReference):
                return self._find(slot, card)
            return self._drawn(slot, next(drawings), card)

        def finish(draft: _Draft) -> str:
            contents = [content(slot) for slot in draft.slots]

            def fill(text: str) -> str:
                return SLOT.sub(lambda slot: contents[int(slot[0][1:-1])], text)

            return self._text(draft.html, fill, card.location) if draft.html else ""

        return dict(_replace(values, _Draft, finish))

    def _drawn(self, formula: Formula, drawing: Drawing | str, card: Card) -> str:
        if isinstance(drawing, Drawing):
            return self._formula(drawing, formula, card.location)
        # A problem's variants would each repeat the fault with other numbers.
        if (card.location, drawing) not in self._reported:
            self._reported.add((card.location, drawing))
            message = f"`{excerpt(formula[0])}` cannot be typeset: {drawing}"
            self.diagnostics.append(error(card.location, message))
        return self._missing()

    def _find(self, reference: MediaReference, card: Card) -> str:
        try:
            return self._medium(self._library.find(reference.name, card.source), reference)
        except (MediaError, OSError) as fault:
            self.diagnostics.append(warning(card.location, str(fault)))
            return self._missing()
