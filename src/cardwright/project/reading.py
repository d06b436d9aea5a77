"""Reads each source by itself, or takes it from the cache, and then adds what other files give it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from cardwright.files import digest
from cardwright.identity.lock import Lock
from cardwright.model import Diagnostic, InputError, Progress, no_progress
from cardwright.project.cache import Cache, Slot, Task
from cardwright.project.embeds import Embeds
from cardwright.project.macro_files import MacroFiles
from cardwright.project.root import Project
from cardwright.project.sources import File, load_source
from cardwright.read import GAVE_CARDS, LONE_QUESTION, Reading, Source, read_source
from cardwright.settings import Settings

Guesses = tuple[str, ...]


class _Job(NamedTuple):
    source: Source
    data: bytes
    recorded: Guesses


def read_files(
    project: Project, sources: Iterable[Source], lock: Lock, cache: Cache, progress: Progress = no_progress
) -> tuple[dict[str, File], list[Diagnostic]]:
    """The files by name, and the errors about those that cannot be opened."""
    tasks, unreadable = _tasks(project, sources, lock, cache)
    results = cache.results(
        tasks,
        partial(_read_one, project.settings),
        tuple[Guesses, Reading],
        partial(progress, "Reading files"),
        # A reading comes out the same when it is given its own guesses.
        lambda task, result: task.job.recorded in (result[0], result[1].guesses),
    )
    alone = [
        File(task.job.source, task.job.data, task.key, reading)
        for task, (_, reading) in zip(tasks, results, strict=True)
    ]
    files = _with_embeds_and_macros(project, _with_lone_questions(project.settings, alone), cache)
    return {file.source.name: file for file in files}, unreadable


def _tasks(
    project: Project, sources: Iterable[Source], lock: Lock, cache: Cache
) -> tuple[list[Task], list[Diagnostic]]:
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
    return tasks, unreadable


def _read_one(settings: Settings, job: _Job) -> tuple[Guesses, Reading]:
    return job.recorded, read_source(job.source, job.data, settings, job.recorded)


def _with_lone_questions(settings: Settings, files: Sequence[File]) -> Iterator[File]:
    """A file with just one unmarked question gives a card if most files in its folder could."""
    votes = Counter[str]()
    for file in files:
        votes[_folder(file)] += 1 if file.reading.cards or LONE_QUESTION in file.reading.guesses else -1
    for file in files:
        if LONE_QUESTION in file.reading.guesses and not file.reading.cards and votes[_folder(file)] > 0:
            file = file._replace(reading=read_source(file.source, file.data, settings, (GAVE_CARDS,)))
        yield file


def _with_embeds_and_macros(project: Project, files: Iterable[File], cache: Cache) -> Iterator[File]:
    """What other files add is never cached with the reading, and changes the key of all that follows."""
    embeds, macro_files = Embeds(project), MacroFiles(project)
    for file in files:
        reading, brought = file.reading, []
        if b"!" in file.data and b"![[" in file.data.replace(b"\0", b""):
            reading = embeds.bring_in(reading)
            brought = [(card.question, card.answer) for card in reading.cards]
        if macros := reading.cards and macro_files.in_force(_folder(file)):
            cards = (card._replace(macros=f"{macros}\n{card.macros}".strip()) for card in reading.cards)
            reading = reading._replace(cards=tuple(cards))
        yield File(file.source, file.data, cache.key(file.key, reading.guesses, brought, macros), reading)


def _folder(file: File) -> str:
    return file.source.name.rpartition("/")[0]
