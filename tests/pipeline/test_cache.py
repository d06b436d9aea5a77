"""A cached build gives the very bytes of a clean one."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import cardwright
from cardwright import build
from cardwright.pipeline.drafts import draft_file

CARDS = """\
## Section

Q: What is ![](plot.png) in $\\R$?
A: A **plot**.

C: [Lead] is [Pb].

Q: Double @n.
A: @twice
```numbers
use doubling
```

Q: Unanswered?
"""
GENERATOR = Path(__file__).with_name("doubling.py").read_text()


def rebuilt():
    result = build(generators=["doubling.py"])
    return Path("build/cards.apkg").read_bytes(), result.warnings


@pytest.fixture
def first(write):
    write("decks/cards.md", CARDS)
    write("decks/files/plot.png", b"one")
    write("doubling.py", GENERATOR)
    return rebuilt()


def test_unchanged_sources_give_the_same_bytes(first):
    lock = Path("decks/cardwright.lock").read_bytes()
    assert rebuilt() == first
    shutil.rmtree("build")
    shutil.rmtree("decks/.cardwright")
    assert rebuilt() == first
    assert Path("decks/cardwright.lock").read_bytes() == lock


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("decks/cards.md", CARDS.replace("plot**", "plop**")),
        ("decks/cards.md", "Q: First?\nA: Yes\n\n" + CARDS),
        ("decks/files/plot.png", b"two"),
        ("decks/plot.png", b"nearer"),
        ("decks/templates/card.css", "p {}"),
        ("decks/cardwright.toml", "variants = 3"),
        ("decks/cardwright.toml", "macros = '\\def\\R{R}'"),
        ("doubling.py", GENERATOR.replace("999", "888")),
    ],
)
def test_a_change_is_never_served_stale(first, write, name, content):
    write(name, content)
    cached = rebuilt()
    shutil.rmtree("build")
    assert cached == rebuilt()
    assert cached[0] != first[0]


def test_a_file_that_a_template_includes_counts_too(first, write):
    write("decks/templates/card.css", '{% include "parts/colours.css" %}')
    write("decks/templates/parts/colours.css", "p { color: red }")
    red = rebuilt()
    write("decks/templates/parts/colours.css", "p { color: tan }")
    assert rebuilt() != red


def test_another_version_of_ours_does_not_use_the_cache(first, monkeypatch):
    monkeypatch.setattr("cardwright.anki.fields.FieldWriter.math", lambda *arguments: "new way")
    assert rebuilt() == first
    monkeypatch.setattr(cardwright, "__version__", "99")
    assert rebuilt() != first


def test_only_packages_that_differ_are_written(first, write):
    other = write("decks/other.md", "Q: Lead?\nA: Pb\n")
    rebuilt()
    untouched = Path("build/cards.apkg").stat().st_ino
    other.write_text("Q: Lead?\nA: Plumbum\n")
    assert rebuilt() == first
    assert Path("build/cards.apkg").stat().st_ino == untouched
    Path("build/cards.apkg").write_bytes(first[0][:-50])
    assert rebuilt() == first


def test_the_package_of_a_deck_that_is_gone_is_removed_unless_it_is_not_ours(first, write):
    gone = [write(f"decks/{name}.md", f"Q: {name}?\nA: Yes\n") for name in ("old", "replaced")]
    rebuilt()
    write("build/replaced.apkg", "someone else's")
    for source in gone:
        source.unlink()
    rebuilt()
    assert sorted(path.name for path in Path("build").glob("*.apkg")) == ["cards.apkg", "replaced.apkg"]


def test_the_cache_does_not_grow_with_edits(first, write):
    (cache,) = Path("build").rglob("*.cache")
    size = cache.stat().st_size
    for edit in range(40):
        write("decks/cards.md", f"{CARDS}A: {edit}\n")
        rebuilt()
    assert cache.stat().st_size < 3 * size


def test_a_damaged_cache_is_worked_out_again(first):
    (cache,) = Path("build").rglob("*.cache")
    cache.write_bytes(cache.read_bytes().replace(b"Lead", b"Gold")[:-9])
    assert rebuilt() == first


def test_editing_a_plain_card_of_the_course_loads_nothing_heavy(write, tmp_path):
    shutil.copytree(
        Path(__file__).parents[2] / "decks", tmp_path / "decks", ignore=shutil.ignore_patterns(".*")
    )
    build()
    source = next(path for path in sorted(Path("decks").rglob("*.md")) if "```numbers" in path.read_text())
    source.write_text(
        source.read_text().replace("\n> [!question]", "\n> [!question]- New?\n> Yes.\n\n> [!question]", 1)
    )
    code = "import sys, cardwright as c; print(len(c.build().changes), {'sympy', 'numpy'} & set(sys.modules))"
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
        == "1 set()\n"
    )


@pytest.mark.parametrize("python", [sys.executable, "no-such-python"])
def test_several_processes_give_what_one_gives(first, write, monkeypatch, python):
    write("decks/cardwright.toml", "macros = '\\def\\R{R}'")
    for name in "abc":
        write(
            f"decks/{name}.md", f"TARGET DECK: cards\n\n{CARDS.replace('## Section', f'## Section {name}')}"
        )
    alone = rebuilt()
    shutil.rmtree("build")
    drafted_here = []
    monkeypatch.setattr("cardwright.pipeline.sources.PARALLEL_BYTES", 0)
    monkeypatch.setattr("cardwright.pipeline.workers._START_UP_BYTES", 0)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    monkeypatch.setattr("sys.executable", python)
    monkeypatch.setattr(
        "cardwright.pipeline.workers.draft_file", lambda *job: drafted_here.append(job) or draft_file(*job)
    )
    assert rebuilt() == alone
    assert len(drafted_here) == (4 if python == "no-such-python" else 2)
