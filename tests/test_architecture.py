"""The architecture page and the package list are true of the tree."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

REPOSITORY = Path(__file__).parents[1]
SOURCE = REPOSITORY / "src" / "cardwright"
PAGE = (REPOSITORY / "docs" / "architecture.md").read_text(encoding="utf-8")
PROJECT = tomllib.loads((REPOSITORY / "pyproject.toml").read_text(encoding="utf-8"))
HEAVY = {"PIL", "genanki", "jinja2", "markdown_it", "numpy", "pypdf", "quickjs", "sympy", "typst"}


def test_the_wheel_has_every_package():
    folders = [path.parent.relative_to(SOURCE.parent) for path in SOURCE.rglob("__init__.py")]
    found = {".".join(folder.parts) for folder in folders}
    assert set(PROJECT["tool"]["setuptools"]["packages"]) == found | {"cardwright.templates"}


def test_the_page_lists_the_layers_that_are_enforced():
    layers = PROJECT["tool"]["importlinter"]["contracts"][0]["layers"]
    rows = re.findall(r"(?m)^\| (\d+) \| `(\w+)", PAGE)
    assert [(int(level), name) for level, name in rows] == [
        (len(layers) - at, name) for at, layer in enumerate(layers) for name in layer.split(" | ")
    ]


def test_every_path_on_the_page_exists():
    paths = re.findall(r"`([\w.-]+/[\w./-]*|\w+\.py)`", PAGE)
    assert len(paths) > 20
    missing = [path for path in paths if not any((top / path).exists() for top in (SOURCE, REPOSITORY))]
    assert set(missing) <= {".cardwright/"}


def test_tests_mirror_the_source():
    folders = {
        path.parent.relative_to(REPOSITORY / "tests") for path in REPOSITORY.glob("tests/**/test_*.py")
    }
    assert {str(folder) for folder in folders if not (SOURCE / folder).is_dir()} == {"release", "templates"}


def test_a_rebuild_loads_no_heavy_library(write):
    write("decks/a.md", "Q: What is $2+2$?\nA: **Four**.\n")
    program = "import sys, cardwright; cardwright.build(); print(*sys.modules)"
    for _ in range(2):
        loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "cardwright.anki.package" in loaded
    assert HEAVY.isdisjoint(loaded)
