"""What was left open, and what looks like a card but was taken by no syntax."""

import re
from bisect import bisect_right

from cardwright.markup.cloze import OPENER
from cardwright.markup.spans import SpanKind, mask
from cardwright.model import Severity
from cardwright.read.note import Draft, Note
from cardwright.read.sides import NUMBERS_FENCE

_CARD_MARKER = r"\n[ \t>]*+(?:[QC]:\s|\[!question\]|START\n|\?\??\n|<!--ID)|#flashcard|\{\{c\d"
# A lone dollar is money or a shell variable, unless TeX follows it.
_OPEN_MATH = r"""(?x) \$(?<![\\$]\$)(?:
        \$(?![\s$]*+[\w)]*+[.,]?\ [a-z]{2})(?!\$)
      | \d++\^ | (?![\d\s])[^$\n\\^]{0,40}+(?:\\[a-zA-Z]{2}|\^) | [a-z](?:_|\ ?[=+<>]) )
    | \\(?<!\\\\)(?: \( | \[(?![^\n\\]*+\\\]) | begin\{(?:equation|align|gather) )"""
_LOOKALIKES = (
    ("a:", r"(?:\n|\?)\n\**+(A):\**+\s(?!.*+\n++B:)", "this answer has no question; put `Q:` before one"),
    ("q:", r"\n\**+(Q):\s", "this question has no answer, so it is left out; write one"),
    (
        "front",
        r"\n\**+(Front)\**+:.*+\n++\**+Back\**+:",
        'this is not read as a card; set `question = "Front"` and `answer = "Back"` under `[markers]`',
    ),
    ("[!", r"(\[!(?i:question)\])", "this callout is not read as a card; start its line with `> `"),
)


def report_faults(note: Note) -> None:
    drafts = sorted(draft for draft, _ in note.drafts) if _has_signs(note) else []
    if SpanKind.FENCE in note.scanned:
        _report_fences(note, drafts)
    if "{{" in note.text:
        _report_failed_blanks(note)
    if drafts:
        for offset, message in open_math(note.scanned) + _open_comments(note.scanned):
            if _is_in(drafts, offset):
                note.report(offset, message)
    lowered = note.lowered()
    for sign, pattern, message in _LOOKALIKES:
        if sign in lowered and (note.drafts or note.has_evidence or sign != "a:"):
            for found in re.finditer(pattern, note.masked):
                note.report(found.start(1), message)
    if note.drafts and ("<details" in lowered or ":::" in lowered or "[!" in lowered):
        _report_lone_answers(note)
    if not note.drafts and not note.diagnostics and not note.records and (note.decks or note.tagged):
        remedy = "if it has some, name their syntax or markers in cardwright.toml"
        note.report(0, f"this file is marked for flashcards, but gives none; {remedy}")


def _report_lone_answers(note: Note) -> None:
    from cardwright.read.reveals import find_reveals
    from cardwright.read.wording import is_answer_label

    for reveal in find_reveals(note):
        if reveal.has_label and is_answer_label(reveal.label):
            note.report(reveal.start, "this answer has no question above it, so it is left out; write one")


def _has_signs(note: Note) -> bool:
    return any(sign in note.scanned for sign in ("$", "\\", "<", SpanKind.FENCE))


def _is_in(drafts: list[Draft], offset: int) -> bool:
    index = bisect_right(drafts, (offset + 1,))
    return bool(index) and offset < drafts[index - 1].end


def open_math(masked: str) -> list[tuple[int, str]]:
    message = r"this math is never closed, so it shows as typed; close it, or write \$ for a dollar sign"
    return [(found.start(), message) for found in re.finditer(_OPEN_MATH, masked)]


def _open_comments(masked: str) -> list[tuple[int, str]]:
    message = "this comment is never closed, so it shows on the card; end it with -->"
    return [(found.start(), message) for found in re.finditer("<!--", masked)]


def report_open_math_in_cells(note: Note) -> None:
    for draft, _ in note.drafts:
        for side in (draft.question, draft.answer):
            for _, message in open_math(mask(side)) if "$" in side or "\\" in side else ():
                note.report(draft.start, message)


def _report_fences(note: Note, drafts: list[Draft]) -> None:
    """An open fence is an error where it hides cards, or the rest of one."""
    for fence in re.finditer(f"{SpanKind.FENCE}++", note.scanned):
        start, written = fence.start(), note.text[fence.start() : fence.end()].rstrip()
        marks = written[: len(written) - len(written.lstrip(written[0]))]
        is_closed = "\n" in written and written.rpartition("\n")[2].lstrip(" \t>").startswith(marks)
        # It has taken the end of a later fence for its own if it holds that one's opening.
        is_overrun = is_closed and re.search(rf"\n[ \t>]*+(?:A: )?{marks[:99]}\w", written)
        if not is_closed or is_overrun:
            hides_cards, is_in_card = re.search(_CARD_MARKER, written), _is_in(drafts, start)
            if (hides_cards and is_in_card) if is_overrun else (hides_cards or is_in_card):
                message = f"this code fence is never closed; end it with a line of {marks[:9]}"
                note.report(start, message, Severity.ERROR)
        elif not note.drafts and len(written) == len(note.text.strip()) and re.search(_CARD_MARKER, written):
            note.report(
                start, "the cards here are inside a code fence, so they are not read; remove the fence"
            )
        elif note.masked[start] == SpanKind.FENCE and re.match(NUMBERS_FENCE, written):
            note.report(start, "this `numbers` block belongs to no card; put it right under one")


def _report_failed_blanks(note: Note) -> None:
    for typo in re.finditer(r"\{\{[cC]\d++(?::(?!:)|;)", note.scanned):
        note.report(typo.start(), "a blank needs two colons after its number, as in {{c1::text}}")
    for opener in OPENER.finditer(note.text):
        if note.scanned[opener.start()] == SpanKind.MATH:
            remedy = "end the math before it, as in $E =$ {{c1::$mc^2$}}"
            note.report(opener.start(), f"a blank inside math hides nothing; {remedy}")
