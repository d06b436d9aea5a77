"""The types of answer. Each says how it is shown and what counts as right; `marking` applies that.

All are plain data that msgspec can save as JSON, with the kind of answer in a `type` field.
"""

import math
from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from itertools import groupby
from random import Random
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from cardwright.model.term import Term

NO_KNOWN_MISTAKE = "Compare your working with the solution, step by step."
"""What is said of a made-up choice."""

_BINARY_ROUNDING = 1e-14


class KnownMistake(Struct, frozen=True):
    answer: "WrittenAnswer"
    why: str
    """Markdown: the misconception that leads to it."""
    source: str = ""
    """Which of the problem's mistakes it is: the same in every variant."""


class _Written(Struct, frozen=True, omit_defaults=True):
    text: str
    """Markdown: the answer as the key shows it, rounded."""
    plain: str
    """The same with no markup, for spreadsheets."""


class NumberAnswer(_Written, frozen=True, tag="number"):
    value: float
    """Unrounded."""
    tolerance: float
    """Half a unit of the last digit asked for, or 0 if the answer must be exact."""
    percent: bool = False
    """Whether the answer is a percentage, so that a typed 35% means 35 and not 0.35."""
    mistakes: tuple[KnownMistake, ...] = ()
    within: float = 0.0
    """The author's own tolerance: any number this near to the value is right too."""
    within_percent: float = 0.0
    """The same in percent of the value."""

    @property
    def leeway(self) -> float:
        """The author's own tolerance, as a distance."""
        return max(self.within, abs(self.value) * self.within_percent / 100)

    @property
    def key(self) -> float:
        """The value, rounded as it is asked for."""
        if not self.tolerance:
            return self.value
        unit = Fraction(10) ** round(math.log10(2 * self.tolerance))
        units = math.floor(abs(Fraction(repr(self.value))) / unit + Fraction(1, 2))
        return math.copysign(units * unit, self.value)

    @property
    def bounds(self) -> tuple[float, float]:
        """The least and the greatest right number: all within the tolerance of the value or of the key."""
        key = self.key
        slack = _BINARY_ROUNDING * (abs(self.value) + self.tolerance + self.leeway)
        margin = max(self.tolerance, self.leeway)
        lowest = min(key - self.tolerance, self.value - margin)
        return lowest - slack, max(key + self.tolerance, self.value + margin) + slack


class ExpressionAnswer(NumberAnswer, frozen=True, tag="expression"):
    """A closed form such as √2, with its formula in `plain`. Any formula or decimal of its value is right."""


class TextAnswer(_Written, frozen=True, tag="text"):
    """Words. Case, spacing and a final full stop do not count."""

    mistakes: tuple[KnownMistake, ...] = ()
    options: tuple[str, ...] = ()
    """All that it can be, as in `plain`. The learner is shown them, so that no synonym is marked wrong."""


class TruthAnswer(_Written, frozen=True, tag="truth"):
    value: bool
    mistakes: tuple[KnownMistake, ...] = ()


class ComplexAnswer(_Written, frozen=True, tag="complex"):
    real: NumberAnswer | ExpressionAnswer
    imaginary: NumberAnswer | ExpressionAnswer
    mistakes: tuple[KnownMistake, ...] = ()


class RequiredForm(StrEnum):
    """How an expression must be written."""

    ANY = ""
    FACTORED = "factored"
    EXPANDED = "expanded"
    SIMPLIFIED = "simplified"


class SymbolicAnswer(_Written, frozen=True, tag="symbolic"):
    """An expression in symbols, with its formula in `plain`. Any formula with the same values is right."""

    symbols: tuple[str, ...]
    """All that the problem declares, so that they give nothing away."""
    points: tuple[tuple[float, ...], ...]
    """Each has a number for each symbol."""
    values: tuple[float, ...]
    """At each point."""
    up_to_constant: bool = False
    form: RequiredForm = RequiredForm.ANY
    unsimplified: str = ""
    """The formula that is to be simplified, written like `plain`."""
    mistakes: tuple[KnownMistake, ...] = ()


Entry = NumberAnswer | ExpressionAnswer | TextAnswer | ComplexAnswer | SymbolicAnswer


class ArrayAnswer(_Written, frozen=True, tag="array"):
    """A vector, a matrix or an interval. It is right if its shape and every entry are."""

    entries: tuple[Entry, ...]
    """Row by row, each with its own tolerance. An infinite one is the text `inf` or `-inf`."""
    columns: int = 1
    brackets: str = ""
    """An interval's brackets, such as `(]`, which are part of the answer."""
    mistakes: tuple[KnownMistake, ...] = ()
    up_to_scale: bool = False
    """Whether any non-zero multiple is right."""
    any_order: bool = False
    """Whether it is a list, as of roots or eigenvalues, whose order does not count."""
    any_brackets: bool = False
    """Whether it is an interval with rounded ends, of which it means nothing to ask if they belong to it."""


WrittenAnswer = Entry | TruthAnswer | ArrayAnswer


class Choice(Struct, frozen=True, omit_defaults=True):
    text: str
    """Markdown."""
    correct: bool
    why: str = ""
    """Markdown: the misconception behind a wrong choice."""
    value: float | None = None
    """The number that a problem's choice stands for, if it is one."""
    fixed: bool = False
    """Whether it keeps its place in a shuffle, as "None of the above" must."""
    condition: str = ""
    """In a problem as it is written: the formula that decides whether it is correct."""
    source: str = ""
    """Which of the card's choices or mistakes it is, whatever the order and the numbers."""


class ChoiceAnswer(Struct, frozen=True, omit_defaults=True, tag="choice"):
    """It is right if the correct choices are picked, and no others."""

    choices: tuple[Choice, ...]
    written: WrittenAnswer | None = None
    """The answer to a problem that is asked without its choices."""
    any_number: bool = False
    """Whether it depends on the numbers drawn how many are correct, so that it may be none."""

    @property
    def several(self) -> bool:
        return self.any_number or sum(choice.correct for choice in self.choices) > 1

    def shuffled(self, random: Random) -> "ChoiceAnswer":
        """No choice passes a fixed one, so "both of the above" keeps its meaning."""
        choices: list[Choice] = []
        for _, run in groupby(self.choices, lambda choice: choice.fixed):
            choices += sorted(run, key=lambda choice: 0 if choice.fixed else random.random())
        return replace(self, choices=tuple(choices))


Answer = WrittenAnswer | ChoiceAnswer


class FollowOn(Struct, frozen=True, omit_defaults=True):
    """How an answer follows from earlier ones, so that one slip costs a learner only once."""

    terms: tuple[Term, ...]
    """One for each entry of an array, two for a complex number, or else just one."""
    digits: int = 0
    """The significant digits asked for, if the tolerance depends on the size of the answer."""


class Part(Struct, frozen=True, omit_defaults=True):
    """One of the things that a question asks for."""

    name: str
    label: str
    """Markdown: what to call it beside an input box or in a key."""
    answer: Answer
    own_label: bool = False
    """Whether the author wrote the label. It may then hold a unit, so it is shown even on a lone part."""
    unit: str = ""
    """Plain text, such as `m/s²`."""
    points: int | float | None = None
    """What the author says that it is worth."""
    follow_on: FollowOn | None = None
    prompt: str = ""
    """Markdown: what the question says after this part's letter, if it has a paragraph for each part."""

    @property
    def worth(self) -> float:
        return 1 if self.points is None else self.points

    @property
    def choices(self) -> tuple[Choice, ...]:
        return self.answer.choices if isinstance(self.answer, ChoiceAnswer) else ()

    @property
    def written(self) -> WrittenAnswer | None:
        """The answer apart from any choices. A `- [x]` card has none."""
        return self.answer.written if isinstance(self.answer, ChoiceAnswer) else self.answer

    def without_choices(self) -> "Part":
        return replace(self, answer=self.written or self.answer)

    @property
    def plain(self) -> str:
        return self.written.plain if self.written else ""


class Variant(NamedTuple):
    """One draw of a problem."""

    given: Mapping[str, Any]
    answers: Mapping[str, Any]
    """Like `given`: unrounded numbers or nested lists, ready for JSON."""
    verified: bool
    parts: tuple[Part, ...] = ()
    question: str = ""
    """Markdown, with the numbers put in and the precision stated."""
    answer: str = ""
    precision: str = ""
    """The sentence that states the precision, with which `question` ends."""
    seed: str = ""
