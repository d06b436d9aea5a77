"""Derivatives, integrals, sums and roots, by their definitions."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial, reduce

from cardwright.problems.faults import Undefined
from cardwright.problems.language import arrays
from cardwright.problems.language.arrays import Array, Value, each, scalar
from cardwright.problems.language.numeric import Arithmetic, Numeric, Scalar

Formula = Callable[[Value], Value]

MAX_TERMS = 100_000
_HIGHEST_DEGREE = 7
_QUADRATURE_ERROR = 1e-8
_MOST_SPLITS = 24
_NEGLIGIBLE_IN_A_ROW = 12
_SLOW_SERIES = 300
_MOST_BITS = 4000
_POLE_GROWTH = 100
_SERIES_ERROR = 1e-10


def derivative(m: Numeric, formula: Formula, at: Value) -> Value:
    """A central difference; at a vector or a matrix, the gradient."""
    if not isinstance(at, Array):
        if m.mp.prec > _MOST_BITS:
            raise Undefined("derivatives are nested too deeply")
        step = (abs(scalar(at)) or 1) * m.mp.eps
        with m.mp.workprec(2 * m.mp.prec + 20):
            rise = each(m.subtract, formula(at + step), formula(at - step))
        return each(m.divide, rise, 2 * step)

    def along(index: int, entry: Scalar) -> Scalar:
        return scalar(formula(at._replace(entries=(*at.entries[:index], entry, *at.entries[index + 1 :]))))

    return at._replace(entries=tuple(derivative(m, partial(along, i), x) for i, x in enumerate(at.entries)))


def integral(m: Numeric, formula: Formula, low: Value, high: Value) -> Scalar:
    def height(x: Scalar) -> Scalar:
        m.budget.spend(4)
        return scalar(formula(x))

    def piece(*ends: Scalar) -> tuple[Scalar, ...]:
        # mpmath aims at an absolute error, so the integrand is scaled to be about 1.
        scale = abs(m.mp.quad(lambda x: abs(height(x)), ends, maxdegree=1)) or 1
        degree = min(m.mp.dps.bit_length(), _HIGHEST_DEGREE)
        area, error = m.mp.quad(lambda x: height(x) / scale, ends, error=True, maxdegree=degree)
        size = max(scale, abs(area * scale))
        return error * size, size, area * scale, *ends

    pieces = [piece(scalar(low), scalar(high))]
    for _ in range(_MOST_SPLITS):  # Close in on a kink, a jump or a narrow peak.
        error, *_, start, end = worst = max(pieces)
        if error <= _QUADRATURE_ERROR * max(size for _, size, *_ in pieces):
            break
        pieces.remove(worst)
        middle = _between(m, start, end)
        pieces += [piece(start, middle), piece(middle, end)]
    return reduce(m.add, (area for _, _, area, *_ in pieces))


def _between(m: Numeric, start: Scalar, end: Scalar) -> Scalar:
    finite = [x for x in (start, end) if m.mp.isfinite(x)]
    if len(finite) == 1:
        return finite[0] + m.mp.sign(start + end) * 3 * max(abs(finite[0]), 1)
    return sum(finite, m.mp.zero) / 2


def root(m: Numeric, formula: Formula, low: Value, high: Value) -> Scalar:
    """By bisection."""
    side, other_side = (m.mp.sign(scalar(formula(scalar(end)))) for end in (low, high))
    if side * other_side > 0:
        raise Undefined("`root` needs a formula that changes sign between the two ends")
    if not side:
        return low
    sizes = []
    for _ in range(4 * m.mp.prec):
        middle = _between(m, low, high)
        if m.compare(low, high) == 0:
            break
        if not (height := scalar(formula(middle))):
            return middle
        sizes.append(abs(height))
        low, high = (middle, high) if m.mp.sign(height) == side else (low, middle)
    earlier = sizes[len(sizes) // 2 : 3 * len(sizes) // 4]
    if earlier and sizes[-1] > _POLE_GROWTH * max(earlier):
        raise Undefined("the formula in `root` changes sign at a pole, not at a zero; choose other ends")
    return middle


def summation(m: Arithmetic, formula: Formula, first: Value, last: Value) -> Value:
    if isinstance(m, Numeric) and last == m.mp.inf:
        return _series(m, formula, m.whole(scalar(first), "the start of a sum"))
    total = m.number(0)
    for index in _indices(m, first, last):
        total = each(m.add, total, formula(m.number(index)))
    return total


def product(m: Arithmetic, formula: Formula, first: Value, last: Value) -> Value:
    total = m.number(1)
    for index in _indices(m, first, last):
        total = arrays.multiply(m, total, formula(m.number(index)))
    return total


def _indices(m: Arithmetic, first: Value, last: Value) -> range:
    start, end = (m.whole(scalar(limit), "each limit of a sum or product") for limit in (first, last))
    if end - start >= MAX_TERMS:
        raise Undefined(f"a sum or product can have at most {MAX_TERMS:,} terms")
    return range(start, end + 1)


def _series(m: Numeric, formula: Formula, start: int) -> Scalar:
    """Adds terms until they no longer matter, and extrapolates if they dwindle slowly."""
    total = largest = before_peak = m.mp.zero
    negligible = peak = 0
    for count in range(MAX_TERMS):
        term = scalar(formula(m.number(start + count)))
        if abs(term) >= largest:
            largest, peak, before_peak = abs(term), count, total
        total = m.add(total, term)
        negligible = negligible + 1 if abs(term) <= largest * m.mp.eps else 0
        if negligible >= (_NEGLIGIBLE_IN_A_ROW if largest else _SLOW_SERIES):
            return total
        slow = count == _SLOW_SERIES and peak < count // 4
        if slow and (rest := _extrapolated(m, formula, start + peak)) is not None:
            one_signed = term * scalar(formula(m.number(start + count + 1))) > 0
            if one_signed and (before_peak + rest - total) * m.mp.sign(term) < -largest * _QUADRATURE_ERROR:
                break  # Extrapolation gives even a divergent sum a value, but one that it has passed.
            return before_peak + rest
    raise Undefined("the sum does not converge")


def _extrapolated(m: Numeric, formula: Formula, start: int) -> Scalar | None:
    """The sum from its largest term on, if a method settles on a value."""
    scale = scalar(formula(m.number(start)))
    for method in ("levin", "richardson+shanks"):
        m.budget.spend(100 * m.mp.prec)
        with suppress(m.mp.NoConvergence, ValueError, ZeroDivisionError):  # Levin's cannot take a term of 0.
            return scale * m.mp.nsum(
                lambda index: scalar(formula(index)) / scale,
                [start, m.mp.inf],
                method=method,
                tol=_SERIES_ERROR,
                maxterms=100,
                strict=True,
            )
    return None
