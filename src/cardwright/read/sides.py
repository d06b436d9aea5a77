"""What all the steps that work on the text of a card's sides share."""

import re

from cardwright.markup.spans import SpanKind, join, kind_of, mask, splice, split
from cardwright.model import Severity

MAX_NESTING = 100
NUMBERS_FENCE = r"(?:```|~~~)[ \t]*+\{?(?i:numbers)\}?\n"


class CardFault(Exception):
    """`near` is source text on the line to point at."""

    def __init__(self, message: str, near: str = "", severity: Severity = Severity.WARNING) -> None:
        super().__init__(message)
        self.near = near
        self.severity = severity


def without_comments(text: str) -> str:
    if "<!--" not in text and "%%" not in text:
        return text
    prose, spans = split(text)
    for index, span in enumerate(spans):
        if kind_of(span) is SpanKind.COMMENT:
            before, after = prose[index].rstrip(" \t"), prose[index + 1]
            if after[:1] in ("", "\n", " "):
                prose[index] = before.removesuffix("\n") if after[:1] != " " else before
            spans[index] = ""
    return join(prose, spans).strip()


def replace_in_prose(pattern: str, replacement: str, text: str) -> str:
    return splice(
        text, ((*found.span(), found.expand(replacement)) for found in re.finditer(pattern, mask(text)))
    )


def may_have_options(question: str, answer: str) -> bool:
    return (
        "\n" in question
        or "b) " in question
        or "B" in question
        or (answer[:1] in "-*+(1aA" and "\n" in answer and not answer[:2].isalpha())
    )
