"""A question that ends in the tag `#flashcard`, with its answer below."""

import re
from collections.abc import Iterator

from cardwright.model import Kind
from cardwright.read.directives import TAG
from cardwright.read.names import split_tags
from cardwright.read.note import BULLET, Block, Draft, Note, Reach
from cardwright.read.text import dedent


def find(note: Note) -> Iterator[Draft]:
    marker = rf"(?<!\S)(?i:{note.markers.pattern('flashcard')}(?P<reverse>[-/]reversed?)?)(?!\S)"
    tag = re.compile(rf"{marker}(?P<tags>(?:[ \t]++{TAG})*+)(?P<rest>.*+)")
    blocks = note.blocks()
    for index, block in enumerate(blocks):
        tags = [
            found for found in tag.finditer(note.masked, block.start, block.end) if _marks_card(note, found)
        ]
        start = block.start
        for found, next_found in zip(tags, [*tags[1:], None], strict=False):
            end = note.masked.rfind("\n", 0, next_found.start()) if next_found else block.end
            written = note.masked[start : found.start()]
            if not re.sub(TAG, "", written).strip():
                break
            if not next_found and not _has_words(note.masked[found.start("rest") : end]):
                end = _end_of_answer(note, block, blocks[index + 1 : index + 2], tag)
            question = note.ask(start, found.start())
            if bullet := re.fullmatch(rf"{BULLET}(.*+)", question):
                question = bullet[1]
                if nested := re.compile(r"(?:\n[ \t].*+)++(?=\n[-*+] )").match(note.masked, found.end(), end):
                    end = nested.end()
            answer = dedent(note.text[found.start("rest") : end])
            kind = Kind.TWO_WAY if found["reverse"] else Kind.BASIC
            reach = Reach.ALL if block.level and not next_found else Reach.TO_END_MARK
            yield Draft(start, end, question, answer, reach, kind, split_tags(found["tags"]))
            start = note.masked.rfind("\n", 0, next_found.start()) + 1 if next_found else end


def _has_words(masked: str) -> bool:
    return bool(re.search(r"[^\s\x04\x07]", masked))


def _marks_card(note: Note, found: re.Match[str]) -> bool:
    """Not in a `tags:` line, nor in the middle of a sentence."""
    before = note.masked[note.masked.rfind("\n", 0, found.start()) + 1 : found.start()]
    if re.match(r"(?i)\W*+(?:tags?|type|status)\**+:", before):
        return False
    return not _has_words(found["rest"]) or before.rstrip().endswith(("?", ":"))


def _end_of_answer(note: Note, block: Block, after: list[Block], tag: re.Pattern[str]) -> int:
    """A blank line may part the answer from its question."""
    for answer in after:
        if answer.follows and not answer.level and not tag.search(note.masked, answer.start, answer.end):
            return answer.end
    return block.end
