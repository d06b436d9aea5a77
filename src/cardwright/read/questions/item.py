"""One question of a sheet, with the lines that belong to it."""

import re

from cardwright.read.document import heading_title
from cardwright.read.labels import Role, without_label
from cardwright.read.lines import Line, join_lines
from cardwright.read.options import KEY_IN_STEM, MARKED_OPTION, OPTION, Options, find_options
from cardwright.read.text import dedent, outdent, unquote

ANSWERS = (Role.ANSWER, Role.KEY)
LONGEST_QUESTION = 60
"""In lines, options included."""
_POINTS_BELOW = r"(?i)\b(?:(?:this|following) (?:code|snippet|program|function|figure|image)|below|output)\b"


class Item:
    """The lines from `first` to `end`: a stem, perhaps options, and perhaps an answer."""

    def __init__(self, lines: list[Line], first: int, end: int) -> None:
        self.first, self.end, self.opener = first, end, lines[first]
        self.lines = lines[first:end]
        self.closer = lines[end].masked.strip()[:1] if end < len(lines) else ""
        """The first character of what ends the item."""
        marks = [at for at, line in enumerate(self.lines) if at and (line.role in ANSWERS or line.fold)]
        self.marks = marks and ([at for at in marks if self.lines[at].role in ANSWERS] or marks[:1])
        """Which of the lines open an answer."""
        self.label = self.lines[self.marks[0]] if self.marks else None
        self.question_lines = self.lines[: self.marks[0]] if self.marks else self.lines
        is_short = len(self.question_lines) < 3 and not (
            self.marks and re.search(r"\) |B[.)、]", self.question_lines[-1].masked)
        )
        self.runs = [] if is_short else self._find_runs()
        """Each run of lines that could be options."""
        self.options = self._find_options() if self.runs else None
        self.stem = (
            1 if len(self.lines) < 3 and self.opener.asks and self.lines[-1].gap else self._find_stem()
        )
        """How many lines the question has, if no label or option says where it ends."""
        self.asks = self.opener.asks or self._stem_asks()

    def _find_stem(self) -> int:
        lines = self.lines
        first = int(not self.opener.content.strip() and len(lines) > 1)
        last = first if lines[first].level else self._end_of_sentence(first)
        if re.search(_POINTS_BELOW, lines[last].masked[-200:]):
            while (
                last + 2 < len(lines)
                and lines[last + 1].is_figure
                and not lines[last + 1].masked.startswith("|")
            ):
                last += 1
        return last + 1

    def _end_of_sentence(self, first: int) -> int:
        lines = self.lines
        end = next(
            (at for at in range(first + 1, len(lines)) if lines[at].gap or _is_listed(lines[at])), len(lines)
        )
        last = next((at for at in range(first, end) if lines[at].asks), first)
        last = first if lines[first].bold and lines[first].masked.endswith("**") else last
        while last + 1 < end and lines[last + 1].asks:
            last += 1
        return last

    def _stem_asks(self) -> bool:
        stem = self.lines[: self.stem]
        return any(
            line.asks or re.search(r"[?？][*_]* [A-Z(]|(?<!_)___++(?!$)|\w ___", line.masked) for line in stem
        ) or (self.opener.role is Role.QUESTION and not self.opener.is_weak and bool(self.opener.content))

    def _find_runs(self) -> list[Options]:
        masked = "\n".join([line.masked for line in self.question_lines[1:LONGEST_QUESTION]])
        if not re.search(OPTION if self.marks else MARKED_OPTION, masked):
            return []
        return find_options(self._under_stem())

    def _under_stem(self) -> str:
        """The first line could pass for an option, so only a key that it holds is kept of it."""
        return self._text(self.question_lines, "?" + "".join(re.findall(KEY_IN_STEM, self.opener.masked)))

    def _find_options(self) -> Options | None:
        """Those that follow the stem closely and are lettered or marked."""
        for run in self.runs[:3]:
            if run.are_lettered or run.are_boxes or run.marked("tick", "bold"):
                above = self._under_stem()[: run.start]
                return run if self.label or len(re.sub(r"(?s)```.*?```", "", above)) < 600 else None
        return None

    @property
    def is_direct(self) -> bool:
        """Little prose stands between the question and its label, so that prose is not the answer."""
        between = self.question_lines[self.stem :]
        prose = [
            line for line in between if not (line.is_figure or line.asks or re.match(OPTION, line.masked))
        ]
        return not self.asks or sum(len(line.text) for line in prose) < 150

    def after_options(self) -> str:
        return self._under_stem()[self.options.end :].strip() if self.options else ""

    @property
    def holds_items(self) -> bool:
        """It is a section of several questions rather than one."""
        if len(self.lines) < 3:
            return False
        start = self.stem if self.opener.content.strip() else self.stem + 1
        if any(line.role is Role.QUESTION and not line.is_weak for line in self.question_lines[start:]):
            return not self.opener.asks and self.opener.role is not Role.QUESTION
        is_title = self.opener.level and not (self.opener.asks or self.opener.role or self.opener.number)
        if is_title and (self.marks or self.options) and any(line.level for line in self.question_lines[1:]):
            return True
        # An answer in prose, and then another question, which the label or the options belong to.
        later = (
            [line for line in self.question_lines[start:] if not line.is_figure] if self.opener.asks else []
        )
        is_answered = later and not (later[0].asks or later[0].role or re.match(OPTION, later[0].masked))
        if is_answered and (self.marks or self.options) and any(line.asks and line.gap for line in later[1:]):
            return self.opener.level > 0 and self.opener.number is None and not self.options
        between = self.lines[self.marks[0] : self.marks[-1]] if self.marks else []
        is_sheet = (
            self.opener.level and len(self.marks) > 1 and all(self.lines[at - 1].number for at in self.marks)
        )
        return (
            bool(is_sheet)
            or any(line.asks or line.role is Role.QUESTION for line in between)
            or sum(run.are_lettered or bool(run.marked("box")) for run in self.runs)
            > 1 + (self.opener.role is Role.QUESTION)
        )

    def sides(self, by_label: bool, keeps_number: bool) -> tuple[str, str]:
        """Without `by_label`, all that follows the stem is the answer."""
        middle = self.marks[0] if by_label and self.marks else self.stem
        question, answer = self.question(middle, keeps_number), self.lines[middle:]
        if not answer:
            return question, ""
        if answer[0].fold:
            return question, without_label("\n\n".join(line.content for line in answer if line.fold))
        if answer[0].role in ANSWERS:
            # `Answer 4` under a question with another number names an option.
            number = answer[0].number if self.runs and answer[0].number != self.opener.number else None
            content = answer[0].content
            text = join_lines(
                answer, f"{number}. {content}".strip() if number and answer[0].mark != ":" else content
            )
            is_quoted = answer[0].masked.lstrip().startswith(">")
            return question, dedent(unquote(text) if is_quoted else outdent(text, answer[0].indent))
        return question, dedent(f"\n{join_lines(answer)}")

    def question(self, end: int, keeps_number: bool = False) -> str:
        lines = [line for line in self.lines[:end] if line.role is not Role.BREAK]
        while len(lines) > 1 and not lines[0].content.strip():
            lines = lines[1:]
        first = lines[0]
        is_whole = not first.role and (keeps_number or first.number is None)
        text = first.text[first.lead :] if is_whole else first.content
        if is_whole and first.level:
            text = heading_title(text)
        elif first is not self.opener and not first.role:
            text = first.text
        return self._text(lines, text.removesuffix("\\") if len(lines) == 1 else text).strip()

    def _text(self, lines: list[Line], first: str) -> str:
        if len(lines) == 1:
            return first
        indents = [line.indent for line in lines[1:] if line.indent or re.match(OPTION, line.masked)]
        is_nested = self.opener.bullet or self.opener.number is not None or self.opener.role
        return outdent(join_lines(lines, first), min(indents, default=0) if is_nested else 0)


def _is_listed(line: Line) -> bool:
    return line.bullet or line.number is not None or bool(line.role) or line.is_figure
