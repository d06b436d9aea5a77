import pytest

PAIRS = [("Why?", "One."), ("How?", "Two."), ("When?", "Three.")]
ASKED, ANSWERED = "1. Why?\n2. How?\n3. When?\n", "1. One.\n2. Two.\n3. Three.\n"


@pytest.mark.parametrize(
    "text",
    [
        f"**Questions**\n\n{ASKED}\n**Answers**\n\n{ANSWERED}",
        f"Questions:\n{ASKED}Answers:\n{ANSWERED}",
        f"{ASKED}\n<details><summary>Answers</summary>\n\n{ANSWERED}</details>",
        f"{ASKED}\n> [!success]- Solutions\n> 1. One.\n> 2. Two.\n> 3. Three.",
        f'{ASKED}\n::: {{.callout-tip collapse="true"}}\n## Answers\n{ANSWERED}:::',
        f"## Quiz {{-}}\n{ASKED}\n## Exercises\n1. Who?\n2. What?\n3. Where?\n\n## Quiz answers\n{ANSWERED}",
        f"# Unit 1\n{ASKED}\n# Unit 2\n1. Who?\n2. What?\n3. Where?\n\n# Answers\n## Unit 1\n{ANSWERED}",
        f"{ASKED}\n{ANSWERED}",
        "Self-test\n- Why?\n- How?\n- When?\n- One.\n- Two.\n- Three.\n2 The next section\nProse.\n- Other.",
        "- Why? (A)\n- How? (A) - When? (B c)\n- One.\n- Two. - Three.",
    ],
)
def test_questions_meet_their_answers(sides, text):
    assert sides(text) == PAIRS


def test_a_label_after_each_question_becomes_its_tag(read):
    cards = read("- Why? (Sets)\n- Find $x$. (Linear maps)\n- How? (Sets)\n- a\n- b\n- c").cards
    assert [card.tags for card in cards] == [("Sets",), ("Linear-maps",), ("Sets",)]


@pytest.mark.parametrize(
    "text",
    [
        f"## Quiz\n{ASKED}\n## Answers\n1. One.\n2. Three.",
        f"## Quiz\n{ASKED}\n## Answers\n1. One.\n3. Three.\n4. Four.",
        f"## A\n{ASKED}\n## B\n{ASKED}\n## Answers\n{ANSWERED}",
        "- Why? (A)\n- How? (A)\n- When? (B)\n- One.\n- Three.",
        "- Why? (A)\n- How? (A)\n- When? (B)\n- One. - That is all.\n- Three.",
        "- Why? (A)\n- How? (A) - When? (B)\n- One.\n- Two. Three.",
        f"{ASKED}\n<details><summary>Answers</summary>\n\n1. One.\n2. Three.\n</details>",
    ],
)
def test_answers_are_never_shifted(read, text):
    cards, (diagnostic,) = read(text)
    assert cards == ()
    assert "questions" in diagnostic.message
