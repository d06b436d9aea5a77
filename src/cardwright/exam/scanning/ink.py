"""How dark a straightened page is against its own paper, and where exactly its bubbles lie."""

from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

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
_TILE = 15 * SCALE
_MOST_SHIFT, _MOST_STEP = 7 * SCALE, 7
_LEAST_RING = 0.3


def ink_of(page: Image.Image) -> Ink:
    """The paper is what is left when all that is narrow and dark is closed over, so shadows drop out."""
    paper = _sweep(_sweep(np.asarray(page.reduce(SCALE)), np.maximum), np.minimum)
    enlarged = Image.fromarray(paper).resize(page.size, Image.Resampling.BILINEAR)
    ink = 1 - (np.asarray(page, np.float32) + 1) / (np.asarray(enlarged, np.float32) + 1)
    return ink.clip(0, out=ink)


def _sweep(cells: NDArray[np.uint8], keep: Callable[..., NDArray[np.uint8]]) -> NDArray[np.uint8]:
    for _ in range(2):
        padded = np.pad(cells, ((_PAPER_REACH, _PAPER_REACH), (0, 0)), "edge")
        for start in range(2 * _PAPER_REACH + 1):
            cells = keep(cells, padded[start : start + len(cells)])
        cells = np.ascontiguousarray(cells.T)
    return cells


def patches(picture: NDArray[np.generic], centres: Centres, reach: int) -> NDArray[np.float32]:
    """The square around each centre."""
    windows = sliding_window_view(np.pad(picture, reach), (2 * reach + 1,) * 2)
    return windows[centres[:, 1], centres[:, 0]].astype(np.float32, copy=False)


def onto_rings(ink: Ink, expected: Centres, start: tuple[float, float]) -> Centres:
    """Paper bends, so the bubbles are shifted onto their printed rings, a tile of them at a time.

    The work spreads out from `start`, where there is no shift. Each tile looks only near the shift of its
    neighbours, so that a grid cannot slip by a whole row.
    """
    likeness = np.pad(_ring_likeness(ink), _MOST_SHIFT)
    windows = sliding_window_view(likeness, (2 * _MOST_STEP + 1,) * 2)
    tiles, tile_of = np.unique(expected[:, 0] // _TILE * 1000 + expected[:, 1] // _TILE, return_inverse=True)
    members = [expected[tile_of == tile] for tile in range(len(tiles))]
    middles = np.array([each.mean(axis=0) for each in members])
    shifts, trust = np.zeros_like(middles), np.zeros(len(tiles))
    apart, limit = _squared_distances(middles, middles), _MOST_SHIFT - _MOST_STEP
    for tile in np.argsort(((middles - start) ** 2).sum(axis=1)):
        weights = trust / (apart[tile] + _TILE**2) ** 3
        guess = np.rint(weights @ shifts / (weights.sum() or 1)).astype(int).clip(-limit, limit)
        x, y = (members[tile] + guess + limit).T
        votes = windows[y, x].sum(axis=0)
        down, across = np.unravel_index(votes.argmax(), votes.shape)
        shifts[tile], trust[tile] = guess + np.array([across, down]) - _MOST_STEP, len(x)
    weights = trust / (_squared_distances(expected.astype(float), middles) + (_TILE / 2) ** 2) ** 3
    moved: Centres = expected + np.rint(
        np.einsum("bt,tc->bc", weights, shifts) / weights.sum(1)[:, None]
    ).astype(int)
    return moved


def _squared_distances(some: NDArray[np.float64], others: NDArray[np.float64]) -> NDArray[np.float64]:
    distances: NDArray[np.float64] = (some[:, :1] - others[:, 0]) ** 2 + (some[:, 1:] - others[:, 1]) ** 2
    return distances


def _circle(radius: float, count: int) -> Centres:
    angles = (np.arange(count) + 0.5) * 2 * np.pi / count
    return np.array(np.rint(radius * np.column_stack([np.cos(angles), np.sin(angles)])), int)


def _ring_likeness(ink: Ink) -> NDArray[np.int16]:
    """At each pixel, how much darker a ring around it is than the paper just inside and outside."""
    reach = RING + _RIDGE
    levels, (height, width) = np.pad((ink * 255).astype(np.int16), reach), ink.shape
    likeness = np.zeros(ink.shape, np.int16)
    for radius, combine in (
        (RING, np.add),
        (RING, np.add),
        (RING - _RIDGE, np.subtract),
        (RING + 2, np.subtract),
    ):
        for x, y in _circle(radius, 12) + reach:
            combine(likeness, levels[y : y + height, x : x + width], out=likeness)
    return likeness


def have_rings(ink: Ink, centres: Centres) -> NDArray[np.bool_]:
    """Whether each bubble shows where it should, with ink on most of its outline."""
    circles = np.stack([_circle(RING + step, 12) for step in (-1, 0, 1)])
    x, y = np.moveaxis(centres[:, None, None] + circles, -1, 0)
    outline = np.sort(ink[y, x].max(axis=1), axis=1)[:, 2]
    found: NDArray[np.bool_] = outline > max(_LEAST_RING * np.quantile(outline, 0.25), 0.04)
    return found
