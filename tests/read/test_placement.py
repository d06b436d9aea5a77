"""Decks, tags, sections, explicit ids and macros."""

import pytest

CARD = "Q: a\nA: b\n"


@pytest.mark.parametrize(
    ("text", "decks"),
    [
        (CARD, ["Maths::Week 1"]),
        (f"TARGET DECK: A :: B\n{CARD}", ["A::B"]),
        (f"target deck\nA\n\n{CARD}", ["A"]),
        (f"**TARGET DECK:** A\n{CARD}", ["A"]),
        (f"<!-- TARGET DECK: A -->\n{CARD}", ["A"]),
        (f"%%\nTARGET DECK: A\n%%\n{CARD}", ["A"]),
        (f"```\nTARGET DECK: A\n```\n{CARD}", ["Maths::Week 1"]),
        (f"{CARD}\nTARGET DECK: A", ["A"]),
        (f"---\ndeck: A\n---\n{CARD}TARGET DECK: B\n{CARD}", ["A", "B"]),
        (f'---\ncreated: {{{{date}}}}: x\nTARGET DECK: "A: B"\n---\n{CARD}', ["A: B"]),
        (f'+++\nname = "A"\n+++\n{CARD}', ["A"]),
        (f"---\ntags: [flashcards/a/b]\n---\n{CARD}", ["a::b"]),
        (f"#flashcards/a\n{CARD}\n#flashcards/b/c\n{CARD}", ["a", "b::c"]),
        ("# Title\n## Why?\nSo.", ["Title"]),
    ],
)
def test_decks(read, text, decks):
    cards, diagnostics, _ = read(text, "decks/Maths/Week 1.md")
    assert ([card.deck for card in cards], diagnostics) == (decks, ())


def test_tags(read):
    text = f"---\ntags:\n  - #x/y\n  - linear algebra\n---\nFILE TAGS: p, q\n{CARD}\nFILE TAGS\nr\n\n{CARD}"
    assert [card.tags for card in read(text).cards] == [
        ("x::y", "linear-algebra", "p", "q"),
        ("x::y", "linear-algebra", "r"),
    ]


def test_sections_become_context_and_tags(read):
    text = f"# A\n## The **b** rule {{#b}}\n{CARD}## Why?\n?\nSo.\n\nC++\n---\n\nNew part\n--------\n{CARD}"
    assert [(card.context, card.tags) for card in read(text).cards] == [
        (("A", "The **b** rule"), ("A", "The-b-rule")),
        (("A",), ("A",)),
        (("A", "New part"), ("A", "New-part")),
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"{CARD}<!--ID: x-1-->\n{CARD}",
        f"{CARD}\n<!-- id: x-1 -->\n\n{CARD}",
        f"Q: a <!--ID: x-1-->\nA: b\n{CARD}",
        f"> [!question]- a\n> b\n> <!--ID: x-1-->\n\n{CARD}",
        "a::b <!--ID: x-1-->\n<!--SR:!2024-01-01,3,250-->\na::b",
    ],
)
def test_an_id_comment_pins_its_card(read, text):
    assert [(card.question, card.answer, card.pin) for card in read(text).cards] == [
        ("a", "b", "x-1"),
        ("a", "b", ""),
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"$\\newcommand{{\\R}}{{\\mathbb{{R}}}}$\n\n{CARD}",
        f"{CARD}\n$$\n\\newcommand{{\\R}}{{\\mathbb{{R}}}}\n$$\n",
        f"Let $\\newcommand{{\\R}}{{\\mathbb{{R}}}} x \\in \\R$.\n\n{CARD}",
        f"\\newcommand{{\\R}}{{\\mathbb{{R}}}}\n\n{CARD}",
        f"---\nmacros: |\n  \\newcommand{{\\R}}{{\\mathbb{{R}}}}\n---\n{CARD}",
        f"---\nmacros:\n  R: \\mathbb{{R}}\n---\n{CARD}",
    ],
)
def test_macros_reach_the_cards(read, text):
    (card,) = read(text, macros=r"\def\N{n}").cards
    assert (card.answer, card.macros) == ("b", "\\def\\N{n}\n\\newcommand{\\R}{\\mathbb{R}}")


@pytest.mark.parametrize("above", ["", "Some card #fc\nthat is not read\n", f"{CARD}\n"])
def test_an_id_never_goes_to_the_card_below(read, above):
    reading = read(f"{above}<!--ID: 1-->\nQ: c\nA: d")
    assert {card.pin for card in reading.cards} == {""}
    assert "right under its card" in reading.diagnostics[0].message


@pytest.mark.parametrize("above", ["", "Q: Gone?\nA: Yes\n", "Gone? #flashcard\nYes\n"])
@pytest.mark.parametrize("pin", ["<!--ID: 1612345678901-->", "ID: 1612345678901"])
def test_delete_withdraws_its_own_card_only(read, above, pin):
    reading = read(f"{CARD}\n{above}DELETE\n{pin}\nQ: c\nA: d")
    assert [(card.question, card.answer, card.pin) for card in reading.cards] == [
        ("a", "b", ""),
        ("c", "d", ""),
    ]
    assert reading.diagnostics == ()
