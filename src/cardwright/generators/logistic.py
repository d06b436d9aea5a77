"""The sigmoid, and fitting logistic regression."""

import math
from collections.abc import Iterator
from typing import Any

import mpmath
import numpy as np
from sympy import Add, exp

from cardwright.generators._domains import require_clear_rounding, require_labels, require_shape
from cardwright.generators._numerics import DUST, Array, gradient, logit_loss, newton_step, root, slope
from cardwright.problems.api import Answer, Exact, Generator, Mistake, NamedValues, Random, require

_PLACES = 3


def _sigmoid(z: Exact) -> Exact:
    require(abs(z) <= 500, "logits lie between −500 and 500, where floating point can check the result")
    return 1 / (1 + exp(-z))


def _dot(weights: Exact, values: Exact) -> Exact:
    """Much quicker than `Matrix.dot` on irrational entries."""
    return Add(*(weight * value for weight, value in zip(weights, values, strict=True)))


class Sigmoid(Generator):
    """The sigmoid's value and slope at z."""

    name = "sigmoid"
    answers = (Answer("value", "Value"), Answer("slope", "Slope"))

    def draw(self, random: Random) -> NamedValues:
        return {"z": random.nonzero(-600, 600) / 100}

    def solve(self, z: Exact) -> NamedValues:
        value = _sigmoid(z)
        return {"minus_z": -z, "value": value, "slope": value * _sigmoid(-z)}

    def check(self, z: float) -> NamedValues:
        return {
            "value": root(lambda p: math.log(p / (1 - p)) - z, 0, 1),
            "slope": slope(lambda t: np.exp(t) / (np.exp(t) + 1), -abs(z)),  # The slope is even in z.
        }

    def mistakes(self, z: Exact, value: Exact) -> Iterator[Mistake]:
        yield Mistake("value", 1 - value, "The exponent is $-z$, not $z$.")
        yield Mistake("value", exp(z), "Those are the odds, not the probability.")
        yield Mistake("value", value * (1 - value), "That is the sigmoid's slope.")
        yield Mistake("slope", 1 - value, r"That is the slope of $\ln\sigma$; multiply it by $\sigma(z)$.")
        yield Mistake("slope", z * (1 - z), r"The formula takes $\sigma(z)$, not $z$.")
        yield Mistake("slope", value**2, "The chain rule gives a further factor of $e^{-z}$.")


class BCEGradient(Generator):
    """The slopes of the binary cross-entropy of σ(wx + b), along the logit and along w."""

    name = "bce-gradient"
    answers = (Answer("dz", r"$\partial L/\partial z$"), Answer("dw", r"$\partial L/\partial w$"))

    def draw(self, random: Random) -> NamedValues:
        w, x, b = random.nonzero(-9, 9) / 10, random.choice(-3, -2, 2, 3, 4), random.nonzero(-10, 10) / 10
        require(w * x + b, "the logit is not 0")
        return {"w": w, "x": x, "b": b, "y": random.integers(0, 1)}

    def solve(self, w: Exact, x: Exact, b: Exact, y: Exact) -> NamedValues:
        require_labels(y)
        z = w * x + b
        p = _sigmoid(z)
        return {"z": z, "minus_z": -z, "p": p, "dz": p - y, "dw": (p - y) * x}

    def check(self, w: float, x: float, b: float, y: int) -> NamedValues:
        return {
            "dz": slope(lambda z: logit_loss(z, y), w * x + b),
            "dw": slope(lambda weight: logit_loss(weight * x + b, y), w),
        }

    def mistakes(self, x: Exact, y: Exact, p: Exact, dz: Exact) -> Iterator[Mistake]:
        for value, why in (
            (-dz, "The error is the prediction minus the label."),
            (dz * p * (1 - p), "The sigmoid's slope has already cancelled in $p-y$."),
            (-1 / p if y else 1 / (1 - p), r"That uses $\partial L/\partial p$ without the sigmoid's slope."),
        ):
            yield Mistake("dz", value, why)
            yield Mistake("dw", value * x, why)


class LogisticGradient(Generator):
    """The gradient of logistic regression's summed cross-entropy, with the examples as rows of X."""

    name = "logistic-gradient"
    answers = (Answer("gradient", "Gradient", places=_PLACES, noise=DUST),)

    def draw(self, random: Random) -> NamedValues:
        first, second, w = random.nonzero(-3, 3), random.nonzero(-3, 3), random.vector(2, -1, 1, 1)
        require(first != second, "the examples differ")
        X, y = [[1, first], [1, second]], random.choice([0, 1], [1, 0])
        found = self.check(np.array(X, float), np.array(y.flat(), float), np.array(w.flat(), float))
        require(np.abs(found["gradient"]).min() > 0.05, "no entry of the gradient is near 0")
        require_clear_rounding(found["gradient"], _PLACES)
        return {"X": X, "y": y, "w": w}

    def solve(self, X: Exact, y: Exact, w: Exact) -> NamedValues:
        require_shape(X.rows, 1, y=y)
        require_shape(X.cols, 1, w=w)
        require_labels(*y)
        z = X * w
        p = [_sigmoid(logit) for logit in z]
        errors = [p_i - y_i for p_i, y_i in zip(p, y, strict=True)]
        return {"z": z, "p": p, "errors": errors, "gradient": [_dot(row, errors) for row in X.T.tolist()]}

    def check(self, X: Array, y: Array, w: Array) -> NamedValues:
        return {"gradient": gradient(lambda weights: logit_loss(X.reshape(y.size, -1) @ weights, y), w)}

    def mistakes(self, X: Exact, y: Exact, z: Exact, gradient: Exact) -> Iterator[Mistake]:
        yield Mistake("gradient", [-entry for entry in gradient], "That is the log-likelihood's gradient.")
        yield Mistake("gradient", [entry / X.rows for entry in gradient], "The loss is summed, not averaged.")
        yield Mistake("gradient", X.T * (z - y), "The logits must go through the sigmoid first.")


class IRLSStep(Generator):
    """One IRLS (Newton) step for logistic regression with a single weight w."""

    name = "irls-step"
    answers = (Answer("new_w", "New weight", places=_PLACES, noise=DUST),)

    def draw(self, random: Random) -> NamedValues:
        x, y, w = random.vector(3, -3, 3), random.vector(3, 0, 1), random.nonzero(-6, 6) / 10
        require(all(x) and len(set(x)) == 3, "the inputs differ, and none is 0")
        margins = [x_i if y_i else -x_i for x_i, y_i in zip(x, y, strict=True)]
        require(min(margins) < 0 < max(margins), "the loss has a minimum")
        new_w = self.check(np.array(x.flat(), float), np.array(y.flat(), float), float(w))["new_w"]
        require(abs(new_w) > 0.05 and 0.05 < abs(new_w - float(w)) < 1.5, "a moderate step, and not to 0")
        require_clear_rounding(new_w, _PLACES)
        return {"x": x, "y": y, "w": w}

    def solve(self, x: Exact, y: Exact, w: Exact) -> NamedValues:
        require_shape(x.rows, 1, x=x, y=y)
        require_labels(*y)
        z = [w * x_i for x_i in x]
        require(any(x_i and abs(w * x_i) <= 20 for x_i in x), "some example gives the loss curvature")
        p = [_sigmoid(logit) for logit in z]
        s = [p_i * (1 - p_i) for p_i in p]
        g, H = _dot(x, p) - _dot(x, y), _dot([x_i**2 for x_i in x], s)
        return {"z": z, "p": p, "s": s, "g": g, "H": H, "new_w": w - g / H}

    def check(self, x: Array, y: Array, w: float) -> NamedValues:
        def loss(weight: Any) -> Any:
            return mpmath.log(math.prod(1 + mpmath.exp(weight * t) for t in np.where(y, -x, x).tolist()))

        return {"new_w": newton_step(loss, w)[0]}

    def mistakes(self, x: Exact, w: Exact, g: Exact, H: Exact) -> Iterator[Mistake]:
        yield Mistake("new_w", w + g / H, "That steps uphill.")
        yield Mistake("new_w", w - g, "The gradient must be divided by the curvature.")
        yield Mistake("new_w", w - g / _dot(x, x), "The curvature needs the weights $p(1-p)$.")
        yield Mistake("new_w", -g / H, "That is the step; add it to the old weight.")
