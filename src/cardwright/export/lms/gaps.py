"""The gaps of Moodle's "Embedded answers (Cloze)" questions, such as `{2:NUMERICAL:=0.35:0.005}`."""

import math
from collections.abc import Iterable
from fractions import Fraction

from cardwright.export.lms.boxes import Box, Number, Pick, Range
from cardwright.export.lms.items import Field

# A gap's text is entity-decoded once and loses the backslash of `\}` and `\#`. That of `\~` would stay.
_ESCAPES = str.maketrans({"&": "&amp;", "}": r"\}", "#": r"\#", "~": r"&amp;\#126;"})


def weights(fields: Iterable[Field], points: float) -> list[int]:
    """For a box of each field. They must be whole numbers, and add up to `points` if such numbers can."""
    shares = [Fraction(field.share).limit_denominator(10_000) / len(field.inputs.boxes) for field in fields]
    least = math.lcm(*(share.denominator for share in shares))
    total = int(points) if points and points % least == 0 else least
    return [int(share * total) for share in shares]


def gap(box: Box, weight: int) -> str:
    if isinstance(box, Number):
        kind = "NUMERICAL"
        # The first match counts, so the right answers go first.
        answers = [f"={_range(each)}" for each in box.ranges]
        answers += [f"%0%{_range(each)}{_feedback(why)}" for each, why in box.mistakes]
    elif isinstance(box, Pick):
        # A drop-down cannot show math.
        kind = "MC" if box.in_line else ("MR" if box.several else "MCV") + "S" * box.shuffles
        answers = [
            ("=" if option.weight > 0 else f"%{percent(option.weight)}%")
            + _escaped(option.html)
            + _feedback(option.why)
            for option in box.shown()
        ]
    else:
        kind = "SHORTANSWER"
        answers = [f"={_escaped(literally(words))}" for words in box.spellings]
        answers += [f"%0%{_escaped(literally(words))}{_feedback(why)}" for words, why in box.mistakes]
    return f"{{{weight}:{kind}:{'~'.join(answers)}}}"


def literally(words: str) -> str:
    """In a short answer, a bare `*` would match anything."""
    return words.replace("*", r"\*")


def percent(weight: float) -> str:
    return f"{100 * weight:.5f}".rstrip("0").removesuffix(".")


def _range(numbers: Range) -> str:
    return f"{numbers.middle:g}:{numbers.tolerance:g}"


def _feedback(why: str) -> str:
    return why and f"#{_escaped(why)}"


def _escaped(text: str) -> str:
    """After a final backslash or `&`, Moodle would not see the sign that ends the text."""
    return text.translate(_ESCAPES) + " " * text.endswith(("\\", "&"))
