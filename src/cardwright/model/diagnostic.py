"""Messages about the input, each with the file and line that it concerns."""

from collections.abc import Iterable
from enum import StrEnum
from pathlib import PurePath
from typing import NamedTuple, Self


class Location(NamedTuple):
    file: str
    """The path as the user would type it."""
    line: int = 0
    """From 1; 0 means the whole file."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


class Diagnostic(NamedTuple):
    severity: Severity
    location: Location
    message: str
    """The cause, then the remedy."""

    def __str__(self) -> str:
        return f"{self.location}: {self.severity}: {self.message}"


def error(location: Location, message: str) -> Diagnostic:
    return Diagnostic(Severity.ERROR, location, message)


def warning(location: Location, message: str) -> Diagnostic:
    return Diagnostic(Severity.WARNING, location, message)


def excerpt(text: str, length: int = 60) -> str:
    """The start of `text` on one line, for messages."""
    line = " ".join(text[: 4 * length].split())
    return line if len(line) <= length else f"{line[: length - 1]}…"


class InputError(Exception):
    """The input has errors. `diagnostics` holds all of them, and the warnings found with them."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    @classmethod
    def at(cls, file: PurePath | str, message: str, line: int = 0) -> Self:
        """With just one error."""
        return cls([error(Location(str(file), line), message)])

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def in_order(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """Each message once, by file and line."""
    return tuple(sorted(dict.fromkeys(diagnostics), key=lambda found: found.location))


def raise_on_error(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """Return the warnings in order, unless there is an error among them."""
    ordered = in_order(diagnostics)
    if any(found.severity is Severity.ERROR for found in ordered):
        raise InputError(ordered)
    return ordered
