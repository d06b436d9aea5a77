"""Finds the corner codes in a picture, and straightens the page that they frame."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
import zxingcpp
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from cardwright.exam.scanning.codes import PageCode, parse
from cardwright.exam.scanning.layout import CODE_SIZE, CORNERS, HEIGHT, WIDTH

Points = NDArray[np.float64]
"""A row of x and y for each."""

ENOUGH_CORNERS = 3
MARGIN = 9.0
"""The millimetres around the frame that a straightened page keeps."""

_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * CODE_SIZE
_CLOSE_UP_SCALE, _CLOSE_UP_MARGIN = 6, 14.0


class Frame(NamedTuple):
    """One printed page in a picture."""

    code: PageCode
    corners: dict[int, Points]
    """For each code that was found, its own four corners in the picture."""
    repeated: set[int]
    """The codes that show in two places, as they do if two copies of the page are in the picture."""

    @property
    def is_mirrored(self) -> bool:
        """A code reads the same in a mirror, so only the places of three can tell."""
        some = list(self.corners)[:ENOUGH_CORNERS]
        printed, seen = [(*CORNERS[at], 1) for at in some], [(*self.corners[at][0], 1) for at in some]
        return len(some) == ENOUGH_CORNERS and bool(np.linalg.det(printed) * np.linalg.det(seen) < 0)

    def projection(self) -> Points:
        """The matrix that takes millimetres on the page to pixels in the picture."""
        x, y = np.concatenate([_SQUARE + CORNERS[corner] for corner in self.corners]).T
        u, v = np.concatenate(list(self.corners.values())).T
        one, zero = np.ones_like(x), np.zeros_like(x)
        across = np.stack([x, y, one, zero, zero, zero, -u * x, -u * y], axis=1)
        down = np.stack([zero, zero, zero, x, y, one, -v * x, -v * y], axis=1)
        solved = np.linalg.lstsq(np.concatenate([across, down]), np.concatenate([u, v]))[0]
        return np.append(solved, 1).reshape(3, 3)

    def straightened(self, picture: Image.Image, scale: float) -> Image.Image:
        """The whole page and its margin, upright, at `scale` pixels to the millimetre."""
        size = WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN
        return _view(picture, self.projection() @ _window(-MARGIN, -MARGIN, scale), size, scale)


def find_frames(picture: Image.Image) -> list[Frame]:
    """Each page of which a code shows, the best seen first."""
    found: dict[PageCode, Frame] = {}
    for variant in _variants(picture):
        for code, corner, points in _codes(variant):
            frame = found.setdefault(code, Frame(code, {}, set()))
            first = frame.corners.setdefault(corner, points)
            if np.linalg.norm(points[0] - first[0]) > np.linalg.norm(first[1] - first[0]) / 2:
                frame.repeated.add(corner)
        frames = sorted(found.values(), key=lambda frame: -len(frame.corners))
        for frame in frames:
            _look_closely(picture, frame)
        if frames and len(frames[0].corners) >= ENOUGH_CORNERS:
            break
    return frames


def _variants(picture: Image.Image) -> Iterator[Image.Image]:
    """Smoothing helps with grain and dithering, and sharpening with blur."""
    yield picture
    yield picture.filter(ImageFilter.GaussianBlur(1))
    yield picture.filter(ImageFilter.UnsharpMask(3, 200, 0))


def _look_closely(picture: Image.Image, frame: Frame) -> None:
    """Adds the missing codes that can be read when enlarged, at the places that the others point to."""
    side = CODE_SIZE + 2 * _CLOSE_UP_MARGIN
    for corner, (x, y) in enumerate(CORNERS):
        if corner in frame.corners or len(frame.corners) < 2:
            continue
        matrix = frame.projection() @ _window(x - _CLOSE_UP_MARGIN, y - _CLOSE_UP_MARGIN, _CLOSE_UP_SCALE)
        variants = _variants(_view(picture, matrix, (side, side), _CLOSE_UP_SCALE))
        for code, seen, points in chain.from_iterable(map(_codes, variants)):
            if (code, seen) == (frame.code, corner):
                projected = np.column_stack([points, np.ones(4)]) @ matrix.T
                frame.corners[corner] = projected[:, :2] / projected[:, 2:]
                break


def _codes(picture: Image.Image) -> Iterator[tuple[PageCode, int, Points]]:
    only_qr = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCodeModel2)
    for each in zxingcpp.read_barcodes(picture, only_qr, try_downscale=False, try_invert=False):
        if parsed := parse(each.text):
            at = each.position
            points = (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
            yield *parsed, np.array([(point.x, point.y) for point in points], float)


def _window(x: float, y: float, scale: float) -> Points:
    """From the pixels of a view that starts at this point to millimetres on the page."""
    return np.array([(1 / scale, 0, x), (0, 1 / scale, y), (0, 0, 1)])


def _view(picture: Image.Image, matrix: Points, size: tuple[float, float], scale: float) -> Image.Image:
    pixels = round(size[0] * scale), round(size[1] * scale)
    terms = (matrix / matrix[2, 2]).ravel()[:8].tolist()
    return picture.transform(
        pixels, Image.Transform.PERSPECTIVE, terms, Image.Resampling.BILINEAR, fillcolor=0
    )
