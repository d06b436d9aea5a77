import pytest

from cardwright.exam.scanning.fields import GRID, in_grid, read_grid
from cardwright.model import NumberAnswer
from cardwright.model.answer import ExpressionAnswer, TextAnswer


@pytest.mark.parametrize(
    ("columns", "text"),
    [
        ("            ", ""),
        ("-0.35       ", "-0.35"),
        ("      3/4   ", "3/4"),
        (" .5      -12", ".5e-12"),
        (" 25        7", "25e7"),
        (" 1 2        ", None),
        (" 1.2.3      ", None),
        (" 1/         ", None),
        (" 1/00       ", None),
        (" 1.5/2      ", None),
        (" 1/2       3", None),
        (" .          ", None),
        ("-           ", None),
        (" 2       -  ", None),
        ("           3", None),
    ],
)
def test_what_a_grid_spells(columns, text):
    assert read_grid(columns) == text


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        (NumberAnswer("", "-12.50", -12.5, 0.005), "-12.50"),
        (NumberAnswer("", "0.0001234", 0.00012341, 5e-8), ".0001234"),
        (NumberAnswer("", "-6.626e-34", -6.62607e-34, 5e-38), "-6.626e-34"),
        (NumberAnswer("", "-22/7", -22 / 7, 0), "-22/7"),
        (NumberAnswer("", "12000000000", 12e9, 0), "1.2e10"),
        (ExpressionAnswer("", "sqrt(2)", 2**0.5, 0.0005), "1.414"),
        (NumberAnswer("", "123456789", 123456789, 0), None),
        (NumberAnswer("", "12345/6781", 12345 / 6781, 0), None),
        (NumberAnswer("", "1e-120", 1e-120, 0), None),
        (TextAnswer("", "inf"), None),
    ],
)
def test_what_fits_a_grid(answer, text):
    columns = in_grid(answer)
    assert (columns and read_grid(columns)) == text
    offered = {(each.group, each.value) for each in GRID.bubbles}
    assert {(at, symbol) for at, symbol in enumerate(columns or "") if symbol != " "} <= offered
