"""Everything that would make a card wrong or broken."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from cardwright.anki.faces import card_fields, problem_fields
from cardwright.anki.fields import FieldWriter
from cardwright.files import PathLike, Paths
from cardwright.markup.errors import MarkupError, MediaError, formula_error
from cardwright.markup.html import as_inline
from cardwright.markup.mathjax import MathJax
from cardwright.markup.media import MediaLibrary, MediaReference
from cardwright.model import (
    Card,
    Diagnostic,
    InputError,
    Location,
    Progress,
    Severity,
    error,
    in_order,
    no_progress,
    warning,
)
from cardwright.problems import Generators, draw, load_generators, with_plots
from cardwright.project.cache import Cache, Task
from cardwright.project.load import Loaded, load
from cardwright.project.root import DEFAULT_SOURCES, Project, open_project
from cardwright.project.tasks import card_tasks, moved

_DIGITS_MATTER = re.compile(r"#|alignat|alignedat|color|unicode|char|\\def|command")
_TO_ONES = str.maketrans("0123456789", "1" * 10)
_LONG_NUMBER = re.compile("1111+")
_CARD_SIZE = 3000
"""Checking a card takes about as long as rendering this many bytes of notes."""


class CheckResult(NamedTuple):
    cards: tuple[Card, ...]
    faults: tuple[Diagnostic, ...]
    """The errors. Each makes a card wrong, broken or missing, even if a build would go on in spite of it."""
    warnings: tuple[Diagnostic, ...]
    """Worth knowing, such as a problem that has no check."""


class _Findings(NamedTuple):
    diagnostics: list[Diagnostic]
    """Their lines count from the card's."""
    media: list[MediaReference]


def check(
    paths: Paths = DEFAULT_SOURCES,
    lock: PathLike | None = None,
    generators: Iterable[PathLike] = (),
    progress: Progress = no_progress,
) -> CheckResult:
    """Check the cards under `paths`. Returns diagnostics rather than raising.

    It writes only a cache, and that only in a project that has a lock.
    """
    try:
        project = open_project(paths, lock)
        known = load_generators(generators)
        loaded = load(project, progress=progress)
        about_cards = list(_about_cards(project, loaded, known, progress))
    except InputError as refused:
        return _result((), refused.diagnostics)
    cards = tuple(loaded.cards)
    of_reading = {note for file in loaded.files.values() for note in file.reading.diagnostics}
    built = {card.location for card in cards}
    # A reader's warning about a line, or any warning about a line that gives no card, means a card is amiss.
    found = [
        note._replace(severity=Severity.ERROR)
        if note.location.line and (note in of_reading or note.location not in built)
        else note
        for note in loaded.diagnostics
    ]
    found += _same_questions(cards)
    return _result(cards, [*found, *about_cards])


def _result(cards: tuple[Card, ...], diagnostics: Iterable[Diagnostic]) -> CheckResult:
    ordered = in_order(diagnostics)
    return CheckResult(
        cards,
        tuple(found for found in ordered if found.severity is Severity.ERROR),
        tuple(found for found in ordered if found.severity is Severity.WARNING),
    )


def _about_cards(
    project: Project, loaded: Loaded, generators: Generators, progress: Progress
) -> Iterator[Diagnostic]:
    inspector, cache = _Inspector(project, generators), Cache(project, "checks")
    tasks = [
        task._replace(size=max(task.size, _CARD_SIZE * len(task.job)))
        for task in card_tasks(loaded, generators, cache, project.settings.variants)
    ]
    batches = cache.results(
        tasks, inspector.inspect_all, list[_Findings], partial(progress, "Checking cards"), inspector.is_sound
    )
    if project.lock.exists():
        cache.save()
    for task, batch in zip(tasks, batches, strict=True):
        for card, findings in zip(task.job, batch, strict=True):
            yield from moved(findings.diagnostics, card, card.location.line)


def _same_questions(cards: Sequence[Card]) -> Iterator[Diagnostic]:
    seen: dict[object, Location] = {}
    for card in cards:
        first = seen.setdefault((card.deck, card.context, card.question, card.choices), card.location)
        if first != card.location and not card.numbers:
            yield warning(card.location, f"{first} asks the same and answers otherwise; reword one of them")


class _Inspector:
    """Renders each card as a build does, and has MathJax read every formula on the way."""

    def __init__(self, project: Project, generators: Generators) -> None:
        self._project = project
        self._generators = generators
        self._mathjax = MathJax()
        self._media = MediaLibrary(project.root)

    def __reduce__(self) -> tuple[object, ...]:
        """Another process starts with a MathJax of its own."""
        return _Inspector, (self._project, self._generators)

    def inspect_all(self, cards: list[Card]) -> list[_Findings]:
        return list(map(self._findings, cards))

    def is_sound(self, task: Task, batch: list[_Findings]) -> bool:
        """Errors are always looked for again, as the cause may be a missing file or a busy computer."""
        try:
            for card, findings in zip(task.job, batch, strict=True):
                for reference in findings.media:
                    self._media.asset(reference, card.source)
        except MediaError:
            return False
        return all(found.severity is Severity.WARNING for each in batch for found in each.diagnostics)

    def _findings(self, card: Card) -> _Findings:
        self._mathjax.reset()
        writer = _InspectingWriter(card, self._mathjax, self._media)
        return _Findings(list(moved(self._inspect(card, writer), card, -card.location.line)), writer.shown)

    def _inspect(self, card: Card, writer: "_InspectingWriter") -> Iterator[Diagnostic]:
        try:
            for heading in card.context:
                writer.inline(as_inline(heading))
            writer.has_media = True
            if card.numbers is None:
                plotted, found = with_plots(card)
                yield from found
                card_fields(plotted, writer)
            else:
                drawn = draw(card, self._generators, self._project.settings.variants, card.id)
                yield from drawn.diagnostics
                if drawn.variants:
                    problem_fields(card, drawn.variants, writer)
        except MarkupError as failure:
            writer.report(failure)
        yield from writer.diagnostics


class _InspectingWriter(FieldWriter):
    _judges_every_formula = True

    def __init__(self, card: Card, mathjax: MathJax, library: MediaLibrary) -> None:
        super().__init__(card.macros)
        self.diagnostics: dict[Diagnostic, None] = {}
        self.shown: list[MediaReference] = []
        self.has_media = False
        """A heading is shown without its pictures and sounds."""
        self._card = card
        self._mathjax = mathjax
        self._library = library
        self._seen: set[object] = set()

    def report(self, failure: MarkupError) -> None:
        self.diagnostics[error(self._card.locate(*failure.near), str(failure))] = None

    def math(self, tex: str, display: bool) -> str:
        try:
            if self._is_new((tex, display)):
                super().math(tex, display)
        except MarkupError as failure:
            self.report(failure)
        return ""

    def media(self, reference: MediaReference) -> str:
        try:
            if self.has_media and self._is_new(reference):
                self.shown.append(reference)
                self._library.asset(reference, self._card.source)
        except MediaError as failure:
            self.report(MarkupError(str(failure), *reference.spellings()))
        return ""

    def _judge(self, tex: str, display: bool, written: str) -> None:
        """Formulas that differ only in their digits, as variants do, are typeset once if they are sound."""
        pattern = tex if _DIGITS_MATTER.search(tex) else _LONG_NUMBER.sub("111", tex.translate(_TO_ONES))
        cause = self._mathjax.diagnose(pattern, display) and self._mathjax.diagnose(tex, display)
        # What is wrong in a problem's wording is wrong in all its variants, and is reported once.
        if cause and (not self._card.numbers or self._is_new(cause)):
            raise formula_error(written, cause)
        if not (cause or (self._card.numbers and self.diagnostics)):
            super()._judge(tex, display, written)

    def _is_new(self, seen: object) -> bool:
        is_new = seen not in self._seen
        self._seen.add(seen)
        return is_new
