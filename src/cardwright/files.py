"""Writing files so that a fault or a kill never leaves half of one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from types import TracebackType
from typing import BinaryIO, Self

from cardwright.model import InputError, Location, error
from cardwright.project import shown

_REMEDY = "free some space or choose another place"


def digest(content: str | bytes, size: int = 16) -> str:
    data = content.encode(errors="surrogatepass") if isinstance(content, str) else content
    return sha256(data).hexdigest()[: 2 * size]


def make_private_folder(path: Path, remedy: str = _REMEDY) -> None:
    """A folder that git ignores by itself."""
    with reporting_write_faults(path, remedy):
        path.mkdir(parents=True, exist_ok=True)
        if not (path / ".gitignore").exists():
            (path / ".gitignore").write_text("*\n", encoding="ascii")


@contextmanager
def reporting_write_faults(path: Path, remedy: str = _REMEDY) -> Iterator[None]:
    try:
        yield
    except OSError as fault:
        message = f"cannot write here: {fault.strerror or fault}; {remedy}"
        raise InputError([error(Location(shown(path)), message)]) from fault


class Staging:
    """Files are written aside, then all moved into place in the order written, if nothing went wrong."""

    def __init__(self, owner: str = "") -> None:
        """Runs that never overlap may share an `owner`; each then clears up after one that was killed."""
        self._owner = owner or os.urandom(8).hex()
        self._staged: dict[Path, Path] = {}

    def __enter__(self) -> Self:
        return self

    @contextmanager
    def open(self, path: Path, durable: bool = False) -> Iterator[BinaryIO]:
        """`durable` is for files that cannot be made again: they reach the disk before they count."""
        with reporting_write_faults(path):
            if path.is_dir():
                raise IsADirectoryError(0, "it is a folder")
            path.parent.mkdir(parents=True, exist_ok=True)
            self._staged[path] = aside = path.with_name(
                f".cardwright-{digest(self._owner + path.name, 8)}.part"
            )
            with aside.open("wb") as file:
                yield file
                if durable:
                    file.flush()
                    os.fsync(file.fileno())

    def write(self, path: Path, data: bytes) -> None:
        with self.open(path) as file:
            file.write(data)

    def __exit__(self, kind: type[BaseException] | None, fault: object, trace: TracebackType | None) -> None:
        try:
            if kind is None:
                for path, aside in self._staged.items():
                    with reporting_write_faults(path):
                        aside.replace(path)
        finally:
            for aside in self._staged.values():
                with suppress(OSError):
                    aside.unlink()
