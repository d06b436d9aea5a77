"""Everything that would make a card wrong or broken."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cardwright.files import PathLike, Paths
from cardwright.markup.html import media_in
from cardwright.markup.macros import MacroError, expand
from cardwright.markup.mathjax import MathJax
from cardwright.markup.media import MediaError, MediaLibrary
from cardwright.markup.spans import formulas
from cardwright.model import (
    Card,
    Diagnostic,
    InputError,
    Location,
    Progress,
    Severity,
    error,
    excerpt,
    in_order,
    no_progress,
    warning,
)
from cardwright.problems import Generators, draw, load_generators
from cardwright.project.load import load
from cardwright.project.root import DEFAULT_SOURCES, Project, open_project

_DIGITS_MATTER = re.compile(r"#|alignat|alignedat|color|unicode|char|\\def|command")
_TO_ONES = str.maketrans("0123456789", "1" * 10)
_LONG_NUMBER = re.compile("1111+")


class CheckResult(NamedTuple):
    cards: tuple[Card, ...]
    faults: tuple[Diagnostic, ...]
    """Each makes a card wrong, broken or missing, even if a build would go on in spite of it."""
    warnings: tuple[Diagnostic, ...]
    """Worth knowing, such as a problem that has no check."""


def check(
    paths: Paths = DEFAULT_SOURCES,
    lock: PathLike | None = None,
    generators: Iterable[PathLike] = (),
    progress: Progress = no_progress,
) -> CheckResult:
    """Find the faults in the cards under `paths`. Returns them rather than raising, and writes nothing."""
    try:
        project = open_project(paths, lock)
        inspector = _Inspector(project, load_generators(generators))
        loaded = load(project, progress=progress)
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
    for done, card in enumerate(cards, 1):
        found += inspector.inspect(card)
        progress("Checking cards", done, len(cards))
    return _result(cards, found)


def _result(cards: tuple[Card, ...], diagnostics: Iterable[Diagnostic]) -> CheckResult:
    ordered = in_order(diagnostics)
    return CheckResult(
        cards,
        tuple(found for found in ordered if found.severity is Severity.ERROR),
        tuple(found for found in ordered if found.severity is Severity.WARNING),
    )


def _same_questions(cards: Sequence[Card]) -> Iterator[Diagnostic]:
    seen: dict[object, Location] = {}
    for card in cards:
        first = seen.setdefault((card.deck, card.context, card.question, card.choices), card.location)
        if first != card.location and not card.numbers:
            yield warning(card.location, f"{first} asks the same and answers otherwise; reword one of them")


class _Inspector:
    def __init__(self, project: Project, generators: Generators) -> None:
        self._project = project
        self._generators = generators
        self._mathjax = MathJax()
        self._media = MediaLibrary(project.root)

    def inspect(self, card: Card) -> Iterator[Diagnostic]:
        texts = [
            card.question,
            *(text for choice in card.choices for text in (choice.text, choice.why)),
            card.answer,
        ]
        yield from self._missing_media(card, texts)
        if card.numbers:
            drawn = draw(card, self._generators, self._project.settings.variants, card.id)
            yield from drawn.diagnostics
            texts = [text for variant in drawn.variants for text in (variant.question, variant.answer)]
            texts += {
                choice.why: None
                for variant in drawn.variants
                for part in variant.parts
                for choice in part.choices
            }
        yield from self._broken_math(card, [*card.context, *texts])

    def _missing_media(self, card: Card, texts: list[str]) -> Iterator[Diagnostic]:
        for text in texts:
            for reference in media_in(text):
                try:
                    self._media.asset(reference, card.source)
                except MediaError as fault:
                    yield error(card.locate(*reference.spellings()), str(fault))

    def _broken_math(self, card: Card, texts: list[str]) -> Iterator[Diagnostic]:
        """A fault in a problem's wording is in all its variants, and is reported once."""
        self._mathjax.reset()
        reported = set()
        for tex, display in dict.fromkeys(formula for text in texts for formula in formulas(text)):
            try:
                fault = self._fault(expand(tex, card.macros), display)
            except MacroError as failure:
                fault = str(failure)
            if fault and not (card.numbers and fault in reported):
                reported.add(fault)
                yield error(
                    self._locate_formula(card, tex, fault), f"in the formula `{excerpt(tex, 40)}`: {fault}"
                )

    def _fault(self, tex: str, display: bool) -> str | None:
        """Formulas that differ only in their digits, as variants do, are typeset once if they are sound."""
        pattern = tex if _DIGITS_MATTER.search(tex) else _LONG_NUMBER.sub("111", tex.translate(_TO_ONES))
        return self._mathjax.fault(pattern, display) and self._mathjax.fault(tex, display)

    def _locate_formula(self, card: Card, tex: str, fault: str) -> Location:
        lines = [line.strip() for line in tex.strip().split("\n")]
        culprits = [name for name in re.findall(r"\\[a-zA-Z]+|%", fault) if name in tex]
        guilty = [line for line in lines if culprits and culprits[0] in line]
        marked = [f"{opener}{tex}" for opener in ("$", r"\(", r"\[") if len(lines) == 1]
        return card.locate(*marked, *guilty[:1], lines[0], *culprits[:1])
