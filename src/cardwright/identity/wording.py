"""The part of a card by which it is recognised."""

from typing import NamedTuple

from cardwright.model import Card, Kind


class Wording(NamedTuple):
    file: str
    deck: str
    section: str
    question: str
    answer: str
    numbers: str
    cloze: bool
    """Anki cannot turn a cloze note into another kind or back, so the two never match."""
    pin: str

    @property
    def place(self) -> tuple[str, str]:
        return self.file, self.section


def wording_of(card: Card) -> Wording:
    answer = card.answer
    if card.choices:
        answer = "\n".join([*(choice.text for choice in card.choices if choice.correct), answer])
        answer += "".join(f"\n{choice.text}" for choice in card.choices if not choice.correct)
    return Wording(
        card.source,
        card.deck,
        " > ".join(card.context),
        card.question,
        answer,
        card.numbers.text if card.numbers else "",
        card.kind is Kind.CLOZE,
        card.pin,
    )
