"""Doubts and their settling, down to the reviews in Anki's own backend."""

import re
from pathlib import Path

import pytest

from cardwright import InputError, link, list_cards
from cardwright.actions.build import Builder
from cardwright.identity import baseline, doubts
from cardwright.identity.lock import load_lock

SINE = "Q: Derivative of sin x?\nA: cos x\n\n"
TANGENT = "Q: Derivative of tan x?\nA: sec² x\n\n"
OTHER = "Q: What is a saddle point?\nA: A stationary point that is no extremum.\n\n"
HESSIAN = (
    "Q: What does the Hessian capture?\nA: The curvature along each axis, and how the axes interact.\n\n"
)
MISTAKEN = HESSIAN.replace("What does the Hessian capture?", "Why look at second derivatives?")


def lock():
    return Path("decks/cardwright.lock").resolve()


def first_id():
    return list_cards().cards[0].id


def listed():
    return [doubt[:2] for doubt in link().doubts]


def settle(*ids):
    """Two ids are the same card; one is different."""
    return link(same=ids) if len(ids) == 2 else link(different=ids[0])


@pytest.fixture
def doubt(study, collection, write, cli):
    """The new and the old id, after a build that has not been imported."""
    study(SINE + OTHER)
    collection.review()
    old = first_id()
    write("decks/cards.md", TANGENT + OTHER)
    cli("build")
    return first_id(), old


def test_a_doubt_is_mentioned_at_each_build_until_it_is_stale(doubt, study, monkeypatch):
    assert listed() == [doubt]
    for text in (None, TANGENT.replace("sec² x", "1 + tan² x") + OTHER):
        assert re.search(r"cards.md:1.*resembles the removed “Derivative of sin x\?”", study(text).err)
    monkeypatch.setattr(doubts, "STALE_DAYS", -1)
    assert (study().err, listed()) == ("", [])


@pytest.mark.parametrize("text", [OTHER, SINE + TANGENT + OTHER])
def test_a_doubt_ends_when_the_new_card_goes_or_the_old_comes_back(doubt, study, text):
    assert (study(text).err, listed()) == ("", [])


def test_the_build_does_not_advise_deleting_a_note_that_is_in_doubt(study):
    study(SINE + OTHER + HESSIAN)
    sine, _, hessian = (card.id for card in list_cards().cards)
    report = study(TANGENT + OTHER).out
    assert (sine in report, hessian in report) == (False, True)


def test_an_unrelated_card_in_a_removed_cards_place_raises_no_doubt(study):
    study(SINE + OTHER)
    old, run = first_id(), study(HESSIAN + OTHER)
    assert (run.err, listed(), old in run.out) == ("", [], True)


def test_a_card_that_was_in_doubt_twice_finds_its_way_back(doubt, study, collection, write, cli):
    write("decks/cards.md", "Q: Derivative of cot x?\nA: -csc² x\n\n" + OTHER)
    cli("build")
    settle(*listed()[0])
    assert listed() == [doubt]
    settle(*doubt)
    study()
    assert (len(collection.notes()), collection.card("cot x").reps) == (2, 1)


def test_same_keeps_each_direction_when_the_sides_were_swapped_too(study, collection, write):
    study("el coche:::car\n\nuno:::one\n")
    collection.review(collection.card("el coche"))
    write("decks/cards.md", "automobile:::el coche (Spain)\n\nuno:::one\n")
    settle(*listed()[0])
    study()
    assert (collection.card("el coche").reps, collection.card("automobile").reps) == (1, 0)


def test_an_edit_that_is_undone_after_same_is_the_same_card_still(doubt, study):
    settle(*doubt)
    study()
    assert (study(SINE + OTHER).err, first_id()) == ("", doubt[1])
    with pytest.raises(InputError, match="no match to undo"):
        settle(doubt[1])


def test_undoing_a_match_offers_the_note_to_the_card_that_came_back(study, collection):
    study(HESSIAN + OTHER)
    collection.review()
    study(MISTAKEN + OTHER)
    study(MISTAKEN + OTHER + HESSIAN)
    old = first_id()
    assert "link --same" in settle(old).message
    settle(*listed()[0])
    study()
    assert "Hessian" in collection.notes(old)[0].fields[1] + collection.notes(old)[0].fields[0]
    assert collection.card("second derivatives").reps == 0


def test_a_lock_that_goes_back_without_the_notes_forgets_nothing(study, collection, write):
    study(SINE + OTHER)
    theirs = lock().read_text()
    write("decks/cards.md", TANGENT + OTHER)
    settle(*listed()[0])
    study(TANGENT + OTHER + HESSIAN)
    study(TANGENT + OTHER + MISTAKEN)
    ids = [card.id for card in list_cards().cards]
    lock().write_text(theirs)
    study()
    assert [card.id for card in list_cards().cards] == ids
    assert len(collection.notes()) == 3


def test_many_doubts_take_few_lines(study):
    study("".join(f"Q: Square of {n}?\nA: {n * n}\n\n" for n in range(100, 130)))
    run = study("".join(f"Q: Square of {chr(0x4E00 + n)}?\nA: {chr(0x5E00 + n)}\n\n" for n in range(30)))
    assert (len(listed()), run.err.count("cardwright link")) == (30, 11)
    assert "20 more" in run.err


def test_settled_before_an_import_there_is_no_spare_note(doubt, study, collection):
    settle(*doubt)
    assert study().err == ""
    assert (len(collection.notes()), collection.card("tan x").reps) == (2, 1)


def test_settled_late_the_spare_note_is_named_and_never_comes_back(doubt, study, collection):
    study()
    settled = settle(*doubt)
    assert settled.spare == doubt[0]
    assert f"search Anki's browser for {settled.spare}" in settled.message
    study()
    collection.col.remove_notes(collection.col.find_notes(settled.spare))
    for text in (OTHER, TANGENT + OTHER, TANGENT.replace("?", " is?") + OTHER):
        study(text)
    assert (len(collection.notes()), collection.card("tan x").reps) == (2, 1)


@pytest.mark.parametrize("which", [0, 1])
def test_different_closes_the_doubt_for_good(doubt, study, which):
    settle(doubt[which])
    assert (study().err, listed()) == ("", [])
    study(TANGENT.replace("tan", "the sin of") + OTHER)
    assert first_id() != doubt[1]


@pytest.mark.parametrize("ids", [slice(0, 1), slice(0, 2)])
def test_a_union_merge_keeps_what_was_settled(doubt, ids):
    unsettled = "".join(re.findall(r'(?m)^\{"id".*\n', lock().read_text()))
    settle(*doubt[ids])
    expected = load_lock(lock()).entries
    lock().write_text(lock().read_text().replace('"end"]}', unsettled + '"end"]}'))
    assert load_lock(lock()).entries == expected


def test_a_wrong_match_is_undone_even_after_an_import_and_a_correction(study, collection):
    study(HESSIAN + OTHER)
    collection.review()
    old = first_id()
    study(MISTAKEN + OTHER)
    study(corrected := MISTAKEN.replace("?", ", then?") + OTHER)
    assert first_id() == old
    assert settle(old).spare == old
    assert "1 added" in study().out
    study(corrected + HESSIAN)
    assert (collection.card("Hessian").reps, collection.card("Why look").reps) == (1, 0)


@pytest.mark.parametrize("is_same", [True, False])
def test_a_doubt_is_settled_before_any_build_has_seen_it(study, collection, write, is_same):
    study(SINE + OTHER)
    collection.review()
    write("decks/cards.md", TANGENT + OTHER.replace("no extremum", "not an extremum"))
    ((new, old),) = listed()
    settled = settle("decks/cards.md:1", old) if is_same else settle(new)
    assert (settled.doubts, settled.spare) == ((), "" if is_same else old)
    run = study()
    assert (run.err, collection.card("tan x").reps) == ("", is_same)
    assert re.search("changed.*saddle", run.out)


def test_same_says_when_empty_cards_is_due(study):
    study("C: [Lead] is [Pb].\n")
    old = first_id()
    study("C: Old pipes were made of [plumbum].\n")
    assert "Empty Cards is due" in settle(first_id(), old).message


def test_same_can_be_taken_back(doubt, study):
    settle(*doubt)
    study()
    settle(doubt[1])
    assert study().err == ""
    assert first_id() == doubt[0]


def test_an_id_read_from_anki_is_taken_on_trust(study):
    study(SINE)
    settle(first_id(), "cw0123456789abcd")
    study()
    assert first_id() == "cw0123456789abcd"


def test_ids_that_make_no_sense_are_refused(doubt, study):
    study(TANGENT + OTHER + "C: Lead is [Pb].\n")
    (new, old), (_, other, cloze) = doubt, (card.id for card in list_cards().cards)
    for ids, cause in [
        (["nothing"], "no note"),
        ([other], "no open doubt"),
        ([old, new], "no longer in the notes"),
        ([new, other], "still in the notes"),
        ([new, new], "still in the notes"),
        ([cloze, old], "cloze"),
    ]:
        with pytest.raises(InputError, match=cause):
            settle(*ids)


@pytest.fixture
def save(write):
    """Saves under one long-lived builder, as `watch` does, and gives the first card's id."""
    write("decks/cards.md", "")
    builder = Builder("decks", "build", None, ())

    def save(text):
        write("decks/cards.md", text + OTHER)
        builder.run()
        return first_id()

    return save


UNRELATED = "Q: Why look at second derivatives?\nA: To tell a minimum from a maximum.\n\n"


@pytest.mark.parametrize(
    "between", [MISTAKEN, "Q: What does the Hessian capture?\nA: To tell a minimum from a maximum.\n\n"]
)
def test_under_watch_a_card_typed_over_another_one_side_at_a_time_is_new(save, between):
    old = save(HESSIAN)
    assert save(between) == old
    assert save(UNRELATED) != old
    assert load_lock(lock()).entries[old].wording.answer.startswith("The curvature")


def test_under_watch_a_new_card_that_is_typed_further_stays_one_note(save):
    save("")
    draft = save("Q: What is the speed of\nA: x\n\n")
    save("Q: What is the speed of\n\n")
    assert save("Q: What is the speed of light?\nA: 3e8 m/s\n\n") == draft
    assert not load_lock(lock()).entries[draft].resembles
    assert save("Q: What is the speed of sound?\nA: 343 m/s\n\n") != draft


def test_under_watch_a_finished_card_that_is_typed_further_may_be_another(save):
    assert save("Q: el lobo\nA: wolf\n\n") != save("Q: el lobo marino\nA: sea lion\n\n")


def test_under_watch_blanks_that_share_a_number_for_a_moment_keep_their_own(save):
    sentence = "{{c%d::Paris}} is on the {{c%d::Seine}} in %s.\n\n"
    key = save(sentence % (1, 2, "France"))
    for state in [(1, 2, "{{c1::France}}"), (2, 2, "{{c1::France}}"), (2, 3, "{{c1::France}}")]:
        save(sentence % state)
    assert load_lock(lock()).entries[key].blanks[:3] == ((1, "Paris"), (2, "Seine"), (3, "France"))


def test_under_watch_a_blank_typed_letter_by_letter_takes_one_number(save):
    key = save("{{c1::Paris}} is on the river, in France.\n\n")
    for typed in ("S", "Sei", "Seine"):
        save(f"{{{{c1::Paris}}}} is on the river {{{{c2::{typed}}}}}, in France.\n\n")
    assert load_lock(lock()).entries[key].blanks[:2] == ((1, "Paris"), (2, "Seine"))


def test_under_watch_a_pause_finishes_an_edit(save, monkeypatch):
    monkeypatch.setattr(baseline, "_PAUSE", -60)
    assert save(HESSIAN) == save(MISTAKEN) == save(UNRELATED)


def test_under_watch_what_was_settled_meanwhile_holds(save):
    old = save(SINE)
    settle(save(TANGENT), old)
    assert save(TANGENT.replace("sec² x", "1 + tan² x")) == old
