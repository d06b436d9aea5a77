"""A card knows its own lines."""


def test_a_card_holds_its_source_text(read):
    _, card = read("Q: One?\r\nA: 1\r\n\r\nQ: Two?\r\nA: First\r\n\r\n$x$ later\r\n\r\n# End\r\n").cards
    assert card.written == "Q: Two?\nA: First\n\n$x$ later"
    assert (card.location.line, card.end_line) == (4, 7)
    assert card.locate("absent", "$x$", "First").line == 7
    assert card.locate("One?") == card.location


def test_an_answer_in_a_key_is_located_there(read):
    _, card = read("1. One?\n2. Two?\n\n## Answers\n\n1. Eins\n2. Zwei\n").cards
    assert (card.locate("Two").line, card.locate("Zwei").line) == (2, 7)
