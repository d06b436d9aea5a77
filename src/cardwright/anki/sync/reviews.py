"""Which cards the learner is likeliest to have forgotten, by the reviews in their collection."""

import json
import shutil
import sqlite3
import time
from collections.abc import Container, Sequence
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from cardwright.anki.sync.profiles import Profile
from cardwright.files import admit
from cardwright.markup.cloze import find_blanks
from cardwright.model import Card, InputError, Kind

_TRIES = 5
_DEFAULT_DECAY = 0.5
# A schedule from another tool comes with no reviews, but its due day and interval date the last one.
# A suspended card is one that the learner does not want, unless Anki suspended it for its many lapses.
_REVIEWED_CARDS = """
SELECT guid, ord, cards.data, ivl, lapses, factor,
    coalesce(
        (SELECT max(id) / 1000 FROM revlog WHERE cid = cards.id AND ease > 0),
        (SELECT crt + (CASE odid WHEN 0 THEN due ELSE odue END - ivl) * 86400 FROM col WHERE type = 2)
    ),
    (SELECT avg(ease = 1) FROM revlog WHERE cid = cards.id AND ease > 0)
FROM cards JOIN notes ON notes.id = nid
WHERE guid LIKE 'cw%' AND type != 0 AND (queue != -1 OR tags LIKE '% leech %')
"""


def weakest_first(cards: Sequence[Card], profile: Profile, swapped: Container[str] = ()) -> dict[str, int]:
    """The id of each of `cards` that has been studied, with the ordinal of its weakest side or blank.

    `swapped` has the two-way cards whose sides stand in Anki the other way round.
    With FSRS the lowest chance of recall comes first. Without it, the most lapses do.
    """
    by_id, now = {card.id: card for card in cards}, time.time()
    rows = [row for row in _read(profile.collection) if row[0] in by_id and _has(by_id[row[0]], row[1])]
    uses_fsrs = any("s" in _memory(row[2]) for row in rows)
    ranked = []
    for key, ordinal, data, interval, lapses, ease, last_review, share_failed in rows:
        recall = _recall(_memory(data), interval, now, last_review) if uses_fsrs else 0
        ranked.append((recall, -lapses, -(share_failed or 0), ease, interval, key, ordinal))
    weakest: dict[str, int] = {}
    for *_, key, ordinal in sorted(ranked):
        weakest.setdefault(key, ordinal ^ (key in swapped))
    return weakest


def _has(card: Card, ordinal: int) -> bool:
    if card.kind is Kind.CLOZE:
        return any(ordinal + 1 in blank.numbers for blank in find_blanks(card.question))
    return ordinal == 0 or card.kind is Kind.TWO_WAY


def _memory(data: str) -> dict[str, float]:
    with suppress(ValueError, TypeError):
        return dict(json.loads(data))
    return {}


def _recall(memory: dict[str, float], interval: int, now: float, last_review: int | None) -> float:
    """FSRS's forgetting curve, which falls to 90% after as many days as the memory's stability."""
    stability, decay = memory.get("s") or max(interval, 1), memory.get("decay") or _DEFAULT_DECAY
    days = max(now - (memory.get("lrt") or last_review or now), 0) / 86_400
    return float((1 + (0.9 ** (-1 / decay) - 1) * days / stability) ** -decay)


def _read(collection: Path) -> list[Any]:
    """From a copy, as no second program may open the file while Anki has it."""
    files = (collection, collection.with_name(f"{collection.name}-wal"))
    try:
        admit(collection, None)
        for _ in range(_TRIES):
            with TemporaryDirectory() as folder:
                before = _states(files)
                for path in files:
                    with suppress(FileNotFoundError):
                        shutil.copyfile(path, Path(folder, path.name))
                if _states(files) == before:
                    with closing(sqlite3.connect(Path(folder, collection.name))) as database:
                        return database.execute(_REVIEWED_CARDS).fetchall()
    except (OSError, sqlite3.Error) as failure:
        raise InputError.at(
            collection, f"cannot read the reviews: {failure}; open this profile in Anki"
        ) from failure
    raise InputError.at(collection, "Anki keeps writing to the collection; try again when it has finished")


def _states(files: Sequence[Path]) -> list[tuple[int, int]]:
    return [(path.stat().st_size, path.stat().st_mtime_ns) for path in files if path.exists()]
