"""The arguments and output that several commands have in common."""

import argparse
import json
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from cardwright.model import Diagnostic, Progress, no_progress
from cardwright.outputs import DEFAULT_OUT
from cardwright.project.root import DEFAULT_SOURCES

LISTED = 10
_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1


def add_paths(parser: argparse.ArgumentParser, meaning: str = "files or folders") -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help=f"{meaning} (default: {DEFAULT_SOURCES})")


def add_out(parser: argparse.ArgumentParser, meaning: str = "the output folder") -> None:
    parser.add_argument(
        "--out", default=DEFAULT_OUT, metavar="DIR", help=f"{meaning} (default: {DEFAULT_OUT})"
    )


def add_lock(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lock", metavar="FILE", help="the lock file (default: cardwright.lock at the project root)"
    )


def add_generators(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--generators",
        action="append",
        default=[],
        metavar="FILE",
        help="run this Python file to load its generators",
    )


def add_anki(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--anki", metavar="DIR", help="Anki's data folder (default: its usual place)")
    parser.add_argument("--profile", metavar="NAME", help="the profile in Anki, if it has several")


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def positive(text: str) -> int:
    """An argument type."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def shortened(lines: list[str], total: int = 0) -> list[str]:
    """The start of a long list. `total` is its length, if `lines` are only its first ones."""
    total = total or len(lines)
    return lines if total <= LISTED + 1 else [*lines[:LISTED], f"  … and {total - LISTED:,} more"]


def print_json(value: object) -> None:
    print(json.dumps(value))


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    sys.stderr.write("".join(f"{found}\n" for found in diagnostics))


@contextmanager
def progress_line() -> Iterator[Progress]:
    """One self-erasing line on a terminal once work has taken a while; nothing in a pipe."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    due, width = time.monotonic() + _QUIET_SECONDS, 0

    def draw(task: str, done: int, total: int) -> None:
        nonlocal due, width
        if time.monotonic() >= due:
            line = f"{task}: {done:,} of {total:,}"
            due, width = time.monotonic() + _REDRAW_SECONDS, max(width, len(line))
            print(f"\r{line:{width}}", end="", file=sys.stderr, flush=True)

    try:
        yield draw
    finally:
        if width:
            print(f"\r{'':{width}}\r", end="", file=sys.stderr, flush=True)
