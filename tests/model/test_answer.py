from random import Random

from cardwright.model import Choice, ChoiceAnswer


def test_no_choice_passes_a_fixed_one():
    answer = ChoiceAnswer(tuple(Choice(text, False, fixed=text.isupper()) for text in "abXcdYZ"))
    orders = {"".join(choice.text for choice in answer.shuffled(Random(seed)).choices) for seed in range(40)}
    assert orders == {"abXcdYZ", "baXcdYZ", "abXdcYZ", "baXdcYZ"}
