from pathlib import Path

import pytest

from cardwright import InputError, build, check
from cardwright.markup.mathjax import Engine

CARDS = r"""$$\newcommand{\half}{\frac12}$$

Q: What is a photon's energy?
A: It is
$E = h\nu$, not $\half h$.

Q: Which is a unit?
- [x] The joule
  - It is $\mathrm{N\,m}$.
- [ ] The photon

The area is $\pi {{c1::r^2}}$.

Q: Double $@n$.
A: $2 \cdot @n = @twice$
```numbers
n ~ integers(1, 999)
answer twice = 2 * n
check twice == n + n
```
"""
MANY = "".join(f"Q: What is term {n} of the series?\nA: $a_{{{n}}}$\n\n" for n in range(120))


def warnings(**options):
    return [str(found) for found in build(**options).warnings]


def is_due():
    return any("`cardwright check` is due" in found for found in warnings())


@pytest.fixture
def built(write):
    write("decks/cardwright.toml", "variants = 3\n")
    write("decks/a.md", CARDS)
    assert warnings() == []


@pytest.fixture
def stop_mathjax(monkeypatch):
    return lambda: monkeypatch.setattr(Engine, "run", None)


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        (r"h\nu", r"\frac{h{\nu}", 5),
        (r"\frac12", r"\frak12\oops", 5),
        (r"\newcommand{\half}", r"\newcommand{\third}", 5),
        (r"\mathrm", r"\mathrn", 9),
        ("r^2", "r^2^3", 12),
        (r"\cdot", r"\cdott", 15),
    ],
)
def test_an_edit_that_breaks_a_formula_is_refused(built, write, old, new, line):
    written = {path: path.read_bytes() for path in map(Path, ["decks/cardwright.lock", "build/a.apkg"])}
    write("decks/a.md", CARDS.replace(old, new))
    for _ in range(2):
        with pytest.raises(InputError, match=f"a.md:{line}: error: in the formula"):
            build()
    assert written == {path: path.read_bytes() for path in written}


@pytest.mark.parametrize(
    ("old", "new"), [(r"`$\frac{h$`", r"$\frac{h$"), ("$x$&$y$", "x$&$y"), (r"$\def\e{x}$ $\e$", r"$\e$")]
)
def test_so_is_one_that_breaks_a_formula_without_touching_its_text(write, old, new):
    write("decks/a.md", f"Q: Energy?\nA: So {old}\n")
    assert warnings() == []
    write("decks/a.md", f"Q: Energy?\nA: So {new}\n")
    with pytest.raises(InputError, match=r"a\.md:2: error: in the formula"):
        build()


def test_other_edits_do_not_start_mathjax(built, write, stop_mathjax):
    stop_mathjax()
    edited = CARDS.replace("It is\n", "Planck says\n").replace("a unit", "a unit of work")
    write("decks/a.md", edited.replace("area", "disc's area").replace("999", "99"))
    assert len(build().changes) == 4
    Path("decks/a.md").rename("decks/b.md")
    assert warnings() == []


def test_a_first_build_goes_on_and_warns_until_the_formula_is_mended(write, monkeypatch):
    write("decks/a.md", "Q: Energy?\nA: $\\frac{h{\\nu}$\n")
    assert "a.md:2: warning: in the formula" in warnings()[0]
    with monkeypatch.context() as patch:
        patch.setattr(Engine, "run", None)
        write("decks/a.md", "\nQ: Energy?\nA: $\\frac{h{\\nu}$\n")
        assert "a.md:3: warning: in the formula" in warnings()[0]
    write("decks/a.md", "Q: Energy?\nA: $h\\nu$\n")
    assert warnings() == warnings() == []


def test_a_formula_that_was_built_before_the_record_began_stops_nothing(write):
    write("decks/a.md", CARDS.replace(r"h\nu", r"h\nuu").partition("Q: Double")[0])
    build()
    Path("decks/.cardwright/cardwright.lock.formulas").unlink()
    write("decks/a.md", Path("decks/a.md").read_text().replace("It is\n", "Planck says\n"))
    assert len(build().changes) == 1


def test_too_many_are_left_for_check_until_it_has_seen_them_all(write, monkeypatch):
    write("decks/a.md", MANY)
    write("decks/b.md", "Q: Energy?\nA: $h\\nu$\n")
    write("decks/c.md", "Q: Who was Planck?\nA: A physicist.\n")
    with monkeypatch.context() as patch:
        patch.setattr(Engine, "run", None)
        assert is_due()
        write("decks/a.md", MANY.replace("What is term 7", "Give term 7"))
        assert is_due()
    write("decks/b.md", "Q: Energy?\nA: $h\\nuu$\n")
    with pytest.raises(InputError, match=r"b\.md:2"):
        build()
    write("decks/b.md", "Q: Energy?\nA: $h\\nu$\n")
    check("decks/a.md")
    assert is_due()
    check("decks/b.md")
    assert warnings() == []


def test_a_build_does_not_repeat_a_check_that_came_before_it(built, write, stop_mathjax):
    write("decks/many.md", MANY)
    assert check().faults == ()
    stop_mathjax()
    assert warnings() == []


def test_a_first_build_does_not_ask_for_the_check_that_came_before_it(write, stop_mathjax):
    write("decks/a.md", "Q: Energy?\nA: $h\\nu$\n")
    assert check().faults == ()
    assert [path.name for path in Path("decks").iterdir()] == ["a.md"]
    write("decks/many.md", MANY)
    assert check().faults == ()
    stop_mathjax()
    assert warnings() == []


def test_what_check_has_found_broken_is_still_refused(built, write):
    write("decks/many.md", MANY.replace("a_{7}", "a_{7"))
    assert len(check().faults) == 1
    with pytest.raises(InputError, match=r"many\.md:23"):
        build()


def test_a_dry_run_checks_and_records_nothing(built, write):
    write("decks/many.md", MANY)
    assert "is due" in warnings(dry_run=True)[0]
    Path("decks/many.md").unlink()
    Path("decks/.cardwright/cardwright.lock.formulas").write_text("damaged")
    assert warnings() == []
