"""The values for the key that one marks from. It renders the answers alone, which keeps it quick."""

from collections.abc import Mapping, Sequence
from itertools import count

from cardwright.exam.record import Exam, Markable, Version
from cardwright.export.layout_values import LayoutValues, accepted, is_brief, whose
from cardwright.export.rendering import Renderer
from cardwright.model import ArrayAnswer
from cardwright.model.box import as_markdown, hint, key_with_unit, numbers_in, right_letters, shape

Notes = Mapping[tuple[str, str], int]
"""For a card's id and its answer, the number of the note that gives it."""


def notes_of(exam: Exam) -> Notes:
    """An answer that is too long for its cell is a note, which all the versions that have it share."""
    whole = (each for version in exam.versions for each in version.markables() if not each.part)
    answers = dict.fromkeys((each.question.card_id, _texts(each)[1]) for each in whole)
    return dict(zip((key for key in answers if not is_brief(key[1])), count(1)))


def key_table(exam: Exam, versions: Sequence[Version], notes: Notes, renderer: Renderer) -> LayoutValues:
    markables = [version.markables() for version in versions]
    texts = {
        (each.question.card_id, text): None for row in markables for each in row for text in _texts(each)
    }
    rendered = renderer.render([(exam.origins[card], [text]) for card, text in texts])
    shown = {key: found[key[1]] for key, found in zip(texts, rendered, strict=True)}

    def cell(each: Markable) -> LayoutValues:
        name, answer, allowed = ((each.question.card_id, text) for text in _texts(each))
        return {
            "label": each.label,
            "name": shown[name],
            "answer": "" if answer in notes else shown[answer],
            "note": notes.get(answer, 0),
            "accepted": shown[allowed],
            "follows": bool(each.part and each.part.follow_on and not each.part.choices),
            "points": each.points,
        }

    tables = [
        whose(version) | {"answers": list(map(cell, row))}
        for version, row in zip(versions, markables, strict=True)
    ]
    return {
        "versions": tables,
        "notes": [{"number": number, "text": shown[key]} for key, number in notes.items() if key in shown],
        "is_first": versions[0] is exam.versions[0],
    }


def _texts(each: Markable) -> tuple[str, str, str]:
    """As Markdown: the part's name, its answer, and what else is right."""
    question, part = each.question, each.part
    if not part:
        return "", "; ".join(question.hidden) or question.solution, ""
    name = question.label(part)
    if part.choices:
        return name, right_letters(part), ""
    answer, written = key_with_unit(part), part.written
    if shape(part) == "vector":  # A column would make its whole row of the table tall.
        answer = as_markdown(f"{part.plain} {part.unit}".strip())
    has_latitude = isinstance(written, ArrayAnswer) and (written.up_to_scale or written.any_order)
    has_latitude |= any(number.leeway for number in numbers_in(written))
    return name, answer, f"accept {accepted(part)}" if accepted(part) else hint(part) * has_latitude
