"""A quick look for signs of questions, which spares most prose the work of taking its lines apart."""

import re
from functools import lru_cache

from cardwright.read.document import Document
from cardwright.read.labels import (
    COMMAND_WORDS,
    COMMANDS,
    FILL_IN,
    FIRST_WORDS,
    QUIZ,
    role_of_label,
    role_of_title,
)
from cardwright.read.text import holds_any

_OPENING = r"\n[^\w\n]*+[\d_]*+[^\w\n]*+(?:\w++>)?([^\W\d_]++)([^\n:：.)\]】\d*<(=–—→、]{0,40}+)(.?)"
"""The first word of a line, the rest of what could be its label, and the sign after that."""
_ASKS = rf"[?？؟](?![a-z=(])|___|\n\W*+\d++\W++(?:wh\w++|how) |\n[\W\d]{{0,9}}+(?:{COMMANDS.lower()}) "
_TASK_WORDS = frozenset(word.lower() for word in COMMAND_WORDS)
_FOLDS = ("<details", "<u>", "②", "definition:", "definition*")
_TITLED_FOLD = r"\n[ >]*+(?:\[!|:::|\?\?\?).*?(?:\]-|answer|solution|lösung|réponse|答)"
_MARKS = ("x]", "*]", "x)", "✅", "✔", "✓", "☑", "_mark:", "correct)")


@lru_cache(maxsize=1)
def has_cues(doc: Document, lowered: str) -> bool:
    """Something labels or letters its lines, or several things ask. One does in a short file."""
    tasks = 0
    for word, more, sign in set(re.findall(_OPENING, lowered)):
        if word in FIRST_WORDS and role_of_label(word + more) and (word != "a" or not more.strip()):
            return True
        if (word in "bбβখखｂ" and sign and not more) or (more.startswith(" - ") and word == "b"):
            return True
        if ("answer" in more and role_of_title(word + more)) or (
            word == "the" and " is" in more and "answer" in more
        ):
            return True
        tasks += word in _TASK_WORDS
    if holds_any(lowered, _FOLDS) or (
        holds_any(lowered, ("[!", ":::", "???")) and re.search(_TITLED_FOLD, lowered)
    ):
        return True
    asked = len(re.findall(_ASKS, lowered)) if tasks or holds_any(lowered, ("?", "？", "؟", "___")) else 0
    if asked > 2 or (asked and (doc.raw_cards or len(lowered) < 1500 * asked or holds_any(lowered, _MARKS))):
        return True
    if "**\n" in lowered and len(re.findall(r"\n *+[-*+] \*\*[^*\n]++\*\*\n", lowered)) > 7:
        return True
    return doc.is_named(QUIZ) or bool(re.search(FILL_IN, doc.source.name + lowered[:300]))
