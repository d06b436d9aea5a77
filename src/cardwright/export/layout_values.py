"""The values that layouts get for a question. `asked` is all that a student's sheet can see."""

import math
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from cardwright.exam.record import Origin, Version
from cardwright.markup.html import as_inline
from cardwright.markup.svg import without_plots
from cardwright.model import ArrayAnswer, ChoiceAnswer, Kind, NumberAnswer, Part
from cardwright.model.box import (
    as_markdown,
    example,
    hint,
    key_with_unit,
    letter,
    numbers_in,
    right_letters,
    shape,
)
from cardwright.model.browser import for_marking
from cardwright.model.question import AnswerForm, Question

LayoutValues = dict[str, Any]
Rendered = Mapping[str, str]
"""From a text's Markdown to its HTML or Typst."""

_CHARACTERS_PER_LINE = 70
_LINES = (2, 4, 6, 9)  # Few sizes, so that the space says little about the answer.
_WORKING_LINES = 3
_RULED_MILLIMETRES, _BLANK_MILLIMETRES = 8, 6  # The height of a line in `quiz.typ`.
_MAX_BRIEF = 40
_COMMAND = re.compile(r"\\[a-zA-Z]+|[{}$]")


def texts_to_render(question: Question, origin: Origin) -> list[str]:
    return list(dict.fromkeys([*question.texts(), *_brief(question), *_topic(origin)]))


def whose(version: Version) -> LayoutValues:
    student = version.student
    return {
        "number": version.number,
        "student": student and {"name": student.name, "id": student.id or student.email},
    }


def asked(question: Question, origin: Origin, rendered: Rendered) -> LayoutValues:
    return {
        "text": rendered[question.text],
        "stem": rendered[question.stem if any(part.prompt for part in question.parts) else question.text],
        "form": question.form.value,
        "points": question.points,
        "lines": _lines(question, origin),
        "space": question.space,
        "section": question.section,
        "parts": [
            {
                "label": rendered[question.full_label(part)],
                "name": rendered[question.label(part)],
                "unit": rendered[as_markdown(part.unit)],
                "hint": rendered[hint(part)],
                "letter": own_letter,
                "prompt": rendered[part.prompt],
                "points": question.points * share if question.has_own_points and share < 1 else 0,
                "shape": shape(part),
                "pick_several": isinstance(part.answer, ChoiceAnswer) and part.answer.several,
                "is_number": isinstance(part.written, NumberAnswer) and not part.written.leeway,
                "choices": [
                    {"letter": letter(index), "text": rendered[choice.text]}
                    for index, choice in enumerate(part.choices)
                ],
            }
            for part, own_letter, share in zip(
                question.parts, question.letters(), question.shares(), strict=True
            )
        ],
    }


def answered(question: Question, origin: Origin, rendered: Rendered) -> LayoutValues:
    values = asked(question, origin, rendered)
    for part, part_values in zip(question.parts, values["parts"], strict=True):
        number = part.written if isinstance(part.written, NumberAnswer) else None
        part_values |= {
            "answer": rendered[key_with_unit(part)],
            "accepted": accepted(part),
            "follows": part.follow_on is not None,
            "value": number and number.value,
            "tolerance": min(filter(None, tolerances(part)), default=0.0),
            "is_percent": bool(number and number.percent),
        }
        for choice, choice_values in zip(part.choices, part_values["choices"], strict=True):
            choice_values |= {"correct": choice.correct, "why": rendered[choice.why]}
    return values | {
        "filled": rendered[question.filled],
        "solution": rendered[question.solution],
        "brief": [rendered[text] for text in _brief(question)],
        "topic": [rendered[text] for text in _topic(origin)],
        "is_problem": origin.kind is Kind.PROBLEM,
    }


def marked_in_browser(question: Question, origin: Origin, rendered: Rendered) -> LayoutValues:
    values = answered(question, origin, rendered)
    for part, part_values, share in zip(question.parts, values["parts"], question.shares(), strict=True):
        part_values |= {
            "json": for_marking(part),
            "share": share,
            "example": example(part),
            "mistakes": [rendered[mistake.why] for mistake in part.written.mistakes] if part.written else [],
        }
    return values


def tolerances(part: Part) -> list[float]:
    """One for each entry of an array, or else just one."""
    entries = part.written.entries if isinstance(part.written, ArrayAnswer) else [part.written]
    return [
        max((max(number.tolerance, number.leeway) for number in numbers_in(entry)), default=0.0)
        for entry in entries
    ]


def accepted(part: Part) -> str:
    """The range that an author's own tolerance allows, rounded inwards."""
    answer = part.written
    if not isinstance(answer, NumberAnswer) or not answer.leeway:
        return ""
    lowest, highest = map(Decimal, answer.bounds)
    step = Decimal(10) ** math.floor(math.log10(min(answer.leeway / 10, 2.1 * answer.tolerance or math.inf)))
    return f"{math.ceil(lowest / step) * step:g} to {math.floor(highest / step) * step:g}"


def _topic(origin: Origin) -> list[str]:
    return [as_inline(origin.topic)] if origin.topic else []


def _brief(question: Question) -> list[str]:
    """The answer at a glance, a line for each part; nothing if it takes the solution to tell."""
    if question.parts:
        return [
            (own_letter and f"({own_letter}) ")
            + (right_letters(part) if part.choices else key_with_unit(part))
            for part, own_letter in zip(question.parts, question.letters(), strict=True)
        ]
    lines = question.hidden or [question.solution]
    return list(lines) if all(map(is_brief, lines)) else []


def is_brief(markdown: str) -> bool:
    return _length(markdown) <= _MAX_BRIEF and not re.search(r"\n|!\[|<img|<svg|\$\$", markdown)


def _length(markdown: str) -> int:
    return len(_COMMAND.sub("", without_plots(markdown)))


def _lines(question: Question, origin: Origin) -> int:
    """How many lines to leave for writing."""
    if question.space is not None:
        return round(
            question.space / (_RULED_MILLIMETRES if question.form is AnswerForm.OPEN else _BLANK_MILLIMETRES)
        )
    if question.form is AnswerForm.CLOZE or origin.kind is Kind.CHOICE:
        return 0
    if question.parts:
        return _WORKING_LINES + len(question.parts) - (question.form is AnswerForm.CHOICE)
    lines = sum(math.ceil(_length(line) / _CHARACTERS_PER_LINE) for line in question.solution.splitlines())
    return next((size for size in _LINES if size > lines), _LINES[-1])
