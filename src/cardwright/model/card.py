"""A card as its author wrote it."""

from enum import StrEnum
from typing import Any, NamedTuple, Self

from msgspec import Struct, structs

from cardwright.model.answer import Choice
from cardwright.model.diagnostic import Location


class Kind(StrEnum):
    BASIC = "basic"
    TWO_WAY = "two-way"
    CLOZE = "cloze"
    CHOICE = "choice"
    PROBLEM = "problem"


class Numbers(NamedTuple):
    """The body of a `numbers` block, and the source line on which that body starts."""

    text: str
    line: int


class Card(Struct, frozen=True, gc=False, array_like=True):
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
    written: str = ""
    """The card's own source text, from `location` on, with LF line ends and no trailing spaces."""
    key_written: str = ""
    """The source text of an answer that stands apart from its question, in a key."""
    key_line: int = 0
    schedule: str = ""
    """What obsidian-spaced-repetition wrote in the card's `SR` comment."""

    def _replace(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)

    def with_sides_swapped(self) -> Self:
        return self._replace(question=self.answer, answer=self.question)

    def texts(self) -> list[str]:
        """Everything that the author wrote for the card to show, explanations included."""
        texts = [self.question, self.answer, *self.context, self.numbers.text if self.numbers else ""]
        for choice in self.choices:
            texts += choice.text, choice.why
        return texts

    @property
    def end_line(self) -> int:
        return self.location.line + self.written.count("\n")

    def locate(self, *snippets: str) -> Location:
        """The line of the first of `snippets` that the card's source holds, or else the card's first line."""
        for snippet in snippets:
            for line, text in ((self.location.line, self.written), (self.key_line, self.key_written)):
                if (found := text.find(snippet)) >= 0:
                    return Location(self.location.file, line + text.count("\n", 0, found))
        return self.location
