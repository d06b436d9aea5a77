"""Packages, as Anki's own backend sees them."""

import html
import json
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardwright.anki.fields import FieldWriter
from cardwright.markup.tex_mending import mend
from support.anki import visible_text

PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d4948445200000001000000010802000000907753de0000000c4944415478da63f8cfc0000003010100f7034143"
    "0000000049454e44ae426082"
)


def test_the_users_own_files(shared, write, cli, collection):
    for name in ("week-02.txt", "ml-preliminaries.txt"):
        write(f"decks/{name}", (shared / "sources" / name).read_bytes())
    assert cli("build").status == 0
    collection.import_package(*sorted(Path("build").glob("*.apkg")))
    assert len(collection.cards("deck:MachineLearning::Week-02")) == 14
    assert len(collection.cards("deck:ml-preliminaries")) == 10


def test_new_cards_come_in_source_order_and_are_added_now(study, collection):
    study("".join(f"Q: Question {n}?\nA: Answer {n}\n\n" for n in range(30)))
    assert collection.fronts() == [f"Question {n}?" for n in range(30)]
    assert all(abs(note.id / 1000 - time.time()) < 600 for note in collection.notes())
    assert collection.col.fix_integrity()[1]


def test_one_package_for_each_top_level_deck(write, cli, collection):
    decks = ["Maths::Algebra", "maths::Limits", "A/B: c?", "Default", "CON"]
    write("decks/a.md", "".join(f"TARGET DECK: {deck}\n\nQ: In {deck}?\nA: Yes\n\n" for deck in decks))
    assert cli("build").status == 0
    packages = sorted(Path("build").glob("*.apkg"))
    assert [path.name for path in packages] == ["A_B_ c_.apkg", "Default.apkg", "Maths.apkg", "_CON.apkg"]
    collection.import_package(*packages)
    assert [deck.casefold() for deck in collection.decks()] == [
        "a/b: c?",
        "con",
        "default",
        "maths::algebra",
        "maths::limits",
    ]


def test_the_note_types_are_as_released(study, collection):
    study("Q: a?\nA: b\n\nC: [c] d\n")
    types = {kind["id"]: kind for kind in (note.note_type() for note in collection.notes())}
    shapes = {
        key: [[item["name"] for item in kind[part]] for part in ("flds", "tmpls")]
        for key, kind in types.items()
    }
    standard = ["Question", "Answer", "Context", "Reverse", "Interactive", "MoreQuestions", "MoreAnswers"]
    assert shapes == {
        1798900000001: [[*standard, "CardwrightID", "Spare"], ["Card", "Reverse"]],
        1798900000002: [["Text", "Extra", "Context", "CardwrightID", "Spare"], ["Cloze"]],
    }


def test_two_way(study, collection):
    study("#flashcards\n\nlead:::Pb\n")
    assert collection.fronts() == ["lead", "Pb"]
    assert collection.backs() == ["lead Pb", "Pb lead"]


def test_context_never_gives_the_answer(study, collection):
    study("## Units\n### Joule\n\nQ: Unit of work?\nA: joule\n\nQ: Its symbol?\nA: J\n")
    assert collection.fronts() == ["Units Unit of work?", "Units › Joule Its symbol?"]


@pytest.mark.parametrize(
    ("text", "fronts", "back"),
    [
        ("{{c1::$e^{x^{2}}$}} grows", ["[...] grows"], r"\(e^{x^{2}}\) grows"),
        ("Use {{c1::`std::sort`::a function}}.", ["Use [a function]."], "Use std::sort."),
        ("{{c1::a {{c2::b}} c}} d", ["[...] d", "a [...] c d"], "a b c d"),
        ("{{c1,3::a}} {{c2::b}}", ["[...] b", "a [...]", "[...] b"], "a b"),
        ("{{c1::**(a)**}} and `{{c2::b}}`", ["[...] and {{c2::b}}"], "(a) and {{c2::b}}"),
        ("The set {{c1::{1, 2}}}.", ["The set [...]."], "The set {1, 2}."),
    ],
)
def test_clozes(study, collection, text, fronts, back):
    study(text)
    assert collection.fronts() == fronts
    assert collection.backs()[0] == back
    type_in_the_editor(collection)
    assert (collection.fronts(), collection.backs()[0]) == (fronts, back)


def type_in_the_editor(collection):
    """Anki's editor then saves every field as a browser spells it, without our entities."""
    (note,) = collection.notes()
    note.fields = [html.unescape(field).replace("/>", ">") for field in note.fields]
    collection.col.update_note(note)


@pytest.mark.parametrize(
    "text",
    [
        "[sound:a.mp3]",
        "[latex]x[/latex]",
        "[$]x[/$]",
        "[anki:tts lang=en]a[/anki:tts]",
        "[[type:Answer]]",
        "{{Answer}}",
    ],
)
@pytest.mark.parametrize("is_edited", [False, True])
def test_ankis_directives_stay_text(study, collection, text, is_edited):
    study(f"Q: What does `{text}` do?\nA: Nothing.\n")
    if is_edited:
        type_in_the_editor(collection)
    (card,) = collection.cards()
    assert visible_text(card.question()) == f"What does {text} do?"
    assert "[[type:" not in card.question()
    assert not card.question_av_tags()


@settings(max_examples=500)
@given(
    st.lists(
        st.sampled_from([*"ax1<>&_*{}[]|:#~\"' ", r"\{", r"\\", "::", "}}", "[sound:", r"\alpha"]), min_size=1
    ).map("".join)
)
def test_math_reaches_the_field_whole(tex):
    tex = f"x{tex}y"
    for field in (FieldWriter("").block(f"**a** ${tex}$"), FieldWriter("").cloze(f"{{{{c1::${tex}$}}}}")):
        assert f"\\({mend(tex)}\\)" in html.unescape(field.replace("<wbr/>", ""))


def test_media_is_packed_and_a_changed_file_arrives(study, write, collection):
    write("decks/files/a b.png", PNG)
    write("decks/tone.mp3", b"sound")
    run = study(
        "Q: What is ![[a b.png|120]]?\nA: ![[tone.mp3]] ![](lost.png) ![map](https://example.org/m.png)\n"
    )
    assert "lost.png" in run.err
    (card,) = collection.cards()
    assert 'width="120"' in card.question()
    assert len(card.answer_av_tags()) == 1
    assert card.answer().count("<img") == 1
    write("decks/files/a b.png", PNG + b"new")
    study()
    (note,) = collection.notes()
    image = collection.col.media.files_in_str(note.mid, note["Question"])[0]
    assert Path(collection.col.media.dir(), image).read_bytes() == PNG + b"new"
    assert not collection.col.media.check().missing


def test_macros_are_expanded_so_that_no_card_depends_on_another(study, write, collection):
    write("decks/cardwright.toml", "macros = " + json.dumps(r"\newcommand{\R}{\mathbb{R}}"))
    study("Q: What is $\\R$?\nA: The reals.\n")
    assert collection.fronts() == [r"What is \(\mathbb{R}\)?"]


def test_a_project_overrides_a_template_and_anki_takes_it(study, write, collection):
    study("Q: a?\nA: b\n")
    write("decks/templates/card.css", ".card { color: teal; }")
    study()
    assert ".card { color: teal; }" in collection.cards()[0].question()


def test_a_broken_template_is_an_error_with_its_line(write, cli):
    write("decks/a.md", "Q: a?\nA: b\n")
    write("decks/templates/card.css", "a {}\n[[ side.__class__.__mro__ ]]")
    run = cli("build")
    assert run.status == 1
    assert f"{Path('decks/templates/card.css')}:2" in run.err
