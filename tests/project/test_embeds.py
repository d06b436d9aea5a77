"""Text that a card takes from other files."""

import pytest

from cardwright import check, list_cards
from support.anki import visible_text

NOTE = """---
tags: [geo]
---
# Coasts

## Fjord: a valley

It is {{c1::drowned}}. ^short

### Depth
Great.

## Delta

- Flat.
- Fertile. ^soil

| a |
|---|

^table
"""


@pytest.mark.parametrize(
    ("link", "text"),
    [
        ("Coasts#Fjord a valley", "It is drowned.\n\n### Depth\nGreat."),
        ("geo/coasts.md#Fjord a valley#Depth|shown", "Great."),
        ("Coasts#^short", "It is drowned."),
        ("Coasts#^soil", "Fertile."),
        ("Coasts#^table", "| a |\n|---|"),
        ("#^own", "Here."),
        ("Outer", "See Great."),
    ],
)
def test_an_embed_brings_in_its_text(write, link, text):
    write("decks/geo/Coasts.md", NOTE.replace("{{c1::drowned}}", "drowned"))
    write("decks/Outer.md", "See ![[Coasts#Depth]]")
    write("decks/a.md", f"Here. ^own\n\nQ: What?\nA: ![[{link}]]")
    result = list_cards()
    assert ([card.answer for card in result.cards], result.warnings) == ([text], ())


def test_an_embedded_cloze_is_plain_text(write):
    write("decks/Coasts.md", NOTE)
    write("decks/a.md", "Q: What?\nA: ![[Coasts#^short]]")
    assert list_cards().cards[0].answer == "It is drowned."


def test_an_edit_to_the_embedded_note_reaches_the_same_card(write, study, collection):
    write("cardwright.toml", "")
    write("notes/Coasts.md", "## Fjord\nA valley.")
    study("Q: What is a fjord?\nA: ![[Coasts#Fjord]]")
    write("notes/Coasts.md", "## Fjord\nA drowned valley.")
    study()
    (card,) = collection.cards()
    assert "A drowned valley." in visible_text(card.answer())


def test_an_embedded_picture_is_the_one_beside_its_note(write):
    write("decks/geo/Coasts.md", "![](map.svg)")
    for folder in ("geo", "quiz"):
        write(f"decks/{folder}/map.svg", "<svg/>")
    write("decks/quiz/a.md", "Q: Where?\nA: ![[Coasts]]")
    assert list_cards().cards[0].answer == "![](../geo/map.svg)"


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("Nowhere", "no such note"),
        ("Twin", "could mean"),
        ("x/Twin#Other", "no such section"),
        ("Loop", "embeds itself"),
        ("Many", "too much text"),
        ("../../secret", "no such note"),
        ("Link", "outside the project"),
    ],
)
def test_an_embed_that_fails_is_a_fault_at_its_line(write, link, words):
    secret = write("secret.md", "Secret.")
    write("course/cardwright.toml", "")
    notes = {"x/Twin": "a", "y/Twin": "b", "Loop": "![[Loop]]", "Many": "![[Long]]" * 99, "Long": "a" * 9999}
    for name, text in notes.items():
        write(f"course/notes/{name}.md", text)
    (secret.parent / "course/notes/Link.md").symlink_to(secret)
    result = check(write("course/decks/a.md", f"Q: What?\nA: ![[{link}]]"))
    assert [(fault.location.line, words in fault.message) for fault in result.faults] == [(2, True)]
    assert "Secret" not in result.cards[0].answer


@pytest.mark.parametrize(
    "tex", ["% Sets\n\\R \\mathbb{R}\n", "\\usepackage{x}\n\\newcommand{\\R}{\\mathbb{R}}\n"]
)
def test_a_hashcards_collection_keeps_its_macros_and_pictures(write, tex):
    write("decks/macros.tex", tex)
    write("decks/figures/line.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    write("decks/sets/a.md", "Q: What is $\\R$?\nA: ![](@/figures/line.svg)")
    result = check()
    assert (result.faults, result.cards[0].macros) == ((), "\\newcommand{\\R}{\\mathbb{R}}")


def test_templates_are_no_deck(write):
    write("vault/.obsidian/templates.json", '{"folder": "Meta/Forms"}')
    write("vault/Meta/Forms/card.md", "Q: Question\nA: Answer")
    write("vault/Templates/card.md", "# {{title}}\n\nQ: Question\nA:")
    write("vault/cpp/templates/basics.md", "Q: What is a template?\nA: A recipe for types.")
    result = list_cards("vault")
    assert ([card.source for card in result.cards], result.warnings) == (["cpp/templates/basics.md"], ())
