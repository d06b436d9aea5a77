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
        f"# Biology\n## Questions\n{ASKED}\n## Answers to the quiz\n{ANSWERED}",
        f"## Quiz A: cells\n{ASKED}\n## Answers to quiz A (no peeking)\n{ANSWERED}",
        f"## Kidney quiz\n{ASKED}\n## Teacher's answer key\n{ANSWERED}",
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
        f"## Quiz\n{ASKED}\n## Answers\n- One.\n- Three.",
        f"## Quiz\n{ASKED}4. Who?\n\n## Answers\n{ANSWERED}",
        *(
            f"## {title}\n{ASKED}\n## {key}\n{ANSWERED}"
            for title, key in [
                ("Quiz B", "Answers to Quiz A"),
                ("Quiz II", "Answers to quiz I"),
                ("Quiz two", "Answers to quiz one"),
                ("Exercises 1.2", "Solutions 2.1"),
                ("Quiz 2", "Answers to homework 2"),
                ("Kidney quiz", "Answers to heart quiz"),
                ("Kidney quiz", "Heart quiz answers"),
            ]
        ),
        f"## Quiz 2\n{ASKED}\n## Answers to quiz 1\n{ANSWERED}",
        f"## Quiz\n{ASKED}\n## Answers\n1. One.\n3. Three.\n4. Four.",
        f"## A\n{ASKED}\n## B\n{ASKED}\n## Answers\n{ANSWERED}",
        "- Why? (A)\n- How? (A)\n- When? (B)\n- One.\n- Three.",
        "- Why? (A)\n- How? (A)\n- When? (B)\n- One. - That is all.\n- Three.",
        "- Why? (A)\n- How? (A) - When? (B)\n- One.\n- Two. Three.",
        f"{ASKED}\n<details><summary>Answers</summary>\n\n- One.\n- Three.\n</details>",
    ],
)
def test_answers_are_never_shifted(read, text):
    cards, (diagnostic,), _ = read(text)
    assert cards == ()
    assert "questions" in diagnostic.message


@pytest.mark.parametrize("bullet", ["{}.", "-"])
@pytest.mark.parametrize("place", range(4))
def test_a_question_added_to_a_paired_list_spares_the_others(read, bullet, place):
    def sheet(questions):
        lists = (
            "".join(f"{bullet.format(at)} {text}\n" for at, text in enumerate(texts, 1))
            for texts in (questions, ["One.", "Two.", "Three."])
        )
        return "## Quiz\n{}## Answers\n{}".format(*lists)

    questions = ["Why?", "How?", "When?"]
    before = read(sheet(questions))
    questions.insert(place, "New?")
    after = read(sheet(questions), recorded=before.guesses)
    assert [(card.question, card.answer) for card in after.cards] == PAIRS
    assert [(found.location.line, "no answer" in found.message) for found in after.diagnostics] == [
        (place + 2, True)
    ]
    assert after.guesses == before.guesses


def test_a_gap_in_the_key_leaves_one_question_out(read):
    reading = read(f"## Quiz\n{ASKED}## Answers\n1. One.\n3. Three.")
    assert [(card.question, card.answer) for card in reading.cards] == PAIRS[::2]
    assert [found.location.line for found in reading.diagnostics] == [3]


@pytest.mark.parametrize(
    "text",
    [
        "## Quiz\n1. What is a cell?\n2. What is a gene?\n3. Define osmosis.\n4. Explain diffusion.",
        "1. What is a cell?\n2. What is a gene?\n3. Define osmosis.\n4. Explain diffusion.",
        "## Quiz\n- What is a cell?\n- What is a gene?\n- Osmosis in plants\n- Diffusion",
        "## Quiz\n1. What is a cell?\n2. Which gases?\n\nAnswer:\n- Oxygen\n- Argon",
    ],
)
def test_a_list_that_is_no_key_answers_no_other_question(read, text):
    assert not any("cell" in card.question or "gene" in card.question for card in read(text).cards)
