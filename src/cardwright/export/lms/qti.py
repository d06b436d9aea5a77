"""qti.zip: a Canvas quiz, with a group of variants for each thing that is asked."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardwright.exam.record import Exam
from cardwright.export.lms.boxes import Box, Boxes, Number, Pick, Words
from cardwright.export.lms.items import Field, Item, Pool, advice_on, block, filled, fingerprint, pools_of
from cardwright.export.lms.qti_items import QtiItem, metadata
from cardwright.export.lms.text import SiteHtml, xml
from cardwright.export.rendering import Exported
from cardwright.markup.placeholders import GAP, escape
from cardwright.model.box import letter

_FILES = "%24IMS-CC-FILEBASE%24/images"
_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_MOST_SPLIT_ENTRIES = 4
_CLASSIC_PLACES = 4


class _Asked(NamedTuple):
    """What one Canvas question asks of a variant: a part, or one entry of it."""

    item: Item
    field: Field
    entry: str = ""


def qti_zip(exam: Exam) -> Exported:
    site = SiteHtml("Canvas", _FILES)
    pools, ident = pools_of(exam, site), f"cardwright_{fingerprint(exam)}"
    quiz = (
        '<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">'
        f'<assessment ident="{ident}" title="{xml(exam.heading.title)}">{metadata(cc_maxattempts="1")}'
        f'<section ident="root_section">\n{"".join(_contents(exam, pools, ident, site))}</section>'
        "</assessment></questestinterop>"
    )
    documents = {
        "imsmanifest.xml": _manifest(exam, ident),
        f"{ident}/{ident}.xml": quiz,
        f"{ident}/assessment_meta.xml": _settings(exam, pools, ident, site.instructions(exam.heading)),
    }
    files = {name: (_DECLARATION + text).encode() for name, text in documents.items()}
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as package:
        for name, content in (files | {f"images/{name}": each for name, each in exam.media.items()}).items():
            # A `ZipInfo` has a fixed date, so the same exam gives the same bytes.
            package.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return Exported({"qti.zip": data.getvalue()}, site.warnings())


def _manifest(exam: Exam, ident: str) -> str:
    settings = f"{ident}/assessment_meta.xml"
    pictures = "".join(
        f'<resource identifier="{ident}_picture{at}" type="webcontent" href="images/{name}">'
        f'<file href="images/{name}"/></resource>'
        for at, name in enumerate(exam.media)
    )
    return (
        f'<manifest identifier="{ident}_manifest" xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">'
        "<metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>"
        "<organizations/><resources>"
        f'<resource identifier="{ident}" type="imsqti_xmlv1p2"><file href="{ident}/{ident}.xml"/>'
        f'<dependency identifierref="{ident}_meta"/></resource><resource identifier="{ident}_meta" '
        f'type="associatedcontent/imscc_xmlv1p1/learning-application-resource" href="{settings}">'
        f'<file href="{settings}"/></resource>{pictures}</resources></manifest>'
    )


def _settings(exam: Exam, pools: list[Pool], ident: str, description: str) -> str:
    """Canvas shuffles the choices of all questions or of none. The quiz arrives unpublished."""
    boxes = (box for pool in pools for item in pool.items for x in item.fields for box in x.inputs.boxes)
    shuffles = all(box.shuffles for box in boxes if isinstance(box, Pick))
    return (
        f'<quiz xmlns="http://canvas.instructure.com/xsd/cccv1p0" identifier="{ident}">'
        f"<title>{xml(exam.heading.title)}</title><description>{xml(description)}</description>"
        f"<shuffle_answers>{str(shuffles).lower()}</shuffle_answers><quiz_type>assignment</quiz_type>"
        f"<points_possible>{sum(pool.question.points for pool in pools):g}</points_possible>"
        "<allowed_attempts>1</allowed_attempts><available>false</available></quiz>"
    )


def _contents(exam: Exam, pools: list[Pool], ident: str, site: SiteHtml) -> Iterator[str]:
    section = None
    for number, pool in enumerate(pools, 1):
        if exam.sections and section != pool.question.section:
            section = pool.question.section
            part = exam.sections[section]
            title = part.title and f"<h4>{escape(part.title)}</h4>"
            if html := title + site.instructions(part):
                yield QtiItem(f"{ident}_{number}", part.title or "Instructions", 0, html).text_only()
        groups = [group for at in range(len(pool.items[0].fields)) for group in _groups(pool, at)]
        if len(groups) > 1:
            pool.losses.append(f"it is asked as {len(groups)} questions, which each draw their own variant")
        for at, group in enumerate(groups, 1):
            own, points = f"{ident}_{number}_{at}", pool.question.points * group[0].field.share
            title = f"Question {number}" + f".{at}" * (len(groups) > 1)
            items = "".join(_item(f"{own}_{n}", title, points, each, pool) for n, each in enumerate(group, 1))
            if len(group) > 1:
                items = (
                    f'<section ident="{own}" title="{title}"><selection_ordering><selection>'
                    f"<selection_number>1</selection_number><selection_extension><points_per_item>{points:g}"
                    f"</points_per_item></selection_extension></selection></selection_ordering>\n{items}</section>"
                )
            yield items


def _groups(pool: Pool, at: int) -> Iterator[list[_Asked]]:
    """A question holds one number, and several blanks are matched as text, with no tolerance."""
    asked = [_Asked(item, item.fields[at]) for item in pool.items]
    rows = [each.field.inputs.boxes for each in asked]
    boxes = [box for row in rows for box in row]
    if any(isinstance(box, Pick) and box.several for box in boxes):
        yield _all_that_apply(asked, pool)
    elif max(map(len, rows)) < 2:
        yield asked
    elif all(map(_spellings, boxes)):
        yield [_as_text(each) for each in asked] if isinstance(boxes[0], Number) else asked
    elif len(rows[0]) <= _MOST_SPLIT_ENTRIES and all(isinstance(box, Number) for box in boxes):
        for entry, name in enumerate(asked[0].field.inputs.names):
            yield [_entry(each, row[entry], name) for each, row in zip(asked, rows, strict=True)]
    else:
        pool.losses.append("an interval with brackets, or many rounded entries, must be marked by hand")
        yield [each._replace(field=each.field._replace(inputs=Boxes())) for each in asked]


def _as_text(asked: _Asked) -> _Asked:
    inputs = asked.field.inputs
    advice = f"{inputs.advice} Use the shortest form: 3, not 3.0."
    inputs = inputs._replace(advice=advice, losses=(*inputs.losses, "entries are matched as text"))
    return asked._replace(field=asked.field._replace(inputs=inputs))


def _entry(asked: _Asked, box: Box, name: str) -> _Asked:
    field, inputs = asked.field, asked.field.inputs._replace(boxes=(box,), layout=GAP)
    return _Asked(
        asked.item, field._replace(inputs=inputs, share=field.share / len(field.inputs.boxes)), name
    )


def _all_that_apply(asked: list[_Asked], pool: Pool) -> list[_Asked]:
    """In Canvas a wrong tick costs what a right one earns, so ticking everything pays if most are right."""
    picks = [box for each in asked for box in each.field.inputs.boxes if isinstance(box, Pick)]
    margins = [
        sum(1 if option.weight > 0 else -1 for option in pick.options) + pick.has_none for pick in picks
    ]
    if max(margins) <= 0:
        pool.losses.extend(["a wrong tick costs as much as a right one earns"] * any(margins))
        return asked
    pool.losses.append("ticking everything would pay, so the letters are typed, and all must be right")
    return [
        each._replace(field=_typed_letters(each.field, pick)) for each, pick in zip(asked, picks, strict=True)
    ]


def _typed_letters(field: Field, pick: Pick) -> Field:
    right = [letter(at) for at, option in enumerate(pick.options) if option.weight > 0]
    spellings = tuple(dict.fromkeys(between.join(right) for between in (", ", ",", " ", "")))
    advice = "Type the letters of all that apply, in alphabetical order, such as X, Y."
    whys = (block(f"{letter(at)}: {option.why}") for at, option in enumerate(pick.options) if option.why)
    inputs = field.inputs._replace(boxes=(Words(spellings),), advice=advice)
    return field._replace(inputs=inputs, after=field.after + pick.as_list(), mistakes="".join(whys))


def _item(ident: str, title: str, points: float, asked: _Asked, pool: Pool) -> str:
    item, field, boxes = asked.item, asked.field, asked.field.inputs.boxes
    pool.losses.extend(field.inputs.losses)
    has_blanks = field.inputs.layout != GAP and all(map(_spellings, boxes))
    names = [f"cw_blank_{at + 1}" for at in range(len(boxes))]
    line = field.line(filled(field.inputs.layout, (f"[{name}]" for name in names)) if has_blanks else "")
    text = item.stem + "".join(each.prompt for each in item.fields) + _task(asked) + line + advice_on([field])
    written = QtiItem(ident, title, points, text)
    if not boxes:
        written.explain(item.key(), "")
        return written.essay()
    written.explain(item.solution, field.mistakes)
    if has_blanks:
        return written.blanks([(name, _spellings(box)) for name, box in zip(names, boxes, strict=True)])
    if isinstance(box := boxes[0], Number):
        if abs(round(box.ranges[0].middle, _CLASSIC_PLACES) - box.ranges[0].middle) > box.ranges[0].tolerance:
            pool.losses.append("Classic Quizzes may round a typed number to 4 places, which is too few here")
        return written.numerical(box)
    return written.choice(box) if isinstance(box, Pick) else written.short_answer(box.spellings)


def _spellings(box: Box) -> Sequence[str]:
    return () if isinstance(box, Pick) else box.spellings


def _task(asked: _Asked) -> str:
    """Every part shows the whole question, since the next part may come with other numbers."""
    field = asked.field
    part = f"part ({field.letter})" if field.prompt else "this part" * (len(asked.item.fields) > 1)
    what = " of ".join(filter(None, [asked.entry, part]))
    return what and block(f"<b>Here, give only {what}.</b>")
