"""Turns a `numbers` block into verified variants. sympy and NumPy load only once something is drawn."""

from collections.abc import Iterable

from cardwright.files import PathLike
from cardwright.model import Card
from cardwright.problems.drawn import Drawn
from cardwright.problems.registry import Generators

__all__ = ["Drawn", "Generators", "draw", "load_generators"]


def load_generators(files: Iterable[PathLike] = ()) -> Generators:
    """The built-in generators, the installed ones, and those in `files`, which are run."""
    return Generators(files)


def draw(card: Card, generators: Generators, count: int, seed: str) -> Drawn:
    """Up to `count` distinct variants with their wording filled in; none if the problem has an error.

    The numbers depend on the `numbers` block and the seed alone, and a smaller count gives a prefix.
    """
    from cardwright.problems.cards import draw_card

    return draw_card(card, generators, count, seed, {})
