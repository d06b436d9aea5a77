"""From the marks in a field to its response. Whatever is open to two readings is a doubt."""

from collections.abc import Sequence
from itertools import combinations

from cardwright.exam.grading.sheets import DoubtKind, Response, Unsure, as_points
from cardwright.exam.scanning.fields import ALL, HALF, NONE, Bubble, FieldKind, read_grid
from cardwright.exam.scanning.layout import Field
from cardwright.exam.scanning.marks import Mark

_MOST_WEIGHED = 4
_DOUBTS = {
    Mark.HIDDEN: (DoubtKind.UNREADABLE_ANSWER, "A bubble is covered, or is not where it should be."),
    Mark.CROSSED_OUT: (DoubtKind.CROSSED_OUT, "A mark seems to be crossed out."),
    Mark.PARTIAL: (DoubtKind.FAINT, "A bubble is ticked, crossed, circled or only partly filled."),
    Mark.FAINT: (DoubtKind.FAINT, "A mark is faint. It may have been erased."),
}
_ERASED = DoubtKind.ERASED, "A faint mark stands beside a dark one. It may have been erased."
_DOUBLE = DoubtKind.DOUBLE, "More than one bubble is filled where only one can count."
_NO_NUMBER = DoubtKind.UNREADABLE_ANSWER, "The filled bubbles do not spell a number."
_TOO_MANY_POINTS = DoubtKind.UNREADABLE_ANSWER, "The filled bubbles add up to more than the full points."
_ALL_TICKED = DoubtKind.DOUBLE, "Every bubble is ticked or crossed. A cross may stand for “no”."
_PERHAPS_LOST = (
    DoubtKind.NO_MARK,
    "This scan may have lost a faint mark. Look at the paper, or scan it in grey.",
)
_NOT_BUBBLED = DoubtKind.UNREADABLE_ANSWER, "A box is written in, but no bubble below it is filled."


def response(
    field: Field, marks: Sequence[Mark], written: Sequence[bool] = (), may_lose: bool = False
) -> Response:
    """A doubt is given without its crop.

    `written` says which boxes of a grid hold a character, and `may_lose` that a mark may not show at all.
    """
    pairs = zip(field.shape.bubbles, marks, strict=True)
    marked: dict[Bubble, Mark] = {each: mark for each, mark in pairs if mark is not Mark.EMPTY}
    filled = [each for each, mark in marked.items() if mark.counts]
    unbubbled = [at for at, box in enumerate(written) if box and all(each.group != at for each in marked)]
    text, unclear = _text(field, filled), [mark for mark in _DOUBTS if mark in marked.values()]
    if unclear == [Mark.FAINT] and filled and _is_double(field, list(marked)):
        kind, message = _ERASED
    elif unclear:
        kind, message = _DOUBTS[unclear[0]]
    elif _is_double(field, filled):
        kind, message = _DOUBLE
    elif field.several and marks.count(Mark.TICKED) == sum(
        each.value != NONE for each in field.shape.bubbles
    ):
        kind, message = _ALL_TICKED
    elif unbubbled:
        kind, message = _NOT_BUBBLED
    elif may_lose and not marked and field.shape.kind is not FieldKind.POINTS:
        kind, message = _PERHAPS_LOST
    elif text is None:
        kind, message = _NO_NUMBER if field.shape.kind is FieldKind.NUMBER else _TOO_MANY_POINTS
    else:
        return Response(text)
    seen = [f"{_name(field, each)} {mark}" for each, mark in marked.items()]
    seen += [f"column {at + 1} only written" for at in unbubbled]
    return Response(unsure=Unsure(kind, message, ", ".join(seen), _candidates(field, marked)))


def _name(field: Field, bubble: Bubble) -> str:
    return bubble.value + (f" in column {bubble.group + 1}" if field.shape.kind is FieldKind.NUMBER else "")


def _is_double(field: Field, bubbles: Sequence[Bubble]) -> bool:
    if any(each.value in (NONE, ALL) for each in bubbles):
        return len(bubbles) > 1
    return not field.several and len({each.group for each in bubbles}) < len(bubbles)


def _text(field: Field, bubbles: Sequence[Bubble]) -> str | None:
    """None if these bubbles make no response."""
    values = [each.value for each in bubbles]
    if _is_double(field, bubbles):
        return None
    if field.shape.kind is FieldKind.NUMBER:
        columns = {each.group: each.value for each in bubbles}
        return read_grid([columns.get(at, " ") for at in range(len(field.shape.boxes))])
    if field.shape.kind is FieldKind.POINTS and values:
        full = field.markable.points
        points = sum(full if value == ALL else 0.5 if value == HALF else int(value) for value in values)
        return as_points(points) if points < full + 1e-9 else None
    return " ".join(values)


def _candidates(field: Field, marked: dict[Bubble, Mark]) -> tuple[str, ...]:
    """The responses that are left when some of the marks in question do not count."""
    in_question = [
        bubble
        for bubble, mark in marked.items()
        if not mark.counts or any(_is_double(field, [bubble, other]) for other in marked if other != bubble)
    ]
    if len(in_question) > _MOST_WEIGHED:
        return ()
    in_question.sort(key=lambda bubble: marked[bubble].counts)
    texts = (
        _text(field, [each for each in marked if each not in dropped])
        for count in range(len(in_question) + 1)
        for dropped in combinations(in_question, count)
    )
    return tuple(dict.fromkeys(filter(None, texts)))
