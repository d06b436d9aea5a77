"""Notes and schedules that the learner has from other tools."""

from datetime import date, datetime, timedelta
from pathlib import Path

import pytest
from anki.collection import NoteIdsLimit

from cardwright import build
from support.anki import IS_OLD_ANKI, visible_text
from support.sync import kinds, save

QUESTION, ANSWER = "What does the Hessian measure?", "The curvature of a function"
HESSIAN = f"Q: {QUESTION}\nA: {ANSWER}\n"

LINK = '<a href="obsidian://open?vault=v&file=Weight">'


def pinned(text, note):
    return f"{text}<!--ID: {note.id}-->\n\n"


def test_a_card_is_held_back_until_its_note_is_adopted(anki):
    link = '<br><a href="obsidian://open?vault=v&amp;file=f" class="obsidian-link">Obsidian</a>'
    note = anki.add("Basic", QUESTION + link, ANSWER, tags=["Obsidian_to_Anki"])
    anki.review()
    before = anki.state()
    (outcome,) = anki.sync(pinned(HESSIAN.replace("measure", "really measure"), note)).outcomes
    assert (outcome.kind, outcome.detail) == ("adoptable", f"Basic, 1 review, same id, in Anki “{QUESTION}”")
    assert anki.state()["notes"] == before["notes"]
    result = anki.sync(adopt=True)
    assert (kinds(result), result.backup.stat().st_size > 0) == ({"adopted": 1}, True)
    note.load()
    assert (note.note_type()["name"], note.guid, note.tags) == (
        "Cardwright",
        outcome.id,
        ["Obsidian_to_Anki"],
    )
    assert (anki.history(), anki.decks()) == (before["history"], ["Mine"])
    assert anki.sync().outcomes == ()
    anki.build_and_import()
    assert anki.col.note_count() == 1
    assert anki.is_sound()


def test_an_adoption_can_be_undone(anki):
    anki.add("Cloze", "{{c2::Lead}} is {{c1::Pb}}.")
    anki.review()
    before = anki.state()
    anki.sync("{{c1::Lead}} is {{c2::Pb}}.\n", adopt=True)
    anki.col.undo()
    assert anki.state() == before
    assert kinds(anki.sync()) == {"adoptable": 1}


def test_an_id_whose_text_disagrees_is_another_note(anki):
    note = anki.add("Basic", "Capital of Peru?", "Lima")
    assert kinds(anki.sync(pinned(HESSIAN, note), adopt=True)) == {"added": 1}
    assert anki.note("Lima").note_type()["name"] == "Basic"


@pytest.mark.parametrize(
    ("fields", "text", "kind"),
    [
        (("What is <b>\\(x^2\\)</b>?", "A&nbsp;square"), "Q: What is **$x^2$**?\nA: A square\n", "adopted"),
        (("Why?", f"- {ANSWER}<br>- [[{ANSWER}]]"), f"Q: Why?\nA:\n- {ANSWER}\n- [[{ANSWER}]]\n", "adopted"),
        ((f"{LINK}mass</a>?", "So…"), "Q: [[Weight|mass]]?\nA: So...\n", "adopted"),
        (("Why?", f"{ANSWER} is 1. {ANSWER}"), f"Q: Why?\nA: {ANSWER} is 2. {ANSWER}\n", "added similar"),
        (("Sign of x?", "-1"), "Q: Sign of x?\nA: 1\n", "added similar"),
        (("Type of X?", "int"), "Q: Type of x?\nA: int\n", "added"),
    ],
)
def test_equal_text(anki, fields, text, kind):
    anki.add("Basic", *fields)
    assert list(kinds(anki.sync(text, adopt=True))) == kind.split()


def capitals(*pairs):
    return [(f"What is the capital city of {land}?", town) for land, town in pairs]


def test_an_id_that_slipped_to_the_next_card_gives_it_no_history(anki):
    texts = capitals(("Peru", "Lima"), ("Chile", "Santiago"), ("Cuba", "Havana"))
    notes = [anki.add("Basic", *sides) for sides in texts]
    cards = [f"Q: {question}\nA: {answer}\n" for question, answer in texts]
    anki.sync("".join(map(pinned, cards, notes[1:] + notes[:1])), adopt=True)
    assert [anki.note(answer).id for _, answer in texts] == [note.id for note in notes]


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        (capitals(("Peru", "Cusco"))[0], "adopted"),
        (("Which is the capital city of Peru?", "Lima"), "adopted"),
        ((f"{capitals(('Peru', ''))[0][0]}Year 1/Lands of the world.md > South > West", "Lima"), "adopted"),
        (capitals(("Chile", "Santiago"))[0], "unsure"),
        (("Where did Pizarro die?", "Lima"), "unsure"),
    ],
)
def test_an_id_whose_text_half_agrees_is_neither_adopted_nor_doubled(anki, fields, kind):
    note = anki.add("Basic", *fields)
    text = pinned("Q: What is the capital city of Peru?\nA: Lima\n", note)
    assert (kinds(anki.sync(text, adopt=True)), anki.col.note_count()) == ({kind: 1}, 1)


def test_the_earlier_text_is_kept_folded_and_makes_no_card(anki):
    note = anki.add("Cloze", "{{c1::Lead}} has the symbol {{c2::Pb}} and the number {{c3::83}}.", "plumbum")
    anki.sync(pinned("{{c1::Lead}} has the symbol {{c2::Pb}} and the number 82.\n", note), adopt=True)
    earlier = "<summary>Earlier text in Anki</summary>Lead has the symbol Pb and the number 83."
    assert anki.note("Pb")["Spare"] == f"plumbum<br><details>{earlier}</details>"
    assert (len(anki.cards()), len(anki.cards("-is:suspended")), anki.is_sound()) == (3, 2, True)


@pytest.mark.parametrize(("width", "kind"), [(30, "adopted"), (40, "added")])
def test_equal_text_needs_equal_pictures(anki, width, kind):
    picture = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="30"/>'
    anki.col.media.write_data("theirs.svg", picture.format(width).encode())
    anki.add("Basic", 'Name this. <img src="theirs.svg">', "box")
    save(picture.format(30), "decks/ours.svg")
    assert kinds(anki.sync("Q: Name this. ![](ours.svg)\nA: box\n", adopt=True)) == {kind: 1}


def test_an_export_is_adopted_by_its_guids_however_it_was_edited(anki):
    notes = [anki.add("Basic", f"Square of {n}?", str(n * n)) for n in range(30)]
    anki.review()
    history, path = anki.history(), Path("decks/export.txt").resolve()
    path.parent.mkdir()
    columns = dict.fromkeys(("with_html", "with_tags", "with_deck", "with_notetype", "with_guid"), True)
    anki.col.export_note_csv(out_path=str(path), limit=NoteIdsLimit([note.id for note in notes]), **columns)
    save(path.read_text().replace("Square of", "Multiply by itself:"), path)
    assert "an import would start afresh; `cardwright sync`" in build().warnings[0].message
    assert kinds(anki.sync(adopt=True)) == {"adopted": 30}
    assert anki.history() == history


def test_each_review_stays_with_what_its_card_asks(anki):
    anki.add("Cloze", "{{c3::Lead}} is {{c1::Pb}}, a {{c2::metal}}.", "From plumbum")
    anki.add("Basic (optional reversed card)", "dog", "Hund", "y")
    anki.review()
    fronts = {card.id: visible_text(card.question()) for card in anki.cards()}
    history = anki.history()
    assert kinds(anki.sync("#flashcards\n\n==Lead== is ==Pb==, a metal.\n\ndog:::Hund\n", adopt=True)) == {
        "adopted": 2
    }
    now = {card.id: visible_text(card.question()) for card in anki.cards("-is:suspended")}
    assert (len(now), now.items() <= fronts.items()) == (4, True)
    assert [anki.note(text)["Spare"] for text in ("Pb", "Hund")] == ["From plumbum", ""]
    assert anki.is_sound()
    assert anki.history() == history


def test_a_reverse_that_the_source_lacks_is_kept_suspended(anki):
    anki.add("Basic (and reversed card)", QUESTION, ANSWER)
    anki.review()
    history = anki.history()
    anki.sync(HESSIAN, adopt=True)
    assert anki.is_sound()
    assert (anki.suspended("Hessian"), anki.history()) == ([1], history)


def test_a_note_that_would_lose_a_card_is_neither_adopted_nor_doubled(anki):
    note = anki.add("Cloze", "What does the {{c3::Hessian}} measure?", ANSWER)
    before = anki.state()["notes"]
    assert kinds(anki.sync(pinned(HESSIAN, note), adopt=True)) == {"unfit": 1}
    assert anki.state()["notes"] == before


@pytest.mark.parametrize("is_copy_studied", [False, True])
def test_a_copy_from_an_import_gives_way_unless_it_has_reviews(anki, is_copy_studied):
    note = anki.add("Basic", QUESTION, ANSWER)
    anki.review()
    anki.build_and_import(pinned(HESSIAN, note))
    if is_copy_studied:
        anki.review(*anki.cards("is:new"))
    history = anki.history()
    anki.sync(adopt=True)
    assert (anki.col.note_count(), anki.history()) == (1 + is_copy_studied, history)


@pytest.mark.parametrize("answer", ["y", "n", ""])
def test_the_command_shows_the_list_and_asks(anki, cli, monkeypatch, answer):
    anki.add("Basic", QUESTION, ANSWER)
    save(HESSIAN)
    anki.answering(monkeypatch)
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda question: answer)
    run = cli("sync")
    assert f"decks/cards.md:1  {QUESTION}  (Basic, 0 reviews, same text)" in run.out
    assert ("1 adopted" in run.out, "Backup: " in run.out) == (answer == "y",) * 2
    assert anki.col.note_count() == 1


class TestSchedules:
    def today(self, anki):
        return (datetime.fromtimestamp(anki.col.sched.day_cutoff) - timedelta(days=1)).date()

    def schedules(self, anki, text):
        def due(card):
            return self.today(anki) + timedelta(days=card.due - anki.col.sched.today)

        return [(due(c), c.ivl, c.factor) if c.queue == 2 else None for c in anki.note(text).cards()]

    @pytest.mark.parametrize("was_imported", [False, True])
    def test_each_sibling_gets_its_own(self, anki, was_imported):
        save(
            "#flashcards\n\ndog:::Hund\n<!--SR:!2031-06-01,180,270!2021-03-04,4,230-->\n\n"
            "==Lead== is ==Pb==, a ==metal==.\n<!--SR:!2000-01-01,1,250!2030-01-02,9,250-->\n\n"
            "cat::Katze\n<!--SR:05-06-2031,7,250-->\n\nowl::Eule\n<!--SR:!soon,nan,250-->\n"
        )
        if was_imported:
            anki.build_and_import()
        assert kinds(anki.sync())["scheduled"] == 3
        assert self.schedules(anki, "Hund") == [(date(2031, 6, 1), 180, 2700), (date(2021, 3, 4), 4, 2300)]
        assert self.schedules(anki, "Pb") == [None, (date(2030, 1, 2), 9, 2500), None]
        assert self.schedules(anki, "Katze") == [(date(2031, 6, 5), 7, 2500)]
        assert self.schedules(anki, "Eule") == [None]
        assert anki.is_sound()

    def test_fsrs(self, anki):
        group = "fsrs,2031-06-01T12:00:00.000Z,30,31.5,6.25,2,7,1,0,2031-05-02T12:00:00.000Z"
        anki.sync(f"#flashcards\n\ndog::Hund\n<!--SR:!{group}-->\n")
        card = anki.card("dog")
        assert (card.queue, card.ivl, card.reps, card.lapses) == (2, 30, 7, 1)
        assert IS_OLD_ANKI or (card.memory_state.stability, card.memory_state.difficulty) == (31.5, 6.25)

    def test_reviews_in_anki_go_before_a_schedule(self, anki):
        anki.build_and_import("#flashcards\n\ndog::Hund\n<!--SR:!2031-06-01,180,270-->\n")
        anki.review()
        history = anki.history()
        assert (anki.sync().outcomes, anki.history()) == ((), history)


@pytest.mark.parametrize("comment", ["<!--ID: 1612345678901-->", "<!--SR:!2031-06-01,180,270-->"])
def test_a_build_names_sync_while_such_cards_are_new(write, cli, comment):
    write("decks/cards.md", f"{HESSIAN}{comment}\n")
    assert "decks/cards.md:1: warning" in (run := cli("build")).err
    assert "an import would start afresh; `cardwright sync` keeps the reviews" in run.err
    assert cli("build").err == ""
