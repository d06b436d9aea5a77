"""What a learner answers."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Choice(NamedTuple):
    text: str
    """Markdown."""
    correct: bool
    why: str = ""
    """Markdown: the misconception behind a wrong choice."""
    value: float | None = None
    """The number that a problem's choice stands for, if it is one."""


class Part(NamedTuple):
    """One answer of a variant, as a learner meets it."""

    name: str
    label: str
    """Markdown: what to call it beside an input box or in a key."""
    text: str
    """Markdown: the rounded answer."""
    plain: str
    """The rounded answer with no markup, for spreadsheets."""
    value: float | None
    """The unrounded answer if it is one number; only those can be typed."""
    tolerance: float
    """A typed number is right when it is no further than this from `value`."""
    choices: tuple[Choice, ...] = ()
    """The right answer and its distractors, in no meaningful order; empty if there is no distractor."""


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
