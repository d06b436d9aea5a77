"""Text that a reader unfolds: `<details>`, a Quarto `:::` block, an answer callout or section."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cardwright.read.note import HEADING, LINE, TAKEN, Note, heading_title
from cardwright.read.text import dedent, unquote


class Reveal(NamedTuple):
    start: int
    end: int
    label: str
    body: str
    is_details: bool = False
    is_closed: bool = True
    has_label: bool = True
    """A `<details>` with no summary passes for an answer, but manuals fold their asides so too."""


def find_reveals(note: Note) -> list[Reveal]:
    """In order of their start; one may hold others."""
    return sorted([*_details(note), *_divs(note), *_callouts(note), *_sections(note)])


def _details(note: Note) -> Iterator[Reveal]:
    """The outermost ones, unless they only group others."""
    summary = re.compile(r"(?is)\s*+<summary\b[^<>]*+>((?:(?!</?summary|</?details).)*+)</summary>")
    opened: list[re.Match[str]] = []
    inner: list[tuple[re.Match[str], re.Match[str]]] = []
    for tag in re.finditer(r"(?i)<(/?)details\b[^<>]*+>", note.masked):
        if not tag[1]:
            opened.append(tag)
        elif opened and (opening := opened.pop()) and len(opened) < 2:
            inner.append((opening, tag))
    for opening, closing in [*inner, *((tag, tag) for tag in opened[:100])]:
        found = summary.match(note.masked, opening.end())
        body_start = found.end() if found else opening.end()
        if TAKEN not in note.masked[body_start : closing.start()]:
            label = note.text[found.start(1) : found.end(1)] if found else "Answer"
            body = _unwrap(note.text[body_start : closing.start()])
            is_closed = opening is not closing
            yield Reveal(opening.start(), closing.end(), _unwrap(label), body, True, is_closed, bool(found))


def _unwrap(html: str) -> str:
    """Drops the tags that only dress up the whole of a summary or a body."""
    text = re.sub(r"^\s*+<br ?/?>", "", html)
    for _ in range(3):
        found = re.fullmatch(r"(?is)\s*+<(b|strong|i|em|p|h\d|div|blockquote)>(.*)</\1>\s*+", text)
        if not found or f"</{found[1]}>" in found[2]:
            break
        text = found[2]
    return dedent(text)


def _divs(note: Note) -> Iterator[Reveal]:
    div = rf"""(?x) \n:::++[ \t]*+(?P<attributes>[{{\w].*+) (?:\n++(?P<heading>{HEADING}.*+))?
        (?P<body>(?:\n(?!:::).*+)*+) \n:::++(?=\n)"""
    for found in re.finditer(div, note.masked):
        named = re.search(r"""title=["']([^"']*+)|\b(solution|answers?)\b""", found["attributes"])
        label = heading_title(found["heading"]) if found["heading"] else named and (named[1] or named[2])
        if label and TAKEN not in found["body"]:
            body = dedent(note.text[found.start("body") : found.end("body")])
            yield Reveal(found.start() + 1, found.end(), label, body)


def _sections(note: Note) -> Iterator[Reveal]:
    """An `Answer` heading, or a `**Solution.**` line, that comes next after a `Question 1` heading."""
    run_in = r"[*_]*+(?i:solution)[*_]*+[.:][*_]*+"
    pair = rf"""(?x) \n{HEADING}(?i:question|exercise|problem\ \d)[\ \d.:]*+(?:\n(?!{run_in}){LINE}.*+)++
        \n(?P<heading>{HEADING}(?i:answer|solution)[\ \d.:]*+(?=\n)|{run_in})(?P<body>.*+(?:\n{LINE}.*+)*+)"""
    for found in re.finditer(pair, note.masked):
        end = found.start("body") + len(found["body"].rstrip())
        yield Reveal(found.start("heading"), end, "Answer", dedent(note.text[found.start("body") : end]))


def _callouts(note: Note) -> Iterator[Reveal]:
    for found in re.finditer(r"\n>[ \t]*+\[!([\w-]++)\]([-+]?)(.*+)((?:\n>.*+)*+)", note.masked):
        body = dedent(unquote(note.text[found.start(4) : found.end()]))
        if found[2] == "-" or found[1].lower() == "answer":
            yield Reveal(found.start() + 1, found.end(), found[3].strip() or found[1], body)
