from pathlib import Path

import pytest

from cardwright.read import Source, read_source
from cardwright.settings import Settings


@pytest.fixture(scope="session")
def read():
    """Reads text or bytes as the file `name`, under the given settings."""

    def read(content, name="cards.md", recorded=(), **settings):
        data = content.encode() if isinstance(content, str) else content
        return read_source(Source(Path(name), name, name), data, Settings(**settings), recorded)

    return read


@pytest.fixture(scope="session")
def sides(read):
    """The questions and answers of a text that must give no message."""

    def sides(content, name="cards.md", **settings):
        cards, diagnostics, _ = read(content, name, **settings)
        assert diagnostics == ()
        return [(card.question, card.answer) for card in cards]

    return sides
