"""What quiz is wanted: the defaults, under a saved quiz, under the caller's options."""

import datetime
import secrets
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from cardwright.model import Diagnostic, Kind, Location, error, raise_on_error
from cardwright.settings import Settings, SettingsFile, suggest

DEFAULT_QUESTIONS = 20
MAX_QUESTIONS = 500
MAX_VERSIONS = 1000
MAX_POINTS = 1000
KINDS = tuple(kind.value for kind in Kind)
FILTERS = ("deck", "tag", "section", "kind")
CHOICES = {
    "kind": KINDS,
    "format": ("pdf", "html", "cards"),
    "paper": ("a4", "letter"),
    "problems": ("auto", "open", "choice"),
    "blanks": ("one", "all"),
}
OPTIONS = Location("quiz")
"""Where a fault is said to be when it lies in no file."""

_ANY_KIND = ""
_RANGES = {"questions": MAX_QUESTIONS, "versions": MAX_VERSIONS}
_LENGTHS = {"seed": 40, "title": 200, "course": 200, "date": 100, "instructions": 5000}


class Plan(NamedTuple):
    """Each field is an option of `make_quiz`, a key of a saved quiz and a flag of the command."""

    deck: tuple[str, ...] = ()
    tag: tuple[str, ...] = ()
    section: tuple[str, ...] = ()
    kind: tuple[str, ...] = ()
    questions: int = 0
    """Like `versions`, 0 leaves it to the format."""
    versions: int = 0
    seed: str = ""
    format: str = "pdf"
    title: str = ""
    course: str = ""
    date: str = ""
    instructions: str = ""
    points: Mapping[str, float] = MappingProxyType({})
    paper: str = "a4"
    two_sided: bool = False
    problems: str = "auto"
    blanks: str = "one"
    vary_questions: bool = False
    keep_order: bool = False

    def points_for(self, kind: Kind) -> float:
        return self.points.get(kind, self.points.get(_ANY_KIND, 1))


_TYPES = {key: type(default) for key, default in Plan._field_defaults.items()}
_TYPES |= dict.fromkeys(FILTERS, list) | {"points": dict}


def make_plan(settings: Settings, saved: str | None, options: Mapping[str, Any]) -> Plan:
    """A saved quiz stays the same from run to run; any other gets a new seed unless it is given one."""
    given = _tidy({key: value for key, value in options.items() if value is not None})
    faults = list(_faults(given, SettingsFile(OPTIONS.file)))
    if saved is not None:
        table, file = _saved_table(settings, saved)
        faults += _faults(table, file)
        given = {"seed": saved} | table | given
    raise_on_error(faults)
    given["seed"] = given.get("seed") or str(10_000 + secrets.randbelow(90_000))
    given |= {key: tuple(given.get(key, ())) for key in FILTERS}
    return Plan(**given)


def _saved_table(settings: Settings, name: str) -> tuple[dict[str, Any], SettingsFile]:
    names = [key for key, table in settings.quiz.items() if isinstance(table, dict)]
    if name not in names:
        remedy = suggest(name, names) if names else f"add a table [quiz.{name}]"
        raise_on_error([error(Location(settings.file.shown), f"no quiz is saved as `{name}`; {remedy}")])
    # Other quizzes have the same keys, so the search for a key's line starts at this one's heading.
    above = max(settings.file.locate(name).line - 1, 0)
    text = "\n" * above + settings.file.text.split("\n", above)[-1]
    return _tidy(settings.quiz[name]), settings.file._replace(text=text)


def _tidy(table: Mapping[str, Any]) -> dict[str, Any]:
    """Accept each value in the forms in which people write it."""
    tidied = {}
    for written, value in table.items():
        key = written.replace("-", "_")
        if key in FILTERS and isinstance(value, str | tuple | list):
            value = [value] if isinstance(value, str) else list(value)
        elif key == "points" and not isinstance(value, dict):
            value = {_ANY_KIND: value}
        elif key in _LENGTHS and (type(value) is int or isinstance(value, datetime.date)):
            value = str(value)
        elif key in CHOICES and isinstance(value, str):
            value = value.lower()
        tidied[key] = value
    return tidied


def _faults(table: Mapping[str, Any], file: SettingsFile) -> Iterator[Diagnostic]:
    for key, value in table.items():
        where = max(file.locate(key), file.locate(key.replace("_", "-")))
        if wrong_type := file.check_table({key: value}, _TYPES):
            yield wrong_type[0]._replace(location=where)
        else:
            yield from (error(where, message) for message in _objections(key, value))


def _objections(key: str, value: Any) -> Iterator[str]:
    if key in CHOICES:
        for word in value if isinstance(value, list) else [value]:
            if word not in CHOICES[key]:
                yield f"`{key}` cannot be `{word}`; {suggest(word, list(CHOICES[key]))}"
    elif key in _RANGES and not 1 <= value <= _RANGES[key]:
        yield f"`{key}` must be from 1 to {_RANGES[key]:,}"
    elif key in _LENGTHS and len(value) > _LENGTHS[key]:
        yield f"`{key}` is longer than {_LENGTHS[key]:,} characters; shorten it"
    elif key == "points":
        for kind, points in value.items():
            if kind not in (*KINDS, _ANY_KIND):
                yield f"`points` names no kind of card with `{kind}`; {suggest(kind, list(KINDS))}"
            if type(points) not in (int, float) or not 0 <= points <= MAX_POINTS:
                yield f"`points` must be a number from 0 to {MAX_POINTS:,}, or a table of such by kind"
