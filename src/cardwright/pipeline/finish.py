"""Completes drafts with what their own file could not tell: variants, cloze numbers and media."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from cardwright.anki.faces import Face, problem_face
from cardwright.anki.fields import NUMBER_MARK, cloze_cards, with_media
from cardwright.cache import Cache
from cardwright.files import digest
from cardwright.identity.lock import Entry
from cardwright.markup.macros import MacroError
from cardwright.markup.media import MediaError, MediaLibrary, MediaReference
from cardwright.model import Card, Diagnostic, Location, error, warning
from cardwright.pipeline.drafts import Draft
from cardwright.project import PathLike, Project

if TYPE_CHECKING:
    from cardwright.problems import Generators


class Finished(Struct, frozen=True, gc=False):
    fields: str
    digest: str
    cards: Sequence[int]
    media: Sequence[str] = ()


class Finisher:
    def __init__(self, project: Project, generator_files: Sequence[PathLike], cache: Cache) -> None:
        self._project = project
        self._generator_files = generator_files
        self._cache = cache
        self._library = MediaLibrary(project.root)
        self._names: dict[Path, str] = {}
        self.media: dict[str, Path] = {}
        """The files to pack, by their names in the package."""
        self.diagnostics: list[Diagnostic] = []

    def finish(self, draft: Draft, entry: Entry, shown: str) -> Finished:
        cards: Sequence[int] = (0, 1) if draft.two_way else (0,)
        if not (draft.problem or draft.media or entry.blanks):
            return Finished(draft.fields, draft.digest, cards)
        fields, references = (
            self._problem(draft.problem, entry.id) if draft.problem else (draft.fields, draft.media)
        )
        if entry.blanks:
            fields = NUMBER_MARK.sub(lambda mark: str(entry.blanks[int(mark[1])][0]), fields)
            cards = cloze_cards(fields)
        where = Location(shown, draft.line)
        found = {reference: self._pack(reference, entry.wording.file, where) for reference in set(references)}
        names = [found[reference] for reference in references]
        fields = with_media(fields, references, names)
        return Finished(fields, digest(draft.tags + fields, 8), cards, list(filter(None, names)))

    @cached_property
    def _generators(self) -> "Generators":
        from cardwright.problems import load_generators

        return load_generators(self._generator_files)

    def _problem(self, card: Card, seed: str) -> Face:
        """Cached as if on line 0, so that typing above a problem does not draw it again."""
        from cardwright.problems import draw

        fingerprint = self._generators.fingerprint(card.numbers.text if card.numbers else "")
        count, (file, line) = self._project.settings.variants, card.location
        numbers = card.numbers and card.numbers._replace(line=card.numbers.line - line)
        anywhere = card._replace(location=Location(file), numbers=numbers)
        key = self._cache.key("problem", anywhere, seed, count, fingerprint)
        made = self._cache.get(key, tuple[Face, list[Diagnostic]])
        if made is None:
            drawn = draw(card, self._generators, count, seed)
            face, diagnostics = Face("", ()), list(drawn.diagnostics)
            try:
                face = problem_face(card, drawn.variants) if drawn.variants else face
            except MacroError as fault:
                diagnostics.append(error(card.location, str(fault)))
            self._cache.put(key, made := (face, _shifted(diagnostics, file, -line)))
        self.diagnostics += _shifted(made[1], file, line)
        return made[0]

    def _pack(self, reference: MediaReference, source: str, where: Location) -> str | None:
        """Named by content: Anki does not replace a file that it already has."""
        try:
            path = self._library.find(reference.name, source)
            if path not in self._names:
                self._names[path] = f"cw-{digest(path.read_bytes(), 10)}{path.suffix.lower()}"
                self.media[self._names[path]] = path
        except (MediaError, OSError) as fault:
            self.diagnostics.append(warning(where, str(fault)))
            return None
        return self._names[path]


def _shifted(diagnostics: Sequence[Diagnostic], file: str, lines: int) -> list[Diagnostic]:
    return [
        found._replace(location=Location(file, found.location.line + lines))
        if found.location.file == file
        else found
        for found in diagnostics
    ]
