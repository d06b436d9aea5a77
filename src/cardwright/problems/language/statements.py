"""Splits a `numbers` block into its statements."""

import re
from collections.abc import Iterator, Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import Any, NamedTuple

from cardwright.problems.api import Answer
from cardwright.problems.errors import ProblemError
from cardwright.problems.language.options import split_options
from cardwright.problems.language.syntax import STRING
from cardwright.problems.placeholders import NAME
from cardwright.settings import suggest

MAX_LENGTH = 20_000


class StatementKind(StrEnum):
    USE = "use"
    SYMBOLS = "symbols"
    DRAW = "~"
    STEP = "="
    REQUIRE = "require"
    ANSWER = "answer"
    CHECK = "check"
    MISTAKE = "mistake"


class Line(NamedTuple):
    number: int
    """From 0."""
    code: str
    comment: str


class Statement(NamedTuple):
    line: Line
    kind: StatementKind
    names: tuple[str, ...]
    formula: str
    options: Mapping[str, Any] = MappingProxyType({})
    """The fields of an `Answer` that the line sets."""
    parameters: tuple[str, ...] = ()
    """The symbols in `f(x, y) = …`."""


_CODE = re.compile(rf"(?:{STRING}|[^#])*+")
_DEFINITION = re.compile(rf"({NAME}(?:\s*+,\s*+{NAME})*+)\s*+(~|=(?!=))(.*)", re.DOTALL)
_COMMAND = re.compile(rf"({NAME})(.*)", re.DOTALL)
_NAMES = rf"{NAME}(?:[ ,]++{NAME})*+"
_NAMED = re.compile(rf"({NAME})(?:\( ?({_NAMES}) ?\))?\s*+(?:=(?!=)(.*))?", re.DOTALL)
_COMMANDS = [kind for kind in StatementKind if kind.isalpha()]


def lines_of(block: str) -> Iterator[Line]:
    """A statement runs on while a bracket is open."""
    if len(block) > MAX_LENGTH:
        raise ProblemError(f"a `numbers` block can hold at most {MAX_LENGTH:,} characters")
    start, code, comment, open_brackets = 0, "", "", 0
    for number, text in enumerate(block.split("\n")):
        piece = _CODE.findall(text)[0]
        start, code = start if code else number, f"{code} {piece}".strip()
        comment = f"{comment} {text[len(piece) + 1 :].strip()}".strip() if code else ""
        bare = re.sub(STRING, "", piece)
        open_brackets += sum(map(bare.count, "([")) - sum(map(bare.count, ")]"))
        if code and open_brackets <= 0:
            yield Line(start, " ".join(code.split()), comment)
            code, comment, open_brackets = "", "", 0
    if code:
        raise ProblemError("a bracket that opens here is never closed", start)


def read_statement(line: Line) -> Statement:
    if found := _DEFINITION.fullmatch(line.code):
        return Statement(line, StatementKind(found[2]), tuple(re.findall(NAME, found[1])), found[3])
    found = _COMMAND.fullmatch(line.code)
    word, rest = (found[1], found[2].strip()) if found else ("", "")
    if word in ("import", "from"):
        raise ProblemError("a deck cannot import or run code; the usual functions are built in")
    if word not in _COMMANDS and (found := _NAMED.fullmatch(line.code)) and found[3]:
        return _named(line, StatementKind.STEP, found, {})
    if word not in _COMMANDS:
        advice = suggest(word, list(map(str, _COMMANDS)))
        raise ProblemError(f"a line is `name ~ draw`, `name = formula`, or starts with a keyword; {advice}")
    kind = StatementKind(word)
    if kind is StatementKind.SYMBOLS:
        if not re.fullmatch(_NAMES, rest):
            raise ProblemError("write `symbols x`, or `symbols x, y`")
        return Statement(line, kind, tuple(re.findall(NAME, rest)), "")
    if kind not in (StatementKind.ANSWER, StatementKind.MISTAKE):
        return Statement(line, kind, (), rest)
    rest, options = split_options(rest)
    if not (found := _NAMED.fullmatch(rest)):
        raise ProblemError(f"write `{kind} name = formula`")
    return _named(line, kind, found, options)


def _named(line: Line, kind: StatementKind, found: re.Match[str], options: Mapping[str, Any]) -> Statement:
    return Statement(
        line, kind, (found[1],), found[3] or "", options, tuple(re.findall(NAME, found[2] or ""))
    )


def restyled(answer: Answer, statement: Statement) -> Answer:
    """With the label and the options that an `answer` line gives it."""
    return answer._replace(label=statement.line.comment or answer.label, **statement.options)
