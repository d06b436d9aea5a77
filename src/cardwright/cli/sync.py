import argparse
import sys
from collections import Counter
from itertools import groupby

from cardwright.actions.sync import Outcome, SyncResult, install_addon, sync
from cardwright.cli.build import add_build_arguments
from cardwright.cli.shared import add_anki, counted, print_diagnostics, progress_line, shortened
from cardwright.model import excerpt
from cardwright.outputs import DEFAULT_OUT

_WHY_LEFT = {
    "similar": "Added, though Anki has a note that asks the same and answers otherwise. "
    "If it is the same card, choose Edit → Undo in Anki, make the answers equal, and sync again:",
    "twin": "Added, though Anki has these very cards from another project. If that is this project, "
    "choose Edit → Undo in Anki, put its cardwright.lock in place of the new one, and sync again:",
    "unsure": "Held back, as the <!--ID--> names a note in Anki that is only somewhat like the card. "
    "If it is the same card, make the texts equal; if not, delete the <!--ID-->:",
    "edited": "Edited in Anki, so left as they are. Change your notes to agree, or use --overwrite:",
    "deleted": "Deleted in Anki, so not added again. --restore adds them:",
    "adoptable": "Held back, as Anki has these cards as notes of another type. "
    "--adopt makes those notes ours, with all their reviews:",
    "unfit": "Held back, as Anki has these cards as notes that would lose a card in our note type. "
    "Give both the same kind (cloze or not, two cards at most), or delete one:",
    "retyped": "Given another note type in Anki, so left as they are:",
    "shared": "Another project syncs these notes, so they are left as they are:",
    "postponed": "Under review just now, so synced when you move on:",
}
_NEVER_SHORTENED = ("adoptable", "unfit", "unsure", "edited")


def configure(parser: argparse.ArgumentParser) -> None:
    add_build_arguments(parser)
    add_anki(parser)
    flags = {
        "--dry-run": "say what would happen, and change nothing",
        "--adopt": "take over the notes in Anki that are these cards, without asking",
        "--overwrite": "replace what was edited in Anki with the text of the notes, after a backup",
        "--restore": "add the cards again that were deleted in Anki",
        "--install": "install or upgrade the add-on; with --out FILE.ankiaddon, write it to that file",
    }
    for flag, meaning in flags.items():
        parser.add_argument(flag, action="store_true", help=meaning)


def run(arguments: argparse.Namespace) -> int:
    if arguments.install:
        return _install(arguments)
    result = _sync(arguments, arguments.adopt)
    print_diagnostics(result.warnings)
    print_result(result, arguments.dry_run)
    count = sum(outcome.kind == "adoptable" for outcome in result.outcomes)
    if count and not arguments.dry_run and _agrees(f"Make a backup, and adopt {counted(count, 'note')}?"):
        print_result(_sync(arguments, adopt=True))
    return 0


def _install(arguments: argparse.Namespace) -> int:
    if arguments.paths or arguments.dry_run:
        arguments.refuse("--install takes only --anki DIR, or --out FILE.ankiaddon")
    file = None if arguments.out is DEFAULT_OUT else arguments.out
    result = install_addon(arguments.anki, file=file)
    if file:
        print(f"Wrote {result.path}. In Anki, choose Tools → Add-ons → Install from file, then restart it.")
    elif result.changed:
        print(f"Installed the add-on in {result.path}. Restart Anki to load it.")
    else:
        print(f"The add-on in {result.path} is up to date.")
    return 0


def _sync(arguments: argparse.Namespace, adopt: bool) -> SyncResult:
    names = ("anki", "profile", "overwrite", "restore", "dry_run", "lock", "generators")
    options = {name: getattr(arguments, name) for name in names}
    with progress_line() as progress:
        return sync(arguments.paths, arguments.out, adopt=adopt, progress=progress, **options)


def _agrees(question: str) -> bool:
    try:
        return sys.stdin.isatty() and input(f"\n{question} [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


def print_result(result: SyncResult, is_dry_run: bool = False) -> None:
    if result.waiting:
        cause = f"Anki is closed or busy, or the profile {result.profile} is not open"
        print(f"{cause}. The sync is waiting, and runs by itself at the next start.", flush=True)
        return
    done, left = [], []
    for kind, group in groupby(result.outcomes, key=lambda outcome: outcome.kind):
        lines = [_describe(outcome) for outcome in group]
        lines = lines if kind in _NEVER_SHORTENED else shortened(lines)
        if kind in _WHY_LEFT:
            left += ["", _WHY_LEFT[kind], *lines]
        else:
            done += lines
    for name in result.kept_styles:
        left += ["", f"The style of “{name}” was changed in Anki, so it stays. --overwrite replaces it."]
    backup = [f"Backup: {result.backup}"] if result.backup else []
    heading = f"Dry run for {result.profile}" if is_dry_run else f"Synced with {result.profile}"
    print("\n".join([*done, *backup, f"{heading}: {_summary(result)}", *left]), flush=True)


def _summary(result: SyncResult) -> str:
    counts = Counter(outcome.kind for outcome in result.outcomes if outcome.kind not in _WHY_LEFT)
    parts = [f"{count:,} {kind}" for kind, count in counts.items()]
    parts += [counted(result.media, "media file")] * bool(result.media)
    return ", ".join(parts + ["new card style"] * bool(result.restyled)) or "no changes"


def _describe(outcome: Outcome) -> str:
    detail = f"  ({outcome.detail})" if outcome.detail else ""
    return f"  {outcome.kind:9}  {outcome.location}  {excerpt(outcome.question)}{detail}"
