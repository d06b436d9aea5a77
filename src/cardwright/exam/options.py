"""What quiz is wanted. The caller's options override a saved quiz, which overrides the defaults."""

import datetime
import os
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
Points = Annotated[int, Meta(ge=0, le=MAX_POINTS)] | Annotated[float, Meta(ge=0, le=MAX_POINTS)]
_POINTS_RULE = f"a number from 0 to {MAX_POINTS:,}, or a table of such by kind"
_ANY_KIND = ""
_SEEDS = range(10**10, 10**11)  # Too many to try them all, and short enough for a spreadsheet to keep.


class Filters(Struct, frozen=True):
    deck: tuple[str, ...] = ()
    tag: tuple[str, ...] = ()
    section: tuple[str, ...] = ()
    kind: tuple[KindName, ...] = ()


class Options(Filters, frozen=True):
    """Each field is an option of `make_quiz`, a key of a saved quiz and, but for `part`, a flag."""

    file: SettingsFile = SettingsFile(OPTIONS.file)
    """Where `ask` and `part` stand. It is no option."""
    ask: Annotated[tuple[Any, ...], Meta(description="a list of cards and draws")] = ()
    part: Annotated[tuple[dict[str, Any], ...], Meta(description="tables such as [[quiz.NAME.part]]")] = ()
    roster: str = ""
    spares: Annotated[int, Meta(ge=0, le=MAX_VERSIONS)] = 0
    solutions: bool = True
    two_way_prompt: Annotated[str, Meta(max_length=200)] = "Give the matching term or meaning:"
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
    points: Annotated[dict[str, Points], Meta(description=_POINTS_RULE)] = {}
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
    table = normalised({key: value for key, value in given.items() if value is not None})
    file = SettingsFile(OPTIONS.file)
    diagnostics = list(_validate(table, file))
    if saved is not None:
        saved_table, saved_file = _saved_table(settings, saved)
        diagnostics += _validate(saved_table, saved_file)
        if "ask" in table or "part" in table:
            saved_table = {key: saved_table[key] for key in saved_table.keys() - {"ask", "part", "questions"}}
        else:
            file = saved_file
        table = saved_table | table
    raise_on_error(diagnostics)
    seed = table.get("seed", saved) or str(_SEEDS[secrets.randbelow(len(_SEEDS))])
    return msgspec.structs.replace(msgspec.convert(table, Options), seed=seed, file=file)


def _saved_table(settings: Settings, name: str) -> tuple[dict[str, Any], SettingsFile]:
    names = [key for key, table in settings.quiz.items() if isinstance(table, dict)]
    if name not in names:
        remedy = suggest(name, names) if names else f"add a table [quiz.{name}]"
        raise_on_error([error(Location(settings.file.shown), f"no quiz is saved as `{name}`; {remedy}")])
    return normalised(settings.quiz[name]), settings.file.from_line(settings.file.locate(name).line)


def normalised(table: Mapping[str, Any]) -> dict[str, Any]:
    """Accepts each value in the forms in which people write it."""
    found = {}
    for written, value in table.items():
        match key := written.replace("-", "_"), value:
            case "deck" | "tag" | "section" | "kind" | "ask", str() | tuple():
                value = [value] if isinstance(value, str) else list(value)
            case "roster", os.PathLike():
                value = os.fspath(value)
            case "points", _ if not isinstance(value, dict):
                value = {_ANY_KIND: value}
            case (
                "seed" | "title" | "course" | "date" | "instructions" | "card" | "space",
                int() | datetime.date(),
            ):
                value = value if isinstance(value, bool) else str(value)
            case "format" | "paper" | "problems" | "blanks", str():
                value = value.lower()
        found[key] = value
    return found


def _validate(table: Mapping[str, Any], file: SettingsFile) -> Iterator[Diagnostic]:
    yield from file.validate(table, Options)
    kinds = list(get_args(KindName))
    for kind in table.get("points", ()):
        if kind not in (*kinds, _ANY_KIND):
            message = f"`points` names no kind of card with `{kind}`; {suggest(str(kind), kinds)}"
            yield error(file.locate("points"), message)
