"""Text that a reader unfolds: `<details>`, a Quarto `:::` block, an answer callout or section."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cardwright.read.document import HEADING, LINE, TAKEN, Document, heading_title
from cardwright.read.text import dedent, unquote


class Fold(NamedTuple):
    start: int
    end: int
    label: str
    body: str
    is_details: bool = False
    is_closed: bool = True
    has_label: bool = True
    """A `<details>` with no summary passes for an answer, but manuals fold their asides so too."""


def find_folds(doc: Document) -> list[Fold]:
    """In order of their start; one may hold others."""
    return sorted([*_details(doc), *_divs(doc), *_callouts(doc), *_sections(doc)])


def _details(doc: Document) -> Iterator[Fold]:
    """The outermost ones, unless they only group others."""
    summary = re.compile(r"(?is)\s*+<summary\b[^<>]*+>((?:(?!</?summary|</?details).)*+)</summary>")
    opened: list[re.Match[str]] = []
    inner: list[tuple[re.Match[str], re.Match[str]]] = []
    for tag in re.finditer(r"(?i)<(/?)details\b[^<>]*+>", doc.masked):
        if not tag[1]:
            opened.append(tag)
        elif opened and (opening := opened.pop()) and len(opened) < 2:
            inner.append((opening, tag))
    for opening, closing in [*inner, *((tag, tag) for tag in opened[:100])]:
        found = summary.match(doc.masked, opening.end())
        body_start = found.end() if found else opening.end()
        if TAKEN not in doc.masked[body_start : closing.start()]:
            label = doc.text[found.start(1) : found.end(1)] if found else "Answer"
            body = _unwrap(doc.text[body_start : closing.start()])
            is_closed = opening is not closing
            yield Fold(opening.start(), closing.end(), _unwrap(label), body, True, is_closed, bool(found))


def _unwrap(html: str) -> str:
    """Drops the tags that only dress up the whole of a summary or a body."""
    text = re.sub(r"^\s*+<br ?/?>", "", html)
    for _ in range(3):
        found = re.fullmatch(r"(?is)\s*+<(b|strong|i|em|p|h\d|div|blockquote)>(.*)</\1>\s*+", text)
        if not found or f"</{found[1]}>" in found[2]:
            break
        text = found[2]
    return dedent(text)


def _divs(doc: Document) -> Iterator[Fold]:
    div = rf"""(?x) \n:::++[ \t]*+(?P<attributes>[{{\w].*+) (?:\n++(?P<heading>{HEADING}.*+))?
        (?P<body>(?:\n(?!:::).*+)*+) \n:::++(?=\n)"""
    for found in re.finditer(div, doc.masked):
        named = re.search(r"""title=["']([^"']*+)|\b(solution|answers?)\b""", found["attributes"])
        label = heading_title(found["heading"]) if found["heading"] else named and (named[1] or named[2])
        if label and TAKEN not in found["body"]:
            body = dedent(doc.text[found.start("body") : found.end("body")])
            yield Fold(found.start() + 1, found.end(), label, body)


def _sections(doc: Document) -> Iterator[Fold]:
    """An `Answer` heading, or a `**Solution.**` line, that comes next after a `Question 1` heading."""
    run_in = r"[*_]*+(?i:solution)[*_]*+[.:][*_]*+"
    pair = rf"""(?x) \n{HEADING}(?i:question|exercise|problem\ \d)[\ \d.:]*+(?:\n(?!{run_in}){LINE}.*+)++
        \n(?P<heading>{HEADING}(?i:answer|solution)[\ \d.:]*+(?=\n)|{run_in})(?P<body>.*+(?:\n{LINE}.*+)*+)"""
    for found in re.finditer(pair, doc.masked):
        end = found.start("body") + len(found["body"].rstrip())
        yield Fold(found.start("heading"), end, "Answer", dedent(doc.text[found.start("body") : end]))


def _callouts(doc: Document) -> Iterator[Fold]:
    for found in re.finditer(r"\n>[ \t]*+\[!([\w-]++)\]([-+]?)(.*+)((?:\n>.*+)*+)", doc.masked):
        body = dedent(unquote(doc.text[found.start(4) : found.end()]))
        if found[2] == "-" or found[1].lower() == "answer":
            yield Fold(found.start() + 1, found.end(), found[3].strip() or found[1], body)
