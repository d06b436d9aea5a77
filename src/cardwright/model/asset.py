"""A picture or a sound that a card shows."""

from typing import NamedTuple


class Asset(NamedTuple):
    name: str
    """`cw-<digest>.<suffix>`. It is named by its content, as Anki never replaces a file that it has."""
    path: str = ""
    """The file that holds it, with links resolved. It is empty for a picture drawn in the card's text."""
    data: bytes = b""
    """The content, if there is no file."""
