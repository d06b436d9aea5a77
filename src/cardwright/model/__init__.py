"""The values that flow from readers to writers. All are immutable, and import nothing else of ours."""

from cardwright.model.answer import (
    ArrayAnswer,
    Choice,
    ChoiceAnswer,
    KnownMistake,
    NumberAnswer,
    Part,
    Variant,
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
    "ArrayAnswer",
    "Card",
    "Choice",
    "ChoiceAnswer",
    "Diagnostic",
    "InputError",
    "Kind",
    "KnownMistake",
    "Location",
    "NumberAnswer",
    "Numbers",
    "Part",
    "Progress",
    "Severity",
    "Variant",
    "error",
    "excerpt",
    "in_order",
    "no_progress",
    "raise_on_error",
    "warning",
]
