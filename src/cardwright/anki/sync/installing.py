"""Puts the add-on into Anki, or into a file that Anki can install."""

import json
import zipfile
from contextlib import suppress
from pathlib import Path

from cardwright.anki.addon import protocol
from cardwright.anki.sync.profiles import addon_folder
from cardwright.files import Staging, read_file, reporting_write_errors
from cardwright.model import InputError

_SOURCE = Path(protocol.__file__).parent
_ABOUT = {"name": "Cardwright Sync", "human_version": protocol.VERSION, "min_point_version": 66}
_META = "meta.json"
"""Anki keeps an installed add-on's name here, and whether the user has switched it off."""


def install(data_folder: Path) -> bool:
    """Gives False if this very version was there already. The add-on's `user_files` stay."""
    folder = addon_folder(data_folder)
    if protocol.version_of(folder) == protocol.VERSION:
        return False
    files = _files()
    with Staging() as staging:
        for name, data in files.items():
            staging.write(folder / name, data)
        staging.write(folder / _META, json.dumps(_meta(folder) | _ABOUT).encode())
    for path in protocol.code_files(folder):
        if path.name not in files:
            with reporting_write_errors(path):
                path.unlink()
    return True


def write_addon_file(path: Path) -> None:
    with Staging() as staging, staging.open(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, data in _files().items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)


def require_addon(data_folder: Path) -> None:
    folder, remedy = addon_folder(data_folder), "run `cardwright sync --install`, then restart Anki"
    if not protocol.code_files(folder):
        raise InputError.at(data_folder, f"Anki does not have the Cardwright add-on yet; {remedy}")
    if (version := protocol.version_of(folder)) != protocol.VERSION:
        cause = f"the add-on is version {version}, and this Cardwright needs version {protocol.VERSION}"
        raise InputError.at(folder, f"{cause}; {remedy}")
    if _meta(folder).get("disabled"):
        raise InputError.at(
            folder, "the add-on is switched off; switch it on under Tools → Add-ons, and restart Anki"
        )


def _files() -> dict[str, bytes]:
    files = {path.name: read_file(path, None) for path in protocol.code_files(_SOURCE)}
    return files | {"manifest.json": json.dumps({"package": protocol.FOLDER_NAME} | _ABOUT).encode()}


def _meta(folder: Path) -> dict[str, object]:
    with suppress(OSError, ValueError):
        return dict(json.loads(read_file(folder / _META, None)))
    return {}
