"""Each syntax: its text beside the sides that it must give."""

import pytest

from cardwright import Kind

QUESTION, ANSWER = "What is $2^3$?", "It is **8**:\n- $2 \\cdot 4$"
ONE_CARD = {
    "Q: {q}\nA: {a}": "qa",
    "q: {q}\na: {a}": "qa",
    "Q:\n{q}\n\nA:\n{a}": "qa",
    "Q:\t{q}\nA:{a}": "qa",
    "**Q:** {q}\n**A:** {a}": "qa",
    "**Q1**: {q}\n\n**A1**: {a}": "qa",
    "**Q: {q}**\nA: {a}": "qa",
    "Question: {q}\nAnswer: {a}": "qa",
    "QUESTION: {q}\nANSWER: {a}": "qa",
    "Q: {q} A: {a}": "qa",
    "### Q: {q}\nA: {a}": "qa",
    "### Q: {q}\n\n{a}": "heading",
    "- Q: {q}\n  A: {indented}": "qa",
    "> Q: {q}\n> A: {quoted}": "qa",
    "---\nQ: {q}\nA: {a}\n---": "qa",
    "> [!question]- {q}\n> {quoted}": "callout",
    ">[!QUESTION] {q}\n>\n>{quoted}": "callout",
    "> [!faq]+ Question 1\n> {q}\n> > [!answer]-\n> > {nested}": "callout",
    "> [!question] {q}\n\n> [!success]- Answer\n> {quoted}": "callout",
    "> [!question]- {q}\n\n> [!answer]-\n> {quoted}": "callout",
    "> [!question]-\n> {q}\n> {quoted}": "callout",
    "> [!note] Review\n> > [!question]- {q}\n> > {nested}\n>\n> Done.": "callout",
    "START\nBasic\n{q}\nBack: {a}\nEND": "block",
    "start\nbasic\nfront: {q}\nback: {a}\nend": "block",
    "START\nEinfach\nVorderseite: {q}\nRückseite: {a}\nEND": "block",
    "START\nPerus\nEtupuoli: {q}\nKääntöpuoli: {a}\nEND": "block",
    "START\nพื้นฐาน\nด้านหน้า: {q}\nด้านหลัง: {a}\nEND": "block",
    "%%\nSTART\nBasic\n{q}\nBack: {a}\nEND\n%%": "block",
    "```anki\nSTART\nBasic\n{q}\nBack: {a}\nEND\n```": "block",
    "%%ANKI\nBasic\n{q}\nBack: {a}\n<!--ID: 1-->\nEND%%": "block",
    "{q}\n?\n{a}\n<!--SR:!2024-01-01,3,250-->": "multiline",
    "### {q}\n?\n{a}": "multiline",
    "{q}\n\n?\n\n{a}": "multiline",
    "Q: {q}\n?\n{a}": "multiline",
    "> {q}\n> ?\n> {quoted}": "multiline",
    "{q} #flashcard\n{a}": "flashcard",
    "## {q} #Flashcard\n\n{a}": "flashcard",
    "{q}\n#flashcard\n{a}": "flashcard",
    "<details>\n<summary><b>{q}</b></summary>\n\n{a}\n\n</details>": "details",
    "### {q}\n<details><summary>Show answer</summary>\n\n{a}\n</details>": "details",
    "Q: {q}\n<details><summary>Solution</summary>\n\n{a}\n</details>": "details",
    "## Exercise 1\n\n{q}\n\n::: {{.solution}}\n{a}\n:::": "details",
    "{q}\n\n> [!answer]-\n> {quoted}": "details",
    "## Questions\n\n1. {q}\n\n## Answers\n\n1. {indented}": "question-list",
    "## Question 1\n{q}\n### Answer\n{a}": "heading",
    "## {q}\n\n{a}": "heading",
    "TARGET DECK X\n\n{q}\n=====\n{a}": "heading",
    "{q}\n\n{a}": "paragraph",
    "TARGET DECK X\n\n{q}\n{a}": "paragraph",
}


@pytest.mark.parametrize(("template", "syntax"), ONE_CARD.items())
def test_every_syntax_gives_the_same_card(read, template, syntax):
    prefixes = {"a": "", "indented": "  ", "quoted": "> ", "nested": "> > "}
    answers = {name: ANSWER.replace("\n", f"\n{prefix}") for name, prefix in prefixes.items()}
    cards, diagnostics, _ = read(template.format(q=QUESTION, **answers))
    assert [(card.question, card.answer, card.syntax) for card in cards] == [(QUESTION, ANSWER, syntax)]
    assert diagnostics == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Q: a\nA: b\n\nc\n\n## Next\nd", [("a", "b\n\nc")]),
        ("Q: a\nA: b\n---\nprose", [("a", "b")]),
        ("Q: a\nA: b\n<!--ID: 1-->\nprose\n\nmore", [("a", "b")]),
        ("Q: a\nA: b\nQ: c\nA: d", [("a", "b"), ("c", "d")]),
        ("Q: a\nA:\n\n\nb", [("a", "b")]),
        (
            "Q: F?\nA: ma, where\na: acceleration\nq: charge\nc: light",
            [("F?", "ma, where\na: acceleration\nq: charge\nc: light")],
        ),
        ("Q: Where?\nA: In\nC:\\Users", [("Where?", "In\nC:\\Users")]),
        ("Q: Which?\nA: x\nB: y\nC: [z]\nA: None", [("Which?\nA: x\nB: y\nC: [z]", "None")]),
        ("Q: Compare.\nA: is x\nB: is y", [("Compare.", "is x\nB: is y")]),
        ("Q: a\nA: b\n```\nQ: c\n\nA: d\n```", [("a", "b\n```\nQ: c\n\nA: d\n```")]),
        ("Q: a %%why%% b\nA: c <!-- d -->\n<!-- e -->\nf", [("a b", "c\nf")]),
        ("<!--\nQ: a\nA: b\n-->\n%%\nQ: c\nA: d\n<!--ID: 1-->\n%%", []),
        ("Q: a\nA: b\n• c\n• d", [("a", "b\n- c\n- d")]),
        (
            "Q: a\nA: b\n\nc ==d== e\n\nUse foo::bar for this.\n\nTARGET DECK: X",
            [("a", "b\n\nc ==d== e\n\nUse foo::bar for this.")],
        ),
        (
            "<details><summary>Unit 1</summary>\n\nQ: a\nA: b\n</details>\n\n"
            "<details><summary>Unit 2</summary>\n\nQ: c\nA: d\n\n</details>",
            [("a", "b"), ("c", "d")],
        ),
        (
            "Q: a\nA: b\n\n<details><summary>Proof</summary>c</details>",
            [("a", "b\n\n<details><summary>Proof</summary>c</details>")],
        ),
        ("> [!question]- a\n> b\n> [!question]- c\n> d\nlazy\n\nprose", [("a", "b"), ("c", "d\nlazy")]),
        ("> [!question]- a\n> b\n> > [!note]\n> > c", [("a", "b\n> [!note]\n> c")]),
        ("> [!question]- a\n> ```py\n> if x:\n>     y\n> ```", [("a", "```py\nif x:\n    y\n```")]),
        ("a\n?\nb\nc\n?\nd\n\nprose", [("a", "b"), ("c", "d")]),
        ("a\n?\nTwo:\n\n- b\n- c\n\nprose", [("a", "Two:\n\n- b\n- c")]),
        ("#flashcards\na::b\nc\n?\nd::e\nf::g", [("a", "b"), ("c", "d::e"), ("f", "g")]),
        ("- Q: a\n  - A: b\n- other\n\nprose", [("a", "b")]),
        ("START\nBasic\nWhich?\nA: x\nB: y\nBack: No\nID: 5\nEND", [("Which?\nA: x\nB: y", "No\nID: 5")]),
        ("a\n?\nb\n\nc\n+++", [("a", "b\n\nc")]),
        ("a #flashcard\nb\n\nc\n<!--ID: 1-->\n\nprose", [("a", "b\n\nc")]),
        ("a #flashcard\nb\nc #flashcard\nd", [("a", "b"), ("c", "d")]),
        ("# Title\n#flashcard\n\nPut #flashcard after a question.", []),
        (
            "STARTI [Basic] a Back: b Tags: t ENDI and STARTI [Cloze] {c} ENDI",
            [("a", "b"), ("{{c0::c}}", "")],
        ),
        ("START\nBasic\na\nWhere: x\nBack: b\nNote: c\nend\nEND", [("a\nWhere: x", "b\nNote: c\nend")]),
        ("START\nread n\nprint n\nEND", []),
        (
            "#flashcards\n- a::b ^x1y2z3\nup:: [[Home]]\nsee [k:: v]\nstd::sort\n`c::d`::$e::f$",
            [("a", "b"), ("`c::d`", "$e::f$")],
        ),
        ("dog::chien\ncat::chat", [("dog", "chien"), ("cat", "chat")]),
        ("a::b #flashcards/x", [("a", "b")]),
        (
            "## Why?\na\n### Proof\nb\n## How?\nc\n## References\nd",
            [("Why?", "a\n### Proof\nb"), ("How?", "c")],
        ),
        ("TARGET DECK: X\n## Mode\na\n## Mean\nb", [("Mode", "a"), ("Mean", "b")]),
        ("<details><summary>Mode</summary>a</details>", [("Mode", "a")]),
        (
            "Let $x=2$.\n\nWhat is $2x$?\n\n<details><summary>Answer</summary>4</details>",
            [("Let $x=2$.\n\nWhat is $2x$?", "4")],
        ),
        (
            "TARGET DECK X\n\nWhy?\n\nParis\n\nTitle\n\nHow?\n\nSo.\n\nDefine it.\n\nThus.",
            [("Why?", "Paris"), ("How?", "So."), ("Define it.", "Thus.")],
        ),
        ("a?\n<details>b</details>\nc?\n<details>d</details>", [("a?", "b"), ("c?", "d")]),
        ("Why?\na\nHow?\nb", [("Why?", "a"), ("How?", "b")]),
    ],
)
def test_where_cards_begin_and_end(sides, text, expected):
    assert sides(text) == expected


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("A {{C1:: b :: hint }} {{c2::$x^{y^{2}}$}}.", "A {{c1::b::hint}} {{c2::$x^{y^{2}}$}}."),
        ("Steps:\n\n- {{c1::a {{c2::b}}}}\n- c", "Steps:\n\n- {{c1::a {{c2::b}}}}\n- c"),
        ("Q: Fill in.\nA: It is {{c1::x}}.", "Fill in.\n\nIt is {{c1::x}}."),
        (
            "C: [a[i]], [b::c], [`]`], [d](e.md), ![f](g.png), [[h]]",
            r"{{c0::a[i]}}, {{c0::b:\:c}}, {{c0::`]`}}, [d](e.md), ![f](g.png), [[h]]",
        ),
        ("C: Two things.\n\n[a] and\n\n$$b$$", "Two things.\n\n{{c0::a}} and\n\n$$b$$"),
        (
            "#flashcards\n\n==a==^[h], ==2;;b;;i==, ==c==[^3], x == y == z",
            "{{c0::a::h}}, {{c2::b::i}}, {{c3::c}}, x == y == z",
        ),
        (
            "START\nCloze\n{a} {2:b} {c3|$c^{2}$} {d::h} \\{e\\}\nEND",
            r"{{c0::a}} {{c2::b}} {{c3::$c^{2}$}} {{c0::d::h}} \{e\}",
        ),
        ("The {a} is.\n<!--ID: 7-->", "The {{c0::a}} is."),
    ],
)
def test_every_cloze_is_spelled_alike(read, text, question):
    (card,), diagnostics, _ = read(text)
    assert (card.kind, card.question, card.answer, diagnostics) == (Kind.CLOZE, question, "", ())


@pytest.mark.parametrize(
    "text",
    [
        "#flashcards\na:::b",
        "a\n??\nb",
        "a #flashcard-reverse\nb",
        "START\nBasic (and reversed card)\na\nBack: b\nEND",
        "START\nBasic (optional reversed card)\na\nBack: b\nAdd Reverse: y\nEND",
    ],
)
def test_two_way_cards(read, text):
    assert [(card.kind, card.question, card.answer) for card in read(text).cards] == [
        (Kind.TWO_WAY, "a", "b")
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Q: Which?\n- [ ] a\n- [x] b\nA: Because.",
        "Q: Which?\n\n- [ ] a\n\n- [X] b\n\nA: Because.",
        "Q: Which?\nA:\n- [ ] a\n- [x] b\n\nBecause.",
        "> [!question]- Which?\n> - [ ] a\n> - [x] b\n>\n> Because.",
    ],
)
def test_choices_are_lifted(read, text):
    (card,) = read(text).cards
    assert (card.kind, card.question, card.answer) == (Kind.CHOICE, "Which?", "Because.")
    assert [(choice.text, choice.correct) for choice in card.choices] == [("a", False), ("b", True)]


def test_a_choice_keeps_its_reason_apart(read):
    (card,) = read("Q: Which?\n\n- [ ] a\n  - wrong sign\n- [x] b\n\nProse.").cards
    assert [(choice.text, choice.correct, choice.why) for choice in card.choices] == [
        ("a", False, "wrong sign"),
        ("b", True, ""),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Q: @a\nA: b\n```numbers\nuse x\n```",
        "Q: @a\n```numbers\nuse x\n```\nA: b",
        "Q: @a\nA: b\n<!--ID: 1-->\n\n~~~numbers\nuse x\n~~~",
        "> [!question]- @a\n> b\n> ```numbers\n> use x\n> ```",
        "> [!question]- @a\n> b\n\n```numbers\nuse x\n```",
        "#flashcards\n@a::b\n```numbers\nuse x\n```",
        "@a\n?\nb\n\n```numbers\nuse x\n```",
        "START\nBasic\n@a\nBack: b\n```numbers\nuse x\n```\nEND",
    ],
)
def test_a_numbers_block_makes_a_problem(read, text):
    (card,), diagnostics, _ = read(text)
    line = text[: text.index("use x")].count("\n") + 1
    assert (card.kind, card.question, card.answer, card.numbers, diagnostics) == (
        Kind.PROBLEM,
        "@a",
        "b",
        ("use x", line),
        (),
    )


def test_syntaxes_mix_with_no_text_taken_twice(sides):
    cards = [
        "#flashcards",
        "Q: 1?\nA: 2",
        "3::4",
        "Q: 5?\nA: 6",
        "7\n?\n8",
        "> [!question]- 9\n> a::b",
        "Q: 10?\nA: 11",
        "12 {{c1::13}}",
        "START\nBasic\n14\nBack: 15\nEND",
        "16 #flashcard\n17",
        "18 ==19==",
        "<details><summary>20?</summary>21</details>",
        "## 22?\n\n23",
    ]
    assert [" ".join(card).strip() for card in sides("\n\n".join(cards))] == [
        *("1? 2", "3 4", "5? 6", "7 8", "9 a::b", "10? 11", "12 {{c1::13}}", "14 15", "16 17"),
        *("18 {{c0::19}}", "20? 21", "22? 23"),
    ]


@pytest.mark.parametrize(
    ("syntax", "text"),
    [
        ("inline", "Prose.\nMore prose.\na::b"),
        ("highlight", "a ==b=="),
        ("curly", "a {b}"),
        ("heading", "# Mode\nThe commonest value."),
        ("paragraph", "One.\n\nTwo.\n\nThree.\n\nWhy?\n\nSo."),
        ("details", "Prose. " * 50 + "\n\n<details><summary>Mode</summary>a</details>"),
    ],
)
def test_an_ambiguous_syntax_waits_for_its_setting(read, syntax, text):
    assert read(text).cards == ()
    assert [card.syntax for card in read(text, syntaxes=(syntax,)).cards] == [syntax]


def test_markers_can_be_renamed(read):
    markers = {"question": "F:", "answer": ["R", "A"], "separator": ";;", "deck": "STAPEL", "flashcard": "#!"}
    cards = read("STAPEL: X\n\na;;b\nc::d\n\ne #!\nf\n\nF: g\nR: h", markers=markers).cards
    assert [(card.question, card.answer, card.deck) for card in cards] == [
        ("a", "b", "X"),
        ("e", "f", "X"),
        ("g", "h", "X"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "# Tool\n\nIt sorts.\n\n## Why?\n\nSpeed.\n\n## Install\n\nRun it.\n\n## Licence\n\nMIT",
        "# Tool\n\nIt sorts.\n\n<details><summary>Click to expand</summary>\n\nOptions.\n</details>",
        "Call Foo::bar() or Foo::Baz.\n\nmap :: (a -> b) -> [a] -> [b]",
        "weight:: 80\nmood:: calm\nsleep:: 7",
        "## Problem\n\n- It leaks.\n\n## Solution\n\n- Close it.",
        "Drives\n\nC: is the system drive.\n\nC:\\Tools holds [everything](tools.md).",
        "We met. We talked.\n\nIt rained.\n\nIt was cold.\n\nWhy stay?\n\nWe left.",
        "Write this:\n\n    {{c1::text}}\n",
        "- Is it fast?\n- Is it safe?\n- Install it.\n- Run it.",
    ],
)
def test_ordinary_documents_give_nothing(sides, text):
    assert sides(text) == []


@pytest.mark.parametrize("added", [1, 9])
def test_plain_headings_added_to_a_file_of_cards_remove_none(read, added):
    text = "## Why?\na\n## How?\nb\n## Who?\nc\n## Mode\nd\n## Mean\ne\n"
    before = read(text)
    after = read(text + "## Homework\nRead on.\n" * added, recorded=before.guesses)
    assert after.cards[:5] == before.cards
    assert len(read(f"{text}## Homework\nRead on.").cards) >= len(before.cards) == 5


@pytest.mark.parametrize(
    "first",
    [
        "Q: Prime?\n- [x] 7\n- [ ] 8",
        "**Q:** Prime?\n\n- [x] 7\n- [ ] 8",
        "Q: A {{c1::b}}.",
        "Why?\nAnswer: So.",
    ],
)
@pytest.mark.parametrize("second", ["The {{c1::heart}} pumps.", "dog::chien", "Q: How?\nA: Thus."])
def test_a_card_does_not_swallow_the_next(sides, first, second):
    assert sides(f"#flashcards\n\n{first}\n\n{second}") == sides(first) + sides(f"#flashcards\n\n{second}")


@pytest.mark.parametrize("again", ["4", "**4**", "$4$"])
def test_two_choices_may_not_say_the_same(read, again):
    reading = read(f"Q: Sum?\n- [x] 4\n- [ ] 3\n- [ ] {again}")
    assert reading.cards == ()
    assert "both say `4`" in reading.diagnostics[0].message


def test_a_marked_cloze_may_have_its_blank_in_a_formula(read):
    text = "Euler found that $e^{i\\pi} = {{c1::-1}}$."
    assert [card.question for card in read(f"C: {text}").cards] == [read(text).cards[0].question]
