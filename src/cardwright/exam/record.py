"""The exam as plain data. It holds all that is needed to print it, whatever becomes of the notes."""

from base64 import b64encode
from collections.abc import Mapping
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from cardwright.markup.media import is_audio
from cardwright.model import InputError, Kind, Location, error
from cardwright.model.question import Question

FORMAT = 1
_SUBTYPES = {"svg": "svg+xml", "mp3": "mpeg", "m4a": "mp4", "oga": "ogg", "opus": "ogg"}

MediaName = Annotated[str, Meta(pattern=r"\A[0-9a-f]+\.[a-z0-9]+\Z")]
"""A digest of the content, and the suffix of its true format. It is safe as a file name and in HTML."""


class Origin(Struct, frozen=True, omit_defaults=True):
    """What the questions made from one card have in common."""

    location: Location
    kind: Kind = Kind.BASIC
    source: str = ""
    pin: str = ""
    topic: str = ""
    """The heading above the card, as Markdown."""
    macros: str = ""
    media: Mapping[str, MediaName] = {}
    """For each picture or sound as the card names it, its name in `Exam.media`."""
    size: int = 0
    """Of its largest question, as `limits` counts it."""


class Heading(Struct, frozen=True):
    title: str
    course: str
    date: str
    instructions: str
    """Markdown."""
    origin: Origin
    """Of the instructions."""


class Version(Struct, frozen=True):
    number: int
    questions: tuple[Question, ...]


class Exam(Struct, frozen=True):
    format: int
    heading: Heading
    seed: str
    paper: str
    two_sided: bool
    versions: tuple[Version, ...]
    origins: Mapping[str, Origin]
    """By card id."""
    media: Mapping[MediaName, bytes]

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
                return msgspec.json.decode(data, type=Exam)
            message = "this exam was saved by a newer Cardwright; upgrade to read it"
        except msgspec.DecodeError as failure:
            message = f"this is not an exam as Cardwright saves it: {failure}"
        raise InputError([error(where, message)])


class _AnyFormat(Struct):
    format: int


def data_address(name: str, data: bytes) -> str:
    kind, suffix = "audio" if is_audio(name) else "image", name.rpartition(".")[2]
    return f"data:{kind}/{_SUBTYPES.get(suffix, suffix)};base64,{b64encode(data).decode()}"
