"""Files in which one separator parts nearly every card, as in the exports of Quizlet and RemNote."""

import re
from collections import Counter
from collections.abc import Iterator
from urllib.parse import quote, unquote

from cardwright.model import Kind
from cardwright.read.document import BULLET, TAKEN, Document, RawCard
from cardwright.read.labels import without_label
from cardwright.read.option_columns import are_data
from cardwright.read.text import holds_any
from cardwright.read.wording import ends_in_question_mark, is_command

_RARE = r"""(?x) \ (?:>>|<>)\  | \t(?<=\S\t) | ― | (?<=\ );;(?!;) | (?<=\w)[→↔](?=\w)
    | (?<=[^\s;])([-;/|>~=\#@])\1{1,7}+(?<![^-]--)(?<!://)(?=\ ?[^\s\#])"""
"""A tab, RemNote's signs, or a sign typed several times: prose has none of these."""
_COMMON = (" | ", " ; ", ";", " → ", " -> ", " => ", " — ", " – ", " -- ", " - ", " = ", "? ", ": ", "：")
"""Prose has these too, so they need more evidence. The likeliest come first."""
_BARE = ("|", "=", ":", ",", "-")
"""These count only in a plain text file, and only if nearly every line has one between two words."""
_NOT_WORDS = r"[/=_<{@\[\x02]|\d{5}|\d[-:.]\d|\w\.[a-z]|^\W*+$|(?:\S++\s++){8}"
_LATIN = r"^[\W\d]*+[A-Za-zÀ-ž]"
_LINE = r"(?![ \t]*+(?:-{3,}+\n|[#\x06\x07])).++"


def find(doc: Document) -> Iterator[RawCard]:
    lines = re.findall(r"\n[ \t]*+(?!-{3,}+\n|(?<=[ \t])>)([^#\n\x03\x04\x06\x07].*+)", doc.masked)
    marks = _COMMON + (() if doc.source.is_markdown else _BARE)
    settled = [doc.rule.separator] if doc.rule.separator else []
    settled = settled or [unquote(word[10:]) for word in doc.recorded if word.startswith("separator:")]
    if not settled and (doc.recorded or doc.is_manual or doc.rule.syntax not in ("", "inline")):
        return
    sample = lines[:: 1 if doc.id_comments else len(lines) // 40 + 1]
    joined = "\n".join(sample)
    signs = ("\t", "―", "→", "↔", " <> ", *(sign * 2 for sign in "-;/|>~=#@"))
    found = re.finditer(_RARE, joined) if holds_any(joined, signs) else ()
    rare = Counter(match[0] for match in found).most_common(3)
    others = sorted(set(re.findall(r" [^\w\s\x01-\x07*+&/(<]{1,3} ", joined)) - set(marks))
    for sign in "" if doc.source.is_markdown else "*~^#&+\\":
        others += [sign] * (
            joined.count(sign) > 2 < sum(line.count(sign) == 1 for line in sample) > len(sample) * 0.8
        )
    common = [mark for mark in (*marks, *others) if joined.count(mark) * 2 > len(sample) > 2]
    likely = [mark for mark, count in rare if count > 1] + common
    doc.may_be_list = bool(common) and len(lines) > 9
    for mark in settled or likely:
        pairs = _pairs(doc, mark)
        share = len(pairs) / max(len(lines), 1)
        if settled or _are_cards(doc, mark, pairs, share):
            doc.guesses.update([] if doc.rule.separator else [f"separator:{quote(mark)}"])
            yield from (_raw_card(doc, mark, pair) for pair in pairs)
            # The lines between the cards are meant as cards too.
            starts = {pair.start() + found.start() for pair in pairs for found in re.finditer("\n", pair[0])}
            for line in (
                re.finditer(rf"\n(?=[ \t]*+(?:{BULLET})?\w){_LINE}", doc.masked)
                if 0.6 < share < 1 and mark.strip("\n")
                else ()
            ):
                if line.start() not in starts and pairs and line.start() > pairs[0].start():
                    doc.suspects.append((line.start() + 1, f"this line has no {mark!r}, so it is left out"))
            return


def _pairs(doc: Document, mark: str) -> list[re.Match[str]]:
    """If line breaks part the sides, a wider gap parts the cards. If there is none, the sides alternate."""
    if mark.strip("\n"):
        sign = "(?: >> | <> )" if mark in (" >> ", " <> ") else re.escape(mark)  # RemNote mixes these.
        sign += "++" * (len(mark) > 1 and len(set(mark)) == 1)
        front = rf"[^\s#|>{TAKEN}](?:(?!{sign}).)*+"
        # The back of a bullet goes on over lines that have neither a bullet nor the separator.
        more = rf"(?(bullet)(?:\n(?![ \t]*+{BULLET}|.*{sign}){_LINE}|\n++[ \t]++>.*+)*+)"
        back = rf"(?P<back>[ \t]*+\S.*+{more})"
        pattern = rf"\n[ \t]*+(?P<bullet>{BULLET}(?:\[.\] )?+)?+(?P<front>{front}){sign}{back}"
    else:
        side = _LINE if mark == "\n" else rf"{_LINE}(?:\n{_LINE})*+"
        has_gaps = re.search(rf"\n{_LINE}{mark}{_LINE}(?:\n{mark}\s*+{_LINE}|\n++---)", doc.masked)
        rest = rf"(?:\n{{1,{len(mark)}}}{_LINE})*+" if has_gaps else ""
        pattern = rf"\n(?P<front>{side})(?:{mark}(?P<back>{side}{rest}))?"
    return list(re.finditer(pattern, doc.masked))


def _are_cards(doc: Document, mark: str, pairs: list[re.Match[str]], share: float) -> bool:
    fronts, backs = [pair["front"] for pair in pairs], [pair["back"] or "" for pair in pairs]
    if not len(set(fronts)) > 0.7 * len(set(zip(fronts, backs, strict=True))) > 2:
        return False
    is_rare, asking = (
        mark not in _COMMON + _BARE,
        sum(ends_in_question_mark(front) or is_command(front) or "___" in front for front in fronts),
    )
    if is_rare and max(asking, sum(doc.pin_follows(pair.end()) for pair in pairs)) * (
        6 if share > 0.9 else 3
    ) > len(pairs):
        return True  # However much else the file holds.
    if share <= 0.6 or (
        mark in _BARE and (share < 0.95 or sum(back[0] == " " for back in backs) * 2 > len(pairs))
    ):
        return False
    if mark == "? ":
        is_checklist = "[" in (pairs[0]["bullet"] or "")
        return (
            share > 0.8
            and not is_checklist
            and not any(ends_in_question_mark(back) or back[0] in "(/" for back in backs[:9])
        )
    is_marked = (doc.is_named_for_cards or doc.has_evidence) and not doc.raw_cards
    is_asking = asking * 2 > len(pairs) > sum(map(ends_in_question_mark, backs)) * 2
    # With a second separator on most lines, there are more columns than a front and a back.
    is_pair = sum(mark in back for back in backs) * 2 < len(pairs) or mark in ",:-" or " " in mark
    if is_pair and (is_marked or is_asking or doc.asks_for("inline")):
        return True
    # Sides in two scripts are a word and its translation.
    translated = sum(
        bool(re.search(_LATIN, front)) != bool(re.search(_LATIN, back))
        for front, back in zip(fronts, backs, strict=True)
    )
    if (
        translated > max(19, len(pairs) * 0.7)
        and not are_data(backs)
        and not are_data(fronts)
        and ":" not in mark
        and mark != "："
    ):
        return True
    if share <= 0.9 or sum(bool(re.search(_NOT_WORDS, front)) for front in fronts) * 4 >= len(pairs):
        return False
    if is_pair and (is_rare or (mark in (" - ", " – ", " — ", " → ") and not doc.source.is_markdown)):
        return True
    is_short = all(
        mark not in back and len(front.split()) < 5 for front, back in zip(fronts, backs, strict=True)
    )
    return mark in ",;" and len(pairs) > 9 and is_short and not doc.source.is_markdown and not are_data(backs)


def _raw_card(doc: Document, mark: str, pair: re.Match[str]) -> RawCard:
    question, answer = (doc.text[pair.start(side) : pair.end(side)].strip() for side in ("front", "back"))
    if question.count("**") % 2 and answer.count("**") % 2:
        question, answer = question.replace("**", "", 1), answer.replace("**", "", 1).strip()
    kind = Kind.TWO_WAY if doc.masked.startswith((" <> ", "↔"), pair.end("front")) else Kind.BASIC
    sides = without_label(question) + "?" * (mark == "? "), without_label(answer)
    return RawCard(pair.start() + 1, pair.end(), *sides, kind=kind)
