"""`Q1:`, `Q2:` … and only then `A1:`, `A2:` …, which are paired by their numbers."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from cardwright.read.document import HEADING, LINE, Document, RawCard
from cardwright.read.text import dedent
from cardwright.read.wording import is_answer_label


def find(doc: Document) -> Iterator[RawCard]:
    question, answer = doc.markers.pattern("question"), doc.markers.pattern("answer")
    lead = rf"(?:[-*+] |{HEADING})?+\**+"
    number = r" ?(?P<number>\d{1,3})\**+[:.)]\**+"
    other = rf"{lead}(?:{question}|{answer})(?: ?\d{{1,3}}\**+[:.)]|:(?!.*+\nB:))"
    item = rf"\n{lead}(?:(?P<asks>{question})|{answer}){number}(?P<body>.*+(?:\n{LINE}(?!{other}).*+)*+)"
    runs = [list(run) for _, run in groupby(re.finditer(item, doc.masked), lambda found: not found["asks"])]
    used: list[tuple[int, int]] = []
    for questions, answers in pairwise(runs):
        is_in_turn = len(answers) == 1 and answers[0]["number"] == questions[-1]["number"]
        if questions[0]["asks"] and len(questions) > 1 and not is_in_turn:
            used += [(item.start() + 1, item.end()) for item in questions + answers]
            yield from _pair(doc, questions, answers)
    doc.hide(used)


def _pair(doc: Document, questions: list[re.Match[str]], answers: list[re.Match[str]]) -> Iterator[RawCard]:
    asked, given = ({int(item["number"]): item for item in items} for items in (questions, answers))
    if asked.keys() != given.keys() or len(asked) + len(given) < len(questions) + len(answers):
        cause = "these questions and their answers are numbered differently, so none is paired"
        yield RawCard(
            questions[0].start() + 1, questions[0].end(), "", left_out=f"{cause}; use each number once"
        )
        return
    for number, item in asked.items():
        key = (given[number].start() + 1, given[number].end())
        yield RawCard(item.start() + 1, item.end(), _body(doc, item), _body(doc, given[number]), key=key)


def _body(doc: Document, item: re.Match[str]) -> str:
    """Without the line that announces the answers."""
    body = doc.text[item.start("body") : item.end()].rstrip()
    above, _, last = body.rpartition("\n")
    return dedent(above if above.strip() and item["asks"] and is_answer_label(last) else body)
