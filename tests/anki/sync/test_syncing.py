"""What a sync changes, and all that it leaves to the learner."""

import html
import shutil
from pathlib import Path

import pytest

from cardwright import InputError, build, list_cards
from cardwright.anki.addon import ledger
from support.anki import visible_text
from support.sync import kinds, save

MASS = "Q: Unit of mass?\nA: kilogram\n\n"
SADDLE = "Q: What is a saddle point?\nA: A stationary point that is no extremum.\n\n"
LEAD = "{{c1::Lead}} has the symbol {{c2::Pb}}.\n\n"
DOG = "#flashcards\n\ndog:::Hund\n\n"
ALL = MASS + SADDLE + LEAD
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="30"/>'


def in_deck(name, text=ALL):
    return f"TARGET DECK: {name}\n\n{text}"


@pytest.fixture(params=["synced", "imported"])
def studied(anki, request):
    """The learner has reviewed every card, whichever way the cards came."""
    (anki.sync if request.param == "synced" else anki.build_and_import)(in_deck("Physics"))
    anki.review()
    return anki


def test_a_first_sync_gives_what_an_import_gives(anki, collection):
    save(PICTURE, "decks/plot.svg")
    result = anki.sync(in_deck("A::B", f"FILE TAGS: x y\n\n{ALL}Q: Shape?\nA: ![](plot.svg)\n"))
    assert (kinds(result), result.media, result.waiting) == ({"added": 4}, 1, False)
    assert (result.outcomes[0].question, result.outcomes[0].location.line) == ("Unit of mass?", 5)
    collection.import_package("build/A.apkg")
    synced, imported = (
        [(card.note().guid, card.note().mid, card.note().fields, card.note().tags) for card in each.cards()]
        for each in (anki, collection)
    )
    assert synced == imported
    assert (anki.backs(), anki.decks()) == (collection.backs(), ["A::B"])
    assert [path.read_text() for path in Path(anki.col.media.dir()).iterdir()] == [PICTURE]
    assert anki.is_sound()


def test_a_sync_with_nothing_to_do_leaves_no_undo_step(studied):
    studied.sync()
    studied.edit("kilogram", "mine")
    before, step = studied.state(), studied.col.undo_status().undo
    assert studied.sync().outcomes == ()
    assert (studied.state(), studied.col.undo_status().undo) == (before, step)


def test_an_edit_keeps_all_that_the_learner_added(studied):
    studied.edit("kilogram", "leech", "marked", "mine", Spare="Think of <b>Paris</b>")
    card = studied.card("mass")
    studied.col.set_user_flag_for_cards(3, [card.id])
    studied.col.sched.suspend_cards([card.id])
    history = studied.history()
    result = studied.sync(in_deck("Physics", ALL.replace("kilogram", "the kilogram")))
    assert kinds(result) == {"updated": 1}
    card.load()
    assert (card.note().tags, card.flags, card.queue) == (["leech", "marked", "mine"], 3, -1)
    assert visible_text(card.answer()) == "Unit of mass? the kilogram Think of Paris"
    assert "Paris" not in card.question()
    assert studied.history() == history


def test_an_edit_of_spaces_alone_arrives(anki):
    code = "Q: Fix this.\nA:\n```\nif é:\nreturn\n```\n".replace("é", "e\u0301")
    anki.sync(code)
    assert kinds(anki.sync(code.replace("return", "    return"))) == {"updated": 1}
    assert "    return" in anki.note("Fix")["Answer"]
    assert anki.sync().outcomes == ()


def test_the_own_field_is_on_the_back_of_every_kind_of_card(anki):
    anki.sync(DOG + LEAD)
    for text in ("Hund", "Pb"):
        anki.edit(text, Spare="mnemonic")
    assert [back.endswith("mnemonic") for back in anki.backs()] == [True] * 4
    assert "mnemonic" not in "".join(anki.fronts())


@pytest.mark.parametrize("way", ["sync", "build_and_import"])
def test_tags_that_left_the_source_go_and_the_learners_stay(anki, way):
    getattr(anki, way)(f"FILE TAGS: zeta alpha\n\n{MASS}")
    anki.edit("kilogram", "mine")
    assert kinds(anki.sync(f"FILE TAGS: zeta new\n\n{MASS}")) == {"updated": 1}
    assert anki.note("kilogram").tags == ["mine", "new", "zeta"]


def test_text_that_is_many_builds_old_is_no_edit_even_in_a_fresh_clone_on_another_computer(studied):
    studied.edit("kilogram", "leech")
    for answer in ("kilogram (1)", "kilogram (2)"):
        save(in_deck("Science", ALL.replace("kilogram", answer)))
        build()
    shutil.rmtree(".cardwright")
    studied.profile.collection.with_name("cardwright.json").unlink(missing_ok=True)
    assert kinds(studied.sync()) == {"updated": 1, "moved": 3}


def test_one_undo_takes_back_a_whole_sync_and_the_next_does_it_again(anki):
    many = "".join(f"Q: Square of {n}?\nA: {n * n}\n\n" for n in range(40))
    anki.sync(in_deck("Physics"))
    anki.review()
    before = anki.state()
    decks = "".join(in_deck(f"New {n}", f"Q: Cube of {n}?\nA: {n**3}\n\n") for n in range(35))
    result = anki.sync(in_deck("Moved", MASS.replace("kilogram", "kg") + LEAD + many) + decks)
    assert kinds(result) == {"added": 75, "updated": 1, "moved": 2, "suspended": 1}
    assert anki.col.undo_status().undo == "Cardwright Sync"
    anki.col.undo()
    assert anki.state() == before
    assert kinds(anki.sync()) == kinds(result)


def test_a_dry_run_says_the_same_and_changes_nothing(studied):
    before, lock = studied.state(), Path("cardwright.lock").read_bytes()
    dry = studied.sync(in_deck("Moved", MASS.replace("kilogram", "kg") + LEAD + DOG), dry_run=True)
    assert (studied.state(), Path("cardwright.lock").read_bytes()) == (before, lock)
    assert dry.outcomes == studied.sync().outcomes != ()


def test_a_failure_halfway_changes_nothing(studied, monkeypatch):
    before = studied.state()
    with monkeypatch.context() as patch, pytest.raises(InputError, match=r"no note was changed.*disk full"):
        patch.setattr(ledger.Ledger, "save", lambda *_: (_ for _ in ()).throw(OSError("disk full")))
        studied.sync(in_deck("Moved", MASS + LEAD + "Q: New?\nA: yes\n"))
    assert (studied.state(), studied.col.undo_status().undo) == (before, "")
    assert kinds(studied.sync()) == {"added": 1, "moved": 2, "suspended": 1}


def test_no_setting_changes(anki):
    anki.add("Basic", "front", "back")
    before = anki.col.all_config(), anki.col.decks.all_config(), anki.col.get_preferences()
    anki.sync(in_deck("Physics"))
    config = anki.col.all_config()
    assert config.pop("nextPos") == before[0].pop("nextPos") + 3
    del config["cardwright"]
    assert (config, anki.col.decks.all_config(), anki.col.get_preferences()) == before


class TestRemoval:
    def test_a_removed_card_is_suspended_and_comes_back(self, studied):
        history = studied.history()
        studied.col.sched.suspend_cards([studied.note("Pb").cards()[1].id])
        assert kinds(studied.sync(in_deck("Physics", MASS + SADDLE))) == {"suspended": 1}
        assert studied.suspended("Pb") == [0, 1]
        assert "cardwright::removed" in studied.note("Pb").tags
        assert kinds(studied.sync(in_deck("Physics"))) == {"restored": 1}
        assert (studied.suspended("Pb"), studied.note("Pb").tags) == ([1], [])
        assert studied.history() == history

    def test_the_learner_may_keep_studying_a_removed_card(self, studied):
        studied.sync(in_deck("Physics", SADDLE + LEAD))
        studied.col.sched.unsuspend_cards(studied.note("kilogram").card_ids())
        studied.col.tags.bulk_remove([studied.note("kilogram").id], "cardwright::removed")
        assert (studied.sync().outcomes, studied.suspended("kilogram")) == ((), [])

    def test_a_removed_blank_waits_suspended_with_its_reviews(self, studied):
        history = studied.history()
        studied.sync(in_deck("Physics", ALL.replace("{{c2::Pb}}", "Pb")))
        assert studied.suspended("Pb") == [1]
        studied.sync(in_deck("Physics"))
        assert (studied.suspended("Pb"), studied.history()) == ([], history)

    def test_so_does_a_reverse(self, anki):
        anki.sync(DOG)
        anki.review()
        anki.sync(DOG.replace(":::", "::"))
        assert (anki.suspended("Hund"), len(anki.history()[0])) == ([1], 2)

    def test_syncing_one_file_leaves_the_others_alone(self, studied):
        save(DOG, "decks/more.md")
        assert kinds(studied.sync(None, "decks/more.md")) == {"added": 1}
        assert studied.col.find_cards("is:suspended") == []

    def test_a_card_that_only_another_branch_has_is_suspended(self, studied):
        lock = Path("cardwright.lock").read_bytes()
        studied.sync(in_deck("Physics", ALL + "Q: On a branch?\nA: indeed\n"))
        Path("cardwright.lock").write_bytes(lock)
        (outcome,) = studied.sync(in_deck("Physics")).outcomes
        assert (outcome.kind, outcome.question, studied.suspended("indeed")) == (
            "suspended",
            "On a branch?",
            [0],
        )

    @pytest.mark.parametrize("use", ["none", "review", "mnemonic", "flag"])
    def test_settling_a_doubt_clears_away_only_an_unused_spare(self, anki, cli, use):
        anki.sync("Q: Derivative of sin x?\nA: cos x\n\n" + SADDLE)
        anki.review()
        old = anki.note("sin x")
        assert kinds(anki.sync("Q: Derivative of tan x?\nA: sec² x\n\n" + SADDLE)) == {
            "added": 1,
            "suspended": 1,
        }
        spare = anki.card("tan x")
        {
            "none": lambda: None,
            "review": lambda: anki.review(spare),
            "mnemonic": lambda: anki.edit("tan x", Spare="mine"),
            "flag": lambda: anki.col.set_user_flag_for_cards(1, [spare.id]),
        }[use]()
        history = anki.history()
        assert cli("link", "--same", list_cards().cards[0].id, old.guid).status == 0
        fate = "cleared" if use == "none" else "suspended"
        assert kinds(anki.sync()) == {"updated": 1, "restored": 1, fate: 1}
        old.load()
        assert ("tan x" in old["Question"], old.cards()[0].queue) == (True, 2)
        assert (anki.col.note_count(), anki.history()) == (2 + (use != "none"), history)
        assert anki.sync().outcomes == ()


class TestDecks:
    def test_cards_follow_the_source_unless_the_learner_moved_them(self, studied):
        options = studied.col.decks.add_config_returning_id("Hard")
        studied.col.decks.set_config_id_for_deck_dict(studied.col.decks.by_name("Physics"), options)
        studied.col.set_deck(studied.note("saddle").card_ids(), studied.col.decks.id("Mine"))
        assert kinds(studied.sync(in_deck("Science"))) == {"moved": 2}
        assert list(map(studied.deck_of, ("kilogram", "saddle", "Pb"))) == ["Science", "Mine", "Science"]
        assert studied.col.decks.by_name("Science")["conf"] == options

    def test_a_renamed_deck_stays_and_takes_the_new_cards(self, studied):
        studied.col.decks.rename(studied.col.decks.id("Physics"), "Uni::Physik")
        studied.sync(
            in_deck("Physics", ALL + "Q: New?\nA: yes\n\n") + in_deck("Physics::Waves", "Q: c?\nA: fλ\n")
        )
        assert studied.decks() == ["Uni::Physik", "Uni::Physik::Waves"]
        assert studied.col.decks.by_name("Physics") is None

    def test_a_card_stays_in_its_filtered_deck(self, studied):
        deck = studied.col.sched.get_or_create_filtered_deck(0)
        deck.name, deck.config.search_terms[0].search = "Cram", "kilogram"
        del deck.config.search_terms[1:]
        studied.col.sched.add_or_update_filtered_deck(deck)
        studied.sync(in_deck("Science"))
        assert (studied.col.decks.name(studied.card("mass").did), studied.deck_of("kilogram")) == (
            "Cram",
            "Science",
        )


class TestDeletion:
    def test_a_deleted_note_stays_deleted_until_it_is_asked_for(self, studied):
        studied.col.remove_notes([studied.note("kilogram").id])
        assert kinds(studied.sync()) == {"deleted": 1}
        studied.col.db.execute("delete from graves")  # As a sync with AnkiWeb does.
        assert kinds(studied.sync(in_deck("Physics", ALL.replace("kilogram", "kg")))) == {"deleted": 1}
        assert kinds(studied.sync(restore=True)) == {"added": 1}

    def test_so_does_one_card_of_a_note(self, studied):
        deck = studied.col.decks.id("Unwanted")
        studied.col.set_deck(studied.note("Pb").card_ids()[1:], deck)
        studied.col.decks.remove([deck])
        assert kinds(studied.sync(in_deck("Physics", ALL.replace("the symbol", "the **symbol**")))) == {
            "updated": 1
        }
        assert [card.ord for card in studied.note("Pb").cards()] == [0]
        assert studied.col.undo_status().undo == "Cardwright Sync"


class TestEditsInAnki:
    CHANGED = in_deck("Physics", ALL.replace("kilogram", "kg"))

    def test_they_are_kept_and_reported(self, studied):
        studied.edit("kilogram", Answer="kilogram, of course")
        for text in (None, self.CHANGED, None):
            assert kinds(studied.sync(text)) == {"edited": 1}
        assert studied.note("mass")["Answer"] == "kilogram, of course"

    def test_overwrite_makes_a_backup_first(self, studied):
        studied.edit("kilogram", Answer="kilogram, of course", Spare="mine")
        result = studied.sync(self.CHANGED, overwrite=True)
        assert (kinds(result), result.backup.exists()) == ({"updated": 1}, True)
        assert visible_text(studied.card("mass").answer()) == "Unit of mass? kg mine"

    def test_the_report_ends_when_the_source_says_the_same(self, anki):
        anki.sync(in_deck("Physics"))
        anki.edit("kilogram", Answer="kg")
        assert kinds(anki.sync()) == {"edited": 1}
        assert kinds(anki.sync(self.CHANGED)) == {"updated": 1}
        assert anki.sync().outcomes == ()

    @pytest.mark.parametrize("theirs", ["<b>{{c1::Lead}}</b> has the", "{{c1::Lead}} {{c3::has}} the"])
    def test_emphasis_and_blanks_are_edits_though_the_words_agree(self, anki, theirs):
        anki.sync(LEAD)
        anki.edit("Pb", Text=f"<p>{theirs} symbol {{{{c2::Pb}}}}.</p>")
        assert kinds(anki.sync(LEAD.replace("the symbol", "the `symbol`"))) == {"edited": 1}

    def test_what_the_editor_does_by_itself_is_no_edit(self, anki):
        text = 'A half is {{c1::$\\frac{1}{2^{1}}$}}, or "one in two".\n'
        anki.sync(text)
        anki.edit("half", Text=html.unescape(anki.note("half")["Text"]), Spare="mine")
        assert anki.sync().outcomes == ()
        assert kinds(anki.sync(text.replace("or", "that is,"))) == {"updated": 1}

    def test_a_note_of_another_type_is_left(self, studied):
        note = studied.note("kilogram")
        note.mid, note.fields = studied.col.models.by_name("Basic")["id"], note.fields[:2]
        studied.col.update_note(note)
        assert kinds(studied.sync(self.CHANGED)) == {"retyped": 1}
        assert studied.col.note_count() == 3

    def test_a_field_that_the_learner_added_stays(self, studied):
        studied.has_changed_schema, models = True, studied.col.models
        note_type = models.by_name("Cardwright")
        models.add_field(note_type, models.new_field("Source"))
        models.reposition_field(note_type, note_type["flds"][-1], 1)
        models.update_dict(note_type)
        studied.edit("kilogram", Source="page 3")
        assert kinds(studied.sync(self.CHANGED)) == {"updated": 1}
        assert (studied.note("mass")["Source"], studied.note("mass")["Answer"]) == ("page 3", "<p>kg</p>")


class TestStyles:
    def test_a_new_style_arrives(self, studied):
        save(".card { color: teal; }", "templates/card.css")
        assert studied.sync().restyled == ("Cardwright", "Cardwright Cloze")
        assert "teal" in studied.col.models.by_name("Cardwright")["css"]

    def test_the_learners_style_stays(self, studied):
        note_type = studied.col.models.by_name("Cardwright")
        note_type["css"] += ".card { color: pink; }"
        studied.col.models.update_dict(note_type)
        studied.col.db.execute(
            "update notetypes set mtime_secs = mtime_secs + 60 where id = ?", note_type["id"]
        )  # A minute after the build.
        studied.col.models._clear_cache()
        save(".card { color: teal; }", "templates/card.css")
        assert studied.sync().kept_styles == ("Cardwright",)
        assert "pink" in studied.col.models.by_name("Cardwright")["css"]


class TestPackages:
    def test_syncs_and_imports_mix_with_no_duplicates(self, anki):
        anki.sync(MASS)
        anki.build_and_import(MASS + SADDLE)
        assert kinds(anki.sync(ALL)) == {"added": 1}
        anki.build_and_import()
        assert (anki.col.note_count(), anki.col.card_count()) == (3, 4)
        assert [name.name for name in anki.col.models.all_names_and_ids() if "+" in name.name] == []

    def test_what_an_import_wiped_is_put_back(self, anki):
        anki.sync(ALL)
        anki.edit("kilogram", "leech", Spare="mine")
        anki.make_old()
        anki.sync()
        anki.build_and_import(ALL.replace("kilogram", "kg"))
        assert anki.note("mass")["Spare"] == ""
        assert kinds(anki.sync()) == {"rescued": 1}
        assert (anki.note("mass")["Spare"], anki.note("mass").tags) == ("mine", ["leech"])

    def test_a_collection_of_the_first_release_needs_only_the_new_style(self, anki):
        release = Path(__file__).parents[2] / "release"
        anki.quit()
        shutil.unpack_archive(release / "collection.zip", anki.profile.collection.parent)
        shutil.copytree(release / "project", ".", dirs_exist_ok=True)
        anki.start()
        anki.has_changed_schema, before, schema_time = True, anki.history(), anki.schema_time()
        result = anki.sync()
        assert set(kinds(result)) <= {"updated"}
        assert (len(result.restyled), anki.history(), anki.schema_time()) == (2, before, schema_time)


def test_another_project_is_left_alone(studied):
    studied.sync()
    theirs = studied.state()["notes"]
    for name in ("other/cardwright.toml", "other/decks/cards.md"):
        save(in_deck("Physics") * name.endswith("md"), name)
    assert kinds(studied.sync(None, "other/decks", "other/build", adopt=True)) == {"added": 3, "twin": 3}
    save(in_deck("Physics", MASS), "other/decks/cards.md")
    assert kinds(studied.sync(None, "other/decks", "other/build")) == {"suspended": 2}
    assert studied.state()["notes"][:3] == theirs
    assert studied.col.find_cards("is:suspended prop:reps>0") == []


class TestUnderReview:
    def test_the_card_on_screen_waits_until_the_learner_moves_on(self, studied):
        studied.on_screen = studied.note("kilogram").id
        assert kinds(studied.sync(in_deck("Physics", LEAD))) == {"suspended": 1, "postponed": 1}
        assert studied.suspended("kilogram") == []
        studied.on_screen = 0
        studied.serve()
        assert studied.suspended("kilogram") == [0]

    def test_a_later_sync_has_the_last_word(self, studied):
        studied.on_screen = studied.note("kilogram").id
        studied.sync(in_deck("Physics", SADDLE + LEAD))
        studied.sync(in_deck("Physics"))
        studied.on_screen = 0
        studied.serve()
        assert studied.suspended("kilogram") == []
