"""The installed add-on in the real Anki window, driven by the real command."""

import os
import queue
import subprocess
import sys
import threading
from importlib.util import find_spec
from pathlib import Path

import pytest

from benchmarks.anki_window import PROFILE, AnkiWindow
from cardwright import install_addon, make_quiz, sync, watch
from support.anki import Learner
from support.sync import kinds, save

DOUBLE = """Q: Double $@n$.
A: $2\\cdot @n=@twice$
```numbers
n ~ integers(1, 999)
answer twice = 2 * n
check twice == derivative(x^2, x, n)
```

"""
MASS = "Q: Unit of mass?\nA: kilogram\n\n"
HESSIAN = "Q: What does the Hessian measure?\nA: curvature\n\n"
LEAD = "{{c1::Lead}} has the symbol Pb.\n\n"


@pytest.fixture
def start(write, tmp_path_factory, monkeypatch):
    """Starts Anki, on a data folder that the command finds by itself."""
    if not find_spec("PyQt6"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Anki's window needs `aqt[qt]`")
    data_folder, windows = tmp_path_factory.mktemp("anki"), []
    monkeypatch.setenv("ANKI_BASE", str(data_folder))
    monkeypatch.setattr("cardwright.anki.sync.mail.PATIENCE_SECONDS", 60)
    write("cardwright.toml", "")

    def start():
        windows.append(AnkiWindow(data_folder))
        return windows[-1]

    start.data_folder = data_folder
    yield start
    for window in windows:
        window.kill()
        assert "Traceback" not in window.log.read_text()


def command(*words):
    return subprocess.run(
        [sys.executable, "-m", "cardwright", *words], capture_output=True, text=True, check=True
    ).stdout


def page_shows(window, text):
    """It keeps asking, as a page that is being replaced gives no answer."""
    window.ask("(seen := [])")
    ask = "mw.web.evalWithCallback('document.body.innerText', seen.append)"
    return window.until(f"{ask} or {text!r} in ''.join(filter(None, seen))")


def test_a_day_with_the_add_on(start):
    learner = Learner(start.data_folder / PROFILE)
    note = learner.col.new_note(learner.col.models.by_name("Basic"))
    note.fields = ["What does the Hessian measure?", "curvature"]
    learner.col.add_note(note, learner.col.decks.id("Old"))
    learner.review()
    learner.col.close()

    # With Anki closed, the sync waits for its start.
    save(DOUBLE + MASS)
    assert "Restart Anki" in command("sync", "--install")
    assert "runs by itself at the next start" in command("sync")
    window = start()
    window.until("mw.col.note_count() == 3 and 'Cardwright Sync' in mw.form.actionUndo.text()")

    # Adoption, and Edit → Undo.
    assert kinds(sync_text(DOUBLE + MASS + HESSIAN + LEAD)) == {"added": 1, "adoptable": 1}
    result = sync(adopt=True)
    assert (kinds(result), result.backup.exists()) == ({"adopted": 1}, True)
    type_name = f"mw.col.get_note({note.id}).note_type()['name']"
    assert window.ask(type_name) == "Cardwright"
    window.ask("mw.undo()")
    window.until(f"{type_name} == 'Basic' and not mw.progress.busy()")
    assert kinds(sync(adopt=True)) == {"adopted": 1}

    # A review goes on through a save that edits one card and removes the very one on the screen.
    window.ask("(mw.col.decks.select(mw.col.decks.id('cards')), mw.moveToState('overview'))")
    assert page_shows(window, "Study Now")
    # Anki's reviewer stays blank if it opens while another page is loading, so the page itself opens it.
    study = "(function study() { window.pycmd ? pycmd('study') : setTimeout(study, 10) })()"
    window.ask(f"mw.web.eval({study!r})")
    assert page_shows(window, "Double")
    card = window.ask("mw.reviewer.card.id")
    window.in_page("document.querySelector('#typeans').value = '12'")
    results, stop = queue.Queue(), threading.Event()
    options = {"sync": True, "on_sync": results.put, "on_serving": lambda address: None, "stop": stop}
    watcher = threading.Thread(target=watch, kwargs=options)
    watcher.start()
    try:
        assert results.get(timeout=60).outcomes == ()
        save(MASS.replace("kilogram", "the kilogram") + HESSIAN + LEAD, "decks/.saving")
        Path("decks/.saving").replace("decks/cards.md")
        assert kinds(results.get(timeout=60)) == {"updated": 1, "postponed": 1}
    finally:
        stop.set()
        watcher.join()
    assert window.ask("(mw.reviewer.card.id, mw.reviewer.state)") == [card, "question"]
    assert window.in_page("document.querySelector('#typeans').value") == "12"
    window.ask("mw.reviewer._showAnswer()")
    window.ask("mw.reviewer._answerCard(4)")
    window.until(f"(done := mw.col.get_card({card})).reps == 1 and done.queue == -1")
    assert page_shows(window, "Unit of mass?")
    window.ask("mw.reviewer._showAnswer()")
    assert page_shows(window, "the kilogram")
    window.ask("mw.reviewer._answerCard(1)")
    window.until("mw.col.db.scalar('select count() from revlog') == 3")

    # The reviews come back while Anki has the collection open.
    make_quiz(format="html", weakest=True, questions=1)
    assert "Unit of mass?" in Path("build/quiz.html").read_text(encoding="utf-8")
    window.quit()
    assert sync().waiting


def sync_text(text):
    save(text)
    return sync()


def test_anki_installs_the_add_on_file(start):
    path = install_addon(file="cardwright.ankiaddon").path.resolve()
    assert "name='Cardwright Sync'" in str(start().ask(f"repr(mw.addonManager.install({str(path)!r}))"))
    assert not install_addon().changed
