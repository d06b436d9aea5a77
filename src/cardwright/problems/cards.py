"""From a card or a generator to finished variants, with every fault as a diagnostic."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import chain, islice
from pathlib import Path

from cardwright.model import Card, Location, Progress, Variant, error, no_progress, warning
from cardwright.problems import Drawn
from cardwright.problems.api import Answer, Generator, Mistake
from cardwright.problems.asking import Asked
from cardwright.problems.faults import ProblemError, TooMuchWork
from cardwright.problems.language import read_block
from cardwright.problems.presenting import Presenter
from cardwright.problems.randomness import Random
from cardwright.problems.registry import Generators
from cardwright.problems.sampling import Worked, blamed_on, variants_of
from cardwright.problems.values import Values

_SURVEYED = 12
"""How many variants show what values an answer takes, however few are wanted."""


class Problem:
    """A generator, the answers asked of it, and the card that words it, if there is one."""

    def __init__(self, generator: Generator, answers: Sequence[Answer], card: Card | None = None) -> None:
        self._generator, self._answers, self._card = generator, answers, card

    def draw(self, count: int, seed: str, fixed: Values, progress: Progress = no_progress) -> Drawn:
        variants: list[Variant] = []
        unverified: set[str] = set()
        warnings = []
        wording = (self._card.question, self._card.answer) if self._card else ("", "")
        random = Random(f"choices {seed}")
        try:
            for worked, mistakes, asked in islice(self._surveyed(seed, fixed), count):
                presenter = Presenter(worked, asked, self._generator.places)
                with blamed_on(worked.given):
                    variants.append(presenter.variant(*wording, mistakes, random))
                if presenter.faults:
                    return Drawn(
                        (), tuple(error(self._find(text), why) for text, why in presenter.faults.items())
                    )
                unverified.update(worked.unverified)
                progress("Drawing variants", len(variants), count)
        except ProblemError as fault:
            if not (variants and isinstance(fault, TooMuchWork)):
                return Drawn((), (error(self._locate(fault.line), fault.message),))
            message = (
                f"only {len(variants)} variants were drawn, as each takes so much work; use smaller ranges"
            )
            warnings.append(warning(self._locate(fault.line), message))
        for name in sorted(unverified):
            message, line = self._generator.why_unverified(name)
            warnings.append(warning(self._locate(line), f"`{name}` is computed, not verified: {message}"))
        return Drawn(tuple(variants), tuple(warnings))

    def _surveyed(self, seed: str, fixed: Values) -> Iterator[tuple[Worked, list[Mistake], list[Asked]]]:
        """Each variant with its mistakes, and with what the first few show about the answers."""
        stream = map(self._with_mistakes, variants_of(self._generator, seed, fixed))
        first: list[tuple[Worked, list[Mistake]]] = []
        fault = None
        try:
            first += islice(stream, _SURVEYED)
        except ProblemError as found:
            fault = found  # It matters only to a caller who gets this far.
        asked = [
            reduce(Asked.seeing, (worked.values[answer.name] for worked, _ in first), Asked(answer))
            for answer in self._answers
        ]
        yield from ((*variant, asked) for variant in chain(first, () if fault else stream))
        if fault:
            raise fault

    def _with_mistakes(self, worked: Worked) -> tuple[Worked, list[Mistake]]:
        with blamed_on(worked.given):
            return worked, self._generator.distractors(worked.values)

    def _locate(self, line: int | None) -> Location:
        return _in_block(self._card, line) if self._card else Location(self._generator.name)

    def _find(self, placeholder: str) -> Location:
        """A card does not know the line of each word, but its file does."""
        if self._card is None:
            return self._locate(None)
        file, first = self._card.location
        pattern = re.compile(rf"{re.escape(placeholder)}(?![^\W_])")
        with suppress(OSError):
            lines = Path(file).read_text(encoding="utf-8", errors="replace").split("\n")
            for number in range(max(first, 1), len(lines) + 1):
                if pattern.search(lines[number - 1]):
                    return Location(file, number)
        return self._card.location


def draw_card(
    card: Card, generators: Generators, count: int, seed: str, fixed: Values, progress: Progress = no_progress
) -> Drawn:
    if card.numbers is None:
        return Drawn((), ())
    block = read_block(card.numbers.text, generators)
    if isinstance(block, list):
        return Drawn((), tuple(error(_in_block(card, fault.line), fault.message) for fault in block))
    return Problem(*block, card).draw(count, seed, fixed, progress)


def _in_block(card: Card, line: int | None) -> Location:
    assert card.numbers is not None
    return Location(card.location.file, card.numbers.line + (line or 0))
