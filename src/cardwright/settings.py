"""The optional `cardwright.toml`."""

import re
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from cardwright.model import Diagnostic, Location, error, raise_on_error

FILE_NAME = "cardwright.toml"
MAX_VARIANTS = 1000
_SINGLE_QUOTES = "put text that holds backslashes in single quotes"
_EMPTY: Mapping[str, Any] = MappingProxyType({})
_TYPE_NAMES = {str: "text in quotes", int: "a whole number", bool: "true or false", list: "a list of text"}


class SettingsFile(NamedTuple):
    """Knows where each key stands, so that whoever finds fault with a value can point at it."""

    shown: str = FILE_NAME
    text: str = ""

    def locate(self, key: str) -> Location:
        found = re.search(
            rf"""(?m)^(?:[^#\n]*?[\[.{{,])??[ \t]*+["']?{re.escape(key)}["']?[ \t]*+[=\].]""", self.text
        )
        return Location(self.shown, self.text.count("\n", 0, found.start()) + 1 if found else 0)

    def check_table(self, table: Mapping[str, Any], types: Mapping[str, type]) -> list[Diagnostic]:
        """Report the keys that are unknown or hold the wrong type. A `list` must hold text."""
        faults = []
        for key, value in table.items():
            if key not in types:
                faults.append(
                    error(self.locate(key), f"unknown setting `{key}`; {suggest(key, list(types))}")
                )
            elif type(value) is not types[key] or (
                isinstance(value, list) and not all(isinstance(item, str) for item in value)
            ):
                faults.append(
                    error(self.locate(key), f"`{key}` must be {_TYPE_NAMES.get(types[key], 'a table')}")
                )
        return faults


class Settings(NamedTuple):
    file: SettingsFile = SettingsFile()
    encoding: str = "utf-8"
    exclude: tuple[str, ...] = ()
    syntaxes: tuple[str, ...] = ()
    """Ambiguous syntaxes to read without evidence in the file."""
    markers: Mapping[str, Any] = _EMPTY
    macros: str = ""
    variants: int = 50
    quiz: Mapping[str, Any] = _EMPTY


_TYPES: dict[str, type] = {
    "encoding": str,
    "exclude": list,
    "syntaxes": list,
    "markers": dict,
    "macros": str,
    "variants": int,
    "quiz": dict,
}


def suggest(name: str, known: list[str]) -> str:
    """The remedy for a name that is not among `known`."""
    from difflib import get_close_matches

    close = get_close_matches(name, known, n=1)
    return f"did you mean `{close[0]}`?" if close else f"choose from: {', '.join(sorted(known))}"


def load_settings(path: Path, shown: str) -> Settings:
    if not path.exists():
        return Settings()
    import tomllib

    import webencodings

    try:
        file = SettingsFile(shown, webencodings.decode(path.read_bytes(), "utf-8", errors="strict")[0])
        table = tomllib.loads(file.text)
    except (OSError, UnicodeError, tomllib.TOMLDecodeError, RecursionError) as fault:
        line = re.search(r"at line (\d+)", str(fault))
        where = Location(shown, int(line[1]) if line else 0)
        remedy = f"; {_SINGLE_QUOTES}" if "\\" in str(fault) else ""
        raise_on_error([error(where, f"the settings must be TOML, saved as UTF-8: {fault}{remedy}")])
    raise_on_error(file.check_table(table, _TYPES))
    values: dict[str, Any] = {
        key: tuple(value) if isinstance(value, list) else value for key, value in table.items()
    }
    settings = Settings(file, **values)
    faults = []
    if not 1 <= settings.variants <= MAX_VARIANTS:
        faults.append(error(file.locate("variants"), f"`variants` must be from 1 to {MAX_VARIANTS}"))
    if re.search(r"[\b\f]|\newcommand|\renewcommand", settings.macros):
        faults.append(
            error(file.locate("macros"), f"TOML has read a backslash as an escape; {_SINGLE_QUOTES}")
        )
    raise_on_error(faults)
    return settings
