"""The exam as plain data. It holds all that is needed to print it, whatever becomes of the notes."""

from base64 import b64encode
from collections.abc import Callable, Mapping
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from cardwright.markup.media import is_audio
from cardwright.markup.svg import without_plots
from cardwright.model import InputError, Kind, Location, Part, error
from cardwright.model.box import right_letters
from cardwright.model.question import Question

FORMAT = 1
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
"""None is easily taken for another."""
CODE_PATTERN = rf"\A[{CODE_LETTERS}]{{3}}-[{CODE_LETTERS}]{{3}}\Z"
_SUBTYPES = {"svg": "svg+xml", "mp3": "mpeg", "m4a": "mp4", "oga": "ogg", "opus": "ogg"}

MediaName = Annotated[str, Meta(pattern=r"\A[0-9a-f]+\.[a-z0-9]+\Z")]
"""A digest of the content, and the suffix of its true format. It is safe as a file name and in HTML."""


class Origin(Struct, frozen=True, omit_defaults=True):
    """What the questions made from one card have in common."""

    location: Location
    kind: Kind = Kind.BASIC
    source: str = ""
    pin: str = ""
    """The id that the author wrote, if any."""
    topic: str = ""
    """The heading above the card, as Markdown."""
    macros: str = ""
    media: Mapping[str, MediaName] = {}
    """For each picture or sound as the card names it, its name in `Exam.media`."""
    size: int = 0
    """Of its largest question, as `limits` counts it."""
    seed: str = ""
    """What a problem's numbers were drawn with, so that a corrected answer can find them again."""
    wording: str = ""
    """A digest of the card's question. Without a lock, it finds a card whose id changed with its answer."""


class Heading(Struct, frozen=True):
    title: str
    course: str
    date: str
    instructions: str
    """Markdown."""
    origin: Origin
    """Of the instructions."""


class Section(Struct, frozen=True):
    """A run of questions under one title, which the settings call a part."""

    title: str
    instructions: str
    """Markdown."""
    origin: Origin
    """Of the instructions."""


class Student(Struct, frozen=True, omit_defaults=True):
    name: str
    id: str = ""
    email: str = ""
    columns: tuple[tuple[str, str], ...] = ()
    """Each heading and cell of the roster that says who this is. A gradebook's import needs them back."""

    @property
    def key(self) -> str:
        """What tells the student from the others."""
        return self.id or self.email.casefold() or self.name


class Markable(NamedTuple):
    """What gets a mark of its own: one part of a question, or a whole question that has no parts."""

    label: str
    """As printed: `1`, `2a`, `2b`. Parts that are printed without letters are `2.1`, `2.2`."""
    points: float
    question: Question
    part: Part | None

    def plain_answer(self) -> str:
        """The right letters, or else the answer without its unit."""
        if self.part is None:
            return "; ".join(self.question.hidden) or without_plots(self.question.solution)
        return right_letters(self.part) if self.part.choices else self.part.plain


class Version(Struct, frozen=True, omit_defaults=True):
    number: int
    """From 1 up. A student's has six digits, and does not depend on who else is in the class."""
    questions: Annotated[tuple[Question, ...], Meta(min_length=1)]
    student: Student | None = None

    def markables(self) -> list[Markable]:
        found = []
        for number, question in enumerate(self.questions, 1):
            if not question.parts:
                found.append(Markable(str(number), question.points, question, None))
            parts = zip(question.parts, question.letters(), question.shares(), strict=True)
            for at, (part, letter, share) in enumerate(parts, 1):
                suffix = letter or (f".{at}" if len(question.parts) > 1 else "")
                found.append(Markable(f"{number}{suffix}", question.points * share, question, part))
        return found


class Exam(Struct, frozen=True):
    format: int
    code: Annotated[str, Meta(pattern=CODE_PATTERN)]
    """Such as `K7M-2XQ`. It names the exam on the students' sheets, where the seed must not stand."""
    heading: Heading
    seed: str
    paper: str
    two_sided: bool
    versions: Annotated[tuple[Version, ...], Meta(min_length=1)]
    origins: Mapping[str, Origin]
    """By card id."""
    media: Mapping[MediaName, bytes]
    sections: tuple[Section, ...] = ()
    """`Question.section` counts in these. A quiz without parts has none."""
    earlier: tuple[Version, ...] = ()
    """Versions that an earlier run printed and the latest did not. They may still be handed in."""
    bubbles: bool = False
    """Whether it is printed with answer sheets."""

    def own_id(self, question: Question) -> str:
        """The id that the author wrote on the card, or else ours."""
        return self.origins[question.card_id].pin or question.card_id

    def with_questions(self, change: Callable[[Version, Question], Question]) -> "Exam":
        """With `change` applied to each question, in the earlier versions too."""
        versions, earlier = (
            tuple(
                replace(each, questions=tuple(change(each, old) for old in each.questions)) for each in group
            )
            for group in (self.versions, self.earlier)
        )
        return replace(self, versions=versions, earlier=earlier)

    def pools(self) -> list[list[Question]]:
        """For each card, the different questions that the versions make of it."""
        pools: dict[str, dict[Question, None]] = {}
        for version in self.versions:
            for question in version.questions:
                pools.setdefault(question.card_id, {})[question] = None
        return [list(pool) for pool in pools.values()]

    def to_json(self) -> bytes:
        return msgspec.json.encode(self)

    @staticmethod
    def from_json(data: bytes, where: Location) -> "Exam":
        try:
            if msgspec.json.decode(data, type=_AnyFormat).format == FORMAT:
                exam = msgspec.json.decode(data, type=Exam)
                if _is_whole(exam):
                    return exam
                message = "this is not an exam as Cardwright saves it: a card, part or picture is missing"
            else:
                message = "this exam was saved by a newer Cardwright; upgrade to read it"
        except msgspec.DecodeError as failure:
            message = f"this is not an exam as Cardwright saves it: {failure}"
        raise InputError([error(where, message)])


def _is_whole(exam: Exam) -> bool:
    sections = range(len(exam.sections) or 1)
    return all(
        question.card_id in exam.origins and question.section in sections
        for version in (*exam.versions, *exam.earlier)
        for question in version.questions
    ) and all(name in exam.media for origin in exam.origins.values() for name in origin.media.values())


class _AnyFormat(Struct):
    format: int


def data_address(name: str, data: bytes) -> str:
    kind, suffix = "audio" if is_audio(name) else "image", name.rpartition(".")[2]
    return f"data:{kind}/{_SUBTYPES.get(suffix, suffix)};base64,{b64encode(data).decode()}"
