"""From a card or a generator to finished variants, with all that goes wrong as a diagnostic."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import chain, islice

from msgspec.structs import replace

from cardwright.markup.choices import choice_answer
from cardwright.model import Card, Diagnostic, Location, Progress, Variant, error, no_progress, warning
from cardwright.model.answer import ChoiceAnswer
from cardwright.problems.answer_format import AnswerFormat
from cardwright.problems.api import Answer, Generator, Mistake
from cardwright.problems.drawn import Drawn
from cardwright.problems.errors import ProblemError, TooMuchWork
from cardwright.problems.language.blocks import read_block
from cardwright.problems.percentages import percentages
from cardwright.problems.placeholders import passed_over, placeholders_in
from cardwright.problems.plots.blocks import PlotError
from cardwright.problems.presenting import Presenter
from cardwright.problems.randomness import Random
from cardwright.problems.registry import Generators
from cardwright.problems.sampling import Worked, blamed_on, variants_of
from cardwright.problems.solution_clues import as_the_solution_has_them
from cardwright.problems.values import NamedValues
from cardwright.problems.wording import GIVES_AWAY, restated_answers

_SURVEYED = 12
"""How many variants show what values an answer takes, however few are wanted."""
_GUESSABLE = 0.8
"""An answer that is the same in more than this share of the variants can be guessed."""

_Drawing = tuple[Worked, list[Mistake]]


class Problem:
    """A generator, the answers asked of it, and the card that words it, if there is one."""

    def __init__(self, generator: Generator, answers: Sequence[Answer], card: Card | None = None) -> None:
        self._generator, self._answers, self._card = generator, answers, card
        self._question, self._solution = (card.question, card.answer) if card else ("", "")

    def draw(
        self,
        count: int,
        seed: str,
        fixed: NamedValues,
        progress: Progress = no_progress,
        more: Mapping[str, int] | None = None,
    ) -> Drawn:
        variants: list[Variant] = []
        unverified: set[str] = set()
        warnings: list[Diagnostic] = []
        surveyed, stream = self._survey(seed, fixed)
        randoms = {own: Random(f"choices {own}") for own in (seed, *(more or ()))}
        work = chain(((seed, each) for each in islice(stream, count)), self._of_seeds(more or {}, surveyed))
        formats, choices = self._formats(surveyed), self._choices(surveyed)
        seen_first = "\n\n".join([self._question, *(answer.label for answer in self._answers)])
        names = [answer.name for answer in self._answers]
        if restated := list(restated_answers(seen_first, names, surveyed)):
            return self._refused(dict.fromkeys(restated, GIVES_AWAY))
        try:
            for own, (worked, mistakes) in work:
                presenter = Presenter(worked, formats, self._generator)
                with blamed_on(worked.given):
                    variant = presenter.variant(self._question, self._solution, mistakes, randoms[own])
                    variant = variant._replace(seed=own)
                    variants.append(presenter.with_choices(variant, choices) if choices else variant)
                if presenter.wording.errors:
                    return self._refused(presenter.wording.errors)
                unverified.update(worked.unverified)
                progress("Drawing variants", len(variants), count)
        except PlotError as cause:
            assert self._card
            return Drawn((), (cause.on(self._card),))
        except ProblemError as cause:
            if not (variants and isinstance(cause, TooMuchWork)):
                return Drawn((), (error(self._locate(cause.line), cause.message),))
            message = f"only {len(variants)} variants were drawn, as each takes so much work"
            warnings.append(warning(self._locate(cause.line), f"{message}; use smaller ranges"))
        for name in sorted(unverified):
            message, line = self._generator.why_unverified(name)
            warnings.append(warning(self._locate(line), f"`{name}` is computed, not verified: {message}"))
        if surveyed:
            warnings += self._unfilled_names(f"{seen_first}\n\n{self._solution}", surveyed[0].values)
        return Drawn(tuple(variants), (*warnings, *self._guessable(variants)))

    def _of_seeds(self, counts: Mapping[str, int], surveyed: list[Worked]) -> Iterator[tuple[str, _Drawing]]:
        """What each seed gives, whichever others come before it."""
        for seed, count in counts.items():
            self._generator.restore_steps()
            for worked in islice(variants_of(self._generator, seed, {}, surveyed), count):
                yield seed, self._with_mistakes(worked)

    def _choices(self, surveyed: Sequence[Worked]) -> ChoiceAnswer | None:
        """The card's own choices. Unless just one is right each time, the learner is not told how many."""
        if not (self._card and self._card.choices):
            return None
        written = choice_answer(self._card)
        conditions = [choice.condition for choice in written.choices if choice.condition]
        always = sum(choice.correct for choice in written.choices)
        counts = {always + sum(worked.values[name] is True for name in conditions) for worked in surveyed}
        return replace(written, any_number=bool(conditions) and counts != {1})

    def _guessable(self, variants: Sequence[Variant]) -> Iterator[Diagnostic]:
        for answer in self._answers:
            if answer.outcomes and len(variants) >= _SURVEYED:
                ((outcome, count),) = Counter(x.answers[answer.name] for x in variants).most_common(1)
                if count > _GUESSABLE * len(variants):
                    cause = f"`{answer.name}` is “{outcome}” in {count} of {len(variants)} variants"
                    yield warning(self._locate(None), f"{cause}; draw numbers that make the others likelier")

    def _unfilled_names(self, text: str, values: NamedValues) -> Iterator[Diagnostic]:
        for name in sorted(values.keys() & passed_over(text)):
            advice = f"write `@{{{name}}}` for its value, or `@@{name}` for this text"
            yield warning(
                self._find(f"@{name}"), f"`@{name}` follows a letter, so it is not filled; {advice}"
            )

    def _survey(self, seed: str, fixed: NamedValues) -> tuple[list[Worked], Iterator[_Drawing]]:
        """The first few variants, and a stream of all of them with their mistakes."""
        rest: Iterator[_Drawing] = map(self._with_mistakes, variants_of(self._generator, seed, fixed))
        first: list[_Drawing] = []
        try:
            first += islice(rest, _SURVEYED)
        except ProblemError as cause:
            rest = _raising(cause)  # A caller who wants fewer variants never meets this error.
        return [worked for worked, _ in first], chain(first, rest)

    def _formats(self, surveyed: Sequence[Worked]) -> list[AnswerFormat]:
        percent = percentages(self._answers, self._question, self._solution)
        # A built-in generator's labels only tell its answers apart; they hold no units.
        is_built_in = type(self._generator).__module__.startswith("cardwright.generators.")
        stock = {"", *(answer.label for answer in type(self._generator).answers if is_built_in)}
        return [
            reduce(
                AnswerFormat.including,
                (worked.values[answer.name] for worked in surveyed),
                AnswerFormat(answer, own_label=answer.label not in stock, percent=answer.name in percent),
            )
            for answer in self._answers
        ]

    def _with_mistakes(self, worked: Worked) -> _Drawing:
        with blamed_on(worked.given):
            return worked, self._generator.distractors(worked.values)

    def _refused(self, reasons: Mapping[str, str]) -> Drawn:
        return Drawn((), tuple(error(self._find(text), f"`{text}` {why}") for text, why in reasons.items()))

    def _locate(self, line: int | None) -> Location:
        return _in_block(self._card, line) if self._card else Location(self._generator.name)

    def _find(self, placeholder: str) -> Location:
        if self._card is None:
            return self._locate(None)
        # The next character is part of the snippet, so that `@a` is not found in `@area`.
        whole = re.search(rf"{re.escape(placeholder)}[\W_]", self._card.written)
        return self._card.locate(whole[0] if whole else placeholder)


def draw_card(
    card: Card,
    generators: Generators,
    count: int,
    seed: str,
    fixed: NamedValues,
    progress: Progress = no_progress,
    more: Mapping[str, int] | None = None,
) -> Drawn:
    if card.numbers is None:
        return Drawn((), ())
    shown = {found.formula for found in placeholders_in(card.question) if found.is_name and not found.hidden}
    block = read_block(card.numbers.text, generators, shown, [choice.condition for choice in card.choices])
    if isinstance(block, list):
        return Drawn((), tuple(error(_in_block(card, cause.line), cause.message) for cause in block))
    generator, answers = block
    problem = Problem(generator, as_the_solution_has_them(answers, card.answer), card)
    return problem.draw(count, seed, fixed, progress, more)


def _raising(cause: ProblemError) -> Iterator[_Drawing]:
    """An iterator that raises when its first item is wanted."""
    yield from ()
    raise cause


def _in_block(card: Card, line: int | None) -> Location:
    assert card.numbers is not None
    return Location(card.location.file, card.numbers.line + (line or 0))
