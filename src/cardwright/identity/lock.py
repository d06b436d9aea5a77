"""`cardwright.lock`: JSON with one note to a line, in order of id.

The order scatters additions and the blank lines keep neighbours apart, so git rarely sees a conflict.
When it does, keeping both sides is right: of two lines with one id, the later stamp counts.
"""

import json
import re
from json.encoder import encode_basestring as quote
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from cardwright.identity.wording import Wording
from cardwright.model import InputError, Location, error
from cardwright.project import shown

VERSION = 1
_END = "end"
_RESTORE = "restore it from git or a backup (without it, edited cards lose their review history)"

Blanks = tuple[tuple[int, str], ...]
"""A cloze's numbers with their texts: today's blanks in order, then those that it once had."""


class Stamp(NamedTuple):
    """Anki takes an update only if its `mod`, in seconds, is above the one that it has."""

    mod: int = 0
    output: str = ""
    """A digest of what was written under that `mod`."""


class Entry(NamedTuple):
    id: str
    wording: Wording
    added: int = 0
    """In milliseconds; Anki's note id."""
    stamp: Stamp = Stamp()
    blanks: Blanks = ()
    removed: bool = False


class Lock(NamedTuple):
    entries: dict[str, Entry]
    note_types: Stamp = Stamp()


def load_lock(path: Path) -> Lock:
    def refuse(line: int, message: str) -> NoReturn:
        raise InputError([error(Location(shown(path), line), message)])

    try:
        text = path.read_bytes().decode("utf-8-sig")
        document = json.loads(text)
        if document["version"] > VERSION:
            refuse(
                1, f"this lock has format {document['version']}, from a newer Cardwright; upgrade Cardwright"
            )
        return _parse(document)
    except FileNotFoundError:
        return Lock({})
    except OSError as fault:
        refuse(0, f"the lock cannot be read: {fault.strerror}")
    except json.JSONDecodeError as fault:
        if marks := re.search(r"(?m)^(?:<{7}|={7}|>{7})", text):
            remedy = "delete the <<<<<<<, ======= and >>>>>>> lines and keep both sides"
            refuse(text.count("\n", 0, marks.start()) + 1, f"the lock has merge-conflict marks; {remedy}")
        refuse(fault.lineno, f"the lock is damaged ({fault.msg}); {_RESTORE}")
    except (ValueError, TypeError, KeyError, RecursionError) as fault:
        refuse(0, f"the lock is damaged ({type(fault).__name__}: {str(fault)[:100]}); {_RESTORE}")


def _parse(document: dict[str, Any]) -> Lock:
    *records, end = document["notes"]
    if end != _END or document["version"] != VERSION:
        raise ValueError("unknown layout")
    entries: dict[str, Entry] = {}
    note_types = Stamp()
    for record in records:
        stamp = Stamp(record["mod"], record["output"])
        if type(stamp.mod) is not int or not 0 <= stamp.mod < 2**40:
            raise ValueError(f"bad stamp {stamp.mod}")
        if "note-types" in record:
            note_types = max(note_types, stamp)
            continue
        entry = _entry(record, stamp)
        if entry.id not in entries or entries[entry.id].stamp < stamp:
            entries[entry.id] = entry
    return Lock(entries, note_types)


def _entry(record: dict[str, Any], stamp: Stamp) -> Entry:
    optional = record.get
    blanks = (
        tuple((int(number), text + "") for number, text in record["blanks"]) if "blanks" in record else ()
    )
    wording = Wording(
        record["file"],
        record["deck"],
        optional("section", ""),
        record["question"],
        record["answer"],
        optional("numbers", ""),
        bool(blanks),
        optional("pin", ""),
    )
    # Joining is the cheapest proof that all of these are text.
    "".join((record["id"], stamp.output, wording.pin, *wording[:6]))
    if type(record["added"]) is not int or not 0 < record["added"] < 2**50:
        raise ValueError(f"bad time in {record['id']}")
    return Entry(record["id"], wording, record["added"], stamp, blanks, "removed" in record)


def dump_lock(lock: Lock) -> bytes:
    mod, output = lock.note_types
    lines = [
        f'{{"version": {VERSION}, "about": "Which card is which Anki note. Commit this file.", "notes": [',
        f'{{"note-types": true, "mod": {mod}, "output": {quote(output)}}},',
        *(_line(lock.entries[key]) for key in sorted(lock.entries)),
        f'"{_END}"]}}\n',
    ]
    return "\n\n".join(lines).encode(errors="backslashreplace")


def _line(entry: Entry) -> str:
    file, deck, section, question, answer, numbers, _, pin = entry.wording
    optional = f', "section": {quote(section)}' if section else ""
    if numbers:
        optional += f', "numbers": {quote(numbers)}'
    if pin:
        optional += f', "pin": {quote(pin)}'
    if entry.blanks:
        optional += f', "blanks": {json.dumps(entry.blanks, ensure_ascii=False)}'
    if entry.removed:
        optional += ', "removed": true'
    return (
        f'{{"id": {quote(entry.id)}, "question": {quote(question)}, "answer": {quote(answer)}, '
        f'"deck": {quote(deck)}, "file": {quote(file)}{optional}, '
        f'"added": {entry.added}, "mod": {entry.stamp.mod}, "output": {quote(entry.stamp.output)}}},'
    )
