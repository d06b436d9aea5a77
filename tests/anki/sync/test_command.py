"""Installing, finding Anki, and what the command says."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cardwright import InputError, install_addon, sync
from cardwright.actions.build import Builder
from cardwright.actions.sync import Syncer
from cardwright.anki.addon import protocol
from cardwright.anki.sync import mail
from cardwright.anki.sync.profiles import addon_folder
from support.sync import SyncingLearner, kinds, save

MASS = "Q: Unit of mass?\nA: kilogram\n\n"
SADDLE = "Q: What is a saddle point?\nA: A stationary point that is no extremum.\n\n"


def test_the_report(anki, cli, monkeypatch):
    anki.sync(MASS + SADDLE + "Q: Capital of Peru?\nA: Lima\n")
    anki.edit("Lima", Answer="Lima, on the coast")
    save(MASS.replace("kilogram", "the kilogram") + "Q: Capital of Peru?\nA: Lima\n")
    anki.answering(monkeypatch)
    assert cli("sync").out.splitlines() == [
        "  updated    decks/cards.md:1  Unit of mass?",
        "  suspended  decks/cards.md  What is a saddle point?",
        "Synced with User 1: 1 updated, 1 suspended",
        "",
        "Edited in Anki, so left as they are. Change your notes to agree, or use --overwrite:",
        "  edited     decks/cards.md:4  Capital of Peru?",
    ]


def test_notes_with_an_error_send_nothing(anki):
    anki.sync(MASS)
    with pytest.raises(InputError):
        anki.sync("Q: @a?\nA: @b\n```numbers\nnonsense\n```\n")
    with pytest.raises(InputError, match=r"cards\.md:2: error: in the formula"):
        anki.sync(MASS.replace("kilogram", r"$\mathrm{kg$"))
    assert (anki.mailbox.has_work(), anki.suspended("kilogram")) == (False, [])


def test_with_anki_closed_the_newest_sync_waits(anki, cli):
    anki.quit()
    save(MASS)
    assert sync().waiting
    save(SADDLE)
    assert "The sync is waiting" in cli("sync").out
    assert "open the profile User 1 in Anki first" in cli("sync", "--dry-run").err
    anki.start()
    anki.serve()
    assert anki.fronts() == ["What is a saddle point?"]


def test_a_killed_anki_is_waited_for_only_once(anki, monkeypatch):
    monkeypatch.setattr(mail, "PATIENCE_SECONDS", 0)
    save(MASS)
    assert sync().waiting
    assert not mail.is_listening(anki.profile)


def test_among_several_profiles_the_user_chooses_once(anki, cli, monkeypatch):
    other = SyncingLearner(anki.profile.data_folder, "Sam")
    save(MASS)
    assert "choose with --profile among: Sam, User 1" in cli("sync").err
    assert "no profile `Kim`" in cli("sync", "--profile", "Kim").err
    assert kinds(other.sync()) == {"added": 1}
    assert other.sync(MASS + SADDLE, profile=None).profile == "Sam"
    anki.serve()
    assert (anki.col.note_count(), other.col.note_count()) == (0, 2)
    other.quit()


def test_a_missing_old_or_disabled_add_on_is_named(anki, cli):
    save(MASS)
    folder = addon_folder(anki.profile.data_folder)
    save(json.dumps({"disabled": True}), folder / "meta.json")
    assert "switched off" in cli("sync").err
    save("", folder / "obsolete.py")
    assert f"needs version {protocol.VERSION}; run `cardwright sync --install`" in cli("sync").err
    assert "Restart Anki" in cli("sync", "--install").out
    assert "up to date" in cli("sync", "--install").out
    assert mail.is_listening(anki.profile)
    shutil.rmtree(folder)
    assert "does not have the Cardwright add-on" in cli("sync").err
    assert not Path("cardwright.lock").exists()


def test_an_anki_that_still_runs_the_old_add_on_says_so(anki, monkeypatch):
    monkeypatch.setattr(mail, "VERSION", "newer")
    with pytest.raises(InputError, match=r"Anki is running version .* restart Anki"):
        anki.sync(MASS)
    assert anki.col.note_count() == 0


def test_a_damaged_request_does_not_block_the_next(anki):
    save("not a zip", anki.profile.mailbox / "1-damaged.request")
    assert kinds(anki.sync(MASS)) == {"added": 1}


def test_a_wrong_place_is_named(anki, cli):
    assert "data folder is not here" in cli("sync", "--install", "--anki", "nowhere").err
    assert "this is a profile" in cli("sync", "--install", "--anki", anki.profile.collection.parent).err
    with pytest.raises(InputError, match=r"end in \.ankiaddon"):
        install_addon(file="notes.md")


def test_a_build_loads_none_of_this(write):
    write("decks/cards.md", MASS)
    script = "import sys, cardwright.cli; cardwright.cli.main(['build']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "cardwright.anki.edition" in loaded.split()
    assert not {"cardwright.anki.sync", "cardwright.anki.addon.protocol"} & set(loaded.split())


def test_the_installed_add_on_runs_on_python_3_9(anki):
    """By itself, with the backend of Anki 2.1.66, which came with that Python."""
    old_anki, python = os.environ.get("OLD_ANKI"), shutil.which("python3.9")
    environment = os.environ | {"PYENV_VERSION": "3.9", "PYTHONPATH": old_anki or ""}
    if not (old_anki and python) or subprocess.run([python, "-V"], env=environment).returncode:
        pytest.skip("this needs python3.9 on the PATH, and `make test`")
    anki.add("Basic", "Unit of mass?", "kilogram")
    anki.quit()
    save(MASS + "#flashcards\n\n==Lead== is Pb.\n<!--SR:!2031-06-01,180,270-->\n")
    sync(adopt=True)
    script = """
import pathlib, sys
from anki.collection import Collection
from cardwright_sync.mailbox import Mailbox
compile(pathlib.Path("cardwright_sync/window.py").read_bytes(), "window.py", "exec")
col = Collection(sys.argv[1])
reply = Mailbox(pathlib.Path(sys.argv[2])).serve(col).reply
print(reply.error, *sorted(outcome.kind for outcome in reply.outcomes))
"""
    words = [python, "-c", script, anki.profile.collection, anki.profile.mailbox]
    run = subprocess.run(
        words, cwd=anki.profile.data_folder / "addons21", env=environment, capture_output=True
    )
    assert run.stdout.split()[-3:] == [b"added", b"adopted", b"scheduled"], run


class TestSaveAfterSave:
    """As under `watch --sync`, which sends only what changed."""

    @pytest.fixture
    def saving(self, anki, monkeypatch):
        save(MASS + SADDLE)
        anki.answering(monkeypatch)
        syncer = Syncer(Builder("decks", "build", None, ()), None, None)

        def saving(text):
            save(text)
            syncer.build()
            return syncer.result()

        assert kinds(saving(MASS + SADDLE)) == {"added": 2}
        return saving

    def test_an_edit_in_anki_is_reported_once(self, anki, saving):
        anki.edit("kilogram", Answer="mine")
        anki.make_old()
        assert kinds(saving(MASS)) == {"suspended": 1, "edited": 1}
        assert kinds(saving(MASS + SADDLE)) == {"restored": 1}

    def test_after_an_undo_all_is_compared_again(self, anki, saving):
        edited = MASS.replace("kilogram", "the kilogram")
        saving(edited + SADDLE)
        anki.col.undo()
        assert kinds(saving(edited)) == {"updated": 1, "suspended": 1}

    def test_saves_while_anki_is_closed_all_arrive(self, anki, saving):
        anki.quit()
        edited = MASS.replace("kilogram", "the kilogram")
        assert [saving(text).waiting for text in (edited + SADDLE, edited)] == [True, True]
        anki.start()
        anki.serve()
        assert (anki.suspended("the kilogram"), anki.suspended("saddle")) == ([], [0])
