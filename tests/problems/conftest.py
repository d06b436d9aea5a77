import pytest

from cardwright.model import Card, Kind, Location, Numbers, Severity
from cardwright.problems import Generators, draw


@pytest.fixture(scope="session")
def drawn():
    """Draws from a `numbers` block whose first line is line 1 of its file."""
    generators = Generators()

    def drawn(block, question="Find it.", answer="", count=1, seed="seed"):
        card = Card(Kind.PROBLEM, question, answer, "Deck", Location("x.md", 1), "x.md", "qa")
        return draw(card._replace(numbers=Numbers(block, 1)), generators, count, seed)

    return drawn


@pytest.fixture(scope="session")
def variants(drawn):
    def variants(*arguments, **options):
        found, diagnostics = drawn(*arguments, **options)
        assert [diagnostic for diagnostic in diagnostics if diagnostic.severity is Severity.ERROR] == []
        return found

    return variants


@pytest.fixture(scope="session")
def variant(variants):
    return lambda *arguments, **options: variants(*arguments, **options)[0]
