"""Fills a note type's real templates with a note's real fields, as Anki does."""

import json
import re
from collections.abc import Mapping

from cardwright.anki.note import Note
from cardwright.anki.note_types import NoteTypes
from cardwright.markup.cloze import Blank, rewrite_blanks
from cardwright.markup.placeholders import escape

_SECTION = re.compile(r"\{\{([#^])(\w+)\}\}(.*?)\{\{/\2\}\}", re.DOTALL)
_FIELD = re.compile(r"\{\{(?:([\w:-]+):)?(\w+)\}\}")
# Fields are HTML, in which a dollar, a backtick or a lone brace opens nothing.
_NOT_MARKDOWN = re.compile(r"(\{\{c\d+::)|[$`%~\\{]")
# A tag would split a formula in two, so Anki removes those of the blanks inside one.
_FORMULA = re.compile(r"&#x5c;[(\[].*?&#x5c;[)\]]", re.DOTALL)
_TAG = re.compile(r"<[^<>]*+>")
_SOUND = re.compile(r"\[sound:([\w.-]+)\]")


def render_note(note: Note, note_types: NoteTypes) -> dict[str, object]:
    model = json.loads(note_types.models)[str(note.note_type)]
    fields = dict(zip((field["name"] for field in model["flds"]), note.values(), strict=True))
    deck, tags = escape(note.card.deck), escape(" ".join(note.card.tags))
    fields |= {"Deck": deck, "Subdeck": deck.rpartition("::")[2], "Tags": tags}
    cards = []
    for ordinal in note.cards:
        template = model["tmpls"][0 if model["type"] else ordinal]
        front = _fill(template["qfmt"], fields, ordinal + 1, hiding=True)
        back = _fill(template["afmt"], fields | {"FrontSide": front}, ordinal + 1, hiding=False)
        cards.append({"front": front, "back": back})
    return {"style": model["css"], "cards": cards, "varies": bool(fields.get("MoreQuestions"))}


def question_of(note: Note) -> str:
    """The HTML of the note's first field, with no blank hidden."""
    return _fill("{{cloze:First}}", {"First": note.values()[0]}, number=-1, hiding=False)


def _fill(template: str, fields: Mapping[str, str], number: int, hiding: bool) -> str:
    def section(found: re.Match[str]) -> str:
        wanted = bool(fields.get(found[2], "").strip()) == (found[1] == "#")
        return _SECTION.sub(section, found[3]) if wanted else ""

    def blank(found: Blank, body: str, hint: str) -> str:
        if number not in found.numbers:
            return body
        shown = f"[{hint or '...'}]" if hiding else body
        return f'<span class="cloze">{shown}</span>'

    def field(found: re.Match[str]) -> str:
        text = fields.get(found[2], "")
        if found[1] == "cloze":
            text = rewrite_blanks(
                _NOT_MARKDOWN.sub(lambda sign: sign[1] or f"&#x{ord(sign[0]):x};", text), blank
            )
            text = _FORMULA.sub(lambda formula: _TAG.sub("", formula[0]), text)
        return _SOUND.sub(r'<audio controls src="\1"></audio>', text)

    return _FIELD.sub(field, _SECTION.sub(section, template))
