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
from cardwright.files import digest, private_file, read_file, reporting_write_errors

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
    """New records are appended, until the file has doubled and is written afresh with those in use."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._salt = cardwright.__version__ + _installed_state()
        self._stored: dict[str, memoryview] = {}
        self._values: dict[str, Any] = {}
        self._used: set[str] = set()
        self._unsaved: set[str] = set()
        self._sizes: dict[str, int] = {}
        self._sound_bytes = 0
        with suppress(OSError, struct.error):
            self._load(memoryview(read_file(path, None)))

    def _load(self, data: memoryview) -> None:
        while self._sound_bytes < len(data):
            key, size, checksum = _HEADER.unpack_from(data, self._sound_bytes)
            start = self._sound_bytes + _HEADER.size
            value = data[start : start + size]
            if zlib.crc32(value, zlib.crc32(key)) != checksum:
                return
            self._stored[key.hex()], self._sizes[key.hex()] = value, _HEADER.size + size
            self._sound_bytes = start + size

    def key(self, *inputs: object) -> str:
        return digest(ascii((self._salt, inputs)))

    def get(self, key: str, kind: type[T]) -> T | None:
        self._used.add(key)
        if key not in self._values and key in self._stored:
            self._values[key] = msgpack.decode(self._stored.pop(key), type=kind)
        value: T | None = self._values.get(key)
        return value

    def put(self, key: str, value: object) -> None:
        self._values[key] = value
        self._unsaved.add(key)

    def save(self) -> None:
        """Also forgets what was not asked for since the last save."""
        self._values = {key: value for key, value in self._values.items() if key in self._used}
        if unsaved := self._unsaved & self._used:
            private_file(self._path.parents[1], self._path.name, writing=True)
            with reporting_write_errors(self._path), self._path.open("ab") as file:
                live_bytes = sum(self._sizes.get(key, 0) for key in self._values)
                if not file.tell() == self._sound_bytes <= 2 * live_bytes:
                    file.truncate(0)
                    unsaved, self._sound_bytes = set(self._values), 0
                for name in unsaved:
                    key, value = bytes.fromhex(name), msgpack.encode(self._values[name])
                    file.writelines(
                        (_HEADER.pack(key, len(value), zlib.crc32(value, zlib.crc32(key))), value)
                    )
                    self._sizes[name] = _HEADER.size + len(value)
                    self._sound_bytes += self._sizes[name]
        self._used, self._unsaved = set(), set()
