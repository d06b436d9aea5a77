import os
import shutil
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings
from jinja2.sandbox import ImmutableSandboxedEnvironment

from cardwright.cli import main

REPOSITORY = Path(__file__).resolve().parents[1]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(scope="session", autouse=True)
def layouts_compiled_once():
    """Most tests build a fresh project, and compiling the same layouts for each took a fifth of the build."""
    compile_layout, compiled = ImmutableSandboxedEnvironment.compile, {}

    def compile_once(environment, *layout):
        key = (environment.lexer, environment.finalize, *layout)
        if key not in compiled:
            compiled[key] = compile_layout(environment, *layout)
        return compiled[key]

    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(ImmutableSandboxedEnvironment, "compile", compile_once)
        yield


@pytest.fixture(scope="session")
def shared():
    """Other people's notes, which are read where they lie."""
    folder = REPOSITORY.parent / "shared"
    if not folder.is_dir():
        pytest.skip("there is no ../shared folder")
    return folder


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes text or bytes into a fresh working folder."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def small_course(write):
    """The bundled course in `decks`, with few variants of each problem so that it builds quickly."""
    shutil.copytree(REPOSITORY / "decks", "decks", ignore=shutil.ignore_patterns(".*"))
    write("decks/cardwright.toml", "variants = 3\n")


@pytest.fixture
def no_survey(monkeypatch):
    """Only the variants asked for are drawn, and not the dozen that show what range an answer has."""
    monkeypatch.setattr("cardwright.problems.cards._SURVEYED", 1)


@pytest.fixture
def cli(capsys):
    def cli(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Run(status, *capsys.readouterr())

    return cli


@pytest.fixture
def collection(tmp_path_factory):
    from support.anki import Learner

    learner = Learner(tmp_path_factory.mktemp("anki"))
    yield learner
    learner.col.close()


def pytest_addoption(parser):
    parser.addoption("--webkit", action="store_true", help="run the browser tests in WebKitGTK")


@pytest.fixture(scope="session")
def browser(request):
    return request.getfixturevalue("webkit" if request.config.getoption("webkit") else "chromium")


@pytest.fixture(scope="session")
def webkit():
    from support.webkit import WebKit

    with closing(WebKit()) as webkit:
        yield webkit


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


def _as_long_as_a_tab(fixture_name, config):
    """WebKit has one window, which no fixture may keep to itself."""
    return "function" if config.getoption("webkit") else "session"


@pytest.fixture(scope=_as_long_as_a_tab)
def open_reviewer(browser):
    """Loading it takes longer than most tests, and Anki too keeps one page for all cards."""
    from support.reviewer import Reviewer

    with browser.new_context(viewport={"width": 390, "height": 700}) as context:
        yield Reviewer(context)


@pytest.fixture
def reviewer(open_reviewer, collection):
    open_reviewer.begin_afresh(collection.col.media.dir())
    yield open_reviewer
    assert open_reviewer.errors == []


@pytest.fixture
def study(write, cli, collection):
    """Writes notes, builds them and imports the result; gives what the build printed."""

    def study(text=None, *options, name="decks/cards.md"):
        if text is not None:
            write(name, text)
        run = cli("build", "--out", "build/all.apkg", *options)
        assert run.status == 0, run.err
        collection.import_package("build/all.apkg")
        return run

    return study
