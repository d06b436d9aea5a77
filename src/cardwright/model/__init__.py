"""The values that flow from readers to writers. All are immutable, and import nothing else of ours."""

from cardwright.model.answer import (
    Answer,
    ArrayAnswer,
    Choice,
    ChoiceAnswer,
    ExpressionAnswer,
    KnownMistake,
    NumberAnswer,
    Part,
    TextAnswer,
    Variant,
    WrittenAnswer,
)
from cardwright.model.card import Card, Kind, Numbers
from cardwright.model.diagnostic import (
    Diagnostic,
    InputError,
    Location,
    Severity,
    error,
    excerpt,
    in_order,
    raise_on_error,
    warning,
)
from cardwright.model.progress import Progress, no_progress

__all__ = [
    "Answer",
    "ArrayAnswer",
    "Card",
    "Choice",
    "ChoiceAnswer",
    "Diagnostic",
    "ExpressionAnswer",
    "InputError",
    "Kind",
    "KnownMistake",
    "Location",
    "NumberAnswer",
    "Numbers",
    "Part",
    "Progress",
    "Severity",
    "TextAnswer",
    "Variant",
    "WrittenAnswer",
    "error",
    "excerpt",
    "in_order",
    "no_progress",
    "raise_on_error",
    "warning",
]
