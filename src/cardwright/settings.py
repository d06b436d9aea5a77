"""The optional `cardwright.toml`."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

import msgspec
import webencodings
from msgspec import Meta, Struct, inspect

from cardwright.files import read_file, shown
from cardwright.model import Diagnostic, InputError, Location, error, raise_on_error

FILE_NAME = "cardwright.toml"
SOURCE_FOLDER = "decks"
MAX_VARIANTS = 1000
_MAX_BYTES = 1_000_000
_SINGLE_QUOTES = "put text that holds backslashes in single quotes"

Table = TypeVar("Table", bound=Struct)


class SettingsFile(NamedTuple):
    """Knows where each key stands, so that a message about a value can point at it."""

    shown: str = FILE_NAME
    text: str = ""

    def locate(self, key: str) -> Location:
        name = re.escape(key).replace(r"\-", "_").replace("_", "[-_]")
        found = re.search(rf"""(?m)^(?:[^#\n]*?[\[.{{,])??[ \t]*+["']?{name}["']?[ \t]*+[=\].]""", self.text)
        return Location(self.shown, self.text.count("\n", 0, found.start()) + 1 if found else 0)

    def from_line(self, line: int) -> "SettingsFile":
        """Tables repeat each other's keys, so the search for a key may have to start further down."""
        above = max(line - 1, 0)
        return self._replace(text="\n" * above + "".join(self.text.split("\n", above)[above:]))

    def validate(self, table: Mapping[str, Any], kind: type[Struct]) -> Iterator[Diagnostic]:
        """An error for each key that `kind` lacks, and each value that does not fit its field's type.

        msgspec stops at the first error and speaks to programmers, so each key is tried by itself.
        """
        types = {field.encode_name: field.type for field in msgspec.structs.fields(kind)}
        types.pop("file", None)
        for key, value in table.items():
            try:
                msgspec.convert(value, types[key])
            except KeyError:
                yield error(self.locate(key), f"unknown setting `{key}`; {suggest(key, list(types))}")
            except msgspec.ValidationError:
                yield error(self.locate(key), f"`{key}` {_rule(inspect.type_info(types[key]), value)}")

    def convert(self, table: Mapping[str, Any], kind: type[Table]) -> Table:
        raise_on_error(self.validate(table, kind))
        return msgspec.convert(table, kind)


def _rule(wanted: inspect.Type, value: object) -> str:
    """What `value` should have been. A field's `Meta(description=…)` words it for any other type."""
    match wanted, value:
        case inspect.Metadata(extra_json_schema={"description": description}), _:
            return f"must be {description}"
        case inspect.UnionType(types=(inspect.LiteralType() as literal, *_)), _:
            return _rule(literal, value)
        case inspect.LiteralType(values=words), _:
            return f"cannot be `{value}`; {suggest(str(value), list(map(str, words)))}"
        case inspect.VarTupleType(item_type=inspect.LiteralType() as item), list(items):
            return _rule(item, next(word for word in items if word not in item.values))
        case inspect.IntType(ge=int(least), le=int(most)), int() if not isinstance(value, bool):
            return f"must be from {least} to {most:,}"
        case inspect.StrType(max_length=int(most)), str():
            return f"is longer than {most:,} characters; shorten it"
    names = {
        inspect.StrType: "text in quotes",
        inspect.IntType: "a whole number",
        inspect.BoolType: "true or false",
        inspect.VarTupleType: "a list of text",
    }
    return f"must be {names.get(type(wanted), 'a table')}"


class FileRule(Struct, frozen=True):
    """How to read the files that a pattern under `[files]` matches."""

    syntax: Literal[
        "",
        "marked",
        "table",
        "inline",
        "heading",
        "list",
        "paragraph",
        "details",
        "highlight",
        "curly",
        "gift",
    ] = ""
    separator: Annotated[
        str, Meta(max_length=20, pattern=r"\A(?:[^\n\r]*|\n+)\Z", description="a short text, or line breaks")
    ] = ""
    columns: tuple[str, ...] = ()
    header: Annotated[bool | None, Meta(description="true or false")] = None


def matches(name: str, pattern: str) -> bool:
    """A pattern may match from the project's root or from any folder below it."""
    pattern = pattern.replace("\\", "/").removeprefix("./").removeprefix("**/").strip("/")
    return name == pattern or fnmatchcase(name, pattern) or fnmatchcase(name, f"*/{pattern}")


class Settings(Struct, frozen=True):
    file: SettingsFile = SettingsFile()
    """Where the others came from. It is no key of the file."""
    encoding: str = "utf-8"
    exclude: tuple[str, ...] = ()
    syntaxes: tuple[str, ...] = ()
    """Ambiguous syntaxes to read without evidence in the file."""
    markers: dict[str, Any] = {}
    macros: str = ""
    variants: Annotated[int, Meta(ge=1, le=MAX_VARIANTS)] = 50
    quiz: dict[str, Any] = {}
    files: dict[str, dict[str, Any]] = {}

    def rosters(self) -> list[str]:
        """The class lists of the saved quizzes, named from the root. They are never read as notes."""
        tables = [table for table in self.quiz.values() if isinstance(table, dict) and "roster" in table]
        return [posixpath.normpath(str(table["roster"])) for table in tables]

    def rule_for(self, name: str) -> FileRule:
        """Where several patterns match, a later one's keys win."""
        tables = [table for pattern, table in self.files.items() if matches(name, pattern)]
        return FileRule(**{key: value for table in tables for key, value in table.items()})


def suggest(name: str, known: list[str]) -> str:
    """The remedy for a name that is not among `known`."""
    close = get_close_matches(name, known, n=1)
    return f"did you mean `{close[0]}`?" if close else f"choose from: {', '.join(sorted(known))}"


def load_settings(root: Path) -> Settings:
    path = root / FILE_NAME
    try:
        text = webencodings.decode(read_file(path, root, _MAX_BYTES), "utf-8", errors="strict")[0]
        table = msgspec.toml.decode(text)
    except FileNotFoundError:
        return Settings()
    except OSError as failure:
        message = f"cannot read the settings: {failure.strerror}"
        raise InputError.at(shown(path), message) from failure
    except (UnicodeError, msgspec.DecodeError, RecursionError) as failure:
        line = re.search(r"at line (\d+)", str(failure))
        remedy = f"; {_SINGLE_QUOTES}" if "\\" in str(failure) else ""
        message = f"the settings must be TOML, saved as UTF-8: {failure}{remedy}"
        raise InputError.at(shown(path), message, int(line[1]) if line else 0) from failure
    file = SettingsFile(shown(path), text)
    settings = msgspec.structs.replace(file.convert(table, Settings), file=file)
    raise_on_error(found for rule in settings.files.values() for found in file.validate(rule, FileRule))
    if re.search(r"[\b\f]|\newcommand|\renewcommand", settings.macros):
        message = f"TOML has read a backslash as an escape; {_SINGLE_QUOTES}"
        raise_on_error([error(file.locate("macros"), message)])
    return settings
