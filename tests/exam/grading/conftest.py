import pytest

from support.grading import sit  # noqa: F401


@pytest.fixture(autouse=True)
def without_pages(monkeypatch):
    """The pages take most of the time, and have tests of their own."""
    for name in ("summary_page", "doubts_page", "feedback_pages"):
        monkeypatch.setattr(f"cardwright.actions.grade.{name}", lambda *_: b"")
