import pytest

VALUES = """
n ~ choice(-3)
a ~ choice(4)
one ~ choice(1)
minus ~ choice(-1)
big ~ choice(12)
third ~ choice(1/3)
tiny ~ choice(5.4e-63)
v ~ [1, -2]
A ~ [[1, 0], [0, 0.5]]
gas ~ choice("neon")
op ~ choice("$-$")
long = 2 / 3
surd = 1 + sqrt(2)
answer z = 7
"""


@pytest.mark.parametrize(
    ("written", "filled"),
    [
        (r"x+@n", r"x-3"),
        (r"x + @n y", r"x - 3 y"),
        (r"x-@n", r"x-(-3)"),
        (r"-@n", r"-(-3)"),
        (r"x=@n", r"x=-3"),
        (r"x\le @n", r"x\le -3"),
        (r"f(@n, @n)", r"f(-3, -3)"),
        (r"@n^2", r"(-3)^2"),
        (r"{@n}^2", r"{(-3)}^2"),
        (r"(@n)^2", r"(-3)^2"),
        (r"x+@n^2", r"x+(-3)^2"),
        (r"x+{@n}", r"x+{(-3)}"),
        (r"2\cdot @n", r"2\cdot (-3)"),
        (r"2\times@n", r"2\times(-3)"),
        (r"2/@n", r"2/(-3)"),
        (r"2\pm @n", r"2\pm (-3)"),
        (r"2@n", r"2(-3)"),
        (r"\eta\,@n", r"\eta\,(-3)"),
        (r"\sin @n", r"\sin (-3)"),
        (r"3@a", r"3\cdot 4"),
        (r"@a@a", r"4\cdot 4"),
        (r"@a\,@big", r"4\,\cdot 12"),
        (r"@a\,10^3", r"4\cdot \,10^3"),
        (r"2@third", r"2\cdot \frac{1}{3}"),
        (r"\frac{1}{2}@a", r"\frac{1}{2}\cdot 4"),
        (r"\frac12@a", r"\frac12\cdot 4"),
        (r"x^2@a", r"x^2\cdot 4"),
        (r"\log_2 @a", r"\log_2 4"),
        (r"\sum_{k=1}^{3} @a", r"\sum_{k=1}^{3} 4"),
        (r"\text{ and }@n", r"\text{ and }-3"),
        (r"\text{at @a m}", r"\text{at 4 m}"),
        (r"x^@big", r"x^{12}"),
        (r"x_@big^@n", r"x_{12}^{-3}"),
        (r"x^{@n}", r"x^{-3}"),
        (r"e^{-@n}", r"e^{-(-3)}"),
        (r"\sqrt@big", r"\sqrt{12}"),
        (r"\sqrt[@a]{@big}", r"\sqrt[4]{12}"),
        (r"\frac@big@n", r"\frac{12}{-3}"),
        (r"\frac{@n}{@a}", r"\frac{-3}{4}"),
        (r"@third^2", r"\left(\frac{1}{3}\right)^2"),
        (r"1/@third", r"1/\left(\frac{1}{3}\right)"),
        (r"@tiny", r"5.4\times 10^{-63}"),
        (r"@tiny^2", r"\left(5.4\times 10^{-63}\right)^2"),
        (r"1/@tiny", r"1/\left(5.4\times 10^{-63}\right)"),
        (r"@one x+@minus\,y-@one z", r"x-y-z"),
        (r"@minus\,x_1", r"-x_1"),
        (r"y\le@one x", r"y\le x"),
        (r"@one\,m+@one\,\mathrm{s}", r"1\,m+1\,\mathrm{s}"),
        (r"2/@one x", r"2/1 x"),
        (r"\int @one\,dx", r"\int 1\,dx"),
        (r"\begin{bmatrix}@n & @n\\@n & @a\end{bmatrix}", r"\begin{bmatrix}-3 & -3\\-3 & 4\end{bmatrix}"),
        (r"@A@v", r"\begin{bmatrix}1 & 0 \\ 0 & 0.5\end{bmatrix}\begin{bmatrix}1 \\ -2\end{bmatrix}"),
        (r"@{v:row}", r"\left(1, -2\right)"),
        (r"y=@long", r"y\approx 0.66667"),
        (r"y=@long\cdot 3", r"y\approx 0.66667\cdot 3"),
        (r"y=-@long\,\text{m}", r"y\approx-0.66667\,\text{m}"),
        (r"3\cdot @long=2", r"3\cdot 0.66667\approx 2"),
        (r"x=@minus\;y=@one\ z=@one\,w=2", r"x=-1\;y=1\ z=1\,w=2"),
        (r"@one\,t+@one e+@one R_E", r"1\,t+e+1 R_E"),
        (r"@one x=@one y", r"x=y"),
        (r"|x|@minus+|@n|", r"|x|(-1)+|-3|"),
        (r"\mathbf{@n}^2-\textcolor{red}{@n}", r"\mathbf{(-3)}^2-\textcolor{red}{(-3)}"),
        (r"{@a}\frac{1}{2}+@a\cdot\frac{@one}{@big}", r"{4}\frac{1}{2}+4\cdot\frac{1}{12}"),
        (r"@a\frac{x}{2}", r"4\frac{x}{2}"),
        (r"@{2*a}+@{ v[2] }", r"8-2"),
        (r"@{a / 100:.2}+@{A[2, 2]}", r"0.04+0.5"),
        (r"@{a - 7}^2", r"(-3)^2"),
        (r"y=@{z / 3}", r"y\approx 2.3333"),
        (r"@{A * v:row}", r"\left(1, -1\right)"),
        (r"@a[x]+@{A}[1]", r"4[x]+\begin{bmatrix}1 & 0 \\ 0 & 0.5\end{bmatrix}[1]"),
        (r"@n^\circ", r"-3^\circ"),
        (r"@{a}00", r"400"),
        (r"@{a:.2}+@{long:.1}", r"4.00+0.7"),
        (r"y=@{long:exact}", r"y=\frac{2}{3}"),
        (r"@{long:2}", r"0.67"),
        (r"2@{surd:exact}", r"2\left(1 + \sqrt{2}\right)"),
        (r"@{a}x_{@a}", r"4x_{4}"),
        (r"m_@gas", r"m_{\text{neon}}"),
        (r"@a @op @n", r"4 - (-3)"),
        (r"@a @op", r"4 -"),
        (r"@a\ @big\ 7", r"4\ 12\ 7"),
        (r"@one xy", r"xy"),
        (r"a@@b", r"a@b"),
    ],
)
def test_in_math(no_survey, variant, written, filled):
    assert variant(VALUES, answer=f"So ${written}$.").answer == f"So ${filled}$."


@pytest.mark.parametrize(
    ("written", "filled"),
    [
        ("Take @a g of @gas.", "Take 4 g of neon."),
        ("It is @n.", r"It is \(-3\)."),
        ("It is @third.", r"It is \(\frac{1}{3}\)."),
        ("Use @v", r"Use \(\begin{bmatrix}1 \\ -2\end{bmatrix}\)"),
        ("5 + @n", r"5 + \(\left(-3\right)\)"),
        ("@n^2", r"\(\left(-3\right)\)^2"),
        ("- @n", r"- \(-3\)"),
        ("3@a", "3·4"),
        ("_@a_ and **@a**", "_4_ and **4**"),
        ("@big.", r"12\."),
        ("It costs $@a, not $@big.", "It costs $4, not $12."),
        ("Top@{a}", "Top4"),
        ("@@a", "@a"),
        ("recall@@a", "recall@a"),
        ("@{2*a} or @{a*big}", "8 or 48"),
        ('It is @{"big" if a > 3 else "small"}.', "It is big."),
    ],
)
def test_in_prose(no_survey, variant, written, filled):
    assert variant(VALUES, answer=written).answer == filled


@pytest.mark.parametrize(
    "text",
    [
        "Write to tutor@a.org or tutor2@example.org.",
        "Use `@a` or `x @ y`.",
        "```python\n@cache\ndef f(): return '@@'\n```",
        "See https://example.org/@someone and ![](plot@2x.png).",
        "Report recall@k, 3 @ 5 each, or \\@a.",
        r"$\begin{array}{@{}c}1\end{array}$",
        r"$\begin{array}{r@{\quad}c@{a}l}1\end{array}$",
    ],
)
def test_other_at_signs_are_left_alone(variant, text):
    assert variant(VALUES, answer=text).answer == text


def test_every_unknown_placeholder_is_reported_with_a_suggestion(drawn):
    found, faults = drawn(VALUES, "Is @gass heavy?", "$@thrid$")
    assert found == ()
    assert ["did you mean `@gas`" in faults[0].message, "`@third`" in faults[1].message] == [True, True]


@pytest.mark.parametrize(
    "question",
    ["Is it @z?", "Is it @{2 * z}?", "Is it @{z + 0:.2}?", "$x=@{z:exact}$", "It is {{c1::@a::not @z}}."],
)
def test_an_answer_in_the_question_is_refused(drawn, question):
    found, (fault,) = drawn(VALUES, question)
    assert found == ()
    assert "gives the answer away" in fault.message


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("@v[2]", "for one entry, write `@{v[2]}`"),
        ("$@A[1, 2]$", "write `@{A[1, 2]}`"),
        ("@a:.2", "write `@{a:.2}`"),
        ("@{v[3]}", "`@{v[3]}` cannot be worked out"),
        ("@{2 * b}", "unknown name `b`"),
        ("@{2 *}", "cannot be worked out"),
        ("@{1 / (a - 4)}", "division by zero"),
        ("@{sqrt(n)}", "complex"),
        ("@{integers(1, 6)}", "only in a `numbers` block"),
        ("@{2 * a:.2f}", "unknown style"),
        ("@{2 * a", "is no placeholder"),
        ("@{}", "is no placeholder"),
        ("@(2 * a)", "is no placeholder"),
        (r"$@{\frac{a}{2}}$", "is no placeholder"),
        (r"$@a\frac{@one}{2}$", "reads as a mixed number"),
        (r"$@{a + 1}\,\tfrac12$", "reads as a mixed number"),
    ],
)
def test_a_placeholder_that_cannot_be_filled_is_an_error(drawn, written, cause):
    found, (diagnostic,) = drawn(VALUES, answer=written)
    assert (found, diagnostic.severity) == ((), "error")
    assert cause in diagnostic.message


def test_the_error_is_at_the_placeholders_line(write, cli):
    write(
        "a.md",
        "Q: Take @area\nand then\n@are.\nA: @z\n@{1 / 0}\n```numbers\narea ~ choice(2)\nanswer z = 1\n```\n",
    )
    lines = cli("variants", "a.md").err.splitlines()
    assert [line.split(" error")[0] for line in lines[:2]] == ["a.md:3:", "a.md:5:"]


def test_a_name_after_a_letter_is_not_passed_over_in_silence(drawn):
    (found,), diagnostics = drawn(VALUES, "It costs Rs@a, at recall@k.")
    assert found.question == "It costs Rs@a, at recall@k."
    assert ["`@{a}`" in found.message for found in diagnostics if "follows a letter" in found.message] == [
        True
    ]


@pytest.mark.parametrize(
    ("question", "label", "refused"),
    [
        ("Is it @{b * a}?", "", True),
        ("Find it.", "# near @{a * b}", True),
        ("Add @{a * b - 1} and 1.", "", False),
        ("It is {{c1::@{a * b}}}.", "", False),
        ("The least of @{y[1]} and @{y[2]}?", "", False),
    ],
)
def test_a_formula_that_restates_an_answer_is_refused(drawn, question, label, refused):
    block = "a ~ integers(2, 9)\nb ~ integers(11, 19)\ny ~ [a, b]\nanswer least = min(y)\nanswer z = a * b "
    found, diagnostics = drawn(block + label, question)
    assert (not found, "gives the answer away" in diagnostics[0].message) == (refused, refused)


def test_an_entry_is_printed_like_its_vector(variant):
    found = variant("y ~ [1/3, 2]\nanswer v = y / 7 to 2 places", "Take @{y[1]}: {{c1::@{v[2]}}}", "@{v[1]}")
    assert found.question == "Take \\(\\frac{1}{3}\\): {{c1::0.29}}\n\nAnswer to 2 decimal places."
    assert found.answer == "0.05"


def test_a_cloze_blank_may_hold_the_answer(variant):
    assert variant(VALUES, "$@a+3$ is {{c1::$@z$}}.").question == "$4+3$ is {{c1::$7$}}."


def test_a_question_shows_only_exact_values(variant, drawn):
    assert variant(VALUES, "$@long$, $@surd$").question == r"$\frac{2}{3}$, $1 + \sqrt{2}$"
    assert "cannot be printed exactly" in drawn("x = 2^0.37\nanswer z = 2 * x", "Double @x.")[1][0].message


def test_a_drawn_decimal_keeps_its_places(variant):
    assert variant("p ~ decimals(2.5, 2.5, 2)\nanswer z = 2 * p", "@p each").question == "2.50 each"


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        ("B = 291000 * 1.01^3 + 1/3\nanswer z = B - 291000 to 2 places", "299817.924 8817.92"),
        ("B = 123456 + 1/3\nanswer z = 2 * B", "123456 246900"),
        ("B = 1 + 1/300\nanswer z = B - 1", "1.0033333 0.003333"),
        ("B = 1 / 3\nanswer z = 1e6 * B to 2 places", "0.333333333 333333.33"),
    ],
)
def test_the_steps_have_the_digits_that_the_answer_needs(variant, lines, shown):
    assert variant(lines, answer="@B @z").answer == shown
