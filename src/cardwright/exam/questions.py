"""The ways in which a card can be asked."""

import random
import re
from collections.abc import Sequence

from msgspec.structs import replace

from cardwright.exam.options import Options
from cardwright.markup.choices import choice_answer
from cardwright.markup.cloze import Blank, find_blanks, gap_in_formula, hidden_text, marked, rewrite_blanks
from cardwright.markup.parts import in_parts
from cardwright.markup.placeholders import GAP
from cardwright.markup.spans import mask, splice
from cardwright.model import Card, ChoiceAnswer, Kind, Part, Variant
from cardwright.model.box import described
from cardwright.model.question import AnswerForm, Question

FORM_SAMPLE = 12
"""So many variants decide whether a problem has choices. More versions must not change the earlier ones."""

_ENOUGH_CHOICES = 3
_ASKS = re.compile(r"[?\uff1f\u061f]\W*\Z")
_FOLD = re.compile(r"(?is)<details\b(?:(?!<details\b).)*?</details>")


def questions_from(
    card: Card, variants: Sequence[Variant], options: Options, seed: str, sample: Sequence[Variant] = ()
) -> list[Question]:
    """One for each variant of a problem, or for each number of a cloze. `sample` decides a problem's form."""
    questions = _ways_to_ask(card, variants, options, seed, sample[:FORM_SAMPLE])
    return [
        replace(question, points=options.points_for(card.kind, question.worth))
        for question in (questions if options.format == "html" else map(_for_paper, questions))
    ]


def every_way_to_ask(card: Card, variants: Sequence[Variant], like: str = "") -> list[Question]:
    """On paper, whatever the options were. A problem keeps all the choices that it has.

    A two-way card is tried with the instruction that starts the text `like`, and with none.
    """
    texts = [(_with_labels(each), each.answer) for each in variants] or [(card.question, card.answer)]
    if card.kind is Kind.CLOZE or (variants and find_blanks(card.question)):
        questions = [
            question
            for options in (Options(blanks="one"), Options(blanks="all"))
            for text, extra in texts
            for question in _clozes(card, text, extra, options)
        ]
    elif variants:
        questions = [_problem(card, each, {part.name: 0 for part in each.parts}) for each in variants]
    else:
        sides = (card, card.with_sides_swapped()) if card.kind is Kind.TWO_WAY else (card,)
        ways = [Options(two_way_prompt=prompt) for prompt in ("", like.partition("\n\n")[0])]
        questions = [_ways_to_ask(side, (), options, "", ())[0] for side in sides for options in ways]
    return list(map(_for_paper, questions))


def _for_paper(question: Question) -> Question:
    parts = tuple(replace(part, prompt=_without_folds(part.prompt)) for part in question.parts)
    return replace(
        question, text=_without_folds(question.text), stem=_without_folds(question.stem), parts=parts
    )


def _without_folds(text: str) -> str:
    """Paper cannot keep a `<details>` hint folded."""
    while "<" in text and (folds := list(_FOLD.finditer(mask(text)))):
        text = splice(text, ((*fold.span(), "") for fold in folds))
    return text


def _ways_to_ask(
    card: Card, variants: Sequence[Variant], options: Options, seed: str, sample: Sequence[Variant]
) -> list[Question]:
    if card.kind is Kind.CLOZE:
        return _clozes(card, card.question, card.answer, options)
    if card.kind is Kind.CHOICE:
        part = Part("", "", choice_answer(card))
        return [Question(card.id, AnswerForm.CHOICE, card.question, card.answer, (part,))]
    if card.kind is not Kind.PROBLEM:
        is_bare = card.kind is Kind.TWO_WAY and options.format != "cards" and not _ASKS.search(card.question)
        text = f"{options.two_way_prompt}\n\n{card.question}".lstrip("\n") if is_bare else card.question
        return [Question(card.id, AnswerForm.OPEN, text, card.answer)]
    if find_blanks(card.question):
        return [pick(_clozes(card, _with_labels(each), each.answer, options), seed) for each in variants]
    needed = _choices_needed(sample, options)
    return [
        _problem(card, variant, needed)
        for variant in variants
        if all(len(part.choices) >= needed.get(part.name, 0) for part in variant.parts)
    ]


def _with_labels(variant: Variant) -> str:
    """A blank has no box, so what would stand beside one follows the text."""
    named = len(variant.parts) > 1
    labels = [
        described(part, part.label if named or part.own_label else "")
        for part in variant.parts
        if part.own_label or described(part, "")
    ]
    return f"{variant.question}\n\n{'; '.join(labels)}" if labels else variant.question


def pick(questions: Sequence[Question], seed: str) -> Question:
    return questions[int(random.Random(seed).random() * len(questions))]


def _choices_needed(sample: Sequence[Variant], options: Options) -> dict[str, int]:
    """For each part that is asked as multiple choice, how many choices a variant must have to be used."""
    fewest = {
        parts[0].name: min(len(part.choices) for part in parts)
        for parts in zip(*(variant.parts for variant in sample), strict=True)
    }
    if options.problems == "choice":
        return {name: 1 for name, count in fewest.items() if count}
    suits = options.problems == "auto" and options.format != "cards" and len(fewest) == 1
    return {name: _ENOUGH_CHOICES for name, count in fewest.items() if suits and count >= _ENOUGH_CHOICES}


def _problem(card: Card, variant: Variant, with_choices: dict[str, int]) -> Question:
    stem, parts = in_parts(variant)
    parts = tuple(part if part.name in with_choices else part.without_choices() for part in parts)
    form = AnswerForm.CHOICE if all(part.choices for part in parts) else AnswerForm.NUMBER
    question = Question(card.id, form if parts else AnswerForm.OPEN, variant.question, variant.answer, parts)
    return question if stem == variant.question else replace(question, stem=stem)


def _clozes(card: Card, text: str, extra: str, options: Options) -> list[Question]:
    """As in Anki, each number is a question: with every blank open, often nothing is left to go by.

    They come in the order of the text, since the numbers of automatic blanks depend on earlier builds.
    """
    numbers = blank_numbers(text)
    groups = [set(numbers)] if options.blanks == "all" else [{number} for number in numbers]
    return [_cloze(card, text, extra, group) for group in groups]


def blank_numbers(text: str) -> list[int]:
    return list(dict.fromkeys(number for blank in find_blanks(text) for number in blank.numbers))


def _cloze(card: Card, text: str, extra: str, numbers: set[int]) -> Question:
    blanks = find_blanks(text)
    secrets = {blank.body(text) for blank in blanks if not numbers.isdisjoint(blank.numbers)}
    hidden, resume = [], 0
    for blank in blanks:
        if blank.start >= resume and blank.body(text) in secrets:
            hidden.append(hidden_text(blank, text))
            resume = blank.end

    def hide(blank: Blank, body: str, hint: str) -> str:
        if blank.body(text) not in secrets:
            return body
        if blank.in_formula:
            return gap_in_formula(blank, hint)
        return f"{GAP} <small>({hint})</small>" if hint else GAP

    def mark(blank: Blank, body: str, hint: str) -> str:
        return marked(blank, body) if blank.body(text) in secrets and "\n" not in body else body

    asked, filled = rewrite_blanks(text, hide), rewrite_blanks(text, mark)
    return Question(card.id, AnswerForm.CLOZE, asked, extra, hidden=tuple(hidden), filled=filled)


def with_shuffled_choices(question: Question, seed: str) -> Question:
    if not any(part.choices for part in question.parts):
        return question
    chance = random.Random(seed)
    parts = tuple(
        replace(part, answer=part.answer.shuffled(chance)) if isinstance(part.answer, ChoiceAnswer) else part
        for part in question.parts
    )
    return replace(question, parts=parts)
