"""A placeholder with no `numbers` block is reported, and other at signs are not."""

import pytest

from cardwright.read.placeholders import unfilled_placeholder


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("What is @{2*a}?", "@{2*a}"),
        ("What is $2\\cdot @a$?", "@a"),
        ("Twice @a?\n```number\na ~ integers(1, 9)\n```", "@a"),
        ("It is @z.\n```\nanswer z = 2\n```", "@z"),
        ("Write to me@example.org, or to @someone.", ""),
        ("What do `@{a+b}`, HEAD@{1} and @{upstream} mean?", ""),
        ("What is $\\text{recall}@k$, or $P@k$?", ""),
        ("$\\begin{array}{@{}c@{\\quad}c} a & b \\end{array}$", ""),
        ("What does @cache do?\n```python\n@cache\ndef f(): ...\n```", ""),
    ],
)
def test_only_a_sure_placeholder_is_found(text, found):
    assert unfilled_placeholder(text) == found


def test_check_reports_it(write, cli):
    write("decks/a.md", "Q: Twice @a?\nA: @z\n```number\na ~ integers(1, 9)\nanswer z = 2 * a\n```\n")
    run = cli("check")
    assert "a.md:1: error: `@a` stays as typed" in run.out
