"""Doubts, and the teacher's answers to them."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import msgspec

from cardwright.exam.grading.decisions import Decision
from cardwright.exam.grading.sheets import DoubtKind, Sheet, Unsure
from cardwright.exam.record import Markable
from cardwright.files import digest
from cardwright.model import Diagnostic, warning


class Doubt(NamedTuple):
    id: str
    """A digest of its place, then one of the marks there. Neither depends on a file's name or order."""
    kind: DoubtKind
    about: str
    """Such as `Ada, 2b`."""
    where: tuple[str, ...]
    message: str
    candidates: tuple[str, ...]
    crops: tuple[bytes, ...]
    markable: Markable | None
    """The part, if it concerns one."""
    takes_text: bool
    """Whether an answer may be other than a candidate."""
    answer: str = ""
    """What the teacher decided, if it is settled."""


class Ledger:
    """Each doubt is asked here. It is settled only by a decision that was made on the very same marks."""

    def __init__(self, decisions: Iterable[Decision]) -> None:
        self._by_id = {each.subject: each for each in decisions if each.verb == "settle"}
        self._by_place = {name.partition("-")[0]: each for name, each in self._by_id.items()}
        self.doubts: dict[str, Doubt] = {}
        self.refused: dict[Decision, Diagnostic] = {}

    def ask(
        self,
        place: object,
        about: str,
        unsure: Unsure,
        sheets: Sequence[Sheet] = (),
        fits: Callable[[str], object] | None = None,
        markable: Markable | None = None,
    ) -> str | None:
        """The teacher's answer, if there is one. Without `fits`, it must be one of the candidates."""
        name, answer = f"{_short(place)}-{_short(unsure.seen)}", None
        if decision := self._by_id.get(name):
            listed = {each.casefold(): each for each in unsure.candidates}
            answer = listed.get(decision.value.casefold(), decision.value)
            if not (fits(answer) if fits else answer in unsure.candidates):
                message = f"`{answer}` does not settle the doubt on {about}; see doubts.html for what would"
                self.refused[decision], answer = warning(decision.where, message), None
        crops = [unsure.crop] if unsure.crop else [sheet.picture for sheet in sheets if sheet.picture]
        where = tuple(sheet.where for sheet in sheets)
        self.doubts[name] = Doubt(
            name,
            unsure.kind,
            about,
            where,
            unsure.message,
            unsure.candidates,
            tuple(crops),
            markable,
            bool(fits),
            answer or "",
        )
        return answer

    def decided_before(self, place: object) -> str | None:
        """The latest answer given at this place, whatever the marks were then."""
        decision = self._by_place.get(_short(place)) if self._by_place else None
        return decision.value if decision else None


def _short(facts: object) -> str:
    return digest(msgspec.json.encode(facts), 5)
