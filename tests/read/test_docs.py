import re
from pathlib import Path

from cardwright import check
from cardwright.read.markers import AMBIGUOUS_SYNTAXES, DEFAULT_MARKERS

DOCS = Path(__file__).resolve().parents[2] / "docs"


def test_the_examples_are_sound(write):
    cards, settings = ((DOCS / name).read_text(encoding="utf-8") for name in ("cards.md", "settings.md"))
    write("cardwright.toml", re.search(r"(?s)```toml\n(.*?)```", settings)[1])
    for number, example in enumerate(re.findall(r"(?s)```markdown\n(.*?)```", cards)):
        write(f"decks/{number}.md", example)
    result = check()
    assert (result.faults, result.warnings) == ((), ())
    assert " ".join(card.syntax for card in result.cards) == (
        "callout qa cloze qa multiline list list question-list question-list heading heading"
    )
    assert [card.kind for card in result.cards].count("choice") == 2
    assert [card.answer.split("\n\n")[1:] for card in result.cards[3:5]] == [
        ["It must also span the space."],
        ["So it holds the zero vector."],
    ]
    assert all(f"`{name}`" in settings for name in (*DEFAULT_MARKERS, *AMBIGUOUS_SYNTAXES))
