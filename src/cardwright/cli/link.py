import argparse
import sys
from textwrap import indent

from cardwright.actions.link import LinkResult, link
from cardwright.cli.shared import add_json, add_lock, add_paths, counted, print_json
from cardwright.identity.doubts import Doubt
from cardwright.model import excerpt

_JSON_KEYS = ("new", "old", "new_question", "old_question")
_PROMPT = "Is it the same card? [y] yes, keep the history  [n] no  [s] skip  [q] quit"
_LINES = 12


def configure(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    add_lock(parser)
    add_json(parser)
    verdict = parser.add_mutually_exclusive_group()
    verdict.add_argument(
        "--same", nargs=2, metavar=("NEW", "OLD"), help="the new card is the old one, and keeps its history"
    )
    verdict.add_argument(
        "--different", metavar="ID", help="this card is new: close its doubt, or undo its latest match"
    )


def run(arguments: argparse.Namespace) -> int:
    result = link(arguments.paths, same=arguments.same, different=arguments.different, lock=arguments.lock)
    if arguments.json:
        if result.message:
            print(result.message, file=sys.stderr)
        print_json([{key: getattr(doubt, key) for key in _JSON_KEYS} for doubt in result.doubts])
    elif result.message:
        print(result.message)
        _print_next_step(result)
    elif not result.doubts:
        print("No open doubts")
    elif sys.stdin.isatty() and sys.stdout.isatty():
        _ask(arguments, result)
    else:
        for doubt in result.doubts:
            print(_both_cards(doubt))
            print(f"The same card: cardwright link --same {doubt.new} {doubt.old}")
            print(f"Another card:  cardwright link --different {doubt.new}\n")
        print(counted(len(result.doubts), "open doubt"))
    return 0


def _ask(arguments: argparse.Namespace, result: LinkResult) -> None:
    from click import getchar

    doubts = result.doubts
    for count, doubt in enumerate(doubts, 1):
        if doubt not in result.doubts:
            continue
        print(f"Doubt {count} of {len(doubts)}\n{_both_cards(doubt)}\n{_PROMPT}", flush=True)
        key = ""
        while key not in ("y", "n", "s", "q"):
            try:
                key = getchar().lower() or "q"
            except EOFError:
                key = "q"
        if key == "q":
            break
        if key == "y":
            result = link(arguments.paths, same=(doubt.new, doubt.old), lock=arguments.lock)
        elif key == "n":
            result = link(arguments.paths, different=doubt.new, lock=arguments.lock)
        print("Skipped.\n" if key == "s" else f"{result.message}\n")
    if result.message:
        _print_next_step(result)


def _print_next_step(result: LinkResult) -> None:
    left = f" {counted(len(result.doubts), 'doubt')} left." if result.doubts else ""
    print(f"Build and import, or sync, to bring this to Anki.{left}")


def _both_cards(doubt: Doubt) -> str:
    old = _card(f"Old card, {doubt.old_file} ({doubt.old})", doubt.old_question, doubt.old_answer)
    new = _card(f"New card, {doubt.new_file} ({doubt.new})", doubt.new_question, doubt.new_answer)
    return f"{old}\n{new}"


def _card(heading: str, question: str, answer: str) -> str:
    shown = [heading]
    for label, text in (("Q", question), ("A", answer)):
        if lines := [excerpt(line, 300) for line in text.splitlines() if line.strip()]:
            if len(lines) > _LINES:
                lines[_LINES:] = ["…"]
            shown.append(f"  {label}: " + indent("\n".join(lines), " " * 5).lstrip())
    return "\n".join(shown)
