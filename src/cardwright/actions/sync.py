"""Builds the notes, and makes a collection in Anki match them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from cardwright.actions.build import Builder, BuildResult
from cardwright.anki.addon.protocol import DONE, DOUBLED, LEFT, Options, Reply, Request
from cardwright.anki.edition import Edition
from cardwright.anki.sync import installing, mail
from cardwright.anki.sync.profiles import (
    addon_folder,
    find_data_folder,
    find_profile,
    remember_profile,
)
from cardwright.anki.sync.request import make_request, narrowed
from cardwright.files import PathLike, Paths, shown
from cardwright.model import Diagnostic, InputError, Location, Progress, no_progress
from cardwright.outputs import DEFAULT_OUT
from cardwright.project.load import Loaded
from cardwright.project.root import DEFAULT_SOURCES

_KINDS = (*DONE, *DOUBLED, *LEFT)


class Outcome(NamedTuple):
    kind: str
    id: str
    question: str
    location: Location
    detail: str
    """About the note to adopt, or the cards that an update suspends."""


class SyncResult(NamedTuple):
    profile: str
    waiting: bool
    """Anki is closed or busy, and does the sync when it can. There are no outcomes yet."""
    outcomes: tuple[Outcome, ...]
    media: int
    restyled: tuple[str, ...]
    kept_styles: tuple[str, ...]
    backup: Path | None
    warnings: tuple[Diagnostic, ...]


class InstallResult(NamedTuple):
    path: Path
    changed: bool
    """False if Anki had this very version."""


def sync(
    paths: Paths = DEFAULT_SOURCES,
    out: PathLike = DEFAULT_OUT,
    *,
    anki: PathLike | None = None,
    profile: str | None = None,
    adopt: bool = False,
    overwrite: bool = False,
    restore: bool = False,
    dry_run: bool = False,
    lock: PathLike | None = None,
    generators: Sequence[PathLike] = (),
    progress: Progress = no_progress,
) -> SyncResult:
    """Build, then have the add-on in Anki's data folder `anki` bring the profile's collection up to date.

    Raises `InputError`, leaving the collection as it was, if the input has errors or Anki cannot do it.
    """
    options = Options(dry_run, adopt, overwrite, restore)
    syncer = Syncer(Builder(paths, out, lock, generators), anki, profile, options)
    syncer.build(progress)
    return syncer.result()


def install_addon(anki: PathLike | None = None, *, file: PathLike | None = None) -> InstallResult:
    """Install or upgrade the add-on in Anki's data folder, or write it to the `.ankiaddon` file `file`."""
    if file is None:
        data_folder = find_data_folder(anki)
        return InstallResult(addon_folder(data_folder), installing.install(data_folder))
    if Path(file).suffix.lower() != ".ankiaddon":
        raise InputError.at(Path(file), "Anki installs only files whose names end in .ankiaddon; choose one")
    installing.write_addon_file(Path(file))
    return InstallResult(Path(file), True)


class Syncer:
    """Runs one sync or many, each as a call of `build` and then one of `result`.

    After the first, what changed is sent by itself, which is quick. The other notes follow only if
    something has happened in Anki meanwhile.
    """

    def __init__(
        self, builder: Builder, anki: PathLike | None, profile: str | None, options: Options | None = None
    ) -> None:
        self._builder, self._options, data_folder = builder, options or Options(), find_data_folder(anki)
        installing.require_addon(data_folder)
        self._profile = find_profile(builder.project, data_folder, profile)
        self._done: Request | None = None
        self._left_in_anki = ""

    def build(
        self,
        progress: Progress = no_progress,
        on_edition: Callable[[Edition, tuple[Diagnostic, ...]], None] | None = None,
    ) -> BuildResult:
        self._built = self._builder.run(self._options.dry_run, False, progress, on_edition, self._post)
        return self._built

    def _post(self, loaded: Loaded, edition: Edition) -> None:
        self._whole = make_request(self._builder.project, loaded, edition, self._options)
        self._sent = narrowed(self._whole, self._done) if self._done else self._whole
        self._posted, self._edition = mail.post(self._profile, self._sent, edition.assets), edition
        self._done = None
        if not self._options.dry_run:
            remember_profile(self._builder.project, self._profile)

    def result(self) -> SyncResult:
        """Waits for as long as Anki is at work."""
        profile, reply = self._profile, mail.await_reply(self._profile, self._posted)
        if self._sent is not self._whole and (reply is None or reply.before != self._left_in_anki):
            mail.withdraw(self._posted)
            rest = mail.await_reply(profile, mail.post(profile, self._whole, self._edition.assets))
            reply = _joined(reply, rest) if reply and rest else rest
        if reply:
            self._done, self._left_in_anki = self._whole, reply.after
        if reply is None and self._options.dry_run:
            mail.withdraw(self._posted)
            message = f"a dry run looks at the collection, so open the profile {profile.name} in Anki first"
            raise InputError.at(profile.data_folder, message)
        done = reply or Reply()
        return SyncResult(
            profile.name,
            reply is None,
            _outcomes(done, self._edition, self._builder.project.root),
            done.media,
            tuple(done.restyled),
            tuple(done.kept_styles),
            Path(done.backup) if done.backup else None,
            self._built.warnings,
        )


def _joined(first: Reply, second: Reply) -> Reply:
    outcomes = list(dict.fromkeys([*first.outcomes, *second.outcomes]))
    return second._replace(outcomes=outcomes, media=first.media + second.media, restyled=first.restyled)


def _outcomes(reply: Reply, edition: Edition, root: Path) -> tuple[Outcome, ...]:
    """By kind, and then in the order of the notes."""
    places, outcomes = {note.card.id: note.card.location for note in edition.notes}, []
    for kind, key, detail, title in sorted(reply.outcomes, key=lambda outcome: _KINDS.index(outcome.kind)):
        entry = edition.lock.entries.get(key)
        place = places.get(key) or Location(shown(root / entry.wording.file) if entry else "")
        outcomes.append(Outcome(kind, key, entry.wording.title if entry else title, place, detail))
    return tuple(outcomes)
