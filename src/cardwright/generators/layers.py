"""Networks with one hidden ReLU layer."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sympy import sqrt

from cardwright.generators._domains import require_shape, require_whole
from cardwright.generators._numerics import DUST, Array, gradient
from cardwright.problems.api import Answer, Exact, Generator, Mistake, NamedValues, Phrase, Random, require


def _shape(rows: Exact, columns: Exact) -> Phrase:
    return Phrase(r"$@rows\times @columns$", rows=rows, columns=columns)


def _relu(Z: Exact) -> Exact:
    return Z.applyfunc(lambda z: max(z, 0))


def _require_some_units_off(Z: Exact) -> None:
    require(min(Z) < 0 < max(Z), "some hidden units are on and some are off")


def _output_by_units(x: Array, units: Array, biases: Array, output_weights: Array) -> Any:
    """One example, one unit at a time, with no matrix product."""
    total = 0
    for weights, bias, output_weight in zip(units, biases, output_weights, strict=True):
        score = bias + sum(weight * feature for weight, feature in zip(weights, x, strict=True))
        if score.real > 0:
            total += output_weight * score
    return total


class LayerShapes(Generator):
    """The shape of a batch's hidden activations, and the parameter count of a two-layer network."""

    name = "layer-shapes"
    answers = (Answer("shape", "Shape"), Answer("parameters", "Parameters"))

    def draw(self, random: Random) -> NamedValues:
        return {
            "batch": random.choice(20, 25, 40, 50),
            "features": random.integers(11, 19),
            "hidden": random.choice(24, 32, 48, 64, 128),
            "classes": random.integers(3, 10),
        }

    def solve(self, batch: Exact, features: Exact, hidden: Exact, classes: Exact) -> NamedValues:
        require_whole(1, 4096, batch=batch, features=features, hidden=hidden, classes=classes)
        first, second = (features + 1) * hidden, (hidden + 1) * classes
        return {
            "shape": _shape(batch, hidden),
            "first": first,
            "second": second,
            "parameters": first + second,
        }

    def check(self, batch: int, features: int, hidden: int, classes: int) -> NamedValues:
        activations, shapes, parameters = np.zeros((batch, features)), [], 0
        for units in (hidden, classes):
            weights, biases = np.zeros((activations.shape[1], units)), np.zeros(units)
            activations = activations @ weights + biases
            shapes.append(activations.shape)
            parameters += weights.size + biases.size
        return {"shape": _shape(*shapes[0]), "parameters": parameters}

    def mistakes(
        self, batch: Exact, features: Exact, hidden: Exact, classes: Exact, parameters: Exact
    ) -> Iterator[Mistake]:
        yield Mistake("shape", _shape(features, hidden), "That is the shape of the first weight matrix.")
        yield Mistake("shape", _shape(hidden, batch), "Examples are rows.")
        yield Mistake("shape", _shape(batch, features), "That is the shape of the input.")
        biases = hidden + classes
        yield Mistake("parameters", parameters - biases, "The biases count too.")
        yield Mistake("parameters", parameters - biases + 2, "There is one bias per unit, not per layer.")
        yield Mistake("parameters", parameters + features, "Inputs have no biases.")
        yield Mistake("parameters", parameters + (batch - 1) * biases, "All examples share the same biases.")


class ForwardPass(Generator):
    """The output v·ReLU(Wx + b) + c for one input x."""

    name = "forward-pass"
    answers = (Answer("output", "Output", noise=DUST),)

    def draw(self, random: Random) -> NamedValues:
        x, v = ([random.nonzero(-3, 3) for _ in range(length)] for length in (2, 3))
        W, b = random.matrix(3, 2, -3, 3), random.vector(3, -2, 2)
        _require_some_units_off(W[:, 0] * x[0] + W[:, 1] * x[1] + b)
        return {"x": x, "W": W, "b": b, "v": v, "c": random.nonzero(-3, 3)}

    def solve(self, x: Exact, W: Exact, b: Exact, v: Exact, c: Exact) -> NamedValues:
        require_shape(W.cols, 1, x=x)
        require_shape(W.rows, 1, b=b, v=v)
        z = W * x + b
        require(all(z), "no hidden unit sits on ReLU's kink")
        h = _relu(z)
        return {"z": z, "h": h, "weighted": v.dot(h), "output": v.dot(h) + c}

    def check(self, x: Array, W: Array, b: Array, v: Array, c: float) -> NamedValues:
        return {"output": _output_by_units(x, W.reshape(b.size, x.size), b, v) + c}

    def mistakes(self, z: Exact, b: Exact, v: Exact, c: Exact, weighted: Exact) -> Iterator[Mistake]:
        yield Mistake("output", v.dot(z) + c, "ReLU must first set the negative entries to 0.")
        yield Mistake("output", weighted, "The output bias is missing.")
        yield Mistake("output", v.dot(_relu(z - b)) + c, "The hidden biases are missing.")
        yield Mistake("output", v.dot(z.applyfunc(abs)) + c, "ReLU turns a negative into 0, not its size.")


class Backpropagation(Generator):
    """The mean squared error of ReLU(X W0) W1 against Y, and its gradients."""

    name = "backpropagation"
    answers = (
        Answer("loss", "Loss", noise=DUST),
        Answer("dW1", r"$\partial L/\partial W_1$", noise=DUST),
        Answer("dW0", r"$\partial L/\partial W_0$", noise=DUST),
    )

    def draw(self, random: Random) -> NamedValues:
        X, W0 = random.matrix(2, 2, -2, 3), random.matrix(2, 2, -1, 2)
        Z = X * W0
        _require_some_units_off(Z.flat())
        require(max(Z[0, 0], Z[1, 0]) > 0 and max(Z[0, 1], Z[1, 1]) > 0, "no unit is off for both examples")
        require(X[0, 0] * X[1, 1] != X[0, 1] * X[1, 0], "neither example is a multiple of the other")
        require(max(Z) <= 6, "the numbers stay small")
        W1, Y = [random.nonzero(-2, 2) for _ in range(2)], random.vector(2, -2, 3)
        H = _relu(Z)
        require(all(H[:, 0] * W1[0] + H[:, 1] * W1[1] - Y), "both examples have an error")
        return {"X": X, "W0": W0, "W1": W1, "Y": Y}

    def solve(self, X: Exact, W0: Exact, W1: Exact, Y: Exact) -> NamedValues:
        require_shape(X.cols, W0.cols, W0=W0)
        require_shape(W0.cols, 1, W1=W1)
        require_shape(X.rows, 1, Y=Y)
        Z = X * W0
        require(all(Z.flat()), "no hidden unit sits on ReLU's kink")
        H = _relu(Z)
        errors = H * W1 - Y
        delta2 = errors * 2 / X.rows
        dH = delta2 * W1.T
        delta1 = dH.multiply_elementwise(Z.applyfunc(lambda z: int(z.is_positive)))
        return {
            "n": X.rows,
            "Z": Z,
            "H": H,
            "errors": errors,
            "delta2": delta2,
            "dH": dH,
            "delta1": delta1,
            "loss": errors.dot(errors) / X.rows,
            "dW1": H.T * delta2,
            "dW0": X.T * delta1,
        }

    def check(self, X: Array, W0: Array, W1: Array, Y: Array) -> NamedValues:
        def loss(W0: Array, W1: Array) -> Any:
            units, biases = W0.reshape(-1, W1.size).T, np.zeros(W1.size)
            outputs = [_output_by_units(x, units, biases, W1) for x in X.reshape(Y.size, -1)]
            return np.mean((outputs - Y) ** 2)

        return {
            "loss": loss(W0, W1),
            "dW1": gradient(lambda W: loss(W0, W), W1),
            "dW0": gradient(lambda W: loss(W, W1), W0),
        }

    def mistakes(
        self, X: Exact, Z: Exact, delta2: Exact, dH: Exact, loss: Exact, dW1: Exact, dW0: Exact
    ) -> Iterator[Mistake]:
        yield Mistake("loss", loss * X.rows, "That is the sum of the squared errors, not their mean.")
        yield Mistake("loss", sqrt(loss), "That is the root of the mean squared error.")
        yield Mistake("loss", loss / 2, "This loss has no extra factor of $1/2$.")
        yield Mistake("dW1", Z.T * delta2, "The output layer's input is taken after the ReLU.")
        yield Mistake("dW0", X.T * dH, "No gradient passes through a ReLU that is off.")
        for answer, value in (("dW1", dW1), ("dW0", dW0)):
            yield Mistake(answer, value / 2, "Differentiating the square gives a factor of 2.")
            yield Mistake(answer, -value, "The error is the prediction minus the target.")
