"""Where a card with no closing marker ends."""

import re

from cardwright.markup.spans import SpanKind
from cardwright.model import Kind
from cardwright.read.note import LINE, RECORD, Draft, Note, Reach
from cardwright.read.sides import NUMBERS_FENCE
from cardwright.read.text import dedent

# An `A:` line here lacks its `Q:`, and is no part of the answer above.
_TAIL = rf"(?:\n{LINE}(?!(?:.*\?\n|(?<=\n\n))A:\s(?!.*+\nB:)|Q:\s|(?<=\n\n)\**+Q\d*+[.)]\**+ ).*+)*+"


def run_on(note: Note) -> None:
    """Runs each open-ended card on over the paragraphs that no other syntax has taken."""
    ends = {index: _end_of(note, draft) for index, (draft, _) in enumerate(note.drafts) if draft.reach}
    _lengthen(note, ends)


def attach_numbers(note: Note) -> None:
    """A `numbers` block right under a card belongs to it, whatever the syntax."""
    if SpanKind.FENCE in note.masked:
        fence, numbers = re.compile(rf"[\s{RECORD}]*+({SpanKind.FENCE}++)"), re.compile(NUMBERS_FENCE)
        below = {index: fence.match(note.masked, draft.end) for index, (draft, _) in enumerate(note.drafts)}
        _lengthen(
            note,
            {
                at: found.end()
                for at, found in below.items()
                if found and numbers.match(note.text, found.start(1))
            },
        )


def _end_of(note: Note, draft: Draft) -> int:
    found = re.compile(_TAIL).match(note.masked, draft.end)
    if not found or note.scanned[draft.end - 1] == RECORD:
        return draft.end
    tail = found[0]
    if (tag := re.search("</?details", tail)) and (
        "/" in tag[0] or tail.count("<details") != tail.count("</details")
    ):
        tail = tail[: tag.start()]
    if draft.reach is Reach.INDENTED:
        tail = re.split(r"\n(?=\S)", tail, maxsplit=1)[0]
    elif draft.reach is not Reach.ALL and not note.text.startswith(("\n+++\n", "\n<!--ID"), found.end()):
        announced = re.match(r"\n*+(?:.++\n?)*+", tail) if note.scanned[draft.end - 1] == ":" else None
        tail = announced[0] if announced else ""
    return draft.end + len(tail.rstrip())


def _lengthen(note: Note, ends: dict[int, int]) -> None:
    added = []
    for index, end in ends.items():
        draft, syntax = note.drafts[index]
        if more := note.text[draft.end : end]:
            if draft.kind is Kind.CLOZE:
                longer = draft._replace(end=end, question=draft.question + more)
            else:
                longer = draft._replace(end=end, answer=dedent(draft.answer + more))
            note.drafts[index] = (longer, syntax)
            added.append((draft.end, end))
    note.hide(added)
