"""What is in each bubble. Only bare paper is empty, and only an even fill or a hand's usual tick counts."""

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
    TICKED = "ticked"
    """A tick or a cross, like most other marks of the same hand."""

    @property
    def counts(self) -> bool:
        return self in (Mark.FILLED, Mark.TICKED)


# Darkness, above that of the page's empty bubbles.
_SMUDGE = 0.06
_STROKE = 0.13
_DOT = 0.16
_BOLDER = 0.025
_LIGHTEST_FILL = 0.3
_LIGHTEST_BY_COUNT = (0.45, 0.45, 0.45, 0.3, 0.3, 0.2)
"""One or two light fills may be what an eraser left. The more there are alike, the lighter they may be."""
_LIGHTEST_TICK = 0.18
# Shares of the darkness of the same hand's marks.
_LIGHTEST_SHARE, _SHARE_OF_DARKEST = 0.72, 0.85
_EVENNESS, _BARE = 0.5, 0.35
_STROKE_OUTSIDE, _TICK_OUTSIDE, _MOST_SPILL = 0.1, 0.5, 0.3
# A hand ticks if so many of its marks, and such a share, are strokes within this ratio of their usual weight.
_FEWEST_TICKS, _TICKED_SHARE, _TICK_RATIO = 3, 0.6, 1.6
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


def judge(
    ink: Ink,
    centres: Centres,
    symbols: Sequence[str],
    by_teacher: NDArray[np.bool_],
    is_black_and_white: bool = False,
) -> list[Mark]:
    """`symbols` are printed in the bubbles. The teacher has another pen, and so is another hand."""
    seen, printed = patches(ink, centres, _REACH), np.array(symbols)
    added = _above_print(_means(seen, np.concatenate([_CORE, _RIM])), printed)
    core, ranked = added[:, 0], np.sort(added[:, 1:], axis=1)
    around = _means(seen * patches(_between_bubbles(ink, centres), centres, _REACH), _AROUND)
    around -= np.median(around, axis=0)

    # A stroke through a bubble comes out on both sides. A generous fill spills on one, or all around.
    spill = np.median(around, axis=1).clip(min=0)
    spikes = around - spill[:, None]
    opposite = np.max([np.roll(spikes, turn, axis=1) for turn in range(6, 11)], axis=0)
    through = np.minimum(spikes, opposite).max(axis=1)

    level, darkest = ranked[:, 4], ranked[:, -1]
    is_even = ranked[:, 1] > _EVENNESS * ranked[:, 6]
    is_circled = np.sort(around, axis=1)[:, 9] > _SMUDGE
    is_marked = (level > _SMUDGE) | (darkest > _STROKE) | (core > _DOT) | is_circled
    is_solid = is_even & (core > _EVENNESS * level)
    # A tick leaves some of the rim bare, unlike a smudge, and it ends, unlike a scanner's streak.
    is_stroke = (core > _SMUDGE) & (darkest > _LIGHTEST_TICK) & (ranked[:, 1] < _BARE * darkest)
    is_stroke &= through < _TICK_OUTSIDE * darkest
    is_filled, is_ticked = np.zeros_like(is_even), np.zeros_like(is_even)
    for hand in (by_teacher, ~by_teacher):
        is_filled[hand & is_solid] = _are_dark(level[hand & is_solid])
        strokes = hand & is_stroke & ~is_filled
        is_ticked[strokes] = _are_usual(core[strokes], np.sum(hand & is_marked))
    # Those who tick take a tick back by filling the bubble.
    by_ticker = np.where(by_teacher, is_ticked[by_teacher].any(), is_ticked[~by_teacher].any())
    is_struck = (through > _STROKE_OUTSIDE * level) | (spill > _MOST_SPILL * level) | by_ticker
    rules = [
        (is_ticked, Mark.TICKED),
        (is_filled & is_struck, Mark.CROSSED_OUT),
        (is_filled, Mark.FILLED),
        (is_even & (level > _SMUDGE), Mark.FAINT),
        (is_marked, Mark.PARTIAL),
        (is_black_and_white and _are_bolder(seen, printed, ~is_marked), Mark.FAINT),
    ]
    return list(map(Mark, np.select([rule[0] for rule in rules], [rule[1] for rule in rules], Mark.EMPTY)))


def _are_dark(levels: NDArray[np.float32]) -> NDArray[np.bool_]:
    """Which of one hand's even marks are as dark as its fills."""
    fills = levels[levels > _LIGHTEST_BY_COUNT[-1]]
    # Erased marks may outnumber the fills, so the darkest mark has a say too.
    usual = max(float(np.quantile(fills, 0.7)), _SHARE_OF_DARKEST * fills.max()) if len(fills) else 1
    is_usual = levels > _LIGHTEST_SHARE * usual
    return np.array(is_usual & (levels > np.take(_LIGHTEST_BY_COUNT, is_usual.sum(), mode="clip")))


def _are_usual(weights: NDArray[np.float32], marks: np.integer) -> NDArray[np.bool_]:
    """Which of a hand's strokes are its usual tick or cross. None is, unless most of its `marks` are."""
    is_usual = abs(np.log(weights / np.median(weights) if len(weights) else weights)) < np.log(_TICK_RATIO)
    ticks: NDArray[np.bool_] = is_usual & (is_usual.sum() >= max(_FEWEST_TICKS, _TICKED_SHARE * marks))
    return ticks


def _are_bolder(
    seen: NDArray[np.float32], symbols: NDArray[np.str_], is_empty: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """A black-and-white scan turns faint pencil white, but not where it thickens the ring and the symbol."""
    weight = seen[:, _DISTANCE < 1.25].mean(axis=1)
    for symbol in np.unique(symbols[is_empty]):
        weight[symbols == symbol] -= _quantile(weight[is_empty & (symbols == symbol)], 0.4)
    return np.array(weight > _BOLDER)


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
            bolder = _quantile(alike, 0.25)
            # A symbol darkens only part of the rim. What darkens all of it is a mark, even if it recurs.
            above[symbols == symbol] -= (bolder - max(bolder[1:].min(), 0)).clip(0, _BOLDEST_SYMBOL)
    return above


def are_written_in(ink: Ink, boxes: Centres) -> NDArray[np.bool_]:
    """Whether each box above a grid holds a character."""
    grain = float(np.median(ink[::20, ::20]))
    return _means(patches(ink, boxes, _REACH), _CORE)[:, 0] > grain + _SMUDGE


def _quantile(values: NDArray[np.float32], share: float) -> NDArray[np.float32]:
    """Down the first axis. It is called for each symbol, and NumPy's own is slow to start."""
    return np.array(np.sort(values, axis=0)[round(share * (len(values) - 1))])


def _means(seen: NDArray[np.float32], regions: NDArray[np.bool_]) -> NDArray[np.float32]:
    return np.stack([seen[:, region].mean(axis=1) for region in regions], axis=1)


def _between_bubbles(ink: Ink, centres: Centres) -> NDArray[np.bool_]:
    between, inside = np.ones(ink.shape, bool), _DISTANCE < 1.3
    between[centres[:, 1:] + _Y[inside], centres[:, :1] + _X[inside]] = False
    return between
