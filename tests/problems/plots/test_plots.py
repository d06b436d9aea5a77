"""What a plot shows is read back from its SVG, by its own tick labels, as a learner would read it."""

import math
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardwright import check, draw_variants
from cardwright.markup.svg import PLOT_OPENING, is_plot
from cardwright.problems.plots.blocks import PlotError, Plotter

GUIDE = (Path(__file__).parents[3] / "docs" / "plots.md").read_text(encoding="utf-8")
(CART,) = re.findall(r"(?ms)^````markdown\n(.*?)^````$", GUIDE)


def svg(block):
    return Plotter({}).fill(f"```plot\n{block}\n```")


class Seen:
    def __init__(self, text):
        assert is_plot(text)
        self.root = ElementTree.fromstring(text)
        self.words = [element.text for element in self.root.iter("text")]
        self.xs = self._ticks("middle", "x", 0)
        self.ys = self._ticks("end", "y", 4.5)

    def _ticks(self, anchor, attribute, offset):
        texts = self.root.findall(f"g[@text-anchor='{anchor}']/text")
        return [
            (float(text.get(attribute)) - offset, float(text.text.replace("−", "-")))
            for text in texts
            if re.fullmatch(r"[−\d.]+", text.text)
        ]

    @staticmethod
    def _value(ticks, pixel):
        (start, low), (end, high) = ticks[0], ticks[-2]
        return low + (float(pixel) - start) / (end - start) * (high - low)

    def runs(self, mark=0):
        runs = [run.split() for run in self.root.findall("g/svg/path")[mark].get("d").split("M")[1:]]
        return [
            [
                (self._value(self.xs, x), self._value(self.ys, y))
                for x, y in zip(run[::2], run[1::2], strict=True)
            ]
            for run in runs
        ]

    def bars(self):
        tops = re.findall(r"V([\d.]+)H", self.root.find("g/svg/path").get("d"))
        return [round(self._value(self.ys, top), 1) for top in tops]

    def grid(self):
        rules = "".join(path.get("d") for path in self.root.findall("g/path"))
        return (
            {round(self._value(self.xs, x), 1) for x in re.findall(r"M([\d.]+) [\d.]+V", rules)},
            {round(self._value(self.ys, y), 1) for y in re.findall(r" ([\d.]+)H", rules)},
        )


def test_every_variant_of_the_cart_can_be_read_off_the_grid(write):
    for variant in draw_variants(write("cart.md", CART), count=50).variants:
        v, t1, t2 = variant.given.values()
        picture = re.search("<svg.*</svg>", variant.question)[0]
        seen = Seen(picture)
        assert [(round(x, 1), round(y, 1)) for x, y in seen.runs()[0]] == [(0, 0), (t1, v), (t2, v)]
        assert {t1, t2} <= seen.grid()[0]
        assert v in seen.grid()[1]
        assert len(picture) < 2500
        assert f"{variant.answers['distance']} m" in variant.answer


@pytest.mark.parametrize(
    ("block", "function", "pieces"),
    [
        ("curve x^3 - x, -2, 2", lambda x: x**3 - x, 1),
        ("curve sin(t) for t from 0 to 40", math.sin, 1),
        ("curve cbrt(x)", None, 1),
        ("curve sigmoid(200 * x)", None, 1),
        ("curve 1 / x", None, 2),
        ("curve 1 / (x - 1.3)^2", None, 1),
        ("curve tan(x), x, 0, 2 * pi", None, 3),
        ("curve sign(x)", None, 2),
        ("curve floor(x), 0, 4", None, 4),
        ("curve sqrt(x^2 - 1)", None, 2),
        ("curve normal_pdf(x, 3, 0.05), 0, 10", None, 1),
    ],
)
def test_curves_are_followed_and_broken_only_where_they_break(block, function, pieces):
    runs = Seen(svg(block)).runs()
    assert len(runs) == pieces
    for x, y in runs[0] if function else ():
        assert y == pytest.approx(function(x), abs=0.05)


@pytest.mark.parametrize(
    ("block", "least", "most"),
    [
        ("curve 1 / x", 2, 10),
        ("curve 1 / x, 0.01, 5", 100, 120),
        ("curve tan(x), 0, pi / 2", 4, 30),
        ("curve normal_pdf(x, 3, 0.05), 0, 10", 8, 9),
        ("curve exp(x), 0, 10", 20_000, 25_000),
        ("curve x^2\ny 0, 4", 4, 4),
    ],
)
def test_the_range_takes_in_a_peak_but_not_a_pole(block, least, most):
    assert least <= Seen(svg(block)).ys[-1][1] <= most


@pytest.mark.parametrize(
    ("block", "heights"),
    [
        ('bars [4, 7, 2], "a", "b", "c"', [4, 7, 2]),
        ("bars k^2, k, 1, 3", [1, 4, 9]),
        ("histogram [0, 2, 2, 4.5, 5, 5], [0, 2, 4, 5]", [1, 2, 3]),
        ("histogram [0.1, 0.2, 0.1 + 0.2, 0.3, 0.3, 0.45], 4", [1, 1, 3, 1]),
    ],
)
def test_bars(block, heights):
    assert Seen(svg(block)).bars() == heights


def test_expressions_and_complex_numbers_from_the_numbers_block(variant):
    block = "symbols x\na ~ choice(2)\nf = a * x^2\nz = a + i\nanswer slope = diff(f, x)"
    plot = "curve f, 0, 3\ncurve f(x - 1)\ncurve slope(t) + f(1)\nline z, (1, f(1))"
    seen = Seen(variant(block, answer=f"```plot\n{plot}\n```").answer)
    ends = [seen.runs(mark)[0][at] for mark in range(4) for at in (0, -1)]
    expected = [(0, 0), (3, 18), (0, 2), (3, 8), (0, 2), (3, 14), (2, 1), (1, 2)]
    assert [(round(x, 1), round(y, 1)) for x, y in ends] == expected


def test_choices_may_be_plots(write):
    choices = "".join(
        f"- [{mark}] This:\n  ```plot\n  curve x^{n} + a\n  ```\n" for mark, n in (("x", 2), (" ", 3))
    )
    notes = write(
        "a.md", f"Q: Which is even?\n{choices}A: The parabola.\n```numbers\na ~ integers(1, 5)\n```\n"
    )
    (part,) = draw_variants(notes, count=1).variants[0].parts
    assert [is_plot(choice.text.removeprefix("This:\n")) for choice in part.choices] == [True, True]


def test_equal_scales_make_a_circle_round():
    outline = Seen(svg("curve (cos(t), sin(t)), t, 0, 2 * pi\nequal scales")).root.find("g/svg/path").get("d")
    numbers = list(map(float, outline[1:].split()))
    assert max(numbers[::2]) - min(numbers[::2]) == pytest.approx(
        max(numbers[1::2]) - min(numbers[1::2]), rel=0.02
    )


def test_named_curves_differ_without_colour():
    paths = Seen(svg('curve x\ncurve 2 * x "b"\ncurve 3 * x "c"')).root.findall("g/svg/path")
    assert len({path.get("stroke-dasharray") for path in paths}) == 3


@pytest.mark.parametrize(
    ("label", "shown"),
    [
        (r"$\sigma^2$ in $\mathrm{m}^{-1}$", "σ² in m⁻¹"),
        ("</text><script>a()</script>", "</text><script>a()</script>"),
        ("[sound:a.mp3] # `*", "[sound:a.mp3] # `*"),
    ],
)
def test_labels_stay_text(label, shown):
    assert shown in Seen(svg(f'y "{label}"')).words


@pytest.mark.parametrize(
    "forged",
    [
        ' onload="a()"></svg>',
        "><script>a()</script></svg>",
        '><path fill="url(a.svg)"/></svg>',
        "><text>&#92;(a&#92;)</text></svg>",
        "><text>&#092;(a&#092;)</text></svg>",
        "><text>{{c1::a}}</text></svg>",
    ],
)
def test_an_svg_cannot_pass_itself_off_as_a_plot(forged):
    assert not is_plot(PLOT_OPENING + forged)


@pytest.mark.parametrize(
    "statement", re.findall(r"`([a-z]+ [^`]+)`", "\n".join(re.findall(r"(?m)^\| `.*? \| ", GUIDE)))
)
def test_the_statements_in_the_guide(statement):
    assert is_plot(svg(statement))


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("curv x", "did you mean `curve`?"),
        ("curve a * t, t, 0, 1", "unknown name `a`"),
        ("curve 2x", "write products with `*`"),
        ("curve log(x), -2, -1", "no value from -2 to -1"),
        ("curve x, x, 2, 1", "a range must rise"),
        ("curve [x, x]", "a number is needed here"),
        ("curve integers(1, 2)", "only in a `numbers` block"),
        ("points [1, 2, 3], [1, 2]", "3 horizontal values and 2 vertical"),
        ("line (1, 2)", "write `line (1, 2), (3, 4)`"),
        ("line (1, 2", "never closed"),
        ("histogram [1, 9], [0, 5]", "take in all the data"),
        (r'x "\(\href{a}{b}\)"', "a label is plain text"),
        ("curve __import__('os')", "not allowed"),
        ("point (10^10^10, 1)", "too large"),
        ("points k, k, 0, 10^9", "from 1 to 400"),
        ("curve sum(sum(j * k * x, j, 1, 9999), k, 1, 9999)", "too much work"),
    ],
)
def test_errors_have_their_line_and_cause(write, statement, cause):
    notes = f"# Notes\n\n> [!question]- Which?\n> ```plot\n> y 0, 1\n> {statement}\n> ```\n"
    (fault,) = check(write("a.md", notes)).faults
    assert fault.location == ("a.md", 6)
    assert cause in fault.message


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ("x 0, 1e9, 1e-9", "too small for its range"),
        ("x 1, 1 + 1e-14", "too narrow"),
        ("curve sin(10^9 * x)", "too much"),
        ("points k, k, 1, 400\n" * 100, "too much"),
        ("x 0, 1\n" * 1000, "4,000 characters"),
        ("```\n```plot\n" * 9, "at most 8 plots"),
    ],
)
def test_hostile_blocks_are_refused(block, cause):
    with pytest.raises(PlotError, match=cause):
        svg(block)


def test_a_label_cannot_give_the_answer_away(write):
    (fault,) = check(write("a.md", CART.replace("time in s", "@distance"))).faults
    assert fault.location.line == 3
    assert "gives the answer away" in fault.message


WORDS = st.sampled_from(
    ["x", "y", "curve", "area", "points", "line", "arrow", "bars", "histogram", "label", "equal"]
)
PIECES = "0|1|-3|1e-320|1e-80|1e99|inf|inf - inf|x|k|1 / x|x^x|x = 1|x > 1"
PIECES += "|(1, 2)|(0, 0)|(x, 1)|(1e99, -1e-99)|[1, 2]|[5]"
ARGUMENTS = st.lists(st.sampled_from([*PIECES.split("|"), '"a"', '""', "[[1, 2], [3, 4]]"]), max_size=4)


@settings(max_examples=400)
@given(st.lists(st.tuples(WORDS, ARGUMENTS), min_size=1, max_size=2))
def test_any_block_gives_a_plot_or_a_diagnostic(statements):
    try:
        picture = svg("\n".join(f"{word} {', '.join(arguments)}" for word, arguments in statements))
    except PlotError:
        return
    assert is_plot(picture)
    assert not re.search("nan|inf", picture)


def test_a_plot_is_in_the_note_itself_and_follows_dark_mode(study, collection, reviewer):
    study(f"{CART}\nA {{{{c1::parabola}}}}:\n```plot\ncurve x^2\n```\n")
    assert not list(Path(collection.col.media.dir()).iterdir())
    for card in collection.cards():
        reviewer.front(card, night=True)
        plot = reviewer.page.locator("#qa .cw-plot:visible")
        assert 300 < plot.bounding_box()["width"] < 390
        ink = plot.locator("text").first.evaluate("text => getComputedStyle(text).fill")
        assert min(map(int, re.findall(r"\d+", ink))) > 200


def test_plots_are_printed_and_on_the_practice_page(write, cli):
    import pypdfium2

    write("decks/a.md", f'{CART}\nQ: Sketch it.\nA: So:\n```plot\ncurve x^2\ntitle "A parabola"\n```\n')
    assert cli("quiz").status == cli("quiz", "--format", "html").status == 0
    sheet, key = (
        " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(f"build/{name}.pdf"))
        for name in ("quiz", "key")
    )
    assert "velocity in m/s" in sheet
    assert "A parabola" in key
    assert "A parabola" not in sheet
    assert "A parabola</text>" in Path("build/quiz.html").read_text(encoding="utf-8")
    assert "<svg" not in Path("build/answers.csv").read_text(encoding="utf-8")
