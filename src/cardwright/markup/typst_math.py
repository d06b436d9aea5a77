"""A drawn formula as a Typst expression.

MathJax places every glyph. The common ones are then taken from Typst's own Computer Modern, which has
the same shapes: that makes a PDF a tenth of the size, and its formulas can be searched.
"""

import re
from functools import lru_cache

from cardwright.markup.mathjax import Drawing
from cardwright.markup.typst import literal

FONTS = ("New Computer Modern", "Libertinus Serif")
"""Both come with Typst. The first matches the formulas; the system's fonts fill in for other scripts."""

_MATH_FONT = "New Computer Modern Math"
_OVERHANG = 20_000  # Typst cuts a picture off at its edges, and ink may lie outside a formula's box.
_GLYPH = re.compile(r"MJX-TEX-(N|I|B|BI)-([0-9A-F]+)")
_UPRIGHT = re.compile(r"[0-9a-zA-ZΓΔΘΛΞΠΣΦΨΩ.,:;!%()\[\]{}/+<>×⋅≈≤≥∈∼∞∇]")
_STYLED = re.compile("[\U0001d400-\U0001d49b\u210e\U0001d6fc-\U0001d71b\U0001d7ce-\U0001d7d7]")
_EXTENSIBLE = "=−→←"  # Long arrows are pieced together from these, and the pieces must match.


@lru_cache(maxsize=1024)
def formula_to_typst(drawing: Drawing, display: bool) -> str:
    width, height, depth, pad = drawing.width, drawing.height, drawing.depth, _OVERHANG
    pieced = "<svg" in drawing.shapes
    glyphs = "".join(_definition(name, outline, pieced) for name, outline in drawing.glyphs)
    # Single quotes need no escaping. Only text can hold a quotation mark that is not around a value.
    shapes = drawing.shapes if "<text" in drawing.shapes else drawing.shapes.replace('"', "'")
    svg = (
        f"<svg xmlns='http://www.w3.org/2000/svg' font-family='{', '.join(FONTS)}' "
        f"viewBox='{-pad} {-height - pad} {width + 2 * pad} {height + depth + 2 * pad}'>"
        f"<defs>{glyphs}</defs>{shapes}</svg>"
    )
    sizes = ", ".join(f"{length / 1000:.4f}" for length in (width, height, depth, pad))
    return f"card-formula({literal(svg)}, {sizes}, {literal(display)})"


@lru_cache(maxsize=4096)
def _definition(name: str, outline: str, pieced: bool) -> str:
    if glyph := _GLYPH.fullmatch(name):
        character, upright = chr(int(glyph[2], 16)), glyph[1] == "N"
        if (_UPRIGHT if upright else _STYLED).match(character) or (
            upright and character in _EXTENSIBLE and not pieced
        ):
            font = f"font-family='{_MATH_FONT}' font-size='1000'"
            return f"<text id='{name}' transform='scale(1,-1)' {font}>&#{ord(character)};</text>"
    return f"<path id='{name}' d='{outline}'/>"
