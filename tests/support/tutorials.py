"""Follows a tutorial from the text of its page, in the working folder."""

import re
import shlex
import shutil
from pathlib import Path

import watchfiles

from cardwright.anki.sync.profiles import addon_folder
from support.sync import SyncingLearner

DOCS = Path(__file__).parents[2] / "docs"
_BLOCK = re.compile(r"(?ms)^(`{3,})(\w+)\n(.*?)^\1$")


def follow(page, run):
    """Does each numbered section, and then yields its number. `run` gives what a command prints."""
    text = (DOCS / page).read_text(encoding="utf-8")
    _, *sections = re.split(r"(?m)^## (\d)\. .*$", text)
    for number, section in zip(sections[::2], sections[1::2], strict=True):
        for block in _BLOCK.finditer(section):
            _, language, body = block.groups()
            if language == "console":
                for command, reply in re.findall(r"(?m)^\$ cardwright (.*)\n((?:(?!\$ ).*\n)*)", body):
                    _expect(reply, run(*shlex.split(command)))
            else:
                _handle_file(section[: block.start()].split("\n\n")[-2], language, body)
        yield int(number)


def _handle_file(introduction, language, body):
    file = Path(re.findall(r"`([\w/]+\.\w+)`", introduction)[-1])
    if introduction.endswith("holds:"):
        _expect(body, file.read_text(encoding="utf-8-sig"))
        return
    if language == "diff":
        old, new = ("".join(re.findall(rf"(?m)^[ {sign}](.*\n)", body)) for sign in "-+")
        text = file.read_text(encoding="utf-8")
        assert old in text
        body = text.replace(old, new)
    file.parent.mkdir(exist_ok=True)
    file.write_text(body, encoding="utf-8")


def _expect(shown, found):
    pattern = ".*".join(map(re.escape, shown.split("…")))
    assert re.fullmatch(pattern, found, re.S), f"The page shows:\n{shown}\nThe reader gets:\n{found}"


def new_student(data_folder, monkeypatch):
    """Anki is open, and has no add-on yet."""
    anki = SyncingLearner(data_folder)
    shutil.rmtree(addon_folder(data_folder))
    anki.answering(monkeypatch)
    monkeypatch.setenv("ANKI_BASE", str(data_folder))
    monkeypatch.setattr(watchfiles, "watch", _press_ctrl_c_after_one_build)
    return anki


def _press_ctrl_c_after_one_build(*folders, **options):
    yield set()
    raise KeyboardInterrupt


def follow_as_student(run, anki):
    """Also does what the page asks for in Anki."""
    for section in follow("student.md", run):
        if section == 2:
            anki.import_package("build/Calculus.apkg")
            anki.review()
        elif section == 3:
            anki.quit()
            anki.start()
            anki.edit("sin x", Spare="Sine slides into cosine.")
        yield section
        if section == 4:
            anki.review(*anki.add("Basic", "Unit of force?", "The newton").cards())
