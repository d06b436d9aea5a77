"""The cards that a version asks, by the quiz's plan or by our own choice."""

import os
import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from cardwright.exam import seeds
from cardwright.exam.choosing import choose, distinct, matching, question_count, studied, weakest_of
from cardwright.exam.options import MAX_QUESTIONS, OPTIONS, Options
from cardwright.exam.plan import Ask, Entry, Plan
from cardwright.model import Card, Diagnostic, InputError, error, excerpt, raise_on_error

AT_LINE = re.compile(r"(.+):([0-9]{1,9})")


class Chosen(NamedTuple):
    card: Card
    ask: Ask
    section: int


class Selection:
    def __init__(
        self,
        cards: Sequence[Card],
        root: Path,
        options: Options,
        plan: Plan,
        shown: Callable[[Card], Hashable],
        weakest: Mapping[str, int] | None,
    ) -> None:
        """`shown` is as for `distinct`, and `weakest` as for `assemble`."""
        passing = matching(cards, options)
        if weakest is not None:
            passing = studied(passing, weakest)
        self.places = seeds.places(cards if plan.entries else passing)
        candidates = distinct(passing, shown)
        self.available = len(candidates)
        """How many cards passed the filters."""
        self._among: list[tuple[Entry, list[Card]]] = []
        self._named: dict[str, Entry] = {}
        if not plan.entries:
            among = candidates if weakest is None else weakest_of(candidates, weakest, options)
            self._among.append((Entry(Ask(count=question_count(len(among), options)), 0, OPTIONS), among))
        diagnostics: list[Diagnostic] = []
        for entry in plan.entries:
            try:
                among = (
                    [self._name(entry, cards, root)] if entry.ask.card else matching(candidates, entry.ask)
                )
                self._among.append((entry, among))
            except InputError as failure:
                diagnostics += [found._replace(location=entry.where) for found in failure.diagnostics]
        raise_on_error(diagnostics)
        self._limit = MAX_QUESTIONS if plan.entries else self.available

    def possible(self) -> list[Card]:
        """Every card that some seed could choose."""
        return list(dict.fromkeys(card for _, among in self._among for card in among))

    def chosen(self, seed: str) -> list[Chosen]:
        """A draw passes over the cards that are named anywhere, and those that earlier draws took."""
        found, taken = [], set(self._named)
        for (ask, section, where), among in self._among:
            if not ask.card:
                among = [card for card in among if card.id not in taken]
                if len(among) < (count := ask.count or len(among) or 1):
                    message = f"this draw asks for {count}, and finds {len(among)} that are not asked already"
                    raise InputError([error(where, f"{message}; lower `count`, or widen the draw")])
                among = choose(among, self.places, count, seed)
                taken.update(card.id for card in among)
            found += [Chosen(card, ask, section) for card in among]
            if len(found) > self._limit:
                raise InputError([error(where, f"this is over the limit of {self._limit} questions")])
        return found

    def _name(self, entry: Entry, cards: Sequence[Card], root: Path) -> Card:
        card = find_card(entry.ask.card, cards, root)
        if (other := self._named.setdefault(card.id, entry)) is not entry:
            message = f"`{entry.ask.card}` is asked already, as `{other.ask.card}`; name each card once"
            raise InputError([error(entry.where, message)])
        return card


def find_card(name: str, cards: Sequence[Card], root: Path) -> Card:
    """By its id, the id that its author wrote, or a file and any line of the card."""
    found = [card for card in cards if name in (card.id, card.pin)]
    remedy = "`cardwright list` shows the cards"
    if not found and (at := AT_LINE.fullmatch(name)):
        file, line = at[1].replace("\\", "/"), int(at[2])
        sources = {card.source for card in cards}
        exact = {os.path.relpath(os.path.realpath(folder / file), root) for folder in (root, Path.cwd())}
        files = sources & {Path(each).as_posix() for each in exact} or {
            source for source in sources if source.endswith(f"/{file}")
        }
        in_file = [card for card in cards if card.source in files]
        found = [card for card in in_file if card.location.line <= line <= card.end_line]
        if near := min(in_file, key=lambda card: abs(card.location.line - line), default=None):
            remedy = f"the nearest starts on line {near.location.line}"
    elif close := get_close_matches(name, [card.pin for card in cards if card.pin], n=1):
        remedy = f"did you mean `{close[0]}`?"
    if len(found) == 1:
        return found[0]
    message = f"no card is named `{excerpt(name)}`; {remedy}"
    if found:
        message = f"`{name}` fits {len(found)} cards; name one by its id, such as `{found[0].id}`"
    raise InputError.at(OPTIONS.file, message)
