import pytest

from support.grading import CLASS, gradebook, key, kinds, totals

FRACTION = """
Q: Give @a over 4 as a fraction.
A: It is @x.
```numbers
a ~ integers(3, 3)
answer x = a / 4 exactly
check 4 * x == a
```
"""


def number(formula, precision):
    return (
        f"Q: Find it for @a.\nA: @x\n```numbers\na ~ integers(1, 1)\nanswer x = {formula} {precision}\n```\n"
    )


def test_the_key_earns_full_marks_in_every_version(sit):
    exam = sit()
    result = exam.grade(*map(exam.row, range(3)))
    assert (totals(result), result.doubts, result.warnings) == ([5, 5, 5], (), ())


def test_partial_credit_and_follow_on_marks(sit):
    exam = sit()
    result = exam.grade(
        exam.row(0, primes=["two"], sky="0,5"),
        exam.row(1, primes=["two", "three", "four", "six", "eight"], capital=["Nice"]),
        exam.row(2, area="10", cost="30"),
    )
    assert totals(result) == [4, 3, 4]
    assert [score.markable.part.name for score in result.grades[2].scores if score.follows] == ["cost"]


def test_a_blank_paper_scores_nothing_and_a_missing_student_has_no_total(sit):
    exam = sit(students=CLASS, kind=("choice", "problem"))
    result = exam.grade(exam.row(0), exam.row(1, capital="", primes="", area="", cost=""))
    assert [(row["total"], row["status"]) for row in gradebook()] == [
        ("4", "final"),
        ("0", "blank"),
        ("", "missing"),
    ]
    assert kinds(result) == ["missing student"]
    assert "José Núñez" in result.warnings[0].message
    assert not exam.grade(exam.row(0), exam.row(1), decide=[f"settle {result.doubts[0].id} Absent"]).doubts
    assert (gradebook()[2]["total"], gradebook()[2]["status"]) == ("", "absent")


@pytest.mark.parametrize(
    ("answers", "kind"),
    [
        ({"capital": "A B"}, "double mark"),
        ({"capital": "E"}, "unreadable answer"),
        ({"capital": "2"}, "unreadable answer"),
        ({"cost": "lots"}, "unreadable answer"),
        ({"cost": "#NAME?"}, "unreadable answer"),
        ({"sky": ""}, "no points yet"),
        ({"sky": "Because of the sea"}, "no points yet"),
        ({"sky": "2"}, "unreadable answer"),
        ({"sky": "-1"}, "unreadable answer"),
    ],
)
def test_a_total_with_a_doubt_is_no_number(sit, answers, kind):
    exam = sit(versions=1)
    result = exam.grade(exam.row(0, **answers))
    assert (kinds(result), totals(result)) == ([kind], [None])
    (row,) = gradebook()
    assert (row["total"], row[exam.label(0, *answers)]) == ("unsettled (4 so far)", "unsettled")


@pytest.mark.parametrize("spelling", ["{}{}", "{}, {}", "{1};{0}", "({}) and ({})"])
def test_letters_as_people_type_them(sit, spelling):
    exam = sit(versions=1)
    assert totals(
        exam.grade(exam.row(0, primes=lambda part: spelling.format(*key(part).lower().split())))
    ) == [5]


@pytest.mark.parametrize(
    "date", ["4-Mar", "Mar-04", "3/4/2027", "03/04/27", "2027-03-04", "03. Apr", "03.04.2027", "46450"]
)
def test_a_fraction_that_became_a_date_is_never_called_wrong(sit, date):
    (doubt,) = sit(FRACTION, versions=1).grade({"version": 1, "1": date}).doubts
    assert sorted(doubt.candidates[:2]) == ["3/4", "4/3"]


def test_a_fraction_that_was_kept_as_text_is_read(sit):
    assert totals(sit(FRACTION, versions=1).grade({"version": 1, "1": "'3/4"})) == [1]


@pytest.mark.parametrize(
    ("other", "delimiter", "total"),
    [("0,5", ";", 1), ("0,5", ",", 1), ("0.5", ",", 0), ("7", ",", None), ("0.5", ";", None)],
)
def test_other_numbers_say_what_a_comma_means_or_else_it_is_a_doubt(sit, other, delimiter, total):
    exam = sit(number("a * 1.25", "to 3 places"), versions=1)
    result = exam.grade({"student": "A", "1": "1,250"}, {"student": "B", "1": other}, delimiter=delimiter)
    assert totals(result) == [total, 0]


def test_digits_that_a_spreadsheet_cut_off_are_a_doubt(sit):
    exam = sit(number("a * 0.0000123456", "to 5 digits"), versions=1)
    result = exam.grade({"student": "A", "1": "1.23E-05"}, {"student": "B", "1": "1.25E-05"})
    assert totals(result) == [None, 0]


def test_a_number_is_not_taken_for_points_where_it_could_be_the_answer(sit):
    exam = sit("Q: What is a probability at most?\nA: $1$\n", versions=1, points={"": 2})
    assert kinds(exam.grade({"version": 1, "1": "1"})) == ["no points yet"]
    assert totals(exam.grade({"version": 1, "1": "1 point"})) == [1]
    assert totals(exam.grade({"version": 1, "1 points": "2"})) == [2]


def test_a_part_that_may_follow_on_from_one_marked_by_hand_is_a_doubt(sit):
    exam = sit(versions=2)
    result = exam.grade(exam.row(0, area="0 points", cost="30"), exam.row(1, area="1 point", cost="30"))
    assert totals(result) == [None, 4]


def test_a_column_that_is_left_out_is_not_a_blank_answer(sit):
    exam = sit(versions=1)
    row = exam.row(0)
    del row[exam.label(0, "capital")]
    result = exam.grade(row)
    assert (kinds(result), totals(result)) == (["no response given"], [None])
    assert totals(exam.grade(row, decide=[f"settle {result.doubts[0].id} blank"])) == [4]


def test_a_row_of_points_alone_does_not_make_the_answers_blank(sit):
    exam = sit(versions=1)
    assert kinds(exam.grade(exam.row(0, capital="", primes="", area="1 point", cost=""))) == [
        "no response given"
    ]


def test_a_part_that_may_follow_on_from_one_in_doubt_is_not_called_wrong(sit):
    exam = sit(versions=1)
    exam.grade(exam.row(0, area="ten", cost="30"))
    assert (gradebook()[0]["3a"], gradebook()[0]["3b"]) == ("unsettled", "unsettled")
