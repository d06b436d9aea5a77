"""Times `grade` on a simulated class: `python -m benchmarks.grading [STUDENTS] [FOLDER]`."""

import csv
import random
import resource
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from cardwright import grade, list_cards
from cardwright.exam.assembling import assemble
from cardwright.exam.grading.sheets import as_letters
from cardwright.exam.options import Options
from cardwright.problems import Generators

COURSE = Path(__file__).parents[1] / "decks"


def response(markable, is_right, chance):
    part = markable.part
    if not part:
        return f"{markable.points * is_right:g} points"
    if part.choices:
        places = [at for at, choice in enumerate(part.choices) if choice.correct == is_right]
        return as_letters(places if is_right else places[:1]) or "none"
    return (
        part.plain
        if is_right
        else chance.choice(["", *(each.answer.plain for each in part.written.mistakes)])
    )


def sit(exam, table):
    chance, rows = random.Random(1), []
    for version in exam.versions:
        skill = chance.betavariate(4, 2)
        answers = {
            each.label: response(each, chance.random() < skill, chance) for each in version.markables()
        }
        rows.append({"student": f"Student {version.number}", "version": version.number, **answers})
    with table.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, dict.fromkeys(heading for row in rows for heading in row))
        writer.writeheader()
        writer.writerows(rows)


def timed(folder):
    start = time.process_time()
    return grade(folder / "exam.json", folder / "responses.csv"), time.process_time() - start


def main(students, folder):
    listed = list_cards(COURSE)
    options = Options(seed="1", versions=students, questions=20)
    exam = assemble(listed.cards, listed.project.root, options, Generators()).exam
    (folder / "exam.json").write_bytes(exam.to_json())
    sit(exam, folder / "responses.csv")
    first = timed(folder)[1]
    result, again = timed(folder)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    page = max(path.stat().st_size for path in result.files[3:]) / 1000
    print(f"{students} students, {len(result.doubts)} doubts: {first:.1f} s of CPU, then {again:.1f} s")
    print(f"{peak:.0f} MB of memory; pages of up to {page:.0f} kB")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 60, Path(sys.argv[2] if sys.argv[2:] else scratch))
