import argparse
from collections import Counter

from cardwright.cli import shared
from cardwright.files import shown

_DECISIONS = {
    "drop": (
        ("QUESTION",),
        "leave out a question or a part, such as 3, 2b, or 7:3 for question 3 of version 7",
    ),
    "accept": (("QUESTION", "ANSWER"), "count a second answer as right, in every version"),
    "give": (("VERSION", "STUDENT"), "say who wrote a spare copy"),
    "settle": (("DOUBT", "ANSWER"), "settle a doubt, by its id in doubts.html"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("exam", metavar="EXAM.json", help="the exam's record, or the code on its sheets")
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="scans, photos, a CSV of responses, or decisions saved from doubts.html",
    )
    parser.add_argument("--out", metavar="DIR", help="the output folder (default: beside the exam)")
    group = parser.add_argument_group("decisions, which are kept for later runs")
    for verb, (values, meaning) in _DECISIONS.items():
        group.add_argument(
            f"--{verb}", action="append", default=[], nargs=len(values), metavar=values, help=meaning
        )


def run(arguments: argparse.Namespace) -> int:
    from cardwright.actions.grade import grade

    decide = [" ".join([verb, *values]) for verb in _DECISIONS for values in getattr(arguments, verb)]
    with shared.progress_line() as progress:
        result = grade(arguments.exam, arguments.files, arguments.out, decide=decide, progress=progress)
    shared.print_diagnostics(result.warnings)
    statuses = ", ".join(
        f"{count:,} {status}" for status, count in Counter(each.status for each in result.grades).items()
    )
    grades, summary, doubts, *feedback = result.files
    files = [grades, summary, *{page.parent for page in feedback}]
    print(
        f"{shared.counted(len(result.grades), 'student')}{f' ({statuses})' * bool(statuses)}:",
        *files,
        sep="\n  ",
    )
    if result.rules:
        print(f"Decided in {shown(result.decisions)}:", *result.rules, sep="\n  ")
    if result.doubts:
        lines = [
            f"  {doubt.about}: {doubt.kind}" + "".join(f" ({each})" for each in doubt.where[:1])
            for doubt in result.doubts
        ]
        print(
            f"{shared.counted(len(lines), 'open doubt')}. Settle in {doubts}:",
            *shared.shortened(lines, len(lines)),
            sep="\n",
        )
    return 0
