"""Checks the formulas that an edit adds or changes, and remembers the notes that are left for `check`.

A formula is new if the lock's wording of its card lacks it, so other edits never start MathJax.
"""

from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, Struct, msgpack
from msgspec.structs import replace

from cardwright.actions.inspecting import Inspector
from cardwright.anki.edition import Edition
from cardwright.files import Staging, digest, private_file, read_file, shown
from cardwright.identity.wording import Wording
from cardwright.libraries import why_missing
from cardwright.markup.macros import find_definitions
from cardwright.markup.spans import SpanKind, kind_of, split
from cardwright.model import Card, Diagnostic, InputError, Location, warning
from cardwright.problems import Generators
from cardwright.project.load import Loaded
from cardwright.project.root import Project

_QUICK = 100
"""So many formulas take about a third of a second."""
_PROBLEM = 10
"""Drawing a problem again takes as long as this many formulas."""
_VARIANTS = 3
"""A problem's variants have the same formulas but for their numbers, so a few will do."""
_REMEMBERED = 1000
_CHECK_IS_DUE = "there were too many new formulas to check while building, so `cardwright check` is due"


class _Record(Struct):
    """What the lock cannot tell. Builds and `check` share it."""

    unchecked: list[str] = []
    """The ids of the notes that are left for `check`."""
    broken: dict[str, list[tuple[int, str]]] = {}
    """For a note that was built with broken formulas, each one's line within the card, and its message."""
    sound: list[str] = []
    """Digests of formulas that were checked, though the lock may lack them. The latest come last."""
    macros: dict[str, str] | None = None
    """A digest of each file's macros, as they were last built. A fresh clone takes them to be unchanged."""


class NewFormulas:
    """It writes nothing until `save`."""

    def __init__(self, project: Project, loaded: Loaded) -> None:
        self._project, self._loaded = project, loaded
        self._record, self._stored = _Record(), self._read()
        with suppress(DecodeError, UnicodeError):
            self._record = msgpack.decode(self._stored, type=_Record)
        self._sound = set(self._record.sound)
        self._macros = {
            name: digest(macros, 8)
            for name, file in loaded.files.items()
            if (macros := "".join(dict.fromkeys(card.macros for card in file.reading.cards)))
        }
        self._built_macros = self._macros if self._record.macros is None else self._record.macros

    def check(self, edition: Edition, generators: Generators) -> list[Diagnostic]:
        """An edit that breaks a formula is an error. A first build has no good card to spoil, and goes on."""
        if why_missing("quickjs", ""):
            return []  # Not even `check` can read formulas on this computer.
        record, loaded = self._record, self._loaded
        changed = {change.id for change in edition.changes}
        cards = [card for card in loaded.cards if card.id in changed] if changed else []
        new, errors = self._few_enough(cards), list[Diagnostic]()
        if new is None:
            self._no_longer_due(changed)
            record.unchecked += [card.id for card in cards if _may_have_math(card)]
            record.broken = {key: faults for key, faults in record.broken.items() if key not in changed}
        elif doubtful := [card for card in cards if card.id in new or card.id in record.broken]:
            settings = replace(self._project.settings, variants=_VARIANTS)
            inspector = Inspector(self._project._replace(settings=settings), generators)
            self._no_longer_due({card.id for card in doubtful})
            for card in doubtful:
                record.broken.pop(card.id, None)
                if not (faults := inspector.broken_formulas(card)):
                    record.sound += new.get(card.id, ())
                elif card.id in new and loaded.lock.entries:
                    errors += faults
                else:
                    line = card.location.line
                    record.broken[card.id] = [(each.location.line - line, each.message) for each in faults]
        record.sound = record.sound[-_REMEMBERED:]
        record.macros = {name: old for name, old in self._built_macros.items() if name not in loaded.files}
        record.macros |= self._macros
        return [*errors, *self._reminders()]

    def note_check(self, faulty: Container[str]) -> None:
        """Takes note that `check` has been through the loaded cards, and has found errors in `faulty`."""
        loaded = self._loaded
        if not self._project.lock.exists() and self._few_enough(loaded.cards) is not None:
            return  # The first build can check these itself, so a folder that was never built is left clean.
        self._no_longer_due({card.id for card in loaded.cards})
        for card, entry in zip(loaded.cards, loaded.entries, strict=True):
            old = self._built_wording(card)
            if card.id not in faulty and (old is None or old != entry.wording or card.choices):
                self._record.sound += self._new_in(card)
        with suppress(InputError):  # Notes that cannot be written to can still be checked.
            self.save()

    def save(self) -> None:
        if (data := msgpack.encode(self._record)) != self._stored:
            with Staging() as staging:
                staging.write(self._path(writing=True), data)
            self._stored = data

    def notice_check(self) -> bool:
        """Whether a `check` that was due has been run since this was last asked."""
        before = self._stored
        if self._record.unchecked:
            self._stored = self._read()
        return self._stored != before

    def _no_longer_due(self, ids: Container[str]) -> None:
        self._record.unchecked = [key for key in self._record.unchecked if key not in ids]

    def _few_enough(self, cards: Iterable[Card]) -> Mapping[str, set[str]] | None:
        """The new formulas of each card that has any, or None if there are too many."""
        new, distinct, problems = {}, set[str](), 0
        for card in cards:
            if formulas := self._new_in(card):
                new[card.id] = formulas
                distinct |= formulas
                problems += bool(card.numbers)
                if len(new) > 1 and max(len(new), len(distinct)) + _PROBLEM * problems > _QUICK:
                    return None
        return new

    def _new_in(self, card: Card) -> set[str]:
        if not _may_have_math(card):
            return set()
        old = self._built_wording(card)
        built = _formulas_in([old.question, old.answer, old.section, old.numbers] if old else [])
        return {digest(card.macros + each, 8) for each in _formulas_in(card.texts()) - built} - self._sound

    def _built_wording(self, card: Card) -> Wording | None:
        """None if the macros have changed, as any formula may then mean something else."""
        old = self._loaded.lock.entries.get(card.id)
        has_same_macros = old and self._built_macros.get(old.wording.file) == self._macros.get(card.source)
        return old.wording if old and has_same_macros else None

    def _reminders(self) -> Iterator[Diagnostic]:
        record, cards = self._record, self._loaded.cards
        if record.unchecked and not set(record.unchecked).isdisjoint(card.id for card in cards):
            yield warning(Location(shown(self._project.paths[0])), _CHECK_IS_DUE)
        for card in cards if record.broken else ():
            for line, message in record.broken.get(card.id, ()):
                yield warning(card.location._replace(line=card.location.line + line), message)

    def _read(self) -> bytes:
        with suppress(OSError, InputError):
            return read_file(self._path(writing=False), None)
        return msgpack.encode(_Record())

    def _path(self, writing: bool) -> Path:
        return private_file(self._project.lock.parent, f"{self._project.lock.name}.formulas", writing)


def _formulas_in(texts: list[str]) -> set[str]:
    """Each starts with a digest of the macros that the card has defined before it, as they give its sense."""
    formulas, defined = set(), ""
    for span in (span for text in texts for span in split(text)[1] if kind_of(span) is SpanKind.MATH):
        formulas.add(defined + span)
        if any(find_definitions(span)):
            defined = digest(defined + span, 8)
    return formulas


def _may_have_math(card: Card) -> bool:
    text = "".join(card.texts())
    return "$" in text or "\\" in text
