"""A card as a question: what is asked, how it is answered, and what the key says. All text is Markdown."""

import random
import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from cardwright.markup.choices import keeps_order, sums_up
from cardwright.markup.cloze import Blank, find_blanks, revealed, rewrite_blanks
from cardwright.markup.spans import mask, splice
from cardwright.model import Card, Choice, Kind, Part, Variant
from cardwright.quiz.plan import Plan

BLANK = "\ufdd8"
"""Stands for a gap to fill in. Like the placeholders of `markup`, no source can hold it."""

_ENOUGH_CHOICES = 3
_FOLD = re.compile(r"(?is)<details\b(?:(?!<details\b).)*?</details>")


class Form(StrEnum):
    OPEN = "open"
    CLOZE = "cloze"
    CHOICE = "choice"
    NUMBER = "number"


class Question(NamedTuple):
    card: Card
    form: Form
    text: str
    solution: str
    parts: tuple[Part, ...] = ()
    """What is to be filled in or, where a part has choices, picked."""
    hidden: tuple[str, ...] = ()
    """What a cloze's blanks hide."""
    filled: str = ""
    """A cloze's text with those shown."""


def questions_from(card: Card, variants: Sequence[Variant], plan: Plan) -> list[Question]:
    """Every way to ask this card: one for each variant of a problem, or for each number of a cloze."""
    ways = _ways_to_ask(card, variants, plan)
    return ways if plan.format == "html" else [way._replace(text=_without_folds(way.text)) for way in ways]


def _without_folds(text: str) -> str:
    """Paper cannot keep a hint folded."""
    while "<" in text and (folds := list(_FOLD.finditer(mask(text)))):
        text = splice(text, ((*fold.span(), "") for fold in folds))
    return text


def _ways_to_ask(card: Card, variants: Sequence[Variant], plan: Plan) -> list[Question]:
    if card.kind is Kind.CLOZE:
        return _clozes(card, card.question, card.answer, plan)
    if card.kind is Kind.CHOICE:
        part = Part("", "", "", "", None, 0, card.choices)
        return [Question(card, Form.CHOICE, card.question, card.answer, (part,))]
    if card.kind is not Kind.PROBLEM:
        return [Question(card, Form.OPEN, card.question, card.answer)]
    if find_blanks(card.question):
        turn = random.Random(f"{plan.seed}/{card.id}").random()
        ways = [_clozes(card, variant.question, variant.answer, plan) for variant in variants]
        return [clozes[int(turn * len(clozes))] for clozes in ways]
    counts = _choice_counts(variants, plan)
    return [_problem(card, variant, counts) for variant in variants]


def _choice_counts(variants: Sequence[Variant], plan: Plan) -> dict[str, int]:
    """The fewest choices that each part ever has, if it is to have any: it has one form in all versions."""
    fewest: dict[str, int] = {}
    for variant in variants:
        for part in variant.parts:
            fewest[part.name] = min(len(part.choices), fewest.get(part.name, len(part.choices)))
    if plan.problems == "choice":
        return fewest
    suits = plan.problems == "auto" and plan.format != "cards" and len(fewest) == 1
    return fewest if suits and min(fewest.values()) >= _ENOUGH_CHOICES else {}


def _problem(card: Card, variant: Variant, choice_counts: dict[str, int]) -> Question:
    parts = tuple(
        part if choice_counts.get(part.name) else part._replace(choices=()) for part in variant.parts
    )
    form = Form.CHOICE if all(part.choices for part in parts) else Form.NUMBER
    return Question(card, form if parts else Form.OPEN, variant.question, variant.answer, parts)


def _clozes(card: Card, text: str, extra: str, plan: Plan) -> list[Question]:
    """As in Anki, each number is a question: with every blank open, often nothing is left to go by."""
    numbers = sorted({number for blank in find_blanks(text) for number in blank.numbers})
    groups = [set(numbers)] if plan.blanks == "all" else [{number} for number in numbers]
    return [_cloze(card, text, extra, group) for group in groups]


def _cloze(card: Card, text: str, extra: str, numbers: set[int]) -> Question:
    blanks = find_blanks(text)
    secrets = {blank.body(text) for blank in blanks if not numbers.isdisjoint(blank.numbers)}
    hidden, resume = [], 0
    for blank in blanks:
        if blank.start >= resume and blank.body(text) in secrets:
            hidden.append(revealed(blank.body(text)))
            resume = blank.end

    def hide(blank: Blank, body: str, hint: str) -> str:
        if blank.body(text) not in secrets:
            return body
        return f"{BLANK} <small>({hint})</small>" if hint else BLANK

    def mark(blank: Blank, body: str, hint: str) -> str:
        return f"<mark>{body}</mark>" if blank.body(text) in secrets and "\n" not in body else body

    asked, filled = rewrite_blanks(text, hide), rewrite_blanks(text, mark)
    return Question(card, Form.CLOZE, asked, extra, hidden=tuple(hidden), filled=filled)


def with_shuffled_choices(question: Question, seed: str) -> Question:
    if not any(part.choices for part in question.parts) or keeps_order(question.card):
        return question
    chance = random.Random(f"{seed}/{question.card.id}/choices")
    parts = tuple(part._replace(choices=_shuffled(part.choices, chance)) for part in question.parts)
    return question._replace(parts=parts)


def _shuffled(choices: tuple[Choice, ...], chance: random.Random) -> tuple[Choice, ...]:
    free = iter(sorted((choice for choice in choices if not sums_up(choice)), key=lambda _: chance.random()))
    return tuple(choice if sums_up(choice) else next(free) for choice in choices)


def letter(index: int) -> str:
    """A, B, … Z, AA, AB, …"""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def right_letters(part: Part) -> str:
    return ", ".join(letter(index) for index, choice in enumerate(part.choices) if choice.correct)
