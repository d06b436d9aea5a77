"""Brings the sides of every syntax to one form, and lifts out `numbers` blocks and choices."""

import re
from collections import Counter

from cardwright.markup.spans import join, mask, split
from cardwright.model import Card, Choice, Kind, Numbers, Severity, excerpt
from cardwright.read.blanks import settle_blanks
from cardwright.read.document import Document, RawCard
from cardwright.read.sides import MAX_NESTING, NUMBERS_FENCE, CardFault, replace_in_prose, without_comments
from cardwright.read.text import dedent, outdent

_TOO_DEEP = rf"(?m)^(?:(?:[ \t]*+(?:>|[-*+] |\d\. )){{{MAX_NESTING + 1}}}|(?:  |\t){{{MAX_NESTING},}}+[-*+] )"
_CHOICE = r"(?:[-*+]|\d{1,2}[.)])[ \t]++\[([ xX])\][ \t]++(.++(?:\n[ \t].*+)*+)"
_CHOICES = rf"(?m)^(?:{_CHOICE}\n*+)++"
_BLOCK_ID = r"(?m)[ \n]\^(?=[a-z]*+\d|[a-z]{6}$)[a-z\d]{6,13}$"
_SIGNS = ("<!--", "%%", "•", " ^", "\n^", "```", "~~~", "[ ]", "{{c", "{{C", "</details>")
_NESTING_SIGNS = (">>>", "> > >", "> - >", "- - -", "* * *", "1. 1.", " " * MAX_NESTING, "\t" * 9)


def needs_refining(doc: Document) -> bool:
    """Most files need none, and one look at the file is far cheaper than one at each card."""
    text = doc.text
    return any(sign[-1] in text and sign in text for sign in _SIGNS + _NESTING_SIGNS) or any(
        raw.kind is Kind.CLOZE or raw.answer.startswith("- [") for raw, _ in doc.raw_cards
    )


def refine(card: Card, raw: RawCard, doc: Document) -> Card | None:
    """None, after a message, if the card cannot be used."""
    try:
        return _refine(card, raw, doc)
    except CardFault as fault:
        offset = max(doc.text.find(fault.near, raw.start, raw.end), raw.start)
        doc.report(offset, str(fault), fault.severity)
        return None


def _refine(card: Card, raw: RawCard, doc: Document) -> Card:
    question, answer, kind = _tidy(card.question), _tidy(card.answer), card.kind
    both = f"{question}\n{answer}"
    numbers = None
    choices: tuple[Choice, ...] = ()
    if len(both) > MAX_NESTING and re.search(_TOO_DEEP, both):
        message = f"quotes or lists are nested over {MAX_NESTING} deep; flatten them"
        raise CardFault(message, severity=Severity.ERROR)
    if ("```" in both or "~~~" in both) and re.search(NUMBERS_FENCE, both):
        question, answer, numbers = _lift_numbers(question, answer, raw, doc)
    if kind is Kind.CLOZE or "{{c" in both or "{{C" in both:
        question, answer, kind = settle_blanks(question, answer, kind)
    if "[ ]" in both and kind is not Kind.CLOZE:
        question, answer, choices = _lift_choices(question, answer)
    texts = [" ".join(choice.text.split()) for choice in choices]
    if len(set(texts)) < len(texts):
        twice = Counter(texts).most_common(1)[0][0]
        raise CardFault(
            f"two choices both say `{excerpt(twice)}`, so this card is left out; change one", twice
        )
    if numbers and choices:
        message = "a problem cannot have a list of choices; write `mistake` lines in its `numbers` block"
        raise CardFault(message, "[ ]", Severity.ERROR)
    kind = Kind.PROBLEM if numbers else Kind.CHOICE if choices else kind
    if not question:
        raise CardFault("this card has no question, so it is left out; write one")
    if not answer and kind in (Kind.BASIC, Kind.TWO_WAY):
        raise CardFault("this question has no answer, so it is left out; write one")
    return card._replace(kind=kind, question=question, answer=answer, choices=choices, numbers=numbers)


def _tidy(side: str) -> str:
    side = without_comments(side)
    if side.endswith("</details>") and "<details" not in side:
        side = side.removesuffix("</details>").rstrip()
    if "•" in side:
        side = replace_in_prose(r"(?m)(?:^|(?<=^[ \t]{2})|(?<=^\t)|(?<=^ {4}))[•◦][ \t]*+", "- ", side)
    if " ^" in side or "\n^" in side:
        side = replace_in_prose(_BLOCK_ID, "", side)
    return side


def _lift_numbers(question: str, answer: str, raw: RawCard, doc: Document) -> tuple[str, str, Numbers | None]:
    sides, bodies = [], []
    for side in (question, answer):
        prose, spans = split(side)
        for index, span in enumerate(spans):
            if re.match(rf"[`~]*?{NUMBERS_FENCE}", span):
                bodies.append(span.partition("\n")[2].rpartition("\n")[0])
                prose[index], spans[index] = prose[index].rstrip(), ""
        sides.append(join(prose, spans).strip())
    if not bodies:
        return question, answer, None
    if len(bodies) > 1:
        raise CardFault("this card has more than one `numbers` block; join them", severity=Severity.ERROR)
    fence = re.compile(NUMBERS_FENCE).search(doc.text, raw.start, raw.end)
    body = outdent(f"\n{bodies[0]}", len(bodies[0]) - len(bodies[0].lstrip(" \t")))[1:]
    return sides[0], sides[1], Numbers(body, doc.locate(fence.end() if fence else raw.start).line)


def _lift_choices(question: str, answer: str) -> tuple[str, str, tuple[Choice, ...]]:
    for found in re.finditer(_CHOICES, mask(question)):
        if choices := _choices(question, found):
            return (question[: found.start()] + question[found.end() :]).strip(), answer, choices
    if (opening := re.match(_CHOICES, mask(answer))) and (choices := _choices(answer, opening)):
        return question, answer[opening.end() :].strip(), choices
    return question, answer, ()


def _choices(side: str, found: re.Match[str]) -> tuple[Choice, ...]:
    """A bullet or quote nested under a choice says why it is right or wrong."""
    choices = []
    for item in re.compile(_CHOICE).finditer(found.string, *found.span()):
        text, *why = re.split(r"\n[ \t]++[-*+>] ", side[item.start(2) : item.end(2)], maxsplit=1)
        choices.append(Choice(outdent(text, 2), item[1] != " ", dedent("".join(why))))
    return tuple(choices) if len({choice.correct for choice in choices}) == 2 else ()
