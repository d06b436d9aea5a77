"""Results of earlier builds, as lines of JSON under a key made from everything that went into them.

A line that is missing or damaged is simply worked out again.
"""

import json
import os
import sys
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import cardwright
from cardwright.files import Staging, digest, make_private_folder

T = TypeVar("T")


def encode(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), check_circular=False).encode()


def file_states(folders: Iterable[Path]) -> list[tuple[str, int, int]]:
    """Changes whenever a file in or below these folders does."""
    states = []
    for top in folders:
        for folder, subfolders, names in os.walk(top):
            subfolders[:] = [name for name in subfolders if name != "__pycache__"]
            for name in names:
                with suppress(OSError):
                    status = os.stat(os.path.join(folder, name))  # noqa: PTH116, PTH118 (three times as fast)
                    states.append((name, status.st_size, status.st_mtime_ns))
    return sorted(states)


def program_state() -> str:
    """Changes with our own code, and whenever a library is installed, upgraded or removed."""
    libraries = [
        sorted(name for name in os.listdir(folder) if name.endswith(".dist-info"))  # noqa: PTH208
        for folder in sys.path
        if folder.endswith("-packages") and Path(folder).is_dir()
    ]
    return digest(
        repr((cardwright.__version__, sys.version, libraries, file_states([Path(__file__).parent])))
    )


class Cache:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._salt = program_state()
        self._stored: dict[bytes, bytes] = {}
        self._values: dict[bytes, Any] = {}
        self._used: set[bytes] = set()
        self._changed = False
        with suppress(OSError):
            self._stored = {line[:32]: line for line in path.read_bytes().split(b"\n")}

    def key(self, *inputs: object, content: bytes = b"") -> bytes:
        return digest(ascii((self._salt, inputs)).encode() + content).encode()

    def get(self, key: bytes, decode: Callable[[Any], T]) -> T | None:
        self._used.add(key)
        if key not in self._values:
            line = self._stored.get(key)
            if line is None or line[32:40] != _checksum(line[40:]):
                return None
            self._values[key] = decode(json.loads(line[40:]))
        value: T = self._values[key]
        return value

    def put(self, key: bytes, value: object) -> None:
        self._values[key] = value
        self.put_encoded(key, encode(value))

    def put_encoded(self, key: bytes, data: bytes) -> None:
        self._stored[key] = key + _checksum(data) + data
        self._changed = True

    def save(self, staging: Staging) -> None:
        """Keep what was asked for since the last save, and no more."""
        self._stored = {key: line for key, line in self._stored.items() if key in self._used}
        self._values = {key: value for key, value in self._values.items() if key in self._used}
        if self._changed:
            make_private_folder(self._path.parent)
            staging.write(self._path, b"\n".join(self._stored.values()))
        self._used, self._changed = set(), False


def _checksum(data: bytes) -> bytes:
    return b"%08x" % zlib.crc32(data)
