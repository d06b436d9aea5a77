"""Text that looks like cards, and that nothing has read."""

import re
from collections import Counter
from itertools import pairwise

from cardwright.read.document import Document
from cardwright.read.labels import Role
from cardwright.read.lines import Line

_SEPARATOR = r"(?<=[\w?.)\"])(?: ?[^\w\s.?!()\"'*`\x00-\x07]{1,3}+ ?|\t)(?=[\w\"(])"


def suspect_rest(doc: Document, lines: list[Line]) -> None:
    """A labelled answer is suspect. So is a file with no cards, if it is named for them or asks a lot."""
    text = [line for line in lines if line.role is not Role.BREAK]
    answers = [line for line in text if line.role is Role.ANSWER and line.mark and not line.is_weak]
    answers = [line for line in answers if line.label not in ("a", "back")]
    asking = [
        line
        for line in text
        if line.asks or line.role is Role.QUESTION or (line.number and "___" in line.masked)
    ]
    if answers and (doc.raw_cards or (len(answers) > 2 and not doc.is_manual)):
        remedy = "start its question with `Q:` or a number, like the others"
        doc.suspects.append((answers[0].start, f"no question was read for this answer; {remedy}"))
    is_named = doc.is_named_for_cards or doc.is_named(r"(?i)\b(?:quiz|mcqs?)\b")
    if doc.raw_cards or doc.id_comments or doc.diagnostics or doc.is_manual or len(text) < 3:
        return
    # A checklist asks one thing after another, with nothing between that could be an answer.
    answered = sum(line.asks and not (below.asks or below.level) for line, below in pairwise(text))
    if not (
        (is_named and len(asking) > (0 if doc.is_named_for_cards else 1))
        or answered > max(4, len(text) / 4)
        or len(asking) == len(text)
    ):
        asking = []
    marks = Counter(mark for line in text[:200] for mark in set(re.findall(_SEPARATOR, line.masked[:300])))
    mark = max(sorted(marks), key=marks.__getitem__, default="")
    is_regular = not doc.source.is_markdown and marks[mark] > 0.8 * len(text[:200])
    if is_regular and (is_named or asking):
        doc.suspect(text[0].start, "lines like this one", "separator", mark)
    elif asking:
        line = asking[0]
        syntax = "heading" if line.level else "list" if line.bullet or line.number else "paragraph"
        doc.suspect(line.start, "questions like this one, if they have answers,", "syntax", syntax)
    elif doc.is_named_for_cards and not doc.source.is_markdown:
        doc.suspect(text[0].start, "lines like this one", "separator", "\n")
