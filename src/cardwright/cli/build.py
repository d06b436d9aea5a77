import argparse
from collections import defaultdict

from cardwright.actions.build import Builder, BuildResult
from cardwright.anki.search import search_for
from cardwright.cli import shared
from cardwright.identity.changes import Change, ChangeKind
from cardwright.model import excerpt


def add_build_arguments(parser: argparse.ArgumentParser) -> None:
    shared.add_paths(parser)
    shared.add_out(parser, "the output folder, or one .apkg file for all decks")
    shared.add_lock(parser)
    shared.add_generators(parser)


def configure(parser: argparse.ArgumentParser) -> None:
    add_build_arguments(parser)
    parser.add_argument("--dry-run", action="store_true", help="say what would happen, and write nothing")
    parser.add_argument("--restamp", action="store_true", help="make the next import update every note")


def run(arguments: argparse.Namespace) -> int:
    builder = Builder(arguments.paths, arguments.out, arguments.lock, arguments.generators)
    with shared.progress_line() as progress:
        result = builder.run(arguments.dry_run, arguments.restamp, progress)
    # Freeing the cards one by one is slow. A cycle leaves that to the collector, which is off at the exit.
    cycle: list[object] = [builder, result]
    cycle.append(cycle)
    print_result(result, "Would write" if arguments.dry_run else "Wrote")
    return 0


def print_result(result: BuildResult, verb: str = "Wrote") -> None:
    shared.print_diagnostics(result.warnings)
    by_kind = {kind: [change for change in result.changes if change.kind is kind] for kind in ChangeKind}
    total = sum(package.notes for package in result.packages)
    lines = []
    for kind, changes in by_kind.items():
        # On a first build, a list of everything says nothing.
        if not (kind is ChangeKind.ADDED and len(changes) == total):
            first = [_describe(change) for change in changes[: shared.LISTED + 1]]
            lines += shared.shortened(first, len(changes))
    lines.append(
        ", ".join(f"{len(changes):,} {kind}" for kind, changes in by_kind.items() if changes) or "No changes"
    )
    packages = [f"{verb} {each.path} ({shared.counted(each.notes, 'note')})" for each in result.packages]
    lines += shared.shortened(packages)
    if result.has_suggestions:
        lines.append("Ready-made problems with fresh numbers fit these notes; see `cardwright suggest`.")
    print("\n".join(lines + _left_to_do(by_kind[ChangeKind.REMOVED], by_kind[ChangeKind.MOVED])), flush=True)


def _describe(change: Change) -> str:
    line = f"  {change.kind:8}  {change.location}  {excerpt(change.question)}"
    changes_deck = change.kind is ChangeKind.MOVED and change.old_deck
    return f"{line} ({change.old_deck} → {change.deck})" if changes_deck else line


def _left_to_do(removed: list[Change], moved: list[Change]) -> list[str]:
    lines = []
    if gone := [change.id for change in removed if not change.doubted]:
        advice = "If these are gone for good, find them in Anki's browser with"
        lines += ["", f"An import cannot delete cards. {advice}:", f"  {search_for(gone)}"]
    destinations = defaultdict(list)
    for change in moved:
        if change.old_deck:
            destinations[change.deck].append(change.id)
    for deck, ids in destinations.items():
        advice = f"Search Anki's browser for these, then Change Deck to {deck}"
        lines += ["", f"An import cannot move cards. {advice}:", f"  {search_for(ids)}"]
    return lines
