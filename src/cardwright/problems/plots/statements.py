"""Works out the statements of a `plot` block, with one variant's numbers."""

import math
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from cardwright.problems.composite import Complex
from cardwright.problems.errors import ProblemError, Undefined, on_line
from cardwright.problems.language.arrays import Array, Value, scalar, vector
from cardwright.problems.language.statements import Line, lines_of
from cardwright.problems.language.syntax import STRING, VARIABLE, Node, parse_formula
from cardwright.problems.plots.axes import round_steps
from cardwright.problems.plots.curves import samples
from cardwright.problems.plots.figure import Curve, Figure, Point, Series
from cardwright.problems.plots.formulas import PlotFormulas, finite
from cardwright.settings import suggest

MAX_LENGTH = 4000
MAX_POINTS = 400

_USAGES = {
    "title": '`title "words"`',
    "x": '`x "label"`, `x "label", lo, hi` or `x lo, hi, step`',
    "y": '`y "label"`, `y "label", lo, hi` or `y lo, hi, step`',
    "equal": "`equal` or `equal scales`",
    "curve": "`curve formula, variable, lo, hi`",
    "area": "`area formula, variable, lo, hi`, or list its corners",
    "points": "`points xs, ys` or `points (1, 2), (3, 4)`",
    "line": "`line (1, 2), (3, 4)`, `line xs, ys` or `line x = 2`",
    "arrow": "`arrow (0, 0), (3, 4)`",
    "bars": '`bars heights`, `bars xs, heights` or `bars heights, "name", "name"`',
    "histogram": "`histogram data`, `histogram data, bins` or `histogram data, edges`",
    "label": '`label (1, 2), "words"`',
}
_SYNONYMS = {"point": "points", "scatter": "points", "lines": "line", "bar": "bars", "shade": "area"}
_SYNONYMS |= {"text": "label", "xlabel": "x", "ylabel": "y", "xrange": "x", "yrange": "y"}
_STYLE = re.compile(r"[\s,](dashed|dotted|open)[\s,]*$")
_AS_A_COMMA = r"\b(?:from|to|for|step) (?=[\w(.]|[-−]\S)|\.\."
"""So that `for t from 0 to 5` reads as `, t, 0, 5`."""
_DEFAULT_DOMAIN = (-5.0, 5.0)


class PlotStatement(NamedTuple):
    line: int
    word: str
    arguments: Sequence[Node]
    labels: Sequence[str]
    style: str


@lru_cache(maxsize=64)
def read_plot(block: str) -> list[PlotStatement]:
    """The axes come first, as a curve with no ends of its own takes theirs."""
    if len(block) > MAX_LENGTH:
        raise ProblemError(f"a `plot` block can hold at most {MAX_LENGTH:,} characters")
    return sorted(map(_read_line, lines_of(block)), key=lambda statement: statement.word != "x")


def _read_line(line: Line) -> PlotStatement:
    word, rest = re.findall(r"(\w*):?(.*)", line.code)[0]
    with on_line(line.number):
        if (word := _SYNONYMS.get(word, word)) not in _USAGES:
            raise ProblemError(f"a line of a plot cannot start with `{word}`; {suggest(word, list(_USAGES))}")
        labels = [text[1:-1] for text in re.findall(STRING, rest)]
        rest = re.sub(STRING, ",", rest)
        style = _STYLE.search(rest)
        rest = re.sub(_AS_A_COMMA, ",", _STYLE.sub("", rest))
        listed = ",".join(filter(str.strip, rest.split(",")))
        arguments = parse_formula(f"[{listed.strip()}]").arguments if listed else ()
    return PlotStatement(line.number, word, arguments, labels, style[1] if style else "")


class _WrongArguments(Exception):
    pass


class FigureMaker:
    def __init__(self, formulas: PlotFormulas, word_label: Callable[[str], str]) -> None:
        self._formulas, self._word_label = formulas, word_label
        self._figure = Figure()

    def make(self, statements: Sequence[PlotStatement]) -> Figure:
        for statement in statements:
            with on_line(statement.line):
                try:
                    self._add(statement, [self._word_label(label) for label in statement.labels])
                except _WrongArguments:
                    raise ProblemError(f"write {_USAGES[statement.word]}") from None
        return self._figure

    def _add(self, statement: PlotStatement, labels: list[str]) -> None:
        figure, (line, word, arguments, _, style) = self._figure, statement
        label = labels[0] if labels else ""
        _need(len(labels) < 2 or word == "bars")
        if word == "title":
            _need(labels and not arguments)
            figure.title = label
        elif word == "equal":
            figure.equal_scales = True
        elif word in ("x", "y"):
            self._axis(word, label, [self._formulas.number(node) for node in arguments])
        elif word == "bars":
            self._bars(arguments, labels)
        elif word == "histogram":
            self._histogram(arguments, label)
        elif word == "curve" or (word == "area" and not all(node.head == "()" for node in arguments)):
            figure.marks.append(Series(word, (), self._curves(word, arguments, line), label, style))
        elif word == "line" and len(arguments) == 1 and (across := _across(arguments[0])):
            at = self._formulas.number(arguments[0].arguments[1])
            getattr(figure, across).readable.append(at)
            figure.marks.append(Series(f"{across} =", [(at, at)], (), label, style))
        else:
            points = self._points(arguments)
            points = [(0, 0), *points] if word == "arrow" and len(points) == 1 else points
            _need(len(points) >= {"area": 3, "line": 2}.get(word, 1) and (label or word != "label"))
            figure.marks.append(Series(word, points, (), label, style))
            if word != "label":
                figure.x.readable += [x for x, _ in points]
                figure.y.readable += [y for _, y in points]

    def _axis(self, name: str, label: str, numbers: list[float]) -> None:
        _need(len(numbers) in (2, 3) or (label and not numbers))
        axis = getattr(self._figure, name)
        axis.label = label or axis.label
        if numbers:
            axis.limits, axis.step = _rising(*numbers[:2]), abs(sum(numbers[2:]))

    def _curves(self, word: str, arguments: Sequence[Node], line: int) -> list[Curve]:
        """One, or for an area the two that it lies between."""
        _need(arguments)
        formulas, rest = list(arguments[:1]), list(arguments[1:])
        ends = [self._formulas.number(node) for node in rest[-2:]] if len(rest) > 1 else []
        rest = rest[: len(rest) - len(ends)]
        if word == "area":
            formulas.append(rest.pop(0) if len(rest) == 2 else parse_formula("0"))
        _need(len(rest) < 2 and all(node.head == VARIABLE for node in rest))
        variable = rest[0].value if rest else self._formulas.variable_of(formulas[0])
        marks = self._figure.marks
        xs = {
            x for mark in marks for curve in mark.curves if curve.is_graph for x in (curve.start, curve.end)
        }
        xs |= {x for mark in marks for x, _ in mark.points if mark.kind != "y ="}
        whole = self._figure.x.limits or ((min(xs), max(xs)) if len(xs) > 1 else _DEFAULT_DOMAIN)
        start, end = _rising(*ends or whole)
        return [self._curve(formula, variable, start, end, line) for formula in formulas]

    def _curve(self, formula: Node, variable: str, start: float, end: float, line: int) -> Curve:
        is_graph = formula.head != "()"
        _need(is_graph or len(formula.arguments) == 2)
        value_at, causes = self._formulas.function(formula, variable), list[Undefined]()

        @cache
        def at(t: float) -> Point | None:
            try:
                value = value_at(t)
                return (t, finite(value)) if is_graph else (finite(value[0]), finite(value[1]))
            except Undefined as cause:
                causes[:] = [cause]
                return None
            except ProblemError as cause:
                cause.line = line  # A curve is followed only after all the lines have been read.
                raise

        curve = Curve(at, start, end, is_graph)
        if not any(map(at, samples(curve)[1:-1])):
            raise ProblemError(f"this formula has no value from {start:g} to {end:g}: {causes[0]}")
        return curve

    def _points(self, arguments: Sequence[Node]) -> list[Point]:
        """Pairs, two vectors, the rows of a matrix, or a formula at each whole number of a range."""
        formulas = self._formulas
        if (
            len(arguments) == 4
            and arguments[1].head == VARIABLE
            and formulas.is_variable(arguments[1].value, arguments[0])
        ):
            first, last = math.ceil(formulas.number(arguments[2])), math.floor(formulas.number(arguments[3]))
            if not 0 <= last - first < MAX_POINTS:
                raise ProblemError(f"this range must hold from 1 to {MAX_POINTS} whole numbers")
            value_at = formulas.function(arguments[0], arguments[1].value)
            terms = {float(k): value_at(float(k)) for k in range(first, last + 1)}
            return [
                _pair(term if isinstance(term, list | Array | Complex) else [k, term])
                for k, term in terms.items()
            ]
        values = [formulas.value(node) for node in arguments]
        if len(values) == 1 and isinstance(values[0], Array) and values[0].columns == 2:
            return [_pair(list(row)) for row in values[0].rows()]
        if len(values) != 2 or any(isinstance(value, list | Complex) for value in values):
            return [_pair(value) for value in values]
        xs, ys = map(_numbers, values)
        if len(xs) != len(ys):
            raise ProblemError(
                f"there are {len(xs)} horizontal values and {len(ys)} vertical ones; make them match"
            )
        return list(zip(xs, ys, strict=True))

    def _bars(self, arguments: Sequence[Node], labels: list[str]) -> None:
        if len(arguments) == 1:
            heights = _numbers(self._formulas.value(arguments[0]))
            tops = [(float(at), height) for at, height in enumerate(heights, 1)]
        else:
            tops = self._points(arguments)
        _need(tops)
        if len(labels) not in (0, 1, len(tops)):
            raise ProblemError(f"there are {len(tops)} bars and {len(labels)} names; make them match")
        names, label = (labels, "") if len(labels) == len(tops) else ([""] * len(tops), "".join(labels))
        half = 0.36 * min((b - a for a, b in pairwise(sorted({x for x, _ in tops}))), default=1)
        ticks = [(x, name) for (x, _), name in zip(tops, names, strict=True)]
        self._add_bars([(x - half, x + half, height) for x, height in tops], ticks, label)

    def _histogram(self, arguments: Sequence[Node], label: str) -> None:
        _need(len(arguments) in (1, 2))
        data, *rest = (_numbers(self._formulas.value(node)) for node in arguments)
        edges = rest[0] if rest else [math.log2(len(data)) + 2]
        if len(edges) == 1:
            if not 1 <= edges[0] <= MAX_POINTS:
                raise ProblemError(f"a histogram has from 1 to {MAX_POINTS} bins")
            spread = max(data) - min(data)
            width = next(round_steps(max(spread / edges[0], 1e-90) if spread else 1))
            first, last = (math.floor(end / width + 1e-9) for end in (min(data), max(data)))
            edges = [float(f"{at * width:.12g}") for at in range(first, last + 2)]
        elif edges != sorted(set(edges)) or min(data) < edges[0] or max(data) > edges[-1]:
            raise ProblemError("the edges of the bins must rise, and must take in all the data")
        counts = Counter(min(bisect_right(edges, float(f"{x:.12g}")), len(edges) - 1) for x in data)
        bins = [(left, right, float(counts[at])) for at, (left, right) in enumerate(pairwise(edges), 1)]
        self._add_bars(bins, [(edge, "") for edge in edges], label)

    def _add_bars(
        self, bars: list[tuple[float, float, float]], ticks: list[tuple[float, str]], label: str
    ) -> None:
        figure = self._figure
        figure.x.ticks = sorted({**dict(ticks), **dict(figure.x.ticks)}.items())
        figure.y.readable += [height for *_, height in bars]
        figure.marks.append(
            Series("bars", [(x, height) for *sides, height in bars for x in sides], (), label)
        )


def _need(condition: object) -> None:
    if not condition:
        raise _WrongArguments


def _across(node: Node) -> str:
    """The axis in `x = 2` or `y = 2`."""
    return node.arguments[0].value if node.head == "==" and node.arguments[0].value in ("x", "y") else ""


def _rising(low: float, high: float) -> tuple[float, float]:
    if low >= high:
        raise ProblemError(f"a range must rise, but this one goes from {low:g} to {high:g}")
    return low, high


def _numbers(value: Value) -> list[float]:
    return [finite(x) for x in (vector(value).entries if isinstance(value, Array) else [scalar(value)])]


def _pair(value: Value) -> Point:
    match value:
        case Array(entries=(x, y)) | Complex(parts=(x, y)) | list((x, y)):
            return finite(x), finite(y)
    raise _WrongArguments
