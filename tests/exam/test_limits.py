import pytest

from cardwright import InputError
from support.quiz import exam_from


def table(rows):
    return "| a | b |\n|---|---|\n" + "| 1 | 2 |\n" * rows


@pytest.mark.parametrize(
    "side", ["Q: See.\n\n{}\nA: So.\n", "Q: See.\nA: So.\n\n{}\n"], ids=["front", "back"]
)
@pytest.mark.parametrize(
    ("body", "limit"),
    [
        (table(5000), "2,000 table cells"),
        (
            "<table><tr>" + "<td colspan=100 rowspan=900>x</td>" * 900 + "<tr></tr>" * 900 + "</table>",
            "cells",
        ),
        ("<table><tr>" + "<td>x</td>" * 99 + "</tr>" + "<tr><td>y</td></tr>" * 99 + "</table>", "cells"),
        ("- item\n" * 5100, "5,000 lines"),
        ("```\n" + "x\n" * 5100 + "```", "5,000 lines"),
        ("$x$ " * 5100, "5,000 formulas"),
        (f"${'x+' * 5000}x$ " * 5, "40,000 characters of TeX"),
        ("word " * 90_000, "400,000 characters"),
    ],
    ids=["table", "spans", "ragged", "list", "code", "formulas", "tex", "words"],
)
def test_a_huge_card_is_refused_before_any_typesetting(write, side, body, limit):
    write("decks/notes.md", "Q: Fine?\nA: Yes.\n\n" + side.replace("{}", body.rstrip()))
    with pytest.raises(InputError, match=f"notes.md:4: .*too large.*{limit}"):
        exam_from()


def test_a_huge_card_that_is_not_asked_does_no_harm(write):
    write("decks/notes.md", f"A {{{{c1::small}}}} card.\n\nQ: See.\n\n{table(1500)}A: So.\n")
    assert len(exam_from(kind=("cloze",)).origins) == 1


@pytest.mark.parametrize("format", ["pdf", "cards"])
def test_cards_that_are_too_large_together_are_refused(quiz, format):
    notes = "".join(f"Q: See {rows}.\n\n{table(rows)}A: So.\n\n" for rows in (800, 700, 701))
    with pytest.raises(InputError, match=r"notes.md:1: .*% of the size limit"):
        quiz(notes, format=format)
