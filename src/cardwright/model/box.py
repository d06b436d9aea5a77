"""What a learner is told beside the box for an answer. None of it depends on the answer's value."""

import re

from cardwright.model.answer import (
    ArrayAnswer,
    ComplexAnswer,
    NumberAnswer,
    Part,
    RequiredForm,
    SymbolicAnswer,
    TextAnswer,
    TruthAnswer,
    WrittenAnswer,
)

_FORMS = {
    RequiredForm.FACTORED: "fully factored",
    RequiredForm.EXPANDED: "multiplied out",
    RequiredForm.SIMPLIFIED: "simplified",
}
_EXAMPLES = {
    "expression": "2x sin(3x) + e^(2x)",
    "complex": "1/2 - 3i",
    "interval": "(1, 2.5]",
    "list": "1, 2, 3",
    "vector": "(1, 2, 3)",
    "matrix": "[1 2; 3 4]",
}


def described(part: Part, label: str) -> str:
    """Markdown, such as "speed (in m/s, within 2%)"."""
    words = ", ".join(filter(None, [part.unit and f"in {as_markdown(part.unit)}", hint(part)]))
    return f"{label} ({words})" if label and words else label or words[:1].upper() + words[1:]


def hint(part: Part) -> str:
    """Markdown: the form in which to answer, and the author's own tolerance."""
    clauses = []
    match part.written:
        case TruthAnswer():
            clauses.append("true or false")
        case TextAnswer(options=options):
            clauses.append(" or ".join(f"“{option}”" for option in options))
        case ComplexAnswer():
            clauses.append("as x + yi")
        case SymbolicAnswer(symbols=symbols, form=form):
            clauses.append(_FORMS.get(form) or f"in terms of {' and '.join(symbols)}")
        case ArrayAnswer(up_to_scale=True):
            clauses.append("any non-zero multiple")
        case ArrayAnswer(any_order=True):
            clauses.append("in any order")
    for number in numbers_in(part.written)[:1]:
        clauses.append(f"within {number.within_percent:g}%" if number.within_percent else "")
        clauses.append(f"within {number.within:g}" if number.within else "")
    return as_markdown(", ".join(filter(None, clauses)))


def shape(part: Part) -> str:
    match part.written:
        case ArrayAnswer(brackets="", any_order=False, columns=columns):
            return "matrix" if columns > 1 else "vector"
        case ArrayAnswer(brackets=brackets):
            return "interval" if brackets else "list"
        case SymbolicAnswer():
            return "expression"
        case ComplexAnswer():
            return "complex"
    return "number" if isinstance(part.written, NumberAnswer) else "words"


def example(part: Part) -> str:
    """How to type such an answer, where that is not plain."""
    return f"Like {_EXAMPLES[shape(part)]}" if shape(part) in _EXAMPLES else ""


def key_with_unit(part: Part) -> str:
    """Markdown."""
    gap = "" if part.unit in ("", "%", "°") else "\N{NO-BREAK SPACE}"
    return part.written.text + gap + as_markdown(part.unit) if part.written else ""


def numbers_in(answer: WrittenAnswer | None) -> list[NumberAnswer]:
    match answer:
        case ArrayAnswer():
            return [number for entry in answer.entries for number in numbers_in(entry)]
        case ComplexAnswer():
            return [answer.real, answer.imaginary]
    return [answer] if isinstance(answer, NumberAnswer) else []


def as_markdown(plain: str) -> str:
    return re.sub(r"[\\`*_$<&\[{~=]", lambda found: f"&#{ord(found[0])};", plain)


def part_letter(index: int) -> str:
    """a, b, … z, aa, ab, …"""
    return (part_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("a") + index % 26)


def letter(index: int) -> str:
    """Of a choice."""
    return part_letter(index).upper()


def right_letters(part: Part) -> str:
    return ", ".join(letter(index) for index, choice in enumerate(part.choices) if choice.correct) or "none"


def counted_points(points: float) -> str:
    return f"{round(points, 2):g} point{'s' * (points != 1)}"
