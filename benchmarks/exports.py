"""The QTI export against text2qti on the same questions, in alternating runs, by CPU time.

text2qti draws no numbers, so it is given our variants, written out. It comes with the test tools.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from cardwright import list_cards
from cardwright.exam.assembling import assemble
from cardwright.exam.options import Options
from cardwright.exam.record import Exam
from cardwright.exam.slots import with_slots
from cardwright.export.lms.moodle import moodle_xml
from cardwright.export.lms.qti import qti_zip
from cardwright.markup.html import render_in_full
from cardwright.problems import Generators

PROGRAMS = Path(sys.executable).parent


def choice_card(number: int) -> str:
    slopes = random.Random(number).sample(range(2, 999), 4)
    choices = "".join(f"- [{' x'[at == 0]}] ${slope}x^{{{number}}}$\n" for at, slope in enumerate(slopes))
    question = rf"What is the **derivative** of $\frac{{{slopes[0]}}}{{{number + 1}}}x^{{{number + 1}}}$?"
    return f"Q: {question}\n{choices}A: Bring down the power, ${number + 1}$.\n\n"


def problem_card(number: int) -> str:
    return (
        f"Q: Cart {number} covers $s=@s$ m in $t=@t$ s. What is its **mean** speed?\n"
        "A: $v=\\frac{@s}{@t}=@v$\n```numbers\n"
        f"s ~ integers({number + 10}, {number + 90})\nt ~ integers(3, 19)\n"
        "answer v = s / t to 2 places\ncheck v * t == s\n```\n\n"
    )


def as_text2qti(exam: Exam) -> str:
    text = ""
    for pool in exam.pools():
        questions = ""
        for question in pool:
            (part,) = question.parts
            answers = [f"{'*' * choice.correct}a) {choice.text}" for choice in part.choices]
            answers = answers or [f"= {part.plain} +- {part.answer.tolerance}"]
            asked = question.text.replace("\n\n", "\n\n    ")
            questions += "\n".join([f"1.  {asked}", f"... {question.solution}", *answers, "\n"])
        text += f"GROUP\n{questions}END_GROUP\n\n" if len(pool) > 1 else questions
    return text


def whole_process(program: str, *arguments: str) -> float:
    process = subprocess.Popen([PROGRAMS / program, *arguments], stdout=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        raise SystemExit(f"{program} failed")
    return usage.ru_utime + usage.ru_stime


def in_this_process(work: Callable[[], object]) -> float:
    with_slots.cache_clear()
    render_in_full.cache_clear()
    start = time.process_time()
    work()
    return time.process_time() - start


def compare(name: str, card: Callable[[int], str], count: int, runs: int) -> None:
    Path("cardwright.toml").touch()
    Path("notes.md").write_text("".join(map(card, range(2, count + 2))), encoding="utf-8")
    listed, options = list_cards("notes.md"), Options(format="qti", questions=count, seed="1")
    exam = assemble(listed.cards, listed.project.root, options, Generators()).exam
    Path("peer.txt").write_text(text := as_text2qti(exam), encoding="utf-8")
    command = f"quiz notes.md --format qti --seed 1 --questions {count}".split()
    works = [
        partial(in_this_process, partial(moodle_xml, exam)),
        partial(in_this_process, partial(qti_zip, exam)),
        partial(in_this_process, lambda: QTI(Quiz(text, config=Config())).zip_bytes()),
        partial(whole_process, "cardwright", *command),
        partial(whole_process, "text2qti", "peer.txt"),
    ]
    times = map(statistics.median, zip(*([work() for work in works] for _ in range(runs)), strict=True))
    print(f"| {count} {name} |", *(f"{seconds:.3f} |" for seconds in times), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    runs = parser.parse_args().runs
    print(
        "| Questions | Writing Moodle XML | Writing QTI | text2qti | Our whole command | Its whole command |"
    )
    print("|---|--:|--:|--:|--:|--:|")
    kinds = [("multiple choice", choice_card, 50), ("problems of 20 variants", problem_card, 10)]
    for name, card, usual in kinds:
        for count in (usual, 10 * usual):
            with tempfile.TemporaryDirectory() as folder:
                os.chdir(folder)
                os.environ["HOME"] = folder  # text2qti writes its settings there.
                compare(name, card, count, runs)


if __name__ == "__main__":
    main()
