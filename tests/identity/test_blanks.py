import pytest

from cardwright.identity.blanks import with_numbers
from cardwright.identity.entries import new_entry, reworded
from cardwright.identity.wording import Wording


def spelt(text):
    return text.replace("[", "{{c").replace(":", "::").replace("]", "}}")


@pytest.mark.parametrize(
    ("versions", "in_anki"),
    [
        (["[2:a] x [5:b]"], "[2:a] x [5:b]"),
        (["[0:a] x [1:b] y [0:c]"], "[2:a] x [1:b] y [3:c]"),
        (["a x [1:b] y [2:c]", "[1:a] x [2:b] y [3:c]"], "[3:a] x [1:b] y [2:c]"),
        (["[1:a] x [2:b] y [3:c]", "a x [1:b] y [2:c]"], "a x [2:b] y [3:c]"),
        (["[1:a] x [2:b]", "[2:a] x [1:b]"], "[1:a] x [2:b]"),
        (["[1:a] x [2:b] y c", "[1:a] x b y [2:c]"], "[1:a] x b y [3:c]"),
        (["[1:a] x [2:b]", "[1:a] x b", "[1:a] x [7:b]"], "[1:a] x [2:b]"),
        (["[1:a] x [2:wrong]", "[1:a] and then [2:right]"], "[1:a] and then [2:right]"),
        # Blanks that share a number are one card, and stay one.
        (["n [1:a] x [2:b] y [1:c]", "[1:n] [2:a] x [3:b] y [2:c]"], "[3:n] [1:a] x [2:b] y [1:c]"),
        (["[1:a] x [1:b] y [2:c]", "[1:a] x [3:b] y [2:c]"], "[1:a] x [3:b] y [2:c]"),
        (["[1:a] x [2:b] y [3:c]", "[1:a] x [1:b] y [2:c]"], "[1:a] x [1:b] y [3:c]"),
        (["[0:a] x [0:a] y [0:a]", "[0:a] x a y [0:a]"], "[1:a] x a y [3:a]"),
        (["[1,2:a] x [2:b]", "[1,2:a] x [2:b] y [0:c]"], "[1,2:a] x [2:b] y [3:c]"),
    ],
)
def test_a_number_stays_with_what_it_hides(versions, in_anki):
    first, *later = (Wording(spelt(text), "", "deck", "cards.md", cloze=True) for text in versions)
    entry = new_entry("id", first)
    for wording in later:
        entry = reworded(entry, wording)
    assert with_numbers(entry.wording.question, entry.blanks) == spelt(in_anki)
