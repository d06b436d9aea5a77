"""A card as it is asked once, with its numbers drawn and its choices in order."""

import re
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from cardwright.model.answer import ChoiceAnswer, Part
from cardwright.model.box import as_markdown, described, hint, key_with_unit, part_letter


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
    stem: str = ""
    """What comes before (a), if the parts have prompts. `text` is the whole all the same."""
    section: int = 0
    """The index of its section, in an exam that has sections."""
    space: float | None = None
    """The room for working in millimetres, if the quiz sets it."""

    @property
    def has_own_points(self) -> bool:
        """Whether its author set it out in parts, each of which then shows its points."""
        return any(part.prompt or part.points is not None for part in self.parts)

    @property
    def worth(self) -> float:
        """Its points, unless a quiz sets others."""
        return sum(part.worth for part in self.parts) if self.has_own_points else 1

    def shares(self) -> list[float]:
        """The fraction of its points that each part earns."""
        total = sum(part.worth for part in self.parts)
        return [part.worth / total if total else 1 / len(self.parts) for part in self.parts]

    def letters(self) -> list[str]:
        """A lone part has none, and nor have parts that the text may letter in another way."""
        ours = [part_letter(at) for at in range(len(self.parts))]
        theirs = re.findall(r"(?<![^\s*])\(?([a-z])\)\**\s", self.text)
        fits = len(ours) > 1 and (self.parts[0].prompt or "a" not in theirs or theirs == ours)
        return ours if fits else [""] * len(ours)

    def label(self, part: Part) -> str:
        """A lone part needs none, unless its author wrote one, which may hold the unit."""
        return part.label if part.own_label or len(self.parts) > 1 else ""

    def full_label(self, part: Part) -> str:
        """With the unit and, unless the answer is picked, the hint on how to write it."""
        shown = replace(part, answer=ChoiceAnswer(part.choices)) if part.choices else part
        return described(shown, self.label(part))

    def asked_texts(self) -> list[str]:
        """Each text that a student sees, once."""
        asked = [self.text, self.stem]
        for part in self.parts:
            asked += [
                part.prompt,
                self.label(part),
                self.full_label(part),
                as_markdown(part.unit),
                hint(part),
            ]
        return list(dict.fromkeys(asked + [choice.text for part in self.parts for choice in part.choices]))

    def texts(self) -> list[str]:
        """Each text that is shown, once. Those that a student sees come first."""
        answers = [
            *map(key_with_unit, self.parts),
            *(choice.why for part in self.parts for choice in part.choices),
            *(mistake.why for part in self.parts if part.written for mistake in part.written.mistakes),
        ]
        return list(dict.fromkeys([*self.asked_texts(), *answers, self.filled, self.solution, *self.hidden]))
