import argparse

from cardwright.actions.list_cards import list_cards
from cardwright.cli.shared import add_json, add_lock, add_paths, counted, print_diagnostics, print_json
from cardwright.model import Card, excerpt


def configure(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    add_lock(parser)
    add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    result = list_cards(arguments.paths, arguments.lock)
    print_diagnostics(result.warnings)
    if arguments.json:
        print_json([_record(card) for card in result.cards])
    else:
        print("".join(map(_entry, result.cards)) + counted(len(result.cards), "card"))
    return 0


def _answer(card: Card) -> str:
    choices = "".join(f"- [{'x' if choice.correct else ' '}] {choice.text}\n" for choice in card.choices)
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
