"""Drawn variants of a generator, or of a problem in a file."""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from os import fspath
from os.path import exists
from typing import Any, NamedTuple

from cardwright.files import PathLike
from cardwright.model import (
    Card,
    Diagnostic,
    InputError,
    Location,
    Progress,
    Variant,
    error,
    no_progress,
    raise_on_error,
)
from cardwright.problems import Drawn, Generators
from cardwright.problems.errors import ProblemError
from cardwright.project.load import load
from cardwright.project.root import open_project
from cardwright.workers import in_parallel

DEFAULT_COUNT = 5
DEFAULT_SEED = "0"
VERIFY_COUNT = 1000


class VariantsResult(NamedTuple):
    variants: tuple[Variant, ...]
    warnings: tuple[Diagnostic, ...]


class Verification(NamedTuple):
    source: str
    verified: int
    """How many distinct variants were verified."""
    diagnostics: tuple[Diagnostic, ...]


def draw_variants(
    source: PathLike,
    count: int = DEFAULT_COUNT,
    seed: str | int = DEFAULT_SEED,
    fixed: Mapping[str, Any] | None = None,
    generators: Iterable[PathLike] = (),
    progress: Progress = no_progress,
) -> VariantsResult:
    """Draw up to `count` variants of a generator, of a file's first problem, or of `FILE:LINE`.

    `fixed` sets givens: to numbers, nested lists, or text such as `"2/3"`.
    `generators` are Python files to run.
    """
    drawn = _draw(fspath(source), Generators(generators), count, str(seed), fixed or {}, progress)
    return VariantsResult(drawn.variants, raise_on_error(drawn.diagnostics))


def verify_variants(
    sources: Iterable[PathLike] = (),
    count: int = VERIFY_COUNT,
    seed: str | int = DEFAULT_SEED,
    generators: Iterable[PathLike] = (),
    progress: Progress = no_progress,
) -> tuple[Verification, ...]:
    """Verify up to `count` variants of each source, or of every generator, on all cores."""
    loaded = Generators(generators)
    names = [fspath(source) for source in sources] or loaded.names()
    if len(names) == 1:
        return (_verify(names[0], loaded, count, str(seed), progress),)
    results = []
    for result in in_parallel(partial(_verify, generators=loaded, count=count, seed=str(seed)), names):
        results.append(result)
        progress("Verifying generators", len(results), len(names))
    return tuple(results)


def _verify(
    source: str, generators: Generators, count: int, seed: str, progress: Progress = no_progress
) -> Verification:
    try:
        drawn = _draw(source, generators, count, seed, {}, progress)
    except InputError as failure:
        drawn = Drawn((), failure.diagnostics)
    return Verification(source, sum(variant.verified for variant in drawn.variants), drawn.diagnostics)


def _draw(
    source: str, generators: Generators, count: int, seed: str, fixed: Mapping[str, Any], progress: Progress
) -> Drawn:
    from cardwright.problems.cards import Problem, draw_card
    from cardwright.problems.language.blocks import read_value

    try:
        values = {name: read_value(name, value) for name, value in fixed.items()}
        if source not in generators.names() and (exists(source) or re.search(r"[./\\:]", source)):  # noqa: PTH110
            return draw_card(_find_problem(source), generators, count, seed, values, progress)
        generator = generators[source]
    except ProblemError as failure:
        return Drawn((), (error(Location(source), failure.message),))
    return Problem(generator, generator.answers).draw(count, seed, values, progress)


def _find_problem(source: str) -> Card:
    at_line = None if exists(source) else re.fullmatch(r"(.+):(\d{1,9})", source)  # noqa: PTH110
    path, line = (at_line[1], int(at_line[2])) if at_line else (source, 0)
    loaded = load(open_project(path))
    cards, diagnostics = loaded.cards, loaded.diagnostics
    problems = [card for card in cards if card.numbers]
    chosen = [card for card in cards if card.location.line <= line][-1:] if line else problems
    if chosen and chosen[0].numbers:
        return chosen[0]
    starts = ", ".join(str(card.location.line) for card in problems)
    advice = (
        f"its problems start on lines {starts}" if problems else "a problem is a card with a `numbers` block"
    )
    raise InputError([*diagnostics, error(Location(path, line), f"there is no problem here; {advice}")])
