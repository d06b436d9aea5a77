"""No formula runs code, covers its card or changes another card."""

import re
from pathlib import Path

import pytest

from cardwright.anki.fields import FieldWriter
from cardwright.markup import formula_safety
from cardwright.markup.errors import MarkupError
from cardwright.markup.mathjax import Drawing, Typesetter

ORDINARY = Path(__file__).with_name("formulas.txt").read_text(encoding="utf-8").splitlines()
LINK = r"\href{javascript:window.ran=1}{x}"
COVER = r"\style{position:fixed;top:0;left:0;width:100vw;height:100vh}{x}"
OVERLAPPING = [
    r"\rule{500em}{500em}",
    r"\smash{\rule[-9em]{9em}{11em}}",
    r"\llap{\color{white}\rule{11em}{1em}\rule{11em}{1em}}",
    r"\kern-9em\kern-9em\rule{9em}{1em}",
    r"\smash{\begin{matrix}" + r"\blacksquare\\" * 20 + r"\end{matrix}}",
    r"\!" * 200 + "xxxx",
]


@pytest.mark.parametrize(
    "tex",
    [
        LINK,
        COVER,
        r"\href{ JaVaScRiPt:x}{y}",
        r"\href{data:text/html,x}{y}",
        r"\mmlToken{mi}[href='javascript:x']{y}",
        r"\mmlToken{mi}[style='position:fixed']{y}",
        r"\mmlToken{mi}[mathsize='900em']{y}",
        r"\def\h{\href}\h{javascript:x}{y}",
        r"\let\h\href \h{javascript:x}{y}",
        r"\newenvironment{a}{}{}",
        r"\class{cw-key}{x}",
        r"\cssId{typeans}{x}",
        r"\bbox[position:fixed]{x}",
        r"\bbox[red,900px]{x}",
        r"\style{background:url(p.png)}{x}",
        r"\color{red;position:fixed}x",
        r"\unicode[a;position:fixed]{65}",
        r"\require{setoptions}",
        r"\ce{$\href{javascript:x}{y}$}",
        r"\text{$\href{javascript:x}{y}$}",
        r"\hspace{400in}x",
        r"\overbracket[900em]{x}",
        r"\skew{9000}\hat{x}",
        r"\begin{multline}\shoveleft[900vw]{x}\\z\end{multline}",
        *OVERLAPPING,
    ],
)
def test_an_unsafe_formula_is_refused(tex):
    with pytest.raises(MarkupError, match="in the formula"):
        FieldWriter("").block(f"$${tex}$$")


@pytest.mark.parametrize(
    "tex",
    [
        r"\href{https://example.org}{x}",
        r"\style{color:red}{x}",
        r"\bbox[yellow,5px,border:2px solid red]{x}",
        r"\require{cancel}\cancelto{0}{x}",
        r"\color[rgb]{0.1,0.2,0.3}x",
        r"\colorbox{yellow}{x} 5\ohm",
        r"\enclose{circle}{1}",
        r"\sum_{\mathclap{1\le i\le j\le n}} \smash{\int_0^1} \llap{-}1",
        r"a\hspace{8cm}b\rule{5cm}{0.4pt}",
        r"\smash{x}\tag{1}\label{a}",
        r"\begin{multline}\smash{a}\\b\end{multline}",
        r"\genfrac{(}{)}{0pt}{}{a}{b}\unicode{x222F}",
        r"\ce{2H2 + O2 ->[\Delta] 2H2O}",
    ],
)
def test_a_harmless_use_of_a_powerful_command_stays_as_written(tex):
    assert FieldWriter("").block(f"$${tex}$$") == f"<p>\\[{tex.replace('>', '&gt;')}\\]</p>"


def test_ordinary_formulas_do_not_start_mathjax(monkeypatch):
    monkeypatch.delattr(formula_safety, "_danger")
    for tex in [
        r"a\hspace{2cm}b\kern-2pt",
        r"x = 50 cm",
        r"\color{red}x\!\!y",
        r"a\\[1em]" * 9,
        *ORDINARY[:20],
    ]:
        assert "\\[" in FieldWriter("").block(f"$${tex}$$")


def test_a_quiz_draws_nothing_that_covers_other_text():
    typesetter = Typesetter(lambda text, bold, italic: len(text) / 2, {})
    for tex in OVERLAPPING:
        assert "could cover" in typesetter.draw([[(tex, False)]])[0][0]
    assert isinstance(typesetter.draw([[(r"\smash{\int}\rlap{xyz}", False)]])[0][0], Drawing)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"Q: a\nA: b\n${LINK}$", 3),
        ("$\\def\\h{\\href}$\n\nQ: a\nA: $\\h{javascript:x}{y}$", 4),
        ("Q: $\\def\\h{\\href}$ a\nA: $\\h{javascript:x}{y}$", 2),
        ("Q: $\\def\\h{\\href}$ a\n- [x] b\n- [ ] $\\h{javascript:x}{y}$", 3),
        (f"Q: a\n- [x] b\n- [ ] c\n  - ${LINK}$", 4),
        ("So\n$\\href{ {{c1::javascript:x::https://a}} }{y}$", 2),
        (f"So\n$y={{{{c1::x::{LINK}}}}}$", 2),
        ("Q: a\nA: $\\rule{@a em}{@a em}$\n```numbers\na ~ integers(500, 600)\nanswer b = a\n```", 2),
        (f"Q: a\nA: <b>${LINK}$</b>", 2),
    ],
)
def test_build_and_check_name_the_line(write, cli, text, line):
    write("decks/a.md", text)
    build, check = cli("build"), cli("check")
    assert (build.status, check.status) == (1, 1)
    assert f"a.md:{line}: error: in the formula" in build.err
    assert f"a.md:{line}: error: in the formula" in check.out
    assert not list(Path().glob("build/*.apkg"))


SMUGGLED = [
    f"&#92;({LINK}&#92;)",
    f"<b>&#92;[{COVER}&#92;]</b>",
    f"&#92;%%%%({LINK}&#92;)",
    f"\\\\![](a.mp3)({LINK}&#92;)",
    f"$x{{$ }} {LINK} &#92;)",
    f"$x\\)\\(y$ {LINK} &#92;)",
    f"![](<&#92;({LINK}&#92;).png>)",
    f"`\\(` {LINK} `\\)`",
    f"`\\({LINK}\\)`",
    "$\\def\\frac#1#2{7}$",
]
MADE_BY_MATHJAX = """[...document.querySelectorAll('#qa mjx-container *')]
  .filter((node) => node.matches('[href]') || getComputedStyle(node).position === 'fixed').length"""


def test_text_outside_formulas_never_becomes_one_in_ankis_reviewer(study, collection, reviewer):
    cards = [
        f"Q: {at}. {text}\nA: {text}\n\n---\n\n{{{{c1::{at}}}}} {text}" for at, text in enumerate(SMUGGLED)
    ]
    study("\n\n---\n\n".join([*cards, "Q: Last $\\frac{1}{2}$\nA: b"]))
    assert len(collection.cards()) == 2 * len(SMUGGLED) + 1
    for card in collection.cards():
        for show in (reviewer.front, reviewer.back):
            show(card)
            assert reviewer.page.evaluate(MADE_BY_MATHJAX) == 0, card.note().fields
    assert reviewer.page.locator("mjx-mfrac").count() == 1


def test_ankis_reviewer_would_obey_an_unjudged_formula(study, collection, reviewer):
    study("Q: a\nA: b")
    (note,) = collection.notes()
    note.fields[0] = f"\\({LINK} {COVER}\\)"
    collection.col.update_note(note)
    reviewer.front(collection.cards()[0])
    assert reviewer.page.evaluate(MADE_BY_MATHJAX) >= 2


def test_a_practice_page_neither_links_nor_covers(write, cli):
    write("decks/a.md", f"Q: $\\let\\h\\href \\h{{javascript:window.ran=1}}{{x}}$ ${COVER}$\nA: b")
    assert cli("quiz", "--format", "html").status == 0
    page = re.sub('aria-label="[^"]*"', "", Path("build/quiz.html").read_text(encoding="utf-8"))
    assert "window.ran" not in page
    assert "100vw" not in page
