"""What quiz is wanted. The caller's options override a saved quiz, which overrides the defaults."""

import datetime
import secrets
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from cardwright.model import Diagnostic, Kind, Location, error, raise_on_error
from cardwright.settings import Settings, SettingsFile, suggest

DEFAULT_QUESTIONS = 20
MAX_QUESTIONS = 500
MAX_VERSIONS = 1000
MAX_POINTS = 1000
OPTIONS = Location("quiz")
"""The location of a diagnostic that concerns no file."""

KindName = Literal["basic", "two-way", "cloze", "choice", "problem"]
Format = Literal["pdf", "html", "cards", "moodle", "qti"]
Paper = Literal["a4", "letter"]
Problems = Literal["auto", "open", "choice"]
Blanks = Literal["one", "all"]
_Points = Annotated[int, Meta(ge=0, le=MAX_POINTS)] | Annotated[float, Meta(ge=0, le=MAX_POINTS)]
_POINTS_RULE = f"a number from 0 to {MAX_POINTS:,}, or a table of such by kind"
_ANY_KIND = ""


class Options(Struct, frozen=True):
    """Each field is an option of `make_quiz`, a key of a saved quiz and a flag of the command."""

    deck: tuple[str, ...] = ()
    tag: tuple[str, ...] = ()
    section: tuple[str, ...] = ()
    kind: tuple[KindName, ...] = ()
    weakest: bool = False
    questions: Annotated[int, Meta(ge=1, le=MAX_QUESTIONS)] = 0
    """Here and in `versions`, 0 stands for the format's own default."""
    versions: Annotated[int, Meta(ge=1, le=MAX_VERSIONS)] = 0
    seed: Annotated[str, Meta(max_length=40)] = ""
    format: Format = "pdf"
    title: Annotated[str, Meta(max_length=200)] = ""
    course: Annotated[str, Meta(max_length=200)] = ""
    date: Annotated[str, Meta(max_length=100)] = ""
    instructions: Annotated[str, Meta(max_length=5000)] = ""
    points: Annotated[dict[str, _Points], Meta(description=_POINTS_RULE)] = {}
    paper: Paper = "a4"
    two_sided: bool = False
    bubbles: bool = False
    problems: Problems = "auto"
    blanks: Blanks = "one"
    vary_questions: bool = False
    keep_order: bool = False

    def points_for(self, kind: Kind, otherwise: float = 1) -> float:
        return self.points.get(kind, self.points.get(_ANY_KIND, otherwise))


def read_options(settings: Settings, saved: str | None, given: Mapping[str, Any]) -> Options:
    """A saved quiz stays the same from run to run; any other gets a new seed unless it is given one."""
    table = _normalised({key: value for key, value in given.items() if value is not None})
    diagnostics = list(_validate(table, SettingsFile(OPTIONS.file)))
    if saved is not None:
        saved_table, file = _saved_table(settings, saved)
        diagnostics += _validate(saved_table, file)
        table = saved_table | table
    raise_on_error(diagnostics)
    seed = table.get("seed", saved) or str(10_000 + secrets.randbelow(90_000))
    return msgspec.structs.replace(msgspec.convert(table, Options), seed=seed)


def _saved_table(settings: Settings, name: str) -> tuple[dict[str, Any], SettingsFile]:
    names = [key for key, table in settings.quiz.items() if isinstance(table, dict)]
    if name not in names:
        remedy = suggest(name, names) if names else f"add a table [quiz.{name}]"
        raise_on_error([error(Location(settings.file.shown), f"no quiz is saved as `{name}`; {remedy}")])
    # Other quizzes have the same keys, so the search for a key's line starts at this one's heading.
    above = max(settings.file.locate(name).line - 1, 0)
    text = "\n" * above + settings.file.text.split("\n", above)[-1]
    return _normalised(settings.quiz[name]), settings.file._replace(text=text)


def _normalised(table: Mapping[str, Any]) -> dict[str, Any]:
    """Accepts each value in the forms in which people write it."""
    normalised = {}
    for written, value in table.items():
        match key := written.replace("-", "_"), value:
            case "deck" | "tag" | "section" | "kind", str() | tuple():
                value = [value] if isinstance(value, str) else list(value)
            case "points", _ if not isinstance(value, dict):
                value = {_ANY_KIND: value}
            case "seed" | "title" | "course" | "date" | "instructions", int() | datetime.date():
                value = value if isinstance(value, bool) else str(value)
            case "format" | "paper" | "problems" | "blanks", str():
                value = value.lower()
        normalised[key] = value
    return normalised


def _validate(table: Mapping[str, Any], file: SettingsFile) -> Iterator[Diagnostic]:
    yield from file.validate(table, Options)
    kinds = list(get_args(KindName))
    for kind in table.get("points", ()):
        if kind not in (*kinds, _ANY_KIND):
            message = f"`points` names no kind of card with `{kind}`; {suggest(str(kind), kinds)}"
            yield error(file.locate("points"), message)
