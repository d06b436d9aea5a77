"""A lone `?` or `??` line between a question and its answer, as in obsidian-spaced-repetition."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from cardwright.model import Kind
from cardwright.read.document import Document, RawCard, RunOn
from cardwright.read.syntaxes.inline import card_lines
from cardwright.read.text import dedent, unquote
from cardwright.read.wording import without_label


def find(doc: Document) -> Iterator[RawCard]:
    words = doc.markers.pattern("line-separator", "two-way-line-separator")
    separator = re.compile(rf"\n((?:[ \t]*+>)*+(?: {{0,3}}|\t))({words})(?=\n)")
    if not separator.search(doc.masked):
        return
    blocks, done = doc.blocks(), 0
    one_liners = [line.span() for line in card_lines(doc)] if doc.has_evidence else []
    for index, block in enumerate(blocks):
        lines = list(separator.finditer(doc.masked, block.start - 1, block.end + 1))
        for line, next_line in zip(lines, [*lines[1:], None], strict=False):
            start, end = max(block.start, done + 1), block.end
            if line.start() < block.start and block.follows and blocks[index - 1].start > done:
                start = blocks[index - 1].start
            if next_line:
                end = max(doc.masked.rfind("\n", line.end(), next_line.start()), line.end())
            elif end == line.end() and _answers(doc, index + 1, separator):
                end = blocks[index + 1].end
            start, end = _between_one_liners(one_liners, line, start, end)
            question, answer = doc.ask(start, line.start()), doc.text[line.end() : end]
            if depth := line[1].count(">"):
                question = re.sub(r"^\n\[!.*+", "", unquote(f"\n{question}", depth)).strip()
                answer = unquote(answer, depth)
            kind = Kind.TWO_WAY if line[2] in doc.markers["two-way-line-separator"] else Kind.BASIC
            yield RawCard(
                start, end, without_label(question), without_label(dedent(answer)), RunOn.TO_END_MARK, kind
            )
            done = end


def _between_one_liners(
    one_liners: list[tuple[int, int]], line: re.Match[str], start: int, end: int
) -> tuple[int, int]:
    """`a::b` lines beside a card are cards of their own, unless they touch its `?`."""
    below = bisect_left(one_liners, (line.end() + 1,))
    if below < len(one_liners):
        end = min(end, one_liners[below][0])
    for _, above in one_liners[max(below - 3, 0) : below]:
        if above < line.start():
            start = max(start, above + 1)
    return start, end


def _answers(doc: Document, index: int, separator: re.Pattern[str]) -> bool:
    """Whether the block is an answer that a blank line parts from its `?`, and not the next question."""
    blocks = doc.blocks()
    if index == len(blocks) or blocks[index].level or not blocks[index].follows:
        return False
    block = blocks[index]
    next_start = blocks[index + 1].start - 1 if index + 1 < len(blocks) else block.end
    return not (
        separator.search(doc.masked, block.start - 1, block.end + 1)
        or separator.match(doc.masked, next_start)
    )
