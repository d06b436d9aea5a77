"""Pairs edited cards with the lock entries that no card matches exactly."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from cardwright.identity.judge import Evidence, Judge, Profile, Verdict
from cardwright.identity.lock import Entry
from cardwright.identity.terms import is_word
from cardwright.identity.wording import Wording

# A key that more entries share than this tells them no apart; skipping it keeps matching linear.
_CROWD = 24
_CANDIDATES = 6
_CLEAR_LEAD = 0.05
_NEAR = 0.4


class Pairing(NamedTuple):
    matched: dict[int, Entry]
    near: dict[int, Entry]
    """For cards left unmatched, the entry that each most resembles."""


class _Pair(NamedTuple):
    verdict: Verdict
    live: bool
    card: int
    entry: int


def pair_edited(cards: Mapping[int, Wording], entries: Sequence[Entry], judge: Judge) -> Pairing:
    profiles = [Profile(entry.wording, entry.removed) for entry in entries]
    index: dict[Hashable, list[int]] = defaultdict(list)
    for at, profile in enumerate(profiles):
        for key in (*_whole_keys(profile), *_terms(profile)):
            index[key].append(at)
    pairs = []
    for card, wording in cards.items():
        new = Profile(wording)
        for at in _candidates(new, index):
            old = profiles[at]
            if old.wording.cloze != wording.cloze:
                continue
            verdict = judge.verdict(old, new)
            # An explicit id that the lock does not know takes over only a card that is plainly the same.
            if wording.pin and (old.wording.pin or verdict.evidence < Evidence.QUESTION):
                verdict = verdict._replace(evidence=Evidence.NONE)
            pairs.append(_Pair(verdict, not old.removed, card, at))
            if verdict.evidence is Evidence.TEXT and old.wording.place == wording.place and not old.removed:
                break
    return _choose(pairs, entries)


def _whole_keys(profile: Profile) -> Iterator[Hashable]:
    question, answer, wording = profile.question.content, profile.answer.content, profile.wording
    yield "text here", question, answer, wording.place
    yield "text", question, answer
    yield "question here", question, wording.place
    yield "question", question
    yield "answer here", answer, wording.place
    yield "answer", answer
    if symbols := tuple(term for term in question if not is_word(term)):
        yield "symbols here", symbols, wording.place
        yield "symbols", symbols
    if wording.numbers:
        yield "formulas", wording.formulas
    if wording.cloze:
        yield "sentence", profile.sentence.content


def _terms(profile: Profile) -> dict[Hashable, None]:
    content = profile.question.content + profile.answer.content
    return dict.fromkeys((*content, *pairwise(content)))


def _candidates(new: Profile, index: Mapping[Hashable, list[int]]) -> Iterator[int]:
    """The entries that share a whole side with `new`, then those that share most of its rare terms."""
    seen = set()
    for key in _whole_keys(new):
        sharing = index.get(key, ())
        for at in sharing if len(sharing) <= _CROWD else ():
            if at not in seen:
                seen.add(at)
                yield at
    votes: dict[int, float] = defaultdict(float)
    for term in _terms(new):
        sharing = index.get(term, ())
        for at in sharing if len(sharing) <= _CROWD else ():
            votes[at] += 1 / len(sharing)
    best = sorted(votes, key=votes.__getitem__, reverse=True)[:_CANDIDATES]
    yield from (at for at in best if at not in seen and 2 * votes[at] >= votes[best[0]])


def _choose(pairs: list[_Pair], entries: Sequence[Entry]) -> Pairing:
    """Best evidence first. A pair with a rival that is just as good is left alone, and so is the rival."""
    pairs.sort(key=lambda pair: (pair.verdict[:2], pair.live, pair.verdict.similarity), reverse=True)
    by_card, by_entry = defaultdict(list), defaultdict(list)
    for pair in pairs:
        by_card[pair.card].append(pair)
        by_entry[pair.entry].append(pair)
    chosen: dict[int, int] = {}
    settled_cards, settled_entries = set(), set()

    def is_open(pair: _Pair) -> bool:
        return pair.card not in settled_cards and pair.entry not in settled_entries

    for pair in pairs:
        if not pair.verdict.evidence or not is_open(pair):
            continue
        rivals = [
            other
            for other in (*by_card[pair.card], *by_entry[pair.entry])
            if other is not pair and is_open(other) and _just_as_good(other, pair)
        ]
        if not rivals:
            chosen[pair.card] = pair.entry
        for settled in (pair, *rivals):
            settled_cards.add(settled.card)
            settled_entries.add(settled.entry)

    taken = set(chosen.values())
    near = {
        pair.card: entries[pair.entry]
        for pair in sorted(pairs, key=lambda pair: pair.verdict.similarity)
        if pair.live
        and pair.card not in chosen
        and pair.entry not in taken
        and pair.verdict.similarity >= _NEAR
    }
    return Pairing({card: entries[at] for card, at in chosen.items()}, near)


def _just_as_good(other: _Pair, pair: _Pair) -> bool:
    """Equal cards are no rivals: either one's history suits the other."""
    return (
        (other.verdict[:2], other.live) == (pair.verdict[:2], pair.live)
        and pair.verdict.evidence is not Evidence.TEXT
        and pair.verdict.similarity - other.verdict.similarity < _CLEAR_LEAD
    )
