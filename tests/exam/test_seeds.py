"""A key made after a correction must fit the papers that were printed before it."""

import random
import re
import shutil
from itertools import count

import pytest

from cardwright import build, list_cards
from support.quiz import exam_from

# Each `~word~` may be reworded. The names in capitals tell the cards and their choices apart.
CARDS = [
    "Q: ~What~ is CARD?\nA: ~Something~.\n",
    "C: CARD ~has~ [FIRST], [SECOND] and [THIRD].\n",
    "Q: ~Which~ is CARD?\n- [x] ONE ~it~\n- [ ] TWO ~it~\n- [ ] THREE ~it~\n- [ ] FOUR\n\n~Because~.\n",
    """Q: CARD: ~multiply~ @a by @b @things.
A: ~So~ @c.
```numbers
# ~remark~
a ~ integers(11,_ 99)_  # ~remark~
b ~_ integers(3, 99)
things ~ choice("~cats~", "~dogs~")
answer c = a_ *_ b    # ~label~
check c / b == a
mistake c = a + b    # ~added~
mistake c = a * b * 10    # ~slipped~
```
""",
]
OPTIONS = [{}, {"questions": 7}, {"questions": 5, "vary_questions": True}, {"questions": 6, "format": "html"}]


def write_notes(write, folder, chance, wording):
    """`chance` decides what the cards are, and `wording` how they are put."""
    names = count()

    def word(_):
        return "".join(wording.choices("klmnpqrstvw", k=wording.randint(4, 9)))

    for file in ("a", "b", "more/a"):
        text = f"TARGET DECK: ~Deck~{file[0]}\n\n" * (chance.random() < 0.3)
        for _ in range(chance.randint(2, 3)):
            text += "## ~Topic~\n\n" + "\n" * wording.randrange(3)
            for card in chance.choices(CARDS, k=chance.randint(2, 3)):
                text += card.replace("CARD", f"CARD{next(names)}") + "\n"
        text = re.sub("_", lambda _: " " * wording.randrange(2), re.sub(r"~\w+~", word, text))
        write(f"{folder}/{file}.md", text)


def papers(exam):
    """All that a key must agree with: the cards, their order, blanks, numbers and choices."""

    def facts(*texts):
        return re.findall(r"CARD\d+|[A-Z]{3,}|\d+", " ".join(texts))

    return [
        [
            facts(
                asked.text, *asked.hidden, *(choice.text for part in asked.parts for choice in part.choices)
            )
            for asked in version.questions
        ]
        for version in exam.versions
    ]


@pytest.mark.parametrize("case", range(8))
def test_wording_builds_and_folders_change_nothing(write, case):
    options = OPTIONS[case % len(OPTIONS)] | {"seed": str(case), "versions": 3}
    write_notes(write, "one/decks/term", random.Random(case), random.Random("first"))
    printed = papers(exam_from("one/decks/term", **options))
    assert not list_cards("one/decks/term").warnings
    assert printed != papers(exam_from("one/decks/term", **options | {"seed": "other"}))
    shutil.copytree("one/decks/term", "elsewhere")
    write("one/cardwright.toml", "variants = 1")  # The project's root moves up.
    build("one/decks", out="out")
    assert papers(exam_from("one/decks/term", **options)) == printed
    for folder in ("one/decks/term", "elsewhere"):
        write_notes(write, folder, random.Random(case), random.Random("second"))
        assert papers(exam_from(folder, **options)) == printed


def test_a_new_card_that_is_not_asked_changes_nothing(write):
    def section(name, cards):
        return f"## {name}\n\n" + "".join(CARDS[2].replace("CARD", f"CARD{n}") + "\n" for n in cards)

    def printed(first):
        write("decks/a.md", section("Sets", first) + section("Maps", range(10, 20)))
        return [papers(exam_from(seed=str(seed), questions=4, versions=2)) for seed in range(20)]

    pairs = zip(printed(range(9)), printed([*range(9), 99]), strict=True)
    same = [before == after for before, after in pairs if "CARD99" not in str(after)]
    assert len(same) > 10
    assert all(same)


def test_cards_outside_the_filters_change_nothing(write):
    write_notes(write, "decks", random.Random(1), random.Random(1))
    options = {"kind": ("problem", "choice"), "questions": 4, "versions": 2}
    printed = papers(exam_from(**options))
    notes = write("decks/0.md", CARDS[0]).with_name("a.md")
    notes.write_text(f"## New\n\n{CARDS[0]}\n{notes.read_text()}")
    assert papers(exam_from(**options)) == printed


def test_a_blank_is_chosen_by_its_place_and_not_by_the_number_that_a_build_gave_it(write):
    write("decks/a.md", "C: CARD1 has FIRST, [SECOND] and [THIRD].\n")
    build()
    for folder in ("decks", "fresh"):
        write(f"{folder}/a.md", "C: CARD1 has [FIRST], [SECOND] and [THIRD].\n")
    for seed in "abcdef":
        assert papers(exam_from("decks", seed=seed)) == papers(exam_from("fresh", seed=seed))


def test_a_problem_keeps_its_numbers_when_it_is_corrected_or_moved(write, product):
    def numbers():
        return [version.questions[-1].text for version in exam_from(versions=3).versions[:1]]

    path = write(
        "decks/a.md", product.replace("a * b\ncheck product / b", "a * b + 1\ncheck (product - 1) / b")
    )
    before = numbers()
    path.unlink()
    write("decks/b.md", product.replace("11, 99", "1, 5").replace("Multiply", "Take") + product)
    assert numbers() == before


def test_two_problems_with_one_block_get_different_numbers(write, product):
    write("decks/a.md", product + product.replace("Multiply", "Times"))
    versions = papers(exam_from(versions=5, keep_order=True, problems="open"))
    assert sum(first != second for first, second in versions) == 5


def test_more_versions_do_not_change_how_a_problem_is_asked(write):
    """One variant in 30 has a single distractor."""
    write(
        "decks/a.md",
        "Q: Double @v.\nA: @w\n```numbers\nk ~ integers(1, 30)\nm ~ integers(1, 9)\nv = [k, m]\n"
        "answer w = 2 * v\nmistake w = v\nmistake w = v if k == 1 else 3 * v\n```\n",
    )
    forms = set()
    for seed in "abc":
        few, many = (exam_from(seed=seed, versions=versions).versions for versions in (2, 70))
        assert many[:2] == few
        assert len({version.questions[0].text for version in many}) == 70
        (form,) = {
            (asked.form, len(asked.parts[0].choices)) for version in many for asked in version.questions
        }
        forms.add(form)
    assert ("choice", 3) in forms


@pytest.mark.parametrize("options", [{}, {"questions": 5}])
def test_a_heading_may_be_corrected_to_the_name_of_an_earlier_one(write, options):
    def papers_with(last):
        cards = (CARDS[2].replace("CARD", f"CARD{number}") for number in count())
        sections = [
            f"## {name}\n\n{next(cards)}\n{next(cards)}\n" for name in ("Drill", "Sets", "Maps", last)
        ]
        write("notes/a.md", "".join(sections).replace("~", ""))
        return papers(exam_from("notes", seed="1", versions=3, **options))

    assert papers_with("Dirll") == papers_with("Drill")
