"""A quick look for signs of questions, which spares most prose the work of taking its lines apart."""

import re
from functools import lru_cache

from cardwright.read import labels
from cardwright.read.document import Document
from cardwright.read.text import holds_any

_OPENING = r"\n[^\w\n]*+[\d_]*+[^\w\n]*+(?:\w++>)?([^\W\d_]++)([^\n:：.)\]】\d*<(=–—→、]{0,40}+)(.?)"
"""The first word of a line, the rest of what could be its label, and the sign after that."""
_ASKS = (
    rf"[?？؟](?![a-z=(])|___|\n[\W\d]{{0,9}}+(?:(?<![\n-] )(?<!\n)(?:wh\w++|how)|{labels.COMMANDS.lower()}) "
)
_TASK_WORDS = frozenset(word.lower() for word in labels.COMMAND_WORDS)
_MARKS = ("x]", "*]", "x)", "✅", "✔", "✓", "☑", "_mark:", "correct)")
_CUES = (
    (("<details", "<u>", "②", "definition:", "definition*"), "", 0),
    (("[!", ":::", "???"), r"\n[ >]*+(?:\[!|:::|\?\?\?).*?(?:\]-|answer|solution|lösung|réponse|答)", 0),
    (("fals", "faux"), rf"\.[\s(*:\[→–—-]{{1,9}}+{labels.VERDICT}\W{{0,4}}?\n", 2),
    (("**\n",), r"\n *+[-*+] \*\*[^*\n]++\*\*\n", 7),
    (("#",), r"\n#++ \d++[.)] .{30}", 3),
)
"""Signs to look for first, a pattern, and how often prose may match it."""


@lru_cache(maxsize=1)
def has_cues(doc: Document, lowered: str) -> bool:
    """Something labels or letters its lines, or several things ask. One does in a short file."""
    openings = set(re.findall(_OPENING, lowered))
    if any(_is_labelled(*opening) for opening in openings):
        return True
    for signs, pattern, usual in _CUES:
        if holds_any(lowered, signs) and (not pattern or len(re.findall(pattern, lowered)) > usual):
            return True
    may_ask = holds_any(lowered, ("?", "？", "؟", "___")) or any(
        word in _TASK_WORDS for word, _, _ in openings
    )
    asked = len(re.findall(_ASKS, lowered)) if may_ask else 0
    if asked > 2 or (asked and (doc.raw_cards or len(lowered) < 1500 * asked or holds_any(lowered, _MARKS))):
        return True
    return doc.is_named(labels.QUIZ) or bool(re.search(labels.FILL_IN, doc.source.name + lowered[:300]))


def _is_labelled(word: str, more: str, sign: str) -> bool:
    if word in "bбβখखｂ":
        return bool(sign and not more) or more.startswith(" - ")
    if "answer" in more and (labels.role_of_title(word + more) or (word == "the" and " is" in more)):
        return True
    return (
        word in labels.FIRST_WORDS
        and bool(labels.role_of_label(word + more))
        and not (word == "a" and more.strip())
    )
