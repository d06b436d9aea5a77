"""What a plot shows, in the units of its axes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

Point = tuple[float, float]


class Curve(NamedTuple):
    at: Callable[[float], Point | None]
    """None where the formula has no value."""
    start: float
    end: float
    is_graph: bool = True
    """Whether its variable is the horizontal coordinate."""


class Series(NamedTuple):
    kind: str
    """`curve`, `area`, `line`, `arrow`, `points`, `bars`, `label`, or a line across: `x =` or `y =`."""
    points: Sequence[Point] = ()
    """For bars, the two upper corners of each."""
    curves: Sequence[Curve] = ()
    label: str = ""
    style: str = ""


@dataclass
class AxisRequest:
    """What the author and the marks ask of an axis."""

    label: str = ""
    limits: Sequence[float] = ()
    step: float = 0
    ticks: Sequence[tuple[float, str]] = ()
    """The places of bars, or the edges of bins. An empty text stands for the number itself."""
    readable: list[float] = field(default_factory=list)
    """Values that a learner may have to read off, and that should therefore lie on the grid."""


@dataclass
class Figure:
    title: str = ""
    equal_scales: bool = False
    x: AxisRequest = field(default_factory=AxisRequest)
    y: AxisRequest = field(default_factory=AxisRequest)
    marks: list[Series] = field(default_factory=list)
