import argparse

from cardwright.cli import shared
from cardwright.cli.quiz import add_exam, add_solutions


def configure(parser: argparse.ArgumentParser) -> None:
    add_exam(parser)
    shared.add_out(parser)
    meaning = "only this version, or the paper of the student with this id or name; may be repeated"
    parser.add_argument("--only", action="append", default=[], metavar="WHO", help=meaning)
    add_solutions(parser.add_argument, True)


def run(arguments: argparse.Namespace) -> int:
    from cardwright.actions.exams import reprint_exam

    with shared.progress_line() as progress:
        result = reprint_exam(
            arguments.exam,
            arguments.out,
            only=arguments.only,
            solutions=arguments.solutions,
            progress=progress,
        )
    shared.print_diagnostics(result.warnings)
    print(f"Exam {result.code}, {shared.counted(result.versions, 'version')}:", *result.files, sep="\n  ")
    return 0
