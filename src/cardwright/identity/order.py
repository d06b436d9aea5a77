"""Each note's rank in its file, from which the next build learns who its neighbours were.

Ranks stay as they are wherever they can, so that adding or moving one card changes one line of the lock.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from cardwright.identity.lock import Entry


def ranked(file: list[Entry]) -> list[Entry]:
    """The entries of one file, with ranks that rise through it."""
    ranks = [entry.order for entry in file]
    if ranks[0] and ranks == sorted(ranks):
        return file
    return [
        entry if entry.order == rank else replace(entry, order=rank)
        for entry, rank in zip(file, _mended(ranks), strict=True)
    ]


def _mended(ranks: Sequence[float]) -> list[float]:
    """Positive ranks that never fall, with as many of the given ones as can stay. 0 stands for none yet."""
    result: list[float] = []
    for before, after in pairwise([-1, *_longest_rising(ranks), len(ranks)]):
        low = ranks[before] if before >= 0 else 0.0
        step = (ranks[after] - low) / (after - before) if after < len(ranks) else 1
        result += [low + step * count for count in range(1, after - before)]
        result += ranks[after : after + 1]
    return result


def _longest_rising(ranks: Sequence[float]) -> list[int]:
    ends: list[int] = []
    previous = {}
    for at, rank in enumerate(ranks):
        if rank:
            length = bisect_right(ends, rank, key=ranks.__getitem__)
            previous[at] = ends[length - 1] if length else -1
            ends[length : length + 1] = [at]
    run = ends[-1:]
    while run and previous[run[-1]] >= 0:
        run.append(previous[run[-1]])
    return run[::-1]
