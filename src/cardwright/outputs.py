"""Outputs replace only what we wrote ourselves."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from cardwright.files import (
    PathLike,
    Staging,
    admit,
    digest,
    leads_outside,
    private_file,
    read_file,
    shown,
)
from cardwright.model import Diagnostic, Location, error, raise_on_error

DEFAULT_OUT = Path("build")
_RECORD = "outputs.json"
_HEAD_BYTES = 100
_KEY_HEADER = b"version,question,answer,tolerance,points,form,id,source,seed"
_PARTS_HEADER = b"exam,version,student,name,question,id,part,answer,unit,tolerance,points"

# No other program dates a package's first member 1980 and gives it no extra field.
_PACKAGE_START = rb"(?s)PK\x03\x04.{6}\x00\x00\x21\x00.{12}\x10\x00\x00\x00collection\.anki2"
_CELL = rb'(?:(?:"[^"]*+")++|[^",\r\n]*+)'
_KEY_ROW = rb"\d++,\d++,%b,%b,[\d.]++,[a-z]++,cw[0-9a-f]{14},%b,%b\r\n" % ((_CELL,) * 4)
_PARTS_ROW = rb"'?\w{3}-\w{3},\d++,(?:%b,){8}[\d.]++\r\n" % _CELL
_UNEDITED_KEY = rb"\xef\xbb\xbf(?:%b\r\n(?:%b)++|%b\r\n(?:%b)++)" % (
    _KEY_HEADER,
    _KEY_ROW,
    _PARTS_HEADER,
    _PARTS_ROW,
)


def output_path(out: PathLike) -> Path:
    """The default folder was not named by the user, so it must not be a link to somewhere else."""
    if out is DEFAULT_OUT and leads_outside(DEFAULT_OUT, Path.cwd()):
        message = "this is a link to another place; name that place with --out to write there"
        raise_on_error([error(Location(str(out)), message)])
    return Path(out)


def is_answer_key(data: bytes) -> bool:
    """Whether this is a quiz's `answers.csv` or `parts.csv`, even one that a spreadsheet has saved again."""
    head = data[:_HEAD_BYTES].replace(b";", b",").replace(b'"', b"")
    return _KEY_HEADER in head or _PARTS_HEADER in head


def looks_like_ours(path: Path) -> bool:
    """Judges by the file alone, since a record of it may be missing."""
    try:
        admit(path, None)
        with path.open("rb") as file:
            if path.suffix.lower() == ".apkg":
                return bool(re.match(_PACKAGE_START, file.read(_HEAD_BYTES)))
            data = file.read()
    except OSError:
        return False
    if path.suffix == ".csv":
        return bool(re.fullmatch(_UNEDITED_KEY, data))
    if path.suffix == ".json":
        return bool(re.match(rb'\{"format":1,"code":"\w{3}-\w{3}","heading":', data))
    if path.suffix == ".pdf":
        # We alone turn off both the date and the tags, and a viewer that saves notes adds a second end.
        is_bare = b"/CreationDate" not in data and b"/StructTreeRoot" not in data
        return b"Typst 0.15" in data and is_bare and data.count(b"%%EOF") == 1
    return b'<script type="application/json" id="media">' in data


def foreign_files(paths: Iterable[Path], recorded: Mapping[str, list[str]]) -> Iterator[Diagnostic]:
    """An error for each path that holds a file which we did not write, or which someone has edited since."""
    for path in filter(Path.is_file, paths):
        digests = recorded.get(path.name)
        if not (digest(read_file(path, None)) in digests if digests else looks_like_ours(path)):
            cause = "was changed after Cardwright wrote it" if digests else "was not written by Cardwright"
            message = f"this file {cause}, so it is not replaced; move it away, or choose another --out"
            yield error(Location(shown(path)), message)


def keep_out_of_git(folder: Path, names: Iterable[str]) -> None:
    """Lists files that hold names, answers or marks in the folder's `.gitignore`."""
    path, before = folder / ".gitignore", b""
    with suppress(OSError):
        before = read_file(path, None)
    listed = before.splitlines()
    missing = [line for name in names if (line := f"/{name}".encode()) not in listed]
    if missing and b"*" not in listed:
        with Staging() as staging:
            staging.write(path, before + b"\n" * (before[-1:] not in b"\n") + b"\n".join(missing) + b"\n")


def write_outputs(
    out: PathLike,
    files: Mapping[str, bytes],
    sources: Iterable[Path],
    outdated: Iterable[Path] = (),
    private: bool = False,
) -> tuple[Path, ...]:
    """Writes all of `files` into the folder `out`, or none. No file among `sources` is replaced.

    Any others among `outdated` are removed, if they are just as we wrote them. Git ignores `private` files.
    """
    folder = output_path(out)
    paths = tuple(folder / name for name in files)
    record, recorded = private_file(folder, _RECORD, writing=False), dict[str, list[str]]()
    with suppress(OSError, msgspec.DecodeError):
        recorded = msgspec.json.decode(read_file(record, None), type=dict[str, list[str]])
    notes = {path.resolve() for path in sources}
    clash = "these are notes that the quiz is made from; choose another --out"
    raise_on_error(error(Location(shown(path)), clash) for path in paths if path.resolve() in notes)
    raise_on_error(foreign_files(paths, recorded))
    if private:
        keep_out_of_git(folder, files)
    # The record goes first and keeps the old digest too, so that it is true wherever a kill comes.
    for path, data in zip(paths, files.values(), strict=True):
        recorded[path.name] = [digest(data), *([digest(read_file(path, None))] if path.is_file() else [])]
    with Staging() as staging:
        staging.write(private_file(folder, _RECORD, writing=True), msgspec.json.encode(recorded))
        for path, data in zip(paths, files.values(), strict=True):
            staging.write(path, data)
    for path in set(outdated) - set(paths):
        with suppress(OSError):
            # Where capitals do not count in names, it may be one of the files just written.
            if (
                digest(data := read_file(path, None)) in recorded.get(path.name, ())
                and data not in files.values()
            ):
                path.unlink()
    return paths
