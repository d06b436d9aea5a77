"""Where exams are kept: beside their PDFs, and for good in the project's private folder."""

import re
from pathlib import Path
from typing import NamedTuple

from cardwright.exam.record import CODE_PATTERN, Exam
from cardwright.files import PRIVATE_FOLDER, PathLike, read_file, shown
from cardwright.model import InputError, Location, error
from cardwright.outputs import DEFAULT_OUT
from cardwright.project.root import DEFAULT_SOURCES

RECORD_NAME = "exam.json"
_MAX_BYTES = 1_000_000_000


class Opened(NamedTuple):
    exam: Exam
    path: Path


def open_exam(name: PathLike, root: Path | None = None) -> Opened:
    """`name` is a record's file, the folder that holds it, or the code of an exam made in this project.

    A code is looked for under `root`, and from the working folder up.
    """
    path, letters = Path(name), re.sub(r"[\s-]", "", str(name)).upper()
    code = f"{letters[:3]}-{letters[3:]}"
    if re.match(CODE_PATTERN, code) and not path.exists():
        folders = [root or DEFAULT_SOURCES, Path.cwd(), *Path.cwd().parents, DEFAULT_OUT]
        kept = (folder / PRIVATE_FOLDER / kept_name(code) for folder in folders)
        if not (found := next(filter(Path.exists, kept), None)):
            message = (
                f"no exam with this code is kept here; run this in its project, or name its {RECORD_NAME}"
            )
            raise InputError([error(Location(code), message)])
        path = found
    try:
        path = path / RECORD_NAME if path.is_dir() else path
        return Opened(Exam.from_json(read_file(path, None, _MAX_BYTES), Location(shown(path))), path)
    except OSError as failure:
        message = (
            f"cannot read this exam: {failure.strerror}; name an {RECORD_NAME}, or the code on the sheets"
        )
        raise InputError([error(Location(shown(path)), message)]) from failure


def kept_name(code: str) -> str:
    return f"exam-{code}.json"
