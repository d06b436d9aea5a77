import argparse
from contextlib import suppress

from cardwright.actions.build import BuildResult
from cardwright.actions.watch import watch
from cardwright.cli.build import add_build_arguments, print_result
from cardwright.cli.shared import print_diagnostics
from cardwright.model import InputError


def configure(parser: argparse.ArgumentParser) -> None:
    add_build_arguments(parser)
    parser.add_argument("--port", type=int, default=0, help="the preview's port (default: any free one)")


def run(arguments: argparse.Namespace) -> int:
    with suppress(KeyboardInterrupt):
        watch(
            arguments.paths,
            arguments.out,
            lock=arguments.lock,
            generators=arguments.generators,
            port=arguments.port,
            on_serving=lambda address: print(f"Preview at {address} (Ctrl-C stops)", flush=True),
            on_build=_report,
        )
    return 0


def _report(outcome: BuildResult | InputError) -> None:
    if isinstance(outcome, InputError):
        print_diagnostics(outcome.diagnostics)
    else:
        print_result(outcome)
