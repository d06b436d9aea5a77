"""The real Anki window, with no display, in a process that runs the Python which it is sent.

The tests of the add-on use it too. It has no account, and its checks for updates are off.
"""

import json
import os
import subprocess
import sys
import threading
import time
import traceback
from pathlib import Path

PROFILE = "User 1"
_ANSWER = "answer: "
_PATIENCE_SECONDS = 30


class AnkiWindow:
    def __init__(self, data_folder: Path) -> None:
        flags = "--disable-gpu --disable-background-networking" + " --no-sandbox" * (os.geteuid() == 0)
        environment = os.environ | {
            "QT_QPA_PLATFORM": "offscreen",
            "QTWEBENGINE_CHROMIUM_FLAGS": flags,
            "ANKI_SINGLE_INSTANCE_KEY": f"cardwright-{os.getpid()}-{time.time_ns()}",
        }
        self.log = data_folder / "window.log"
        with self.log.open("w") as log:
            self._process = subprocess.Popen(
                [sys.executable, __file__, data_folder],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env=environment,
            )
        self._read()
        self.until("mw.state == 'deckBrowser' and not mw.progress.busy()")

    def ask(self, expression: str) -> object:
        """Its value, worked out on the window's own thread. `mw` is the window."""
        print(json.dumps(expression), file=self._process.stdin, flush=True)
        return self._read()

    def until(self, expression: str) -> object:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not (value := self.ask(expression)):
            assert time.monotonic() < deadline, f"Anki never came to: {expression}"
            time.sleep(0.02)
        return value

    def in_page(self, script: str) -> object:
        self.ask(f"(results := [], mw.web.evalWithCallback({script!r}, results.append))")
        return self.until("results")[0]

    def quit(self) -> None:
        self.ask("mw.progress.single_shot(0, mw.close)")
        self._process.communicate(timeout=_PATIENCE_SECONDS)

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def _read(self) -> object:
        alarm = threading.Timer(_PATIENCE_SECONDS, self._process.kill)
        alarm.start()
        try:
            line = next((line for line in self._process.stdout if line.startswith(_ANSWER)), None)
        finally:
            alarm.cancel()
        assert line, f"Anki has stopped:\n{self.log.read_text()}"
        value, failure = json.loads(line.removeprefix(_ANSWER))
        assert not failure, failure
        return value


def _run(data_folder: Path) -> None:
    import anki.lang
    import aqt
    from aqt.profiles import ProfileManager

    anki.lang.set_lang("en_US")
    profiles = ProfileManager(data_folder)
    profiles.setupMeta()
    profiles.meta.update(defaultLang="en_US", firstRun=False, check_for_updates=False)
    profiles.meta.update(check_for_addon_updates=False, updates=False)
    profiles.create(PROFILE)
    profiles.load(PROFILE)
    profiles.save()
    profiles.db.close()
    names = {"aqt": aqt, "time": time}

    def answer(expression: str) -> None:
        try:
            outcome = eval(expression, names), ""
        except Exception:
            outcome = None, traceback.format_exc()
        print(f"\n{_ANSWER}{json.dumps(outcome, default=repr)}", file=sys.__stdout__, flush=True)

    def listen() -> None:
        for line in open(0, closefd=False):  # noqa: SIM115
            aqt.mw.taskman.run_on_main(lambda line=line: answer(json.loads(line)))

    def begin() -> None:
        names["mw"] = aqt.mw
        answer("True")
        threading.Thread(target=listen, daemon=True).start()

    aqt.gui_hooks.profile_did_open.append(begin)
    sys.argv[1:] = ["-b", str(data_folder), "-p", PROFILE]
    aqt.run()


if __name__ == "__main__":
    _run(Path(sys.argv[1]))
