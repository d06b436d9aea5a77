"""Typst, shut in a folder that holds nothing but the pictures of this quiz."""

import json
import threading
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from cardwright.files import digest
from cardwright.markup.media import MediaError
from cardwright.markup.typst import literal
from cardwright.markup.typst_math import FONTS

_SET_FONT = f"#set text(font: {literal(FONTS)}, size: 100pt)\n"
_CHARACTERS_PER_AGE = 40_000
_SIGNATURES = {b"\x89PNG": "png", b"\xff\xd8": "jpg", b"GIF8": "gif", b"RIFF": "webp"}


class PrintError(Exception):
    """Its text is Typst's complaint."""


@cache
def _fonts() -> Any:
    import typst

    return typst.Fonts()


class Press:
    """Threads may share one."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.RLock()
        self._printable: dict[str, bool] = {chr(code): True for code in (9, 10, 13, *range(32, 127))}
        self._pictures: dict[Path, tuple[str, str]] = {}

    def _compiler(self, source: str) -> Any:
        import typst

        return typst.Compiler(source.encode(errors="replace"), root=self._folder, font_paths=_fonts())

    def pdf(self, source: str, **options: Any) -> bytes:
        if "@preview" in source:
            raise PrintError("it imports a package, and nothing is fetched from the network")
        try:
            pdf = self._compiler(source).compile(format="pdf", timestamp=0, pdf_tags=False, **options)
        except RuntimeError as fault:
            raise PrintError(str(fault).partition("\n")[0]) from fault
        # Typst keeps a document's workings for the next ten compilations; empty ones push them out sooner.
        for _ in range(min(2 + len(source) // _CHARACTERS_PER_AGE, 10)):
            self._compiler("").compile(format="pdf")
        return bytes(pdf)

    def marks(self, source: str, label: str) -> list[Any]:
        """The values of the `metadata` elements that have this label."""
        return list(json.loads(self._compiler(source).query(f"<{label}>", field="value")))

    def measure(self, text: str, bold: bool, italic: bool) -> float:
        """The width in ems."""
        font = f"weight: {700 if bold else 400}, style: {literal('italic' if italic else 'normal')}"
        width = f"measure(text({font}, {literal(text)})).width / 100pt"
        return float(self.marks(f"{_SET_FONT}#context [#metadata({width})<width>]", "width")[0])

    def unprintable(self, characters: Iterable[str]) -> list[str]:
        """Those for which no font has a glyph."""
        distinct = sorted(set(characters))
        with self._lock:
            self._try_out([character for character in distinct if character not in self._printable])
        return [character for character in distinct if not self._printable[character]]

    def _try_out(self, characters: list[str]) -> None:
        """Typst prints a box and says nothing, except under the archival standard."""
        if not characters:
            return
        try:
            self.pdf(f"{_SET_FONT}#{literal(' '.join(characters))}", pdf_standards="a-2b")
            printable = True
        except PrintError as fault:
            if len(characters) > 1:
                self._try_out(characters[::2])
                self._try_out(characters[1::2])
                return
            printable = "could not be displayed" not in str(fault)
        self._printable.update(dict.fromkeys(characters, printable))

    def picture(self, path: Path) -> str:
        """The name by which a document may use this picture."""
        with self._lock:
            if path not in self._pictures:
                self._pictures[path] = self._take_in(path)
        name, fault = self._pictures[path]
        if fault:
            raise MediaError(f"`{path.name}` cannot be printed ({fault}); save it as PNG, JPEG or plain SVG")
        return name

    def _take_in(self, path: Path) -> tuple[str, str]:
        data = path.read_bytes()
        # Pictures saved from the web often have the wrong suffix, and Typst goes by it.
        kinds = (kind for start, kind in _SIGNATURES.items() if data.startswith(start))
        name = f"{digest(data)}.{next(kinds, path.suffix[1:].lower())}"
        (self._folder / name).write_bytes(data)
        try:
            self.pdf(f"#image({literal(name)})")
        except PrintError as fault:
            return name, str(fault)
        return name, ""
