"""How well and how fast answer sheets are read: `python -m benchmarks.scanning --help`."""

import argparse
import subprocess
import sys
from collections import Counter, defaultdict
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pypdfium2

from benchmarks import scanning_paper as paper
from benchmarks.scanning_real import score_folder
from cardwright import make_quiz
from cardwright.exam.scanning.fields import FieldKind
from cardwright.exam.scanning.layout import SheetLayout
from cardwright.exam.scanning.marks import Mark
from cardwright.exam.scanning.reading import read_scans
from cardwright.exam.scanning.responses import response
from cardwright.exam.store import open_exam

_CHOICE = "Q: Choice {n}?\n- [x] a\n- [{second}] b\n- [ ] c\n- [ ] d\n- [ ] e\n"
_NUMBER = "Q: Divide @a by {n}7.\nA: @q\n```numbers\na ~ integers(11, 999)\nanswer q = a / {n}7\n```\n"
NOTES = "\n".join(
    [_CHOICE.format(n=n, second=" x"[n % 4 == 0]) for n in range(20)]
    + [_NUMBER.format(n=n) for n in range(1, 5)]
    + [f"Q: Explain {n}.\nA: Because.\n" for n in range(3)]
)
GRIDS = "\n".join(_NUMBER.format(n=n) for n in range(1, 10))
"""As many number grids as a page holds."""
DEVICES = ("photo", "grey scan", "photo", "1-bit scan")
HABITS = ("fill",) * 13 + ("tick", "cross")
"""How each student in turn gives most answers."""
CARELESS = 0.05
"""The share of answers that are ticked, faint, corrected and so on."""


def print_exam(folder, versions=4, notes=NOTES, **options):
    (folder / "notes.md").write_text(notes)
    with chdir(folder):
        options = {"seed": "1", "questions": 27, "points": {"basic": 4}} | options
        make_quiz("notes.md", bubbles=True, versions=versions, **options)
    exam = open_exam(folder / "build").exam
    layout = SheetLayout(exam)
    pages = [page for version in exam.versions for page in layout.pages(version)]
    return exam, pages, pypdfium2.PdfDocument((folder / "build" / "sheets.pdf").read_bytes())


def answer(page, picture, random, careless=CARELESS, habit="fill"):
    """Fills in the picture. Gives, for each label, the response that is meant and the way it was given."""
    student, teacher, meant = paper.Hand(picture, random), paper.Hand(picture, random), {}
    for field in page.fields:
        hand, bubbles = teacher if field.shape.kind is FieldKind.POINTS else student, field.shape.bubbles
        picked = _pick(field, random) if random.random() < 0.95 else []
        ways = dict.fromkeys(picked, "fill")
        way = (
            random.choice(paper.MEANT + paper.TAKEN_BACK) if picked and random.random() < careless else "fill"
        )
        if way in paper.MEANT:
            ways[picked[-1]] = way
        elif way in paper.TAKEN_BACK:
            # Half of the marks that are taken back get no other in their place.
            others = [each for each in bubbles if each.group == picked[-1].group and each not in picked]
            ways[picked.pop()] = way
            if others and (field.shape.boxes or random.random() < 0.5):
                picked.append(others[random.integers(len(others))])
                ways[picked[-1]] = "fill"
        for bubble, each in ways.items():
            hand.mark(
                field.x + bubble.x, field.y + bubble.y, habit if each == "fill" and hand is student else each
            )
        for bubble in picked if field.shape.boxes else ():
            x, y = field.shape.boxes[bubble.group]
            hand.write(field.x + x, field.y + y, bubble.value)
        marks = [Mark.FILLED if each in picked else Mark.EMPTY for each in bubbles]
        meant[field.label] = response(field, marks).text, str(way)
    return meant


def _pick(field, random):
    bubbles = field.shape.bubbles
    if field.shape.kind is FieldKind.NUMBER:
        columns = f"{random.choice(['-', ' '])}{random.uniform(0, 99):<8.{random.integers(4)}f}"
        columns += random.choice(["   ", "   ", "-12", " 7 "])
        return sorted(
            (each for each in bubbles if columns[each.group] == each.value), key=lambda each: each.group
        )
    return [
        bubbles[at] for at in random.choice(5, random.integers(1, 5) if field.several else 1, replace=False)
    ]


def simulate(pages, pdf, seed, folder):
    """One filled page as a file, with its device and what was meant."""
    random, device = np.random.default_rng(seed), DEVICES[seed % len(DEVICES)]
    at = int(random.integers(len(pages)))
    picture = paper.rendered(pdf[at])
    picture = paper.photocopied(picture, random) if random.random() < 0.3 else picture
    meant = answer(pages[at], picture, random, habit=HABITS[seed % len(HABITS)])
    picture = paper.fitted_to_page(picture, random) if random.random() < 0.3 else picture
    if device == "photo":
        data = paper.saved(paper.photographed(picture, random), "JPEG", quality=int(random.integers(40, 92)))
    elif device == "grey scan":
        data = paper.saved(paper.scanned(picture, random), "PDF", quality=int(random.integers(40, 92)))
    else:
        data = paper.saved(paper.scanned(picture, random, one_bit=True), "TIFF", compression="group4")
    (path := folder / f"{seed}.scan").write_bytes(data)
    return path, device, pages[at], meant


def score(exam, simulated):
    """A doubt counts for each bubble in question, and a refused page for all of its bubbles."""
    counts = defaultdict(Counter)
    sheets = read_scans(exam, [path for path, *_ in simulated])
    for sheet, (path, device, page, meant) in zip(sheets, simulated, strict=True):
        bubbles = sum(len(field.shape.bubbles) for field in page.fields)
        count = Counter(pages=1, bubbles=bubbles, answers=len(meant))
        if sheet.unsure:
            count.update({"pages refused": 1, "bubbles raised": bubbles})
            print(path.name, device, sheet.unsure.message)
        for label, read in sheet.responses.items():
            text, way = meant[label]
            count["careless answers"] += way != "fill"
            if read.unsure:
                marks = read.unsure.seen.split(", ")
                count["bubbles raised"] += (
                    sum("partly" in each or not each.endswith(("filled", "ticked")) for each in marks) or 1
                )
                count["clean answers raised" if way == "fill" else "careless answers raised"] += 1
            elif read.text != text:
                count["answers misread"] += 1
                print(path.name, device, f"{label}: {way} {text!r} was read as {read.text!r}")
        counts[device] += count
        counts["all"] += count
    return counts


def _speed(exam, pages, pdf, folder, count):
    """The reader runs in a process of its own, so that its time and memory are its own."""
    random, sources = np.random.default_rng(0), []
    for at, page in enumerate(pages):
        answer(page, picture := paper.rendered(pdf[at]), random)
        sources.append(picture)
    jobs = {}
    for name, dpi, mode in (("grey", 200, "L"), ("colour", 300, "RGB"), ("1-bit", 300, "1")):
        size = tuple(round(side * dpi / 25.4 / paper.SCALE) for side in sources[0].size)
        scans = [each.resize(size).rotate(1, fillcolor=255).convert(mode, dither=0) for each in sources]
        some = paper.saved(scans[0], "PDF", save_all=True, append_images=scans[1:], resolution=dpi)
        pile = pypdfium2.PdfDocument.new()
        for _ in range(count // len(scans)):
            pile.import_pages(pypdfium2.PdfDocument(some))
        pile.save(path := folder / f"{name}.pdf")
        jobs[f"{name} PDF, {dpi} dpi"] = [path]
    photos = [paper.photographed(each, random, (3000, 4000)).convert("RGB") for each in sources]
    for at, photo in enumerate(photos):
        photo.save(folder / f"{at}.jpg", quality=90)
    jobs["12 MP photos"] = [folder / f"{at % len(photos)}.jpg" for at in range(count)]
    for name, paths in jobs.items():
        command = [sys.executable, "-c", _TIMED, folder / "build", *paths]
        print(f"{name}: {subprocess.check_output(command, text=True)}", end="")


_TIMED = """
import os, resource, sys
from pathlib import Path
from cardwright.exam.scanning.reading import read_scans
from cardwright.exam.store import open_exam
sheets = read_scans(open_exam(sys.argv[1]).exam, list(map(Path, sys.argv[2:])))
own = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
memory = own + os.cpu_count() * resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
read = sum(not each.unsure for each in sheets)
print(f"{read} read, {1000 * sum(os.times()[:4]) / len(sheets):.0f} ms of CPU each, {memory // 1000} MB")
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs=2, default=(5000, 5120), metavar=("FROM", "TO"))
    parser.add_argument("--paper", default="a4")
    parser.add_argument("--grids", action="store_true", help="fill the page with number grids")
    parser.add_argument("--speed", type=int, metavar="PAGES", help="time so many pages of each kind instead")
    parser.add_argument(
        "--real", type=Path, metavar="FOLDER", help="score the pictures of a labels.json instead"
    )
    arguments = parser.parse_args()
    if arguments.real:
        counts = score_folder(arguments.real)
    else:
        with TemporaryDirectory() as name:
            content = {"notes": GRIDS, "questions": 9} if arguments.grids else {}
            exam, pages, pdf = print_exam(folder := Path(name), paper=arguments.paper, **content)
            if arguments.speed:
                return _speed(exam, pages, pdf, folder, arguments.speed)
            counts = score(exam, [simulate(pages, pdf, seed, folder) for seed in range(*arguments.seeds)])
    for name, count in sorted(counts.items()):
        print(f"{name}:", ", ".join(f"{number:,} {what}" for what, number in count.items()))
    return None


if __name__ == "__main__":
    main()
