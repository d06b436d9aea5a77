"""Bad input and bad luck: a clear message, and nothing lost."""

import errno
import json
import sqlite3
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from cardwright import InputError, build

CARD = "Q: Unit of mass?\nA: kilogram\n\n"


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def outputs():
    return {path: data for path, data in files().items() if path.suffix in (".apkg", ".lock", ".part")}


def packaged_ids():
    database = sqlite3.connect(":memory:")
    database.deserialize(zipfile.ZipFile("build/cards.apkg").read("collection.anki2"))
    return {guid for (guid,) in database.execute("SELECT guid FROM notes")}


def locked_ids():
    return {record["id"] for record in json.loads(Path("decks/cardwright.lock").read_text())["notes"][:-1]}


@pytest.mark.parametrize("command", ["build", "quiz"])
@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cards.md: error: no such file"),
        ("", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\xff\xfe", "cards.md"),
        ("Q: Unanswered?\n", "cards.md:1: warning"),
        (CARD + "Q: a?\nA: b\n```numbers\nuse sampling-sdd\n```\n", "cards.md:7: error"),
    ],
)
def test_bad_input_gets_a_message(write, cli, command, content, message):
    if content is not None:
        write("cards.md", content)
    run = cli(command, "cards.md")
    assert run.status == 1
    assert message in run.err
    assert outputs() == {}


def test_a_question_with_no_answer_does_not_stop_the_rest(write, cli):
    write("decks/cards.md", CARD + "Q: Unanswered?\n")
    run = cli("build")
    assert (run.status, len(packaged_ids())) == (0, 1)
    assert "cards.md:4: warning" in run.err


def test_all_faults_come_in_one_run_and_leave_everything_as_it_was(write):
    write("decks/cards.md", CARD)
    write("decks/other.md", "Q: Unit of time?\nA: second\n")
    build()
    before = outputs()
    write("decks/other.md", b"Q: Caf\xe9?\nA: yes\n")
    write(
        "decks/cards.md",
        "Q: a?\nA: b\n<!--ID: x-->\n\nQ: c?\nA: d\n<!--ID: x-->\n\n"
        "Q: e?\nA: @f\n```numbers\nanswer f = g\n```\n",
    )
    with pytest.raises(InputError) as raised:
        build()
    errors = [found for found in raised.value.diagnostics if found.severity == "error"]
    assert [(Path(found.location.file).name, found.location.line) for found in errors][:2] == [
        ("cards.md", 5),
        ("cards.md", 12),
    ]
    assert "encoding" in errors[-1].message
    assert outputs() == before


def test_the_cards_of_a_skipped_data_file_do_not_count_as_deleted(write):
    write("decks/cards.md", CARD)
    write("decks/words.csv", "Front,Back\nlead,Pb\n")
    build()
    write("decks/words.csv", b"\xe9\xe9 \xe8 1 2 3\n")
    result = build()
    assert (result.changes, len(result.warnings)) == ((), 1)
    write("decks/words.csv", "")
    assert [change.kind for change in build().changes] == ["removed"]


def test_a_source_that_became_a_broken_link_is_named_and_loses_nothing(write, cli):
    write("decks/cards.md", CARD)
    other = write("decks/other.md", "Q: Unit of time?\nA: second\n")
    build()
    before = outputs()
    other.unlink()
    other.symlink_to("nowhere.md")
    run = cli("build")
    assert (run.status, outputs()) == (1, before)
    assert "other.md: error: cannot read this file" in run.err


def test_wrong_usage(cli):
    assert [cli(*words).status for words in ([], ["bild"], ["build", "--nonesuch"])] == [2, 2, 2]


def test_a_duplicate_is_built_once(write, cli):
    write("decks/cards.md", CARD * 2)
    assert "duplicate" in cli("build").err
    assert len(packaged_ids()) == 1


def test_a_dry_run_says_the_same_and_writes_nothing(write, cli):
    for text in (CARD, CARD.replace("kilogram", "kg") + "Q: New?\nA: Yes\n", "Q: New?\nA: Yes\n"):
        write("decks/cards.md", text)
        before = files()
        dry = cli("build", "--dry-run")
        assert files() == before
        assert dry.out.replace("Would write", "Wrote") == cli("build").out


def test_an_output_that_cannot_be_written(write, cli):
    write("decks/cards.md", CARD)
    write("build", "a file, not a folder")
    run = cli("build")
    assert (run.status, outputs()) == (1, {})
    assert "cannot write" in run.err


def test_a_full_disk(write, cli, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    write("decks/cards.md", CARD)
    build()
    before = outputs()
    write("decks/cards.md", CARD + "Q: New?\nA: Yes\n")
    monkeypatch.setattr(zipfile.ZipFile, "writestr", full)
    run = cli("build")
    assert (run.status, outputs()) == (1, before)
    assert "No space left" in run.err


KILLED_AT = """
import os, sys, cardwright
left = int(sys.argv[1])
def die(event, arguments):
    global left
    if event == "os.rename" or event == "open" and str(arguments[0]).endswith(".part"):
        left -= 1
        if left < 0:
            os._exit(9)
sys.addaudithook(die)
cardwright.build()
"""


def test_a_kill_at_each_step_of_writing(write):
    text = CARD
    write("decks/cards.md", text)
    build()
    for step in range(20):
        write("decks/cards.md", text := f"{text}Q: Square of {step}?\nA: {step**2}\n\n")
        status = subprocess.run([sys.executable, "-c", KILLED_AT, str(step)], check=False).returncode
        assert packaged_ids() <= locked_ids()
        if status == 0:
            break
    assert step >= 4
    assert len(packaged_ids()) == len(locked_ids()) == step + 2
    assert not list(Path().rglob("*.part"))


def test_builds_at_once_take_turns(write):
    write("decks/cardwright.toml", "")
    for name in "abcd":
        write(f"decks/{name}.md", "".join(f"Q: {name} {n}?\nA: {n}\n\n" for n in range(500)))
    command = [sys.executable, "-m", "cardwright", "build"]
    builds = [subprocess.Popen([*command, f"decks/{name}.md"], stdout=subprocess.DEVNULL) for name in "abcd"]
    assert [process.wait() for process in builds] == [0] * 4
    assert len(locked_ids()) == 2000
