"""Times of `sync` in the real Anki window. It runs in the environment of `make test`, which has Anki."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.anki_window import AnkiWindow
from benchmarks.corpus import as_short_form, make_cards, write_files

COMMAND = [sys.executable, "-m", "cardwright"]
_EDITS = 5
# The window is frozen for as long as a timer on its thread is late.
_START_TICKING = (
    "(timer := aqt.qt.QTimer(mw), ticks := [], "
    "timer.timeout.connect(lambda: ticks.append(time.perf_counter())), timer.start(10))"
)
_LONGEST_PAUSE = "max(later - tick for tick, later in zip(ticks, ticks[1:]))"


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def command(*words: str) -> float:
    return timed(lambda: subprocess.run([*COMMAND, *words], check=True, stdout=subprocess.DEVNULL))


def measure(window: AnkiWindow, count: int) -> Iterator[tuple[str, float]]:
    cards = make_cards(count)
    for name in ("built", "decks"):
        file = write_files(Path(name), cards, as_short_form) / "00000.md"
    build = command("build", "built", "--out", "built-out")
    window.ask(_START_TICKING)
    first = command("sync")
    assert window.ask("mw.col.note_count()") == count
    yield "First `sync`, with its build", first
    yield "Of that, beyond the build", first - build
    yield "Longest pause of Anki's window meanwhile", window.ask(_LONGEST_PAUSE)
    yield "`sync` with nothing to do, with its build", command("sync")
    with subprocess.Popen([*COMMAND, "watch", "--sync"], stdout=subprocess.PIPE, text=True) as watch:
        try:
            next(line for line in watch.stdout if line.startswith("Preview"))
            for _ in range(_EDITS):
                time.sleep(0.5)
                file.write_text(file.read_text("utf-8").replace(", since", ", since indeed", 1), "utf-8")
                yield (
                    "`watch --sync`, from a save until Anki has the edit",
                    timed(lambda: next(line for line in watch.stdout if "1 updated" in line)),
                )
        finally:
            watch.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, default=10_000)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    seconds, home = defaultdict(list), Path.cwd()
    for _ in range(arguments.runs):
        with tempfile.TemporaryDirectory() as project, tempfile.TemporaryDirectory() as data_folder:
            os.chdir(project)
            os.environ["ANKI_BASE"] = data_folder
            command("sync", "--install")
            window = AnkiWindow(Path(data_folder))
            try:
                for name, taken in measure(window, arguments.cards):
                    seconds[name].append(taken)
            finally:
                window.kill()
                os.chdir(home)
    print(f"| Work on {arguments.cards:,} cards | Seconds |\n|---|--:|")
    for name, times in seconds.items():
        print(f"| {name} | {statistics.median(times):.2f} |")


if __name__ == "__main__":
    main()
