import random
from itertools import product

from cardwright.identity.assignment import best_assignment


def test_it_finds_the_greatest_total():
    rng = random.Random(1)
    for _ in range(300):
        gains = {
            row: {column: rng.randint(1, 9) for column in rng.sample(range(5), rng.randint(0, 3))}
            for row in range(5)
        }
        best = max(
            sum(gains[row].get(column, 0) for row, column in zip(gains, columns, strict=True))
            for columns in product(*([None, *options] for options in gains.values()))
            if len(set(columns) - {None}) == len(columns) - columns.count(None)
        )
        found = best_assignment(gains)
        assert len(set(found.values())) == len(found)
        assert sum(gains[row][column] for row, column in found.items()) == best


def test_a_long_chain_of_rivals_ends_with_each_column_used_once():
    found = best_assignment({row: {row: 1.0, max(row - 1, 0): 1.001} for row in range(3000)})
    assert len(set(found.values())) == len(found) > 2950
