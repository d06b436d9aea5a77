"""Choice questions as people write them. Each sheet has two, and the right options are 2 and 3."""

import pytest

from cardwright import Kind

STEMS = ("Which is even?", "The odd one is")
SHEETS = [
    "{0}\nA. 1\nB. 2\nANSWER: B\n\n{1}\nA. 3\nB. 4\nANSWER: A",
    "{0}\n\nA) 1\n\nB) 2\n\nAnswer: B\n\n{1}\n\nA) 3\n\nB) 4\n\nAnswer: A",
    "1. {0}\na) 1\n*b) 2\n\n2. {1}\n*a) 3\nb) 4",
    "1. {0}\n   - [ ] 1\n   - [x] 2\n2. {1}\n   - [x] 3\n   - [ ] 4",
    "### 1. {0}\n- A) 1\n- B) 2 ✅\n### 2. {1}\n- A) 3 ✅\n- B) 4",
    "**Q1.** {0}\na. 1\n**b. 2**\n\n**Q2.** {1}\n**a. 3**\nb. 4",
    "Q: {0}\n(a) 1\n(b) 2\nA: (b) 2\n\nQ: {1}\n(a) 3\n(b) 4\nA: a",
    "## Quiz\n1. {0}\na) 1\nb) 2\n2. {1}\na) 3\nb) 4\n## Answers\n1. b\n2. a",
    "1. {0}\na) 1\nb) 2\n2. {1}\na) 3\nb) 4\n\nAnswer key: 1-b, 2-a",
    "1. {0}\na) 1\nb) 2\n2. {1}\na) 3\nb) 4\n## Key\n| Q | Answer |\n|-|-|\n| 1 | B |\n| 2 | A |",
    "## Question 1\n{0}\n\nA. 1\nB. 2\n<details><summary>Answer</summary>B</details>\n\n"
    "## Question 2\n{1}\n\nA. 3\nB. 4\n<details><summary>Answer</summary>\n\n**Answer:** A\n</details>",
    "1. {0}\nA、1\nB、2\n答案：B\n2. {1}\nA、3\nB、4\n答案：A",
]


def summary(card):
    return card.kind, card.question, card.answer, [(choice.text, choice.correct) for choice in card.choices]


@pytest.mark.parametrize("sheet", SHEETS)
def test_every_spelling_gives_the_same_choice_cards(read, sheet):
    reading = read(sheet.format(*STEMS))
    assert reading.diagnostics == ()
    assert list(map(summary, reading.cards)) == [
        (Kind.CHOICE, STEMS[0], "", [("1", False), ("2", True)]),
        (Kind.CHOICE, STEMS[1], "", [("3", True), ("4", False)]),
    ]
