"""Every kind of change reaches a second computer through Anki's own sync server, with no full sync."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from support.sync import SyncingLearner, kinds, save

MASS = "Q: Unit of mass?\nA: kilogram\n\n"
SADDLE = "Q: What is a saddle point?\nA: A stationary point that is no extremum.\n\n"
PERU = "Q: Capital of Peru?\nA: Lima\n\n"
LEAD = "{{c1::Lead}} has the symbol {{c2::Pb}}.\n\n"


@pytest.fixture
def server(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {"SYNC_USER1": "learner:secret", "SYNC_HOST": "127.0.0.1", "SYNC_PORT": str(port)}
    environment = os.environ | settings | {"SYNC_BASE": str(tmp_path_factory.mktemp("server"))}
    words = [sys.executable, "-m", "anki.syncserver"]
    with subprocess.Popen(words, env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}/"
        finally:
            process.kill()


def test_two_computers(anki, server, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    laptop = SyncingLearner(tmp_path_factory.mktemp("laptop"))
    anki.add("Cloze", "{{c2::Lead}} has the symbol {{c1::Pb}}.")
    anki.review()
    login = anki.col.sync_login("learner", "secret", server)
    for client in (anki, laptop):
        client.col.close_for_full_sync()
        client.col.full_upload_or_download(auth=login, server_usn=None, upload=client is anki)
        client.col.reopen(after_full_sync=True)
    anki.has_changed_schema = True

    def meet(first, second):
        for client in (first, second):
            outcome = client.col.sync_collection(login, sync_media=False)
            assert outcome.required == outcome.NO_CHANGES
            client.col.models._clear_cache()
        ours, theirs = anki.state(), laptop.state()
        assert [ours[part] for part in ("notes", "cards", "history")] == [
            theirs[part] for part in ("notes", "cards", "history")
        ]
        # The server settles a conflict by the time of each change, in whole seconds.
        for table, column in (("notes", "mod"), ("cards", "mod"), ("notetypes", "mtime_secs")):
            for client in (first, second):
                client.col.db.execute(f"update {table} set {column} = {column} - 10")

    assert kinds(anki.sync(MASS + SADDLE + PERU + LEAD, adopt=True)) == {"added": 3, "adopted": 1}
    meet(anki, laptop)
    laptop.review()
    laptop.edit("kilogram", "mine", Spare="Paris")
    laptop.col.remove_notes([laptop.note("Lima").id])
    meet(laptop, anki)
    history = anki.history()

    save(".card { color: teal; }", "templates/card.css")
    moved = f"TARGET DECK: Science\n\n{MASS.replace('kilogram', 'the kilogram')}{PERU}{LEAD}"
    assert kinds(anki.sync(moved)) == {"updated": 1, "moved": 1, "suspended": 1, "deleted": 1}
    meet(anki, laptop)
    assert "teal" in laptop.col.models.by_name("Cardwright")["css"]

    # The second computer, which has never run a sync of ours, takes over, and then hands back.
    again = moved.replace("the kilogram", "The kilogram") + SADDLE
    assert kinds(laptop.sync(again)) == {"updated": 1, "moved": 1, "restored": 1, "deleted": 1}
    meet(laptop, anki)
    assert kinds(anki.sync(again.replace("The kilogram", "The kilogram (kg)")))["updated"] == 1
    meet(anki, laptop)
    assert (laptop.note("(kg)")["Spare"], laptop.note("(kg)").tags) == ("Paris", ["mine"])
    assert (laptop.history(), laptop.decks(), laptop.suspended("saddle")) == (
        history,
        ["Mine", "Science"],
        [],
    )
    laptop.quit()
