"""A quiz that its author sets out: parts, each with named cards and draws."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct

from cardwright.exam.options import MAX_QUESTIONS, Blanks, Filters, Options, Points, Problems, normalised
from cardwright.model import Diagnostic, Location, error, raise_on_error
from cardwright.settings import SettingsFile

_MILLIMETRES = {"mm": 1, "cm": 10, "in": 25.4, "": 0}
_MAX_SPACE = 200
_LENGTH = r"\A(?:0|([0-9]{1,3}(?:\.[0-9]+)?) ?(mm|cm|in))\Z"
_ASK_RULE = 'a list of cards and draws, such as ["bayes", { tag = "limits", count = 2 }]'


class Ask(Filters, frozen=True):
    """One entry of `ask`: a card by name, or a draw among those that pass the filters."""

    card: str = ""
    count: Annotated[int, Meta(ge=1, le=MAX_QUESTIONS)] = 0
    """0 stands for all."""
    points: Annotated[Points | None, Meta(description="a number from 0 to 1,000")] = None
    space: Annotated[str, Meta(pattern=_LENGTH, description='a length such as "9cm", "40mm" or "3in"')] = ""
    problems: Problems | None = None
    blanks: Blanks | None = None

    @property
    def millimetres(self) -> float | None:
        found = re.match(_LENGTH, self.space)
        return found and float(found[1] or 0) * _MILLIMETRES[found[2] or ""]

    def applied_to(self, options: Options) -> Options:
        return msgspec.structs.replace(
            options,
            points=options.points if self.points is None else {"": self.points},
            problems=self.problems or options.problems,
            blanks=self.blanks or options.blanks,
        )


class PartPlan(Struct, frozen=True):
    title: Annotated[str, Meta(max_length=200)] = ""
    instructions: Annotated[str, Meta(max_length=5000)] = ""
    keep_order: bool = False
    ask: Annotated[tuple[str | dict[str, Any], ...], Meta(description=_ASK_RULE)] = ()


class Entry(NamedTuple):
    ask: Ask
    section: int
    where: Location


class Plan(NamedTuple):
    parts: tuple[PartPlan, ...]
    entries: tuple[Entry, ...]
    """Empty if the quiz leaves the choice to us."""


def read_plan(options: Options) -> Plan:
    """An `ask` outside any part is a first part with no title."""
    tables = [{"ask": options.ask}] * bool(options.ask) + list(options.part)
    parts, entries, diagnostics, file = [], list[Entry](), list[Diagnostic](), options.file
    if tables and (options.questions or options.weakest):
        message = "`questions` and `weakest` do not go with `ask`; give each draw a `count`"
        diagnostics.append(error(file.locate("ask"), message))
    for section, written in enumerate(tables):
        if section or not options.ask:
            file = file.from_line(file.locate("part").line)
        table = normalised(written)
        if faults := list(file.validate(table, PartPlan)):
            diagnostics += faults
        elif not table.get("ask"):
            diagnostics.append(error(file.locate("part"), f"this part needs `ask`, {_ASK_RULE}"))
        else:
            parts.append(msgspec.convert(table, PartPlan))
            entries += _entries(parts[-1], section, file, diagnostics)
        if section or not options.ask:
            file = file.from_line(file.locate("part").line + 1)
    raise_on_error(diagnostics)
    return Plan(tuple(parts), tuple(entries))


def _entries(
    part: PartPlan, section: int, file: SettingsFile, diagnostics: list[Diagnostic]
) -> Iterator[Entry]:
    file = file.from_line(file.locate("ask").line)
    for written in part.ask:
        table = {"card": written} if isinstance(written, str) else normalised(written)
        if isinstance(written, dict) and "points" in written:
            table["points"] = written["points"]
        file = file.from_line(_line_of(table, file))
        if faults := list(file.validate(table, Ask)):
            diagnostics += faults
            continue
        entry = Entry(msgspec.convert(table, Ask), section, Location(file.shown, _line_of(table, file)))
        if entry.ask.card and not table.keys().isdisjoint(("count", *Filters.__struct_fields__)):
            message = "this names a card and also draws some; make two entries of it"
            diagnostics.append(error(entry.where, message))
        if (entry.ask.millimetres or 0) > _MAX_SPACE:
            diagnostics.append(error(entry.where, f"`space` can be at most {_MAX_SPACE // 10}cm"))
        yield entry


def _line_of(table: Mapping[str, Any], file: SettingsFile) -> int:
    """TOML's reader keeps no lines, so this goes by the entry's first text."""
    values = (each for value in table.values() for each in (value if isinstance(value, list) else [value]))
    text = next((value for value in values if isinstance(value, str)), "")
    found = re.search(rf"""["']{re.escape(text)}["']|\Z""", file.text)
    return file.text.count("\n", 0, found.start()) + 1 if found and found[0] else file.locate("ask").line
