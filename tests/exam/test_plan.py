import re

import pytest

from cardwright import InputError, make_quiz
from cardwright.exam.store import open_exam
from support.quiz import PRODUCT, exam_from

NOTES = (
    "".join(f"Q: Easy {n}?\nA: Yes.\nTags: easy\n<!--ID: e{n}-->\n\n" for n in range(6))
    + "Kurtosis ::: Tailedness\n"
    + f"{PRODUCT}<!--ID: times-->\n"
)
PLAN = """[quiz.mid]
versions = 6

[[quiz.mid.part]]
title = "Part A"
instructions = "No **working**."
ask = ["e4", "notes.md:31", { tag = "easy", count = 2, points = 0.5 }]

[[quiz.mid.part]]
title = "Part B"
keep-order = true
ask = [
  { card = "times", points = 7, space = "9cm", problems = "open" },
  "e0",
]
"""


def test_parts_keep_their_questions_and_each_question_its_settings(quiz, write):
    write("cardwright.toml", PLAN)
    printed = quiz(NOTES, saved="mid")
    exam = open_exam("build").exam
    orders = [[exam.own_id(each) for each in version.questions] for version in exam.versions]
    assert orders[0][0] == "e4"
    assert all(order[4:] == ["times", "e0"] and len(set(order)) == 6 for order in orders)
    assert len({tuple(order) for order in orders}) > 2
    assert [each.points for each in exam.versions[0].questions] == [1, 1, 0.5, 0.5, 7, 1]
    assert (exam.versions[0].questions[4].form, exam.versions[0].questions[4].space) == ("number", 90)
    wanted = "Part A 3 points No working.*?Give the matching term or meaning:.*?Kurtosis.*Part B 8 points"
    assert re.search(wanted, printed.text())


def test_room_is_left_as_asked(quiz):
    def bottom(space):
        page = (
            quiz(NOTES, ask=[{"card": "times", "space": space, "problems": "open"}]).pdf()[0].get_textpage()
        )
        return page.get_charbox(page.search("Answer").get_next()[0])[1]

    assert bottom("1in") - bottom("3in") == pytest.approx(144, abs=0.5)


def test_cards_are_named_on_the_command_line(write, cli):
    write("decks/notes.md", NOTES)
    for words in (["e3", "decks/notes.md:7"], ["decks", "--ask", "e3", "--ask", "notes.md:6"]):
        assert cli("quiz", *words).status == 0
        assert [each.text for each in open_exam("build").exam.versions[0].questions] == ["Easy 3?", "Easy 1?"]
    assert "no such file" in cli("quiz", "decks/note.md").err


def test_a_plan_serves_the_practice_page_too(write):
    write("decks/notes.md", NOTES)
    assert [len(pool) for pool in exam_from(ask=("times", "e1"), format="html", versions=3).pools()] == [3, 1]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"e0"', '"time"', ":14: .*did you mean `times`"),
        ('"e0"', '"e4"', ":14: .*asked already"),
        (":31", ":30", ":7: .*nearest starts on line 31"),
        ("count = 2", "count = 5", ":7: .*asks for 5, and finds 4"),
        ('"easy"', '"hard"', ":7: .*no card has the tag"),
        ('"9cm"', "9", ":13: .*must be a length"),
        ('"9cm"', '"90cm"', ":13: .*at most 20cm"),
        ("points = 7", "pionts = 7", ":13: .*did you mean `points`"),
        ("points = 7", "count = 7", ":13: .*two entries"),
        ('"open"', '"opne"', ":13: .*did you mean `open`"),
        ('title = "Part B"', 'titel = "Part B"', ":10: .*did you mean `title`"),
        ("versions", "questions", "do not go with `ask`"),
    ],
)
def test_a_faulty_plan_is_refused_at_its_line(write, old, new, message):
    write("cardwright.toml", PLAN.replace(old, new))
    write("decks/notes.md", NOTES)
    with pytest.raises(InputError, match=message):
        make_quiz(saved="mid")
