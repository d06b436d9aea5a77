"""The loader: every command gets its cards here, with the ids that a build gives them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from cardwright.files import digest, shown
from cardwright.identity.identify import identify
from cardwright.identity.lock import Entry, Lock, load_lock
from cardwright.identity.new_ids import NewIds
from cardwright.identity.pictures import digests_in
from cardwright.identity.stamps import Stamps
from cardwright.identity.wording import Wording, wording_of
from cardwright.model import Card, Diagnostic, InputError, Progress, no_progress, raise_on_error
from cardwright.project.cache import Cache, Slot, Task
from cardwright.project.embeds import Embeds
from cardwright.project.locks import complete_lock, with_forgotten_edits
from cardwright.project.macro_files import MacroFiles
from cardwright.project.root import Project
from cardwright.project.sources import File, find_sources, load_source
from cardwright.project.unread import still_written
from cardwright.read import GAVE_CARDS, LONE_QUESTION, Reading, Source, check_settings, read_source
from cardwright.settings import Settings

Guesses = tuple[str, ...]


class _Job(NamedTuple):
    source: Source
    data: bytes
    recorded: Guesses


class Loaded(NamedTuple):
    cards: list[Card]
    """With their ids and the numbers of their blanks, and without duplicates."""
    entries: list[Entry]
    """The lock's entry for each card, with today's wording."""
    removed: list[Entry]
    """Those whose text is gone."""
    unread: list[Entry]
    """Those whose text is still there, though it no longer reads as a card."""
    lock: Lock
    """With its entries as they were before today's edits."""
    stored: Lock
    """As it is in its file."""
    files: dict[str, File]
    diagnostics: list[Diagnostic]


def load(
    project: Project,
    cache: Cache | None = None,
    stamps: Stamps | None = None,
    settled: Mapping[str, Entry] | None = None,
    progress: Progress = no_progress,
) -> Loaded:
    """Writes nothing. Raises `InputError` for bad settings or a bad lock; other errors are returned.

    `settled` is the lock as it was before a run of half-typed saves.
    """
    raise_on_error(check_settings(project.settings))
    cache, stamps = cache or Cache(project), stamps or Stamps(project.lock)
    sources, diagnostics = find_sources(project)
    stored = load_lock(project.lock)
    lock, about_locks = complete_lock(project, stored, stamps, [source.name for source in sources])
    files, unreadable = _read(project, sources, lock, cache, progress)
    cards = [card for file in files.values() for card in file.reading.cards]
    lock = with_forgotten_edits(project, lock, cards)
    identified = identify(
        cards,
        lock.entries,
        NewIds(lock, stamps),
        digests_in(project.root),
        project.includes,
        partial(_wordings_elsewhere, project, lock, cache),
        lambda entries: still_written(project, entries, files, ())[0],
        settled,
    )
    diagnostics += [*unreadable, *(found for file in files.values() for found in file.reading.diagnostics)]
    unread, about_unread = still_written(project, identified.missing, files, diagnostics)
    removed = [replace(entry, removed=True) for entry in identified.missing if entry.id not in unread]
    diagnostics += [*about_locks, *identified.diagnostics, *about_unread]
    lock = _with_readings(project, lock, files)
    return Loaded(
        identified.cards, identified.entries, removed, list(unread.values()), lock, stored, files, diagnostics
    )


def _read(
    project: Project, sources: Iterable[Source], lock: Lock, cache: Cache, progress: Progress = no_progress
) -> tuple[dict[str, File], list[Diagnostic]]:
    tasks, unreadable = [], list[Diagnostic]()
    unrecorded = {entry.wording.file for entry in lock.entries.values() if not (entry.order or entry.removed)}
    readings = {**dict.fromkeys(unrecorded, (GAVE_CARDS,)), **lock.readings}
    for source in sources:
        try:
            data = load_source(source, project.root)
        except InputError as refused:
            unreadable += refused.diagnostics
            continue
        key = cache.key(source[1:], project.settings.file, digest(data))
        job = _Job(source, data, readings.get(source.name, ()))
        tasks.append(Task(Slot(source.name, "cards"), key, job, len(data)))
    results = cache.results(
        tasks,
        partial(_read_one, project.settings),
        tuple[Guesses, Reading],
        partial(progress, "Reading files"),
        # A reading comes out the same when it is given its own guesses.
        lambda task, result: task.job.recorded in (result[0], result[1].guesses),
    )
    files, embeds, macro_files = {}, Embeds(project), MacroFiles(project)
    read = [(task, reading) for task, (_, reading) in zip(tasks, results, strict=True)]
    votes = Counter[Path]()
    for task, reading in read:
        votes[task.job.source.path.parent] += 1 if reading.cards or LONE_QUESTION in reading.guesses else -1
    for task, reading in read:
        # What other files add is never cached with the reading, and changes the key of all that follows.
        source, data, _ = task.job
        if LONE_QUESTION in reading.guesses and not reading.cards and votes[source.path.parent] > 0:
            reading = read_source(source, data, project.settings, (GAVE_CARDS,))
        brought = []
        if b"![[" in data.replace(b"\0", b""):
            reading = embeds.bring_in(reading)
            brought = [(card.question, card.answer) for card in reading.cards]
        if macros := reading.cards and macro_files.in_force(source.name.rpartition("/")[0]):
            cards = (card._replace(macros=f"{macros}\n{card.macros}".strip()) for card in reading.cards)
            reading = reading._replace(cards=tuple(cards))
        files[source.name] = File(
            source, data, cache.key(task.key, reading.guesses, brought, macros), reading
        )
    return files, unreadable


def _read_one(settings: Settings, job: _Job) -> tuple[Guesses, Reading]:
    return job.recorded, read_source(job.source, job.data, settings, job.recorded)


def _with_readings(project: Project, lock: Lock, files: Mapping[str, File]) -> Lock:
    """A file that gives no cards just now keeps the record of how it last did."""
    kept = {name: old for name, old in lock.readings.items() if name in files or not project.includes(name)}
    kept |= {name: file.reading.guesses for name, file in files.items() if file.reading.cards}
    return lock._replace(readings={name: guesses for name, guesses in kept.items() if guesses})


def _wordings_elsewhere(project: Project, lock: Lock, cache: Cache, names: Sequence[str]) -> list[Wording]:
    """The cards of files outside the paths asked for. A file that gives none is taken to be as it was."""
    paths = {name: project.root / name for name in names}
    sources = [Source(path, name, shown(path)) for name, path in paths.items() if path.exists()]
    files, _ = _read(project, sources, lock, cache)
    understood = {name for name, file in files.items() if file.reading.cards or not file.reading.diagnostics}
    unknown = {source.name for source in sources} - understood
    return [
        *(wording_of(card) for file in files.values() for card in file.reading.cards),
        *(
            entry.wording
            for entry in lock.entries.values()
            if entry.wording.file in unknown and not entry.removed
        ),
    ]
