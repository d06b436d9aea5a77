import argparse
from contextlib import suppress
from functools import partial

from cardwright.actions.build import BuildResult
from cardwright.actions.watch import watch
from cardwright.cli import build, sync
from cardwright.cli.shared import add_anki, print_diagnostics
from cardwright.model import InputError


def configure(parser: argparse.ArgumentParser) -> None:
    build.add_build_arguments(parser)
    parser.add_argument("--port", type=int, default=0, help="the preview's port (default: any free one)")
    parser.add_argument("--sync", action="store_true", help="bring every save into Anki")
    add_anki(parser)


def run(arguments: argparse.Namespace) -> int:
    with suppress(KeyboardInterrupt):
        watch(
            arguments.paths,
            arguments.out,
            lock=arguments.lock,
            generators=arguments.generators,
            port=arguments.port,
            on_serving=lambda address: print(f"Preview at {address} (Ctrl-C stops)", flush=True),
            on_build=partial(_report, is_syncing=arguments.sync),
            sync=arguments.sync,
            anki=arguments.anki,
            profile=arguments.profile,
            on_sync=sync.print_result,
        )
    return 0


def _report(outcome: BuildResult | InputError, is_syncing: bool) -> None:
    if isinstance(outcome, InputError):
        print_diagnostics(outcome.diagnostics)
    elif is_syncing:
        print_diagnostics(outcome.warnings)
    else:
        build.print_result(outcome)
