"""Which answers are percentages. Only the card's wording decides, never a value."""

import re
from collections.abc import Sequence

from cardwright.problems.api import Answer
from cardwright.problems.placeholders import placeholders_in

_WORD_STARTS = "per ?cent|pct|pro[cz]ent|pour ?cent|por ?c[ei]{1,2}nt|процент|yüzde"
_PERCENT = rf"(?:[%％]|百分[比率]|(?<![^\W_])(?:{_WORD_STARTS})(?!il|ил))"  # A percentile is no percentage.
# Words that ask for the thing named soon after them, and words that give the unit right after them.
_ASKS = (
    "what|which|how many|find|give|compute|calculate|determine|estimate|state|"
    r"wie ?viel\w*|welche\w*|quel\w*|combien|qué|cuál|qual|che|как\w+|сколько"
)
_AS = "in|as|as a|als|en|em|como|в"
_ASKS_FOR_PERCENT = re.compile(
    rf"(?i)\b(?:(?:{_ASKS})(?: [^\W\d]+){{0,3}}|{_AS}) \\?{_PERCENT}|\(\\?%\)|百分之[几幾多]"
)
_ASKS_FOR_FRACTION = re.compile(
    r"(?i)\b(?:as|an?|in) (?:decimal(?! (?:place|digit))|fraction|proportion)\b|between 0 and 1\b|dezimalzahl"
)
# Between a value and its unit may stand spaces and the ends of math, emphasis or a cloze blank.
_UNIT = rf"(?:[\s$*~{{}}]|\\[,;:! )]|\\(?:text|mathrm)|::[^{{}}]*+)*+\\?{_PERCENT}"
_PERCENT_NEXT = re.compile(_UNIT, re.IGNORECASE)
_A_GIVEN_PERCENTAGE = re.compile(rf"(?:\b\d++|@\w+|@\{{[^{{}}]*+\}}){_UNIT}", re.IGNORECASE)


def percentages(answers: Sequence[Answer], question: str, solution: str) -> set[str]:
    """The names of the answers that are percentages.

    An answer's label or name may say so, or a `%` after its placeholder. If none does, the question may
    ask for a percentage, unless it goes on to ask for a decimal, or the card converts an answer into a
    percentage, as in `@{100 * p}%`.
    """
    before_percent = [
        placeholder
        for placeholder in (*placeholders_in(question), *placeholders_in(solution))
        if _PERCENT_NEXT.match(placeholder.following)
    ]
    written = {placeholder.subject for placeholder in before_percent}
    found = {
        answer.name
        for answer in answers
        if answer.name in written
        or re.match(f"(?i){_PERCENT}", answer.unit)
        or re.search(f"(?i){_PERCENT}", _A_GIVEN_PERCENTAGE.sub("", answer.label or answer.name))
    }
    words = " ".join(re.sub("[$*]", "", question).split())
    asks = [*_ASKS_FOR_PERCENT.finditer(words)]
    if found or not asks or _ASKS_FOR_FRACTION.search(words, asks[-1].end()):
        return found
    converted = {name for shown in before_percent for name in re.findall(r"\w+", shown.formula)}
    return {answer.name for answer in answers if not answer.unit} - converted
