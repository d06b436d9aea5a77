"""Finds what a question says about each of its parts (a), (b), (c)."""

import re
from string import ascii_lowercase

from msgspec.structs import replace

from cardwright.markup.cloze import find_blanks
from cardwright.markup.spans import mask
from cardwright.model import Part, Variant

_LETTER = re.compile(r"(?m)^(\*\*|)\(?([a-z])\)\1[ \t]+")


def in_parts(variant: Variant) -> tuple[str, tuple[Part, ...]]:
    """The words before (a), and the parts with their prompts, if a line starts with each answer's letter.

    Otherwise it is the whole question, and the parts as they are.
    """
    text = variant.question.removesuffix(variant.precision)
    starts = list(_LETTER.finditer(mask(text))) if len(variant.parts) > 1 else []
    letters = "".join(start[2] for start in starts)
    if not letters or letters != ascii_lowercase[: len(variant.parts)] or find_blanks(text):
        return variant.question, variant.parts
    ends = [*(start.start() for start in starts[1:]), len(text)]
    prompts = [text[start.end() : end].strip() for start, end in zip(starts, ends, strict=True)]
    stem = f"{text[: starts[0].start()].strip()}\n\n{variant.precision}".strip()
    return stem, tuple(
        replace(part, prompt=prompt) for part, prompt in zip(variant.parts, prompts, strict=True)
    )
