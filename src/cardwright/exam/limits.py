"""How much a question may hold. Typst needs a little under a kilobyte of memory for each unit of size."""

import re
from collections import Counter

from cardwright.exam.slots import SlottedText
from cardwright.markup.typst import count_cells

MAX_QUESTION_SIZE = 400_000
MAX_DOCUMENT_SIZE = 2 * MAX_QUESTION_SIZE
"""Of what Typst must set at one time, such as a version."""

CELLS, LINES, FORMULAS, TEX = "table cells", "lines", "formulas", "characters of TeX"
CHARACTERS, PIXELS, SHAPES = "characters", "pixels", "SVG shapes"
_WEIGHTS = {CELLS: 200, LINES: 80, FORMULAS: 80, TEX: 10, CHARACTERS: 1, PIXELS: 1 / 200, SHAPES: 5}
_LINE = re.compile(r"<(?:br|hr|li|p|div|dd|dt|h\d|blockquote|ul|ol)\b")

Contents = Counter[str]
"""How many there are of each of the things named above."""


def contents_of(text: SlottedText) -> Contents:
    html = text.html
    listings = "".join(piece.partition("</pre>")[0] for piece in html.split("<pre>")[1:])
    return Counter(
        {
            CELLS: count_cells(html, most=most_of(CELLS)),
            LINES: len(_LINE.findall(html)) + listings.count("\n"),
            FORMULAS: len(text.slots),
            TEX: sum(len(tex) for tex, _ in text.formulas()),
            CHARACTERS: len(html),
        }
    )


def size_of(contents: Contents) -> int:
    return round(sum(_WEIGHTS[thing] * count for thing, count in contents.items()))


def most_of(thing: str) -> int:
    return round(MAX_QUESTION_SIZE / _WEIGHTS[thing])


def too_large(contents: Contents) -> str:
    """The message for a card that is over the limit. It names what takes the largest share."""
    thing = max(contents, key=lambda thing: _WEIGHTS[thing] * contents[thing])
    return (
        f"this card is too large for a quiz: the limit is {most_of(thing):,} {thing}, "
        "or fewer beside other content; split it up"
    )
