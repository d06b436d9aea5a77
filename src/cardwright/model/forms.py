"""Whether an equal expression has the form asked for. `templates/marking-forms.js` is its twin."""

import math
from collections.abc import Iterator

from cardwright.model.answer import RequiredForm, SymbolicAnswer
from cardwright.model.term import CONSTANTS, Call, Term, evaluate, leaves
from cardwright.model.typed_formula import read_formula


def has_form(answer: SymbolicAnswer, typed: Term) -> bool | None:
    """None if a person must judge."""
    if not answer.form:
        return True
    key = read_formula(answer.plain, answer.symbols)
    if key is None:
        return None
    if answer.form is RequiredForm.FACTORED:
        return _is_factored(typed, key)
    is_short = _symbols(typed) <= _symbols(key)
    if answer.form is RequiredForm.EXPANDED:
        terms = list(_terms(typed))
        return is_short and len(terms) <= len(list(_terms(key))) and all(map(_is_monomial, terms))
    given = read_formula(answer.unsimplified, answer.symbols)
    if given is not None and _pieces(typed) == _pieces(given) != _pieces(key):
        return False
    return is_short or None


def _is_factored(typed: Term, key: Term) -> bool:
    """Of two equal products, the one with fewer factors has one that can still be split."""
    (above, below, number), (key_above, key_below, key_number) = _count(typed), _count(key)
    divides_inside = any(_count(term)[1] for factor, _ in _factors(typed) for term in _terms(factor))
    has_common_number = key_number > 1 and number < key_number - 1e-9
    return above >= key_above and below == key_below and not divides_inside and not has_common_number


def _count(term: Term) -> tuple[float, float, float]:
    """How many factors with a symbol stand above and below the line, and the size of the rest."""
    factors = list(_factors(term))
    powers = [power for factor, power in factors if _symbols(factor)]
    rest = [evaluate(Call("^", (factor, power)), {}) for factor, power in factors if not _symbols(factor)]
    return (
        sum(max(power, 0) for power in powers),
        sum(min(power, 0) for power in powers),
        abs(math.prod(rest)),
    )


def _factors(term: Term, power: float = 1) -> Iterator[tuple[Term, float]]:
    match term:
        case Call("*" | "/" as operator, (left, right)):
            yield from _factors(left, power)
            yield from _factors(right, power if operator == "*" else -power)
        case Call("+" | "-", (only,)):
            yield from _factors(only, power)
        case Call("^", (base, exponent)) if evaluate(exponent, {}) % 1 == 0:
            yield from _factors(base, power * evaluate(exponent, {}))
        case _:
            yield term, power


def _terms(term: Term) -> Iterator[Term]:
    match term:
        case Call("+" | "-", arguments):
            for argument in arguments:
                yield from _terms(argument)
        case Call("/", (top, bottom)) if not _symbols(bottom):
            yield from _terms(top)
        case _:
            yield term


def _is_monomial(term: Term) -> bool:
    match term:
        case Call("+" | "-", (_, _)) | Call("^", (Call("*", _), _)):
            return not _symbols(term)
        case Call("+" | "-" | "*", arguments):
            return all(map(_is_monomial, arguments))
        case Call("/" | "^", (first, _)):
            return _is_monomial(first)
    return True


def _symbols(term: Term) -> int:
    return sum(isinstance(leaf, str) and leaf not in CONSTANTS for leaf in leaves(term))


def _pieces(term: Term) -> list[str]:
    """The same for a formula in another order."""
    return sorted(map(str, leaves(term)))
