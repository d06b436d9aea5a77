"""Files in which one separator parts nearly every line, as in the exports of Quizlet and RemNote."""

import re
from collections.abc import Iterator

from cardwright.model import Kind
from cardwright.read.document import BULLET, TAKEN, Document, RawCard
from cardwright.read.wording import asks, ends_in_question_mark

_RARE = (" >> ", " <> ", "---", ";;", "\t", ">>")
_COMMON = (" | ", " ; ", ";", " → ", " -> ", " => ", " — ", " – ", " -- ", " - ", " = ", "? ", ": ", "：")
"""Prose has these too, so they need more evidence. The likeliest come first."""
_NOT_WORDS = r"[/=_<{@\[\x02]|\d\.\d|\d[-:]\d|\w\.[a-z]|^\W*+$|(?:\S++\s++){8}"


def find(doc: Document) -> Iterator[RawCard]:
    lines = re.findall(r"\n[ \t]*+(?!-{3,}+\n)([^#\n\x03\x04\x06\x07].*+)", doc.masked)
    text, marks = "\n".join(lines), _RARE + _COMMON
    settled = [doc.rule.separator] if doc.rule.separator else []
    settled = settled or [mark for mark in marks if f"separator:{mark!r}" in doc.recorded]
    for mark in settled or [mark for mark in marks if text.count(mark) * 2 > len(lines) > 2]:
        front = rf"[^\s#|>{TAKEN}](?:(?!{re.escape(mark)}).)*+"
        pattern = rf"\n[ \t]*+(?:{BULLET})?+(?P<front>{front}){re.escape(mark)}(?P<back>[ \t]*+\S.*+)"
        pairs = list(re.finditer(pattern, doc.masked))
        if settled or _are_cards(doc, mark, pairs, len(pairs) / len(lines)):
            doc.guesses.update([] if doc.rule.separator else [f"separator:{mark!r}"])
            yield from (_raw_card(doc, mark, pair) for pair in pairs)
            return


def _are_cards(doc: Document, mark: str, pairs: list[re.Match[str]], share: float) -> bool:
    fronts = [pair["front"] for pair in pairs]
    if share <= 0.6 or doc.is_manual or not len(set(fronts)) > 0.8 * len(pairs) > 2:
        return False
    if mark == "? ":
        backs = [pair["back"] for pair in pairs[:9]]
        return share > 0.8 and not any(ends_in_question_mark(back) or back[0] == "(" for back in backs)
    is_marked = (doc.is_named_for_cards or doc.has_evidence) and not doc.raw_cards
    if is_marked or doc.asks_for("inline") or sum(map(asks, fronts)) * 2 > len(pairs):
        return True
    if share <= 0.9 or sum(bool(re.search(_NOT_WORDS, front)) for front in fronts) * 4 >= len(pairs):
        return False
    if mark in _RARE or (mark.strip() in "-–—→" and not doc.source.is_markdown):
        return True
    if len(pairs) > 9 and ":" not in mark:
        doc.suspect(pairs[0].start() + 1, "lines like this one", f"separator = {mark!r}")
    return False


def _raw_card(doc: Document, mark: str, pair: re.Match[str]) -> RawCard:
    question, answer = (doc.text[pair.start(side) : pair.end(side)].strip() for side in ("front", "back"))
    if question.count("**") % 2 and answer.count("**") % 2:
        question, answer = question.replace("**", "", 1), answer.replace("**", "", 1).strip()
    kind = Kind.TWO_WAY if mark == " <> " else Kind.BASIC
    return RawCard(pair.start() + 1, pair.end(), question + "?" * (mark == "? "), answer, kind=kind)
