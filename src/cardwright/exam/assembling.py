"""From cards to an exam: the questions that each version asks, in its order."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cardwright.exam import seeds
from cardwright.exam.choosing import choose, distinct, matching, question_count, studied, weakest_of
from cardwright.exam.codes import exam_code, printed
from cardwright.exam.options import MAX_VERSIONS, OPTIONS, Options
from cardwright.exam.origins import OriginCollector
from cardwright.exam.questions import FORM_SAMPLE, blank_numbers, pick, questions_from, with_shuffled_choices
from cardwright.exam.record import FORMAT, Exam, Heading, Version
from cardwright.files import digest
from cardwright.model import Card, Diagnostic, Kind, Progress, no_progress, raise_on_error, warning
from cardwright.model.question import Question
from cardwright.problems import Generators, draw, with_plots

_DEFAULT_TITLES = {"html": "Practice", "cards": "Flashcards"}
_DEFAULT_VERSIONS = {"html": 10, "moodle": 20, "qti": 20}
_WORD = re.compile(r"\w{3,}")

Pools = Mapping[Card, list[Question]]
"""The different questions that each card gives."""


class Assembled(NamedTuple):
    exam: Exam
    available: int
    """How many cards passed the filters."""
    warnings: tuple[Diagnostic, ...]


def assemble(
    cards: Sequence[Card],
    root: Path,
    options: Options,
    generators: Generators,
    progress: Progress = no_progress,
    weakest: Mapping[str, int] | None = None,
) -> Assembled:
    """A class set has the versions asked for. For study, version n has the nth question of each card.

    `weakest` has the ids of the studied cards, weakest first, each with the ordinal of its weakest part.
    """
    is_class_set = options.format == "pdf"
    collector = OriginCollector(root, with_sounds=options.format == "html")
    passing = matching(cards, options)
    if weakest is not None:
        passing = studied(passing, weakest)
    places, candidates = seeds.places(passing), distinct(passing, collector.shown)
    among = candidates if weakest is None else weakest_of(candidates, weakest, options)
    chosen = _choose_for_versions(among, places, options)
    uses = Counter(card for asked in chosen for card in asked)
    pools, diagnostics = _pools(uses, options, generators, progress)
    raise_on_error(diagnostics)
    if weakest is not None and options.blanks == "one":
        for card, pool in pools.items():
            if card.kind is Kind.CLOZE:
                pool[:] = [pool[blank_numbers(card.question).index(weakest[card.id] + 1)]]
    if is_class_set:
        for card, pool in pools.items():
            if card.kind is Kind.CLOZE:
                pool[:] = [pick(pool, f"{options.seed}/{places[card.id]}")]
            elif card.kind is Kind.PROBLEM and len(pool) < uses[card]:
                message = f"{uses[card]} versions share this problem's {len(pool)} variants; widen its ranges"
                diagnostics.append(warning(card.location, message))
    else:
        turns = range(max(map(len, pools.values())))
        chosen = [[card for card, pool in pools.items() if turn < len(pool)] for turn in turns]
    origins = {card.id: collector.origin(card, map(Question.texts, pool)) for card, pool in pools.items()}
    heading = Heading(
        options.title or _DEFAULT_TITLES.get(options.format, "Quiz"),
        options.course or _course(pools),
        options.date,
        options.instructions,
        collector.origin(Card(Kind.BASIC, "", "", "", OPTIONS, "", ""), [[options.instructions]]),
    )
    warnings = raise_on_error(diagnostics + collector.diagnostics)
    versions = _versions(chosen, pools, places, options.seed, is_class_set and not options.keep_order)
    code = exam_code(
        options.seed, heading.title, heading.date, options.paper, *map(printed, versions[0].questions)
    )
    exam = Exam(
        FORMAT,
        code,
        heading,
        options.seed,
        options.paper,
        options.two_sided,
        versions,
        origins,
        collector.media,
        bubbles=options.bubbles and is_class_set,
    )
    return Assembled(exam, len(candidates), warnings)


def _choose_for_versions(cards: list[Card], places: Mapping[str, str], options: Options) -> list[list[Card]]:
    count = question_count(len(cards), options)
    versions = options.versions or _DEFAULT_VERSIONS.get(options.format, 1)
    if options.vary_questions and options.format == "pdf":
        return [choose(cards, places, count, f"{options.seed}/{index + 1}") for index in range(versions)]
    return [choose(cards, places, count, options.seed)] * versions


def _pools(
    uses: Counter[Card], options: Options, generators: Generators, progress: Progress
) -> tuple[Pools, list[Diagnostic]]:
    number_seeds = seeds.number_seeds(card for card in uses if card.kind is Kind.PROBLEM)
    pools, diagnostics, done = {}, list[Diagnostic](), 0
    for card, wanted in uses.items():
        if card.kind is not Kind.PROBLEM:
            plotted, found = with_plots(card)
            pools[card] = questions_from(plotted, (), options, "")
            diagnostics += found
            continue
        progress("Drawing problems", done, len(number_seeds))
        done += 1
        seed = f"{options.seed}/{number_seeds[card.id]}"
        # A variant with too few distractors is passed over, so more may have to be drawn.
        for count in (max(wanted, FORM_SAMPLE), 2 * wanted + FORM_SAMPLE, 2 * MAX_VERSIONS):
            variants, found = draw(card, generators, count, seed)
            pools[card] = questions_from(card, variants, options, seed)[:wanted]
            if len(pools[card]) == wanted or len(variants) < count:
                break
        diagnostics += found
    return pools, diagnostics


def _versions(
    chosen: list[list[Card]], pools: Pools, places: Mapping[str, str], seed: str, reorder: bool
) -> tuple[Version, ...]:
    """The first version always keeps the order of the notes."""
    turns: Counter[str] = Counter()
    versions = []
    for number, cards in enumerate(chosen, 1):
        ranked = []
        for card in cards:
            pool, own_seed = pools[card], f"{seed}/{number}/{places[card.id]}"
            question = with_shuffled_choices(pool[turns[card.id] % len(pool)], own_seed)
            ranked.append((digest(own_seed), question))
            turns[card.id] += 1
        if reorder and number > 1:
            ranked.sort(key=lambda pair: pair[0])
        versions.append(Version(number, tuple(question for _, question in ranked)))
    return tuple(versions)


def _course(pools: Pools) -> str:
    """The top-level deck, if there is just one and it gives no answer away."""
    deck, *others = {card.deck.partition("::")[0] for card in pools}
    answers = [
        *(card.answer for card in pools),
        *(body for pool in pools.values() for question in pool for body in question.hidden),
        *(choice.text for card in pools for choice in card.choices if choice.correct),
    ]
    words = set(_WORD.findall(" ".join(answers).casefold()))
    return deck if not others and words.isdisjoint(_WORD.findall(deck.casefold())) else ""
