"""Marks responses. `templates/marking.js` is its twin in the browser, and one table of cases tests both."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from cardwright.model.answer import Answer, ChoiceAnswer, NumberAnswer, Part, SymbolicAnswer
from cardwright.model.follow_on import Carried, carried, following
from cardwright.model.forms import has_form
from cardwright.model.matching import Typed, digits_wanted, is_the_key, matches

LONGEST_RESPONSE = 1000

Response = str | Set[int]
"""Typed text, or the places of the picked choices, from 0."""


class Mark(NamedTuple):
    right: bool
    readable: bool = True
    """False if the response is empty, or if only a person can judge it."""
    why: str = ""
    """Markdown: the explanation of a known mistake, or what is amiss with the form."""
    follows: bool = False
    """Whether it is right only given the learner's earlier answers."""
    too_short: bool = False
    """Whether it is wrong only in having too few digits."""


def mark_parts(
    parts: Sequence[Part], responses: Sequence[Response], decimal_comma: bool = False
) -> list[Mark]:
    """Marks a question, with follow-on marks."""
    marks: list[Mark] = []
    earlier: list[Carried] = []
    for part, response in zip(parts, responses, strict=True):
        own = mark(part.answer, response, decimal_comma, part.unit)
        typed = Typed(_as_text(part, response) if own.readable else "", part.unit, decimal_comma)
        answers = () if own.right else following(part, earlier)
        follows = any(mark(answer, typed.text, decimal_comma, part.unit).right for answer in answers)
        marks.append(Mark(True, follows=True) if follows else own)
        earlier += carried(part, typed, own.right)
    return marks


def mark(answer: Answer, response: Response, decimal_comma: bool = False, unit: str = "") -> Mark:
    """`decimal_comma` says whether the learner's locale writes one and a half as 1,5."""
    if not isinstance(response, str):
        return _mark_picks(answer, response) if isinstance(answer, ChoiceAnswer) else Mark(False, False)
    written = answer.written if isinstance(answer, ChoiceAnswer) else answer
    if written is None or not response.strip() or len(response) > LONGEST_RESPONSE:
        return Mark(False, False)
    typed = Typed(response, unit, decimal_comma)
    right = matches(written, typed)
    if right:
        return _mark_form(written, typed) if isinstance(written, SymbolicAnswer) else Mark(True)
    for mistake in written.mistakes:
        if matches(mistake.answer, typed):
            return Mark(False, why=mistake.why)
    if isinstance(written, NumberAnswer) and (wanted := digits_wanted(written, typed)):
        return Mark(False, why=f"That is right so far, but {wanted} asked for.", too_short=True)
    if right is False and any(matches(written, typed._replace(greedy=each)) for each in ("^", "/", "^/")):
        return Mark(False, False, "Brackets may be missing from an exponent or a denominator.")
    return Mark(False, readable=right is not None)


def choice_weights(answer: ChoiceAnswer) -> list[float]:
    """For "mark all that apply": the right choices share +1 and the wrong ones -1, so all together give 0."""
    right = sum(choice.correct for choice in answer.choices)
    return [1 / right if choice.correct else -1 / (len(answer.choices) - right) for choice in answer.choices]


def credit_for_picks(answer: ChoiceAnswer, picked: Set[int]) -> float:
    """The share of a part's points, from 0 to 1. Only "mark all that apply" gives partial credit."""
    if (own := _mark_picks(answer, picked)).right or not (own.readable and answer.several):
        return float(own.right)
    weights = choice_weights(answer)
    return max(0.0, round(sum(weights[at] for at in picked), 12))


def _mark_form(answer: SymbolicAnswer, typed: Typed) -> Mark:
    term = typed.formula(answer)
    if term is None or is_the_key(answer, typed) or (found := has_form(answer, term)):
        return Mark(True)
    doubt = "is not" if found is False else "may not be"
    return Mark(False, found is False, f"That is equal to the answer, but {doubt} fully {answer.form}.")


def _mark_picks(answer: ChoiceAnswer, picked: Set[int]) -> Mark:
    if not (picked or answer.any_number) or not all(0 <= at < len(answer.choices) for at in picked):
        return Mark(False, False)
    correct = {at for at, choice in enumerate(answer.choices) if choice.correct}
    reasons = (answer.choices[at].why for at in sorted(picked - correct))
    return Mark(picked == correct, why=next(filter(None, reasons), ""))


def _as_text(part: Part, response: Response) -> str:
    if isinstance(response, str):
        return response
    value = part.choices[min(response)].value if len(response) == 1 else None
    return "" if value is None else repr(value)
