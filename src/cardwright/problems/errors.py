"""What can go wrong in a problem. Light enough to import without sympy."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager

_NOT_THE_AUTHORS = ("cardwright.problems", "contextlib", "fractions", "importlib", "mpmath", "numpy", "sympy")


class ProblemError(Exception):
    """An error for the author to mend. `line` counts from 0 within the `numbers` block."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.line = line

    def __str__(self) -> str:
        return self.message


class Rejected(ProblemError):
    """These numbers do not meet a requirement; others may."""


class Undefined(ProblemError):
    """With these numbers there is no real result of a usable size."""


class CheckFailed(ProblemError):
    """The second route disagrees with an answer."""


class Unsure(ProblemError):
    """A numerical method cannot be trusted here, so its check neither passes nor fails."""


class TooFewDigits(Unsure):
    """The method may succeed with more digits."""


class TooMuchWork(ProblemError):
    """The problem has used up its steps."""


@contextmanager
def on_line(line: int) -> Iterator[None]:
    try:
        yield
    except ProblemError as error:
        if error.line is None:
            error.line = line
        raise


def describe_crash(crash: BaseException) -> str:
    """An exception in a Python generator, with the last line of it that ran, instead of a traceback."""
    places = [
        f" ({frame.f_code.co_filename}:{line})"
        for frame, line in traceback.walk_tb(crash.__traceback__)
        if not frame.f_globals.get("__name__", "").startswith(_NOT_THE_AUTHORS)
    ]
    return f"{type(crash).__name__}: {crash}{places[-1] if places else ''}"
