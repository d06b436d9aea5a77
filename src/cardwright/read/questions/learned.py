"""Labels that we do not know, told by where they stand. This reads a sheet in any language."""

import re
from collections import defaultdict
from itertools import pairwise

from cardwright.read.document import Document
from cardwright.read.fields import FieldRole, role_of
from cardwright.read.labels import ASIDES, Role
from cardwright.read.lines import Line
from cardwright.read.wording import asks

_LABEL = r"[\s>*_-]*+([^\W\d_][^\d\n:：*_,?]{0,24}?)[*_]*+ ?[:：][*_]*+\s*+(?=[^\s/])"
LETTERS = r"\W*+[a-hA-H](?:, ?[a-hA-H])*+(?:\W*+$|[.)] )"
_LATER_OPTION = r"[\s>*_(-]*+[b-hB-H]\\?[.):、]"
_KEY_LINE = r"""(?x) (?!\W*+[a-hA-H]\\?[.):、]\**+\ *+[^\s)\]*]|\W*+\d|\W*?\[[ xX]\])
    (?P<label>[^?\x01-\x03]{0,40}?) (?<![A-Za-z])
    (?P<key>[(\[]?(?:[a-hA-H](?:,\ ?[a-hA-H])*+|[A-H]{2,4})[^\w\x01-\x03]*+
    | (?<=[:*]\ |\*\*)[A-H](?:[.)]|\*\*)\ .*+)"""
_Uses = dict[str, list[tuple[Line, Line, int]]]
"""For each word: the line above it, its own line, and where its colon ends."""


def _learn_key_lines(doc: Document, lines: list[Line]) -> None:
    """Lines under the options that are alike but for a letter name the right one, whatever else they say."""
    alike = defaultdict(list)
    for above, line in pairwise(line for line in lines if line.role is not Role.BREAK):
        is_below = len(line.masked) < 300 and re.match(_LATER_OPTION, above.masked) and not line.fold
        if is_below and (found := re.fullmatch(_KEY_LINE, line.masked)):
            alike[" ".join(re.findall(r"[^\W\d]++", found["label"].lower()))].append((line, found))
    for label, keys in alike.items():
        is_likely = len(keys) > (1 if ":" in keys[0][1]["label"] else 2) and not re.search(ASIDES, label)
        if doc.guess(f"key:{label}", is_likely and not doc.is_manual):
            for line, found in keys:
                line.role, line.label, line.mark, line.asks = Role.ANSWER, "answer", ":", False
                line.body, line.number, line.level = found.start("key"), None, 0


def _learn_key_title(lines: list[Line]) -> None:
    """A last list is the key to many questions above it, if it has their very numbers and asks nothing."""
    numbered = [at for at, line in enumerate(lines) if line.number is not None and line.indent < 2]
    asked, given = numbered[: len(numbered) // 2], numbered[len(numbered) // 2 :]
    if len(asked) < 3 or any(line.role in (Role.KEY, Role.ANSWER) for line in lines):
        return
    is_mirrored = [lines[at].number for at in asked] == [lines[at].number for at in given]
    is_telling = len(asked) > 7 or all(re.fullmatch(LETTERS, lines[at].content) for at in given)
    asking = [
        sum("?" in lines[at].masked or "___" in lines[at].masked for at in part) for part in (asked, given)
    ]
    titles = [line for line in lines[asked[-1] + 1 : given[0]] if line.level or line.bold]
    is_likely = is_mirrored and is_telling and asking[0] * 2 > len(asked) > asking[1] * 5
    if titles and is_likely:
        title = min(titles, key=lambda line: line.level or 7)
        title.role, title.label, title.body = Role.KEY, title.masked.lower(), len(title.masked)


def _learn_quoted_answers(doc: Document, lines: list[Line]) -> None:
    """Where numbered questions each end in a quoted line, all the paragraphs above it are the question."""
    starts = [at for at, line in enumerate(lines) if line.number is not None and not line.indent]
    items = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    quoted = [
        item
        for item in items
        if [line for line in item if line.role or line.masked.startswith(">")] == item[1:][-1:] != []
    ]
    is_likely = sum(any(asks(line.masked) for line in item[:-1]) for item in quoted) > max(
        2, len(items) * 0.7
    )
    if doc.guess("quoted", is_likely and any(not item[0].asks for item in quoted) and not doc.is_manual):
        _label([(item[0], item[-1], 1) for item in quoted if not item[-1].role], "answer", Role.ANSWER)


def _learn_both_sides(doc: Document, uses: _Uses, total: int) -> bool:
    """Two labels that take turns on most lines are the two sides, if something else speaks of cards."""
    words = sorted(uses, key=lambda word: -len(uses[word]))[:2]
    turns = sorted((line.start, word) for word in words for _, line, _ in uses[word])
    take_turns = len(turns) > max(5, total * 0.6) and all(a[1] != b[1] for a, b in pairwise(turns))
    are_fields = {role_of(word) for word in words} == {FieldRole.FRONT, FieldRole.BACK}
    if len(words) < 2 or not doc.guess("two-labels", take_turns and (doc.is_named_for_cards or are_fields)):
        return False
    for word in words:
        _label(uses[word], word, Role.QUESTION if word == turns[0][1] else Role.ANSWER)
    return True


def _label(places: list[tuple[Line, Line, int]], word: str, role: Role) -> None:
    for _, line, end in places:
        line.role, line.label, line.mark, line.body = role, word, ":", end
        line.asks = line.asks and role is Role.QUESTION


def learn_labels(doc: Document, lines: list[Line]) -> None:
    """A word that stands before a colon again and again, each time after a question, labels the answers."""
    _learn_key_lines(doc, lines)
    if "\n>" in doc.masked:
        _learn_quoted_answers(doc, lines)
    uses: _Uses = defaultdict(list)
    for above, line in pairwise([*lines[:1], *lines]):
        is_plain = not line.role and (":" in line.masked[:32] or "：" in line.masked[:32])
        if is_plain and (found := re.match(_LABEL, line.masked)):
            uses[found[1].lower()].append((above, line, found.end()))
    _learn_key_title(lines)
    if uses and _learn_both_sides(
        doc, uses, sum(not line.level and line.role is not Role.BREAK for line in lines)
    ):
        return
    for word in [word for word in uses if len(word) == 1]:  # `Q:` in another language.
        if doc.guess(
            f"asks:{word}", sum(line.asks for _, line, _ in uses[word]) > max(2, len(uses[word]) * 0.6)
        ):
            _label(uses.pop(word), word, Role.QUESTION)
    known = sum(line.role is Role.ANSWER for line in lines) if uses else 0
    most = max(map(len, uses.values()), default=0)
    for word, places in uses.items():
        # An answer may have parts of its own, such as `Cause:` and `Cure:`, and then none of them labels it.
        is_alone = len(places) == most > max(2, 2 * known) and sum(map(len, uses.values())) < 1.5 * most
        is_answer = is_alone and sum(above.asks for above, _, _ in places) * 2 > most
        is_likely = is_answer and not re.search(ASIDES, word) and not doc.is_manual
        if doc.guess(f"label:{word}", is_likely):
            _label(places, word, Role.ANSWER)
