"""Blanks inside formulas, on every output."""

import re

import pytest

from cardwright import list_cards
from cardwright.anki.fields import FieldWriter
from cardwright.markup.cloze import find_blanks
from cardwright.preview.cards import _fill
from support.anki import visible_text
from support.quiz import exam_from, quiz  # noqa: F401

# The source, and the TeX on the front and on the back of its first card.
CASES = [
    (r"\(E={{c1::mc^2}}\)", "E=[...]", "E=mc^2"),
    (r"$y={{c1::\frac{a}{b^{2}}}}+1$", "y=[...]+1", r"y=\frac{a}{b^{2}}+1"),
    (r"$x^{{c1::10}}$", "x^{[...]}", "x^{10}"),
    (r"$\frac{{{c1::a}}}{ {{c2::b}} }$", r"\frac{[...]}{ b }", r"\frac{a}{ b }"),
    (r"$A={{c1::\pi}}r^2$", "A=[...] r^2", r"A=\pi r^2"),
    (r"$a {{c1::<::which sign}} b$", r"a [\text{which sign}] b", "a < b"),
    (r"$1\text{ is {{c1::odd}}}$", r"1\text{ is [...]}", r"1\text{ is odd}"),
    (r"$s={{c1::\{ {{c2::0}} \}}}$", "s=[...]", r"s=\{ 0 \}"),
    (r"$z={{c1::\left( x}} \right)$", r"z=[...] \right)", r"z=\left( x \right)"),
]
SOUND = "\n\n".join(source for source, _, _ in CASES[:-1])


def test_anki_hides_just_the_blank(study, collection):
    (about_the_last,) = study("\n\n".join(source for source, _, _ in CASES)).err.splitlines()
    assert r"Missing \left" in about_the_last
    firsts = [card for card in collection.cards() if card.ord == 0]
    for card, (_, front, back) in zip(firsts, CASES, strict=True):
        assert (visible_text(card.question()), visible_text(card.answer())) == (
            rf"\({front}\)",
            rf"\({back}\)",
        )


def test_the_preview_hides_the_same(write):
    write("decks/a.md", "\n\n".join(source for source, _, _ in CASES))
    for card, (_, front, _) in zip(list_cards().cards, CASES, strict=True):
        shown = _fill("{{cloze:Text}}", {"Text": FieldWriter("").cloze(card.question)}, 1, hiding=True)
        assert "<span" not in shown
        assert visible_text(shown) == rf"\({front}\)"


def test_the_reviewer_typesets_both_sides(study, cli, collection, reviewer):
    study(SOUND + "\n\n$$\n\\begin{aligned}\na &= {{c3::1}} \\\\\n{{c5::b &= 2}}\n\\end{aligned}\n$$")
    assert cli("check").status == 0
    assert [card.ord + 1 for card in collection.cards()[-2:]] == [3, 5]
    for card in collection.cards():
        for show in (reviewer.front, reviewer.back):
            show(card)
            assert reviewer.page.locator("#qa mjx-container").count() == 1
            assert reviewer.math_faults() == []


def test_check_reads_the_front_too(write, cli):
    write("decks/a.md", "So\n" + CASES[-1][0])
    assert "a.md:2: error: in the formula `z={{c1::" in cli("check").out


@pytest.mark.parametrize("format", ["pdf", "html", "cards"])
def test_a_quiz_leaves_a_gap(quiz, format):  # noqa: F811
    printed = quiz(SOUND + "\n\nSo $1+1={{c1::357}}$.", format=format)
    if format == "pdf":
        assert "357" not in printed.text()
        assert "357" in printed.text("key.pdf")
        assert "::" not in printed.text() + printed.text("key.pdf")
    first = exam_from(format=format, keep_order=True).versions[0].questions[0]
    assert (first.hidden, "mc" in first.text, "mc^2" in first.filled) == ((r"\(mc^2\)",), False, True)


def test_a_problem_fits_its_numbers_through_a_blank(study, collection):
    numbers = "```numbers\na = -3\nb = 4\nc ~ integers(1, 9)\nanswer d = c\n```"
    study(f"Q: For @c: ${{{{c1::@a}}}}^2 + 2{{{{c1::@b}}}}$\nA: So.\n{numbers}")
    assert re.search(r"\\\(\[\.\.\.\]\^2 \+ 2\[\.\.\.\]\\\)", collection.fronts()[0])
    assert r"{\enclose{box}{(-3)}}^2 + 2\cdot 4" in collection.backs()[0]


def test_a_blank_in_code_is_text():
    assert find_blanks("`$x={{c1::y}}$`") == []


def test_a_blank_that_its_formula_does_not_close_is_reported(write, cli):
    write("decks/a.md", "Q: a\nA: b\n\nQ: c\nA: \\(x={{c1::y\\) z}}")
    assert "a.md:5: error: this blank is never closed" in cli("check").out


@pytest.mark.parametrize(
    ("source", "hidden", "filled"),
    [
        (r"$x\in\mathbb{{c1::R}}$", r"\(\mathbb{R}\)", r"$x\in\mathbb{{\enclose{box}{R}}}$"),
        (r"$\ce{A ->[x] {{c1::H2O}}}$", r"\(\ce{H2O}\)", r"$\ce{A ->[x] H2O}$"),
    ],
)
def test_a_key_keeps_the_style_around_a_blank(write, source, hidden, filled):
    write("decks/a.md", source)
    (question,) = exam_from().versions[0].questions
    assert (question.hidden, question.filled) == ((hidden,), filled)
