"""The short code that names an exam."""

from hashlib import pbkdf2_hmac

import msgspec

from cardwright.exam.record import CODE_LETTERS
from cardwright.model.question import Question

_ROUNDS = 10_000  # A few milliseconds, which makes it too slow to find the seed by trying each.


def exam_code(*facts: object) -> str:
    number = int.from_bytes(pbkdf2_hmac("sha256", msgspec.json.encode(facts), b"exam", _ROUNDS))
    base = len(CODE_LETTERS)
    letters = "".join(CODE_LETTERS[number // base**place % base] for place in range(6))
    return f"{letters[:3]}-{letters[3:]}"


def printed(question: Question) -> object:
    """What a student's sheet shows of a question, which is nothing of its answer."""
    parts = [(part.unit, [choice.text for choice in part.choices]) for part in question.parts]
    return question.text, question.points, question.section, parts
