"""The marker words that a project may rename, and the syntaxes that it may switch on."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import webencodings

from cardwright.model import Diagnostic, error
from cardwright.settings import Settings, suggest

DEFAULT_MARKERS = {
    "deck": ("TARGET DECK",),
    "tags": ("FILE TAGS",),
    "deck-tag": ("#flashcards",),
    "question": ("Q", "Question", "Frage", "Pregunta", "Pergunta", "Domanda"),
    "answer": ("A", "Answer", "Ans", "Antwort", "Réponse", "Respuesta", "Resposta", "Risposta"),
    "cloze": ("C",),
    "start": ("START",),
    "end": ("END",),
    "inline-start": ("STARTI",),
    "inline-end": ("ENDI",),
    "flashcard": ("#flashcard", "#card"),
    "separator": ("::",),
    "two-way-separator": (":::",),
    "line-separator": ("?", "%"),
    "two-way-line-separator": ("??",),
}
AMBIGUOUS_SYNTAXES = ("inline", "highlight", "curly", "details", "heading", "list", "paragraph")
_LABELS = ("deck", "tags", "question", "answer", "cloze")
"""Markers that a colon follows, whether or not the settings spell it out."""


class Markers:
    def __init__(self, renamed: Mapping[str, Any]) -> None:
        self._words = dict(DEFAULT_MARKERS)
        for key, value in renamed.items():
            if words := _words_in(value):
                # A comment's marks around a block are looked through, so they are no part of its markers.
                signs = ":" if key in _LABELS else "%" if key in ("start", "end") else ""
                self._words[key] = tuple(word.strip(signs) or word for word in words)

    def __getitem__(self, key: str) -> tuple[str, ...]:
        return self._words[key]

    def add(self, key: str, word: str) -> None:
        self._words[key] += (word,)

    def pattern(self, *keys: str) -> str:
        """Matches any of the words, the longest first."""
        return _any_of(sum(map(self._words.__getitem__, keys), ()))


@lru_cache(maxsize=64)
def _any_of(words: tuple[str, ...]) -> str:
    escaped = map(re.escape, sorted(words, key=len, reverse=True))
    return "(?:" + "|".join(escaped).replace(r"\ ", r"[ \t_-]++") + ")"


def _words_in(value: object) -> tuple[str, ...]:
    """Empty unless `value` is a marker or a list of them."""
    words: list[Any] = value if isinstance(value, list) else [value]
    if all(isinstance(word, str) and word.strip() not in ("", ":") and word.isprintable() for word in words):
        return tuple(word.strip() for word in words)
    return ()


def check_settings(settings: Settings) -> list[Diagnostic]:
    errors = []
    if not settings.encoding.isascii() or webencodings.lookup(settings.encoding) is None:
        remedy = 'use a name such as "utf-8", "windows-1252" or "shift_jis"'
        errors.append(("encoding", f"unknown encoding `{settings.encoding}`; {remedy}"))
    for name in settings.syntaxes:
        if name not in AMBIGUOUS_SYNTAXES:
            remedy = suggest(name, list(AMBIGUOUS_SYNTAXES))
            errors.append(("syntaxes", f"`{name}` is not a syntax that needs switching on; {remedy}"))
    for key, value in settings.markers.items():
        if key not in DEFAULT_MARKERS:
            errors.append((key, f"unknown marker `{key}`; {suggest(key, list(DEFAULT_MARKERS))}"))
        elif not _words_in(value):
            errors.append(
                (key, f"the marker `{key}` must be text in quotes, or a list of such, and not empty")
            )
    return [error(settings.file.locate(key), message) for key, message in errors]
