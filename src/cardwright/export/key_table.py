"""The values for the key that one marks from. It renders the answers alone, which keeps it quick."""

from collections.abc import Sequence

from cardwright.exam.record import Exam, Markable, Version
from cardwright.export.layout_values import LayoutValues, accepted, is_brief, whose
from cardwright.export.rendering import Renderer
from cardwright.model import ArrayAnswer
from cardwright.model.box import as_markdown, hint, key_with_unit, numbers_in, right_letters, shape


def key_table(exam: Exam, versions: Sequence[Version], renderer: Renderer) -> LayoutValues:
    """An answer that is too long for its cell is a note, which all the versions that have it share."""
    markables = [version.markables() for version in versions]
    texts = {
        (each.question.card_id, text): None for row in markables for each in row for text in _texts(each)
    }
    rendered = renderer.render([(exam.origins[card], [text]) for card, text in texts])
    shown = {key: found[key[1]] for key, found in zip(texts, rendered, strict=True)}
    notes: dict[tuple[str, str], int] = {}

    def cell(each: Markable) -> LayoutValues:
        name, answer, allowed = ((each.question.card_id, text) for text in _texts(each))
        is_long = not (each.part or is_brief(answer[1]))
        return {
            "label": each.label,
            "name": shown[name],
            "answer": "" if is_long else shown[answer],
            "note": notes.setdefault(answer, len(notes) + 1) if is_long else 0,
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
        "notes": [shown[key] for key in notes],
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
