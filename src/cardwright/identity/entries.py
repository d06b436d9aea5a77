"""A note's lock entry, brought up to date with its card."""

from msgspec.structs import replace

from cardwright.identity.blanks import number_blanks, numbers_in_use
from cardwright.identity.lock import NEVER, Entry
from cardwright.identity.wording import Wording


def new_entry(key: str, wording: Wording) -> Entry:
    return Entry(key, wording, 0, NEVER, number_blanks(wording.question, None) if wording.cloze else ())


def reworded(entry: Entry, wording: Wording) -> Entry:
    blanks = entry.blanks
    if wording.cloze and wording.question != entry.wording.question:
        blanks = number_blanks(wording.question, entry)
    return replace(entry, wording=wording, blanks=blanks, removed=False)


def emptied(old: Entry, new: Entry) -> str:
    """What the note has lost that is a card of its own in Anki, if anything."""
    if old.blanks != new.blanks and numbers_in_use(old) - numbers_in_use(new):
        return "a blank"
    return "its reverse" if old.two_way and not new.two_way else ""
