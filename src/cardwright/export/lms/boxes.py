"""Each type of answer as the three things that an LMS can mark: a number, words, or a pick from choices."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from cardwright.markup.placeholders import GAP
from cardwright.model.answer import (
    Answer,
    ArrayAnswer,
    ChoiceAnswer,
    ComplexAnswer,
    NumberAnswer,
    SymbolicAnswer,
    TextAnswer,
    TruthAnswer,
    WrittenAnswer,
)
from cardwright.model.box import as_markdown, letter
from cardwright.model.marking import choice_weights

Html = Callable[[str], str]

_FRACTION = re.compile(r"-?[0-9]+(?:/[0-9]+)?")
_INFINITIES = {"inf": ("inf", "+inf", "infinity", "∞"), "-inf": ("-inf", "-infinity", "-∞")}
_MATRIX = '<table cellpadding="3" style="display:inline-table;vertical-align:middle;border:solid;\
border-width:0 2px;border-radius:12px;border-collapse:separate">'


class Range(NamedTuple):
    middle: Decimal
    tolerance: Decimal


class Number(NamedTuple):
    ranges: tuple[Range, ...]
    """The first is around the key."""
    mistakes: tuple[tuple[Range, str], ...]
    spellings: tuple[str, ...]
    """How it is typed, unless it is rounded."""


class Words(NamedTuple):
    spellings: tuple[str, ...]
    mistakes: tuple[tuple[str, str], ...] = ()


class Option(NamedTuple):
    html: str
    weight: float
    why: str = ""


class Pick(NamedTuple):
    options: tuple[Option, ...]
    several: bool = False
    shuffles: bool = False
    in_line: bool = False
    has_none: bool = False
    """Whether the last option is our own "None of these"."""
    names_letters: bool = False
    """Whether a text may name options by their letters, as in "A and B"."""

    def shown(self) -> list[Option]:
        """With the letters, if they are needed, since neither a gap nor Canvas shows any."""
        if not self.names_letters:
            return list(self.options)
        return [each._replace(html=f"{letter(at)}. {each.html}") for at, each in enumerate(self.options)]

    def as_list(self) -> str:
        return f'<ol type="A">{"".join(f"<li>{option.html}</li>" for option in self.options)}</ol>'


Box = Number | Words | Pick


class Boxes(NamedTuple):
    """The inputs for one answer. There are none if a person must mark it."""

    boxes: tuple[Box, ...] = ()
    layout: str = GAP
    """HTML, with a gap for each box."""
    names: tuple[str, ...] = ()
    """What to call each box, if there are several."""
    advice: str = ""
    """Tells the student how to type."""
    losses: tuple[str, ...] = ()
    """Tell the teacher where the marks can differ from ours."""


def boxes_for(answers: Sequence[Answer], html: Html) -> list[Boxes]:
    """For one part in each variant. All are asked alike, or the form would give an answer away."""
    written = [answer for answer in answers if not isinstance(answer, ChoiceAnswer)]
    if len(written) < len(answers) or all(isinstance(each, TextAnswer | TruthAnswer) for each in written):
        return [_worded(answer, html) for answer in answers]
    entries = [entry for answer in written for entry in _entries(answer)]
    as_text = any(isinstance(entry, TextAnswer) or _is_fraction(entry) for entry in entries)
    if reason := _beyond_marking(written, entries, as_text):
        return [_by_hand(reason)] * len(answers)
    advice = "Type numbers as decimals with a point, such as 0.25 or 2.5e-4."
    losses = ["a closed form must be typed as a decimal"] * any(map(_is_closed_form, entries))
    if as_text:
        advice = "Type whole numbers, or fractions in lowest terms such as -2/3."
        advice += " Type inf for infinity." * any(entry.plain in _INFINITIES for entry in entries)
        losses = ["exact values are matched as text, so a fraction must be in lowest terms"]
    return [_numeric(answer, as_text, html, advice, losses) for answer in written]


def _by_hand(what: str) -> Boxes:
    return Boxes(losses=(f"{what} must be marked by hand, as an essay",))


def _beyond_marking(answers: list[WrittenAnswer], entries: list[WrittenAnswer], as_text: bool) -> str:
    arrays = [answer for answer in answers if isinstance(answer, ArrayAnswer)]
    if any(isinstance(entry, SymbolicAnswer) for entry in entries):
        return "an expression"
    if any(not isinstance(entry, NumberAnswer) and entry.plain not in _INFINITIES for entry in entries):
        return "a mixture of words and numbers"
    if any(array.up_to_scale for array in arrays):
        return "an answer up to scale"
    if any(not isinstance(x, NumberAnswer) for array in arrays if array.any_order for x in array.entries):
        return "a list that cannot be sorted"
    if len({len(array.entries) for array in arrays}) > 1:
        return "an answer whose length varies"
    return "a mixture of exact and rounded values" if as_text and not all(map(_spellings, entries)) else ""


def _worded(answer: Answer, html: Html) -> Boxes:
    if isinstance(answer, ChoiceAnswer):
        return Boxes((_pick(answer, html),))
    whys = {mistake.answer.plain: html(mistake.why) for mistake in reversed(answer.mistakes)}
    if isinstance(answer, TruthAnswer):
        why = next(iter(whys.values()), "")
        truths = [(str(each), each == answer.value) for each in (True, False)]
        return Boxes((Pick(tuple(Option(text, right, "" if right else why) for text, right in truths)),))
    if isinstance(answer, TextAnswer) and len(answer.options) > 1 and answer.plain in answer.options:
        options = (Option(html(as_markdown(x)), x == answer.plain, whys.get(x, "")) for x in answer.options)
        return Boxes((Pick(tuple(options)),))
    if spellings := _spellings(answer):
        return Boxes((Words(spellings, tuple((x, why) for x, why in whys.items() if _can_be_matched(x))),))
    return _by_hand("an answer that holds `~` or a backslash")


def _pick(answer: ChoiceAnswer, html: Html) -> Pick:
    choices = answer.choices
    weights = choice_weights(answer) if answer.several else [float(each.correct) for each in choices]
    options = [Option(html(x.text), weight, html(x.why)) for x, weight in zip(choices, weights, strict=True)]
    # An LMS takes no tick for no answer, and Moodle refuses a lone choice.
    needs_none = answer.any_number or len(choices) < 2
    if needs_none and any(choice.correct for choice in choices):
        options.append(Option("None of these", -1.0 if answer.several else 0.0))
    elif needs_none:
        options = [*(option._replace(weight=-1.0) for option in options), Option("None of these", 1.0)]
    fixed = [choice.fixed for choice in choices]
    shuffles = not (needs_none or any(fixed))
    return Pick(tuple(options), answer.several, shuffles, has_none=needs_none, names_letters=all(fixed))


def _numeric(answer: WrittenAnswer, as_text: bool, html: Html, advice: str, losses: list[str]) -> Boxes:
    entries = _entries(answer)
    mistakes = [(_entries(mistake.answer), html(mistake.why)) for mistake in answer.mistakes]
    boxes: list[Box] = []
    for at, entry in enumerate(entries):
        wrong = [(x[at], why) for x, why in mistakes if len(x) == len(entries) and x[at].plain != entry.plain]
        if as_text or not isinstance(entry, NumberAnswer):
            boxes.append(Words(_spellings(entry), tuple((t, why) for x, why in wrong for t in _spellings(x))))
        else:
            near = [(each, why) for x, why in wrong if isinstance(x, NumberAnswer) for each in _ranges(x)]
            boxes.append(Number(_ranges(entry), tuple(near), _spellings(entry)))
    layout, names = _layout(answer)
    if len(boxes) > 1:
        losses = [*losses, "each entry earns its share of the points, even if another is wrong"]
    if isinstance(answer, ArrayAnswer) and answer.any_order:
        advice = f"Give the values in ascending order. {advice}"
        losses = [*losses, "the list is asked for in ascending order"]
    if isinstance(answer, ArrayAnswer) and answer.brackets and not answer.any_brackets:
        opening, closing = (
            Pick(tuple(Option(sign, sign == right) for sign in signs), in_line=True)
            for signs, right in zip(("([", ")]"), answer.brackets, strict=True)
        )
        boxes, layout = [opening, *boxes, closing], f"{GAP} {GAP}, {GAP} {GAP}"
    return Boxes(tuple(boxes), layout, tuple(names), advice, tuple(losses))


def _layout(answer: WrittenAnswer) -> tuple[str, list[str]]:
    if isinstance(answer, ComplexAnswer):
        return f"{GAP} + {GAP} <i>i</i>", ["the real part", "the imaginary part"]
    if not isinstance(answer, ArrayAnswer):
        return GAP, [""]
    if answer.brackets:
        return f"from {GAP} to {GAP}", ["the lower end", "the upper end"]
    cells, names, width = [], [], answer.columns
    for at, entry in enumerate(answer.entries):
        cell, inner = _layout(entry)
        place = f"row {at // width + 1}, column {at % width + 1}" if width > 1 else f"entry {at + 1}"
        cells.append(cell)
        names += [f"{name} of {place}" if name else place for name in inner]
    if width == 1:
        return ", ".join(cells) if answer.any_order else f"({', '.join(cells)})", names
    rows = ("</td><td>".join(cells[at : at + width]) for at in range(0, len(cells), width))
    return _MATRIX + "".join(f"<tr><td>{row}</td></tr>" for row in rows) + "</table>", names


def _entries(answer: WrittenAnswer) -> list[WrittenAnswer]:
    """One for each box that is typed in."""
    if isinstance(answer, ComplexAnswer):
        return [answer.real, answer.imaginary]
    if not isinstance(answer, ArrayAnswer):
        return [answer]
    entries = [each for entry in answer.entries for each in _entries(entry)]
    return sorted(entries, key=lambda each: getattr(each, "value", 0)) if answer.any_order else entries


def _is_fraction(entry: WrittenAnswer) -> bool:
    """A box for numbers would read 7/20 as 7."""
    return isinstance(entry, NumberAnswer) and "/" in entry.plain and not (entry.tolerance or entry.leeway)


def _is_closed_form(entry: WrittenAnswer) -> bool:
    return isinstance(entry, NumberAnswer) and not re.fullmatch(r"[-+0-9.e]+", entry.plain)


def _ranges(answer: NumberAnswer) -> tuple[Range, ...]:
    """Together they are `answer.bounds`. Canvas needs each to reach equally far to both sides."""
    key = Range(_decimal(answer.key), _decimal(answer.tolerance))
    if not (answer.tolerance or answer.leeway):
        return (key,)
    value = Range(Decimal(f"{answer.value:.14g}"), Decimal(f"{max(answer.tolerance, answer.leeway):.14g}"))
    return (value,) if value.middle == key.middle else (key, value)


def _decimal(number: float) -> Decimal:
    return Decimal(repr(float(number)).removesuffix(".0"))


def _spellings(entry: WrittenAnswer) -> tuple[str, ...]:
    """The ways to type an exact value or words. A rounded value has none."""
    if not isinstance(entry, NumberAnswer):
        return _INFINITIES.get(entry.plain, (entry.plain,) * _can_be_matched(entry.plain))
    return () if entry.leeway else tuple(dict.fromkeys(_number_spellings(entry)))


def _number_spellings(number: NumberAnswer) -> Iterator[str]:
    decimal = _decimal(number.value)
    if number.key == number.value and _FRACTION.fullmatch(number.plain):
        yield from (number.plain, number.plain.replace("/", " / "))
        if Fraction(number.plain) == decimal:
            yield f"{decimal:f}"
    elif number.key == number.value:
        yield from (number.plain, f"{decimal:f}")


def _can_be_matched(words: str) -> bool:
    """Moodle has no dependable way to write these two signs in a gap's answer."""
    return bool(words.strip()) and not re.search(r"[~\\]", words)
