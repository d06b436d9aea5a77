import json
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from cardwright import InputError, draw_variants
from cardwright.problems import Generators

SQUARE = """
from cardwright.problems.api import *

class Square(Generator):
    name = "square"
    answers = (Answer("area"),)

    def draw(self, random):
        return {"side": random.integers(2, 4)}

    def solve(self, side):
        return {"area": side**2}

    def check(self, side):
        return {"area": sum(range(1, 2 * side, 2))}
"""


def test_a_generator_from_a_file(write):
    found = draw_variants("square", count=9, generators=[write("mine.py", SQUARE)])
    assert sorted(variant.answers["area"] for variant in found.variants) == [4, 9, 16]
    assert all(variant.verified for variant in found.variants)


def test_a_generator_without_a_check_is_only_computed(write):
    found = draw_variants("square", generators=[write("mine.py", SQUARE.partition("    def check")[0])])
    assert not any(variant.verified for variant in found.variants)
    assert "computed, not verified" in found.warnings[0].message


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("side**2", "side**3", "`area` is 27, but the second route gives 9, with side = 3"),
        ("side**2", "side**2.0", "is not an exact value"),
        ("side**2", "side / 0", "division by zero"),
        ("side**2", "sid**2", "NameError: name 'sid' is not defined (mine.py:12)"),
        ('"area": side', '"size": side', "does not return the answer `area`"),
        ("check(self, side)", "check(self, side, area)", "`check` may use only the givens"),
        ('(Answer("area"),)', 'Answer("area")', "`answers` must be a tuple of `Answer`s"),
        ('(Answer("area"),)', "()", "`answers` must be a tuple of `Answer`s"),
        ("class Square", "class Square Root", "SyntaxError"),
        ('name = "square"', "", "no generator here"),
    ],
)
def test_a_faulty_generator_gets_a_message(write, old, new, message):
    write("mine.py", SQUARE.replace(old, new))
    with pytest.raises(InputError) as raised:
        draw_variants("square", fixed={"side": 3}, generators=["mine.py"])
    assert message in str(raised.value)


def test_an_installed_generator_loads(write, cli, monkeypatch, tmp_path):
    write("site/shapes_plugin.py", SQUARE)
    write("site/shapes-1.0.dist-info/METADATA", "Name: shapes\nVersion: 1.0\n")
    write(
        "site/shapes-1.0.dist-info/entry_points.txt",
        "[cardwright.generators]\nsquare = shapes_plugin:Square\n",
    )
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert "square" in json.loads(cli("variants", "--json").out)
    assert draw_variants("square").variants[0].verified


@pytest.mark.parametrize("name", ["mine", "mine.py", "./mine.py", "mine:Square"])
def test_a_deck_cannot_load_a_generator(write, cli, tmp_path, name):
    write("mine.py", "open('ran', 'w').close()")
    write("deck.md", f"Q: Area?\nA: @area\n```numbers\nuse {name}\n```\n")
    run = cli("variants", "deck.md")
    assert (run.status, run.err.startswith("deck.md:4: error: unknown generator")) == (1, True)
    assert not (tmp_path / "ran").exists()


def test_nothing_heavy_loads_until_something_is_drawn():
    code = (
        "import sys, cardwright.problems as p; p.Generators().names();"
        "print({'sympy', 'numpy', 'mpmath'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_only_blocks_that_run_no_code_of_the_users_are_cacheable(write):
    generators = Generators([write("mine.py", SQUARE.replace('"square"', '"binomial"'))])
    assert generators.is_cacheable("use = 2\nanswer z = use")
    assert generators.is_cacheable("# built in\nuse sampling-sd  # too")
    assert not generators.is_cacheable("use binomial")
    assert not generators.is_cacheable("  use installed-elsewhere")


def test_a_build_sees_a_change_in_the_file_that_a_generator_reads(write, cli):
    write("mine.py", SQUARE.replace("random.integers(2, 4)", "int(open('side.txt').read())"))
    write("deck.md", "Q: What is the area for a side of @side?\nA: @area\n```numbers\nuse square\n```\n")
    for side, area in (("111", "12321"), ("222", "49284")):
        write("side.txt", side)
        assert cli("build", "deck.md", "--generators", "mine.py").status == 0
        assert area in note_fields(*Path("build").glob("*.apkg"))


def note_fields(package):
    database = sqlite3.connect(":memory:")
    with zipfile.ZipFile(package) as archive, closing(database):
        database.deserialize(archive.read("collection.anki2"))
        return database.execute("select flds from notes").fetchone()[0]
