import pytest

from cardwright import InputError

pytestmark = pytest.mark.parametrize("lms", ["moodle", "qti"])


def test_a_broken_formula_is_refused_once_at_its_card(quiz, product, lms):
    notes = "Q: Sound?\nA: $x$\n" + product.replace("give @product", r"give $\fracc{@product}{1}$")
    with pytest.raises(InputError) as refusal:
        quiz(notes, format=lms, part=[{"instructions": "Use $x^$.", "ask": [{}]}])
    in_card, in_instructions = sorted(refusal.value.diagnostics, key=lambda each: each.location.file)
    assert (in_card.location.line, r"\fracc" in in_card.message) == (4, True)
    assert "`x^`" in in_instructions.message


def test_what_the_instructions_and_the_options_lose_is_named(quiz, lms):
    part = {"instructions": r"In $\upmu$m.", "ask": [{}]}
    made = quiz("Q: A?\nA: B\n", format=lms, instructions="![](a.mp3)", part=[part], vary_questions=True)
    messages = " ".join(each.message for each in made.result.warnings)
    assert messages.count("in the instructions") == 2
    assert all(words in messages for words in ("sounds are left out", r"\upmu", "vary-questions"))
