"""What goes in each field, for each kind of card. `templates/card.js` reads the classes written here."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cardwright.anki.fields import MEDIA_MARK, FieldWriter
from cardwright.markup.choices import keeps_order, sums_up
from cardwright.markup.cloze import find_blanks, rewrite_blanks
from cardwright.markup.media import MediaReference
from cardwright.model import Card, Choice, Kind, Part, Variant

SEPARATOR = "\x1f"


class Face(NamedTuple):
    fields: str
    """All but the id and the spare, in the order of `note_types`, joined as Anki stores them."""
    media: Sequence[MediaReference]


def face_of(card: Card) -> Face:
    writer = FieldWriter(card.macros)
    context = _context(card)
    if card.kind is Kind.CLOZE:
        fields = [writer.cloze(card.question), writer.block(card.answer), context]
    elif card.choices:
        shuffled = not keeps_order(card) and not any(map(sums_up, card.choices))
        options = _options(writer, card.choices, shuffled)
        right = "".join(f"<li>{writer.inline(choice.text)}</li>" for choice in card.choices if choice.correct)
        reasons = f"<template>{_reasons(writer, card.choices)}</template>"
        key = f'<div class="cw-key"{_right(card.choices)}><ul class="cw-right">{right}</ul>{reasons}</div>'
        question = f'{writer.block(card.question)}<div class="cw-part">{options}</div>'
        fields = [question, key + writer.block(card.answer), context, "", "y", "", ""]
    else:
        reverse = "y" if card.kind is Kind.TWO_WAY else ""
        fields = [writer.block(card.question), writer.block(card.answer), context, reverse, "", "", ""]
    return Face(SEPARATOR.join(fields), writer.references)


def problem_face(card: Card, variants: Sequence[Variant]) -> Face:
    """The first variant is an ordinary card, for clients without scripts; the rest wait in templates."""
    writer = FieldWriter(card.macros)
    question, answer = _variant_sides(writer, variants[0])
    writer.silent = True
    others = [_variant_sides(writer, variant) for variant in variants[1:]]
    pools = ["".join(f"<template>{sides[side]}</template>" for sides in others) for side in (0, 1)]
    return Face(SEPARATOR.join([question, answer, _context(card), "", "y", *pools]), writer.references)


def _variant_sides(writer: FieldWriter, variant: Variant) -> tuple[str, str]:
    question, answer = variant.question, variant.answer
    if find_blanks(question):
        answer = rewrite_blanks(question, lambda _, body, hint: f"<mark>{body}</mark>") + f"\n\n{answer}"
        question = rewrite_blanks(question, lambda _, body, hint: f"<mark>&#91;{hint or '…'}&#93;</mark>")
    parts = [part for part in variant.parts if part.value is not None or part.choices]
    labelled = len(variant.parts) > 1
    return (
        writer.block(question) + "".join(_prompt(writer, part, labelled) for part in parts),
        "".join(_key(writer, part) for part in parts) + writer.block(answer),
    )


def _prompt(writer: FieldWriter, part: Part, labelled: bool) -> str:
    label = f'<span class="cw-label">{writer.inline(part.label)}</span>' if labelled else ""
    typed = " data-typed" if part.value is not None else ""
    options = _options(writer, part.choices, shuffled=True) if part.choices else ""
    return f'<template class="cw-part"{typed}>{label}{options}</template>'


def _key(writer: FieldWriter, part: Part) -> str:
    number = (
        f' data-value="{part.value!r}" data-tolerance="{part.tolerance!r}"' if part.value is not None else ""
    )
    contents = f"<span>{writer.inline(part.text)}</span>{_reasons(writer, part.choices)}"
    return f'<template class="cw-key"{number}{_right(part.choices)}>{contents}</template>'


def _reasons(writer: FieldWriter, choices: Sequence[Choice]) -> str:
    values = ("" if choice.value is None else f' data-value="{choice.value!r}"' for choice in choices)
    items = (
        f"<li{value}>{writer.inline(choice.why)}</li>" for choice, value in zip(choices, values, strict=True)
    )
    return f"<ul>{''.join(items)}</ul>"


def _options(writer: FieldWriter, choices: Sequence[Choice], shuffled: bool) -> str:
    several = sum(choice.correct for choice in choices) > 1
    items = "".join(f"<li>{writer.inline(choice.text)}</li>" for choice in choices)
    return f'<ul class="cw-choices"{" data-shuffled" * shuffled}{" data-several" * several}>{items}</ul>'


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
    writer = FieldWriter(macros)
    # The word joiner keeps "1. Limits" from becoming a list.
    lines = (writer.inline(f"\u2060{heading}").removeprefix("\u2060") for heading in headings)
    return " › ".join(MEDIA_MARK.sub("", line) for line in lines)
