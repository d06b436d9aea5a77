"""Results of earlier builds, as MessagePack under keys made from everything that went into them.

Whatever is missing or damaged is simply worked out again.
"""

import os
import struct
import sys
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from msgspec import msgpack

import cardwright
from cardwright.files import Staging, digest, make_private_folder

T = TypeVar("T")

# Each record has its key, size and checksum before it, so that none is copied on its way in or out.
_HEADER = struct.Struct("<16sII")


@cache
def _installed_state() -> str:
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
    return digest(repr((sys.version, libraries, sorted(ours))))


class Cache:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._salt = cardwright.__version__ + _installed_state()
        self._stored: dict[str, memoryview] = {}
        self._values: dict[str, Any] = {}
        self._used: set[str] = set()
        self._changed = False
        with suppress(OSError, struct.error):
            self._load(memoryview(path.read_bytes()))

    def _load(self, rest: memoryview) -> None:
        while rest:
            key, size, checksum = _HEADER.unpack_from(rest)
            value, rest = rest[_HEADER.size : _HEADER.size + size], rest[_HEADER.size + size :]
            if zlib.crc32(value, zlib.crc32(key)) != checksum:
                return
            self._stored[key.hex()] = value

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
        self._stored.pop(key, None)
        self._changed = True

    def save(self, staging: Staging) -> None:
        """Keep what was asked for since the last save, and no more."""
        self._values = {key: value for key, value in self._values.items() if key in self._used}
        if self._changed:
            make_private_folder(self._path.parent)
            with staging.open(self._path) as file:
                for name, decoded in self._values.items():
                    key, value = bytes.fromhex(name), self._stored.get(name) or msgpack.encode(decoded)
                    file.writelines(
                        (_HEADER.pack(key, len(value), zlib.crc32(value, zlib.crc32(key))), value)
                    )
        self._used, self._changed = set(), False
