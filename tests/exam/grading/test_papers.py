import pytest

from cardwright import InputError
from cardwright.exam.record import Student
from support.grading import CLASS, gradebook, kinds, totals


def settle(result, answer, at=0):
    return [f"settle {result.doubts[at].id} {answer}"]


def test_a_student_is_known_by_name_in_any_order_or_by_an_id_without_its_zeros(sit):
    exam = sit(students=CLASS)
    rows = [exam.row(at, name, "") for at, name in enumerate(["7", "NUNEZ, Jose", "li wei"])]
    assert totals(exam.grade(*reversed(rows))) == [5, 5, 5]
    assert [(row["student"], row["id"]) for row in gradebook()] == [
        ("Ada Byron", "007"),
        ("José Núñez", "12"),
        ("Li Wei", "13"),
    ]


def test_a_misspelt_name_is_never_guessed(sit):
    exam = sit(students=CLASS)
    rows = [exam.row(0, "Ada Biron", ""), exam.row(1), exam.row(2)]
    result = exam.grade(*rows)
    assert (kinds(result), totals(result)) == (["unknown student", "missing student"], [None, 5, 5])
    assert result.doubts[0].candidates == ("Ada Byron (007)", "ignore")
    assert totals(exam.grade(*rows, decide=settle(result, "Ada Byron (007)"))) == [5, 5, 5]


def test_namesakes_need_an_id_or_a_version(sit):
    exam = sit(students=[Student("Li Wei", "1"), Student("Li Wei", "2")])
    assert kinds(exam.grade(exam.row(0, version="")))[0] == "unknown student"
    assert totals(exam.grade(exam.row(0), exam.row(1, sky="0"))) == [5, 4]


def test_a_row_with_another_students_version_is_a_doubt(sit):
    exam = sit(students=CLASS[:2])
    rows = [exam.row(0, version=100_002), exam.row(1)]
    result = exam.grade(*rows)
    assert (kinds(result)[0], totals(result)) == ("sources disagree", [None, 5])
    assert totals(exam.grade(*rows, decide=settle(result, "version 100001"))) == [5, 5]


def test_a_spare_is_given_by_a_row_by_a_decision_or_in_a_doubt(sit):
    exam = sit(students=CLASS[:1])
    assert totals(exam.grade(exam.row(1, "Ada Byron"))) == [5]
    result = exam.grade(exam.row(1))
    assert (kinds(result), totals(result)) == (["unknown student", "missing student"], [None, None])
    assert result.doubts[0].candidates == ("Ada Byron (007)", "ignore")
    mistyped = exam.grade(exam.row(1), decide=["give 1 070"])
    assert "`070` is not on the roster" in mistyped.warnings[0].message
    mistyped.decisions.unlink()
    for decide in (settle(result, "007"), ["give 1 Ada Byron"]):
        done = exam.grade(exam.row(1), decide=decide)
        assert [(each.student, each.version, each.total) for each in done.grades] == [(CLASS[0], 1, 5)]
        done.decisions.unlink()


def test_without_a_roster_many_may_share_a_version_and_points_may_come_apart(sit):
    exam = sit(versions=2)
    points = exam.table({"Student": "bo", "4": "0"}, {"Student": "Al", "4": "1"}, name="points.csv")
    result = exam.grade(exam.row(0, "Al", sky=""), exam.row(0, "Bo", sky=""), files=[points])
    assert totals(result) == [5, 4]
    assert "nothing was handed in for these versions: 2" in result.warnings[0].message


def test_two_tables_that_disagree_are_a_doubt(sit):
    exam = sit(versions=1)
    second = exam.table(exam.row(0, cost="1"), name="second.csv")
    result = exam.grade(exam.row(0), files=[second])
    assert (kinds(result), totals(result)) == (["sources disagree"], [None])
    assert totals(exam.grade(exam.row(0), files=[second], decide=settle(result, "1"))) == [4]


def test_the_choice_between_two_rows_holds_in_either_order(sit):
    exam = sit(versions=1)
    rows = [exam.row(0, "Al"), exam.row(0, "Al", sky="0")]
    result = exam.grade(*rows)
    assert (kinds(result), totals(result)) == (["given twice"], [None])
    assert (
        totals(exam.grade(*rows, decide=settle(result, "copy 1"))) == totals(exam.grade(*rows[::-1])) == [4]
    )


def test_an_answer_to_a_part_that_the_version_lacks_is_a_doubt(sit):
    exam = sit(versions=5)
    other = next(at for at in range(5) if exam.label(at, "area") != "3a")
    assert "sources disagree" in kinds(exam.grade(exam.row(other, version=1)))


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffStudent;Version;Q1;Question 2;3(a);3 b;4\r\nAl;1,0;{};{};{};{};{}\r\n;;;;;;\r\n",
        "Midterm\n\nFirst name\tLast name\t1.\t2.\t3A\t3B\t4 points\nAl\t\t{}\t{}\t{}\t{}\t{}",
        'sep=,\nname , 1, 2, 3a, 3b, 4\n"Al" , {}, "{}", {}, {}, {}\n',
    ],
)
def test_tables_as_people_save_them(sit, write, text):
    exam = sit(versions=1)
    write("typed.csv", text.format(*list(exam.row(0).values())[2:]))
    (result,) = exam.grade(files=["typed.csv"]).grades
    assert (result.student.name, result.total) == ("Al", 5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2\n", "typed.csv:1: error: there is no header"),
        ("version,1,9\n1,A,B\n", "typed.csv:1: error: the exam has no part `9`"),
        ("version,1,Q1\n1,A,B\n", "typed.csv:1: error: two columns are headed `1`"),
        ("version,3a,3b\n1,0,5,\n", "typed.csv:2: error: this row has more cells than the header"),
        ("version,1\n1,A\n8,A\n", "typed.csv:3: error: exam .* has no version `8`"),
        ("student,version,1,total,out of,status\n", "these are grades, not responses"),
        ("version,1\n", "there are no responses here"),
    ],
)
def test_a_table_that_is_not_clear_is_refused(sit, write, text, message):
    write("typed.csv", text)
    with pytest.raises(InputError, match=message):
        sit(versions=1).grade(files=["typed.csv"])


def test_an_id_does_not_outweigh_a_strangers_name(sit):
    exam = sit(students=CLASS[:1])
    assert totals(exam.grade(exam.row(0, "Ada B.", "") | {"id": "7"})) == [5]
    assert kinds(exam.grade(exam.row(0, "Zed", "") | {"id": "7"}))[0] == "unknown student"
