import pytest

from cardwright import Kind

PAIRS = [("Größe, in English", "size"), ('A "pair"', "two\nthings")]
ROWS = '"Größe, in English",size\n"A ""pair""","two\nthings"\n'


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        f"Front,Back\n{ROWS}",
        f"```csv\nFront side,Back side\n{ROWS}```",
        f"German,English\n{ROWS}",
        f"My deck,\n,\n Question , ANSWER \n{ROWS},\n,\n",
        f"#separator:Comma,,\n#html:false,,\n{ROWS}",
        'sep=;\nTerm;Definition\nGröße, in English;size\n"A ""pair""";"two\nthings"',
        'Größe, in English;size;;\nA "pair";"two\nthings";;',
        'No,Back,Front\n1, size, "Größe, in English" \n2,"two\nthings","A ""pair"""',
        'Größe, in English\tsize\nA "pair"\t"two\nthings"',
    ],
)
def test_tables_as_spreadsheets_save_them(sides, text):
    assert sides(text, "cards.csv") == PAIRS


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.txt", "dog\tchien\ncat\tchat", [("dog", "chien"), ("cat", "chat")]),
        ("a.txt", '"Hi" means? | Hello, there\nWhy? | So', [('"Hi" means?', "Hello, there"), ("Why?", "So")]),
        ("a.txt", "Q:\tWhy?\nA:\tSo", [("Why?", "So")]),
        ("a.tsv", '"Hi" in French\tsalut\nyes\toui', [('"Hi" in French', "salut"), ("yes", "oui")]),
        ("a.csv", "2+2,4\n3×3,9", [("2+2", "4"), ("3×3", "9")]),
        ("a.csv", "q1,a1\nq2,a2", [("q1", "a1"), ("q2", "a2")]),
        (
            "a.csv",
            "It is {{c1::so}}.\nSay it,[sound:a.mp3]",
            [("It is {{c1::so}}.", ""), ("Say it", "![[a.mp3]]")],
        ),
        ("a.csv", "Front,Back,Source\na,b,c", [("a", "b\n\nSource: c")]),
    ],
)
def test_other_tables(sides, name, text, expected):
    assert sides(text, name) == expected


def test_columns_give_deck_and_tags(read):
    (card,) = read("Deck,Front,Back,Tags\nA::B,a,b,x y", "a.csv").cards
    assert (card.deck, card.tags, card.location.line) == ("A::B", ("x", "y"), 2)


def test_an_anki_export_is_html(study, collection):
    header = (
        "#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#deck column:3\n#tags column:6\n"
    )
    row = "g$1\tBasic\tA::B\t1. a*b*c _d_ $e$ `f` [g](h)\t<ul><li>*i* \\(j&lt;k\\)</li></ul>\tt\n"
    study(header + row, name="decks/export.txt")
    (back,) = collection.backs()
    assert "1. a*b*c _d_ $e$ `f` [g](h)" in back
    assert r"*i* \(j<k\)" in back
    assert collection.decks() == ["A::B"]


def test_an_anki_export_keeps_guid_and_direction(read):
    text = '#separator:tab\n#guid column:1\n#notetype column:2\n"#g"\tBasic (and reversed card)\ta\tb'
    (card,) = read(text, "a.txt").cards
    assert (card.kind, card.question, card.answer, card.pin) == (Kind.TWO_WAY, "a", "b", "#g")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "x,y\n1,2\n3,4"),
        ("a.csv", "1.5;2\n3;4,5"),
        ("a.csv", "city,population\nOslo,700000\nBergen,290000"),
        ("a.csv", "name,town\nAda,Oslo\nBo,Bergen"),
        ("a.csv", "2024-01-01,rain\n2024-01-02,sun"),
        ("a.csv", "sepal,petal,species\n5.1,1.4,setosa\n4.9,1.3,setosa"),
        ("a.csv", "just one column\nof words"),
        ("a.tsv", "img/a.png\tcat\nimg/b.png\tdog"),
        ("requirements.txt", "numpy>=2,<3\nsympy>=1.13,<2"),
        ("run.txt", "12:00:01 | started\n12:00:02 | done"),
        ("letter.txt", "Well, hello.\nYes, it is me."),
    ],
)
def test_data_is_not_cards(sides, name, text):
    assert sides(text, name) == []


@pytest.mark.parametrize(
    ("row", "severity", "words"),
    [
        ("Why?,a,b", "warning", "in quotes"),
        ("Why?,", "warning", "no answer"),
        ('Why?,"a', "error", "never closed"),
    ],
)
def test_a_bad_row_is_named(read, row, severity, words):
    cards, (diagnostic,), _ = read(f"Front,Back\nHow?,so\n{row}\nWho?,me", "a.csv")
    assert cards[0].question == "How?"
    assert (diagnostic.severity, diagnostic.location.line) == (severity, 3)
    assert words in diagnostic.message


@pytest.mark.parametrize(
    "header", ["First name,Last name", "Vorname,Nachname", "Surname,Given name", "Student,Group"]
)
def test_a_class_list_is_not_cards(sides, header):
    assert sides(f"{header}\nAda,Byron\nBo,Chen\nCy,Diaz", "a.csv") == []


@pytest.mark.parametrize(
    "text",
    [
        "Lato A;Lato B\nragno;otto\ncane;quattro",
        "Kérdés,Válasz\nragno?,Otto\ncane?,Quattro\nape?,Sei",
        "Sana,Käännös,Tags\nragno,otto di zampe lunghe,a\ncane,quattro di zampe corte,b",
    ],
)
def test_an_unfamiliar_header_is_no_card(sides, text):
    assert sides(text, "a.csv")[0][0].startswith("ragno")


@pytest.fixture
def exported(collection, read, tmp_path):
    def exported(html=True, columns=True):
        path = tmp_path / "export.dat"
        named = dict.fromkeys(("with_deck", "with_notetype", "with_guid", "with_tags"), columns)
        collection.col.export_note_csv(out_path=str(path), limit=None, with_html=html, **named)
        return read(path.read_bytes(), "export.txt")

    return exported


def test_ankis_own_note_types_as_it_exports_them(collection, exported):
    mask = "{{c1::image-occlusion:rect:left=.1:top=.2:width=.3:height=.1:oi=1}}"
    for name, fields in [
        ("Basic (optional reversed card)", ["a", "b", ""]),
        ("Basic (optional reversed card)", ["c", "d", "y"]),
        ("Image Occlusion", [mask, '<img src="a.png">', "", "", ""]),
    ]:
        note = collection.col.new_note(collection.col.models.by_name(name))
        note.fields = fields
        collection.col.add_note(note, 1)
    reading = exported()
    assert [(card.kind, card.question, card.answer) for card in reading.cards] == [
        (Kind.BASIC, "a", "b"),
        (Kind.TWO_WAY, "c", "d"),
    ]
    assert ["Image Occlusion" in found.message for found in reading.diagnostics] == [True]


@pytest.mark.parametrize("columns", [True, False])
def test_our_note_types_as_anki_exports_them(study, exported, columns):
    study(
        "#flashcards\n## Part\na:::b\n\nIt {{c1::is}}.\n\nQ: Which?\n- [x] $x$\n- [ ] y\n  - No.\nA: So.\n\n"
        "Q: Twice @a?\nA: It is @z.\n```numbers\na = 4\nanswer z = 2 * a\n```"
    )
    cards = exported(columns=columns).cards
    assert [(card.kind, card.question, card.answer) for card in cards] == [
        (Kind.TWO_WAY, "<p>a</p>", "<p>b</p>"),
        (Kind.CLOZE, "<p>It {{c1::is}}.</p>", ""),
        (Kind.CHOICE, "<p>Which?</p>", "<p>So.</p>"),
        (Kind.BASIC, "<p>Twice 4?</p>", "<p>It is 8.</p>"),
    ]
    assert [(choice.text, choice.correct, choice.why) for choice in cards[2].choices] == [
        (r"\(x\)", True, ""),
        ("y", False, "No."),
    ]
    plain = exported(html=False, columns=columns)
    assert (len(plain.cards), len(plain.diagnostics)) == (2, 2)


def test_a_class_list_with_short_headings_gives_no_cards(sides):
    assert sides("Last,First\nNorth,Ann\nWest,Ben\nSouth,Cy", "a.csv") == []
