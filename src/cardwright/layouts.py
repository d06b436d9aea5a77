"""The files in `templates/`: ours, or the project's own of the same name."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from pathlib import Path
from traceback import walk_tb
from typing import TYPE_CHECKING, Any

from cardwright.files import RefusedFileError, digest, leads_outside, read_file, shown
from cardwright.model import InputError, Location, error

if TYPE_CHECKING:
    import jinja2

OUR_LAYOUTS = Path(import_module("cardwright.templates").__path__[0])
_MAX_BYTES = 20_000_000


class Layouts:
    """Renders layouts. Pass plain data only: a project's layout may be someone else's, so it is sandboxed."""

    def __init__(
        self, root: Path, filters: Mapping[str, Callable[..., Any]] | None = None, **syntax: Any
    ) -> None:
        self._root = root
        self._folder = root / "templates"
        self._filters = filters or {}
        self._syntax = syntax

    def render(self, name: str, /, **values: Any) -> str:
        try:
            return self._jinja.get_template(name).render(values)
        except InputError:
            raise
        except Exception as failure:  # A layout's expressions can raise anything.
            where = self._locate(name, failure)
            raise InputError([error(where, f"this layout fails: {failure}")]) from failure

    def state(self) -> list[tuple[str, str]]:
        """Changes whenever a layout may have changed, so it serves as a cache key."""
        theirs = [] if leads_outside(self._folder, self._root) else self._folder.rglob("*")
        contents = []
        for path in sorted([*OUR_LAYOUTS.iterdir(), *theirs]):
            try:
                contents.append((str(path), digest(self._read(path))))
            except OSError as failure:
                contents.append((str(path), str(failure)))
        return [*contents, (str(self._folder), str(self._folder.is_symlink()))]

    @cached_property
    def _jinja(self) -> "jinja2.Environment":
        from jinja2 import FunctionLoader, StrictUndefined, select_autoescape
        from jinja2.sandbox import ImmutableSandboxedEnvironment

        jinja = ImmutableSandboxedEnvironment(
            loader=FunctionLoader(self._load),
            autoescape=select_autoescape(["html"]),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            **self._syntax,
        )
        jinja.filters.update(self._filters)
        return jinja

    def _load(self, name: str) -> tuple[str, str, None] | None:
        from jinja2.loaders import split_template_path

        for folder in (self._folder, OUR_LAYOUTS):
            path = folder.joinpath(*split_template_path(name))
            try:
                with suppress(FileNotFoundError, NotADirectoryError):
                    return self._read(path).decode("utf-8-sig"), str(path), None
            except RefusedFileError as refusal:
                message = f"cannot use this layout: {refusal}; put a copy of the file here"
                raise InputError.at(shown(path), message) from refusal
        return None

    def _read(self, path: Path) -> bytes:
        path.lstat()  # A file that is absent is not refused, wherever its folder leads.
        return read_file(path, None if path.parent == OUR_LAYOUTS else self._root, _MAX_BYTES)

    def _locate(self, name: str, failure: Exception) -> Location:
        where = Location(f"templates/{name}")
        for frame, line in walk_tb(failure.__traceback__):
            path = Path(frame.f_code.co_filename)
            if path.is_relative_to(self._folder) or path.is_relative_to(OUR_LAYOUTS):
                where = Location(shown(path), line)
        return where
