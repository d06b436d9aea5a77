from pathlib import Path

import pytest

from cardwright.markup.mathjax import MAX_FORMULA, Drawing, MathJax, Typesetter

FORMULAS = Path(__file__).with_name("formulas.txt").read_text(encoding="utf-8").splitlines()


@pytest.fixture(scope="module")
def mathjax():
    return MathJax()


@pytest.fixture(scope="module")
def draw():
    typesetter = Typesetter(lambda text, bold, italic: len(text) / 2, {})
    return lambda *card: typesetter.draw([[(tex, True) for tex in card]])[0]


def test_sound_formulas_have_no_fault(mathjax):
    others = [r"\text{50%}", "a % a remark\n+ b", r"\require{physics}\dv{f}{x}", r"\verb|\a%|", r"x \\"]
    for tex in FORMULAS + others:
        assert mathjax.diagnose(tex, True) is None, tex
        mathjax.reset()


@pytest.mark.parametrize(
    ("tex", "cause"),
    [
        (r"\bm{x}", r"Undefined control sequence \bm"),
        (r"\frac{1}{2", "Missing close brace"),
        (r"x^1^2", "Double exponent"),
        (r"\require{nothing}x", "extension"),
        (r"50% + x", "comment"),
        ("a = 50 %\n+ x", "comment"),
        (r"\text{50\%}", "shows its backslash"),
        (r"\text{an \alpha}", "shows its backslash"),
        (r"a \\ b", "breaks no line"),
        (r"\eqref{elsewhere}", "???"),
        (r"\def\a{\a}\a", "recursive"),
        pytest.param("{" * 5000 + "}" * 5000, "nested", id="deep"),
        pytest.param("x" * (MAX_FORMULA + 1), "longer", id="long"),
    ],
)
def test_faults_name_their_cause(mathjax, tex, cause):
    assert cause in mathjax.diagnose(tex, False)
    mathjax.reset()
    assert mathjax.diagnose("x + 1", False) is None


@pytest.mark.parametrize(
    ("definition", "use"),
    [
        (r"\newcommand{\RR}{x}", r"\RR"),
        (r"\let\RR=x", r"\RR"),
        (r"\DeclareMathOperator{\Tr}{Tr}", r"\Tr"),
        (r"\require{physics}", r"\dv{f}{x}"),
        (r"x \tag{1}\label{one}", r"\eqref{one}"),
    ],
)
def test_definitions_last_for_one_card(mathjax, draw, definition, use):
    assert mathjax.diagnose(use, True)
    assert mathjax.diagnose(definition, True) is None
    assert mathjax.diagnose(use, True) is None
    mathjax.reset()
    assert mathjax.diagnose(use, True)
    assert all(isinstance(drawing, Drawing) for drawing in draw(definition, use, definition))
    assert isinstance(draw(use)[0], str)


def test_a_tag_stands_beside_its_formula(draw):
    plain, tagged = draw("E=mc^2", r"E=mc^2\tag{1}")
    assert plain.width + 2000 < tagged.width < plain.width + 6000


def test_paper_mends_what_anki_garbles(draw):
    percent, lines, line = draw(r"\text{5\%}", r"a \\ b", "a b")
    assert [name[-2:] for name, _ in percent.glyphs] == ["25", "35"]
    assert lines.height + lines.depth > 2 * (line.height + line.depth)


def test_drawings_neither_link_nor_fetch(draw):
    for drawing in draw(
        r"\href{javascript:void(0)}{x}",
        r"\style{background:url(picture.png)}{x}",
        r"\color{url(picture.svg)}x",
        r"\class{check}{\cssId{score}{x}}",
    ):
        assert "<use" in drawing.shapes
        assert not any(word in drawing.shapes for word in ("javascript", "picture", "check", "score", "<a"))


def test_one_faulty_formula_spoils_no_other(draw):
    assert [type(result) for result in draw("y", "y" * (MAX_FORMULA + 1), r"\no", "z")] == [
        Drawing,
        str,
        str,
        Drawing,
    ]
