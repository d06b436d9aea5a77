"""`cardwright.lock`: JSON with one note to a line, in order of id.

The order scatters additions and the blank lines keep neighbours apart, so git rarely sees a conflict.
When it does, keeping both sides is right: of two lines with one id, the later stamp counts.
The field names here and in `Wording` are the file format.
"""

import codecs
import re
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from types import MappingProxyType
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from cardwright.files import Staging, digest, private_file, read_file, reporting_write_errors, shown
from cardwright.identity.wording import Wording
from cardwright.markup.cloze import AUTOMATIC, find_blanks, revealed
from cardwright.model import InputError

VERSION = 2
_NOTES_PER_PIECE = 100
_ABOUT = "Which card is which Anki note. Commit this file."

Blanks = tuple[tuple[int, str], ...]
"""A cloze's numbers with their texts: today's blanks in order, then every text that a number once had."""


class Stamp(Struct, frozen=True, order=True, gc=False):
    """Anki takes an update only if its `mod`, in seconds, is above the one that it has."""

    mod: Annotated[int, Meta(ge=0, lt=2**40)]
    output: str
    """A digest of what was written under that `mod`."""


NEVER = Stamp(0, "")


class Entry(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    id: str
    wording: Wording
    added: Annotated[int, Meta(gt=0, lt=2**50)]
    """In milliseconds; Anki's note id. 0 until the note is first built."""
    stamp: Stamp
    blanks: Blanks = ()
    removed: bool = False
    order: Annotated[float, Meta(ge=0, lt=2**40)] = 0.0
    """Rises through the cards of a file. Format 1 has none."""
    pictures: tuple[str, ...] = ()
    """A digest of each picture that the wording names, as of the card's last edit."""
    two_way: bool = False
    swapped: bool = False
    """The author exchanged the sides of a two-way card. The note does not, so each way keeps its history."""
    resembles: str = ""
    """The id of a missing card that this one may be."""
    different: tuple[str, ...] = ()
    """The ids of the cards that the user said are not this one."""
    replaced: Wording | None = None
    """What the note was before its latest match that could be wrong."""
    merged_into: str = ""
    """The user said that this note's card is that older note."""
    earlier: tuple[tuple[str, str], ...] = ()
    """The output and the deck of its latest earlier builds, by which any computer's sync knows them."""


class Lock(NamedTuple):
    entries: dict[str, Entry]
    note_types: Stamp = NEVER
    root: str = "."
    """The project root, from the lock's folder."""
    project: str = ""
    """Tells this project's ids from those of every other."""
    readings: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    """For each file whose syntax had to be guessed, the guesses, so that an edit does not flip them."""


class _Header(Struct):
    version: int


class _Document(Struct, kw_only=True):
    version: Literal[1, 2]
    root: str = "."
    project: Annotated[str, Meta(pattern="^[0-9a-f]{16}$")] = ""
    note_types: Stamp
    readings: list[tuple[str, tuple[str, ...]] | Literal["end"]] = []
    notes: list[Entry | Literal["end"]]
    """The last item lets every note's line end in a comma, wherever a merge puts it."""

    def __post_init__(self) -> None:
        for at, entry in enumerate(self.notes):
            if not isinstance(entry, str) and entry.wording.cloze:
                if self.version == 1:
                    entry = self.notes[at] = _with_overlooked_blanks(entry)
                if _lacks_numbers(entry):
                    raise ValueError(f"{entry.id} lacks the numbers of its blanks")


def _with_overlooked_blanks(entry: Entry) -> Entry:
    """Format 1 has no numbers for blanks that stood in a formula, or seemed to."""
    question, recorded = entry.wording.question, deque(entry.blanks)
    if "$" not in question and "\\" not in question:
        return entry
    found, blanks = find_blanks(question), []
    written = {number for blank in found for number in blank.numbers}
    taken = {number for number, _ in recorded} if AUTOMATIC in written else set()
    shared = {blank.numbers[0] for blank in found if not blank.in_formula}
    offset = max(written | taken, default=0)
    for blank in found:
        number = blank.numbers[0]
        if recorded and not blank.in_formula and number in (AUTOMATIC, recorded[0][0]):
            blanks.append(recorded.popleft())
        elif number != AUTOMATIC:
            # An automatic blank may have been given this number, and its history stays with it.
            number += offset if number in taken and number not in shared else 0
            blanks.append((number, " ".join(revealed(blank.body(question)).split())))
    return replace(entry, blanks=(*blanks, *recorded))


def _lacks_numbers(entry: Entry) -> bool:
    question, numbered = entry.wording.question, len(entry.blanks)
    return question.count("{{") > numbered and len(find_blanks(question)) > numbered


def load_lock(path: Path) -> Lock:
    try:
        data = read_file(path, path.parent).removeprefix(codecs.BOM_UTF8)
        document = msgspec.json.decode(data, type=_Document)
    except FileNotFoundError:
        return Lock({})
    except OSError as failure:
        raise InputError.at(shown(path), f"cannot read the lock: {failure.strerror}") from failure
    except (msgspec.DecodeError, UnicodeError, RecursionError) as failure:
        at, message = _diagnose(data, str(failure))
        raise InputError.at(shown(path), message, line=data.count(b"\n", 0, at) + 1) from failure
    listed = [entry for entry in document.notes if not isinstance(entry, str)]
    entries = {entry.id: entry for entry in listed}
    if len(entries) < len(listed):
        entries = {entry.id: entry for entry in sorted(listed, key=lambda entry: entry.stamp)}
    project = document.project
    if listed and not project:
        # Format 1 names no project. Its oldest note is the same in every clone, and in no other project.
        project = digest(repr(min((entry.added, entry.id) for entry in listed)), 8)
    readings = dict(reading for reading in document.readings if not isinstance(reading, str))
    return Lock(entries, document.note_types, document.root, project, readings)


def _diagnose(data: bytes, failure: str) -> tuple[int, str]:
    """The offset of what is wrong, and the message."""
    if marks := re.search(rb"(?m)^(?:<{7}|={7}|>{7})", data):
        remedy = "delete the <<<<<<<, ======= and >>>>>>> lines and keep both sides"
        return marks.start(), f"the lock has merge-conflict marks; {remedy}"
    with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
        if (version := msgspec.json.decode(data, type=_Header).version) > VERSION:
            return 0, f"this lock has format {version}, from a newer Cardwright; upgrade Cardwright"
    byte = re.search(r"\(byte (\d+)\)", failure)
    remedy = "restore it from git or a backup (without it, edited cards lose their review history)"
    return int(byte[1]) if byte else 0, f"the lock is damaged ({failure[:200]}); {remedy}"


def spare_of(path: Path) -> Path:
    """A copy that git ignores, from which a deleted lock is made again."""
    return private_file(path.parent, f"{path.name}.spare", writing=False)


@contextmanager
def taking_turns(path: Path) -> Iterator[None]:
    """Waits for any other command that may write this lock, and keeps the next one waiting."""
    from filelock import FileLock

    remedy = "name another place for the lock with --lock"
    turn = FileLock(private_file(path.parent, f"{path.name}.turn", writing=True, remedy=remedy))
    with reporting_write_errors(Path(turn.lock_file), remedy):
        held = turn.acquire()
    with held:
        yield


def stage_lock(staging: Staging, path: Path, lock: Lock, stored: Lock) -> None:
    """`stored` is what the file holds now."""
    spare = spare_of(path)
    if lock != stored or not spare.exists():
        with staging.open(path, durable=True) as file, staging.open(spare) as copy:
            for piece in _pieces(lock):
                file.write(piece)
                copy.write(piece)


def _pieces(lock: Lock) -> Iterator[bytes]:
    encoder = msgspec.json.Encoder()
    head = encoder.encode({"version": VERSION, "about": _ABOUT, "root": lock.root}).removesuffix(b"}")
    yield b'%s,\n\n"project":%s,\n\n' % (head, encoder.encode(lock.project))
    yield b'"note_types":%s,\n\n"readings":[\n\n' % encoder.encode(lock.note_types)
    yield encoder.encode_lines(sorted(lock.readings.items())).replace(b"\n", b",\n\n")
    yield b'"end"],\n\n"notes":[\n\n'
    notes = [lock.entries[key] for key in sorted(lock.entries)]
    for start in range(0, len(notes), _NOTES_PER_PIECE):
        yield encoder.encode_lines(notes[start : start + _NOTES_PER_PIECE]).replace(b"\n", b",\n\n")
    yield b'"end"]}\n'
