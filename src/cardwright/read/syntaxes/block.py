"""Obsidian_to_Anki's `START` … `END` and `STARTI` … `ENDI` notes, of any note type, also in comments."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from cardwright.markup.spans import SpanKind, mask
from cardwright.read.document import ID_MARK, Document, RawCard
from cardwright.read.fields import Field, FieldRole, card_of_fields, is_cloze_type, is_stock_type, role_of
from cardwright.read.sides import without_comments
from cardwright.read.text import dedent

_LETTER = r"[\w\u0300-\u1cff-]"
"""With the vowel signs that many scripts write beside their letters."""
_NAME = rf"[^\W\d]{_LETTER}{{0,30}}+(?: {_LETTER}{{1,20}}+){{0,2}}"
_LINE_LABEL = rf"(?m)^[ \t]*+({_NAME}) ?(?::(?![:/\\])|：)"
_INLINE_LABEL = r"(?<!\S)((?i:back extra)|[^\W\d][\w-]{0,30}+):(?=\s|$)"
_LAST_COMMENT = re.compile(rf"\n[{SpanKind.COMMENT}{ID_MARK}]++\Z")


class _Written(NamedTuple):
    """A note before its fields are told apart."""

    start: int
    end: int
    note_type: str
    body: str
    labels: list[re.Match[str]]


def find(doc: Document) -> Iterator[RawCard]:
    notes = list(_blocks(doc, doc.masked, 0))
    for comment in re.finditer(f"{SpanKind.COMMENT}++", doc.masked):
        if doc.text.startswith("%%", comment.start()):
            inside = doc.text[comment.start() + 2 : comment.end() - 2]
            opener = doc.markers["start"][0]
            # The comment's marks become line breaks, so that offsets stay as they are.
            notes += _blocks(doc, f"\n\n{mask(inside)}\n\n", comment.start(), f"|ANKI|{re.escape(opener)}")
    return _raw_cards(notes)


def find_inline(doc: Document) -> Iterator[RawCard]:
    opener, closer = doc.markers.pattern("inline-start"), doc.markers.pattern("inline-end")
    pattern = rf"(?i:{opener})[ \t]*+\[([^\[\]\n]*+)\]((?:(?!(?i:{opener}|{closer})\b).)*+)((?i:{closer}))?"
    notes = []
    for found in re.finditer(pattern, doc.masked):
        if found[3]:
            notes.append(
                _written(found.span(), found[1], doc.text[found.start(2) : found.end(2)], _INLINE_LABEL)
            )
        else:
            yield RawCard(*found.span(), "", left_out=_unclosed(doc.markers["inline-end"][0]))
    yield from _raw_cards(notes)


def _unclosed(closer: str) -> str:
    return f"this note is never closed, so it is left out; end it with `{closer}`"


def _blocks(doc: Document, masked: str, shift: int, other_openers: str = "") -> Iterator[_Written]:
    """`masked` covers the document from the offset `shift` on."""
    opener = rf"\n[ \t]*+((?i:{doc.markers.pattern('start')}{other_openers}))[ \t]*+(?=\n)"
    closer = re.compile(rf"\n[ \t]*+({doc.markers.pattern('end')})[ \t]*+(?=\n)")
    openers = list(re.finditer(opener, masked))
    limits = [found.start() + 1 for found in openers[1:]] + [len(masked)]
    for found, limit in zip(openers, limits, strict=False):
        # A small `end` may be a line of pseudocode.
        closing = closer.search(masked, found.end(), limit)
        closing = closing or re.compile(closer.pattern, re.IGNORECASE).search(masked, found.end(), limit)
        stop = closing.start() if closing else limit
        if pin := _LAST_COMMENT.search(masked, max(stop - 60, found.end()), stop):
            stop = pin.start()
        body = doc.text[shift + found.end() : shift + stop].rstrip()
        stop, body = found.end() + len(body), body.lstrip()
        note_type, _, fields = body.partition("\n")
        if not re.fullmatch(r"[\w(][^:?.{$`]{0,60}", note_type):
            note_type, fields = "", body
        span = (shift + found.start() + 1, shift + (closing.end() if closing else found.end()))
        written = _written(span, note_type, fields, _LINE_LABEL, masked[stop - len(fields) : stop])
        if not _is_note(written, is_marked=doc.has_evidence and found[1].isupper()):
            continue
        if closing:
            yield written
        else:
            end = re.compile(r"\s*+(?:.++\n?)*+").match(masked, found.end(), limit)
            left_out = _unclosed(doc.markers["end"][0])
            doc.take("block", [RawCard(span[0], shift + (end or found).end() - 1, "", left_out=left_out)])


def _written(span: tuple[int, int], note_type: str, body: str, label: str, masked: str = "") -> _Written:
    """`masked` spares a body that has no comments a second scan."""
    if not masked or "<!--" in body or "%%" in body:
        body = without_comments(body)
        masked = mask(body)
    return _Written(*span, note_type.strip(), body, list(re.finditer(label, masked)))


def _is_note(written: _Written, is_marked: bool) -> bool:
    """Pseudocode and flow charts also have lines that say START and END."""
    return (
        is_marked
        or is_stock_type(written.note_type)
        or is_cloze_type(written.note_type)
        or any(role_of(label[1]) in (FieldRole.FRONT, FieldRole.BACK) for label in written.labels)
        or (len(written.labels) > 1 and bool(written.note_type) and not written.labels[0].start())
    )


def _raw_cards(notes: list[_Written]) -> Iterator[RawCard]:
    """A name that every note of a custom type has is a field; elsewhere `Name:` may be a line of text."""
    types = Counter(written.note_type for written in notes)
    uses = Counter((own.note_type, name) for own in notes for name in {label[1] for label in own.labels})
    for written in notes:
        total = types[written.note_type]
        shared = {
            label[1] for label in written.labels if total > 1 and uses[written.note_type, label[1]] == total
        }
        fields = _fields(written, shared)
        yield card_of_fields(written.start, written.end, written.note_type, fields, curly=True)


def _fields(written: _Written, shared: set[str]) -> list[Field]:
    labels: list[re.Match[str]] = []
    roles: set[FieldRole] = set()
    body, is_stock = written.body, is_stock_type(written.note_type)
    has_back = any(label[1].lower() == "back" for label in written.labels)
    for label in written.labels:
        role = role_of(label[1])
        if role is FieldRole.FRONT:
            is_field = FieldRole.FRONT not in roles and not (
                is_stock and label.start() and label[1].lower() != "front"
            )
        elif role is FieldRole.BACK:
            is_field = FieldRole.BACK not in roles and (label[1].lower() == "back" or not has_back)
        elif is_stock:
            is_field = role in (FieldRole.TAGS, FieldRole.REVERSE) or (
                role is FieldRole.SOURCE and FieldRole.BACK in roles
            )
        else:
            is_field = role not in (FieldRole.OTHER, FieldRole.ID)
        if is_field or (label[1] in shared and not is_stock and role is not FieldRole.ID):
            labels.append(label)
            roles.add(role)
    if FieldRole.BACK not in roles and not is_cloze_type(written.note_type):
        labels = _with_unknown_sides(written, labels, shared)
    elif not is_stock and FieldRole.FRONT not in roles:
        labels = list(dict.fromkeys([label for label in written.labels[:1] if not label.start()] + labels))
    ends = [label.start() for label in labels] + [len(body)]
    named = [
        Field(label[1], dedent(body[label.end() : end])) for label, end in zip(labels, ends[1:], strict=True)
    ]
    lead = dedent(body[: ends[0]])
    return [Field("", lead), *named] if lead else named


def _with_unknown_sides(
    written: _Written, known: list[re.Match[str]], shared: set[str]
) -> list[re.Match[str]]:
    """With no `Back:` in a language that we know, the opening name and the next are the two sides."""
    opening = [label for label in written.labels[:1] if not label.start()]
    later = written.labels[len(opening) :]
    backs = [label for label in later if label[1] in shared] or later
    return sorted({*known, *opening, *backs[:1]}, key=re.Match.start)
