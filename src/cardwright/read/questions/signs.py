"""Signs of options that we do not know, told by how they repeat, and respelled in place as ours."""

import re
from collections import Counter

from cardwright.read.document import Document, RawCard

_UNDOTTED = r"\n *+A( ).*+\n++ *+B( ).*+\n++ *+C( ).*+(?:\n++ *+D( ).*+)?(?:\n++ *+E( ).*+)?"
_SIGN = r"[^\w\s\x01-\x07.,;:!?()\[\]\"'”’。-]"
_OPTION = rf"""(?x) \n[ \t]*+(?:[-*]\ )?+ (?P<before>(?:-*+{_SIGN}{{1,3}}+\ ?)?)
    \(?(?P<letter>[a-hA-H])[.)] (?:.{{0,999}}+\n(?=[a-z]{{2}}))? .{{0,999}}?
    (?P<after>\ {{0,9}}+(?:{_SIGN}{{1,3}}+-{{0,3}}+|(?<=\ \ )X|[(\[][^()\[\]\n]{{1,20}}[)\]]))?(?=\n)"""


def learn_signs(doc: Document) -> list[RawCard]:
    """A sign that about one option of every question has, wherever that option stands, marks it right."""
    undotted = list(re.finditer(_UNDOTTED, doc.masked))
    if undotted and doc.guess("undotted", len(undotted) > 2):
        doc.respell([(*run.span(at), ")") for run in undotted for at in range(1, 6) if run[at]])
    options = list(re.finditer(_OPTION, doc.masked))
    runs = sum(option["letter"] in "bB" for option in options)
    uses = Counter(
        (side, option[side].strip()) for option in options for side in ("before", "after") if option[side]
    )
    for (side, sign), count in uses.most_common(1):
        marked = [option for option in options if (option[side] or "").strip() == sign]
        is_likely = (
            max(2, runs * 0.7) < count < runs * 1.5 and len({option["letter"] for option in marked}) > 1
        )
        is_keyed = len(re.findall(r"\n\W{0,9}(?:answer|correct)", doc.lowered())) * 2 > runs
        is_known = is_keyed or re.search(r"\*\*|__|==|[✅✔✓☑❌✗✘]|orrect|wrong", sign)
        if doc.guess(f"right:{sign}", is_likely and not is_known):
            doc.respell([_ticked(doc, option, side) for option in marked])
    return []


def _ticked(doc: Document, option: re.Match[str], side: str) -> tuple[int, int, str]:
    start, end = (option.start(side), option.end()) if side == "before" else option.span(side)
    kept = doc.text[option.end(side) : end]
    return start, end, kept.ljust(end - start - 1) + "✓"
