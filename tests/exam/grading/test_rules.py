import pytest

from cardwright import InputError
from support.grading import CLASS, NOTES, gradebook, letters, totals


def mistake(words):
    def answer(markable):
        found = next(each for each in markable.part.written.mistakes if words in each.why)
        return letters(markable, found.answer.text) if markable.part.choices else found.answer.plain

    return answer


def test_a_dropped_question_is_the_same_card_in_every_version_and_stays_dropped(sit):
    exam = sit(versions=5)
    assert len({exam.label(at, "capital") for at in range(5)}) > 1
    rows = [exam.row(at, capital="?") for at in range(5)]
    exam.grade(*rows, decide=[f"drop 3:{exam.label(2, 'capital')}"])
    result = exam.grade(*rows)
    assert (totals(result), result.doubts) == ([4] * 5, ())
    assert {(row[exam.label(at, "capital")], row["out of"]) for at, row in enumerate(gradebook())} == {
        ("dropped", "4")
    }


def test_a_dropped_part_still_lets_the_next_follow_on(sit):
    exam = sit(versions=1)
    assert totals(exam.grade(exam.row(0, area="10", cost="30"), decide=["drop 3a"])) == [4]
    assert totals(exam.grade(exam.row(0), decide=["drop 3"])) == [3]


def test_a_second_choice_is_accepted_under_whatever_letter(sit):
    exam = sit(versions=6)
    rows = [exam.row(at, capital=["Lyon" if at < 5 else "Nice"]) for at in range(6)]
    assert len({row[exam.label(at, "capital")] for at, row in enumerate(rows[:5])}) > 1
    assert totals(exam.grade(*rows, decide=[f"accept 1 {rows[0]['1']}"])) == [5] * 5 + [4]


def test_a_second_set_of_ticks_is_accepted_and_the_better_key_counts(sit):
    exam = sit(versions=4)
    ticks = [
        ["two", "three", "four"],
        ["two", "three", "four"],
        ["two", "three"],
        ["two", "three", "four", "six", "eight"],
    ]
    rows = [exam.row(at, primes=each) for at, each in enumerate(ticks)]
    assert totals(exam.grade(*rows, decide=[f"accept 2 {rows[0]['2']}"])) == [5, 5, 5, 4]


def test_a_mistake_is_accepted_with_each_versions_own_numbers(sit):
    exam = sit(versions=4)
    rows = [exam.row(at, area=mistake("added" if at < 3 else "perimeter")) for at in range(4)]
    result = exam.grade(*rows, decide=[f"accept 3a {rows[0]['3a']}"])
    assert (totals(result), result.warnings) == ([5, 5, 5, 4], ())


def test_a_distractor_is_accepted_with_each_versions_own_numbers(sit):
    exam = sit(versions=12, problems="choice")
    rows = [row for at in range(12) if (row := exam.row(at, area=mistake("added")))[exam.label(at, "area")]]
    first = rows[0]["version"]
    label = exam.label(first - 1, "area")
    assert len(rows) > 2
    assert set(totals(exam.grade(*rows))) == {4}
    assert set(totals(exam.grade(*rows, decide=[f"accept {first}:{label} {rows[0][label]}"]))) == {5}


def test_any_other_number_is_accepted_only_with_the_same_numbers(sit):
    exam = sit(versions=2)
    result = exam.grade(exam.row(0, cost="1,0"), exam.row(1, cost="1"), decide=["accept 3b 1"])
    assert totals(result) == [5, 4]
    assert "only in versions with the same numbers" in result.warnings[0].message


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("drop 1", "say in which version it is `1`, as in `100001:1`"),
        ("drop 100001:9", "version 100001 has no question `9`"),
        ("accept 100001:3 5", "name one of its parts"),
        ("accept 100001:1 Z", "cannot be read as an answer"),
        ("give 77 Ada", "there is no version `77`"),
        ("remove 3", "is no decision"),
    ],
)
def test_a_decision_that_is_not_clear_is_refused_and_not_kept(sit, line, cause):
    exam = sit(NOTES, CLASS)
    with pytest.raises(InputError, match=cause):
        exam.grade(exam.row(0), decide=[line])
    assert totals(exam.grade(exam.row(0)))[0] == 5
