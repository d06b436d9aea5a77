"""A note's tags are the source's, the learner's, and our marks on a removed note."""

from __future__ import annotations

from collections.abc import Iterable

from .stored import StoredCard

REMOVED = "cardwright::removed"
_WAS_SUSPENDED = "cardwright::was-suspended::"


def suspension_mark(card: StoredCard) -> str:
    """On a removed note, it records a suspension by the learner, which must outlast the note's return."""
    return f"{_WAS_SUSPENDED}{card.ordinal + 1}"


def without_marks(tags: list[str]) -> list[str]:
    return [tag for tag in tags if tag.lower() != REMOVED and not tag.lower().startswith(_WAS_SUSPENDED)]


def folded(tags: Iterable[str]) -> set[str]:
    """Anki gives a tag the case that it already has in the collection."""
    return {tag.casefold() for tag in tags}


def retagged(tags: list[str], ours_before: list[str], ours_now: list[str]) -> list[str]:
    ours = folded([*ours_before, *ours_now])
    return [*(tag for tag in tags if tag.casefold() not in ours), *ours_now]
