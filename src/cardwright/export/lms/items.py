"""An exam as pools of questions whose texts are HTML, ready for either format."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cardwright.exam.record import Exam, Origin
from cardwright.export.lms.boxes import Boxes, Words, boxes_for
from cardwright.export.lms.text import CardHtml, SiteHtml
from cardwright.files import digest
from cardwright.markup.placeholders import GAP
from cardwright.model import ChoiceAnswer, Part
from cardwright.model.box import as_markdown, counted_points, hint, key_with_unit
from cardwright.model.question import AnswerForm, Question

_ONE_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*|-?[0-9]+")


class Field(NamedTuple):
    """One part of a question, or the whole of one that has no parts."""

    inputs: Boxes
    share: float = 1
    letter: str = ""
    prompt: str = ""
    label: str = ""
    after: str = ""
    """The unit, and the author's own tolerance."""
    key: str = ""
    mistakes: str = ""
    """All the known mistakes, for where they cannot be recognised."""

    def line(self, layout: str) -> str:
        """`layout` holds the boxes, which stand between the label and the unit."""
        label = f"{self.label}: " if self.label and layout else self.label
        letter = f"<b>({self.letter})</b> " if self.letter and not self.prompt else ""
        return block(f"{letter}{label}{layout} {self.after}".strip())


class Item(NamedTuple):
    """One variant. It is shown as its stem, and then as the prompt and the line of each field."""

    stem: str
    fields: tuple[Field, ...]
    solution: str

    def key(self) -> str:
        """All that someone who marks by hand needs."""
        keys = (field._replace(prompt="", after="").line(field.key) + field.mistakes for field in self.fields)
        return "".join(keys) + self.solution


class Pool(NamedTuple):
    """The variants of one card, of which each student gets one."""

    items: list[Item]
    question: Question
    """The first, which has the points and the section of all."""
    origin: Origin
    losses: list[str]
    """What the LMS cannot hold, or marks in another way. A format adds those of the boxes that it uses."""


def pools_of(exam: Exam, site: SiteHtml) -> list[Pool]:
    return [_pool(questions, exam.origins[questions[0].card_id], site) for questions in exam.pools()]


def fingerprint(exam: Exam) -> str:
    """Unlike the exam's code it changes with a correction, so old and new variants never share a pool."""
    return digest(exam.to_json(), 3)


def block(html: str) -> str:
    return html and f'<div style="margin:0.6em 0">{html}</div>'


def advice_on(fields: Iterable[Field]) -> str:
    advice = " ".join(dict.fromkeys(field.inputs.advice for field in fields if field.inputs.advice))
    return advice and block(f"<small>{advice}</small>")


def filled(layout: str, boxes: Iterable[str]) -> str:
    first, *rest = layout.split(GAP)
    return first + "".join(box + after for box, after in zip(boxes, rest, strict=True))


def _pool(questions: list[Question], origin: Origin, site: SiteHtml) -> Pool:
    html = site.of_card(origin)
    stems = [html(_stem(question), GAP) for question in questions]  # First, as they may define macros.
    columns = zip(*(question.parts for question in questions), strict=True)
    inputs = [boxes_for([part.answer for part in column], html.inline) for column in columns]
    items = []
    for at, (question, stem) in enumerate(zip(questions, stems, strict=True)):
        if question.form is AnswerForm.CLOZE:
            items.append(_cloze(question, stem, html))
        else:
            fields = tuple(_fields(question, [column[at] for column in inputs], html))
            items.append(Item(block(stem), fields or (Field(Boxes()),), block(html(question.solution))))
    return Pool(items, questions[0], origin, html.losses)


def _stem(question: Question) -> str:
    return question.stem if any(part.prompt for part in question.parts) else question.text


def _fields(question: Question, inputs: list[Boxes], html: CardHtml) -> Iterator[Field]:
    for part, boxes, letter, share in zip(
        question.parts, inputs, question.letters(), question.shares(), strict=True
    ):
        is_picked = isinstance(part.answer, ChoiceAnswer)
        mistakes = () if isinstance(part.answer, ChoiceAnswer) else part.answer.mistakes
        if part.follow_on and boxes.boxes:
            boxes = boxes._replace(losses=(*boxes.losses, "there are no follow-on marks"))
        points = f" ({counted_points(question.points * share)})" * (question.has_own_points and share < 1)
        yield Field(
            boxes,
            share,
            letter,
            block(part.prompt and html(f"**({letter})**{points} {part.prompt}")),
            html.inline(question.label(part)) + ("" if part.prompt else points),
            html.inline(_after_the_box(part, boxes)),
            html.inline(_right_choices(part) if is_picked else key_with_unit(part)),
            "".join(
                block(f"If you got {html.inline(x.answer.text)}: {html.inline(x.why)}") for x in mistakes
            ),
        )


def _right_choices(part: Part) -> str:
    return "; ".join(choice.text for choice in part.choices if choice.correct) or "None of these"


def _after_the_box(part: Part, inputs: Boxes) -> str:
    """Of the usual hint, boxes need only the tolerance, since they show the form of the answer."""
    words = "" if part.choices else hint(part)
    if inputs.boxes:
        words = "".join(re.findall(r"within [0-9].*", words))
    if part.choices or not inputs.boxes:
        words = ", ".join(filter(None, [part.unit and f"in {as_markdown(part.unit)}", words]))
        return words and f"({words})"
    return f"{as_markdown(part.unit)} {words and f'({words})'}".strip()


def _cloze(question: Question, text: str, html: CardHtml) -> Item:
    """Only single words are matched, as a phrase or a formula has too many right forms."""
    solution = block(html(question.filled)) + block(html(question.solution))
    hidden = [words.strip() for words in question.hidden]
    if text.count(GAP) != len(hidden) or not all(map(_ONE_WORD.fullmatch, hidden)):
        return Item(block(text.replace(GAP, "________")), (Field(Boxes()),), solution)
    losses = ("a blank takes only the word that it hides, and no synonym",)
    return Item("", (Field(Boxes(tuple(Words((word,)) for word in hidden), text, losses=losses)),), solution)
