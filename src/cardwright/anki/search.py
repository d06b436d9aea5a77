"""Searches for Anki's browser, for the changes that an import cannot make."""

from collections.abc import Iterable

from cardwright.anki.note_types import ID_FIELD


def search_for(ids: Iterable[str]) -> str:
    """One pattern, because Anki refuses a thousand terms joined by OR."""
    return f'"{ID_FIELD}:re:^({"|".join(ids)})$"'
