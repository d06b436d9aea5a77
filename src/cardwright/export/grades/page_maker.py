"""Makes pages that work offline, each with only the glyphs and pictures that it uses."""

import io
import re
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
from PIL import Image

from cardwright.exam.record import Exam, data_address
from cardwright.export.grades.gradebook import as_number
from cardwright.export.practice_page import HtmlRenderer
from cardwright.export.typst_runner import TypstRunner
from cardwright.files import Staging, private_file, read_file
from cardwright.layouts import Layouts
from cardwright.markup.mathjax import Drawing, Formula
from cardwright.model import raise_on_error
from cardwright.project.cache import installed_state

_SMALL_PICTURE_BYTES = 50_000
_SCREEN_PIXELS = (1000, 1000)
_GLYPH = re.compile(r'href="#([^"]+)"')
_MEDIUM = re.compile(r'<img [^<>]*?(data-media="([^"]+)")')
_KEPT = "formulas.bin"
_Kept = tuple[str, dict[str, str], list[tuple[Formula, str, list[int | float]]]]
"""A stamp, the glyphs, and each formula with its shapes and size."""


class PageMaker:
    """Drawing formulas is most of the work of grading, so they are kept in the output folder."""

    def __init__(self, exam: Exam, typst: TypstRunner, layout_root: Path, out: Path) -> None:
        self.exam, self.renderer, self._out = exam, HtmlRenderer(exam, typst), out
        self._layouts = Layouts(layout_root, {"points": lambda points: as_number(points, 2)})
        self._address = cache(self._small_picture)
        self._stamp = f"{installed_state()} {exam.code}"
        with suppress(OSError, zlib.error, msgspec.DecodeError):
            data = zlib.decompress(read_file(private_file(out, _KEPT, writing=False), None))
            stamp, glyphs, drawings = msgspec.msgpack.decode(data, type=_Kept)
            if stamp == self._stamp:
                self.renderer.glyphs.update(glyphs)
                self.renderer.drawings.update(
                    (tex, Drawing(shapes, (), *size)) for tex, shapes, size in drawings
                )
        self._kept = len(self.renderer.drawings)

    def page(self, layout: str, **values: object) -> bytes:
        raise_on_error(self.renderer.diagnostics)
        about = {name: getattr(self.exam.heading, name) for name in ("title", "course", "date")}
        html, glyphs = (
            self._layouts.render(layout, **about, code=self.exam.code, **values),
            self.renderer.glyphs,
        )
        used = (name for name in sorted(set(_GLYPH.findall(html))) if name in glyphs)
        outlines = "".join(f'<path id="{name}" d="{glyphs[name]}"/>' for name in used)
        html = _MEDIUM.sub(lambda found: found[0].replace(found[1], f'src="{self._address(found[2])}"'), html)
        return html.replace("<defs></defs>", f"<defs>{outlines}</defs>", 1).encode(errors="replace")

    def keep_formulas(self) -> None:
        if len(drawings := self.renderer.drawings) > self._kept:
            bare = [
                (tex, each.shapes, each[2:]) for tex, each in drawings.items() if isinstance(each, Drawing)
            ]
            data = zlib.compress(msgspec.msgpack.encode((self._stamp, self.renderer.glyphs, bare)), 1)
            with Staging() as staging:
                staging.write(private_file(self._out, _KEPT, writing=True), data)

    def _small_picture(self, name: str) -> str:
        """A picture is kept fit for print, which is too much to repeat for each student."""
        data = self.exam.media.get(name, b"")
        if len(data) > _SMALL_PICTURE_BYTES and not name.endswith(".svg"):
            with suppress(OSError), Image.open(io.BytesIO(data)) as image:
                small, saved = image.convert("RGBA"), io.BytesIO()
                small.thumbnail(_SCREEN_PIXELS)
                small.save(saved, "WEBP", quality=70)
                name, data = "small.webp", saved.getvalue()
        return data_address(name, data)
