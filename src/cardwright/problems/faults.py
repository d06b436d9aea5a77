"""What can go wrong in a problem. Light enough to import without sympy."""

_NOT_THE_AUTHORS = ("cardwright.problems", "importlib", "mpmath", "numpy", "sympy", "fractions", "pathlib")


class ProblemError(Exception):
    """A fault for the author to mend. `line` counts from 0 within the `numbers` block."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.line = line


class Rejected(ProblemError):
    """These numbers do not meet a requirement; others may."""


class CheckFailed(ProblemError):
    """The second route disagrees with an answer."""


def describe_crash(crash: BaseException) -> str:
    """An exception in a Python generator, with the last line of it that ran, instead of a traceback."""
    import traceback

    frames = [
        f" ({frame.f_code.co_filename}:{line})"
        for frame, line in traceback.walk_tb(crash.__traceback__)
        if not frame.f_globals.get("__name__", "").startswith(_NOT_THE_AUTHORS)
    ]
    return f"{type(crash).__name__}: {crash}{frames[-1] if frames else ''}"
