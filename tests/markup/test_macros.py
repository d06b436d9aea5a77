import pytest

from cardwright.markup.errors import MarkupError
from cardwright.markup.macros import expand

MACROS = r"""
\newcommand{\R}{\mathbb{R}}
\newcommand{\norm}[1]{\lVert#1\rVert}
\newcommand\power[2][2]{#2^{#1}}
\def\pair#1#2{(#1,#2)}
\DeclareMathOperator*{\argmax}{arg\,max}
\renewcommand{\vec}[1]{\norm{#1}}
\newcommand{\loop}{\loop\loop}
"""


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\R^n \Rightarrow", r"\mathbb{R}^n \Rightarrow"),
        (r"\norm{x_{1}}y", r"\lVert x_{1}\rVert y"),
        (r"\power x+\power[3]{y}", "x^{2}+y^{3}"),
        (r"\pair a {\R}", r"(a,\mathbb{R})"),
        (r"\argmax_w", r"\operatorname*{arg\,max}_w"),
        (r"\vec v", r"\lVert v\rVert"),
        (r"a \\R", r"a \\R"),
    ],
)
def test_expansion(tex, expected):
    assert expand(tex, MACROS) == expected


@pytest.mark.parametrize(
    ("tex", "cause"), [(r"\loop", "without end"), (r"\pair a", "argument"), (r"\norm{x", "missing")]
)
def test_faults_name_the_macro(tex, cause):
    with pytest.raises(MarkupError, match=cause):
        expand(tex, MACROS)
