"""Turn study notes into Anki decks and printable quizzes."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from cardwright.actions.build import BuildResult, build
    from cardwright.actions.check import CheckResult, check
    from cardwright.actions.exams import ExamResult, correct_exam, reprint_exam
    from cardwright.actions.grade import GradeResult, grade
    from cardwright.actions.init import InitResult, init
    from cardwright.actions.link import LinkResult, link
    from cardwright.actions.list_cards import ExplainResult, ListResult, explain, list_cards
    from cardwright.actions.quiz import QuizResult, make_quiz
    from cardwright.actions.suggest import SuggestResult, suggest
    from cardwright.actions.sync import InstallResult, SyncResult, install_addon, sync
    from cardwright.actions.variants import VariantsResult, draw_variants
    from cardwright.actions.watch import watch
    from cardwright.model import Card, Diagnostic, InputError, Kind, Location, Severity, Variant

__all__ = [
    "BuildResult",
    "Card",
    "CheckResult",
    "Diagnostic",
    "ExamResult",
    "ExplainResult",
    "GradeResult",
    "InitResult",
    "InputError",
    "InstallResult",
    "Kind",
    "LinkResult",
    "ListResult",
    "Location",
    "QuizResult",
    "Severity",
    "SuggestResult",
    "SyncResult",
    "Variant",
    "VariantsResult",
    "build",
    "check",
    "correct_exam",
    "draw_variants",
    "explain",
    "grade",
    "init",
    "install_addon",
    "link",
    "list_cards",
    "make_quiz",
    "reprint_exam",
    "suggest",
    "sync",
    "watch",
]

# Loaded on first use, so that each command pays only for its own imports.
_HOMES = {
    "actions.build": ("BuildResult", "build"),
    "actions.check": ("CheckResult", "check"),
    "actions.exams": ("ExamResult", "correct_exam", "reprint_exam"),
    "actions.grade": ("GradeResult", "grade"),
    "actions.init": ("InitResult", "init"),
    "actions.link": ("LinkResult", "link"),
    "actions.list_cards": ("ExplainResult", "ListResult", "explain", "list_cards"),
    "actions.quiz": ("QuizResult", "make_quiz"),
    "actions.sync": ("InstallResult", "SyncResult", "install_addon", "sync"),
    "actions.suggest": ("SuggestResult", "suggest"),
    "actions.variants": ("VariantsResult", "draw_variants"),
    "actions.watch": ("watch",),
    "model": ("Card", "Diagnostic", "InputError", "Kind", "Location", "Severity", "Variant"),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"cardwright.{module}"), name)
    raise AttributeError(f"module 'cardwright' has no attribute {name!r}")
