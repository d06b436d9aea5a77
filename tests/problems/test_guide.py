"""The examples in docs/problems.md work as they stand."""

import json
import re
from pathlib import Path

import pytest

from cardwright import draw_variants
from cardwright.markup.mathjax import MathJax
from cardwright.problems.language.evaluation import FUNCTION_NAMES
from support.markup import formulas

GUIDE = (Path(__file__).parents[2] / "docs" / "problems.md").read_text(encoding="utf-8")
PHYSICS, CALCULUS, CHEMISTRY, SQUARE = re.findall(r"(?ms)^````markdown\n(.*?)^````$", GUIDE)
(GENERATOR,) = re.findall(r"(?ms)^```python\n(.*?)^```$", GUIDE)
DECAY = "Q: The half-life is @half_life days. When is @percent% left?\nA: @time\n```numbers\nuse decay\n```\n"


def test_the_examples_build_without_a_warning(write, cli):
    write("decks/science.md", f"{PHYSICS}\n{CALCULUS}\n{CHEMISTRY}\n{SQUARE}\n{DECAY}")
    write("decay.py", GENERATOR)
    run = cli("build", "--generators", "decay.py")
    assert (run.status, run.err) == (0, "")
    assert list(Path("build").glob("*.apkg"))


@pytest.mark.parametrize(
    ("example", "fixed", "shown"),
    [
        (PHYSICS, {"u": 19.6, "g": 9.8}, ["2.00", "19.6"]),
        (CALCULUS, {"a": -1, "c": 2}, ["3*x^2 - 1", "11*x - 16"]),
        (CHEMISTRY, {"acid": "acetic", "Ka": 1.8e-5, "c": 0.1}, ["2.88"]),
        (SQUARE, {"s": 6}, ["36"]),
        (DECAY, {"half_life": 8, "percent": 12.5}, ["24.0"]),
    ],
    ids=["physics", "calculus", "chemistry", "choices", "python"],
)
def test_the_examples_give_the_textbook_values(write, example, fixed, shown):
    path, generators = write("example.md", example), [write("decay.py", GENERATOR)]
    (variant,) = draw_variants(path, fixed=fixed, generators=generators).variants
    assert [part.plain for part in variant.parts] == shown
    assert variant.verified
    engine = MathJax()
    assert not any(engine.diagnose(*formula) for formula in formulas(variant.question + variant.answer))


def test_the_python_example_verifies(write, cli):
    write("decay.py", GENERATOR)
    run = cli("variants", "decay", "--generators", "decay.py", "--verify", "--count", 100, "--json")
    assert json.loads(run.out) == [{"name": "decay", "verified": 100, "ok": True}]


def test_every_function_is_listed():
    assert [name for name in FUNCTION_NAMES if not re.search(rf"`{name}[`(]", GUIDE)] == []
