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

    def texts(self) -> list[str]:
        """Each text that is shown, once. Those that a student sees come first."""
        choices = [choice for part in self.parts for choice in part.choices]
        asked = [self.text, *(part.label for part in self.parts), *(choice.text for choice in choices)]
        answers = [*(part.text for part in self.parts), *(choice.why for choice in choices)]
        return list(dict.fromkeys([*asked, *answers, self.filled, self.solution, *self.hidden]))
