"""Which files are read, and under which settings."""

import sys

import pytest

from cardwright import InputError, list_cards
from cardwright.project import sources

CARD = "Q: a\nA: b\n"


def names(*paths):
    return [card.source for card in list_cards(paths).cards]


def messages(*paths):
    with pytest.raises(InputError) as refused:
        list_cards(paths)
    return [str(found) for found in refused.value.diagnostics]


def test_notes_are_found_in_natural_order_and_the_rest_is_skipped(write):
    read = ["a b/Тема.MD", "c.Rmd", "week-2.txt", "week-10.md"]
    skipped = [".obsidian/a.md", "build/a.md", "node_modules/a.md", "templates/a.md", "drafts/x/a.md"]
    for name in [*read, *skipped, "a b/c.old.md", "a.pdf", "templates/card.css", "out/key.pdf"]:
        write(name, CARD)
    write("out/answers.csv", "version;question;answer;tolerance;points;form;id;source;seed\n1;1;b")
    write("cardwright.toml", 'exclude = ["drafts/", "*.old.md"]')
    assert names(".") == read
    assert names("drafts/x/a.md") == ["drafts/x/a.md"]


def test_a_link_loop_is_read_once(write, tmp_path):
    write("notes/a.md", CARD)
    (tmp_path / "notes/again").symlink_to(tmp_path / "notes")
    (tmp_path / "notes/up").symlink_to(tmp_path)
    assert names("notes") == ["a.md"]


def test_every_unusable_file_is_named(write, tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "MAX_BYTES", 100)
    write("binary.md", b"\x89PNG\0\0")
    write("large.md", CARD * 20)
    (tmp_path / "lost.md").symlink_to("nowhere")
    binary, large, lost = messages(".")
    assert binary.startswith("binary.md: error: this is a binary file")
    assert large.startswith("large.md: error: this file is over the limit")
    assert lost.startswith("lost.md: error: cannot read")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_unicode_is_an_error(write):
    write("caf\udce9.md", CARD)
    assert messages(".") == ["caf?.md: error: this name is not valid Unicode; rename it"]


def test_an_unreadable_file_retires_no_card(write, cli, tmp_path):
    write("decks/a.md", CARD)
    write("decks/b.md", CARD)
    assert cli("build").status == 0
    lock = (tmp_path / "decks/cardwright.lock").read_bytes()
    write("decks/b.md", b"Q: caf\xe9\nA: b")
    assert cli("build").status == 1
    assert (tmp_path / "decks/cardwright.lock").read_bytes() == lock


def test_files_with_no_cards(write, monkeypatch):
    monkeypatch.setattr(sources, "MAX_BYTES", 100)
    write("data.csv", "1,2\n" * 100)
    write("empty.md", "\n")
    write("prose.md", "Prose.")
    assert [found.location.file for found in list_cards(".").warnings] == ["data.csv", "empty.md"]
    assert "no cards" in list_cards("prose.md").warnings[0].message


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("exlude = []", "did you mean `exclude`"),
        ('exclude = "a"', "a list of text"),
        ("variants = 0", "from 1 to"),
        ("variants = ", "must be TOML"),
        ('encoding = "klingon"', "unknown encoding"),
        ('syntaxes = ["headings"]', "did you mean `heading`"),
        ('markers.strat = "GO"', "did you mean `start`"),
        ('markers = { start = "" }', "not empty"),
        ('macros = "\\newcommand{\\\\R}{R}"', "single quotes"),
    ],
)
def test_a_bad_setting_is_named_with_its_line(write, settings, words):
    write("a.md", CARD)
    write("cardwright.toml", f"# Settings\n{settings}\n")
    (message,) = messages(".")
    assert message.startswith("cardwright.toml:2: error:")
    assert words in message
