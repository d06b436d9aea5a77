"""The code that names an exam, and the number that names a student's version."""

from collections.abc import Iterable, Sequence
from hashlib import pbkdf2_hmac
from itertools import count

import msgspec
from msgspec.structs import replace

from cardwright.exam.record import CODE_LETTERS, Exam, Origin, Version
from cardwright.exam.slots import with_slots
from cardwright.files import digest
from cardwright.markup.media import MediaReference
from cardwright.model import ChoiceAnswer
from cardwright.model.box import shape
from cardwright.model.question import Question

_ROUNDS = 10_000  # A few milliseconds, which makes it too slow to find the seed by trying each.
_NUMBERS = range(100_000, 1_000_000)


def first_code(exam: Exam) -> str:
    """It follows from the seed and what the first version shows, and from no answer and no student."""
    questions, heading = exam.versions[0].questions, exam.heading
    pictures = [
        origin.media.get(reference.name)
        for question in questions
        for origin in [exam.origins[question.card_id]]
        for reference in with_slots(question.text, origin.macros).media()
    ]
    words = [
        (heading.title, heading.instructions),
        *((each.title, each.instructions) for each in exam.sections),
    ]
    return code_of(
        exam.seed, exam.paper, heading.course, heading.date, words, pictures, *map(printed, questions)
    )


def code_of(*facts: object) -> str:
    number = int.from_bytes(pbkdf2_hmac("sha256", msgspec.json.encode(facts), b"exam", _ROUNDS))
    base = len(CODE_LETTERS)
    letters = "".join(CODE_LETTERS[number // base**place % base] for place in range(6))
    return f"{letters[:3]}-{letters[3:]}"


def printed(question: Question) -> object:
    """What a student's sheet shows of a question, which is nothing of its answer."""
    parts = [
        (
            question.full_label(part),
            share,
            [choice.text for choice in part.choices],
            part.answer.several if isinstance(part.answer, ChoiceAnswer) else shape(part),
        )
        for part, share in zip(question.parts, question.shares(), strict=True)
    ]
    return question.text, float(question.points), question.section, parts


def rendered(question: Question, origin: Origin) -> list[object]:
    """The sheet's texts with their formulas and pictures, which a macro or a file can change."""
    return [
        (html, [origin.media.get(slot.name) if isinstance(slot, MediaReference) else slot for slot in slots])
        for html, slots in (with_slots(text, origin.macros) for text in question.asked_texts())
    ]


def numbered(versions: Sequence[Version], before: Iterable[Version]) -> list[Version]:
    """Gives each student's version a number that follows from who they are.

    Two students rarely get the same. Then whoever had it `before` keeps it, and the other gets another.
    """
    numbers = {version.student.key: version.number for version in before if version.student}
    taken = set(numbers.values())
    for key in sorted({version.student.key for version in versions if version.student} - numbers.keys()):
        tries = (_NUMBERS[int(digest(f"{key}/{attempt}"), 16) % len(_NUMBERS)] for attempt in count())
        numbers[key] = next(number for number in tries if number not in taken)
        taken.add(numbers[key])
    return [replace(each, number=numbers[each.student.key]) if each.student else each for each in versions]
