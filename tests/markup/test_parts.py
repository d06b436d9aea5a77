import pytest

from cardwright.markup.parts import in_parts
from cardwright.model import Part, Variant
from cardwright.model.answer import TextAnswer
from cardwright.model.question import AnswerForm, Question

PARTS = tuple(Part(name, name, TextAnswer("", "")) for name in "xy")


def split(text, precision=""):
    stem, parts = in_parts(Variant({}, {}, True, PARTS, text, "", precision))
    return stem, *(part.prompt for part in parts)


@pytest.mark.parametrize("spelling", ["({})", "{})", "**({})**"])
def test_each_part_gets_its_lines_and_the_precision_goes_first(spelling):
    a, b = map(spelling.format, "ab")
    text = f"Given.\n{a} One.\n\n$$x$$\n\n{b} Two.\n\nAnswer so."
    assert split(text, "Answer so.") == ("Given.\n\nAnswer so.", "One.\n\n$$x$$", "Two.")


def test_a_prompt_takes_the_place_of_a_name_from_the_formulas():
    parts = (PARTS[0], Part("y", "speed", TextAnswer("", ""), own_label=True))
    precision = "Give “x” exactly; “speed” to 2 decimal places."
    stem, parts = in_parts(Variant({}, {}, True, parts, f"(a) One.\n(b) Two.\n\n{precision}", "", precision))
    assert stem == "Give (a) exactly; “speed” to 2 decimal places."
    assert [part.label for part in parts] == ["", "speed"]


@pytest.mark.parametrize(
    ("text", "letters"),
    [
        ("Find f(a) and (x) both.", ["a", "b"]),
        ("Find (a) one and (b) two.", ["a", "b"]),
        ("(a) One and two.", ["", ""]),
        ("(a) One.\n(b) Two.\n(c) Explain.", ["", ""]),
        ("```\n(a) One.\n(b) Two.\n```", ["a", "b"]),
    ],
)
def test_other_questions_stay_whole_and_get_no_letters_that_could_mislead(text, letters):
    assert split(text) == (text, "", "")
    assert Question("", AnswerForm.NUMBER, text, "", PARTS).letters() == letters
