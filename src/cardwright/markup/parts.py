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
    precision, parts = variant.precision, []
    for part, letter, prompt in zip(variant.parts, letters, prompts, strict=True):
        # The prompt says what is asked for, so a name from the formulas would only puzzle the learner.
        label = "" if not part.own_label and part.label == part.name.replace("_", " ") else part.label
        precision = precision if label else precision.replace(f"“{part.label}”", f"({letter})")
        parts.append(replace(part, label=label, prompt=prompt))
    return f"{text[: starts[0].start()].strip()}\n\n{precision}".strip(), tuple(parts)
