import base64
import io
import struct
import zlib

import pytest
from PIL import Image

from cardwright import InputError
from cardwright.exam.pictures import KEPT_PIXELS, prepare_picture
from support.quiz import exam_from, picture

RED = (255, 0, 0)


def svg(body):
    namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'<svg {namespaces} width="50" height="50">{body}</svg>'.encode()


def embedding(data, kind="png"):
    address = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    return svg(f'<image xlink:href="{address}" width="50" height="50"/>')


def claiming(format, side):
    """A small file whose header gives this width and height."""
    data = bytearray(picture((16, 16), format=format, lossless=True))
    if format == "PNG":
        data[16:24] = struct.pack(">II", side, side)
        data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    elif format == "JPEG":
        struct.pack_into(">HH", data, data.index(b"\xff\xc0") + 5, side, side)
    elif format == "WEBP":
        struct.pack_into("<I", data, 21, side - 1 | side - 1 << 14)
    else:
        struct.pack_into(*{"GIF": ("<HH", data, 6), "BMP": ("<II", data, 18)}[format], side, side)
    return bytes(data)


def refusal(write, name, data, **options):
    if data is not None:
        write(f"decks/{name}", data)
    write("decks/notes.md", f"Q: Fine?\nA: Yes.\n\nQ: Look.\n![]({name})\nA: So.\n")
    with pytest.raises(InputError) as raised:
        exam_from(**options)
    (found,) = raised.value.diagnostics
    assert str(found.location).endswith("notes.md:5")
    assert name in found.message
    return found.message


@pytest.mark.parametrize(
    ("name", "data"),
    [
        *((f"a.{format.lower()}", picture((60, 60), format=format)) for format in ("PNG", "GIF", "BMP")),
        *((f"a.{format.lower()}", picture((60, 60), format=format)) for format in ("JPEG", "WEBP", "AVIF")),
        ("really-a-png.jpg", picture((60, 60))),
        ("plain.svg", svg('<rect width="50" height="50" fill="red"/>')),
        ("holds-a-bmp.svg", embedding(picture((9, 9), format="BMP"), "bmp")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_format_prints(quiz, write, name, data):
    write(f"decks/{name}", data)
    printed = quiz(f"Q: ![]({name})\nA: So.\n")
    assert printed.result.warnings == ()
    assert any(red > 245 and green + blue < 12 for red, green, blue in printed.colours())


@pytest.mark.parametrize("format", ["pdf", "html", "cards"])
@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("absent.png", None, "not in the project"),
        ("https://example.org/a.png", None, "on the web"),
        ("text.png", b"not a picture", "damaged"),
        ("cut.png", picture((900, 900))[:500], "damaged"),
        ("page.svg", b"<html/>", "no picture"),
        ("links.svg", svg('<image href="../secret.png"/>'), "links to another picture"),
        ("loop.svg", svg('<g id="a"><use href="#a"/></g>'), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_picture_that_would_leave_a_gap_is_an_error(write, format, name, data, cause):
    assert cause in refusal(write, name, data, format=format)


def test_only_the_practice_page_needs_its_sounds(quiz, write):
    assert "sound" in quiz("Q: Say ![](absent.mp3)\nA: So.\n").text()
    assert "not in the project" in refusal(write, "absent.mp3", None, format="html")


@pytest.mark.parametrize("side", [7_100, 16_000])
@pytest.mark.parametrize("format", ["PNG", "JPEG", "GIF", "BMP", "WEBP"])
def test_a_huge_picture_is_refused_by_its_header(write, format, side):
    data = claiming(format, side)
    assert "50 million pixels" in refusal(write, f"a.{format.lower()}", data)
    assert "50 million pixels" in refusal(write, "a.svg", embedding(embedding(data), "svg+xml"))


def test_an_svg_counts_a_shape_each_time_that_it_is_used(write):
    levels = "".join(f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 10 + "</g>" for n in range(9))
    assert "SVG shapes" in refusal(write, "a.svg", svg(f'<rect id="g0"/>{levels}'))
    assert "SVG shapes" in refusal(write, "a.svg", svg("<g/>" * 100_000))


@pytest.mark.parametrize(
    ("mode", "colour", "format", "shown"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", (0, 0, 0, 0)),
        ("P", RED, "GIF", (*RED, 255)),
        ("1", 1, "BMP", (255, 255, 255, 255)),
        ("I;16", 0x8000, "PNG", (128, 128, 128, 255)),
        ("CMYK", (0, 255, 255, 0), "JPEG", (*RED, 255)),
    ],
)
def test_a_large_picture_is_scaled_down_and_looks_the_same(mode, colour, format, shown):
    image = Image.open(io.BytesIO(prepare_picture(picture((2000, 1500), colour, format, mode)).data))
    assert 0.99 * KEPT_PIXELS < image.width * image.height <= KEPT_PIXELS
    assert image.convert("RGBA").getpixel((9, 9)) == pytest.approx(shown, abs=2)


def test_a_scaled_photo_keeps_its_orientation_and_printed_size():
    turned = Image.Exif()
    turned[0x0112] = 6
    data = picture((4000, 2000), format="JPEG", exif=turned, dpi=(1200, 1200))
    image = Image.open(io.BytesIO(prepare_picture(data).data))
    assert (image.height / image.width, dict(image.getexif())) == (pytest.approx(2, 0.01), {})
    assert image.height / image.info["dpi"][0] == pytest.approx(4000 / 1200, 0.01)
