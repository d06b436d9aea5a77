"""Anki's data folder, and the profile in it that a project syncs with."""

import os
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from cardwright.anki.addon.protocol import FOLDER_NAME, mailbox_of
from cardwright.files import PathLike, Staging, digest, read_file
from cardwright.model import InputError
from cardwright.project.root import Project

_COLLECTION = "collection.anki2"


class Profile(NamedTuple):
    data_folder: Path
    name: str

    @property
    def collection(self) -> Path:
        return self.data_folder / self.name / _COLLECTION

    @property
    def mailbox(self) -> Path:
        return mailbox_of(addon_folder(self.data_folder), self.name)


def addon_folder(data_folder: Path) -> Path:
    return data_folder / "addons21" / FOLDER_NAME


def find_data_folder(given: PathLike | None) -> Path:
    named = given or os.environ.get("ANKI_BASE")
    candidates = [Path(named).expanduser()] if named else _usual_folders()
    folder, *others = [each for each in candidates if each.is_dir()] or candidates[:1]
    if others:
        message = f"Anki also has a data folder at {others[0]}; name the right one with --anki"
    elif not folder.is_dir():
        message = "Anki's data folder is not here; start Anki once, or name it with --anki"
    elif (folder / _COLLECTION).exists():
        message = "this is a profile; give --anki the folder above it, and --profile its name"
    else:
        return folder.resolve()
    raise InputError.at(folder, message)


def _usual_folders() -> list[Path]:
    home = Path.home()
    linux = Path(os.environ.get("XDG_DATA_HOME") or home / ".local/share")
    parents = {
        "win32": [Path(os.environ.get("APPDATA") or home / "AppData/Roaming")],
        "darwin": [home / "Library/Application Support"],
    }
    flatpak = home / ".var/app/net.ankiweb.Anki/data"
    return [parent / "Anki2" for parent in parents.get(sys.platform, [linux, flatpak])]


def find_profile(project: Project, data_folder: Path, given: str | None) -> Profile:
    """The profile that happens to be open may be someone else's, so among several we never guess."""
    names, name = _profile_names(data_folder), given
    if not names:
        raise InputError.at(
            data_folder, "Anki has no profile here; start Anki once, or name its folder with --anki"
        )
    with suppress(OSError):
        name = given or read_file(_choice_file(project, data_folder), None).decode()
    if name is None and len(names) == 1:
        name = names[0]
    if name is None or name not in names:
        cause = f"Anki has no profile `{name}`" if name else "Anki has several profiles"
        raise InputError.at(data_folder, f"{cause}; choose with --profile among: {', '.join(names)}")
    return Profile(data_folder, name)


def remember_profile(project: Project, profile: Profile) -> None:
    with Staging() as staging:
        staging.write(_choice_file(project, profile.data_folder), profile.name.encode())


def _choice_file(project: Project, data_folder: Path) -> Path:
    return addon_folder(data_folder) / "user_files" / "chosen" / digest(str(project.lock), 8)


def _profile_names(data_folder: Path) -> list[str]:
    """A profile has no collection until it is first opened, and only Anki's preferences know of it."""
    names = {path.parent.name for path in data_folder.glob(f"*/{_COLLECTION}")}
    address = f"{(data_folder / 'prefs21.db').as_uri()}?mode=ro"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as preferences:
        names.update(name for (name,) in preferences.execute("SELECT name FROM profiles"))
    return sorted(names - {"_global"})
