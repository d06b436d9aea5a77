"""The lines that name a deck or tags: `TARGET DECK`, `FILE TAGS` and `#flashcards/a/b`."""

import re

from cardwright.markup.spans import SpanKind
from cardwright.read.names import deck_name, split_tags
from cardwright.read.note import HEADING, Note

TAG = r"\#[^\W\d][\w/-]*+"


def read_directives(note: Note) -> None:
    lowered = note.text.lower()
    if any(word.lower().split()[0] in lowered for word in note.markers["deck"] + note.markers["tags"]):
        _read_lines(note)
    if any(tag.lower() in lowered for tag in note.markers["deck-tag"]):
        _read_deck_tags(note)
    note.decks.sort()


def deck_of_tag(note: Note, tag: str) -> str | None:
    """`a::b` for `#flashcards/a/b`, empty for `#flashcards`, None for any other tag."""
    for marker in note.markers["deck-tag"]:
        root = marker.lstrip("#").lower()
        if f"{tag.lstrip('#').lower()}/".startswith(f"{root}/"):
            return deck_name(tag.lstrip("#")[len(root) :].replace("/", "::"))
    return None


def _read_lines(note: Note) -> None:
    """The value follows a colon, a space or a line break. The line may be hidden in a comment of its own."""
    words = note.markers.pattern("deck", "tags")
    line = rf"""\n[ \t]*+(?:%%|<!--)?[ \t]*+\**+(?P<word>(?i:{words}))\**+
        (?: [ \t]*+[:：]\**+[ \t]*+(?=\S) | (?P<bare>[ \t]++)
          | [ \t]*+:?\**+\n{{1,2}}(?!{HEADING}|\w+:\s|>) | :?(?=\n) )
        (?P<value>.*+)"""
    hidden = []
    for found in re.finditer(line, note.text, re.VERBOSE):
        start, word = found.start() + 1, found["word"]
        is_prose = found["bare"] and not word.isupper() and found["value"].endswith((".", ",", "?", ":"))
        if is_prose or not _is_live(note, found.start("word")):
            continue
        value = found["value"].removesuffix("-->").removesuffix("%%").strip(" \t\"'*`")
        if not re.fullmatch(note.markers.pattern("deck"), word, re.IGNORECASE):
            note.tags.append((start, split_tags(value.strip("[]"))))
        elif deck := deck_name(value):
            note.decks.append((start, deck))
        else:
            note.report(start, f"`{word}` names no deck; write `{word}: Name`")
        hidden.append((start, found.end()))
    note.hide(hidden)


def _is_live(note: Note, offset: int) -> bool:
    """A directive that is commented out together with the cards under it is not."""
    if note.masked[offset] != SpanKind.COMMENT:
        return note.masked[offset] > " "
    nearby = note.masked[max(offset - 200, 0) : offset + 200]
    before, after = nearby[: min(offset, 200)], nearby[min(offset, 200) :]
    start, end = len(before.rstrip(SpanKind.COMMENT)), len(after.lstrip(SpanKind.COMMENT))
    comment = note.text[offset - len(before) + start : offset + len(after) - end]
    return bool(start and end) and not re.search(r"\n(?:[QC]:|>)", comment)


def _read_deck_tags(note: Note) -> None:
    """A line of nothing but tags is a directive. Elsewhere the tag names the deck from its own line on."""
    hidden, stray = [], []
    marker = re.compile(rf"(?<![^\s,])(?i:{note.markers.pattern('deck-tag')})(?![\w-])(?:/[\w/-]*+)?")
    for line in re.finditer(r"\n[^\n#]*+#.*+", note.masked):
        if found := marker.search(line[0]):
            note.tagged = True
            if deck := deck_of_tag(note, found[0]):
                note.decks.append((line.start() + 1, deck))
            if re.fullmatch(rf"\s*+(?i:tags::?)?(?:[\s,]*+{TAG})++", line[0]):
                hidden.append((line.start() + 1, line.end()))
                others = [tag for tag in re.findall(TAG, line[0]) if deck_of_tag(note, tag) is None]
                note.tags.append((line.start() + 1, split_tags(" ".join(others))))
            else:
                stray.append((line.start() + found.start(), line.start() + found.end()))
    note.erase(stray)
    note.hide(hidden)
