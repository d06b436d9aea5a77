"""What goes in each field, for each kind of card. `templates/card.js` reads the classes written here."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from cardwright.anki.fields import FieldWriter
from cardwright.markup.choices import choice_answer
from cardwright.markup.cloze import Blank, find_blanks, hint_in_formula, marked, rewrite_blanks
from cardwright.markup.parts import in_parts
from cardwright.model import Card, Choice, ChoiceAnswer, Kind, NumberAnswer, Part, Variant
from cardwright.model.answer import NO_KNOWN_MISTAKE
from cardwright.model.box import counted_points, described, example, key_with_unit, part_letter
from cardwright.model.browser import for_marking, for_reading

# What HTML, MathJax or Anki would act on. The brackets of JSON itself are harmless, and stay.
_SPECIAL = re.compile(r"""[&<>'\\]|\[(?![-\d\[\]{"])|\{(?!")""")
# Learners' notes hold these words, and updating a note would reset its tags. `card-back.js` rewords them.
_STORED_AS = {NO_KNOWN_MISTAKE: "No common mistake leads here; go over the arithmetic again."}


class StandardFields(Struct, frozen=True, gc=False, array_like=True, tag="standard"):
    """The HTML of each field but the id and the spare, in the note type's order."""

    question: str
    answer: str
    context: str
    reverse: str = ""
    """Any text here gives the note its second card."""
    interactive: str = ""
    """Any text here makes the card run its script."""
    more_questions: str = ""
    more_answers: str = ""


class ClozeFields(Struct, frozen=True, gc=False, array_like=True, tag="cloze"):
    """The HTML of each field but the id and the spare, in the note type's order."""

    text: str
    extra: str
    context: str


Fields = StandardFields | ClozeFields


def card_fields(card: Card, writer: FieldWriter) -> Fields:
    """The fields of any card but a problem."""
    context = _context(card)
    if card.kind is Kind.CLOZE:
        return ClozeFields(writer.cloze(card.question), writer.block(card.answer), context)
    if not card.choices:
        reverse = "y" if card.kind is Kind.TWO_WAY else ""
        return StandardFields(writer.block(card.question), writer.block(card.answer), context, reverse)
    question = writer.block(card.question)  # It comes first, as it may define macros for the rest.
    options = _options(writer, choice_answer(card))
    right = "".join(f"<li>{writer.inline(choice.text)}</li>" for choice in card.choices if choice.correct)
    reasons = f"<template>{_reasons(writer, card.choices)}</template>"
    key = f'<div class="cw-key"{_right(card.choices)}><ul class="cw-right">{right}</ul>{reasons}</div>'
    question += f'<div class="cw-part">{options}</div>'
    return StandardFields(question, key + writer.block(card.answer), context, interactive="y")


def problem_fields(card: Card, variants: Sequence[Variant], writer: FieldWriter) -> StandardFields:
    """The first variant is an ordinary card, for clients without scripts; the rest wait in templates."""
    question, answer = _variant_sides(writer, variants[0])
    writer.silent = True
    others = [_variant_sides(writer, variant) for variant in variants[1:]]
    return StandardFields(
        question,
        answer,
        _context(card),
        interactive="y",
        more_questions="".join(f"<template>{question}</template>" for question, _ in others),
        more_answers="".join(f"<template>{answer}</template>" for _, answer in others),
    )


def _variant_sides(writer: FieldWriter, variant: Variant) -> tuple[str, str]:
    question, answer = variant.question, variant.answer
    if find_blanks(question):
        answer = rewrite_blanks(question, lambda blank, body, _: marked(blank, body)) + f"\n\n{answer}"
        question = rewrite_blanks(question, _hidden)
        stem, parts = question, variant.parts
    else:
        stem, parts = in_parts(variant)
    in_full = not all(map(_is_plain_number, parts))
    prompts = (_prompt(writer, part, at, len(parts) > 1, in_full) for at, part in enumerate(parts))
    return (
        writer.block(stem) + "".join(prompts),
        "".join(_key(writer, part, in_full) for part in parts) + writer.block(answer),
    )


def _hidden(blank: Blank, body: str, hint: str) -> str:
    if blank.in_formula:
        return f"[{hint_in_formula(blank, hint) or '...'}]"
    return f"<mark>&#91;{hint or '…'}&#93;</mark>"


def _is_plain_number(part: Part) -> bool:
    """Such a part needs only a few attributes, and most notes have no others."""
    answer = part.written
    has_more = part.unit or part.points or part.follow_on or part.prompt
    return type(answer) is NumberAnswer and not (answer.leeway or has_more)


def _prompt(writer: FieldWriter, part: Part, at: int, several: bool, in_full: bool) -> str:
    """Where a label does not just tell boxes apart, it is part of the question, and needs no script."""
    options = _options(writer, part.answer) if isinstance(part.answer, ChoiceAnswer) else ""
    if part.written is None:
        return f'<div class="cw-part">{options}</div>'
    above = writer.block(f"**({part_letter(at)})** {part.prompt}") if part.prompt else ""
    label = described(part, part.label if several or part.own_label else "")
    label = " · ".join(filter(None, [label, counted_points(part.points) if part.points else ""]))
    if several and not in_full:
        options = f'<span class="cw-label">{writer.inline(label)}</span>{options}'
    elif label:
        above += f'<div class="cw-label">{writer.inline(label)}</div>'
    if in_full:
        typed = f" data-asks='{_attribute(for_reading(part))}' data-example='{example(part)}'"
    else:
        typed = " data-percent" * (isinstance(part.written, NumberAnswer) and part.written.percent)
    return f'{above}<template class="cw-part" data-typed{typed}>{options}</template>'


def _key(writer: FieldWriter, part: Part, in_full: bool) -> str:
    answer, contents = part.written, f"<span>{writer.inline(key_with_unit(part))}</span>"
    if isinstance(answer, NumberAnswer) and not in_full:
        data = f' data-value="{answer.value!r}" data-tolerance="{answer.tolerance!r}"'
    else:
        data = f" data-part='{_attribute(for_marking(part))}'"
        whys = (f"<li>{writer.inline(mistake.why)}</li>" for mistake in (answer.mistakes if answer else ()))
        contents += f"<ol>{''.join(whys)}</ol>"
    contents += _reasons(writer, part.choices)
    return f'<template class="cw-key"{data}{_right(part.choices)}>{contents}</template>'


def _attribute(json: str) -> str:
    return _SPECIAL.sub(lambda found: f"&#{ord(found[0])};", json)


def _reasons(writer: FieldWriter, choices: Sequence[Choice]) -> str:
    values = ("" if choice.value is None else f' data-value="{choice.value!r}"' for choice in choices)
    whys = (writer.inline(_STORED_AS.get(choice.why, choice.why)) for choice in choices)
    items = (f"<li{value}>{why}</li>" for value, why in zip(values, whys, strict=True))
    return f"<ul>{''.join(items)}</ul>"


def _options(writer: FieldWriter, answer: ChoiceAnswer) -> str:
    """A list in which every choice is fixed is not shuffled at all, and is shown with letters."""
    shuffled = not all(choice.fixed for choice in answer.choices)
    items = "".join(
        f"<li{' data-fixed' * (shuffled and choice.fixed)}>{writer.inline(choice.text)}</li>"
        for choice in answer.choices
    )
    attributes = " data-shuffled" * shuffled + " data-several" * answer.several
    return f'<ul class="cw-choices"{attributes}>{items}</ul>'


def _right(choices: Sequence[Choice]) -> str:
    return f' data-right="{",".join(str(at) for at, choice in enumerate(choices) if choice.correct)}"'


def _context(card: Card) -> str:
    """A heading that is the very answer is left out."""
    if not card.context:
        return ""
    if card.kind is Kind.CLOZE:
        answers = [blank.body(card.question) for blank in find_blanks(card.question)]
    else:
        answers = [card.answer, card.question, *(choice.text for choice in card.choices if choice.correct)]
    given_away = {answer.strip("*_. ").casefold() for answer in answers if len(answer) < 100}
    return _context_line(
        tuple(text for text in card.context if text.casefold() not in given_away), card.macros
    )


@lru_cache(maxsize=256)
def _context_line(headings: tuple[str, ...], macros: str) -> str:
    return " › ".join(map(FieldWriter(macros).heading, headings))
