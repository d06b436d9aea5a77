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
    unit: str = ""
    within: float = 0
    """Any number this near to the answer is right too."""
    within_percent: float = 0
    points: int | float | None = None
    up_to_scale: bool = False
    any_order: bool = False

    # The rest follows from a `numbers` block's formulas.

    symbols: tuple[str, ...] = ()
    """If it is an expression, all the symbols of its problem."""
    up_to_constant: bool = False
    form: str = ""
    """How an expression must be written, such as "factored"."""
    stand_in: str = ""
    """Markdown: what to call it if it has no label, in place of its name."""
    outcomes: tuple[str | bool, ...] = ()
    """All that it can be, if it is a condition or a choice among words."""
