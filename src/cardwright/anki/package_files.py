"""Which `.apkg` files a build writes, leaves alone and removes."""

import os
import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from msgspec import msgpack

from cardwright.anki.edition import Edition
from cardwright.anki.note import Note
from cardwright.anki.package import write_collection, write_package
from cardwright.files import Staging, digest, reporting_write_errors
from cardwright.model import Progress
from cardwright.project.cache import Cache, Slot

_UNFIT_FOR_FILE_NAMES = re.compile(
    r'(?i)[\x00-\x1f<>:"/\\|?*]|^\.|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))'
)


class _Written(NamedTuple):
    contents: str
    """A digest of what went into a package."""
    state: str
    """Its file's size and time, by which we know that nobody has replaced it."""


def by_package(notes: Sequence[Note], out: Path) -> dict[Path, list[Note]]:
    """One file in the folder `out` for each top-level deck, unless `out` names a package."""
    if out.suffix.lower() == ".apkg":
        return {out: list(notes)}
    # Names that only Anki or a file system confuses share one package, which loses nothing.
    paths: dict[str, Path] = {}
    packages: dict[Path, list[Note]] = {}
    of_deck = {}
    for deck in dict.fromkeys(note.card.deck for note in notes):
        name = _file_name(deck)
        of_deck[deck] = packages.setdefault(paths.setdefault(name.casefold(), out / name), [])
    for note in notes:
        of_deck[note.card.deck].append(note)
    return packages


def _file_name(deck: str) -> str:
    stem = _UNFIT_FOR_FILE_NAMES.sub("_", deck.partition("::")[0])
    return f"{stem.encode()[:200].decode(errors='ignore')}.apkg"


class PackageFiles:
    """The packages that one command line writes, build after build."""

    def __init__(self, out: Path, sources: Iterable[Path], cache: Cache) -> None:
        self._out, self._cache = out, cache
        self._slot = Slot("", f"packages {digest(repr((out.absolute(), sources)))}")
        self._earlier = cache.get(self._slot, cache.key(), dict[str, _Written]) or {}
        self._written: dict[str, _Written] = {}

    def stage(
        self,
        staging: Staging,
        edition: Edition,
        packages: Mapping[Path, list[Note]],
        kept_decks: Iterable[str],
        progress: Progress,
        meanwhile: Callable[[], object],
    ) -> None:
        """The packages of `kept_decks` stay as they are, even if no note goes into them now.

        `meanwhile` is called while another thread compresses, which leaves Python free.
        """
        kept = {_file_name(deck).casefold() for deck in kept_decks}
        self._written = {name: known for name, known in self._earlier.items() if name.casefold() in kept}

        def write(path: Path, contents: str, collection: Path) -> None:
            with staging.open(path) as file:
                write_package(file, collection, edition, packages[path])
                file.flush()
                self._written[path.name] = _Written(contents, _state(os.fstat(file.fileno())))

        with _scratch_folder() as scratch, ThreadPoolExecutor(1) as writer:
            writing = []
            for done, (path, notes) in enumerate(packages.items()):
                progress("Writing packages", done, len(packages))
                if self._is_current(path, contents := _contents(edition, notes)):
                    self._written[path.name] = self._earlier[path.name]
                else:
                    write_collection(collection := scratch / str(done), edition, notes)
                    writing.append(writer.submit(write, path, contents, collection))
            meanwhile()
            for each in writing:
                each.result()
        if self._written != self._earlier:
            self._cache.put(self._slot, self._cache.key(), self._written)

    def remove_obsolete(self) -> None:
        """The package of a deck that is gone would bring its cards back at the next import."""
        obsolete = self._earlier.keys() - self._written.keys()
        for path in self._out.glob("*.apkg") if obsolete else ():
            with suppress(OSError):
                if path.name in obsolete and _state(path.stat()) == self._earlier[path.name].state:
                    path.unlink()

    def _is_current(self, path: Path, contents: str) -> bool:
        """Whether the file there is the one that we wrote for these very notes."""
        with suppress(OSError):
            return _Written(contents, _state(path.stat())) == self._earlier.get(path.name)
        return False


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    with reporting_write_errors(Path("temporary folder"), "free some space, or set TMPDIR to another folder"):
        try:
            with TemporaryDirectory(prefix="cardwright-", ignore_cleanup_errors=True) as folder:
                yield Path(folder)
        except sqlite3.OperationalError as failure:
            raise OSError(str(failure)) from failure


def _contents(edition: Edition, notes: list[Note]) -> str:
    facts = [(note.card.id, note.added, note.stamp, note.card.deck) for note in notes]
    return digest(msgpack.encode([edition.lock.note_types, facts]))


def _state(status: os.stat_result) -> str:
    return f"{status.st_size} {status.st_mtime_ns}"
