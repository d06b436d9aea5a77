"""What layouts are told. `asked` is all that a student's sheet can see; `answered` adds the rest."""

import math
import re
from collections.abc import Iterable

from cardwright.model import Card, Kind
from cardwright.quiz.compositor import Markdown, Values
from cardwright.quiz.plan import OPTIONS, Plan
from cardwright.quiz.questions import Form, Question, letter, right_letters

_CHARACTERS_PER_LINE = 70
_LINES = (2, 4, 6, 9)  # Few sizes, so that the space says little about the answer.
_WORKING_LINES = 3
_MAX_BRIEF = 40
_COMMAND = re.compile(r"\\[a-zA-Z]+|[{}$]")
_WORD = re.compile(r"\w{3,}")


def heading(plan: Plan, questions: Iterable[Question], title: str) -> tuple[Card, Values]:
    """The values that are the same for the whole quiz, with a card to lay their faults on."""
    card = Card(Kind.BASIC, "", "", "", OPTIONS, "", "")
    return card, {
        "title": plan.title or title,
        "course": plan.course or _course(list(questions)),
        "date": plan.date,
        "instructions": Markdown(plan.instructions),
        "seed": plan.seed,
        "paper": plan.paper,
        "two_sided": plan.two_sided,
    }


def _course(questions: list[Question]) -> str:
    """The top-level deck, if there is just one and it is no hint."""
    decks = {question.card.deck.partition("::")[0] for question in questions}
    if len(decks) > 1:
        return ""
    (deck,) = decks
    cards = {question.card for question in questions}
    answers = [
        *(card.answer for card in cards),
        *(body for question in questions for body in question.hidden),
        *(choice.text for card in cards for choice in card.choices if choice.correct),
    ]
    words = set(_WORD.findall(" ".join(answers).casefold()))
    return deck if words.isdisjoint(_WORD.findall(deck.casefold())) else ""


def asked(question: Question, plan: Plan) -> Values:
    several = len(question.parts) > 1
    return {
        "text": Markdown(question.text),
        "form": question.form.value,
        "points": plan.points_for(question.card.kind),
        "lines": _lines(question),
        "parts": [
            {
                "label": Markdown(part.label if several else ""),
                "pick_several": sum(choice.correct for choice in part.choices) > 1,
                "is_number": part.value is not None,
                "choices": [
                    {"letter": letter(index), "text": Markdown(choice.text)}
                    for index, choice in enumerate(part.choices)
                ],
            }
            for part in question.parts
        ],
    }


def answered(question: Question, plan: Plan) -> Values:
    card, values = question.card, asked(question, plan)
    for part, shown in zip(question.parts, values["parts"], strict=True):
        shown |= {"answer": Markdown(part.text), "value": part.value, "tolerance": part.tolerance}
        for choice, shown_choice in zip(part.choices, shown["choices"], strict=True):
            shown_choice |= {"correct": choice.correct, "why": Markdown(choice.why)}
    return values | {
        "filled": Markdown(question.filled),
        "solution": Markdown(question.solution),
        "brief": [Markdown(text) for text in _brief(question)],
        "topic": [Markdown(_inline(name)) for name in card.context[-1:]],
        "is_problem": card.kind is Kind.PROBLEM,
    }


def _inline(heading: str) -> str:
    """A heading such as "2. Limits" must not be read as a list."""
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", heading)


def _brief(question: Question) -> list[str]:
    """The answer at a glance, a line for each part; nothing if it takes the solution to tell."""
    if question.parts:
        return [right_letters(part) or part.text for part in question.parts]
    lines = question.hidden or [question.solution]
    fits = all(_length(line) <= _MAX_BRIEF and not re.search(r"\n|!\[|<img|\$\$", line) for line in lines)
    return list(lines) if fits else []


def _length(markdown: str) -> int:
    return len(_COMMAND.sub("", markdown))


def _lines(question: Question) -> int:
    if question.form is Form.CLOZE or question.card.kind is Kind.CHOICE:
        return 0
    if question.parts:
        return _WORKING_LINES + len(question.parts) - (question.form is Form.CHOICE)
    lines = sum(math.ceil(_length(line) / _CHARACTERS_PER_LINE) for line in question.solution.splitlines())
    return next((size for size in _LINES if size > lines), _LINES[-1])
