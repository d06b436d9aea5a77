from hypothesis import given
from hypothesis import strategies as st

from benchmarks.rehearsal import Rehearsal
from cardwright.model import Card, Kind, Location


def cards(numbers):
    return [Card(Kind.BASIC, f"{n}?", "a", "deck", Location("cards.md"), "cards.md", "qa") for n in numbers]


@given(st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11)), max_size=20))
def test_adding_or_moving_a_card_changes_one_entry(moves):
    project, numbers = Rehearsal(), list(range(6))
    project.build(cards(numbers))
    for number, place in moves:
        numbers = [other for other in numbers if other != number]
        numbers.insert(place, number)
        before = set(project.entries.values())
        entries = project.build(cards(numbers)).entries
        assert len(set(entries) - before) <= 1
        ranks = [entry.order for entry in entries]
        assert ranks == sorted(set(ranks))
