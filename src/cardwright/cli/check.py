import argparse
import sys

from cardwright.actions.check import check
from cardwright.cli import shared
from cardwright.model import in_order


def configure(parser: argparse.ArgumentParser) -> None:
    shared.add_paths(parser)
    shared.add_json(parser)
    shared.add_lock(parser)
    shared.add_generators(parser)


def run(arguments: argparse.Namespace) -> int:
    with shared.progress_line() as progress:
        result = check(arguments.paths, arguments.lock, arguments.generators, progress)
    diagnostics = in_order(result.faults + result.warnings)
    if arguments.json:
        shared.print_json(
            [
                {"file": file, "line": line, "severity": severity, "message": message}
                for severity, (file, line), message in diagnostics
            ]
        )
    else:
        print("".join(f"{found}\n" for found in diagnostics), end="", flush=True)
        errors = shared.counted(len(result.faults), "error")
        warnings = shared.counted(len(result.warnings), "warning")
        print(f"Checked {shared.counted(len(result.cards), 'card')}: {errors}, {warnings}.", file=sys.stderr)
    return 1 if result.faults else 0
