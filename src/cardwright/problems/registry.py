"""Finds generators: built in, installed, or in a file that the user names. A deck cannot add one."""

import re
import sys
import types
from collections.abc import Iterable
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardwright.files import PathLike, read_file
from cardwright.model import InputError
from cardwright.problems.errors import ProblemError, describe_crash
from cardwright.settings import suggest

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from cardwright.problems.api import Generator

ENTRY_POINTS = "cardwright.generators"

_TOPICS = {
    "moments": ("correlated-sum", "jensen-gap"),
    "distributions": ("binomial", "poisson-tail", "gnp-degree"),
    "sampling": ("sampling-sd", "sample-size", "relu-bias"),
    "likelihood": ("bernoulli-mle", "gaussian-nll", "bce-loss"),
    "layers": ("layer-shapes", "forward-pass", "backpropagation"),
    "softmax": ("softmax-cross-entropy", "softmax-gradient", "double-softmax"),
    "logistic": ("sigmoid", "bce-gradient", "logistic-gradient", "irls-step"),
    "descent": ("gradient-step", "step-size", "steps-to-tolerance"),
    "quadratics": ("quadratic-minimizers",),
    "newton": ("newton-1d", "newton-2d"),
    "experiments": ("difference-se",),
}

BUILT_IN = {name: f"cardwright.generators.{topic}" for topic, names in _TOPICS.items() for name in names}
"""The module of each built-in generator, so that listing them imports none."""


class Generators:
    """The built-in generators, the installed ones, and those in `files`, which are run.

    Each is imported on first use. One from a file may replace another; an installed one may not.
    """

    def __init__(self, files: Iterable[PathLike] = ()) -> None:
        self._loaded: dict[str, Generator] = {}
        self._files = tuple(map(Path, files))
        for path in self._files:
            self._loaded |= _run_file(path)
        self._from_files = set(self._loaded)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads them afresh."""
        return Generators, (self._files,)

    def names(self) -> list[str]:
        return sorted({*BUILT_IN, *self._installed, *self._loaded})

    def __getitem__(self, name: str) -> "Generator":
        if name not in self._loaded:
            self._loaded[name] = self._import(name)
        return self._loaded[name]

    def is_cacheable(self, block: str) -> bool:
        """Whether a `numbers` block's variants follow from its text and seed alone.

        A generator that is not built in may read files, or anything else that changes between builds.
        """
        used = re.findall(r"(?m)^\s*use\b(?!\s*[=~,])\s*([^\s#]*)", block)
        return all(name in BUILT_IN and name not in self._from_files for name in used)

    @cached_property
    def _installed(self) -> dict[str, "EntryPoint"]:
        from importlib.metadata import entry_points  # Slow to load, and seldom needed.

        return {entry.name: entry for entry in entry_points(group=ENTRY_POINTS)}

    def _import(self, name: str) -> "Generator":
        if name in BUILT_IN:
            return _generators_in(vars(import_module(BUILT_IN[name])).values())[name]
        if name not in self._installed:
            raise ProblemError(
                f"unknown generator `{name}`; {suggest(name, self.names())} "
                "(load your own with `--generators FILE`)"
            )
        try:
            target = self._installed[name].load()
            found = _generators_in(
                vars(target).values() if isinstance(target, types.ModuleType) else [target]
            )
        except Exception as crash:
            raise ProblemError(f"the generator `{name}` does not load: {describe_crash(crash)}") from crash
        if name not in found:
            raise ProblemError(f"the entry point `{name}` must lead to a `Generator` class with that `name`")
        return found[name]


def _generators_in(objects: Iterable[object]) -> dict[str, "Generator"]:
    from cardwright.problems.api import Answer, Generator

    classes = [item for item in objects if isinstance(item, type) and issubclass(item, Generator)]
    found = {kind.name: kind() for kind in classes if kind.name}
    for name, generator in found.items():
        if {type(answer) for answer in generator.answers} != {Answer}:
            raise TypeError(f"in `{name}`, `answers` must be a tuple of `Answer`s")
    return found


def _run_file(path: Path) -> dict[str, "Generator"]:
    """Compiled from source each time, since cached bytecode misses two edits within a second."""
    try:
        code = read_file(path, within=None)
    except OSError as cause:
        raise InputError.at(
            path, f"cannot read these generators: {cause.strerror}; name a Python file"
        ) from cause
    module = types.ModuleType(f"cardwright_generators_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    try:
        exec(compile(code, path, "exec"), vars(module))
        found = _generators_in(vars(module).values())
    except Exception as crash:
        raise InputError.at(path, f"these generators do not load: {describe_crash(crash)}") from crash
    if not found:
        message = "no generator here; subclass `cardwright.problems.api.Generator` and give it a `name`"
        raise InputError.at(path, message)
    return found
