"""Labels that we do not know, told by where they stand. This reads a sheet in any language."""

import re
from collections import defaultdict
from itertools import pairwise

from cardwright.read.document import Document
from cardwright.read.labels import ASIDES, Role
from cardwright.read.lines import Line

_LABEL = r"[\s>*_-]*+([^\W\d_][^\d\n:：*_,?]{0,24}?)[*_]*+ ?[:：][*_]*+\s*+(?=[^\s/])"
_LETTERS = r"\W*+[a-hA-H](?:, ?[a-hA-H])*+(?:\W*+$|[.)] )"
_LATER_OPTION = r"[\s>*_(-]*+[b-hB-H]\\?[.)]"


def learn_labels(doc: Document, lines: list[Line]) -> None:
    """A word that stands before a colon again and again, each time after a question, labels the answers."""
    uses: dict[str, list[tuple[Line, Line, int]]] = defaultdict(list)
    for above, line in pairwise(lines):
        is_plain = not line.role and (":" in line.masked[:32] or "：" in line.masked[:32])
        if is_plain and (found := re.match(_LABEL, line.masked)):
            uses[found[1].lower()].append((above, line, found.end()))
    known = sum(line.role is Role.ANSWER for line in lines) if uses else 0
    most = max(map(len, uses.values()), default=0)
    for word, places in uses.items():
        keys = [
            (above, line, end)
            for above, line, end in places
            if re.match(_LATER_OPTION, above.masked) and re.match(_LETTERS, line.masked[end:])
        ]
        is_key = len(keys) > 1 and len(keys) * 2 > len(places) and word not in tuple("abcdefgh")
        # An answer may have parts of its own, such as `Cause:` and `Cure:`, and then none of them labels it.
        is_alone = len(places) == most > max(2, 2 * known) and sum(map(len, uses.values())) < 1.5 * most
        is_answer = is_alone and sum(above.asks for above, _, _ in places) * 2 > most
        is_likely = (is_key or is_answer) and not re.search(ASIDES, word) and not doc.is_manual
        if doc.guess(f"label:{word}", is_likely):
            for _, line, end in places:
                line.role, line.label, line.mark, line.body, line.asks = Role.ANSWER, word, ":", end, False
