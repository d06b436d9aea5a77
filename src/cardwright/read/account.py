"""Accounts for a file once it is read, whatever its layout.

Every card is made of the same few units: a question, a run of options, an answer's label, a number. Where
such units repeat outside the cards, or inside one of them, the reading has missed something.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import islice, pairwise

from cardwright.model import Card, Kind
from cardwright.read.document import TAKEN, Document, RawCard
from cardwright.read.labels import MANUAL, QUIZ, Role
from cardwright.read.lines import Line, split_lines
from cardwright.read.options import find_options
from cardwright.read.text import holds_any
from cardwright.read.wording import CARD_LENGTH, asks

_OPEN_ENDED = ("qa", "heading", "list", "paragraph", "question-list")
"""In the other syntaxes, the author has marked where each side ends."""
_OPTION = r"[^\w\n]{{0,9}}(?:li>|b>)?[{}]\**+\\?(?:[.):\]、．）]|\ -\ )"
_FIRST, _SECOND, _THIRD = (_OPTION.format(labels) for labels in ("aAаА", "bBбБ", "cCвВ"))
_RUN_IN = r"(?<!\w)[aA][.)\]].{1,200}?(?<!\w)[bB][.)\]].{1,200}?(?<!\w)[cC][.)\]]"
_ASKS_INSIDE = (
    r"(?:[^?？.]|(?<=\d)\.|\.\w){8,200}+[?？](?![\w=&?(\x02\]])[^?？]*+$|.{0,200}?(?:\w ___|___ \w)"
)
_LONE_LABEL = r"\W*+(?:[\w ]{0,20} is:? \W*+(?=[A-E]))?[A-Ea-e](?:[^\w ]|$| \W)"
_SIGNED = r"\n(?:\+|\*(?!.*\*))[^\W\d]"
"""Among bare lines, a sign with no space after it is no bullet, but may mark an option."""
_TASKS = "problem|exerci|diagnos|common|open|問題|问题"
"""A file that is named so may well hold no answers."""
_BOX = r"\W*?\[[ xX*]?\] "
_SEPARATOR = r"(?<=[\w?.)\"])(?: ?[^\w\s.?!()\"'*`\x00-\x07]{1,3}+ ?|\t|  ++)(?=[\w\"(])"
_NO_WORDS = r"[{}<>\\_$#@]|\w\(|\w\.[a-z]|\w/\w++/|\d[:-]\d|\d\.\d++\.|0x|;$|^[\W\d]*+$|\][](]|.{99}"
_MARK_OPTION = "mark the right option, or write a line such as `Answer: B` under the options"


class _Unit(Enum):
    QUESTION = auto()
    OPTIONS = auto()
    ANSWER = auto()


def _units(lines: Sequence[Line]) -> dict[_Unit, list[Line]]:
    """A question counts if something follows it, as nothing does in a checklist."""
    units: dict[_Unit, list[Line]] = {unit: [] for unit in _Unit}
    for at, line in enumerate(lines):
        below = lines[at + 1 : at + 7]
        if line.role is Role.ANSWER and (line.mark or line.fold or line.level) and not line.is_weak:
            units[_Unit.ANSWER] += [line] * (line.label != "back" and "(" not in line.masked[: line.body])
        elif line.asks or (line.role is Role.QUESTION and not line.is_weak):
            is_open = not below or below[0].role is Role.BREAK or "?" in below[0].masked
            is_open = is_open or 0 < below[0].level <= (line.level or 6)
            units[_Unit.QUESTION] += [line] * (not (is_open or re.match(_BOX, line.masked)))
        elif (
            holds_any(line.masked, ("?", "？", "___"))
            and re.match(_ASKS_INSIDE, line.masked)
            and not (re.match(_BOX, line.masked) or line.is_figure)
        ):
            units[_Unit.QUESTION] += [line] * (len(line.masked) < CARD_LENGTH / 2)
        if (
            below
            and (line.asks or "?" in line.masked or not below[0].masked[:3].isalpha())
            and _opens_options(line, below)
        ):
            units[_Unit.OPTIONS].append(line)
    return units


def _opens_options(line: Line, below: Sequence[Line]) -> bool:
    """`line` is the last of the question. The clauses of a licence are lettered too, but are longer."""
    if re.search(_RUN_IN, line.masked):
        return len(line.masked) < 300 and (
            line.asks or "?" in line.masked or bool(re.match(_FIRST, line.masked))
        )
    if re.match(_BOX, below[0].masked):
        return line.asks and not re.match(_BOX, line.masked) and "?" not in below[0].masked
    labels = (_FIRST, _SECOND) if line.asks else (_FIRST, _SECOND, _THIRD)
    are_lettered = len(below) >= len(labels) and all(map(re.match, labels, (other.masked for other in below)))
    return are_lettered and (line.asks or sum(len(other.masked) for other in below[:3]) < 150)


def _shape(line: Line) -> tuple[int, bool, bool, bool, bool]:
    return line.level, line.bullet, line.bold, line.number is not None, line.indent > 1


def account_for_cards(doc: Document, cards: Sequence[tuple[RawCard, Card]]) -> None:
    """Reports the first doubt only, since the rest mostly have the same cause."""
    for offset, message in islice(_doubts(doc, cards), 1):
        doc.report(offset, message)


def _doubts(doc: Document, cards: Sequence[tuple[RawCard, Card]]) -> Iterator[tuple[int, str]]:
    with_options = []
    for raw, card in cards:
        if card.syntax not in _OPEN_ENDED or card.written.count("\n") < 3:
            is_guessed = (
                doc.guesses and card.kind is Kind.BASIC and card.syntax in (*_OPEN_ENDED, "inline", "table")
            )
            with_options += [raw.start] * bool(is_guessed and re.match(rf"\W*+{_RUN_IN}", card.answer))
            continue
        masked = doc.scanned[raw.start : raw.end]
        is_keyed = re.match(_LONE_LABEL, card.answer) and card.question.count("\n") > 2
        is_signed = doc.guesses and re.search(_SIGNED, masked) and re.search(r"\n\w", masked)
        if card.kind is Kind.BASIC and (is_keyed or is_signed):
            with_options.append(raw.start)
        elif card.kind is Kind.BASIC and re.search(rf"\n{_THIRD}|\n\W{{0,9}}\[[xX]\] ", masked):
            runs = find_options(card.question) + [
                run for run in find_options(card.answer)[:1] if run.start < 99
            ]
            are_options = (
                (run.are_lettered or run.are_boxes) and not any(asks(option.text) for option in run.options)
                for run in runs
            )
            with_options += [raw.start] * any(are_options)
        may_hold_more = masked.count("?") > 1 or re.search(r"\n\W{0,9}\d++[.)]", masked)
        has_more_options = card.choices and re.search(rf"\n{_SECOND}", card.answer)
        if (may_hold_more or has_more_options) and (line := _second_card(doc, raw, card, masked, len(cards))):
            remedy = "start it like the other questions, or put a line of `---` above it"
            yield (
                raw.start + line.start,
                f"this looks like another question, but is read as part of the card above; {remedy}",
            )
    # One answer may well have lettered parts, but hardly those of many cards.
    choices = sum(bool(card.choices) for _, card in cards) if with_options else 0
    if with_options and (choices or len(with_options) > 1) and (choices + len(with_options)) * 2 > len(cards):
        cause = "it is not clear which option is right, so this is not a choice card"
        yield with_options[0], f"{cause}; {_MARK_OPTION}"


def _second_card(doc: Document, raw: RawCard, card: Card, masked: str, count: int) -> Line | None:
    """A later question: one with its own options or answer, one with the next number, or one of many."""
    opener, *lines = split_lines(doc.text[raw.start : raw.end], masked)
    units = _units([opener, *lines])
    asking = [line for line in units[_Unit.QUESTION] if lines[1:] and line.start > lines[0].start]
    for first, second in (*pairwise(units[_Unit.OPTIONS]), *pairwise(units[_Unit.ANSWER])):
        for line in lines:
            is_next = line.number is not None and line.number - 1 == opener.number
            if first.start < line.start <= second.start and (line in asking or is_next):
                return line
    if card.choices:
        for line, below in pairwise(lines):
            if line in asking and below.bullet and not line.bullet:
                return line
    if card.choices and len(units[_Unit.OPTIONS]) > 1 < len(units[_Unit.ANSWER]):
        return units[_Unit.OPTIONS][1]
    if len(units[_Unit.ANSWER]) > 2:
        return lines[max(lines.index(units[_Unit.ANSWER][1]) - 1, 0)]
    alike = [
        line
        for line in asking
        if opener.number and line.number == opener.number + 1 and _shape(line) == _shape(opener)
    ]
    return next(iter(alike or (asking if len(asking) > max(3, count / 2) else [])), None)


def account_for_rest(doc: Document, lines: Sequence[Line]) -> None:
    """`lines` are those that no card has taken."""
    cards = [raw for raw, syntax in doc.raw_cards if syntax in _OPEN_ENDED]
    text = [line for line in lines if line.role is not Role.BREAK]
    if not text or doc.rule.syntax or (doc.is_manual and not doc.raw_cards):
        return
    questions, options, answers = _units(lines).values()
    is_quiz = doc.is_named(r"(?i)\b(?:quiz|mcqs?)\b") or re.search(QUIZ, doc.source.name.rpartition("/")[2])
    is_named = doc.is_named_for_cards or bool(is_quiz and not doc.is_named(rf"{MANUAL}|{_TASKS}"))
    is_empty = not (doc.raw_cards or doc.id_comments or doc.diagnostics)
    paragraphs = max(sum(line.gap > 0 and not line.level for line in text), len(text) / 4)
    is_dense = len(questions) > max(4, paragraphs / (8 if doc.is_named(QUIZ) else 3), len(cards) / 5)
    is_dense = is_dense and len(questions) * 3 > 2 * sum("?" in line.masked for line in text)
    if len(options) > (0 if cards or is_named else 1 if any("?" in line.masked for line in options) else 4):
        doc.suspects.append(
            (options[0].start, f"no answer was found to choice questions like this one; {_MARK_OPTION}")
        )
    elif len(answers) > (0 if doc.raw_cards else 2):
        remedy = "start its question with `Q:` or a number, like the others"
        doc.suspects.append((answers[0].start, f"no question was read for this answer; {remedy}"))
    elif is_empty and (mark := _separator(doc, text, is_named or is_dense)):
        doc.suspect(text[0].start, "lines like this one", "separator", mark)
    elif is_dense or (is_empty and is_named and len(questions) > (not doc.is_named_for_cards)):
        _suspect(doc, "questions like this one", questions)
    elif siblings := _siblings(doc, cards, text):
        _suspect(doc, "items like this one", siblings)
    elif is_empty and len(text) > 2 and doc.is_named_for_cards and not doc.source.is_markdown:
        doc.suspect(text[0].start, "lines like this one", "separator", "\n")
    elif is_empty and len(text) > 2 and (is_named or all(line.asks for line in text)):
        _suspect(
            doc, "items like this one, if they have answers,", [line for line in text if line.asks] or text
        )


def _suspect(doc: Document, what: str, lines: list[Line]) -> None:
    most = Counter(map(_shape, lines)).most_common(1)[0][0]
    line = next(line for line in lines if _shape(line) == most)
    syntax = "heading" if line.level else "list" if line.bullet or line.number else "paragraph"
    doc.suspect(line.start, what, "syntax", syntax)


def _siblings(doc: Document, cards: Sequence[RawCard], text: list[Line]) -> list[Line]:
    """Numbered lines that open like most of the cards, and carry on their count."""
    if len(cards) < 2 or doc.id_comments or not any(line.number for line in text):
        return []
    ends = [doc.scanned.index("\n", raw.start) for raw in cards]
    openers = split_lines(
        "\n".join(doc.scanned[raw.start : end] for raw, end in zip(cards, ends, strict=True))
    )
    shape, count = Counter(map(_shape, openers)).most_common(1)[0]
    numbers = {line.number for line in openers if _shape(line) == shape and line.number is not None}
    return [
        line
        for line in text
        if count * 2 > len(cards)
        and line.number
        and _shape(line) == shape
        and line.number not in numbers
        and numbers & {line.number - 1, line.number + 1}
        and TAKEN in doc.masked[max(line.start - 9, 0) : line.end + CARD_LENGTH]
    ]


def _separator(doc: Document, text: list[Line], is_meant: bool) -> str:
    """What parts nearly every line in two, or a line break if the paragraphs are all of one length."""
    sample = [line for line in text[:200] if not (line.level or (doc.source.is_markdown and line.is_figure))]
    are_words = (
        sum(bool(re.search(_NO_WORDS, line.masked[line.body :])) for line in sample) * 4 < len(sample) > 7
    )
    if not (is_meant or are_words) or (doc.source.is_markdown and not (are_words and len(sample) > 9)):
        return ""
    marks = Counter(mark for line in sample for mark in set(re.findall(_SEPARATOR, line.masked[:300])))
    mark = max(sorted(marks), key=marks.__getitem__, default="")
    if marks[mark] > 0.7 * len(sample) and not (
        doc.source.is_markdown and re.fullmatch("[,:'’，。、：-] ?", mark)
    ):
        return mark
    starts = [at for at, line in enumerate(sample) if line.gap]
    size, count = max(
        Counter(b - a for a, b in pairwise(starts)).items(), key=lambda pair: pair[1], default=(0, 0)
    )
    is_wrapped = sum(len(line.masked) > 60 for line in sample) * 3 > len(sample)
    return (
        "\n"
        if 1 < size < 9 and count > max(4 + 5 * doc.source.is_markdown, len(starts) * 0.7) and not is_wrapped
        else ""
    )
