"""A quick look for signs of questions, which spares most prose the work of taking its lines apart."""

import re
from functools import lru_cache

from cardwright.read import labels
from cardwright.read.document import Document
from cardwright.read.text import holds_any

_OPENING = r"\n[^\w\n]*+[\d_]*+[^\w\n]*+(?:\w++>)?([^\W\d_]++)([^\n:：.)\]】\d*<(=–—→、]{0,40}+)(.?)"
"""The first word of a line, the rest of what could be its label, and the sign after that."""
_ASKS = r"[?？؟](?![a-z=(])|___"
_TASK = rf"\n[\W\d]{{0,9}}+(?:(?<![\n-] )(?<!\n)(?:wh\w++|how)|{labels.COMMANDS.lower()}) "
_MARKS = ("x]", "*]", "x)", "✅", "✔", "✓", "☑", "_mark:", "correct)", "<details")
_CUES = (
    (("?", "？"), r"\n *+(?:#|\*\*|\d++[.)]).*[?？]", 2),
    (("?",), r"\n[-*•] .*\?.*+\n++[-*•] .*\?", 0),
    (("<u>", "②", "definition:", "definition*", "<details"), r"<u>|②|definition[:*]|<details", 1),
    (("[!", ":::", "???"), r"\n[ >]*+(?:\[!|:::|\?\?\?).*?(?:\]-|answer|solution|lösung|réponse|答)", 0),
    (("fals", "faux"), rf"\.[\s(*:\[→–—-]{{1,9}}+{labels.VERDICT}\W{{0,4}}?\n", 2),
    (("**\n",), r"\n *+[-*+] \*\*[^*\n]++\*\*\n", 7),
    (("\n+ ",), r"\n\+ .*+\n[-*] ", 2),
    (("#",), r"\n#++ \d++[.)] .{30}", 3),
)
"""Signs to look for first, a pattern, and how often prose may match it."""


@lru_cache(maxsize=1)
def has_cues(doc: Document, lowered: str) -> bool:
    """Something labels or letters its lines, or much of it asks."""
    if doc.is_named(labels.QUIZ) or re.search(labels.FILL_IN, doc.source.name + lowered[:300]):
        return True
    asked = len(re.findall(_ASKS, lowered)) if holds_any(lowered, ("?", "？", "؟", "___")) else 0
    if asked and (doc.raw_cards or len(lowered) < 2000 * asked or holds_any(lowered, _MARKS)):
        return True
    openings = re.findall(_OPENING, lowered)
    letters = sum(
        word in "bбβखখｂ" and bool((sign and not more) or more.startswith(" - "))
        for word, more, sign in openings
    )
    if letters > (0 if asked else 1) or any(
        _is_labelled(word, more, asked > 0) for word, more, _ in set(openings)
    ):
        return True
    if any(
        holds_any(lowered, signs) and len(re.findall(pattern, lowered)) > usual
        for signs, pattern, usual in _CUES
    ):
        return True
    return len(re.findall(_TASK, lowered)) * 1000 > len(lowered)


def _is_labelled(word: str, more: str, may_be_weak: bool) -> bool:
    if "answer" in more and (labels.role_of_title(word + more) or (word == "the" and " is" in more)):
        return True
    role = word in labels.FIRST_WORDS and word != "a" and labels.role_of_label(word + more)
    return (
        bool(role)
        and role is not labels.Role.EXPLANATION
        and (may_be_weak or word not in ("key", "right", "back"))
    )
