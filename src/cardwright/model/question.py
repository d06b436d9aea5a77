"""A card as it is asked once, with its numbers drawn and its choices in order."""

from enum import StrEnum

from msgspec import Struct

from cardwright.model.answer import Part


class AnswerForm(StrEnum):
    """How a student gives the answer."""

    OPEN = "open"
    CLOZE = "cloze"
    CHOICE = "choice"
    NUMBER = "number"


class Question(Struct, frozen=True, omit_defaults=True):
    """All its texts are Markdown."""

    card_id: str
    form: AnswerForm
    text: str
    solution: str
    parts: tuple[Part, ...] = ()
    """What is to be filled in or, where a part has choices, picked."""
    hidden: tuple[str, ...] = ()
    """What a cloze's blanks hide."""
    filled: str = ""
    """A cloze's text with its blanks shown."""
    points: int | float = 1

    def label(self, part: Part) -> str:
        """A lone part needs none, unless its author wrote one, which may hold the unit."""
        return part.label if part.own_label or len(self.parts) > 1 else ""

    def texts(self) -> list[str]:
        """Each text that is shown, once. Those that a student sees come first."""
        choices = [choice for part in self.parts for choice in part.choices]
        asked = [self.text, *map(self.label, self.parts), *(choice.text for choice in choices)]
        answers = [
            *(part.written.text for part in self.parts if part.written),
            *(choice.why for choice in choices),
        ]
        return list(dict.fromkeys([*asked, *answers, self.filled, self.solution, *self.hidden]))
