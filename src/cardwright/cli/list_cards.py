import argparse

from cardwright.actions.list_cards import ExplainResult, explain, list_cards
from cardwright.cli.shared import add_json, add_lock, add_paths, counted, print_diagnostics, print_json
from cardwright.model import Card, Choice, excerpt


def configure(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    add_lock(parser)
    add_json(parser)
    parser.add_argument("--explain", metavar="FILE", help="show what became of each line of this file")


def run(arguments: argparse.Namespace) -> int:
    if arguments.explain is not None:
        _print_explanation(explain(arguments.explain, arguments.lock), arguments.json)
        return 0
    result = list_cards(arguments.paths, arguments.lock)
    print_diagnostics(result.warnings)
    if arguments.json:
        print_json([_record(card) for card in result.cards])
    else:
        print("".join(map(_entry, result.cards)) + counted(len(result.cards), "card"))
    return 0


def _print_explanation(result: ExplainResult, as_json: bool) -> None:
    print_diagnostics(result.diagnostics)
    if as_json:
        keys = ("line", "text", "outcome", "reason", "card")
        print_json(
            [dict(zip(keys, (*line[:4], line.card and line.card.id), strict=True)) for line in result.lines]
        )
        return
    said = ""
    for number, text, outcome, reason, card in result.lines:
        # A reason that holds for a run of lines is given once.
        shown = f"  # {reason}" if reason and (card or reason != said) else ""
        print(f"{number:>5}  {'' if outcome == 'blank' else outcome:8}  {excerpt(text):60}{shown}".rstrip())
        said = said if outcome == "blank" else reason
    print(counted(len(result.cards), "card"))
    if result.is_guessed:
        record = "The lock holds that guess" if result.is_recorded else "A build will record that guess"
        print(f"The layout of this file was guessed. {record}; a setting under [files] overrules it.")


def _answer(card: Card) -> str:
    choices = "".join(f"- [{_box(choice)}] {choice.text}\n" for choice in card.choices)
    return f"{choices}\n{card.answer}".strip()


def _record(card: Card) -> dict[str, object]:
    return {
        "id": card.id,
        "kind": card.kind,
        "deck": card.deck,
        "tags": card.tags,
        "question": card.question,
        "answer": _answer(card),
        "source": card.location.file,
        "line": card.location.line,
    }


def _entry(card: Card) -> str:
    sides = (("Q", card.question), ("A", _answer(card)))
    lines = "".join(f"  {label}: {excerpt(text, 100)}\n" for label, text in sides if text)
    return f"{card.location}  {card.deck}  ({card.kind}, from {card.syntax}, {card.id})\n{lines}\n"


def _box(choice: Choice) -> str:
    return f"@{{{choice.condition}}}" if choice.condition else "x" if choice.correct else " "
