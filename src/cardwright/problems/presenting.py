"""Makes what a learner meets out of a worked variant: its wording, its parts and the stated precision."""

import math
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from cardwright.markup.cloze import Blank, find_blanks, rewrite_blanks
from cardwright.model import Part, Variant
from cardwright.model.answer import ChoiceAnswer, FollowOn
from cardwright.problems.answer_format import AnswerFormat, to_digits
from cardwright.problems.answers import make_answer
from cardwright.problems.api import Generator, Mistake
from cardwright.problems.composite import Complex, Expression
from cardwright.problems.errors import ProblemError, Undefined
from cardwright.problems.placeholders import placeholders_in, without_markup
from cardwright.problems.plots.blocks import Plotter
from cardwright.problems.printing import DEFAULT_DIGITS, EXACTLY, print_value
from cardwright.problems.randomness import Random
from cardwright.problems.sampling import Worked
from cardwright.problems.values import Exact, Phrase, kind_of, native, nested
from cardwright.problems.wording import TextFiller


class Presenter:
    """Presents one variant."""

    def __init__(self, worked: Worked, formats: Sequence[AnswerFormat], generator: Generator) -> None:
        self._worked, self._generator = worked, generator
        self._formats = {f.answer.name: f.including(worked.values[f.answer.name]) for f in formats}
        self.wording = TextFiller(worked, self._formats, generator)
        self._plotter = Plotter(worked.values)

    def variant(self, question: str, solution: str, mistakes: list[Mistake], random: Random) -> Variant:
        given, values = self._worked.given, self._worked.values
        parts = tuple(self._part(answer_format, mistakes, random) for answer_format in self._formats.values())
        filled = self._plotter.fill(self._with_hints(question), self.wording.question)
        if sentence := question and self._precision_sentence(parts, question):
            filled += f"\n\n{sentence}"
        return Variant(
            {name: self._for_json(value) for name, value in given.items()},
            {name: self._for_json(values[name], form) for name, form in self._formats.items()},
            self._worked.verified,
            parts,
            filled,
            self._plotter.fill(solution, self.wording.solution),
            sentence,
        )

    def with_choices(self, variant: Variant, written: ChoiceAnswer) -> Variant:
        """Adds the card's own list of choices, as a first part."""
        values, choices = self._worked.values, []
        for choice in written.choices:
            correct = values[choice.condition] if choice.condition else choice.correct
            if not isinstance(correct, bool):
                raise ProblemError(
                    f"a choice needs a condition, but `{choice.condition}` is {kind_of(correct)}"
                )
            text = self._plotter.fill(choice.text, self.wording.question)
            why = self.wording.solution(choice.why)
            choices.append(replace(choice, text=text, why=why, correct=correct, condition=""))
        if len({choice.text for choice in choices}) < len(choices):
            raise Undefined("two choices read the same")
        part = Part("choices", "choices", replace(written, choices=tuple(choices)))
        decided = {each.condition: values[each.condition] for each in written.choices if each.condition}
        return variant._replace(parts=(part, *variant.parts), answers={**variant.answers, **decided})

    def _for_json(self, value: Exact, answer_format: AnswerFormat | None = None) -> Any:
        if isinstance(value, str | Phrase):
            return self.wording.printed(value, EXACTLY).plain
        if answer_format and answer_format.answer.symbols and not isinstance(value, bool):
            return nested(value, lambda cell: print_value(cell, answer_format.precision).plain)
        return value if isinstance(value, bool) else nested(value, _json_number)

    def _part(self, answer_format: AnswerFormat, mistakes: list[Mistake], random: Random) -> Part:
        asked, values = answer_format.answer, self._worked.values
        name, names = asked.name, list(self._formats)
        own_mistakes = [mistake for mistake in mistakes if mistake.answer == name]
        before = self._generator.unsimplified(name, values)
        answer = make_answer(values[name], own_mistakes, answer_format, self.wording, random, before)
        is_unique = [other.answer.stand_in for other in self._formats.values()].count(asked.stand_in) == 1
        stand_in = asked.stand_in if is_unique else ""
        label = self.wording.question(asked.label) or stand_in or name.replace("_", " ")
        follow_on = None
        if terms := self._generator.follow_on(name, names[: names.index(name)], values):
            follow_on = FollowOn(terms, answer_format.precision.digits or 0)
        unit = asked.unit and without_markup(self.wording.question(asked.unit))
        return Part(name, label, answer, answer_format.own_label, unit, asked.points, follow_on)

    def _instructions(self, text: str) -> set[str]:
        """The instructions of the answers that this text shows."""
        names = {placeholder.subject for placeholder in placeholders_in(text)}
        return {self._formats[name].instruction for name in names & self._formats.keys()}

    def _with_hints(self, question: str) -> str:
        """A cloze's cards each hide other answers, so precisions that differ are stated in the blanks."""

        def hinted(blank: Blank, body: str, hint: str) -> str:
            hint = "; ".join(filter(None, [hint, *sorted(self._instructions(body))]))
            return f"{question[blank.start : blank.body_start]}{body}{'::' * bool(hint)}{hint}}}}}"

        return rewrite_blanks(question, hinted) if len(self._instructions(question)) > 1 else question

    def _precision_sentence(self, parts: Sequence[Part], question: str) -> str:
        """Such as "Answer to 2 decimal places."; empty if no answer needs it."""
        if find_blanks(question) and (hidden := self._instructions(question)):
            return f"Answer {min(hidden)}." if len(hidden) == 1 and all(hidden) else ""
        wanted: dict[str, list[str]] = {}
        short = 0  # These answers need no instruction, and the default one does not change them.
        for part in parts:
            answer_format = self._formats[part.name]
            if answer_format.instruction:
                wanted.setdefault(answer_format.instruction, []).append(f"“{part.label}”")
            else:
                short += not answer_format.many_digits
        if not wanted:
            return ""
        (instruction, labels), *others = wanted.items()
        if not others and len(labels) + short * (instruction == to_digits(DEFAULT_DIGITS)) == len(parts):
            return f"Answer {instruction}."
        clauses = [f"{', '.join(labels)} {instruction}" for instruction, labels in wanted.items()]
        return f"Give {'; '.join(clauses)}."


def _json_number(number: Exact) -> Any:
    """JSON has no infinity. A complex number is its real and imaginary parts."""
    if isinstance(number, Complex):
        return list(map(_json_number, number.parts))
    if isinstance(number, Expression):
        return print_value(number, EXACTLY).plain
    found = native(number)
    return str(found) if isinstance(found, float) and math.isinf(found) else found
