import shutil
import socketserver
import threading
from pathlib import Path

import pytest

from cardwright import InputError
from support.quiz import picture

CARD = "Q: One?\nA: Yes.\n"


@pytest.fixture
def layout(write):
    write("cardwright.toml", "")
    return lambda text: write("templates/quiz.typ", text)


def test_a_project_can_override_a_layout(quiz, layout):
    layout('{% include "quiz-text.typ" %}\nOurs: #{{ versions[0].questions[0].text }} #eval("1 + 1")')
    assert quiz(CARD).text() == "Ours: One? 2"


@pytest.mark.parametrize(
    "text", ["{{ versions[0].questions[0].solution }}", '#read("../cardwright.toml")', "#("]
)
def test_a_faulty_layout_is_named(quiz, layout, text):
    layout(text)
    with pytest.raises(InputError, match=r"templates.quiz\.typ"):
        quiz(CARD)


@pytest.mark.parametrize(
    "text",
    [
        '#import "@preview/absent:0.1.0"',
        '#include "@pre" + "view/absent:0.1.0"',
        '#eval("imp" + "ort \\"\\u{40}preview/absent:0.1.0\\"")',
        '#import "@local/mine:0.1.0"',
    ],
)
def test_no_package_is_fetched_or_read(quiz, layout, write, tmp_path, monkeypatch, text):
    """A download would go to the user's proxy, which is this test's own socket."""
    package = "share/typst/packages/local/mine/0.1.0"
    write(f"{package}/typst.toml", '[package]\nname = "mine"\nversion = "0.1.0"\nentrypoint = "lib.typ"\n')
    write(f"{package}/lib.typ", "")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    layout(text)
    callers = []
    with socketserver.TCPServer(("127.0.0.1", 0), lambda *request: callers.append(request)) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        for name in ("https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{proxy.server_address[1]}")
        with pytest.raises(InputError, match="imports a package, and none is fetched"):
            quiz(CARD)
        proxy.shutdown()
    assert callers == []


@pytest.mark.parametrize("format", ["pdf", "cards", "html"])
def test_layouts_copied_from_the_first_release_still_work(quiz, write, product, tmp_path, format):
    write("cardwright.toml", "")
    write("decks/a.png", picture((9, 9)))
    shutil.copytree(Path(__file__).with_name("layouts-0.1"), tmp_path / "templates")
    notes = (
        "## 1. Topic\n\nQ: Open $x^2$ ![](a.png) [sound:a.mp3]?\nA: Reply.\n\nThe {{c1::moon}} shines.\n\n"
        "Q: Pick.\n- [x] this\n- [x] these\n- [ ] that\n\n"
    )
    write("decks/a.mp3", b"sound")
    printed = quiz(notes + product + product.replace("mistake", "# "), format=format, instructions="Go.")
    name = {"pdf": "key.pdf", "cards": "cards.pdf"}.get(format)
    text = printed.text(name) if name else (printed.folder / "quiz.html").read_text(encoding="utf-8")
    assert all(words in text for words in ("Reply.", "moon", "these", "Times tables give"))


def test_layouts_from_the_first_release_keep_a_whole_key_and_get_no_seed(quiz, write, product, tmp_path):
    write("cardwright.toml", "")
    write("class.csv", "name\n" + "".join(f"Pupil {n}\n" for n in range(11)))
    shutil.copytree(Path(__file__).with_name("layouts-0.1"), tmp_path / "templates")
    printed = quiz(
        product + "".join(f"\nQ: Why {n}?\nA: So.\n" for n in range(4)), seed="quokka", roster="class.csv"
    )
    assert "quokka" not in printed.text()
    assert printed.text("key.pdf").partition("Answers at a glance")[2].count("Times tables give") == 11
    assert ["`student`" in found.message for found in printed.result.warnings] == [True]
