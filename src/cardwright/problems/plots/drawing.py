"""A figure as SVG. Its text and axes take the colour of the page's text, so they suit light and dark."""

import cmath
import math
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from cardwright.markup.svg import PLOT_OPENING
from cardwright.problems.plots.axes import LETTER, Axis, choose_axis
from cardwright.problems.plots.curves import extent, trace
from cardwright.problems.plots.figure import Figure, Point, Series

_WIDTH, _FRAME_HEIGHT, _LINE = 360, 200, 17
_RIGHT = _WIDTH - 16
# Each colour stands out from both white and near black. Dashes and shapes tell them apart on paper.
_COLOURS = ("#2f7de1", "#d9690f", "#1f9466", "#b05cd6")
_DASHES = ("", "8 5", "1 5", "10 5 1 5")
_DOTS = (
    "m-3.5 0a3.5 3.5 0 107 0a3.5 3.5 0 10-7 0",
    "m-3.2-3.2h6.4v6.4h-6.4z",
    "m0-4.6l4.4 7.6h-8.8z",
    "m0-4.6l4.6 4.6-4.6 4.6-4.6-4.6z",
)
_ARROW_HEAD = ((10, 0.4), (0, 0), (10, -0.4))
_KEY_PATCH = "m5-5h18v10h-18z"
_ACROSS = ("x =", "y =")
_STROKED = ("curve", "line", "arrow", *_ACROSS)


def to_svg(figure: Figure) -> str:
    return _Drawing(figure).svg()


class _Drawing:
    def __init__(self, figure: Figure) -> None:
        self._figure = figure
        self._keyed = [mark for mark in figure.marks if _is_in_key(mark)]
        self._title = textwrap.wrap(figure.title, int(_WIDTH / LETTER) - 4)
        self._top = 8 + _LINE * (len(self._title) + bool(figure.y.label)) + 3 * bool(figure.y.label)
        self._bottom = self._top + _FRAME_HEIGHT
        self._choose_axes()
        if figure.equal_scales:
            self._even_the_scales()

    def _choose_axes(self, least_left: int = 0) -> None:
        self._y = self._axis(1, _FRAME_HEIGHT)
        self._left = max(
            round(12 + LETTER * max((len(text) for _, text in self._y.ticks), default=0)), least_left
        )
        self._x = self._axis(0, _RIGHT - self._left)

    def _even_the_scales(self) -> None:
        """Widens the range of one axis, so that a unit is as long on both."""
        sides = (self._figure.x, self._x, _RIGHT - self._left), (self._figure.y, self._y, _FRAME_HEIGHT)
        unit = max((axis.high - axis.low) / length for _, axis, length in sides)
        for request, axis, length in sides:
            spare = (unit * length - (axis.high - axis.low)) / 2
            request.limits = axis.low - spare, axis.high + spare
        self._choose_axes(self._left)

    def _axis(self, axis: int, length: float) -> Axis:
        figure, inside, up_to = self._figure, list[float](), list[float]()
        for mark in figure.marks:
            inside += [point[axis] for point in mark.points if mark.kind != _ACROSS[1 - axis]]
            for curve in mark.curves:
                ends = extent(curve, axis)
                # A curve that only nears 0, as a density does, should rest on the axis.
                ends = [0 if abs(end) < 0.005 * (ends[1] - ends[0]) and axis else end for end in ends]
                (up_to if curve.is_graph and not axis else inside).extend(ends)
            inside += [0] * (axis == 1 and mark.kind == "bars")
        return choose_axis((figure.x, figure.y)[axis], inside, up_to, length, is_level=not axis)

    def svg(self) -> str:
        figure, left, top = self._figure, self._left, self._top
        below, rows = self._x_numbers()
        y = self._bottom + _LINE * (rows + bool(figure.x.label))
        key, height = self._key(y + 2)
        marks = sorted(figure.marks, key=lambda mark: mark.kind not in ("area", "bars"))
        frame = f"{left} {top - 1} {_RIGHT - left} {_FRAME_HEIGHT + 2}"
        window = 'x="{}" y="{}" width="{}" height="{}"'.format(*frame.split())
        centred = [_text(_WIDTH / 2, _LINE * row - 3, text) for row, text in enumerate(self._title, 1)]
        centred += [below, _text((left + _RIGHT) / 2, y + 1, figure.x.label)]
        beside = (_text(left - 6, self._place((0, at))[1] + 4.5, text) for at, text in self._y.ticks)
        return (
            f'{PLOT_OPENING} viewBox="0 0 {_WIDTH} {height}" width="400" height="{height / 0.9:.0f}" '
            'font-size="13" fill="currentColor">'
            f'<g fill="none" stroke="currentColor">{self._grid()}'
            f'<svg {window} viewBox="{frame}">{"".join(map(self._clipped, marks))}</svg></g>'
            f'{"".join(map(self._on_top, marks))}<g text-anchor="end">{"".join(beside)}</g>'
            f'<g text-anchor="middle">{"".join(centred)}</g>{_text(2, top - 13, figure.y.label)}{key}</svg>'
        )

    def _place(self, point: Point, beyond: float = 1e4) -> Point:
        """In pixels, and at most `beyond` times the frame's size outside it."""
        x = min(max(self._x.share(point[0]), -beyond), 1 + beyond)
        y = min(max(self._y.share(point[1]), -beyond), 1 + beyond)
        return self._left + x * (_RIGHT - self._left), self._bottom - y * _FRAME_HEIGHT

    def _rules(self, xs: Iterable[float], ys: Iterable[float]) -> str:
        upright = (f"M{_px(self._place((x, 0))[0])} {self._top}V{self._bottom}" for x in xs)
        level = (f"M{self._left} {_px(self._place((0, y))[1])}H{_RIGHT}" for y in ys)
        return "".join([*upright, *level])

    def _grid(self) -> str:
        x, y = self._x, self._y
        axes = self._rules(
            [0 if x.low < 0 < x.high and x.grid else x.low], [0 if y.low < 0 < y.high else y.low]
        )
        fine = self._rules(x.fine_grid, y.fine_grid)
        ungridded = (self._place((at, 0))[0] for at, _ in x.ticks if not x.grid)
        ticks = "".join(f"M{_px(across)} {self._bottom}v3" for across in ungridded)
        return (
            _path(fine, 'stroke-width=".5" stroke-opacity=".25"')
            + _path(self._rules(x.grid, y.grid), 'stroke-width=".7" stroke-opacity=".35"')
            + _path(axes + ticks, 'stroke-opacity=".85"')
        )

    def _x_numbers(self) -> tuple[str, int]:
        """The texts under the frame, and how many rows they take. The names of bars may need several."""
        ticks, texts, most = self._x.ticks, [], 1
        room = max(int((_RIGHT - self._left) / (len(ticks) or 1) / LETTER), 1)
        for at, text in ticks:
            rows = textwrap.wrap(text, room) if (at, text) in self._figure.x.ticks else [text]
            x = min(self._place((at, 0))[0], _WIDTH - LETTER * max(map(len, rows), default=0) / 2)
            texts += [_text(x, self._bottom + _LINE * row, words) for row, words in enumerate(rows, 1)]
            most = max(most, len(rows))
        return "".join(texts), most

    def _look_number(self, mark: Series) -> int:
        """Each mark in the key has a look of its own, after the one that all the others share."""
        alike = [other for other in self._figure.marks if (other.kind in _STROKED) == (mark.kind in _STROKED)]
        shared = not all(other.label or other.kind in _ACROSS for other in alike)
        return (self._keyed.index(mark) + shared) % len(_COLOURS) if _is_in_key(mark) else 0

    def _look(self, mark: Series) -> str:
        number = self._look_number(mark)
        colour = _COLOURS[number]
        if mark.kind == "points":
            return f'fill="{"#fff" if mark.style == "open" else colour}" stroke="{colour}" stroke-width="1.4"'
        if mark.kind in ("area", "bars"):
            edge = colour if mark.kind == "bars" else "none"
            return f'fill="{colour}" fill-opacity="{(0.3, 0.65, 0.12, 0.9)[number]}" stroke="{edge}"'
        dashes = _DASHES[{"dashed": 1, "dotted": 2}.get(mark.style, number)]
        pen = f' stroke-dasharray="{dashes}"' * bool(dashes)
        if mark.kind in _ACROSS:
            return f'stroke="{colour if mark.label else "currentColor"}" stroke-width="1.4"{pen}'
        return f'stroke="{colour}" stroke-width="2.2" stroke-linejoin="round" stroke-linecap="round"{pen}'

    def _clipped(self, mark: Series) -> str:
        return _path("".join(self._outline(mark)), self._look(mark))

    def _outline(self, mark: Series) -> Iterator[str]:
        points = [self._place(point) for point in mark.points]
        runs = [trace(curve, lambda point: self._place(point, 0.2)) for curve in mark.curves]
        if mark.kind in _ACROSS:
            x, y = mark.points[0]
            yield self._rules([x], []) if mark.kind == "x =" else self._rules([], [y])
        elif mark.kind == "bars":
            floor = _px(self._place((0, 0))[1])
            for (left, top), (right, _) in zip(points[::2], points[1::2], strict=True):
                yield f"M{_px(left)} {floor}V{_px(top)}H{_px(right)}V{floor}z"
        elif mark.kind == "curve":
            yield from map(_through, runs[0])
        elif mark.kind == "area" and runs:
            upper, lower = ([point for run in side for point in run] for side in runs)
            yield _through(upper + lower[::-1])
        elif mark.kind in ("area", "line", "arrow"):
            yield _through(points)
        if mark.kind == "arrow":
            tail, tip = (complex(*point) for point in points[-2:])
            head = (tip - cmath.rect(size, cmath.phase(tip - tail) + turn) for size, turn in _ARROW_HEAD)
            yield _through([(corner.real, corner.imag) for corner in head])

    def _on_top(self, mark: Series) -> str:
        """Dots and their labels are whole even on the edge of the frame."""
        places = [self._place(point) for point in mark.points]
        places = [
            (x, y)
            for x, y in places
            if self._left - 1 < x < _RIGHT + 1 and self._top - 1 < y < self._bottom + 1
        ]
        dots = "".join(f"M{_px(x)} {_px(y)}{_DOTS[self._look_number(mark)]}" for x, y in places)
        drawn = _path(dots, self._look(mark)) if mark.kind == "points" else ""
        if not (places and mark.label) or _is_in_key(mark):
            return drawn
        (x, y), width = places[-1], LETTER * len(mark.label)
        if mark.kind == "label":
            return _text(min(max(x, width / 2), _WIDTH - width / 2), y + 4.5, mark.label, "middle")
        y += -7 if y - 18 > self._top else 16
        return drawn + (
            _text(x + 6, y, mark.label) if x + 6 + width < _WIDTH else _text(x - 6, y, mark.label, "end")
        )

    def _key(self, y: int) -> tuple[str, int]:
        """The key stands under the plot, where it hides nothing. Also gives the height of the whole."""
        entries, x = [], math.inf
        for mark in self._keyed:
            width = 44 + LETTER * len(mark.label)
            if x + width > _WIDTH + 12:
                x, y = 4, y + _LINE
            dot = f"m13 0{_DOTS[self._look_number(mark)]}"
            shapes = {"points": dot, "area": _KEY_PATCH, "bars": _KEY_PATCH}
            sample = _path(f"M{_px(x)} {y - 4}{shapes.get(mark.kind, 'h26')}", self._look(mark))
            entries.append(sample + _text(x + 31, y, mark.label))
            x += width
        return "".join(entries), y + 5


def _is_in_key(mark: Series) -> bool:
    """The label of a lone point or of an arrow stands beside it instead."""
    is_lone_point = mark.kind == "points" and len(mark.points) == 1
    return bool(mark.label) and mark.kind not in ("label", "arrow") and not is_lone_point


def _px(pixels: float) -> str:
    return f"{pixels:.1f}".removesuffix(".0")


def _through(points: Sequence[Point]) -> str:
    return "M" * bool(points) + " ".join(f"{_px(x)} {_px(y)}" for x, y in points)


def _path(outline: str, look: str) -> str:
    return outline and f'<path d="{outline}" {look}/>'


def _text(x: float, y: float, words: str, anchor: str = "") -> str:
    """Signs are written as numbers, so that none means anything to Markdown, Anki or the browser."""
    safe = re.sub(r"[^\w .,()/=+−]|_", lambda sign: f"&#{ord(sign[0])};", words)
    anchored = f' text-anchor="{anchor}"' * bool(anchor)
    return words and f'<text x="{_px(x)}" y="{_px(y)}"{anchored}>{safe}</text>'
