"""Finding the images and sounds that cards name, inside the project and nowhere else."""

import os
import re
import unicodedata
from functools import cache, cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple

MAX_BYTES = 100 * 2**20
IMAGE_SUFFIXES = frozenset({".avif", ".bmp", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp"})
AUDIO_SUFFIXES = frozenset({".flac", ".m4a", ".mp3", ".mp4", ".oga", ".ogg", ".opus", ".wav", ".webm"})
_SUFFIXES = IMAGE_SUFFIXES | AUDIO_SUFFIXES


class MediaReference(NamedTuple):
    name: str
    alt: str = ""
    width: int | None = None


class MediaError(Exception):
    """Its text says why the file cannot be used."""


def is_audio(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in AUDIO_SUFFIXES


def is_media(name: str) -> bool:
    return name[name.rfind(".") :].lower() in _SUFFIXES


def is_remote(name: str) -> bool:
    return bool(re.match(r"(?i)(?:https?:)?//", name))


def _key(name: str) -> str:
    """File names compare as on macOS and Windows, so that a vault builds alike everywhere."""
    return unicodedata.normalize("NFC", name).casefold()


class MediaLibrary:
    def __init__(self, root: Path) -> None:
        self._root = root.resolve()
        self._find = cache(self._look_for)

    def find(self, name: str, source: str) -> Path:
        """Look beside the `source` file, then at the root, then anywhere in the project, as Obsidian does."""
        return self._find(name, source.rpartition("/")[0])

    def _look_for(self, name: str, beside: str) -> Path:
        if is_remote(name):
            raise MediaError(
                f"`{name}` is on the web and is not fetched; save it in the project and name that file"
            )
        wanted = PurePosixPath(name.replace("\\", "/"))
        if wanted.suffix.lower() not in _SUFFIXES:
            raise MediaError(f"`{name[:80]}` is not an image or a sound file; link to it instead")
        folder = self._root / beside
        try:
            direct = (folder / wanted, self._root / str(wanted).lstrip("/"))
            path = next((path for path in direct if path.is_file()), None) or self._search(wanted, folder)
            path = path.resolve()
            if not path.is_relative_to(self._root) or path.suffix.lower() not in _SUFFIXES:
                raise MediaError(
                    f"`{name}` leads outside the project's media; copy it into {self._root.name}/"
                )
            if path.stat().st_size > MAX_BYTES:
                raise MediaError(f"`{name}` is over the limit of {MAX_BYTES >> 20} MB; use a smaller file")
        except (OSError, ValueError) as fault:
            raise MediaError(f"`{name[:80]}` cannot be read: {fault}") from fault
        return path

    def _search(self, wanted: PurePosixPath, folder: Path) -> Path:
        tail = [_key(part) for part in wanted.parts if part != "/"]
        while tail[0] == "..":
            del tail[0]
        found = [
            path
            for path in self._by_name.get(tail[-1], ())
            if list(map(_key, path.parts[-len(tail) :])) == tail
        ]
        if not found:
            raise MediaError(f"`{wanted}` is not in the project; add the file or correct the name")

        def nearness(path: Path) -> int:
            return len(os.path.commonpath([path, folder]))

        best = max(map(nearness, found))
        nearest = [path for path in found if nearness(path) == best]
        if len(nearest) > 1:
            both = " or ".join(path.relative_to(self._root).as_posix() for path in sorted(nearest)[:2])
            raise MediaError(f"`{wanted}` could be {both}; write the folder too")
        return nearest[0]

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        index: dict[str, list[Path]] = {}
        for folder, subfolders, names in os.walk(self._root):
            subfolders[:] = [name for name in subfolders if not name.startswith(".")]
            for name in names:
                if is_media(name):
                    index.setdefault(_key(name), []).append(Path(folder, name))
        return index
