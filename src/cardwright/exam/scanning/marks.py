"""What is in each bubble. Only bare paper is empty, and only an even, dark fill is filled."""

from collections.abc import Sequence
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from cardwright.exam.scanning.ink import RING, Centres, Ink, patches


class Mark(StrEnum):
    EMPTY = "empty"
    FILLED = "filled"
    FAINT = "faint"
    """A light mark, or what an eraser left."""
    PARTIAL = "partly filled"
    """A tick, a cross, a dot or a circle around the bubble."""
    CROSSED_OUT = "crossed out"
    HIDDEN = "hidden"


# Darkness, above that of the page's empty bubbles.
_SMUDGE = 0.06
_STROKE = 0.13
_DOT = 0.16
_LIGHTEST_FILL = 0.3
_STROKE_OUTSIDE = 0.1
# Shares of the darkness of the same hand's fills.
_LIGHTEST_SHARE = 0.68
_EVENNESS = 0.5
# On a page that has too few empty bubbles to go by, these bound what is taken for empty.
_DARKEST_PRINT, _DARKEST_RIM, _BOLDEST_SYMBOL = 0.25, 0.15, 0.1
_ENOUGH_ALIKE = 5

_REACH = 13
_Y, _X = np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1]
_DISTANCE = np.hypot(_X, _Y) / RING


def _sectors(inner: float, outer: float, count: int) -> NDArray[np.bool_]:
    """The slices of a band around the centre, whose edges are given in radii."""
    slices = np.rint(np.arctan2(_Y, _X) / (2 * np.pi) * count) % count
    return np.array([(slices == at) & (inner <= _DISTANCE) & (outer >= _DISTANCE) for at in range(count)])


_CORE = _sectors(0, 0.7, 1)
_RIM = _sectors(0.53, 0.7, 8)
"""Between the printed symbol and the printed ring."""
_AROUND = _sectors(1.3, 1.65, 16)


def judge(ink: Ink, centres: Centres, symbols: Sequence[str], by_teacher: NDArray[np.bool_]) -> list[Mark]:
    """The teacher's bubbles are compared among themselves, since the teacher has another pen."""
    seen = patches(ink, centres, _REACH)
    added = _above_print(_means(seen, np.concatenate([_CORE, _RIM])), np.array(symbols))
    core, rim = added[:, 0], added[:, 1:]
    around = _means(seen * patches(_between_bubbles(ink, centres), centres, _REACH), _AROUND)
    around -= np.median(around, axis=0)

    ranked = np.sort(rim, axis=1)
    level = ranked[:, 4]
    is_even = ranked[:, 1] > _EVENNESS * ranked[:, 6]
    usual = np.zeros_like(level)
    for hand in (by_teacher, ~by_teacher):
        fills = level[hand & is_even & (level > _LIGHTEST_FILL)]
        usual[hand] = np.quantile(fills, 0.7) if len(fills) else 0
    is_dark = (level > np.maximum(_LIGHTEST_FILL, _LIGHTEST_SHARE * usual)) & (core > _EVENNESS * level)
    # A stroke through a bubble comes out on both sides, which a careless fill does not.
    opposite = np.max([np.roll(around, turn, axis=1) for turn in range(6, 11)], axis=0)
    is_struck = np.minimum(around, opposite).max(axis=1) > _STROKE_OUTSIDE * level
    is_circled = np.sort(around, axis=1)[:, 9] > _SMUDGE
    rules = [
        (is_even & is_dark & is_struck, Mark.CROSSED_OUT),
        (is_even & is_dark, Mark.FILLED),
        (is_even & (level > _SMUDGE), Mark.FAINT),
        ((level > _SMUDGE) | (ranked[:, -1] > _STROKE) | (core > _DOT) | is_circled, Mark.PARTIAL),
    ]
    return list(map(Mark, np.select([rule[0] for rule in rules], [rule[1] for rule in rules], Mark.EMPTY)))


def _above_print(darkness: NDArray[np.float32], symbols: NDArray[np.str_]) -> NDArray[np.float32]:
    """How dark print comes out depends on the copier and the scanner, so the page's lightest bubbles say."""
    light = darkness[:, 0] < min(float(np.quantile(darkness[:, 0], 0.3)), _DARKEST_PRINT) + _LIGHTEST_FILL / 2
    if not light.any():
        return darkness
    usual = np.quantile(darkness[light], 0.4, axis=0)
    usual[1:] = usual[1:].clip(max=_DARKEST_RIM)
    above: NDArray[np.float32] = darkness - usual
    for symbol in np.unique(symbols):
        if len(alike := above[(symbols == symbol) & (above[:, 0] < _LIGHTEST_FILL)]) >= _ENOUGH_ALIKE:
            bolder = np.quantile(alike, 0.25, axis=0)
            # A symbol darkens only part of the rim. What darkens all of it is a mark, even if it recurs.
            above[symbols == symbol] -= (bolder - max(bolder[1:].min(), 0)).clip(0, _BOLDEST_SYMBOL)
    return above


def are_written_in(ink: Ink, boxes: Centres) -> NDArray[np.bool_]:
    """Whether each box above a grid holds a character."""
    grain = float(np.median(ink[::20, ::20]))
    return _means(patches(ink, boxes, _REACH), _CORE)[:, 0] > grain + _SMUDGE


def _means(seen: NDArray[np.float32], regions: NDArray[np.bool_]) -> NDArray[np.float32]:
    return np.stack([seen[:, region].mean(axis=1) for region in regions], axis=1)


def _between_bubbles(ink: Ink, centres: Centres) -> NDArray[np.bool_]:
    between, inside = np.ones(ink.shape, bool), _DISTANCE < 1.3
    between[centres[:, 1:] + _Y[inside], centres[:, :1] + _X[inside]] = False
    return between
