"""The types of answer. Each says how it is shown and what counts as right; `marking` applies that.

All are plain data that msgspec can save as JSON, with the kind of answer in a `type` field.
"""

import math
from collections.abc import Mapping
from fractions import Fraction
from itertools import groupby
from random import Random
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

_BINARY_ROUNDING = 1e-14


class KnownMistake(Struct, frozen=True):
    answer: "WrittenAnswer"
    why: str
    """Markdown: the misconception that leads to it."""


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

    @property
    def bounds(self) -> tuple[float, float]:
        """The least and the greatest right number: all within the tolerance of the value or of the key."""
        key = self.value
        if self.tolerance:
            unit = Fraction(10) ** round(math.log10(2 * self.tolerance))
            units = math.floor(abs(Fraction(repr(self.value))) / unit + Fraction(1, 2))
            key = math.copysign(units * unit, self.value)
        margin = self.tolerance + _BINARY_ROUNDING * (abs(self.value) + self.tolerance)
        return min(key, self.value) - margin, max(key, self.value) + margin


class ExpressionAnswer(NumberAnswer, frozen=True, tag="expression"):
    """A closed form such as √2, with its formula in `plain`. Any formula or decimal of its value is right."""


class TextAnswer(_Written, frozen=True, tag="text"):
    """Words. Case, spacing and a final full stop do not count."""

    mistakes: tuple[KnownMistake, ...] = ()


class ArrayAnswer(_Written, frozen=True, tag="array"):
    """A vector, a matrix or an interval. It is right if its shape and every entry are."""

    entries: tuple[NumberAnswer | ExpressionAnswer | TextAnswer, ...]
    """Row by row, each with its own tolerance. An infinite one is the text `inf` or `-inf`."""
    columns: int = 1
    brackets: str = ""
    """An interval's brackets, such as `(]`, which are part of the answer."""
    mistakes: tuple[KnownMistake, ...] = ()


WrittenAnswer = NumberAnswer | ExpressionAnswer | TextAnswer | ArrayAnswer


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


class ChoiceAnswer(Struct, frozen=True, omit_defaults=True, tag="choice"):
    """It is right if the correct choices are picked, and no others."""

    choices: tuple[Choice, ...]
    written: WrittenAnswer | None = None
    """The answer to a problem that is asked without its choices."""

    @property
    def several(self) -> bool:
        return sum(choice.correct for choice in self.choices) > 1

    def shuffled(self, random: Random) -> "ChoiceAnswer":
        """No choice passes a fixed one, so "both of the above" keeps its meaning."""
        choices: list[Choice] = []
        for _, run in groupby(self.choices, lambda choice: choice.fixed):
            choices += sorted(run, key=lambda choice: 0 if choice.fixed else random.random())
        return replace(self, choices=tuple(choices))


Answer = WrittenAnswer | ChoiceAnswer


class Part(Struct, frozen=True, omit_defaults=True):
    """One of the things that a question asks for."""

    name: str
    label: str
    """Markdown: what to call it beside an input box or in a key."""
    answer: Answer
    own_label: bool = False
    """Whether the author wrote the label. It may then hold a unit, so it is shown even on a lone part."""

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
