from collections import Counter

import pytest

from cardwright import InputError, list_cards, make_quiz
from cardwright.exam.choosing import choose, matching
from cardwright.exam.options import Options
from cardwright.exam.seeds import places
from support.quiz import exam_from, picture


def cards_about(topic, count):
    return "".join(f"Q: {topic} question {n}?\nA: Reply {n}.\n\n" for n in range(count))


@pytest.fixture
def cards(write):
    write(
        "decks/maths.md",
        f"TARGET DECK: Maths::Calculus\n\n## 1. Limits\n\n{cards_about('Limit', 40)}"
        f"## Series\n\n{cards_about('Series', 4)}The {{{{c1::harmonic}}}} series diverges.\n",
    )
    write("decks/physics.md", f"---\ndeck: Physics\ntags: [exam/final]\n---\n{cards_about('Force', 6)}")
    return list_cards().cards


@pytest.mark.parametrize(
    ("filters", "count"),
    [
        ({"deck": ("maths",)}, 45),
        ({"deck": ("Calculus", "Physics")}, 51),
        ({"deck": ("Maths::Calculus",), "section": ("limits",)}, 40),
        ({"tag": ("#exam",)}, 6),
        ({"kind": ("cloze",)}, 1),
    ],
)
def test_filters(cards, filters, count):
    assert len(matching(cards, Options(**filters))) == count


def test_questions_are_spread_over_topics_and_kinds(cards):
    for seed in "abcde":
        chosen = choose(cards, places(cards), 8, seed)
        topics = Counter(card.context or card.deck for card in chosen)
        assert topics == {"Physics": 4, ("1. Limits",): 2, ("Series",): 2}
        assert any(card.kind == "cloze" for card in chosen)
    assert choose(cards, places(cards), 8, "a") != choose(cards, places(cards), 8, "b")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--questions", 52], 1, "52 questions are asked for, and there are only 51"),
        (["--deck", "Phisics"], 1, "did you mean `Physics`?"),
        (["--deck", "Physics", "--kind", "cloze"], 1, "no card passes all"),
        (["--kind", "problem"], 1, "no card has the kind `problem`"),
        (["--saved", "final"], 1, "add a table [quiz.final]"),
        (["--versions", 10**9], 1, "from 1 to 1,000"),
        (["--points", "nan"], 1, "`points` must be a number"),
        (["--versions", 0], 2, "above 0"),
    ],
)
def test_impossible_requests(cards, cli, tmp_path, arguments, status, message):
    run = cli("quiz", *arguments)
    assert (run.status, message in run.err) == (status, True)
    assert not (tmp_path / "build").exists()


def test_notes_without_cards(write, cli):
    write("decks/prose.md", "Nothing to ask here.\n")
    run = cli("quiz")
    assert run.status == 1
    assert "no cards" in run.err


def test_the_default_is_a_handful_with_a_new_seed_and_no_lock(cards, cli, tmp_path):
    assert cli("quiz").out.startswith("20 questions out of 51, seed ")
    assert len({make_quiz(questions=1).seed for _ in range(3)}) > 1
    assert not list(tmp_path.rglob("*.lock"))


def test_a_saved_quiz_can_be_overridden(quiz, write):
    write(
        "cardwright.toml",
        '[quiz.mid]\ntitle = "Midterm"\ndate = 2031-03-04\nquestions = 2\ntwo-sided = true\n'
        'kind = "basic"\npoints = { basic = 2.5 }\ninstructions = "No **notes**."\n',
    )
    printed = quiz(cards_about("Limit", 5), saved="mid", seed=None, questions=3)
    first, _ = printed.pages()
    assert all(words in first for words in ("Midterm", "2031-03-04", "of 7.5", "No notes."))
    assert printed.result.seed == "mid"


def test_faults_of_a_saved_quiz_are_found_at_their_lines(quiz, write):
    write(
        "cardwright.toml", '[quiz.a]\npaper = "a4"\n[quiz.b]\npaper = "leter"\ntitel = "x"\ntwo-sided = 1\n'
    )
    with pytest.raises(InputError) as raised:
        quiz(cards_about("Limit", 1), saved="b")
    paper, title, sides = raised.value.diagnostics
    assert [found.location.line for found in (paper, title, sides)] == [4, 5, 6]
    assert "`letter`" in paper.message
    assert "`title`" in title.message


def test_choices_are_shuffled_unless_that_changes_their_meaning(write):
    def orders(right, *wrong):
        write("decks/a.md", f"Q: Which?\n- [x] {right}\n" + "".join(f"- [ ] {text}\n" for text in wrong))
        versions = exam_from(versions=300).versions
        return [[choice.text for choice in version.questions[0].parts[0].choices] for version in versions]

    summed_up = orders("red", "green", "blue", "None of the above")
    slots = Counter(order.index("red") for order in summed_up)
    assert sorted(slots) == [0, 1, 2]
    assert min(slots.values()) > 70
    assert all(order == ["red", "green", "Both A and B"] for order in orders("red", "green", "Both A and B"))


@pytest.mark.parametrize("name", ["sets", "01 Sets", "M::Maps"])
def test_a_deck_is_named_with_or_without_its_sorting_number(quiz, name):
    notes = "TARGET DECK: M::01 Sets\n\nQ: a?\nA: b\n\nTARGET DECK: M::02 Maps\n\nQ: c?\nA: d\n"
    assert quiz(notes, deck=[name]).result.available == 1


@pytest.mark.parametrize(("lung", "count"), [("red", 1), ("blue", 2)])
def test_equal_text_is_asked_once_unless_its_pictures_differ(write, lung, count):
    for folder, colour in (("heart", "red"), ("lung", lung)):
        write(f"decks/{folder}/notes.md", "Q: What is marked? ![](fig.png)\nA: An artery.\n")
        write(f"decks/{folder}/fig.png", picture((9, 9), colour))
    assert make_quiz().questions == count


def test_equal_text_with_other_macros_is_another_question(write):
    for name, body in (("a", "x"), ("b", "x"), ("c", "y")):
        write(f"decks/{name}.md", f"$$\\newcommand{{\\v}}{{{body}}}$$\n\nQ: Is $\\v$ real?\nA: Yes.\n")
    assert make_quiz().questions == 2


def test_an_unknown_kind_in_points_is_named(quiz):
    with pytest.raises(InputError, match="did you mean `problem`"):
        quiz(cards_about("Limit", 1), points={"problems": 2})
