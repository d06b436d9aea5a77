"""Whether a convex quadratic has one minimizer, a line of them, or none."""

from collections.abc import Iterator

import numpy as np

from cardwright.generators._domains import require_shape, require_symmetric
from cardwright.generators._numerics import Array, gradient
from cardwright.problems.api import (
    Answer,
    Exact,
    Generator,
    Mistake,
    NamedValues,
    Phrase,
    Random,
    confirm,
    require,
)

_NONE = "no minimizer"


def _point(x1: Exact, x2: Exact) -> Phrase:
    return Phrase("only the point $(@x1, @x2)$", x1=x1, x2=x2)


def _line(a1: Exact, a2: Exact, level: Exact) -> Phrase:
    """The line a1·x₁ + a2·x₂ = level, scaled so that each line is written in one way."""
    if abs(a1) < 1e-12 * abs(a2):
        return Phrase("the line $x_2=@level$", level=level / a2)
    return Phrase("the line $x_1+@weight x_2=@level$", weight=a2 / a1, level=level / a1)


class QuadraticMinimizers(Generator):
    """All minimizers of ½xᵀAx − bᵀx, for a positive semidefinite 2×2 matrix A."""

    name = "quadratic-minimizers"
    answers = (Answer("minimizers", "Minimizers"),)

    def draw(self, random: Random) -> NamedValues:
        case = random.choice("point", "line", "none")
        scale, weight = random.choice(1, 2, 4, 5), random.nonzero(-3, 3)
        x1, x2 = random.nonzero(-3, 3), random.nonzero(-3, 3)
        mixed = scale * weight
        corner = mixed * weight + (random.integers(1, 3) if case == "point" else 0)
        miss = random.nonzero(-3, 3) if case == "none" else 0
        return {
            "A": [[scale, mixed], [mixed, corner]],
            "b": [scale * x1 + mixed * x2, mixed * x1 + corner * x2 + miss],
        }

    def solve(self, A: Exact, b: Exact) -> NamedValues:
        require_symmetric(A)
        require_shape(2, 1, b=b)
        (a11, a12, _, a22), (b1, b2) = A, b
        determinant = a11 * a22 - a12**2
        require(determinant >= 0 and a11 + a22 > 0, "A is positive semidefinite, and not zero")
        minimizers: Phrase | str
        if determinant:
            minimizers = _point((a22 * b1 - a12 * b2) / determinant, (a11 * b2 - a12 * b1) / determinant)
            reason = "$A$ is invertible, so the equations have one solution."
        elif a11 * b2 == a12 * b1 and a22 * b1 == a12 * b2:
            minimizers = _line(a11, a12, b1) if a11 else _line(a12, a22, b2)
            reason = "One equation is a multiple of the other, so $f$ has a level valley."
        else:
            minimizers = _NONE
            reason = "The equations contradict each other: $f$ has a valley that slopes down for ever."
        entries = {"a11": a11, "a12": a12, "a22": a22, "b1": b1, "b2": b2}
        return {**entries, "determinant": determinant, "reason": reason, "minimizers": minimizers}

    def check(self, A: Array, b: Array) -> NamedValues:
        def f(x: Array) -> Array:
            return np.asarray(x @ A @ x / 2 - b @ x)

        # Walk to the lowest point along each curved principal axis, then probe the flat one, if any.
        curvatures, axes = np.linalg.eigh(A)
        curved = curvatures > 1e-13 * curvatures[1]
        x = axes[:, curved] @ (b @ axes[:, curved] / curvatures[curved])
        downhill = -gradient(f, x)
        if curved.all():
            return {"minimizers": _point(*x)}
        if np.linalg.norm(downhill) <= 1e-11 * np.linalg.norm(b):
            return {"minimizers": _line(axes[0, 1], axes[1, 1], axes[:, 1] @ x)}
        direction = downhill / np.linalg.norm(downhill)
        confirm(f(x + 1000 * direction) < f(x + direction) < f(x), "the function keeps falling")
        return {"minimizers": _NONE}

    def mistakes(self, A: Exact, b: Exact, determinant: Exact, minimizers: Exact) -> Iterator[Mistake]:
        if minimizers != _NONE:
            yield Mistake(
                "minimizers", _NONE, r"$A\mathbf x=\mathbf b$ has a solution, which is a minimizer."
            )
        if not (A[0, 0] and A[1, 1]):
            return
        if determinant or minimizers == _NONE:
            yield Mistake(
                "minimizers", _line(A[0, 0], A[0, 1], b[0]), "The second equation must hold as well."
            )
        else:
            yield Mistake("minimizers", _point(b[0] / A[0, 0], 0), "That is one minimizer among many.")
        uncoupled = _point(b[0] / A[0, 0], b[1] / A[1, 1])
        yield Mistake("minimizers", uncoupled, "That ignores the off-diagonal entries of $A$.")
