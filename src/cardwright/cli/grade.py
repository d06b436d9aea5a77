import argparse
from collections import Counter

from cardwright.cli import shared
from cardwright.files import shown

_DECISIONS = {
    "drop": ("QUESTION", "leave out a question or part: 3, 2b, or 7:3 for question 3 of version 7"),
    "accept": ("QUESTION=ANSWER", "count a second answer as right, in every version"),
    "give": ("VERSION=STUDENT", "say who wrote a spare copy"),
    "settle": ("DOUBT=ANSWER", "settle a doubt, by its id in doubts.html"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("exam", metavar="EXAM", help="the exam's exam.json, or the code on its sheets")
    add("files", nargs="+", metavar="FILE", help="scans, photos, a CSV of responses, or saved decisions")
    add("--out", metavar="DIR", help="the output folder (default: beside the exam)")
    group = parser.add_argument_group("decisions, which are kept for later runs")
    for verb, (form, meaning) in _DECISIONS.items():
        group.add_argument(f"--{verb}", action="append", default=[], metavar=form, help=meaning)


def run(arguments: argparse.Namespace) -> int:
    from cardwright.actions.grade import grade

    decide = [
        f"{verb} {each.replace('=', ' ', 1)}" for verb in _DECISIONS for each in getattr(arguments, verb)
    ]
    with shared.progress_line() as progress:
        result = grade(arguments.exam, arguments.files, arguments.out, decide=decide, progress=progress)
    shared.print_diagnostics(result.warnings)
    statuses = Counter(each.status for each in result.grades)
    counts = [
        shared.counted(len(result.grades), "student"),
        *(f"{n:,} {name}" for name, n in statuses.items()),
    ]
    grades, summary, doubts, *feedback = result.files
    print(f"{', '.join(counts)}:", grades, summary, *{page.parent for page in feedback}, sep="\n  ")
    if result.rules:
        print(f"Decided in {shown(result.decisions)}:", *result.rules, sep="\n  ")
    if lines := [" — ".join([f"  {each.about}: {each.kind}", *each.where[:1]]) for each in result.doubts]:
        print(f"{shared.counted(len(lines), 'open doubt')}, to settle in {doubts}:")
        print(*shared.shortened(lines), sep="\n")
    return 0
