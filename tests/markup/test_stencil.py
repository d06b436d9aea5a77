import random
import re

import pytest

from cardwright.markup.mathjax import Engine, Typesetter

SHARED = [
    r"\frac{#.##^2}{##}\approx #{,}###",
    r"\sqrt[#]{x_#^{#}}+\underset{#}{##}\text{ in # steps}",
    r"\left(\begin{matrix}#&-##\\#.#&\overline{##}\end{matrix}\right)\int_#^{##}\hat{#}\,####",
]
NOT_SHARED = [
    r"a\hspace{#mu}#",
    r"\phantom{#}#",
    r"\mathit{#}\mathbf{#}",
    r"\ce{C#H#}",
    r"\text{ж#}",
    r"\frac{##}",
]


@pytest.fixture(scope="module")
def typesetters():
    return [Typesetter(lambda text, bold, italic: len(text) / 2, {}) for _ in range(2)]


@pytest.mark.parametrize("pattern", SHARED + NOT_SHARED)
def test_a_shared_layout_gives_what_mathjax_gives(typesetters, pattern, monkeypatch):
    rng, (together, alone), asked, run = random.Random(1), typesetters, [], Engine.run
    formulas = [(re.sub("#", lambda _: rng.choice("0123456789"), pattern), True) for _ in range(8)]
    expected = alone._draw(formulas)
    monkeypatch.setattr(Engine, "run", lambda *given: asked.extend(given[2]) or run(*given))
    assert together.draw([formulas]) == [expected]
    assert set(asked).isdisjoint(formulas) == (pattern in SHARED)
