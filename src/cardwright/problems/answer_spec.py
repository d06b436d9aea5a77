"""What a generator says about each of its answers."""

from typing import NamedTuple


class Answer(NamedTuple):
    """Shown to 4 significant digits, or in full if it is whole, unless told otherwise."""

    name: str
    label: str = ""
    """Markdown: what to call it beside an input box or in a key."""
    digits: int | None = None
    places: int | None = None
    exact: bool = False
    """Show a fraction or a closed form."""
    noise: float = 0.0
    """How far from 0 the check may land when the answer is exactly 0."""
