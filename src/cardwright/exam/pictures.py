"""Makes a picture fit for every output: whole, of a moderate size, and in a format that Typst prints."""

import base64
import io
import math
import re
import warnings
from collections import Counter
from functools import cache
from typing import NamedTuple
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

from PIL import Image, ImageOps, UnidentifiedImageError

from cardwright.exam.limits import PIXELS, SHAPES, Contents, most_of
from cardwright.exam.record import data_address
from cardwright.markup.media import MediaError

MAX_PIXELS = 50_000_000
KEPT_PIXELS = 2_500_000
"""A larger picture is scaled down to this, which is over 300 dpi at the largest size that is printed."""

_PRINTABLE = {"PNG": "png", "JPEG": "jpeg", "MPO": "jpeg", "GIF": "gif", "WEBP": "webp"}
_READABLE = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "AVIF")
_TYPST_DPI = 72  # What it assumes where a picture does not say.
_BYTES_PER_SHAPE = 100  # A long path costs as much as many short ones.
_TOO_MANY_PIXELS = f"is over the limit of {MAX_PIXELS // 10**6} million pixels; scale it down"
_TOO_MANY_SHAPES = f"is over the limit of {most_of(SHAPES):,} SVG shapes; save it as PNG"
_DATA_ADDRESS = re.compile(r"(?is)\s*data:[^,]*?(;base64)?,(.*)")
_HREFS = ("href", "{http://www.w3.org/1999/xlink}href")


class Picture(NamedTuple):
    data: bytes
    format: str
    contents: Contents


def prepare_picture(data: bytes) -> Picture:
    """Goes by the content, as files from the web often have the wrong suffix.

    The text of a `MediaError` continues a sentence that starts with the picture's name.
    """
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of sizes that are refused below.
            try:
                return _raster(Image.open(io.BytesIO(data), formats=_READABLE), data)
            except UnidentifiedImageError:
                return _svg(data)
    except Image.DecompressionBombError:
        raise MediaError(_TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError, LookupError, RuntimeError) as failure:
        raise MediaError("is damaged, or is no picture; save it again as PNG, JPEG or SVG") from failure


def _raster(image: Image.Image, data: bytes) -> Picture:
    pixels, format = image.width * image.height, _PRINTABLE.get(image.format or "")
    if pixels > MAX_PIXELS:
        raise MediaError(_TOO_MANY_PIXELS)
    if format and pixels <= KEPT_PIXELS:
        image.load()  # Raises if the file is damaged.
        return Picture(data, format, Counter({PIXELS: pixels}))
    scale = min(math.sqrt(KEPT_PIXELS / pixels), 1)
    size = max(int(image.width * scale), 1), max(int(image.height * scale), 1)
    dpi = (float(image.info.get("dpi", [0])[0]) or _TYPST_DPI) * scale  # The printed size stays the same.
    image.draft(None, size)
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white.
        image = image.point(lambda level: level / 256)
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode[0] in "1LI" else "RGB"
    image = (image if image.mode == mode else image.convert(mode)).resize(size, Image.Resampling.LANCZOS)
    ImageOps.exif_transpose(image, in_place=True)
    format, saved = "jpeg" if format == "jpeg" else "png", io.BytesIO()
    image.save(saved, format, dpi=(dpi, dpi), quality=90, compress_level=1)
    return Picture(saved.getvalue(), format, Counter({PIXELS: size[0] * size[1]}))


def _svg(data: bytes) -> Picture:
    """The pictures that it embeds are prepared like any other."""
    elements = []
    for _, element in ElementTree.iterparse(io.BytesIO(data), ["start"]):
        elements.append(element)
        if len(elements) > most_of(SHAPES):
            raise MediaError(_TOO_MANY_SHAPES)
    if _tag(elements[0]) != "svg":
        raise ValueError(elements[0].tag)
    contents, changed = Counter[str](), False
    for element in (element for element in elements if _tag(element) in ("image", "feImage")):
        for key in (key for key in _HREFS if not element.get(key, "#").startswith("#")):
            if not (address := _DATA_ADDRESS.fullmatch(element.attrib[key])):
                raise MediaError("links to another picture; embed that one in it, or save it as PNG")
            embedded = unquote_to_bytes(address[2])
            embedded = base64.b64decode(embedded + b"==") if address[1] else embedded
            picture = prepare_picture(embedded)
            contents += picture.contents
            if contents[PIXELS] > MAX_PIXELS:
                raise MediaError(_TOO_MANY_PIXELS)
            changed |= picture.data != embedded
            element.set(key, data_address(f"embedded.{picture.format}", picture.data))
    contents[SHAPES] += _shapes(elements)
    if contents[SHAPES] > most_of(SHAPES):
        raise MediaError(_TOO_MANY_SHAPES)
    return Picture(ElementTree.tostring(elements[0]) if changed else data, "svg", contents)


def _shapes(elements: list[ElementTree.Element]) -> int:
    """A shape counts each time that it is used, as a few lines can repeat one a million times."""
    by_address = {f"#{element.get('id')}": element for element in elements}

    @cache
    def count(element: ElementTree.Element) -> int:
        used = [by_address.get(element.get(key, "")) for key in _HREFS] if _tag(element) == "use" else []
        length = len(element.get("d", "")) + len(element.get("points", "")) + len(element.text or "")
        inner = sum(count(other) for other in (*element, *used) if other is not None)
        return 1 + length // _BYTES_PER_SHAPE + inner

    return count(elements[0])


def _tag(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]
