"""Results of earlier builds, as MessagePack under keys made from everything that went into them.

Whatever is missing or damaged is simply worked out again.
"""

import os
import sys
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, msgpack

import cardwright
from cardwright.files import Staging, digest, make_private_folder

T = TypeVar("T")


def program_state() -> str:
    """Changes with our own code, and whenever a library is installed, upgraded or removed."""
    libraries = [
        sorted(entry.name for entry in os.scandir(folder) if entry.name.endswith(".dist-info"))
        for folder in sys.path
        if folder.endswith("-packages") and Path(folder).is_dir()
    ]
    ours, folders = [], [str(Path(__file__).parent)]
    for folder in folders:
        for entry in os.scandir(folder):
            if not entry.is_dir():
                ours.append((entry.name, entry.stat().st_size, entry.stat().st_mtime_ns))
            elif entry.name != "__pycache__":
                folders.append(entry.path)
    return digest(repr((cardwright.__version__, sys.version, libraries, sorted(ours))))


class Cache:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._salt = program_state()
        self._stored: dict[str, Raw] = {}
        self._values: dict[str, Any] = {}
        self._used: set[str] = set()
        self._changed = False
        with suppress(OSError, msgspec.DecodeError):
            data = memoryview(path.read_bytes())
            if data[:4] == _checksum(data[4:]):
                self._stored = msgpack.decode(data[4:], type=dict[str, Raw])

    def key(self, *inputs: object) -> str:
        return digest(ascii((self._salt, inputs)))

    def get(self, key: str, kind: type[T]) -> T | None:
        self._used.add(key)
        if key not in self._values and key in self._stored:
            self._values[key] = msgpack.decode(self._stored[key], type=kind)
        value: T | None = self._values.get(key)
        return value

    def put(self, key: str, value: object) -> None:
        self._values[key] = value
        self._stored[key] = Raw(msgpack.encode(value))
        self._changed = True

    def save(self, staging: Staging) -> None:
        """Keep what was asked for since the last save, and no more."""
        self._stored = {key: raw for key, raw in self._stored.items() if key in self._used}
        self._values = {key: value for key, value in self._values.items() if key in self._used}
        if self._changed:
            make_private_folder(self._path.parent)
            data = msgpack.encode(self._stored)
            with staging.open(self._path) as file:
                file.writelines((_checksum(data), data))
        self._used, self._changed = set(), False


def _checksum(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(4)
