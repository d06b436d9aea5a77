"""Where exams are kept: beside their PDFs, and for good in the project's private folder."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from cardwright.exam.codes import code_of, numbered, printed, rendered
from cardwright.exam.origins import same_cards
from cardwright.exam.record import CODE_PATTERN, Exam, Version
from cardwright.files import PRIVATE_FOLDER, PathLike, Staging, private_file, read_file, shown
from cardwright.model import InputError, Location
from cardwright.model.question import Question
from cardwright.outputs import DEFAULT_OUT
from cardwright.project.root import DEFAULT_SOURCES

RECORD_NAME = "exam.json"
_MAX_BYTES = 1_000_000_000


class Opened(NamedTuple):
    exam: Exam
    path: Path


def open_exam(name: PathLike, root: Path | None = None) -> Opened:
    """`name` is a record's file, the folder that holds it, or the code of an exam made in this project.

    A code is looked for under `root`, and around the working folder.
    """
    path, letters = Path(name), re.sub(r"[\s-]", "", str(name)).upper()
    code = f"{letters[:3]}-{letters[3:]}"
    if re.match(CODE_PATTERN, code) and not path.exists():
        if not (kept := kept_copies(code, root)):
            message = (
                f"no exam with this code is kept here; run this in its project, or name its {RECORD_NAME}"
            )
            raise InputError.at(code, message)
        path = kept[0]
    try:
        path = path / RECORD_NAME if path.is_dir() else path
        return Opened(Exam.from_json(read_file(path, None, _MAX_BYTES), Location(shown(path))), path)
    except OSError as failure:
        message = (
            f"cannot read this exam: {failure.strerror}; name an {RECORD_NAME}, or the code on the sheets"
        )
        raise InputError.at(shown(path), message) from failure


def open_latest(name: PathLike) -> Opened:
    """As `open_exam`, but refuses a copy whose answers have since been corrected in the lasting record."""
    exam, path = opened = open_exam(name)
    for copy in kept_copies(exam.code, path.resolve().parent):
        if copy.stat().st_mtime >= path.stat().st_mtime and not _is_same_file(copy, path):
            latest = joined(open_exam(copy).exam, exam)
            if latest and not _answers(exam) <= _answers(latest):
                message = (
                    f"this exam was corrected after this copy was made; name it by its code, {exam.code}"
                )
                raise InputError.at(shown(path), message)
    return opened


def output_folder(record: Path) -> PathLike:
    """Where the files made from this record go, unless the user names a folder."""
    return DEFAULT_OUT if record.parent.name == PRIVATE_FOLDER else record.parent


def _is_same_file(one: Path, other: Path) -> bool:
    return read_file(one, None) == read_file(other, None)


def _answers(exam: Exam) -> set[tuple[int, tuple[Question, ...]]]:
    return {(version.number, version.questions) for version in (*exam.versions, *exam.earlier)}


def kept_copies(code: str, near: Path | None = None) -> list[Path]:
    """The lasting records with this code, newest first. The project may be above us, or just below."""
    folders = [each for start in (near or Path.cwd(), Path.cwd()) for each in (start, *start.parents)]
    folders += [each / DEFAULT_SOURCES for each in folders]
    with suppress(OSError):
        folders += Path.cwd().iterdir()
    found = set(filter(os.path.isfile, (kept_file(folder, code) for folder in folders)))
    return sorted({path.resolve() for path in found}, key=lambda path: path.stat().st_mtime, reverse=True)


def kept_name(code: str) -> str:
    return f"exam-{code}.json"


def settled(exam: Exam, folders: Sequence[Path]) -> tuple[Exam, Exam | None]:
    """The exam as it is to be kept, and what is kept under its code in one of `folders` so far.

    The two join if they print the same papers. If not, the new one takes another code.
    """
    while path := next(filter(Path.exists, (kept_file(folder, exam.code) for folder in folders)), None):
        with suppress(InputError):  # A record that we cannot read is left alone too.
            kept = open_exam(path).exam
            if both := joined(exam, kept):
                return both, kept
        exam = replace(exam, code=code_of(exam.code))
    return exam, None


def joined(exam: Exam, other: Exam) -> Exam | None:
    """The exam with the versions that only `other` has, as earlier ones. None if they differ on a paper."""
    if (exam.seed, exam.heading.title) != (other.seed, other.heading.title):
        return None
    exam = _with_ids_of(other, exam)
    others = {version.number: version for version in (*other.versions, *other.earlier)}
    versions = tuple(numbered(exam.versions, others.values()))
    for version in (*versions, *exam.earlier):
        old = others.pop(version.number, None)
        if old and not (_is_same_paper(old, version) and _renders_alike(version, exam, other)):
            return None
    origins, media = dict(exam.origins), dict(exam.media)
    for key, origin in other.origins.items() if others else ():
        own = origins.get(key, origin)
        origins[key] = replace(own, media={**origin.media, **own.media})
        media |= {name: other.media[name] for name in origin.media.values()}
    earlier, bubbles = (*exam.earlier, *others.values()), exam.bubbles or other.bubbles
    return replace(exam, versions=versions, earlier=earlier, origins=origins, media=media, bubbles=bubbles)


def _with_ids_of(other: Exam, exam: Exam) -> Exam:
    """What was decided in grading names cards by their ids, so those must last."""
    same = same_cards(other.origins, {key: (each.pin, each.wording) for key, each in exam.origins.items()})
    ids = {key: key for key in exam.origins} | {new: old for old, new in same.items()}
    exam = exam.with_questions(lambda _, question: replace(question, card_id=ids[question.card_id]))
    return replace(exam, origins={ids[key]: origin for key, origin in exam.origins.items()})


def _is_same_paper(old: Version, new: Version) -> bool:
    """A name may have been corrected. One that shares no word is another class's student with the same id."""
    names = [set(re.findall(r"\w+", each.student.name.casefold())) for each in (old, new) if each.student]
    is_other = len(names) > 1 and all(names) and names[0].isdisjoint(names[1])
    return not is_other and list(map(printed, old.questions)) == list(map(printed, new.questions))


def _renders_alike(version: Version, exam: Exam, other: Exam) -> bool:
    for question in version.questions:
        new = exam.origins[question.card_id]
        old = other.origins.get(question.card_id, new)
        may_differ = (old.macros, old.media) != (new.macros, new.media)
        if may_differ and rendered(question, old) != rendered(question, new):
            return False
    return True


def keep(exam: Exam, folders: Sequence[Path]) -> Path:
    """Writes the lasting copy in the first of `folders` that can be written to."""
    try:
        path = private_file(folders[0], kept_name(exam.code), writing=True)
        with Staging() as staging, staging.open(path, durable=True) as file:
            file.write(exam.to_json())
    except InputError:
        if len(folders) == 1:
            raise
        return keep(exam, folders[1:])
    return path


def kept_file(folder: Path, code: str) -> Path:
    return folder / PRIVATE_FOLDER / kept_name(code)
