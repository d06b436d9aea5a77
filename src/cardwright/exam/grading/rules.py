"""Dropped questions and second answers. Each is named in one version, and holds in all."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from msgspec.structs import replace

from cardwright.exam.grading.cells import Given, last_mark, read_cell
from cardwright.exam.grading.decisions import Decision
from cardwright.exam.grading.sheets import Unsure
from cardwright.exam.record import Exam, Markable
from cardwright.model import ChoiceAnswer, Diagnostic, KnownMistake, Part, error, raise_on_error, warning
from cardwright.model.marking import Response, credit_for_picks, mark
from cardwright.model.matching import Typed, matches
from cardwright.model.typed import read_number, read_words

Item = tuple[str, str]
"""A card's id and a part's name, which are the same in every version."""


def item_of(markable: Markable) -> Item:
    return markable.question.card_id, markable.part.name if markable.part else ""


class _Second(NamedTuple):
    """A second answer: the choices or mistakes that become right, and the choices that may be left out."""

    added: frozenset[str]
    removed: frozenset[str] = frozenset()
    only: tuple[str, Response] | None = None
    """Any other answer means something only with the very same question: its text, and that answer."""


class Rules:
    def __init__(self, exam: Exam, decisions: Iterable[Decision]) -> None:
        self._versions = {version.number: version for version in (*exam.earlier, *exam.versions)}
        self._first = exam.versions[0].number
        self.dropped: set[Item] = set()
        self._seconds: dict[Item, list[_Second]] = defaultdict(list)
        self.applied: list[tuple[Decision, list[Markable]]] = []
        rules = [each for each in decisions if each.verb in ("drop", "accept")]
        self.warnings = raise_on_error([found for each in rules for found in self._add(each)])

    def credit(self, markable: Markable, response: Response, decimal_comma: bool) -> float:
        """The share of the points that the best of the second answers gives."""
        part, seconds = markable.part, self._seconds.get(item_of(markable), ())
        return max(
            (_credit(each, markable, part, response, decimal_comma) for each in seconds if part), default=0
        )

    def _add(self, decision: Decision) -> Iterator[Diagnostic]:
        number, _, label = decision.subject.lower().rpartition(":")
        version = self._versions.get(int(number) if re.fullmatch(r"\d{1,9}", number) else 0 if number else 1)
        # In a named class set, version 1 is a spare, which the teacher is unlikely to be looking at.
        if not version or (not number and self._first != 1):
            message = f"say in which version it is `{label}`, as in `{self._first}:{label}`"
            yield error(decision.where, message)
            return
        named = [
            each for each in version.markables() if label in (each.label, re.split(r"\D", each.label)[0])
        ]
        self.applied.append((decision, named))
        if not named:
            yield error(decision.where, f"version {version.number} has no question `{label}`")
        elif decision.verb == "drop":
            self.dropped.update(map(item_of, named))
        elif len(named) > 1:
            yield error(decision.where, f"name one of its parts, such as `{named[0].label}`")
        else:
            yield from self._accept(decision, named[0])

    def _accept(self, decision: Decision, markable: Markable) -> Iterator[Diagnostic]:
        part, given = markable.part, read_cell(decision.value, markable)
        if not part or isinstance(given, Unsure) or not last_mark([part], [given], False).readable:
            yield error(decision.where, f"`{decision.value}` cannot be read as an answer to {markable.label}")
            return
        added, removed = _sources(part, given), frozenset[str]()
        if isinstance(part.answer, ChoiceAnswer) and part.answer.several:
            key = frozenset(choice.source for choice in part.choices if choice.correct)
            added, removed = added - key, key - added
        second = _Second(added, removed)
        if last_mark([part], [given], False).right:
            yield warning(
                decision.where, f"`{decision.value}` is the key to {markable.label} in that version"
            )
            return
        if "" in added or not (added or removed):
            typed = given.response
            second = _Second(
                frozenset(),
                only=(
                    markable.question.text,
                    typed if isinstance(typed, str) else part.choices[min(typed)].text,
                ),
            )
            questions = (each for version in self._versions.values() for each in version.questions)
            if len({each.text for each in questions if each.card_id == markable.question.card_id}) > 1:
                message = (
                    f"no `mistake` line gives `{decision.value}`, so it is accepted only in versions "
                    "with the same numbers; to accept it in all, add that line and `correct` the exam"
                )
                yield warning(decision.where, message)
        self._seconds[item_of(markable)].append(second)


def known_mistakes(part: Part, text: str, decimal_comma: bool = False) -> list[KnownMistake]:
    typed = Typed(text, part.unit, decimal_comma)
    return [each for each in part.written.mistakes if matches(each.answer, typed)] if part.written else []


def _sources(part: Part, given: Given) -> frozenset[str]:
    if isinstance(given.response, str):
        return frozenset(each.source for each in known_mistakes(part, given.response)[:1])
    return frozenset(part.choices[at].source for at in given.response)


def _credit(
    second: _Second, markable: Markable, part: Part, response: Response, decimal_comma: bool
) -> float:
    if second.only:
        text, answer = second.only
        return float(text == markable.question.text and _is_same(part, response, str(answer), decimal_comma))
    mistakes = [each for each in part.written.mistakes if each.source in second.added] if part.written else []
    if isinstance(response, str) or not isinstance(part.answer, ChoiceAnswer):
        return float(any(mark(each.answer, response, decimal_comma, part.unit).right for each in mistakes))
    if part.answer.several:
        choices = tuple(
            replace(
                each,
                correct=each.source in second.added or (each.correct and each.source not in second.removed),
            )
            for each in part.choices
        )
        return credit_for_picks(replace(part.answer, choices=choices, any_number=True), response)
    # Two mistakes may come to one number, and the choice then bears the name of only one of them.
    alike = {each.answer.plain for each in mistakes}
    sources = (
        {each.source for each in part.written.mistakes if each.answer.plain in alike} if part.written else ()
    )
    return float(any(part.choices[at].source in (*second.added, *sources) for at in response))


def _is_same(part: Part, response: Response, answer: str, decimal_comma: bool) -> bool:
    if isinstance(response, Set):
        return [part.choices[at].text for at in response] == [answer]
    text = Typed(response, part.unit).bare
    number = read_number(text, decimal_comma=decimal_comma)
    return read_words(text) == read_words(answer) if number is None else number == read_number(answer)
