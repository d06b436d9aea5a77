from cardwright.exam.slots import with_slots
from cardwright.markup.spans import SpanKind, kind_of, read_math, split


def media_in(markdown):
    return with_slots(markdown, "").media()


def formulas(text):
    return [read_math(span) for span in split(text)[1] if kind_of(span) is SpanKind.MATH]
