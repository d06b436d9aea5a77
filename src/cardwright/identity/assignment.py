"""The best one-to-one pairing in a sparse table of gains (the Hungarian method, by shortest paths)."""

from collections import defaultdict
from collections.abc import Mapping
from heapq import heappop, heappush

# A search that has displaced this many rows gives up, which keeps a table full of ties linear.
_LONGEST_SEARCH = 200


def best_assignment(gains: Mapping[int, Mapping[int, float]]) -> dict[int, int]:
    """Gives rows their columns so that the total gain is greatest. Gains are positive; keys start at 0."""
    column_of: dict[int, int] = {}
    row_of: dict[int, int] = {}
    price: dict[int, float] = defaultdict(float)
    for start in gains:
        heap: list[tuple[float, bool, int, int]] = []
        reached: dict[int, tuple[float, int]] = {}
        row, base = start, 0.0
        while True:
            # Each row has a column of its own, with no gain, that stands for staying unpaired.
            options = gains[row].items() if len(reached) < _LONGEST_SEARCH else ()
            for column, gain in (*options, (~row, 0.0)):
                if column not in reached:
                    heappush(heap, (base + price[column] - gain, column in row_of, column, row))
            while heap[0][2] in reached:
                heappop(heap)
            cost, taken, column, row = heappop(heap)
            reached[column] = cost, row
            if not taken:
                break
            row = row_of[column]
            base = cost + gains[row][column] - price[column]
        for passed, (cost_there, _) in reached.items():
            price[passed] += cost - cost_there
        while True:
            row = row_of[column] = reached[column][1]
            column_of[row], column = column, column_of.get(row, column)
            if row == start:
                break
    return {row: column for row, column in column_of.items() if column >= 0}
