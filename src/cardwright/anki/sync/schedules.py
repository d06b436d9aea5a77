"""The schedules that obsidian-spaced-repetition writes under a card, one for each of its siblings."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime

from cardwright.anki.addon.protocol import Schedule
from cardwright.identity.lock import Entry
from cardwright.markup.cloze import AUTOMATIC, find_blanks
from cardwright.model import Card, Kind

_NOT_REVIEWED = date(2000, 1, 1)
"""The plugin gives this date to a new card whose later sibling has a schedule."""
_LONGEST = 36_500
_DAY_FIRST = re.compile(r"(\d\d)-(\d\d)-(\d{4})")


def schedules_of(card: Card, entry: Entry) -> Iterator[Schedule]:
    """A group that cannot be read leaves its card new."""
    groups = card.schedule.strip().removeprefix("!").split("!")
    for ordinal, group in zip(_ordinals(card, entry), groups, strict=False):
        with suppress(ValueError, OverflowError):
            if schedule := _read(ordinal, [value.strip() for value in group.split(",")]):
                yield schedule


def _ordinals(card: Card, entry: Entry) -> list[int]:
    """In the plugin's order."""
    if card.kind is Kind.TWO_WAY:
        return [1, 0] if entry.swapped else [0, 1]
    if card.kind is not Kind.CLOZE:
        return [0]
    ordinals = list(dict.fromkeys(n - 1 for blank in find_blanks(card.question) for n in blank.numbers))
    is_numbered = all(AUTOMATIC not in blank.numbers for blank in find_blanks(entry.wording.question))
    return sorted(ordinals) if is_numbered else ordinals


def _read(ordinal: int, values: list[str]) -> Schedule | None:
    if values[0] != "fsrs":
        due, interval, ease = values
        return _schedule(ordinal, due, interval, min(max(round(float(ease) * 10), 1300), 10_000))
    _, due, interval, stability, difficulty, state, reviews, lapses, *_ = values
    schedule = _schedule(ordinal, due, interval, 2500)
    is_sound = 0 < float(stability) <= _LONGEST and 1 <= float(difficulty) <= 10
    if not schedule or state == "0" or not is_sound:
        return None
    return schedule._replace(
        reviews=min(abs(int(reviews)), _LONGEST),
        lapses=min(abs(int(lapses)), _LONGEST),
        stability=float(stability),
        difficulty=float(difficulty),
    )


def _schedule(ordinal: int, due: str, interval: str, ease: int) -> Schedule | None:
    day = datetime.fromisoformat(_DAY_FIRST.sub(r"\3-\2-\1", due)).astimezone().date()
    days = min(max(round(float(interval)), 1), _LONGEST)
    return Schedule(ordinal, day.isoformat(), days, ease) if day > _NOT_REVIEWED else None
