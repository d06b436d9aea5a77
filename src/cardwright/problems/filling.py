"""Puts values in place of `@name` and `@{name}`, in prose and in math."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from cardwright.markup.cloze import find_blanks
from cardwright.markup.spans import SpanKind, join, kind_of, read_math, split
from cardwright.problems.faults import ProblemError
from cardwright.problems.printing import EXACTLY, Precision, Printed, Shape, print_value
from cardwright.problems.surroundings import HOLE, After, fit, surroundings
from cardwright.problems.values import Exact, Phrase

NAME = r"[^\W\d_²³](?:_*+[^\W_²³])*+"
_PLACEHOLDER = rf"(?P<escape>@@)|@(?P<bare>{NAME})|@\{{(?P<name>{NAME})(?::(?P<style>\.?\w+))?\}}"
_IN_MATH = re.compile(rf"\\.|{_PLACEHOLDER}")
# Addresses, link targets and words such as "recall@k" are matched only to be passed over.
_IN_PROSE = re.compile(
    rf"\\.|(?<=\w)@[\w-]++\.[a-zA-Z]{{2}}|(?<=[a-zA-Z])@(?![@{{])|://[^\s<>]*+|\]\([^\s()]*+\)|{_PLACEHOLDER}"
)
_OPERATOR = re.compile(r"(?:[\d)]|\b[a-zA-Z]) ?(?:[-+−×·*/÷^]) ?$")
_LINE_START = re.compile(r"(?:^|\n)[ \t>]*+$")
_TEXT_SPECIALS = re.compile(r"[\\{}$]")
_MAX_WORDS = 20_000
_NEAR = 40
"""How much of the text before a placeholder can matter to it."""


class Slot(NamedTuple):
    name: str
    """Empty for `@@`, which stands for an at sign."""
    style: str
    source: str
    hidden: bool
    """Whether it is inside a cloze blank."""
    after: After | None = None
    """None in prose."""
    alone: bool = False


Show = Callable[[Slot], Printed | str]
"""A string is Markdown, which may hold placeholders itself."""


def fill(markdown: str, show: Show) -> str:
    if "@" not in markdown:
        return markdown
    texts, slots = _template(markdown)
    values = _shown(slots, show)
    if any(isinstance(value, str) for value in values):
        # Words go in first, since they are part of what surrounds the numbers.
        pieces = [
            _words(value, slot) if isinstance(value, str) else slot.source
            for slot, value in zip(slots, values, strict=True)
        ]
        texts, slots = _template(join(texts, pieces))
        values = _shown(slots, show)
    done, recent = [], texts[0]
    for slot, value, following in zip(slots, values, texts[1:], strict=True):
        done.append(recent[:-_NEAR])
        before = recent[-_NEAR:]
        if value is None:
            recent = f"{before}@{following}"
        elif isinstance(value, str):
            recent = before + _words(value, slot) + following
        elif slot.after is None:
            recent = _fit_prose(value, before, following)
        else:
            recent = fit(value, before, slot.after, following, slot.alone)
    return "".join(done) + recent


def _shown(slots: list[Slot], show: Show) -> list[Printed | str | None]:
    values = [show(slot) if slot.name else None for slot in slots]
    if sum(len(value) for value in values if isinstance(value, str)) > _MAX_WORDS:
        raise ProblemError(f"the words put into this card come to more than {_MAX_WORDS:,} characters")
    return values


def names_in(markdown: str) -> list[str]:
    return [slot.name for slot in _template(markdown)[1]]


def say(words: str | Phrase, precision: Precision) -> str:
    """Words as Markdown."""
    if isinstance(words, str):
        return words

    def show(slot: Slot) -> Printed | str:
        if slot.name not in words.values:
            raise ProblemError(f"the phrase “{words.text}” has no value for `{slot.source}`")
        value = words.values[slot.name]
        return say(value, precision) if isinstance(value, str | Phrase) else print_value(value, precision)

    return fill(words.text, show)


def plain_text(value: Exact) -> str:
    """A value with no markup; exactly, if it has a short exact form."""
    if not isinstance(value, str | Phrase):
        return print_value(value, EXACTLY).plain
    return without_markup(say(value, EXACTLY))


def without_markup(markdown: str) -> str:
    text = _rewrite(markdown, lambda prose: prose, lambda tex: tex)
    text = re.sub(r"\\frac\{(\w+)\}\{(\w+)\}", r"(\1/\2)", text)
    text = re.sub(r"\\begin\{bmatrix\}(.*?)\\end\{bmatrix\}", r"[\1]", text).replace(r" \\ ", "; ")
    return (
        re.sub(r"\\(?:left|right|[,;:!])|\\(?= )", "", text).replace(r"\cdot ", "·").replace(r"\times ", "×")
    )


def _rewrite(markdown: str, prose: Callable[[str], str], math: Callable[[str], str]) -> str:
    texts, spans = split(markdown)
    pieces = [math(read_math(span)[0]) if kind_of(span) is SpanKind.MATH else prose(span) for span in spans]
    return join([prose(text) for text in texts], pieces)


def _words(markdown: str, slot: Slot) -> str:
    if slot.after in (None, After.TEXT):
        return markdown
    tex = _rewrite(
        markdown, lambda prose: prose and rf"\text{{{_TEXT_SPECIALS.sub('', prose)}}}", " {} ".format
    )
    if slot.after is After.COMMAND:
        return f"{{{tex.strip()}}}"
    # A command must not run into a letter, and a space next to `$` would end the math.
    return re.sub(r"(\\[a-zA-Z]+)$", r"\1{}", re.sub(r"^(?=[a-zA-Z])", "{}", tex.strip()))


def _fit_prose(value: Printed, before: str, following: str) -> str:
    if value.rounded and before.endswith(" = "):
        before = f"{before[:-2]}≈ "
    compound = value.tex[0] == "-" or value.shape not in (Shape.DIGITS, Shape.ENCLOSED)
    raised = following.startswith(("^", "²", "³"))
    if compound and (raised or before[-1:].isdigit() or _OPERATOR.search(before)):
        return rf"{before}\(\left({value.tex}\right)\){following}"
    if before[-1:].isdigit():
        before += "·"
    elif value.tex.isdigit() and following.startswith((".", ")")) and _LINE_START.search(before):
        following = "\\" + following  # Markdown would start a numbered list.
    return before + value.markdown + following


@lru_cache(maxsize=256)
def _template(markdown: str) -> tuple[list[str], list[Slot]]:
    """The placeholders, and the text before, between and after them."""
    texts, slots = [], []
    hidden = bytearray(len(markdown))
    for blank in find_blanks(markdown):
        hidden[blank.body_start : blank.body_end] = b"\1" * (blank.body_end - blank.body_start)
    prose, spans = split(markdown)
    start = done = 0
    for text, span in zip(prose, [*spans, ""], strict=True):
        found: list[tuple[int, re.Match[str], After | None, bool]]
        found = [(start, match, None, False) for match in _placeholders(_IN_PROSE, text)]
        found += [(start + len(text), *place) for place in _in_math(span)]
        for offset, match, after, alone in found:
            at, name = offset + match.start(), match["bare"] or match["name"] or ""
            texts.append(markdown[done:at])
            slots.append(Slot(name, match["style"] or "", match[0], bool(hidden[at]), after, alone))
            done = offset + match.end()
        start += len(text) + len(span)
    return [*texts, markdown[done:]], slots


def _placeholders(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    return [match for match in pattern.finditer(text) if match.lastgroup]


def _in_math(span: str) -> list[tuple[re.Match[str], After | None, bool]]:
    if "@" not in span or kind_of(span) is not SpanKind.MATH:
        return []
    tex = read_math(span)[0].replace(HOLE, " ")
    holes = _IN_MATH.sub(lambda match: HOLE if match.lastgroup else match[0], tex)
    return [
        (match, *place)
        for match, place in zip(_placeholders(_IN_MATH, span), surroundings(holes), strict=True)
    ]
