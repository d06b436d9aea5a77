from pathlib import Path

import pytest

from cardwright.markup.tex_mending import mend

SOUND = Path(__file__).with_name("formulas.txt").read_text(encoding="utf-8").splitlines()
MENDED = {
    "50% + x": r"50\% + x",
    "a = 5 %\n+ x": "a = 5 \\%\n+ x",
    r"\text{5\% of R\&D\_1} + 5\%": r"\text{5% of R&D_1} + 5\%",
    r"a \\ \left( b \right)": r"\displaylines{a \\ \left( b \right)}",
    "a \\\\\nb % remark": "\\displaylines{a \\\\\nb % remark\n}",
}


def test_what_anki_would_garble_is_respelled():
    assert {tex: mend(tex) for tex in MENDED} == MENDED


@pytest.mark.parametrize(
    "tex",
    [
        r"\text{5%}",
        "a % b \\\\ c\n+ d",
        r"\text{a $5\%$}",
        r"\href{https://a.org/%20}{x}",
        r"\substack{a\\b}",
        r"x \\",
    ],
)
def test_what_anki_shows_as_meant_stays(tex):
    assert mend(tex) == tex


def test_no_sound_formula_changes():
    assert list(map(mend, SOUND)) == SOUND


def test_the_reviewer_shows_all_of_each(study, cli, collection, reviewer):
    study("Q: a\nA: " + " and ".join(f"$${tex}$$" for tex in MENDED))
    assert cli("check").status == 0
    assert cli("quiz", "--format", "html").status == 0
    reviewer.front(collection.cards()[0])
    reviewer.back(collection.cards()[0])
    shown = [each.text_content() for each in reviewer.page.locator("mjx-assistive-mml").all()]
    assert [text.replace("\xa0", " ") for text in shown] == [
        "50%+x",
        "a=5%+x",
        "5% of R&D_1+5%",
        "a(b)",
        "ab",
    ]
    assert reviewer.page.locator("mjx-mtr").count() == 4
