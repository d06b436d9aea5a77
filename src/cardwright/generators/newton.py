"""Newton's method for minimization."""

from collections.abc import Iterator

from cardwright.generators._domains import require_shape
from cardwright.generators._numerics import DUST, Array, newton_step
from cardwright.problems.api import Answer, Exact, Generator, Mistake, NamedValues, Random, require


class Newton1D(Generator):
    """One Newton step towards the minimum of a·x⁴ + b·x² + c·x."""

    name = "newton-1d"
    answers = (Answer("new_x", "New point", noise=DUST),)

    def draw(self, random: Random) -> NamedValues:
        a, b, c = random.integers(1, 3), random.integers(1, 6), random.nonzero(-9, 9)
        x = random.nonzero(-3, 3)
        require(4 * a * x**3 + 2 * b * x + c, "x is not the minimizer already")
        return {"a": a, "b": b, "c": c, "x": x}

    def solve(self, a: Exact, b: Exact, c: Exact, x: Exact) -> NamedValues:
        slope, curvature = 4 * a * x**3 + 2 * b * x + c, 12 * a * x**2 + 2 * b
        require(curvature > 0, "the second derivative at x is positive")
        return {
            "four_a": 4 * a,
            "twelve_a": 12 * a,
            "two_b": 2 * b,
            "slope": slope,
            "curvature": curvature,
            "new_x": x - slope / curvature,
        }

    def check(self, a: float, b: float, c: float, x: float) -> NamedValues:
        return {"new_x": newton_step(lambda t: a * t**4 + b * t**2 + c * t, x)[0]}

    def mistakes(
        self, a: Exact, b: Exact, c: Exact, x: Exact, slope: Exact, curvature: Exact
    ) -> Iterator[Mistake]:
        yield Mistake("new_x", x + slope / curvature, "That steps uphill.")
        yield Mistake("new_x", x - slope, "The slope must be divided by the second derivative.")
        yield Mistake("new_x", -slope / curvature, "That is the step; add it to the starting point.")
        if slope:
            height = a * x**4 + b * x**2 + c * x
            yield Mistake("new_x", x - height / slope, "That step seeks a zero of $f$, not a minimum.")


class Newton2D(Generator):
    """One Newton step towards a minimum of x⁴ + a·x² + b·xy + c·y²."""

    name = "newton-2d"
    answers = (Answer("new_point", "New point", places=3, noise=DUST),)

    def draw(self, random: Random) -> NamedValues:
        a, b, c = random.integers(1, 4), random.nonzero(-3, 3), random.integers(1, 4)
        require(b**2 < 4 * a * c, "the function is convex")
        return {"a": a, "b": b, "c": c, "point": [random.nonzero(-2, 2), random.nonzero(-3, 3)]}

    def solve(self, a: Exact, b: Exact, c: Exact, point: Exact) -> NamedValues:
        require_shape(2, 1, point=point)
        x, y = point
        f_x, f_y = 4 * x**3 + 2 * a * x + b * y, b * x + 2 * c * y
        f_xx, f_yy = 12 * x**2 + 2 * a, 2 * c
        determinant = f_xx * f_yy - b**2
        require(f_xx > 0 and determinant > 0, "the Hessian at the point is positive definite")
        scaled_step = [f_yy * f_x - b * f_y, f_xx * f_y - b * f_x]
        return {
            "two_a": 2 * a,
            "two_c": f_yy,
            "slopes": [f_x, f_y],
            "H": [[f_xx, b], [b, f_yy]],
            "adjugate": [[f_yy, -b], [-b, f_xx]],
            "determinant": determinant,
            "scaled_step": scaled_step,
            "new_point": [x - scaled_step[0] / determinant, y - scaled_step[1] / determinant],
        }

    def check(self, a: float, b: float, c: float, point: Array) -> NamedValues:
        return {
            "new_point": newton_step(lambda x, y: x**4 + a * x**2 + b * x * y + c * y**2, *point.tolist())
        }

    def mistakes(self, point: Exact, slopes: Exact, H: Exact, new_point: Exact) -> Iterator[Mistake]:
        uncoupled = [point[i] - slopes[i] / H[i, i] for i in range(2)]
        yield Mistake("new_point", uncoupled, "That ignores the Hessian's off-diagonal entries.")
        yield Mistake("new_point", 2 * point - new_point, "That steps uphill.")
        yield Mistake("new_point", new_point - point, "That is the step; add it to the starting point.")
