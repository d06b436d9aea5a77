"""A question that ends in the tag `#flashcard`, with its answer below."""

import re
from collections.abc import Iterator

from cardwright.model import Kind
from cardwright.read.directives import TAG
from cardwright.read.document import BULLET, Block, Document, RawCard, RunOn
from cardwright.read.names import split_tags
from cardwright.read.text import dedent


def find(doc: Document) -> Iterator[RawCard]:
    marker = rf"(?<!\S)(?i:{doc.markers.pattern('flashcard')}(?P<reverse>[-/]reversed?)?)(?!\S)"
    tag = re.compile(rf"{marker}(?P<tags>(?:[ \t]++{TAG})*+)(?P<rest>.*+)")
    blocks = doc.blocks()
    for index, block in enumerate(blocks):
        tags = [
            found for found in tag.finditer(doc.masked, block.start, block.end) if _marks_card(doc, found)
        ]
        start = block.start
        for found, next_found in zip(tags, [*tags[1:], None], strict=False):
            end = doc.masked.rfind("\n", 0, next_found.start()) if next_found else block.end
            written = doc.masked[start : found.start()]
            if not re.sub(TAG, "", written).strip():
                break
            if not next_found and not _has_words(doc.masked[found.start("rest") : end]):
                end = _end_of_answer(doc, block, blocks[index + 1 : index + 2], tag)
            question = doc.ask(start, found.start())
            if bullet := re.fullmatch(rf"{BULLET}(.*+)", question):
                question = bullet[1]
                if nested := re.compile(r"(?:\n[ \t].*+)++(?=\n[-*+] )").match(doc.masked, found.end(), end):
                    end = nested.end()
            answer = dedent(doc.text[found.start("rest") : end])
            kind = Kind.TWO_WAY if found["reverse"] else Kind.BASIC
            run_on = RunOn.ALL if block.level and not next_found else RunOn.TO_END_MARK
            yield RawCard(start, end, question, answer, run_on, kind, split_tags(found["tags"]))
            start = doc.masked.rfind("\n", 0, next_found.start()) + 1 if next_found else end


def _has_words(masked: str) -> bool:
    return bool(re.search(r"[^\s\x04\x07]", masked))


def _marks_card(doc: Document, found: re.Match[str]) -> bool:
    """Not in a `tags:` line, nor in the middle of a sentence."""
    before = doc.masked[doc.masked.rfind("\n", 0, found.start()) + 1 : found.start()]
    if re.match(r"(?i)\W*+(?:tags?|type|status)\**+:", before):
        return False
    return not _has_words(found["rest"]) or before.rstrip().endswith(("?", ":"))


def _end_of_answer(doc: Document, block: Block, after: list[Block], tag: re.Pattern[str]) -> int:
    """A blank line may part the answer from its question."""
    for answer in after:
        if answer.follows and not answer.level and not tag.search(doc.masked, answer.start, answer.end):
            return answer.end
    return block.end
