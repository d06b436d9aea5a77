"""Splits a file's lines into items: a line that opens a question, and the lines that belong to it.

Which lines open items is not known beforehand, so a file is split by each shape of line in turn.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise, takewhile

from cardwright.markup.spans import SpanKind
from cardwright.read.document import ID_MARK, TAKEN
from cardwright.read.labels import APPENDIX, VERDICT, Role
from cardwright.read.lines import Line, join_lines
from cardwright.read.options import OPTION
from cardwright.read.questions.item import ANSWERS, LONGEST_QUESTION, Item
from cardwright.read.wording import asks, is_command, is_title, plain

_FIRST_OPTION = r"[\s>*_(✅-]*+(?:[aA]\\?[.):、．]|①|\[[ xX*]?\] )"
_SETUP = rf"(?s)\W*+(?:Let|Suppose|Consider|Given|Assume)\b|!\[|.*[:{SpanKind.MATH}{SpanKind.FENCE}]$"


def _is_appendix(line: Line) -> bool:
    return bool(re.fullmatch(APPENDIX, plain(line.masked[line.body :][:40])))


def _items(lines: list[Line], openers: list[int], ends_at: Callable[[Line, int], bool]) -> Iterator[Item]:
    """Each item runs to the next opener, or to the first line of which `ends_at` holds."""
    for first, limit in zip(openers, [*openers[1:], len(lines)], strict=False):
        end, is_answered = first + 1, False
        while end < limit:
            line, above = lines[end], lines[end - 1]
            if line.role is Role.BREAK:
                # A rule may stand between a question and its answer.
                near = lines[end + 1 : min(end + 4, limit)]
                below = next((other for other in near if other.masked.strip("-*_ ")), line)
                if is_answered or line.masked.strip()[0] in (TAKEN, ID_MARK) or below.role is not Role.ANSWER:
                    break
            elif (
                (is_answered and above.fold and not line.fold)
                or (line.role is Role.KEY and line.level)
                or (
                    (line.role not in (*ANSWERS, Role.EXPLANATION) or 0 < line.level < lines[first].level)
                    and ends_at(lines[first], end)
                )
            ):
                break
            is_answered = is_answered or line.role in ANSWERS or bool(line.fold and lines[first].asks)
            end += 1
        yield Item(lines, first, end)


def by_heading(lines: list[Line]) -> list[Item]:
    """A heading takes in the deeper ones, except those that are questions in their own right."""

    def ends_at(opener: Line, at: int) -> bool:
        line = lines[at]
        is_question = line.role is Role.QUESTION or (
            line.asks and (opener.number is None or line.number is not None)
        )
        if line.label == "q" and opener.asks and at > 1 and lines[at - 1] is not opener:
            return True
        return bool(line.level) and (line.level <= opener.level or (is_question and bool(opener.content)))

    levels = defaultdict(list)
    for at, line in enumerate(lines):
        if line.level and line.role <= Role.QUESTION:
            levels[line.level].append(at)
    items = (item for level in sorted(levels) for item in _items(lines, levels[level], ends_at))
    return [item for item in items if item.opener.asks or not _is_appendix(item.opener)]


def _under_sections(lines: list[Line], openers: list[int], is_list: bool = False) -> list[Item]:
    """An answer runs on over headings that are deeper than those that stand above questions."""
    above = (line for at in openers for line in lines[max(at - 2, 0) : at] if line.level and not line.role)
    section_level = max([2, *(line.level for line in above)])

    def ends_at(opener: Line, at: int) -> bool:
        line, before = lines[at], lines[at - 1]
        if line.level:
            return line.level <= section_level or line.asks or line.number is not None or _is_appendix(line)
        if line.label == "q" and line.gap and opener.content:
            return True
        is_nested = line.indent > opener.indent or (opener.indent > 3 and not line.indent)
        if not is_list or is_nested or line.is_figure or re.match(OPTION, line.masked):
            return False
        if line.gap and (line.asks or line.role) and re.match(r"[-*+ ]*+\[[ xX]\] ", before.masked):
            return True
        if re.fullmatch(VERDICT, line.masked):
            return False
        if not line.gap:  # In a pasted page, the next title follows with no blank line.
            is_last = at + 1 == len(lines) or not lines[at + 1].masked[0].islower()
            return (
                is_last and is_title(line.masked) and (before.masked[-1] in ".)" or line.masked[0].isdigit())
            )
        return opener.bullet or (before is not opener and before.indent > opener.indent)

    return list(_items(lines, openers, ends_at))


def by_label(lines: list[Line]) -> list[Item]:
    """`Q1.`, `**Question 1**`, `Front:`. A label with no text of its own takes in the one under it."""
    openers = [at for at, line in enumerate(lines) if line.role is Role.QUESTION and not line.level]
    bare = {at + 1 for at in openers if not lines[at].content}
    return _under_sections(lines, [at for at in openers if at not in bare], is_list=True)


def by_number(lines: list[Line], bold: bool, marks: str) -> list[Item]:
    """A list inside an item counts from 1 again, and so is told from the items themselves."""
    openers: list[int] = []
    last, inner, margin, is_parted = 0, 0, 0, True
    least = min((line.indent for line in lines if line.number is not None or line.bullet), default=0)
    for at, line in enumerate(lines):
        is_parted = is_parted or bool(line.level) or line.role in (Role.BREAK, Role.KEY)
        if line.number is None or line.level or line.role or line.bold != bold or line.mark[-1] not in marks:
            continue
        if line.indent > (least + 3 if is_parted else margin + 1):
            continue
        is_next = last < line.number <= last + 3 or (
            line.number == last == 1 and not inner and _is_lazy(lines, at)
        )
        if (
            is_parted
            or line.label  # In a key, `A2:` opens an answer whatever came before.
            or (is_next and (line.number != inner + 1 or not inner or _opens_question(lines, at)))
            or (line.number == 1 and line.asks)
        ):
            openers.append(at)
            last, inner, margin, is_parted = line.number, 0, line.indent, False
        else:
            inner = line.number
    return _under_sections(lines, openers, is_list=True)


def _is_lazy(lines: list[Line], at: int) -> bool:
    """Markdown lets every item be numbered 1."""
    return (
        next(
            (line.number for line in lines[at + 1 : at + 9] if line.number is not None and not line.indent), 1
        )
        != 2
    )


def _opens_question(lines: list[Line], at: int) -> bool:
    return lines[at].asks or any(
        re.match(_FIRST_OPTION, below.masked) or (below.number is None and asks(lines[at].masked))
        for below in lines[at + 1 : at + 2]
    )


def by_bullet(lines: list[Line]) -> list[Item]:
    openers = [
        at
        for at, line in enumerate(lines)
        if line.bullet
        and line.indent < 2
        and not line.role
        and not line.level
        and not re.match(_FIRST_OPTION, line.masked)
    ]
    return _under_sections(lines, openers, is_list=True)


def by_bold(lines: list[Line]) -> list[Item]:
    """Bold lines that ask nothing are the subheadings of an answer."""
    openers = [
        at
        for at, line in enumerate(lines)
        if line.bold and line.asks and not (line.level or line.bullet or line.indent)
    ]
    return _under_sections(lines, openers)


def by_block(lines: list[Line]) -> list[Item]:
    """Each paragraph of several lines, whose first is then the question."""
    openers = [
        at
        for at, (line, below) in enumerate(pairwise(lines))
        if line.gap
        and not (below.gap or below.role or line.role or line.level or line.bullet or line.is_figure)
    ]
    return list(_items(lines, openers, lambda _, at: bool(lines[at].level)))


def by_paragraph(lines: list[Line]) -> list[Item]:
    """A paragraph that asks opens an item; so does one above an option or label that has no item yet."""
    openers: list[int] = []
    floor, paragraph, is_open, is_compact, has_options = 0, 0, False, False, False
    for at, line in enumerate(lines):
        above = lines[at - 1] if at else line
        if line.gap or above.level or above.role is Role.BREAK or above.fold:
            paragraph, is_compact = at, False
        is_option = bool(re.match(_FIRST_OPTION, line.masked)) and not re.match(OPTION, above.masked)
        if line.bullet and not above.bullet and not line.role:  # A list with signs, or an item in bold.
            listed = list(takewhile(lambda other: other.bullet, lines[at : at + 8]))
            is_option = is_option or {other.masked[0] for other in listed} in ({"+", "-"}, {"+", "*"})
            is_option = is_option or any(other.bold and other.masked.endswith("**") for other in listed)
        is_next = is_option and has_options  # Options that mark their own answer leave the item open.
        is_open = is_open and not (above.role in ANSWERS and above.content) and not is_next
        has_options = is_option or (has_options and is_open and not line.asks)
        if line.role is Role.BREAK or (line.level and line.role not in ANSWERS):
            floor, is_open = at + 1, False
        elif line.role in ANSWERS or line.fold or is_option:
            is_repeat = above.role in (*ANSWERS, Role.EXPLANATION) or (
                is_option and openers and not (is_open or is_next) and _explains_options(lines, at)
            )
            if not is_open and floor < at and not is_repeat:
                openers.append(_start_of_stem(lines, floor, at))
            floor, is_open, is_compact = at + 1, bool(is_option), True
        elif line.role or line.indent or line.bullet or line.masked[0] in ">|":
            floor = at + 1 if line.role is Role.EXPLANATION else floor
        elif _opens_paragraph(lines, at, openers):
            start = at if is_compact or above.number is not None or is_title(above.masked) else paragraph
            is_listed = lines[start].bullet or lines[start].role or lines[start].masked[0] in " \t>|"
            if not is_listed and not (above.asks and not line.gap and above.number is None):
                openers.append(start)
            floor, is_open, is_compact = at + 1, True, True
    return _under_sections(lines, sorted({_with_setup(lines, at, openers) for at in range(len(openers))}))


def _explains_options(lines: list[Line], at: int) -> bool:
    """An explanation may list the options again after a colon, but gives them no answer of their own."""
    after = (line for line in lines[at : at + LONGEST_QUESTION] if not re.match(OPTION, line.masked))
    return lines[at - 1].masked.endswith(":") and next(after, lines[at]).role is not Role.ANSWER


def _opens_paragraph(lines: list[Line], at: int, openers: list[int]) -> bool:
    """`Define entropy.` is a question only where one could start, and if text follows it."""
    line, below = lines[at], lines[at + 1 : at + 2]
    if line.asks:
        return not re.match(r"\W*+[a-eA-E][.)] ", line.masked)
    is_between = line.gap and openers[-1:] != [at - 1] and below and not below[0].asks
    return (
        bool(is_between)
        and line.masked.endswith(".")
        and line.masked[0].isalpha()
        and is_command(line.masked)
    )


def _start_of_stem(lines: list[Line], floor: int, end: int) -> int:
    """The nearest paragraph above `end` that asks anywhere in it, or else the nearest that is prose."""
    low = max(floor, end - LONGEST_QUESTION)
    starts = [
        at
        for at in reversed(range(low, end))
        if (lines[at].gap or at == floor or (lines[at - 1].bullet and not lines[at].indent))
        and not (lines[at].is_figure or (lines[at].bullet and lines[at - 1].bullet))
    ]
    stops = [end, *starts]
    asking = (at for at, stop in zip(starts[:12], stops, strict=False) if asks(join_lines(lines[at:stop])))
    return next(asking, starts[0] if starts else end - 1)


def _with_setup(lines: list[Line], index: int, openers: list[int]) -> int:
    """`Let x = 2.` above a question is part of it, unless it could end the answer before."""
    start = openers[index]
    top = start
    while (
        top
        and start - top < 9
        and not (lines[top - 1].role or lines[top - 1].level)
        and re.match(_SETUP, lines[top - 1].masked)
    ):
        top -= 1
    is_free = not top or lines[top - 1].level or lines[top - 1].fold or lines[top - 1].role is Role.BREAK
    return top if (is_free or not index) and (not index or top > openers[index - 1]) else start
