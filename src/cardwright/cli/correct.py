import argparse

from cardwright.cli import shared
from cardwright.cli.quiz import add_exam, add_solutions, print_changes


def configure(parser: argparse.ArgumentParser) -> None:
    add_exam(parser)
    shared.add_paths(parser)
    parser.add_argument(
        "--out", metavar="DIR", help="the output folder (default: that of exam.json, or build)"
    )
    meaning = "look only at this card, named by its id or FILE:LINE; may be repeated"
    parser.add_argument("--card", action="append", default=[], metavar="CARD", help=meaning)
    parser.add_argument("--dry-run", action="store_true", help="say what would change, and write nothing")
    add_solutions(parser.add_argument, True)
    shared.add_generators(parser)
    shared.add_lock(parser)


def run(arguments: argparse.Namespace) -> int:
    from cardwright.actions.exams import correct_exam

    with shared.progress_line() as progress:
        result = correct_exam(
            arguments.exam,
            arguments.paths,
            arguments.out,
            cards=arguments.card,
            dry_run=arguments.dry_run,
            solutions=arguments.solutions,
            lock=arguments.lock,
            generators=arguments.generators,
            progress=progress,
        )
    shared.print_diagnostics(result.warnings)
    print_changes(result.changes)
    if result.files:
        print(f"Exam {result.code} is corrected, and its papers are as printed:", *result.files, sep="\n  ")
    else:
        print("Nothing was written." if result.changes else f"No answer of exam {result.code} has changed.")
    return 0
