import argparse
import sys

from cardwright.actions.check import check
from cardwright.cli.shared import (
    add_generators,
    add_json,
    add_lock,
    add_paths,
    counted,
    print_json,
    progress_line,
)
from cardwright.model import in_order


def configure(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    add_json(parser)
    add_lock(parser)
    add_generators(parser)


def run(arguments: argparse.Namespace) -> int:
    with progress_line() as progress:
        result = check(arguments.paths, arguments.lock, arguments.generators, progress)
    diagnostics = in_order(result.faults + result.warnings)
    if arguments.json:
        print_json(
            [
                {"file": file, "line": line, "severity": severity, "message": message}
                for severity, (file, line), message in diagnostics
            ]
        )
    else:
        print("".join(f"{found}\n" for found in diagnostics), end="", flush=True)
        totals = f"{counted(len(result.faults), 'error')}, {counted(len(result.warnings), 'warning')}"
        print(f"Checked {counted(len(result.cards), 'card')}: {totals}.", file=sys.stderr)
    return 1 if result.faults else 0
