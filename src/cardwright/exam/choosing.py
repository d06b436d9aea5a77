"""Which cards a quiz asks."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from posixpath import commonpath, dirname

from cardwright.exam.options import DEFAULT_QUESTIONS, OPTIONS, Filters, Options
from cardwright.exam.seeds import sections
from cardwright.files import digest
from cardwright.model import Card, Kind, error, raise_on_error
from cardwright.read.names import deck_of_path
from cardwright.settings import suggest

_MAX_DEPTH = 6
_MAX_COMPARED = 1000
_MAX_NAMED = 30
_LEVEL = re.compile(r"::|/")
_SORTING_NUMBER = re.compile(r"/\d+[.\s_-]+(?=[^\W\d])")


def _levels(name: str) -> str:
    return f"/{_LEVEL.sub('/', name.strip().removeprefix('#')).casefold()}/"


def _names_levels(wanted: str, name: str) -> bool:
    """`Calculus` names `Maths::02 Calculus::Limits`, and so does `maths/calculus`."""
    return any(
        _levels(wanted) in levels for levels in (_levels(name), _SORTING_NUMBER.sub("/", _levels(name)))
    )


def _is_part_of(wanted: str, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(wanted.strip().casefold())}(?!\w)", name.casefold()))


_FILTERS: dict[str, tuple[Callable[[Card], Iterable[str]], Callable[[str, str], bool]]] = {
    "deck": (lambda card: [card.deck], _names_levels),
    "tag": (lambda card: card.tags, _names_levels),
    "section": (lambda card: card.context, _is_part_of),
    "kind": (lambda card: [card.kind.value], str.__eq__),
}


def matching(cards: Sequence[Card], options: Filters) -> list[Card]:
    """The cards that pass every filter."""
    if not cards:
        raise_on_error([error(OPTIONS, "there are no cards to ask; `cardwright check` says what was read")])
    diagnostics, passing = [], cards
    for key, (names_of, matches) in _FILTERS.items():
        if not getattr(options, key):
            continue
        known = {name for card in cards for name in names_of(card)}
        accepted: set[str] = set()
        for wanted in getattr(options, key):
            found = {name for name in known if matches(wanted, name)}
            if not found:
                diagnostics.append(
                    error(OPTIONS, f"no card has the {key} `{wanted}`; {_remedy(wanted, known)}")
                )
            accepted |= found
        passing = [card for card in passing if not accepted.isdisjoint(names_of(card))]
    if not passing and not diagnostics:
        diagnostics.append(error(OPTIONS, "no card passes all of these filters at once; drop one"))
    raise_on_error(diagnostics)
    return list(passing)


def distinct(cards: Sequence[Card], shown: Callable[[Card], Hashable]) -> list[Card]:
    """Each card once, even if it stands in several decks.

    Equal text may show other pictures or macros in another file. `shown` tells those apart, and is slow.
    """
    texts = [(card.question, card.answer, card.choices, card.numbers and card.numbers.text) for card in cards]
    counts = Counter(texts)
    first: dict[Hashable, Card] = {}
    for card, text in zip(cards, texts, strict=True):
        first.setdefault((text, counts[text] > 1 and shown(card)), card)
    return list(first.values())


def _remedy(wanted: str, known: set[str]) -> str:
    if not known:
        return "these cards have none, so drop this filter"
    remedy = suggest(wanted, sorted({level for name in known for level in name.split("::")}))
    return remedy if remedy.count(",") < _MAX_NAMED else "`cardwright list --json` shows the cards"


def question_count(available: int, options: Options) -> int:
    if options.questions > available:
        message = f"{options.questions:,} questions are asked for, and there are only {available:,}"
        raise_on_error([error(OPTIONS, f"{message}; ask for fewer, or add notes or drop a filter")])
    return options.questions or (
        available if options.format == "cards" else min(available, DEFAULT_QUESTIONS)
    )


def studied(cards: Sequence[Card], weakest: Mapping[str, int]) -> list[Card]:
    """A two-way card is turned round if its reverse is the weaker."""
    found = [
        card.with_sides_swapped() if card.kind is Kind.TWO_WAY and weakest[card.id] else card
        for card in cards
        if card.id in weakest
    ]
    if not found:
        message = "none of these cards has been reviewed in Anki; study them first, or drop --weakest"
        raise_on_error([error(OPTIONS, message)])
    return found


def weakest_of(cards: Sequence[Card], weakest: Mapping[str, int], options: Options) -> list[Card]:
    """As many as the quiz asks, in source order."""
    ranks = {key: rank for rank, key in enumerate(weakest)}
    last = sorted(ranks[card.id] for card in cards)[question_count(len(cards), options) - 1]
    return [card for card in cards if ranks[card.id] <= last]


def choose(cards: Sequence[Card], places: Mapping[str, str], count: int, seed: str) -> list[Card]:
    """`count` cards in source order, spread evenly over the topics and then over the kinds of card."""
    if count == len(cards):
        return list(cards)
    # Ranking, unlike shuffling, leaves the choice mostly alone when a card is added.
    ranked = sorted(cards, key=lambda card: digest(f"{seed}/{places[card.id]}"))
    shared_folder = commonpath([dirname(card.source) for card in cards])
    section_of = dict(zip(cards, sections(cards), strict=True))
    topics = [_topic(card, section_of[card], shared_folder) for card in ranked]
    waiting: dict[tuple[str, ...], list[Card]] = defaultdict(list)
    for card, topic in zip(ranked, topics, strict=True):
        waiting[topic].append(card)
    used: Counter[Kind] = Counter()
    chosen = set()
    for topic in _in_turn(topics, 0)[:count]:
        card = min(waiting[topic][:_MAX_COMPARED], key=lambda card: used[card.kind])
        waiting[topic].remove(card)
        used[card.kind] += 1
        chosen.add(card.id)
    return [card for card in cards if card.id in chosen]


def _topic(card: Card, section: tuple[int, ...], shared_folder: str) -> tuple[str, ...]:
    """The folder that holds every card is left out, since a build may move the project's root above it."""
    deck = card.deck
    if shared_folder and deck == deck_of_path(card.source):
        deck = deck_of_path(card.source.removeprefix(f"{shared_folder}/"))
    headings = [f"{card.source} {number}" for number in section]
    return (*deck.split("::"), *(headings or card.tags[:1]))[:_MAX_DEPTH]


def _in_turn(topics: list[tuple[str, ...]], depth: int) -> list[tuple[str, ...]]:
    """Reorder so that each branch of the tree of topics has a turn before any has a second."""
    if depth == _MAX_DEPTH:
        return topics
    branches = defaultdict(list)
    for topic in topics:
        branches[topic[depth : depth + 1]].append(topic)
    turns = [
        (turn, topic)
        for branch in branches.values()
        for turn, topic in enumerate(_in_turn(branch, depth + 1))
    ]
    return [topic for _, topic in sorted(turns, key=lambda pair: pair[0])]
