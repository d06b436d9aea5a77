"""Real marks, on the forms of other programs. They test only the judging of a bubble.

The reader knows three things of our own sheet: how large a bubble is, where it lies, and that the paper
in and around it is bare. The labels give the first two only roughly, so all three are worked out here from
the picture. Which bubbles are labelled as marked plays no part in that.
"""

import json
from collections import Counter, defaultdict
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from cardwright.exam.scanning.ink import RING, ink_of, patches
from cardwright.exam.scanning.marks import Mark, judge

_REACH, _MOST_SHIFT = 14, 6
_Y, _X = np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1]
_DISTANCE = np.hypot(_X, _Y)
_PRINT = 0.1


def score_folder(folder):
    counts = defaultdict(Counter)
    for picture in sorted(json.loads((folder / "labels.json").read_text()), key=lambda each: each["file"]):
        print(picture["file"], dict(count := score_picture(folder, picture)))
        counts["off centre" if "UPSC" in picture["file"] else "all others"] += count
    return counts


def score_picture(folder, picture):
    bubbles = picture["bubbles"]
    with Image.open(folder / picture["file"]) as image:
        ink, centres = _without_print(_cut_out(image.convert("L"), [each["corners"] for each in bubbles]))
    marks = judge(ink, centres, [each["value"] for each in bubbles], np.zeros(len(bubbles), bool))
    count = Counter(bubbles=len(marks))
    for mark, bubble in zip(marks, bubbles, strict=True):
        count["marked"] += bubble["marked"]
        if mark is Mark.EMPTY or mark.counts:
            count["misread"] += mark.counts != bubble["marked"]
        else:
            count["marked raised" if bubble["marked"] else "empty raised"] += 1
    return count


def _cut_out(image, corners):
    """A square of ink for each bubble, centred on its outline, which has the size of our ring."""
    corners = np.array(corners)
    zoom = 2 * RING / np.median(np.linalg.norm(corners - np.roll(corners, 1, axis=1), axis=2))
    for _ in range(2):
        size = round(image.width * zoom), round(image.height * zoom)
        ink = ink_of(image.resize(size, Image.Resampling.BILINEAR))
        centres = _aligned(ink, (corners.mean(axis=1) * zoom).astype(int))
        seen = patches(ink, centres, _REACH)
        *middle, radius = _outline(seen[_are_light(seen)].mean(axis=0))
        zoom *= RING / radius
    return patches(ink, centres + middle, _REACH)


def _outline(usual):
    """The centre and radius of the darkest closed circle in the usual bubble, if the form has outlines."""
    circles = list(product(range(-3, 4), range(-3, 4), np.arange(RING - 2, _REACH - 2, 0.25)))
    rings = (usual[abs(np.hypot(_X - x, _Y - y) - radius) < 0.7] for x, y, radius in circles)
    darkness = [np.quantile(ring, 0.35) for ring in rings]
    return circles[np.argmax(darkness)] if max(darkness) > np.median(usual) + _PRINT / 4 else (0, 0, RING)


def _aligned(ink, labelled):
    """Moves each light bubble to where it is most like the usual one. The others follow their neighbours."""
    centres, light = labelled.copy(), _are_light(patches(ink, labelled, _REACH))
    # Cut to the darkness of print, a neighbour's fill does not draw a bubble away from a pale outline.
    ink = ink.clip(max=max(np.quantile(patches(ink, labelled[light], RING), 0.9), _PRINT))
    around = patches(ink, labelled[light], RING + 4 + _MOST_SHIFT)
    windows = sliding_window_view(around, (2 * RING + 9,) * 2, axis=(1, 2))
    for _ in range(3):
        usual = patches(ink, centres[light], RING + 4).mean(axis=0)
        likeness = np.einsum("nyxab,ab->nyx", windows, usual - usual.mean()).reshape(len(windows), -1)
        shifts = np.column_stack(np.divmod(likeness.argmax(axis=1), 2 * _MOST_SHIFT + 1)[::-1]) - _MOST_SHIFT
        centres[light] = labelled[light] + shifts
    nearest = np.linalg.norm(labelled[~light, None] - labelled[light], axis=2).argsort(axis=1)[:, :3]
    centres[~light] += np.median(shifts[nearest], axis=1).astype(int)
    return centres


def _are_light(seen):
    darkness = seen[:, _DISTANCE < 0.7 * RING].mean(axis=1)
    return darkness < np.interp(0.4, (0, 1), np.quantile(darkness, (0.3, 0.97)))


def _without_print(seen):
    """Where light bubbles often show ink, the form is printed. The nearest bare paper stands in for that."""
    bare = np.quantile(seen[_are_light(seen)], 0.95, axis=0) < np.quantile(seen, 0.3) + 2 * _PRINT
    is_inside = _DISTANCE < RING
    for y, x in np.argwhere(~bare):
        if (others := bare & (is_inside == is_inside[y, x])).any():
            weights = np.hypot(_X[others] - _X[y, x], _Y[others] - _Y[y, x]) ** -4
            seen[:, y, x] = seen[:, others] @ weights / weights.sum()
    side = 2 * _REACH + 1
    return seen.reshape(-1, side), np.array([(_REACH, _REACH + at * side) for at in range(len(seen))])
