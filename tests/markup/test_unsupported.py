import pytest

from support.quiz import Printed


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("<template>x</template>", "`<template>` is not supported"),
        ('<iframe src="a.html"></iframe>', "`<iframe>` is not supported"),
        ("<math><mi>x</mi></math>", "`<math>` is not supported"),
        ('<svg width="3"><g>', "`<svg>` is never closed"),
        (r"\begin{itemize}\item a\end{itemize}", "LaTeX outside math"),
        (r"\textbf{bold}", "LaTeX outside math"),
        ("[latex]x[/latex]", "another tool's markup"),
        ("[a](https://example.org){.external}", "another tool's markup"),
        ("True.[^1]", "footnote"),
        ("![[Paper.pdf#page=2]]", "only the name of `Paper.pdf#page=2`"),
        ("```mermaid\ngraph TD\n```", "`mermaid` block is not drawn"),
    ],
)
def test_build_and_check_report_what_shows_as_source(write, cli, markup, words):
    write("decks/a.md", f"Q: a\nA: b\n{markup}")
    build, check = cli("build"), cli("check")
    assert (build.status, check.status) == (0, 1)
    for said in (build.err, check.out):
        (message,) = [line for line in said.splitlines() if "a.md:" in line]
        assert "a.md:3: " in message
        assert words in message


def test_a_quiz_reports_it_in_a_table_too(write, cli):
    write("decks/a.csv", "Front,Back\na,b\nc,\\textbf{d}")
    assert r"a.csv:3: warning: `\textbf` is LaTeX" in cli("quiz", "--format", "html").err


def test_text_that_only_looks_like_markup_passes(write, cli):
    sides = r"`\textbf{a}` $\mathbf{a}$ <stdio.h> List<Object> the <form> tag, C:\Users\me, [^0-9], f(x){y}"
    write("decks/a.md", f"\\textbf{{Outside}} any card.\n\nQ: a\nA: {sides}\n```python\nx\n```")
    assert cli("check")[:2] == (0, "")


def test_ankis_export_of_our_notes_prints_no_markup(study, collection, cli, tmp_path):
    problem = "Q: Twice @a?\nA: It is $@b$.\n```numbers\na ~ integers(1, 9)\nanswer b = 2 * a\n```"
    study("\n\n---\n\n".join([problem, "Q: Even?\n- [x] two\n- [ ] three", r"So $y={{c1::\frac{a}{b}}}$."]))
    collection.col.export_note_csv(
        out_path=str(tmp_path / "export.txt"),
        limit=None,
        with_html=True,
        with_tags=True,
        with_deck=True,
        with_notetype=True,
        with_guid=True,
    )
    run = cli("quiz", "export.txt", "--out", "paper")
    assert (run.status, "as typed" in run.err) == (0, False), run.err
    printed = Printed(tmp_path / "paper", None)
    text = printed.text() + printed.text("key.pdf")
    assert printed.text().count("Twice") == 1
    assert "three" in text
    assert not any(sign in text for sign in ("template", "<", "cw-", "&#", "::"))
