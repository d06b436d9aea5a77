"""The pages of scanned files, as grey pictures."""

import io
import math
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image, ImageOps

from cardwright.files import admit

MAX_BYTES = 2_000_000_000
MAX_PAGES = 5000
MAX_PIXELS = 60_000_000

_LONG_SIDE = 1750
"""Enough pixels to read a page: 150 to the inch."""
_FEWEST_GREYS = 0.005
_FORMATS = ("JPEG", "PNG", "TIFF", "WEBP", "BMP", "AVIF")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_TOO_MANY_PIXELS = f"it is over the limit of {MAX_PIXELS // 10**6} million pixels; scan at 200 or 300 dpi"
_DAMAGED = "it is damaged, or is no scan; save it again as PDF, JPEG, PNG or TIFF"
_HEIC = (
    "it is a HEIC photo, which cannot be read; export it as JPEG, "
    "or choose Most Compatible among the camera's formats"
)


class ScanError(Exception):
    """Its text is the cause, then the remedy."""


class Picture(NamedTuple):
    image: Image.Image
    is_black_and_white: bool
    """If so, the scanner turned whatever was faint into white."""


class Scan(NamedTuple):
    path: Path
    is_pdf: bool
    pages: int

    def picture(self, index: int, detail: int = 1) -> Picture:
        """A `detail` of 2 has twice the resolution, if the file does."""
        with _as_scan_errors():
            return (_render if self.is_pdf else _decode)(self.path, index, detail * _LONG_SIDE)


def open_scan(path: Path) -> Scan:
    """Goes by the content, whatever the suffix."""
    try:
        admit(path, None, MAX_BYTES)
        with path.open("rb") as file:
            start = file.read(1024)
    except OSError as failure:
        raise ScanError(failure.strerror) from failure
    if start[4:8] == b"ftyp" and start[8:12] in _HEIC_BRANDS and b"avif" not in start[:64]:
        raise ScanError(_HEIC)
    with _as_scan_errors():
        if is_pdf := b"%PDF-" in start:
            with closing(pypdfium2.PdfDocument(path)) as document:
                pages = len(document)
        else:
            with _opened(path, 0, _LONG_SIDE) as image:
                pages = _count_frames(image)
    if pages > MAX_PAGES:
        raise ScanError(f"it is over the limit of {MAX_PAGES:,} pages; split it")
    return Scan(path, is_pdf, pages)


def _count_frames(image: Image.Image) -> int:
    """Only a TIFF has pages. A phone's JPEG may hold further frames, but they are previews."""
    if image.format != "TIFF":
        return 1
    for index in range(1, MAX_PAGES + 1):
        try:
            image.seek(index)
        except EOFError:
            return index
    return MAX_PAGES + 1


@contextmanager
def _as_scan_errors() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of sizes that we refuse ourselves.
            yield
    except Image.DecompressionBombError:
        raise ScanError(_TOO_MANY_PIXELS) from None
    except (OSError, ValueError, TypeError, SyntaxError, EOFError, LookupError, RuntimeError) as failure:
        is_locked = isinstance(failure, pypdfium2.PdfiumError) and "password" in str(failure)
        raise ScanError("it needs a password; save it without one" if is_locked else _DAMAGED) from failure


@contextmanager
def _opened(file: Path | BinaryIO, index: int, long_side: int) -> Iterator[Image.Image]:
    with Image.open(file, formats=_FORMATS) as image:
        image.seek(index)
        shrink = max(1, max(image.size) // long_side)
        image.draft("L", (max(1, image.width // shrink), max(1, image.height // shrink)))
        if image.width * image.height > MAX_PIXELS:
            raise ScanError(_TOO_MANY_PIXELS)
        yield image


def _decode(file: Path | BinaryIO, index: int, long_side: int) -> Picture:
    with _opened(file, index, long_side) as image:
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white.
            image = image.convert("I").point(lambda level: level / 256)
        grey = image.convert("L")
        if image.has_transparency_data:
            grey.paste(255, mask=ImageOps.invert(image.convert("LA").getchannel("A")))
    levels = grey.resize((500, 500), Image.Resampling.NEAREST).histogram()
    is_black_and_white = sum(levels[32:224]) < _FEWEST_GREYS * sum(levels)
    return Picture(grey.reduce(max(1, max(grey.size) // long_side)), is_black_and_white)


def _render(path: Path, index: int, long_side: int) -> Picture:
    # A document keeps what it has read, so it is opened anew for each page.
    with closing(pypdfium2.PdfDocument(path)) as document:
        page = document[index]
        shown = list(filter(_shows, page.get_objects()))
        pictures = [each for each in shown if isinstance(each, pypdfium2.PdfImage)]
        if any(math.prod(each.get_px_size()) > MAX_PIXELS for each in pictures):
            raise ScanError(_TOO_MANY_PIXELS)
        # Most scanners make a page of one JPEG, which by itself can be decoded three times as fast.
        is_bare = len(shown) == len(pictures) == 1 and not pdfium.FPDFPage_GetAnnotCount(page)
        if is_bare and long_side == _LONG_SIDE and pictures[0].get_filters(skip_simple=True) == ["DCTDecode"]:
            return _decode(io.BytesIO(pictures[0].get_data(decode_simple=True)), 0, long_side)
        image = page.render(long_side / max(page.get_size()), grayscale=True).to_pil()
        return Picture(image.copy(), any(each.get_metadata().bits_per_pixel == 1 for each in pictures))


def _shows(item: Any) -> bool:
    """The text that a scanner recognises is laid over the picture, unseen."""
    is_text = item.type == pdfium.FPDF_PAGEOBJ_TEXT
    return not (
        is_text and pdfium.FPDFTextObj_GetTextRenderMode(item) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE
    )
