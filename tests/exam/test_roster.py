import re

import pytest
from msgspec.structs import replace

from cardwright import InputError, list_cards
from cardwright.exam.codes import numbered
from cardwright.exam.record import Student, Version
from cardwright.exam.roster import read_roster
from support.quiz import PRODUCT, exam_from

TRUTH = "Q: Is @n small?\nA: @small\n```numbers\nn ~ integers(1, 500)\nanswer small = n < 50\n```\n\n"
PICKS = "".join(f"Q: Pick {n}.\n- [x] this\n- [ ] that\n- [ ] other\n\n" for n in range(4))


@pytest.fixture
def roster(write):
    return lambda content: read_roster(write("class.csv", content), None, "utf-8")


@pytest.mark.parametrize(
    "content",
    [
        "name,id\nZoë Roe,007\n",
        "\ufeffStatistics 1;;\r\n;;\r\nNr;Name;Vorname;Matrikelnummer\r\n1;Roe;Zoë;007\r\n;;;\r\n",
        "sep=;\nNombre;Apellido(s);Número de ID\nZoë;Roe;007\n",
        "Nom\tPrénom\tN° étudiant\nRoe\tZoë\t007\n".encode("utf-16"),
        '"First name","Last name","ID number","Email address","Quiz (Real)"\nZoë,Roe,007,z@a.test,-\n',
        'Student No. , Full Name\n="007" , "Zoë  Roe" \n',
        "student,name\n'007,Zoë Roe",
    ],
)
def test_a_list_is_read_as_people_save_it(roster, content):
    students, warnings = roster(content)
    assert ([(each.name, each.id) for each in students], warnings) == ([("Zoë Roe", "007")], ())


def test_the_rows_that_canvas_adds_are_nobody_and_its_grades_are_not_kept(roster):
    (student,), warnings = roster(
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (12)\n,,,,,Manual Posting\n"
        f'    Points Possible,,,,,10\n"Roe, Zoë",51,007,zr,A,9\n"Student, Test",52,,{"a1" * 20},A,\n'
    )
    assert (student.name, student.id, warnings) == ("Roe, Zoë", "007", ())
    assert [cell for _, cell in student.columns] == ["Roe, Zoë", "51", "007", "zr", "A"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Zoë Roe,007\n", "class.csv: .*no column of names"),
        ("name,id\n", "has 0 students"),
        ("name,id\nA,1\nB,1\n", "class.csv:3: .*on line 2 too"),
        ("name\nA\nA\n", "class.csv:3: .*an id of their own"),
        ("name,id\nRoe, Zoë,1\n", "class.csv:2: .*more cells"),
        ('name,id\n"Roe,1\nB,2\n', "class.csv:2: .*quotation mark"),
        ("name,id\nA,2.0231E+11\n", "class.csv:2: .*rounded"),
        ("name,id\nZoë,1\n".encode("cp1252"), "class.csv:2: .*CSV UTF-8"),
        (b"PK\x03\x04", "workbook"),
    ],
)
def test_a_faulty_list_is_refused_with_its_line(roster, content, message):
    with pytest.raises(InputError, match=message):
        roster(content)


@pytest.mark.parametrize(
    ("content", "count", "message"),
    [
        ("name,id\nA,1\nA,1\n", 1, "gets one paper"),
        ("name,id\nA,1\nTotal,\n", 2, "has no id"),
        ("name,Kennung\nA,1\n", 1, "no column of ids"),
    ],
)
def test_a_doubtful_row_is_named(roster, content, count, message):
    students, (found,) = roster(content)
    assert len(students) == count
    assert message in found.message


@pytest.mark.parametrize("options", [{}, {"vary_questions": True, "questions": 3}])
def test_nobody_elses_paper_depends_on_the_class(write, options):
    write("decks/notes.md", TRUTH + PICKS + PRODUCT + PRODUCT.replace("Multiply", "Take"))
    a, b, c, d, e = (Student(name, f"00{at}") for at, name in enumerate("ABCDE"))
    before = exam_from(students=[a, b, c, d], spares=1, **options)
    after = exam_from(students=[e, d, b, a], spares=2, **options)
    assert after.code == before.code
    assert set(before.versions) - set(after.versions) == {before.versions[2]}
    assert len({version.questions for version in after.versions}) == 6


def test_students_whose_numbers_collide_keep_those_that_were_printed():
    everyone = [Version(0, (), Student("", str(n))) for n in range(3000)]
    alone = {}
    first, second = next(
        (other, each)
        for each in everyone
        if (other := alone.setdefault(numbered([each], ())[0].number, each)) is not each
    )
    for early, late in ((first, second), (second, first)):
        (printed,) = numbered([early], ())
        newcomer, kept = numbered([late, early], [printed])
        assert kept == printed != replace(printed, number=newcomer.number)


def test_each_page_has_its_students_name_and_id(quiz, write):
    write("decks/class.csv", "name,id\n#Zoë *Roe*,007\n=1+1,008\n")
    write("decks/cardwright.toml", '[quiz.mid]\nroster = "class.csv"\nspares = 1\n')
    printed = quiz(PRODUCT, saved="mid", two_sided=True)
    heads = [re.match(r"(.*?) Version", page)[1] for page in printed.pages()]
    assert heads == ["#Zoë *Roe* 007"] * 2 + ["=1+1 008"] * 2 + ["Name Date"] * 2
    assert [(row["student"], row["name"]) for row in printed.rows("parts.csv")][1] == ("'008", "'=1+1")
    assert list_cards().warnings == ()
