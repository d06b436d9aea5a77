"""What kind of edit turns one side into another."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from itertools import groupby, pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel

from cardwright.identity.spelling import Speller
from cardwright.identity.terms import Side, is_symbol, is_word, run_together

# Adding one of these turns a subject into a different one.
_QUALIFIERS = """
not no non never cannot without except anti inverse negative opposite second third fourth partial square cube
strictly strongly weakly uniformly absolutely conditionally locally least most why when where who
nicht kein pas
"""
QUALIFIERS = frozenset(_QUALIFIERS.split())
_BRACKETS = frozenset("()[]{}")
_SAME_SENTENCE = 0.6
_COMPARED = 4000


class Edit(IntEnum):
    """From the slightest to the greatest."""

    NONE = 0
    """Only markup or frame words differ."""
    TYPO = 1
    NEAR_MISS = 2
    """A typo, or as likely another word: ethane and ethene."""
    EXTENDED = 3
    """Words were only added, only taken away, or rearranged."""
    REPHRASED = 4
    """Most words and all symbols stay, but a word has a new modifier or the sentence is new."""
    SWAPPED = 5
    """The same sentence about another word: the mark of a look-alike."""
    ALTERED = 6
    """The same sentence with other numbers or symbols."""
    REPLACED = 7


class Comparison(NamedTuple):
    edit: Edit
    similarity: float
    """From 0 to 1."""
    differing: frozenset[str] = frozenset()


def contains(outer: tuple[str, ...], inner: tuple[str, ...]) -> bool:
    """Whether `inner` runs through `outer` in order."""
    rest = iter(outer)
    return all(term in rest for term in inner)


def compare(old: Side, new: Side, speller: Speller) -> Comparison:
    if old.content == new.content and (old.content or old.terms == new.terms):
        return Comparison(Edit.NONE, 1.0)
    joined = [(run_together(before), run_together(after)) for before, after in zip(old, new, strict=True)]
    if any(before == after != "" for before, after in joined):
        return Comparison(Edit.TYPO, 1.0)
    if any(before.casefold() == after.casefold() != "" for before, after in joined):
        return Comparison(Edit.NEAR_MISS, 1.0)
    similarity = _similarity(" ".join(old.content), " ".join(new.content))
    old, sure = speller.respell(old, new)
    before, after = _unbracketed(old), _unbracketed(new)
    if before.content == after.content:
        edit = Edit.ALTERED if _grouping(old) != _grouping(new) else Edit.TYPO if sure else Edit.NEAR_MISS
        return Comparison(edit if before.content else Edit.REPLACED, similarity)
    counts = Counter(before.content)
    counts.subtract(after.content)
    differing = frozenset(term for term, count in counts.items() if count)
    shared = len(before.content) - sum(count for count in counts.values() if count > 0)
    edit = _rewording(before, after, differing, shared)
    return Comparison(edit if sure else max(edit, Edit.REPHRASED), similarity, differing)


def _similarity(old: Sequence[str], new: Sequence[str]) -> float:
    """Of the beginnings alone, as the cost grows with the square of the length."""
    return Indel.normalized_similarity(old[:_COMPARED], new[:_COMPARED])


def _rewording(old: Side, new: Side, differing: frozenset[str], shared: int) -> Edit:
    shorter, longer = sorted((old, new), key=lambda side: len(side.content))
    mostly_kept = 2 * shared > len(shorter.content)
    same_sentence = max(map(_similarity, old, new)) >= _SAME_SENTENCE
    before, after = _formulas(old), _formulas(new)
    if before - after and after - before:
        return Edit.ALTERED if same_sentence else Edit.REPLACED
    if not differing:
        # In the same frame, "A implies B" is not "B implies A".
        return Edit.SWAPPED if _frame(old) == _frame(new) else Edit.EXTENDED
    if not mostly_kept and not same_sentence:
        return Edit.SWAPPED if shared and _slots(old, differing) == _slots(new, differing) else Edit.REPLACED
    if not mostly_kept or differing & QUALIFIERS:
        return Edit.SWAPPED
    if contains(longer.content, shorter.content):
        kept = set(shorter.content)
        modified = any(a in differing and b in kept and is_word(b) for a, b in pairwise(longer.terms))
        return Edit.REPHRASED if modified else Edit.EXTENDED
    return Edit.SWAPPED if _slots(old, differing) == _slots(new, differing) else Edit.REPHRASED


def _unbracketed(side: Side) -> Side:
    if _BRACKETS.isdisjoint(side.content):
        return side
    return Side(*(tuple(term for term in terms if term not in _BRACKETS) for terms in side))


def _grouping(side: Side) -> str:
    """Brackets matter only around an operator: `cos(x)` is `cos x`, but `(a+b)c` is not `a+bc`."""
    return re.sub(r"\( ([\w ]+) \)", r"\1", " ".join(side.content))


def _formulas(side: Side) -> Counter[tuple[str, ...]]:
    """The runs of numbers and symbols. A new one may be a reference or a unit; a changed one is new maths."""
    content = set(side.content)
    runs = groupby(side.terms, lambda term: term in content and is_symbol(term))
    return Counter(tuple(run) for symbolic, run in runs if symbolic)


def _frame(side: Side) -> list[str]:
    content = set(side.content)
    return ["" if term in content else term for term in side.terms]


def _slots(side: Side, differing: frozenset[str]) -> list[int]:
    """Where the words that differ stand among those that stay."""
    return [
        0 if differs else len(list(run)) for differs, run in groupby(side.content, differing.__contains__)
    ]
