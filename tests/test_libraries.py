"""On a computer without QuickJS and Typst, decks are built and other commands say what to install."""

import pytest

from cardwright import InputError, build, check, libraries, make_quiz


@pytest.fixture(autouse=True)
def missing(monkeypatch):
    monkeypatch.setattr(libraries, "find_spec", lambda module: None)
    libraries.why_missing.cache_clear()
    yield
    libraries.why_missing.cache_clear()


def test_a_deck_is_built_and_a_check_says_what_it_needs(write):
    write("decks/a.md", "Q: What is $\\frac{4}{2}$?\nA: $2$\n")
    assert build().packages[0].notes == 1
    write("decks/a.md", "Q: What is $\\frac{6}{2}$?\nA: $3$\n")
    assert build().packages[0].notes == 1
    (fault,) = check().faults
    assert "pip install quickjs-ng" in fault.message


def test_a_formula_that_must_be_judged_is_refused(write):
    write("decks/a.md", "Q: Boxed?\nA: $\\bbox[3px,tan]{q}$\n")
    with pytest.raises(InputError, match=r"a\.md:2: .*pip install quickjs-ng"):
        build()


def test_a_quiz_says_what_it_needs(write):
    write("decks/a.md", "Q: Lead?\nA: Pb\n")
    with pytest.raises(InputError, match="pip install typst"):
        make_quiz()
