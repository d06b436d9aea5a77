"""How dark a straightened page is against its own paper, and where exactly its bubbles lie."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image, ImageChops

from cardwright.exam.scanning.fields import RADIUS

SCALE = 4
"""Pixels to the millimetre. Every length below is in pixels."""
RING = round(RADIUS * SCALE)

Ink = NDArray[np.float32]
"""From 0 for bare paper to 1 for black."""
Centres = NDArray[np.intp]
"""A row of x and y for each bubble."""

_PAPER_REACH = 4  # In millimetres.
_RIDGE = 3
_TILE = 12 * SCALE
_MOST_SHIFT, _MOST_STEP, _OWN_STEP = 8 * SCALE, 9, 3
_NEARER = 1 / (
    1 + (np.mgrid[-_MOST_STEP : _MOST_STEP + 1, -_MOST_STEP : _MOST_STEP + 1] ** 2).sum(axis=0) / 200
)
"""Favours small steps, since the gap between four bubbles of a grid looks somewhat like a ring."""
_CLEAR = 0.02
_LEAST_RING = 0.3


def ink_of(page: Image.Image) -> Ink:
    """The paper is what is left when all that is narrow and dark is closed over, so shadows drop out."""
    paper = _sweep(_sweep(np.asarray(page.reduce(SCALE)), np.maximum), np.minimum)
    enlarged = Image.fromarray(paper).resize(page.size, Image.Resampling.BILINEAR)
    darker = np.asarray(ImageChops.subtract(enlarged, page))
    ink: Ink = np.divide(darker, np.maximum(np.asarray(enlarged), 1), dtype=np.float32)
    return ink


def _sweep(cells: NDArray[np.uint8], keep: Callable[..., NDArray[np.uint8]]) -> NDArray[np.uint8]:
    for _ in range(2):
        padded = np.pad(cells, ((_PAPER_REACH, _PAPER_REACH), (0, 0)), "edge")
        for start in range(2 * _PAPER_REACH + 1):
            cells = keep(cells, padded[start : start + len(cells)])
        cells = np.ascontiguousarray(cells.T)
    return cells


def patches(picture: NDArray[np.generic], centres: Centres, reach: int) -> NDArray[np.float32]:
    """The square around each centre, or the nearest that lies within the picture."""
    windows = sliding_window_view(picture, (2 * reach + 1,) * 2)
    x, y = (centres - reach).clip(0, np.array(windows.shape[1::-1]) - 1).T
    return windows[y, x].astype(np.float32, copy=False)


def onto_rings(ink: Ink, expected: Centres, start: tuple[float, float]) -> Centres:
    """Paper bends, so the bubbles are shifted onto their printed rings: by tiles, and then one by one.

    The work spreads out from `start`, where there is no shift. Each tile looks only near the shift of its
    neighbours, so that a grid cannot slip by a whole row.
    """
    likeness = _ring_likeness(ink)
    windows = sliding_window_view(np.pad(likeness, _MOST_SHIFT), (2 * _MOST_STEP + 1,) * 2)
    tiles, tile_of = np.unique(expected[:, 0] // _TILE * 1000 + expected[:, 1] // _TILE, return_inverse=True)
    sizes = np.bincount(tile_of)
    members = np.split(expected[tile_of.argsort()], sizes.cumsum()[:-1])
    middles = np.column_stack([np.bincount(tile_of, each) / sizes for each in expected.T])
    shifts, placed = np.zeros_like(middles), np.zeros(len(tiles), bool)
    nearness, limit = _nearness(middles, middles), _MOST_SHIFT - _MOST_STEP
    pull = _nearness(np.array([start]), middles)[0]
    for _ in tiles:
        tile = np.where(placed, -1, pull).argmax()
        guess = _averaged(shifts, nearness[[tile]] * (placed if placed.any() else 1))[0].clip(-limit, limit)
        x, y = (members[tile] + guess + limit).T
        shifts[tile], placed[tile] = guess + _peaks(windows[y, x].sum(axis=0) * _NEARER)[0], True
        pull += nearness[tile]
    centres = expected + _averaged(shifts, _nearness(expected, middles))
    own = centres - expected + _peaks(patches(likeness, centres, _OWN_STEP))
    # A fill hides its ring, so a dark bubble follows the clear ones near it.
    clarity = (1 - patches(ink, centres, RING // 2).mean(axis=(1, 2))) ** 8 + 1e-3
    dark = clarity < _CLEAR
    own[dark] = _averaged(own, _nearness(expected[dark], expected, RING) * clarity)
    return expected + own


def _nearness(some: NDArray[Any], others: NDArray[Any], reach: float = _TILE / 2) -> NDArray[np.float64]:
    """A weight for each pair, which falls steeply beyond `reach`."""
    squares = (some[:, :1] - others[:, 0]) ** 2 + (some[:, 1:] - others[:, 1]) ** 2 + float(reach**2)
    return np.array(1 / (squares * squares * squares))


def _averaged(shifts: NDArray[Any], weights: NDArray[np.float64]) -> Centres:
    """A whole shift for each row of weights. Unlike `@`, `einsum` starts no threads."""
    sums = np.einsum("ab,bc->ac", weights, shifts)
    return np.array(np.rint(sums / weights.sum(axis=1, keepdims=True)), int)


def _peaks(squares: NDArray[Any]) -> Centres:
    """Where each square is highest, from its middle."""
    side = squares.shape[-1]
    down, across = np.divmod(squares.reshape(-1, side * side).argmax(axis=1), side)
    return np.column_stack([across - side // 2, down - side // 2])


def _circle(radius: float, count: int) -> Centres:
    angles = (np.arange(count) + 0.5) * 2 * np.pi / count
    return np.array(np.rint(radius * np.column_stack([np.cos(angles), np.sin(angles)])), int)


def _ring_likeness(ink: Ink) -> NDArray[np.int16]:
    """At each pixel, how much darker a ring around it is than the paper just inside and outside."""
    reach = RING + _RIDGE
    levels, (height, width) = np.pad((ink * 255).astype(np.int16), reach), ink.shape
    likeness = np.zeros(ink.shape, np.int16)
    for radius, weight in ((RING, 3), (RING - _RIDGE, -1), (RING + _RIDGE, -2)):
        weighted = levels * np.int16(weight)
        for x, y in _circle(radius, 12) + reach:
            likeness += weighted[y : y + height, x : x + width]
    return likeness


def have_rings(ink: Ink, centres: Centres) -> NDArray[np.bool_]:
    """Whether each bubble shows where it should, with ink on most of its outline."""
    circles = np.stack([_circle(RING + step, 12) for step in (-1, 0, 1)])
    x, y = np.moveaxis(centres[:, None, None] + circles, -1, 0)
    outline = np.sort(ink[y, x].max(axis=1), axis=1)[:, 2]
    found: NDArray[np.bool_] = outline > max(_LEAST_RING * np.quantile(outline, 0.25), 0.04)
    return found
