import json

import pytest

from cardwright import check

PROBLEM = "Q: Twice @a?\nA: {}\n```numbers\na ~ integers(1, 9)\nanswer b = 2 * a\n{}```\n"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("Q: a\nA: $x$\n\nso $\\foo$", 4, r"\foo"),
        ("> [!question]- a\n> $$\n> x\n> \\bar{y} + \\foo\n> $$", 4, r"\foo"),
        ("Q: a\nA: $\\frac{1}{2$", 2, "brace"),
        ("Q: a\nA: $50% x \\tag{1}$", 2, "%"),
        ("Q: a\n- [x] b\n- [ ] $\\foo$", 3, r"\foo"),
        ("$\\def\\a{\\a}$\n\nQ: a\nA: $\\a$", 4, "without end"),
        ("Q: a\nA: b\n![](no%20such.png)", 3, "no such.png"),
        ("Q: a\nA: b\n\nQ: a\nA: b", 4, "a.md:1"),
        ("Q: a\nA: b\n\nQ: c", 4, "no answer"),
        (PROBLEM.format("@b", "check b == a + a + 1\n"), 6, "check"),
        (PROBLEM.format("$\\foo = @b$", "check b == derivative(a * x^2, x, 1)\n"), 2, r"\foo"),
        ("Q: a\nA: b\n```numbers\nuse no-such\n```", 4, "no-such"),
    ],
)
def test_check_points_at_the_fault(write, cli, tmp_path, text, line, words):
    write("a.md", text)
    run = cli("check", "a.md")
    (message,) = run.out.splitlines()
    assert run.status == 1
    assert message.startswith(f"a.md:{line}: error: ")
    assert words in message
    assert [path.name for path in tmp_path.iterdir()] == ["a.md"]


def test_mere_notes_pass(write, cli):
    write("decks/a.md", PROBLEM.format("@b", ""))
    write("decks/b.md", "")
    write("decks/c.md", "$\\def\\R{x}$\n\nQ: a\nA: $\\R$ ![[d.png|9]]\n\nQ: a\nA: other")
    write("decks/images/d.png", b"png")
    run = cli("check", "--json")
    found = json.loads(run.out)
    assert run.status == 0
    assert [(note["line"], note["severity"]) for note in found] == [
        (5, "warning"),
        (0, "warning"),
        (6, "warning"),
    ]
    assert "not verified" in found[0]["message"]


def test_check_returns_even_a_missing_path_as_a_fault(write):
    (fault,) = check("nowhere").faults
    assert fault.location.file == "nowhere"


def test_init_makes_a_project_that_builds(write, cli, collection, monkeypatch):
    assert cli("init", "my notes").status == 0
    monkeypatch.chdir("my notes")
    assert check()[1:] == ((), ())
    assert cli("build").status == 0
    collection.import_package("build/Starter.apkg")
    assert len(collection.cards()) == 6


def test_init_overwrites_nothing(write, cli):
    mine = write("decks/starter.md", "Mine.")
    assert "Kept" in cli("init").out
    assert mine.read_text() == "Mine."
    assert "cannot write here" in cli("init", mine).err


def test_init_does_not_cut_notes_off_from_their_lock(write, cli):
    write("notes/week 1/a.md", "Q: a\nA: b")
    cli("build", "notes")
    run = cli("init", "notes/week 1")
    assert run.status == 1
    assert "cardwright.lock" in run.err
