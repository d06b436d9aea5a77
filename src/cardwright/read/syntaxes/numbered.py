"""`Q1:`, `Q2:` … and only then `A1:`, `A2:` …, which are paired by their numbers."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from cardwright.read.note import HEADING, LINE, Draft, Note
from cardwright.read.text import dedent
from cardwright.read.wording import is_answer_label


def find(note: Note) -> Iterator[Draft]:
    question, answer = note.markers.pattern("question"), note.markers.pattern("answer")
    lead = rf"(?:[-*+] |{HEADING})?+\**+"
    number = r" ?(?P<number>\d{1,3})\**+[:.)]\**+"
    other = rf"{lead}(?:{question}|{answer})(?: ?\d{{1,3}}\**+[:.)]|:(?!.*+\nB:))"
    item = rf"\n{lead}(?:(?P<asks>{question})|{answer}){number}(?P<body>.*+(?:\n{LINE}(?!{other}).*+)*+)"
    runs = [list(run) for _, run in groupby(re.finditer(item, note.masked), lambda found: not found["asks"])]
    used: list[tuple[int, int]] = []
    for questions, answers in pairwise(runs):
        is_in_turn = len(answers) == 1 and answers[0]["number"] == questions[-1]["number"]
        if questions[0]["asks"] and len(questions) > 1 and not is_in_turn:
            used += [(item.start() + 1, item.end()) for item in questions + answers]
            yield from _pair(note, questions, answers)
    note.hide(used)


def _pair(note: Note, questions: list[re.Match[str]], answers: list[re.Match[str]]) -> Iterator[Draft]:
    asked, given = ({int(item["number"]): item for item in items} for items in (questions, answers))
    if asked.keys() != given.keys() or len(asked) + len(given) < len(questions) + len(answers):
        cause = "these questions and their answers are numbered differently, so none is paired"
        yield Draft(questions[0].start() + 1, questions[0].end(), "", fault=f"{cause}; use each number once")
        return
    for number, item in asked.items():
        key = (given[number].start() + 1, given[number].end())
        yield Draft(item.start() + 1, item.end(), _body(note, item), _body(note, given[number]), key=key)


def _body(note: Note, item: re.Match[str]) -> str:
    """Without the line that announces the answers."""
    body = note.text[item.start("body") : item.end()].rstrip()
    above, _, last = body.rpartition("\n")
    return dedent(above if above.strip() and item["asks"] and is_answer_label(last) else body)
