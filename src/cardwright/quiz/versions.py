"""From chosen cards to the questions that each version asks, in its order."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cardwright.model import Card, Diagnostic, Kind, Progress, raise_on_error, warning
from cardwright.problems import Generators, draw
from cardwright.quiz.choose import choose
from cardwright.quiz.plan import Plan
from cardwright.quiz.questions import Question, questions_from, with_shuffled_choices

_PRACTICE_VARIANTS = 10


class Version(NamedTuple):
    number: int
    questions: tuple[Question, ...]


class Examiner:
    """Sets questions. What it has to say about them gathers in `warnings`."""

    def __init__(self, plan: Plan, generators: Generators, progress: Progress) -> None:
        self._plan = plan
        self._generators = generators
        self._progress = progress
        self.warnings: list[Diagnostic] = []

    def versions(self, cards: Sequence[Card], count: int) -> list[Version]:
        """A class set. The first version keeps the order of the notes."""
        plan = self._plan
        numbers = range(1, (plan.versions or 1) + 1)
        if plan.vary_questions:
            chosen = [choose(cards, count, f"{plan.seed}/{number}") for number in numbers]
        else:
            chosen = [choose(cards, count, plan.seed)] * len(numbers)
        uses = Counter(card for asked in chosen for card in asked)
        ways = self._ways(uses)
        for card, found in ways.items():
            if card.kind is Kind.PROBLEM and len(found) < uses[card]:
                message = (
                    f"{uses[card]} versions share this problem's {len(found)} variants; widen its ranges"
                )
                self.warnings.append(warning(card.location, message))
            elif card.kind is Kind.CLOZE:
                ways[card] = [random.Random(f"{plan.seed}/{card.id}").choice(found)]
        turns: Counter[Card] = Counter()
        versions = []
        for number, asked in zip(numbers, chosen, strict=True):
            seed = f"{plan.seed}/{number}"
            questions = [with_shuffled_choices(ways[c][turns[c] % len(ways[c])], seed) for c in asked]
            turns.update(asked)
            if number > 1 and not plan.keep_order:
                random.Random(seed).shuffle(questions)
            versions.append(Version(number, tuple(questions)))
        return versions

    def pools(self, cards: Sequence[Card], count: int) -> list[list[Question]]:
        """For study: every way to ask each chosen card."""
        plan = self._plan
        variants = plan.versions or (_PRACTICE_VARIANTS if plan.format == "html" else 1)
        ways = self._ways(dict.fromkeys(choose(cards, count, plan.seed), variants))
        return [
            [with_shuffled_choices(question, f"{plan.seed}/{turn}") for turn, question in enumerate(pool, 1)]
            for pool in ways.values()
        ]

    def _ways(self, wanted: dict[Card, int]) -> dict[Card, list[Question]]:
        variants, diagnostics = {}, list[Diagnostic]()
        problems = [card for card in wanted if card.kind is Kind.PROBLEM]
        for done, card in enumerate(problems):
            self._progress("Drawing problems", done, len(problems))
            variants[card], found = draw(card, self._generators, wanted[card], f"{self._plan.seed}/{card.id}")
            diagnostics += found
        self.warnings += raise_on_error(diagnostics)
        return {card: questions_from(card, variants.get(card, ()), self._plan) for card in wanted}
