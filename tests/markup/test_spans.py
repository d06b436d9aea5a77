import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardwright.markup.spans import join, mask, split
from support.markup import formulas


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("a $x$ and $$y$$.", ["$x$", "$$y$$"]),
        ("$a$$b$", ["$a$", "$b$"]),
        ("$5 and $10", []),
        ("$5-$10", []),
        ("5$, 10$ and 15$.", []),
        ("costs $5, so $x = 5$", ["$x = 5$"]),
        ("costs $5 or so ($x$)", ["$x$"]),
        ("between $20 and $30 for $n$ items", ["$n$"]),
        ("US$5 or A$7", []),
        ("$HOME and $USER", []),
        ("$HOME/$USER", []),
        ("$PATH:$HOME/bin", []),
        ("=$A$1+$B$2", []),
        (r"\$x\$ and $\$3$", [r"$\$3$"]),
        ("$2 + 2$ and $2x$ and $3$", ["$2 + 2$", "$2x$", "$3$"]),
        ("$2 ^ n$ or $1, 2, 3$", ["$2 ^ n$", "$1, 2, 3$"]),
        ("$ x^2 $ and $ y $ and $ a + b $", ["$ x^2 $", "$ y $", "$ a + b $"]),
        (r"$\alpha $ and $x = 1 $.", [r"$\alpha $", "$x = 1 $"]),
        (r"$\times$2 and H$_2$O and CO$_2$5", [r"$\times$", "$_2$", "$_2$"]),
        ("the $n$th, $(a)$, $A/$, $AB$", ["$n$", "$(a)$", "$A/$", "$AB$"]),
        (r"$\text{if $x>0$}$", [r"$\text{if $x>0$}$"]),
        (r"$$\boxed{\text{a {b} $x$}}$$", [r"$$\boxed{\text{a {b} $x$}}$$"]),
        ("$a +\nb$", ["$a +\nb$"]),
        ("$a\n\nb$", []),
        ("Q: $a\nA: b$", []),
        ("$$\na\n\n- b\n$$", ["$$\na\n\n- b\n$$"]),
        ("$$\nQ: V \\to W\n$$", ["$$\nQ: V \\to W\n$$"]),
        ("A: $$a\n\nQ: b\nA: $$c$$", ["$$c$$"]),
        ("A: $$a\nQ: b\nA: $$c$$", ["$$c$$"]),
        ("$$a\n\nb\n?\n$$c$$", ["$$c$$"]),
        ("$$a\nEND\nSTART\n$$c$$", ["$$c$$"]),
        (r"\(a\) \[b\] \\(c\\) \\[d\\]", [r"\(a\)", r"\[b\]", r"\\(c\\)", r"\\[d\\]"]),
        (r"\[a \\[2pt] b\] \(a\\(b)\)", [r"\[a \\[2pt] b\]", r"\(a\\(b)\)"]),
        (r"see \[1\] and \[the note\]", []),
        (r"\begin{align*}a\end{align*}", [r"\begin{align*}a\end{align*}"]),
        ("`$a$` ``b`c`` `d", ["`$a$`", "``b`c``"]),
        ("```sh\n$a\n\n$b\n```\n$c$", ["```sh\n$a\n\n$b\n```", "$c$"]),
        ("````\n```\n````\nx", ["````\n```\n````"]),
        ("A: ```py\nx\n```", ["```py\nx\n```"]),
        ("- a\n ```\n x\n\n ```", ["```\n x\n\n ```"]),
        (">```\n>x\n>```\ny", ["```\n>x\n>```"]),
        ("~~~\n$a$\n~~~ \n~~b~~", ["~~~\n$a$\n~~~ "]),
        ("a <!-- $x$ --> %% b %% 5%% or 6%%", ["<!-- $x$ -->", "%% b %%"]),
        ('printf("%d%%", x); printf("%%")', []),
        ("%%\na\n\nb\n%%", ["%%\na\n\nb\n%%"]),
        (r"cost $5 or {{c2::$\{x\}$}}", [r"$\{x\}$"]),
        ("{{c1::$5}} or {{c2::$x$}}", ["$x$"]),
        ("{{c1::5$}} and {{c2::6$}}", []),
        ("$5, {{c2::f($x$)}}", ["$x$"]),
        ("$5 or ==$x$==, $6 or [$y$], $7 each::$z$", ["$x$", "$y$", "$z$"]),
        ("$2 dx$, $1 + 1 =$ {{c1::2}}", ["$2 dx$", "$1 + 1 =$"]),
        ("$E={{c1::mc^2}}$ ${{c2::a}}$", ["$E={{c1::mc^2}}$", "${{c2::a}}$"]),
        ("$$\nf :: a \\to b\n\nA: V\n$$", ["$$\nf :: a \\to b\n\nA: V\n$$"]),
        ("https://a.example/$x/$y", ["://a.example/$x/$y"]),
    ],
)
def test_spans(text, spans):
    assert split(text)[1] == spans


def test_formulas_lose_their_delimiters_and_quote_marks():
    assert formulas("$a$ \\\\[b\\\\]\n> $$\n> c\n> $$") == [("a", False), ("b", True), ("\n c\n ", True)]


@given(st.text("$\\()[]`~%<!->\n a1:/", max_size=60))
def test_the_scan_loses_nothing(text):
    assert join(*split(text)) == text
    assert len(mask(text)) == len(text)


LAYOUTS = [
    "Q: What is it?\nA: {}\n\n",
    "Q: What is it?\nA: {}\n",
    "**Question:** What is it?\n**Answer:** {}\n\n",
    "Frage: Was ist das\nAntwort: {}\n",
    "What is it::{}\n",
    "What is it\n?\n{}\n\n",
    "What is it #flashcard\n{}\n\n",
    "What is it?\n{}\n\n",
    "## What is it?\n{}\n\n",
    "> [!question] What is it?\n> {}\n\n",
    "It is the {{{{c1::sign}}}} {}\n\n",
]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("signs", ["<!-- -->", "%% %%", "$$ $$", "` `", "`` ``", r"\[ \]", r"\( \)", "$x x$"])
def test_an_opener_does_not_swallow_other_cards(layout, signs):
    opener, closer = signs.split()
    assert split("".join(layout.format(f"With {sign}") for sign in (opener, "words", closer)))[1] == []


@pytest.mark.parametrize("signs", ["<!-- -->", "%% %%"])
@pytest.mark.parametrize("layout", ["Q: What?\nA:\n{}\n\n", "What\n?\n{}\n\n"])
def test_a_sign_that_is_a_whole_answer_opens_nothing(layout, signs):
    assert split("".join(map(layout.format, signs.split())))[1] == []


@pytest.mark.parametrize(
    ("before", "comment"),
    [
        ("A: x\n\n", "<!--\nQ: a\nA: b\n\nQ: c\nA: d\n-->"),
        ("A: x\n\n", "<!-- Q: a\nA: b -->"),
        ("- x\n  ", "<!-- a::b\n  c::d -->"),
        ("A: x ", "<!--\nQ: a\nA: b\n-->"),
        ("A: x ", "<!-- a remark\n\nTODO: of two paragraphs -->"),
        ("A: x\n\n", "%%\nQ: a\nA: b\n%%"),
        ("A: x\n\n", "%% Q: a\nA: b %%"),
        ("A: x ", "%% a remark\nof two lines\n%%"),
    ],
)
def test_what_is_commented_out_stays_hidden(before, comment):
    assert split(f"{before}{comment}\n\nQ: e\nA: f\n\n%%\nlater\n%%")[1] == [comment, "%%\nlater\n%%"]
