"""`quiz --weakest` goes by the reviews in Anki."""

import json
import time
from pathlib import Path

import pytest
from anki.scheduler.v3 import CardAnswer

from cardwright import list_cards, make_quiz
from cardwright.anki.sync.reviews import weakest_first
from support.quiz import PRODUCT, Printed

NOTES = "".join(f"Q: Square of {n}?\nA: {n * n}\n\n" for n in range(11, 16))


def set_card(anki, text, ordinal=0, **columns):
    for name, value in columns.items():
        anki.col.db.execute(
            f"update cards set {name} = ? where id = ?", value, anki.note(text).card_ids()[ordinal]
        )


def quiz(**options):
    return Printed(Path("build"), make_quiz(weakest=True, **options))


def test_with_fsrs_the_order_is_that_of_ankis_own_retrievability(anki):
    anki.col.set_config("fsrs", True)
    anki.sync(NOTES)
    anki.review()
    memories = [(2, 3, 0.5), (100, 400, 0.1542), (30, 1, 0.2), (1, 9, 0.1), (50, 60, 0.8)]
    for n, (stability, days, decay) in enumerate(memories, 11):
        memory = {"s": stability, "d": 5, "decay": decay, "lrt": int(time.time()) - days * 86_400}
        set_card(anki, f"of {n}", data=json.dumps(memory), lapses=n)
    by_anki = sorted(anki.cards(), key=lambda card: anki.col.card_stats_data(card.id).fsrs_retrievability)
    assert list(weakest_first(list_cards().cards, anki.profile)) == [card.note().guid for card in by_anki]
    assert by_anki != anki.cards()


def test_a_schedule_from_obsidian_counts_by_how_overdue_it_is(anki):
    comment = "<!--SR:!fsrs,{}-06-01T12:00:00Z,30,30,5,2,7,1,0,-->"
    anki.sync("".join(f"Q: Since {year}?\nA: yes\n{comment.format(year)}\n\n" for year in (2024, 2021, 2023)))
    guids = [anki.note(f"Since {year}").guid for year in (2021, 2023, 2024)]
    assert list(weakest_first(list_cards().cards, anki.profile)) == guids


@pytest.mark.parametrize("is_open", [True, False])
def test_without_it_lapses_count(anki, is_open):
    anki.sync(NOTES)
    anki.review(*anki.cards()[:4])
    set_card(anki, "of 11", lapses=1)
    set_card(anki, "of 12", lapses=5, queue=-1)
    set_card(anki, "of 13", lapses=8, queue=-1)
    anki.edit("of 13", "leech")
    if not is_open:
        anki.quit()
    printed = quiz(questions=2)
    assert [n for n in range(11, 16) if f"of {n}" in printed.text()] == [11, 13]
    assert printed.result.available == 3


def test_a_cloze_asks_its_weakest_blank(anki):
    anki.sync("{{c2::Lead}} has the symbol {{c1::Pb}} and the number {{c3::82}}.\n")
    anki.review()
    set_card(anki, "Lead", 0, lapses=2)
    for seed in "123":
        assert [word in quiz(seed=seed).text() for word in ("Lead", "Pb")] == [True, False]


def test_a_two_way_card_asks_its_weaker_way_however_its_sides_are_written(anki):
    anki.sync("#flashcards\n\ndog:::Hund\n")
    anki.review()
    set_card(anki, "Hund", 1, lapses=2)
    for text in ("dog:::Hund", "Hund:::dog"):
        anki.sync(f"#flashcards\n\n{text}\n")
        asked = quiz().text()
        assert ("Hund" in asked, "dog" in asked) == (True, False)


def test_a_problem_gets_fresh_numbers_on_paper_and_on_the_page(anki):
    anki.sync(NOTES + PRODUCT)
    anki.review(*anki.cards()[:-1])
    anki.review(anki.card("Multiply"), rating=CardAnswer.AGAIN)
    asked = {quiz(questions=1, seed=seed).text().split("Multiply")[1][:9] for seed in "12"}
    assert len(asked) == 2
    make_quiz(weakest=True, questions=1, format="html")
    page = Path("build/quiz.html").read_text(encoding="utf-8")
    assert (page.count("Multiply") >= 10, "Square" in page) == (True, False)


def test_with_no_reviews_it_says_so(anki, cli):
    anki.sync(NOTES)
    assert "none of these cards has been reviewed in Anki" in cli("quiz", "--weakest").err
