"""Identified cards to the fields of their notes, from the cache where it has them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from cardwright.anki.faces import Fields, card_fields, problem_fields
from cardwright.anki.fields import SEAM, FieldWriter, cloze_cards
from cardwright.anki.note import join_fields, join_tags
from cardwright.files import digest
from cardwright.markup.errors import MarkupError, MediaError
from cardwright.markup.media import MediaLibrary, MediaReference
from cardwright.markup.skeleton import TEMPLATES
from cardwright.model import Card, Diagnostic, Kind, Location, Progress, error, warning
from cardwright.model.asset import Asset
from cardwright.problems import Generators, draw, with_plots
from cardwright.project.cache import Cache, Slot, Task
from cardwright.project.load import Loaded
from cardwright.project.root import Project

_PROBLEM_SIZE = 300_000
"""Drawing a problem takes about as long as rendering this many bytes of notes."""
_SKELETONS = Slot("", "skeletons")
_BY_HISTORY = (Kind.CLOZE, Kind.TWO_WAY)


class Rendered(Struct, frozen=True, gc=False, array_like=True):
    fields: Fields | None
    """None if the card has an error."""
    digest: str = ""
    """Of the tags and the fields. A note gets a new stamp exactly when this changes."""
    cards: tuple[int, ...] = (0,)
    """Which templates, or which cloze numbers less one."""
    media: tuple[tuple[MediaReference, str | None], ...] = ()
    """What the card names, with the name in the package of each that has a file."""
    diagnostics: tuple[Diagnostic, ...] = ()
    """Their lines count from the card's, so that typing above a problem does not draw it again."""


class Rendering(NamedTuple):
    notes: dict[str, Rendered]
    """By id."""
    assets: dict[str, Asset]
    diagnostics: list[Diagnostic]


def render(
    project: Project, loaded: Loaded, generators: Generators, cache: Cache, progress: Progress
) -> Rendering:
    renderer = _Renderer(project, generators)
    tasks = list(_tasks(loaded, generators, cache, project.settings.variants))
    skeletons = cache.get(_SKELETONS, cache.key(), dict[str, str]) or {}
    TEMPLATES.update(skeletons)
    batches = cache.results(
        tasks, renderer.render_all, list[Rendered], partial(progress, "Making notes"), renderer.has_same_media
    )
    if len(TEMPLATES) > len(skeletons):
        cache.put(_SKELETONS, cache.key(), dict(TEMPLATES))
    rendering = Rendering({}, {}, [])
    for task, batch in zip(tasks, batches, strict=True):
        for card, note in zip(task.job, batch, strict=True):
            rendering.notes[card.id] = note
            if note.diagnostics or note.media:
                rendering.diagnostics.extend(_moved(note.diagnostics, card, card.location.line))
                renderer.collect_media(card, note, rendering)
    return rendering


def _tasks(loaded: Loaded, generators: Generators, cache: Cache, variants: int) -> Iterator[Task]:
    """One for each problem, and one for all the other cards of a file."""
    plain: dict[str, list[Card]] = defaultdict(list)
    for card, entry in zip(loaded.cards, loaded.entries, strict=True):
        if entry.swapped:
            card = card.with_sides_swapped()
        if card.numbers is None:
            plain[card.source].append(card)
            continue
        (file, line), numbers = card.location, card.numbers
        anywhere = card._replace(
            location=Location(file),
            numbers=numbers._replace(line=numbers.line - line),
            key_line=card.key_line and card.key_line - line,
        )
        key = cache.key(anywhere, variants) if generators.is_cacheable(numbers.text) else ""
        yield Task(Slot(card.source, card.id), key, [card], _PROBLEM_SIZE)
    for name, cards in plain.items():
        # Beyond its file, a card's fields depend only on its blanks' numbers and its sides' order.
        numbered = [card.question if card.kind in _BY_HISTORY else card.location.line for card in cards]
        file_read = loaded.files[name]
        yield Task(Slot(name, "fields"), cache.key(file_read.key, numbered), cards, len(file_read.data))


class _Renderer:
    def __init__(self, project: Project, generators: Generators) -> None:
        self._project = project
        self._generators = generators
        self._library = MediaLibrary(project.root)

    def __reduce__(self) -> tuple[object, ...]:
        """Another process starts with a library of its own."""
        return _Renderer, (self._project, self._generators)

    def render_all(self, cards: list[Card]) -> list[Rendered]:
        return [self._render(card) for card in cards]

    def has_same_media(self, task: Task, batch: list[Rendered]) -> bool:
        return all(
            self._name_in_package(reference, card) == name
            for card, note in zip(task.job, batch, strict=True)
            for reference, name in note.media
        )

    def collect_media(self, card: Card, note: Rendered, rendering: Rendering) -> None:
        for reference, _ in note.media:
            try:
                asset = self._library.asset(reference, card.source)
                rendering.assets[asset.name] = asset
            except MediaError as failure:
                rendering.diagnostics.append(warning(card.locate(*reference.spellings()), str(failure)))

    def _render(self, card: Card) -> Rendered:
        media: dict[MediaReference, str | None] = {}

        def resolve(reference: MediaReference) -> str | None:
            return media.setdefault(reference, self._name_in_package(reference, card))

        writer, fields = FieldWriter(card.macros, resolve), None
        found: tuple[Diagnostic, ...] = ()
        try:
            if card.numbers is None:
                plotted, found = with_plots(card)
                fields = card_fields(plotted, writer)
            else:
                drawn, found = draw(card, self._generators, self._project.settings.variants, card.id)
                fields = problem_fields(card, drawn, writer) if drawn else None
        except MarkupError as failure:
            found += (error(card.locate(*failure.near), str(failure)),)
        found = found and tuple(_moved(found, card, -card.location.line))
        if fields is None:
            return Rendered(None, diagnostics=found)
        text = join_fields(fields)
        templates = (0, 1) if card.kind is Kind.TWO_WAY else (0,)
        cards = tuple(cloze_cards(text)) if card.kind is Kind.CLOZE else templates
        # A seam shows as nothing, so it is no reason for an import to update a note and wipe its tags.
        output = digest(join_tags(card.tags) + text.replace(SEAM, ""), 8)
        return Rendered(fields, output, cards, tuple(media.items()), found)

    def _name_in_package(self, reference: MediaReference, card: Card) -> str | None:
        try:
            return self._library.asset(reference, card.source).name
        except MediaError:
            return None


def _moved(diagnostics: Sequence[Diagnostic], card: Card, lines: int) -> Iterator[Diagnostic]:
    for found in diagnostics:
        file, line = found.location
        yield found._replace(location=Location(file, line + lines)) if file == card.location.file else found
