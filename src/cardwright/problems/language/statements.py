"""Splits a `numbers` block into its statements."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from cardwright.problems.api import Answer
from cardwright.problems.errors import ProblemError
from cardwright.problems.language.syntax import STRING
from cardwright.problems.placeholders import NAME
from cardwright.problems.printing import MAX_DIGITS
from cardwright.settings import suggest

MAX_LENGTH = 20_000


class StatementKind(StrEnum):
    USE = "use"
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
    precision: str = ""


_CODE = re.compile(rf"(?:{STRING}|[^#])*+")
_DEFINITION = re.compile(rf"({NAME}(?:\s*+,\s*+{NAME})*+)\s*+(~|=(?!=))(.*)", re.DOTALL)
_COMMAND = re.compile(rf"({NAME})(.*)", re.DOTALL)
_NAMED = re.compile(rf"({NAME})\s*+(?:=(?!=)(.*))?", re.DOTALL)
_PRECISION = re.compile(
    r"\s(to \d{1,3} (?:significant )?(?:digits?|figures?)|to \d{1,3} (?:decimal places?|decimals?|places?)"
    r"|as (?:a )?fraction|exactly)$"
)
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
    if word not in _COMMANDS and re.match(r"\([^=]*\) ?=", rest):
        raise ProblemError(f"name a formula without its variables, as in `{word} = a * x^2`")
    if word not in _COMMANDS:
        advice = suggest(word, list(map(str, _COMMANDS)))
        raise ProblemError(f"a line is `name ~ draw`, `name = formula`, or starts with a keyword; {advice}")
    kind, precision = StatementKind(word), ""
    if kind not in (StatementKind.ANSWER, StatementKind.MISTAKE):
        return Statement(line, kind, (), rest)
    if kind is StatementKind.ANSWER and (found := _PRECISION.search(rest)):
        rest, precision = rest[: found.start()].rstrip(", "), found[1]
    if not (found := _NAMED.fullmatch(rest)):
        raise ProblemError(f"write `{kind} name = formula`")
    return Statement(line, kind, (found[1],), found[2] or "", precision)


def restyled(answer: Answer, statement: Statement) -> Answer:
    """With the label and precision that an `answer` line gives it."""
    answer = answer._replace(label=statement.line.comment or answer.label)
    if not statement.precision:
        return answer
    if not statement.precision.startswith("to "):
        return answer._replace(digits=None, places=None, exact=True)
    count = int(statement.precision.split()[1])
    significant = "digit" in statement.precision or "figure" in statement.precision
    if not significant <= count <= MAX_DIGITS:
        raise ProblemError(f"the precision must be from {significant:d} to {MAX_DIGITS}")
    return answer._replace(
        digits=count if significant else None, places=None if significant else count, exact=False
    )
