"""The choices of a problem, where `- [@ok]` is right when `ok` holds."""

import re

from cardwright.markup.spans import mask
from cardwright.model import Choice
from cardwright.read.options import find_options

_BOX = r"(?m)^[ \t]*+(?:[-*+]|\w\w?[.)])[ \t]++\[(?:[ xX]|@(?P<name>\w++)|@\{(?P<formula>[^{}\n]++)\})\][ \t]"


def lift_conditions(question: str) -> tuple[str, tuple[Choice, ...]]:
    """The question without its choices; or as it is, if none of them has a condition."""
    boxes = list(re.finditer(_BOX, mask(question)))
    conditions = {box.start(): (box["name"] or box["formula"] or "").strip() for box in boxes}
    ticked = question
    for box in boxes:  # Spaces take up the rest of a condition's room, so that nothing moves.
        if conditions[box.start()]:
            start = box.start() + box[0].index("[")
            ticked = ticked[:start] + "[ ]".ljust(box.end() - start) + ticked[box.end() :]
    for run in find_options(ticked):
        own = [condition for at, condition in conditions.items() if run.start <= at < run.end]
        if any(own) and len(own) == len(run.options):
            choices = (
                Choice(option.text, "box" in option.marks, option.why, condition=condition)
                for option, condition in zip(run.options, own, strict=True)
            )
            return f"{question[: run.start]}{question[run.end :].lstrip()}".strip(), tuple(choices)
    return question, ()
