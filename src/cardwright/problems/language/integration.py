"""Integrals and infinite sums, with every part of the range accounted for.

The range is cut into pieces, and the piece with the largest possible error is improved until all are
negligible. Samples are trusted only on a piece where the formula's bounds show it to be smooth.
"""

import heapq
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import count, pairwise
from typing import Any, NamedTuple

from mpmath.calculus.quadrature import GaussLegendre

from cardwright.problems.errors import Undefined, Unsure
from cardwright.problems.language.arrays import Value, scalar
from cardwright.problems.language.bounds import Bounds, Formula, Range
from cardwright.problems.language.numeric import Arithmetic, Numeric, Scalar
from cardwright.problems.values import MAX_BITS

_MOST_PIECES = 4000
_FEW_PIECES = 200
_HORIZON_BITS = 40
_REMAINDER_MARGIN = 1000
_LATE_TERMS = (256, 512)
_SLOW_DECAY = 1e-3
"""A series is slow if it falls by less than this between the two late terms."""
_TERMS_AT_ONCE = 8
_NARROWEST_IN_A_SUM = 32


class _Piece(NamedTuple):
    formula: Formula
    """Of the distance from one end of the range, since numbers near 0 can be told apart most finely."""
    start: Scalar
    end: Scalar
    error: Scalar
    value: Scalar = 0
    size: Scalar = 0
    """What the total of the absolute value is known to reach."""
    rough: Scalar | None = None
    """The error that would remain after sampling; None if sampling is no use."""


class _Integral:
    trouble = "the integral does not settle, as it diverges, oscillates or has a singularity inside its range"
    diverges = "the integral does not converge"
    whole = False

    def __init__(self, m: Bounds, narrowest: int = 0) -> None:
        self.m, self.mp, self._narrowest = m, m.mp, narrowest

    def total(self, ranges: Iterable[tuple[Formula, Scalar, Scalar]], most_pieces: int) -> Scalar:
        heap: list[tuple[Scalar, int, _Piece]] = []
        order, size = count(), self.mp.zero
        new = [self._bounded(*part) for part in ranges]
        while len(heap) < most_pieces:
            for piece in new:
                heapq.heappush(heap, (-piece.error, next(order), piece))
                size = max(size, piece.size)
            allowed = size * self.m.tolerance / (4 * len(heap))
            if heap[0][2].error <= allowed:
                total = self.mp.fsum(piece.value for *_, piece in heap)
                return total if abs(total) > size * self.m.tolerance else self.mp.zero
            new = self._improved(heapq.heappop(heap)[2], allowed)
        raise Unsure(self.trouble)

    def _improved(self, piece: _Piece, allowed: Scalar) -> list[_Piece]:
        if piece.rough is not None and piece.rough <= allowed:
            return [self._sampled(piece, allowed)]
        formula, start, end = piece[:3]
        if not start < (middle := self._middle(start, end)) < end or end - start < self._narrowest:
            raise Unsure(self.trouble)
        first, second = self._bounded(formula, start, middle), self._bounded(formula, middle, end)
        # Beyond the horizon, what is left at an open end must shrink as that end is approached.
        if end == self.mp.inf and self._is_remote(start, end) and second.error > 0.999 * piece.error:
            one_signed = (bounds := self._bounds(formula, middle, 2 * middle)) and bounds.smallest
            raise Undefined(self.diverges) if one_signed else Unsure(self.trouble)
        if not start and self._is_remote(start, end) and first.error > 0.999 * piece.error:
            raise Unsure(self.trouble)
        return [first, second]

    def _middle(self, start: Scalar, end: Scalar) -> Scalar:
        """Strides grow towards an open end, and a piece that spans many scales is halved by ratio."""
        stride = self.mp.ldexp(1, self.m.bits // 2)
        if end == self.mp.inf:
            return min(max(8 * start, start**2, self.mp.one), max(self._horizon(), start * stride))
        if not start:
            return end / min(max(8, 1 / end), stride)
        return self.mp.sqrt(start * end) if end > 4 * start else (start + end) / 2

    def _horizon(self) -> Scalar:
        return self.mp.ldexp(1, min(self.m.scale_bits + _HORIZON_BITS, MAX_BITS))

    def _is_remote(self, start: Scalar, end: Scalar) -> bool:
        """Whether a piece lies so far out, or is so narrow, that one sample may stand in for its bounds."""
        if end == self.mp.inf:
            return bool(start >= self._horizon())
        return bool(end - start <= (start * self.m.tolerance or 1) * self.m.tolerance**1.5)

    def _bounds(self, formula: Formula, low: Scalar, high: Scalar) -> Range | None:
        with suppress(Undefined):
            bounds = self.m.enclose(formula, low, high, self.whole)
            return bounds if bounds.largest < self.mp.inf else None
        return None

    def _bounded(self, formula: Formula, start: Scalar, end: Scalar) -> _Piece:
        self.m.budget.spend(20)
        length = end - start
        if end < self.mp.inf and (bounds := self._bounds(formula, start, end - self.whole)):
            value, size = (bounds.low + bounds.high) / 2 * length, bounds.smallest * length
            return _Piece(formula, start, end, bounds.width * length, value, size, bounds.rough * length)
        if self._is_remote(start, end):
            point, length = (start, start) if end == self.mp.inf else (start + length / 2, length)
            if bounds := self._bounds(formula, point, point):
                return _Piece(formula, start, end, _REMAINDER_MARGIN * bounds.largest * length)
        return _Piece(formula, start, end, self.mp.inf)

    def _sampled(self, piece: _Piece, allowed: Scalar) -> _Piece:
        """Gauss-Legendre quadrature, with twice as many nodes each time."""
        by_ratio = 0 < 4 * piece.start < piece.end
        low, high = map(self.mp.log, piece[1:3]) if by_ratio else piece[1:3]
        middle, half = (low + high) / 2, (high - low) / 2

        def height(node: Scalar) -> Scalar:
            self.m.budget.spend(4)
            x = self.mp.exp(middle + half * node) if by_ratio else middle + half * node
            return scalar(piece.formula(self.m, x)) * (x if by_ratio else 1)

        area, error = None, piece.error
        for degree in range(2, 6):
            terms = [weight * height(node) for node, weight in _nodes(self.mp, degree, self.mp.prec)]
            before, area, size = area, half * self.mp.fsum(terms), half * self.mp.fsum(terms, absolute=True)
            if before is not None:
                # Doubling the nodes doubles the correct digits; only half of that gain is counted on.
                change = abs(area - before)
                error = change * self.mp.sqrt(min(change / size, 1)) if size else change
                if error <= max(allowed, size * self.m.tolerance / 100):
                    break
        return piece._replace(value=area, size=size, error=error + piece.rough, rough=None)


class _Series(_Integral):
    """A piece holds the terms from `start` up to, but not including, `end`."""

    trouble = "the sum does not settle, as it diverges or its terms are too irregular"
    diverges = "the sum does not converge"
    whole = True

    def _improved(self, piece: _Piece, allowed: Scalar) -> list[_Piece]:
        if piece.end - piece.start > _TERMS_AT_ONCE:
            return super()._improved(piece._replace(rough=None), allowed)
        indices = (piece.start + offset for offset in range(int(piece.end - piece.start)))
        terms = [scalar(piece.formula(self.m, index)) for index in indices]
        return [piece._replace(value=self.mp.fsum(terms), size=max(map(abs, terms)), error=0)]

    def _middle(self, start: Scalar, end: Scalar) -> Scalar:
        return max(self.mp.ceil(super()._middle(start, end)), start + _TERMS_AT_ONCE)


@cache
def _nodes(mp: Any, degree: int, precision: int) -> Any:
    return GaussLegendre(mp).calc_nodes(degree, precision)


def _from(formula: Formula, origin: Scalar, step: int) -> Formula:
    """The formula as a function of the number of steps from `origin`."""
    return lambda m, steps: formula(m, m.add(origin, m.multiply(m.number(step), steps)))


def integral(m: Numeric, formula: Formula, low: Value, high: Value) -> Scalar:
    if scalar(low) >= scalar(high):
        return -integral(m, formula, high, low) if low > high else m.mp.zero
    ranges = []
    for start, end in pairwise([low, m.mp.zero, high] if low < 0 < high else [low, high]):
        origins = [(x, step) for x, step in ((start, 1), (end, -1)) if m.mp.isfinite(x)]
        ranges += [(_from(formula, *origin), m.mp.zero, (end - start) / 2) for origin in origins]
    return _Integral(Bounds(m, counts_points=False)).total(ranges, _MOST_PIECES)


def series(outer: Numeric, formula: Formula, first: Scalar) -> Scalar:
    """The sum from `first` on: term by term if it converges quickly, and else by way of an integral."""
    m = Bounds(outer, counts_points=True)
    terms = [(_from(formula, first, 1), m.mp.zero, m.mp.inf)]
    with suppress(Unsure, Undefined):
        near, far = (abs(scalar(formula(m, first + index))) for index in _LATE_TERMS)
        if far > near * _SLOW_DECAY:
            return _slow_series(m, formula, first)
    return _Series(m).total(terms, _MOST_PIECES)


def _slow_series(m: Bounds, formula: Formula, first: Scalar) -> Scalar:
    """Gregory's formula: the sum of smooth terms is their integral, corrected by their differences.

    Terms are taken in pairs, so that those of an alternating series are smooth too.
    """
    even, odd = _from(formula, first, 2), _from(formula, first + 1, 2)

    def pair(_: Arithmetic, index: Scalar) -> Scalar:
        if isinstance(index, Range):
            return m.add(scalar(even(m, index)), scalar(odd(m, index)))
        return m.enclose(pair, index, index).low  # Only a range knows the sign of (−1)ᵏ at any real k.

    start = 2 * m.bits
    values = [pair(m, m.number(index)) for index in range(start + m.bits // 2)]
    allowed = max(map(abs, values)) * m.tolerance
    corrections = list(_gregory_terms(m, values[start:]))
    remote = m.mp.ldexp(1, 3 * m.bits)
    if abs(corrections[-1]) > allowed or m.enclose(even, remote, remote).largest > allowed:
        raise Unsure(_Series.trouble)
    rest = _Integral(m, _NARROWEST_IN_A_SUM).total([(pair, m.number(start), m.mp.inf)], _FEW_PIECES)
    total = m.mp.fsum([*values[:start], *corrections, rest])
    return total if abs(total) > allowed else m.mp.zero


def _gregory_terms(m: Numeric, values: list[Scalar]) -> Iterator[Scalar]:
    for order in range(1, len(values) + 1):
        yield m.number(_gregory_coefficient(order)) * values[0]
        values = [after - before for before, after in pairwise(values)]


@cache
def _gregory_coefficient(order: int) -> Fraction:
    """Of the power series of x / ln(1 + x)."""
    earlier = (_gregory_coefficient(order - k) * (-1) ** (k + 1) / (k + 1) for k in range(1, order + 1))
    return sum(earlier, Fraction(order == 0))
