"""Other tools' spellings of headings, ids and properties, as ours. Every line keeps its number."""

import re

from cardwright.markup.spans import mask, splice
from cardwright.read.document import DELETED
from cardwright.read.sides import replace_in_prose

_UNDERLINED = r"(?m)(?:\A|(?<=\n\n))(?![QAC]:)([^\W_].{0,200}+)\n(={3,}+|-{4,}+)$"
_DELETED = f"<!--ID: {DELETED}-->"
_LOGSEQ_PROPERTY = r"(?m)^[ \t]++(?:[a-z][\w.-]*+:: .*+|:LOGBOOK:|CLOCK: .*+|:END:)$"
_SPELLINGS = (
    ("\nID: ", r"(?m)^ID: (\d{13})$", r"<!--ID: \1-->"),
    ("DELETE\n", r"(?m)^DELETE\n<!--ID: ?\d++-->$", f"{_DELETED}\n{_DELETED}"),
    ("[!sr|", r"(?m)^> ?\[!sr\|card-metadata\]\n> *+(<!--SR:.*+)$", r"\1\n"),
    ("```anki\n", r"(?m)^```anki(\n++START\n(?:(?!```).*+\n)*+)```$", r"\1"),
    ("\nPoints: ", r"(?m)^(?:Title: .*+(\n))?Points: [\d.]++$(?=\n\d++\. )", r"\1"),
)
"""A sign to look for first, a pattern, and its replacement."""


def respell(text: str) -> str:
    for sign, pattern, replacement in _SPELLINGS:
        if sign in text:
            text = re.sub(pattern, replacement, text)
    if ":: " in text and re.search(r"\n[ \t]++(?:card-[\w-]++|collapsed|id):: |#card\b", text):
        text = replace_in_prose(_LOGSEQ_PROPERTY, "\t<!---->", text)
    if "\n===" not in text and "\n----" not in text:
        return text
    edits = []
    for found in re.finditer(_UNDERLINED, mask(text)):
        title, underline = text[found.start() : found.end(1)], found[2]
        # Dashes of another length than the text are a rule between cards.
        if underline[0] == "=" or abs(len(underline) - len(title)) <= 2:
            edits.append((*found.span(), f"{'#' if underline[0] == '=' else '##'} {title}\n"))
    return splice(text, edits)
