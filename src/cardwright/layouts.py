"""The files in `templates/`: ours, or the project's own of the same name."""

from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path
from traceback import walk_tb
from typing import Any

from cardwright.model import InputError, Location, error
from cardwright.project import shown


def layout_folders(root: Path) -> list[Path]:
    """Where to look for a layout, in order."""
    return [root / "templates", Path(import_module("cardwright.templates").__path__[0])]


class Layouts:
    """Renders layouts. Pass plain data only: a project's layout may be someone else's, so it is sandboxed."""

    def __init__(
        self, root: Path, filters: Mapping[str, Callable[..., Any]] | None = None, **syntax: Any
    ) -> None:
        from jinja2 import FileSystemLoader, StrictUndefined, select_autoescape
        from jinja2.sandbox import ImmutableSandboxedEnvironment

        self._folders = layout_folders(root)
        self._jinja = ImmutableSandboxedEnvironment(
            loader=FileSystemLoader(self._folders, encoding="utf-8-sig"),
            autoescape=select_autoescape(["html"]),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            **syntax,
        )
        self._jinja.filters.update(filters or {})

    def render(self, name: str, /, **values: Any) -> str:
        try:
            return self._jinja.get_template(name).render(values)
        except Exception as fault:  # A layout's expressions can raise anything.
            raise InputError([error(self._locate(name, fault), f"this layout fails: {fault}")]) from fault

    def _locate(self, name: str, fault: Exception) -> Location:
        where = Location(f"templates/{name}")
        for frame, line in walk_tb(fault.__traceback__):
            path = Path(frame.f_code.co_filename)
            if any(path.is_relative_to(folder) for folder in self._folders):
                where = Location(shown(path), line)
        return where
