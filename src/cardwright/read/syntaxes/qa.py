"""`Q:` and `A:` lines, and hashcards' `C:` lines with their [blanks]."""

import re
from collections.abc import Iterator

from cardwright.markup.spans import SpanKind
from cardwright.model import Kind
from cardwright.read.note import BULLET, HEADING, LINE, STOP, Draft, Note, Reach, Section
from cardwright.read.text import dedent, outdent, unquote

_LEAD = rf"[ \t>]*+(?:{BULLET}|{HEADING})?+"
_COLON = r"(?:\ ?\d{1,3})?(?:\*\*)?\ ?[:：](?![:\\/])"
_OPTION = r"(?!.*+\n[-\ ]*+B:)"
"""Fails on the first of a question's options `A:`, `B:`, `C:`."""
_CHOICES_OR_BLOCK = rf"(?:\n++(?:[ \t>]*+{BULLET}\[[ xX]\].*+|[{SpanKind.FENCE}{SpanKind.MATH}]++(?=\n)))*+"
_OTHER_ANSWER = r"\n[ \t]*+(?:\?\??\n|<details|> ?\[!)"


def _pattern(note: Note, strict: bool) -> re.Pattern[str]:
    """A small `q:`, `a:` or `c:` often defines a symbol, so it is a marker only where it must be one."""
    question, answer, cloze = (note.markers.pattern(key) for key in ("question", "answer", "cloze"))
    asks = rf"(?:{question}|(?i:{question})(?=.*+(?:(?<=\?)|\n++[ \t]*+(?i:{answer}):))){_COLON}"
    answers = rf"{answer}{_COLON}{_OPTION}" if strict else rf"(?i:{answer}){_COLON}"
    hides = rf"(?i:{cloze}){_COLON}"
    return re.compile(
        rf"""\n(?P<lead>{_LEAD})(?P<bold>\*\*)?(?:{asks}|(?P<cloze>{hides}))
        (?P<question>.*+(?:\n(?!{STOP}|{_LEAD}\**+(?:{asks}|{answers})|(?<=\n\n){hides}|(?(cloze){hides}|(?!))).*+)*+)
        (?:\n(?P<answer_lead>{_LEAD}\**+){answers}
          (?P<answer>.*+(?:\n{LINE}(?!{_LEAD}\**+{asks}|{cloze}:[^\n\[]*+\[).++)*+))?
        (?=(?P<last>\n++(?:{question}:|\Z))?)""",
        re.VERBOSE,
    )


def find(note: Note) -> Iterator[Draft]:
    text, masked = note.text, note.masked
    search, offset = _pattern(note, strict=True).search, 0
    while found := search(masked, offset):
        lead, bold, cloze, _, answer_lead, answer, last = found.groups()
        if lead or bold or cloze or answer_lead or answer is None:
            draft = _unusual(note, found)
            offset = draft.end if draft else found.end("lead")
            if draft:
                yield draft
        else:
            offset = found.end()
            yield Draft(
                found.start() + 1,
                offset,
                dedent(text[found.start(4) : found.end(4)]),
                dedent(text[found.start(6) : offset]),
                Reach.NONE if last else Reach.ALL,
            )


def _unusual(note: Note, found: re.Match[str]) -> Draft | None:
    if found["cloze"]:
        return _cloze(note, found)
    if found["answer"] is None:
        found = _pattern(note, strict=False).match(note.masked, found.start()) or found
    start, lead = found.start() + 1, found["lead"]
    if "#" in lead:
        note.sections.append(Section(start, lead.count("#"), ""))
    if found["answer"] is None:
        return _without_answer_line(note, found)
    question = _side(note.text[found.start("question") : found.end("question")], lead + (found["bold"] or ""))
    end = found.end()
    if ">" in lead:
        end = _end_of(r".*+(?:\n[ \t]*+>.*+)*+", note, found.start("answer"), end)
    answer = _side(note.text[found.start("answer") : end], found["answer_lead"])
    return Draft(start, end, question, answer, Reach.NONE if ">" in lead else Reach.ALL)


def _side(text: str, lead: str) -> str:
    """`lead` is what stands before the side's marker: a quote, a bullet, or the start of bold type."""
    if lead.endswith("*"):
        text = text.replace("**", "", 1) if "**" in text.partition("\n")[0] else text
    if ">" in lead:
        return dedent(unquote(text, lead.count(">")))
    return dedent(outdent(text, 0 if "#" in lead else len(lead.rstrip("*"))))


def _end_of(pattern: str, note: Note, start: int, end: int) -> int:
    found = re.compile(pattern).match(note.masked, start, end + 1)
    return min(found.end(), end) if found else start


def _without_answer_line(note: Note, found: re.Match[str]) -> Draft | None:
    """The answer may be on the question's line or under its heading; choices and clozes need none."""
    start, lead = found.start("question"), found["lead"] + (found["bold"] or "")
    line_end = note.masked.index("\n", start)
    if "#" in lead:
        question = _side(note.text[start:line_end], lead)
        return Draft(found.start() + 1, line_end, question, "", Reach.ALL)
    end = _end_of(rf".*+(?:\n.++)*+{_CHOICES_OR_BLOCK}", note, start, found.end())
    marker = re.compile(rf"(?<=[?.\t]) ?(\**+){note.markers.pattern('answer')}{_COLON}")
    if answer := marker.search(note.masked, start, line_end):
        sides = (
            _side(note.text[start : answer.start()], lead),
            _side(note.text[answer.end() : end], answer[1]),
        )
        return Draft(found.start() + 1, end, *sides, Reach.ALL)
    if re.search(_OTHER_ANSWER, note.masked[start : _end_of(r"\s*+.*+\n?", note, end, found.end()) + 1]):
        return None
    return Draft(found.start() + 1, end, _side(note.text[start:end], lead))


def _cloze(note: Note, found: re.Match[str]) -> Draft | None:
    """`C:` also starts drive names, options and definitions: without a blank it is no card."""
    from cardwright.read.blanks import BRACKETS, convert_blanks, has_blanks

    start, body = found.start("question"), found["question"]
    first_paragraph = _end_of(r"\s*+.*+(?:\n.++)*+", note, start, found.end("question"))
    opens_paragraph = note.masked[found.start() - 1] in "\n\x06" or not found.start()
    if not has_blanks(BRACKETS, body) and "{{" not in body:
        is_meant = opens_paragraph and found["cloze"][0].isupper() and not found["lead"]
        if is_meant and (note.has_evidence or "\nQ:" in note.scanned):
            fault = "this cloze has no blank, so it is left out; put the hidden text in [brackets]"
            return Draft(found.start() + 1, first_paragraph, "", fault=fault)
        return None
    if not opens_paragraph and (found["lead"] or note.masked.rfind("\nB:", max(start - 300, 0), start) >= 0):
        return None
    end = max(first_paragraph, _end_of(r"(?s).*\][^\n]*+(?:\n[^\n]++)*+", note, start, found.end("question")))
    question = _side(note.text[start:end], found["lead"] + (found["bold"] or ""))
    question = question if "{{c" in body else convert_blanks(BRACKETS, question)
    if found["answer"] is None:
        return Draft(found.start() + 1, end, question, "", Reach.ALL, Kind.CLOZE)
    extra = _side(note.text[found.start("answer") : found.end()], found["answer_lead"])
    return Draft(found.start() + 1, found.end(), question, extra, kind=Kind.CLOZE)
