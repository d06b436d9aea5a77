"""The lock file, and matching edited cards to it."""

from collections.abc import Sequence

from cardwright.identity.blanks import with_numbers
from cardwright.identity.identify import identify
from cardwright.identity.lock import Lock, load_lock
from cardwright.identity.project_lock import complete_lock
from cardwright.identity.wording import wording_of
from cardwright.model import Card, Diagnostic, InputError
from cardwright.project import Project


def with_ids(project: Project, cards: Sequence[Card]) -> tuple[tuple[Card, ...], list[Diagnostic]]:
    """The cards with the ids and cloze numbers that a build would give them now, less duplicates."""
    try:
        lock, faults = complete_lock(project, load_lock(project.lock), {card.source for card in cards})
    except InputError as damage:
        lock, faults = Lock({}), list(damage.diagnostics)
    found = identify(
        project, [wording_of(card) for card in cards], lambda at: cards[at].location, lock.entries
    )
    identified = tuple(
        card._replace(
            id=entry.id, question=with_numbers(card.question, entry.blanks) if entry.blanks else card.question
        )
        for card, entry in zip(cards, found.entries, strict=True)
        if entry
    )
    return identified, faults + found.diagnostics
