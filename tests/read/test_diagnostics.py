"""Bad input gets a message at its line, and input as editors save it gives the clean result."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardwright.anki.fields import FieldWriter
from cardwright.markup.placeholders import escape

GOOD = "Q: Fine?\nA: Yes.\n\n"


@pytest.mark.parametrize(
    ("text", "line", "severity", "words"),
    [
        ("Q: Why?\n\nProse.", 1, "warning", "no answer"),
        ("Q: Why?\nA:", 1, "warning", "no answer"),
        ("Q:\nA: So.", 1, "warning", "no question"),
        ("Why?\nA: So.", 2, "warning", "no question"),
        ("Q: a\nA: b\nWhy?\nA: So.", 4, "warning", "no question"),
        ("> [!question]- Why?", 1, "warning", "no answer"),
        ("# Next\n[!question] Why?", 2, "warning", "not read as a card"),
        ("Why?\n?", 1, "warning", "no answer"),
        ("C: Nothing is hidden.", 1, "warning", "no blank"),
        ("One\ntwo {{c1::three", 2, "warning", "never closed"),
        ("One {{c1::}}", 1, "warning", "hides nothing"),
        ("# Next\nOne {{c1:two}}", 2, "warning", "two colons"),
        ("One {{c501::two}}", 1, "error", "500"),
        ("Q: Sum?\nA: It is\n<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> theirs", 3, "error", "merge conflict"),
        ("{{c1::" * 101 + "a" + "}}" * 101, 1, "error", "nested"),
        ("Q: a\nA:\n" + ">" * 101 + " b", 1, "error", "nested"),
        ("START\nBasic\na\nBack: b\n", 1, "warning", "`END`"),
        ("STARTI [Basic] a Back: b", 1, "warning", "`ENDI`"),
        ("<details><summary>Why?</summary>\nSo.", 1, "warning", "</details>"),
        ("Q: a\nA: b\n$$x", 3, "warning", "math is never closed"),
        ("Q: a\nA: $\\alpha + 1", 2, "warning", "math is never closed"),
        ("Q: a\nA: $x + 1", 2, "warning", "math is never closed"),
        ("Q: a\nA: $2^n ways", 2, "warning", "math is never closed"),
        ("Q: a \\(x\nA: b", 1, "warning", "math is never closed"),
        ("Q: a\nA: b\n```py\nx\n\nQ: c\nA: d", 3, "error", "fence"),
        ("Q: a\nA: b\n```py\nx\n\nQ: c\nA:\n```py\ny\n```", 3, "error", "fence"),
        ("Q: a\nA: b\n<!-- later", 3, "warning", "comment is never closed"),
        ("# Next\n```numbers\nuse x\n```", 2, "warning", "belongs to no card"),
        ("Q: a\nA: b\n```numbers\nx\n```\n```numbers\ny\n```", 1, "error", "more than one"),
        ("# Next\n\nWhy? #fc\nSo.\n<!--ID: 1-->", 5, "warning", "[markers]"),
        ("# Next\nProse.\nMore.\nWhat is it?::This.", 4, "warning", "#flashcards"),
        ("# Next\n| Question | Answer |\n|-|-|\n| a | b | c |", 4, "warning", "more cells"),
    ],
)
def test_a_fault_is_named_and_spares_the_other_cards(read, text, line, severity, words):
    cards, (diagnostic,), _ = read(GOOD + text)
    assert (diagnostic.location.line, diagnostic.severity) == (line + 3, severity)
    assert words in diagnostic.message
    assert (cards[0].question, cards[0].answer) == ("Fine?", "Yes.")


@pytest.mark.parametrize("answer", ["$5, $10 or 15$", "$HOME or $my_name", "$$ or $$$", "$1M^", r"\$x^2"])
def test_a_dollar_sign_is_no_open_math(sides, answer):
    assert sides(f"Q: a\nA: {answer} and so on") == [("a", f"{answer} and so on")]


@pytest.mark.parametrize("entry", ["deck: [a", "deck: *other", "macros: " + "[" * 5000, 'name = "a'])
def test_front_matter_that_we_need_must_be_sound(read, entry):
    (diagnostic,) = read(f"---\n{entry}\n---\n{GOOD}").diagnostics
    assert (diagnostic.severity, diagnostic.location.line) == ("error", 2)


def test_a_merge_conflict_in_code_is_only_shown(read):
    reading = read("Q: How does git mark it?\nA: So:\n```\n<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> theirs\n```")
    assert (len(reading.cards), reading.diagnostics) == (1, ())


def test_messages_are_capped(read):
    diagnostics = read("Q: a\n" * 300).diagnostics
    assert len(diagnostics) == 101
    assert diagnostics[-1].message.startswith("200 more")


CLEAN = {
    "a.md": "---\ndeck: É\n---\n## Part\n\nQ: Café?\nA: Oui.\n\n> [!question]- a b\n> $c$\n\nd e\n?\nf\n\n"
    "START\nBasic\ng\nBack: h\nEND\n\nC: i [j]\n",
    "a.txt": "TARGET DECK É\n\nPart\n\nCafé noir?\n\nOui.\n\n• a b\n\nWhy so?\n\n$c$\n",
    "a.csv": 'Front,Back\nCafé noir?,Oui\n"a, b","c\nd"\n',
}
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "nfd": lambda text: unicodedata.normalize("NFD", text),
    "nbsp": lambda text: text.replace(" ", "\xa0"),
    "trailing": lambda text: text.replace("\n", " \t\n"),
    "invisible": lambda text: text.replace("\n", "\u200b\x1f\ufdd0\n"),
    "colours": lambda text: text.replace("Oui", "\x1b[32mOui\x1b[0m"),
    "no-last-newline": str.rstrip,
}


@pytest.mark.parametrize("name", CLEAN)
@pytest.mark.parametrize("how", SAVED)
def test_however_it_is_saved_the_result_is_the_same(read, name, how):
    clean = read(CLEAN[name], name)
    assert len(clean.cards) > 1
    assert read(SAVED[how](CLEAN[name]), name) == clean


def test_another_encoding_is_named_as_the_cause(read, sides):
    data = "Q: a\nA: café".encode("cp1252")
    (diagnostic,) = read(data, "a.txt").diagnostics
    assert (diagnostic.severity, diagnostic.location.line) == ("error", 2)
    assert "`encoding" in diagnostic.message
    assert sides(data, encoding="windows-1252") == [("a", "café")]
    assert read("25 °C".encode("cp1252"), "log.txt").diagnostics[0].severity == "warning"


PIECES = [
    *'\n\n\n \t$`?>[]{}#-*|,;"\\:a1•',
    *(
        "\n\n",
        "Q: ",
        "A: ",
        "C: ",
        "$$",
        "::",
        "==",
        "%%",
        "```",
        "{{c1::",
        "}}",
        "\n?\n",
        "---\n",
        "\n- ",
        "\n1. ",
    ),
    *(
        "\nSTART\n",
        "\nEND\n",
        "Basic\n",
        "Cloze\n",
        "Back: ",
        "STARTI [",
        "ENDI",
        "\n> [!question]- ",
        "\n> [!answer]",
    ),
    *(
        "<details>",
        "</details>",
        "<summary>",
        "</summary>",
        "Answers",
        "\n## ",
        " #flashcard",
        "#flashcards\n",
    ),
    *(
        "<!--ID: 1-->",
        "<!--",
        "TARGET DECK",
        "tags: ",
        "```numbers\n",
        "- [x] ",
        "- [ ] ",
        "\n:::",
        "\\def\\a{",
    ),
    *("#separator:", "#html:true\n", "#tags column:", "Front,Back\n", "sep="),
]


@settings(max_examples=600)
@given(
    st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8"), max_size=30),
    st.sampled_from(list(CLEAN)),
)
def test_any_text_gives_cards_or_messages(read, pieces, name):
    text = "".join(pieces)
    cards, diagnostics, _ = read(text, name)
    assert all(card.question and card.deck and " " not in "".join(card.tags) for card in cards)
    assert all(found.location.line <= len(text.splitlines()) + 1 for found in (*cards, *diagnostics))


TEX = [
    "x",
    "_1",
    "^{2}",
    " * ",
    "<",
    ">",
    " & ",
    r"\\ ",
    "{{a}}",
    "|",
    "::",
    "==",
    "[b]",
    r"\{",
    r"\#",
    "?",
    r"\$",
]
HOLDERS = [
    "Q: a\nA: {}",
    "> [!question]- a\n> {}",
    "a\n?\n{}",
    "#flashcards\na::{}",
    "START\nBasic\na\nBack: {}\nEND",
]


@given(
    st.lists(st.sampled_from(TEX), max_size=10),
    st.sampled_from([("$", "$"), ("$$", "$$"), (r"\(", r"\)"), (r"\[", r"\]")]),
    st.sampled_from(HOLDERS),
)
def test_math_reaches_anki_unchanged(read, pieces, delimiters, holder):
    tex = f"y={''.join(pieces)}z"
    (card,), diagnostics, _ = read(holder.format(tex.join(delimiters)))
    assert diagnostics == ()
    assert escape(tex) in FieldWriter("").block(card.answer).replace("&#123;", "{")
