"""The values that flow from readers to writers. All are immutable; this module imports nothing of ours.

They are named tuples because a large build makes a million of them, at a quarter of a dataclass's cost.
"""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

Progress = Callable[[str, int, int], None]
"""Told what is being done, how many are done, and of how many."""


def no_progress(task: str, done: int, total: int) -> None:
    """The default `Progress`."""


class Location(NamedTuple):
    file: str
    """The path as the user would type it."""
    line: int = 0
    """From 1; 0 means the whole file."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


class Diagnostic(NamedTuple):
    severity: Severity
    location: Location
    message: str
    """The cause, then the remedy."""

    def __str__(self) -> str:
        return f"{self.location}: {self.severity}: {self.message}"


def error(location: Location, message: str) -> Diagnostic:
    return Diagnostic(Severity.ERROR, location, message)


def warning(location: Location, message: str) -> Diagnostic:
    return Diagnostic(Severity.WARNING, location, message)


def excerpt(text: str, length: int = 60) -> str:
    """The start of `text` on one line, for messages."""
    line = " ".join(text[: 4 * length].split())
    return line if len(line) <= length else f"{line[: length - 1]}…"


class InputError(Exception):
    """The input has faults. `diagnostics` holds all of them, and the warnings found with them."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def in_order(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """Each message once, by file and line."""
    return tuple(sorted(dict.fromkeys(diagnostics), key=lambda found: found.location))


def raise_on_error(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """Return the warnings in order, unless there is an error among them."""
    ordered = in_order(diagnostics)
    if any(found.severity is Severity.ERROR for found in ordered):
        raise InputError(ordered)
    return ordered


class Kind(StrEnum):
    BASIC = "basic"
    TWO_WAY = "two-way"
    CLOZE = "cloze"
    CHOICE = "choice"
    PROBLEM = "problem"


class Choice(NamedTuple):
    text: str
    """Markdown."""
    correct: bool
    why: str = ""
    """Markdown: the misconception behind a wrong choice."""
    value: float | None = None
    """The number that a problem's choice stands for, if it is one."""


class Numbers(NamedTuple):
    """The body of a `numbers` block, and the source line on which that body starts."""

    text: str
    line: int


class Card(NamedTuple):
    kind: Kind
    question: str
    """Markdown. A cloze holds its blanks as `{{c1::text::hint}}`; `c0` until it is given a number."""
    answer: str
    """Markdown. For a cloze or a choice card, the optional explanation."""
    deck: str
    """Levels joined by `::`."""
    location: Location
    source: str
    """The file, relative to the project root, with forward slashes."""
    syntax: str
    tags: tuple[str, ...] = ()
    context: tuple[str, ...] = ()
    """The section headings above the card, outermost first, as Markdown."""
    choices: tuple[Choice, ...] = ()
    numbers: Numbers | None = None
    macros: str = ""
    """The TeX definitions in force, as `\\newcommand` lines."""
    pin: str = ""
    """The explicit id in the source, if any."""
    id: str = ""
    """Given by `identity`."""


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
