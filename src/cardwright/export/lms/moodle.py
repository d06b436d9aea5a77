"""moodle.xml: a question bank with a category for each card, which holds its variants."""

import re
from base64 import b64encode
from collections.abc import Iterator

from cardwright.exam.record import Exam
from cardwright.export.lms.boxes import Box, Number, Pick, Words
from cardwright.export.lms.gaps import gap, literally, percent, weights
from cardwright.export.lms.items import Field, Item, Pool, advice_on, block, filled, fingerprint, pools_of
from cardwright.export.lms.text import SiteHtml, xml
from cardwright.export.rendering import Exported
from cardwright.markup.placeholders import escape
from cardwright.markup.svg import without_plots
from cardwright.model import excerpt
from cardwright.model.box import counted_points, letter

_FILES = "@@PLUGINFILE@@"
_PICTURE = re.compile(rf'<img src="{_FILES}/([^"]+)"[^>]*>')
_BOX = "_" * 12  # Moodle puts a lone input here.
_LISTED_WEIGHTS = {0, *(1 / count for count in range(1, 11))}
"""Outside a gap, any other weight of a choice would make Moodle refuse the file."""


def moodle_xml(exam: Exam) -> Exported:
    site = SiteHtml("Moodle", _FILES)
    text = "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', "<quiz>", *_Bank(exam).of(site), "</quiz>\n"])
    return Exported({"moodle.xml": text.encode()}, site.warnings())


class _Bank:
    def __init__(self, exam: Exam) -> None:
        self._exam = exam
        self._title = f"{excerpt(exam.heading.title)} ({fingerprint(exam)})"

    def of(self, site: SiteHtml) -> Iterator[str]:
        """Moodle sorts categories by name, so each name starts with its number."""
        pools, sections = pools_of(self._exam, site), self._exam.sections
        yield from self._instructions([], site.instructions(self._exam.heading))
        section, path = None, []
        for number, pool in enumerate(pools, 1):
            if sections and section != pool.question.section:
                section = pool.question.section
                part = sections[section]
                path = [f"{section + 1:0{len(str(len(sections)))}} {excerpt(part.title)}"]
                title = f"<h4>{escape(part.title)}</h4>" if part.title else ""
                yield from self._instructions(path, title + site.instructions(part))
            words = re.findall(r"(?<![\\{\w])[^\W\d_]+", without_plots(pool.question.text)[:400])
            name = f"{number:0{len(str(len(pools)))}} {excerpt(pool.origin.pin or ' '.join(words), 40)}"
            yield self._category([*path, f"{name} ({counted_points(pool.question.points)})"])
            for variant, item in enumerate(pool.items, 1):
                yield self._question(
                    f"{name}, variant {variant}" if len(pool.items) > 1 else name, item, pool
                )

    def _category(self, path: list[str]) -> str:
        names = " / ".join(escape(name).replace("/", "//") for name in [self._title, *path])
        text = f"<text>$course$/top/ {xml(names)}</text>"
        return f'<question type="category"><category>{text}</category></question>'

    def _instructions(self, path: list[str], html: str) -> Iterator[str]:
        if html:
            yield self._category(path)
            yield self._element("description", "Instructions", html, 0, "")

    def _question(self, name: str, item: Item, pool: Pool) -> str:
        points, boxes = pool.question.points, [box for field in item.fields for box in field.inputs.boxes]
        more = self._html("generalfeedback", item.solution)
        by_hand = [field for field in item.fields if not field.inputs.boxes]
        pool.losses.extend(loss for field in by_hand or item.fields for loss in field.inputs.losses)
        if by_hand:
            # An essay cannot stand in a gap, so the whole question becomes one.
            pool.losses.extend(["the other parts are in that essay too"] * bool(boxes))
            text = item.stem + "".join(
                field.prompt + field.line("") + _listed(field) for field in item.fields
            )
            more += "<responsefieldlines>5</responsefieldlines>" + self._html("graderinfo", item.key())
            return self._element("essay", name, text, points, more)
        if len(boxes) > 1 or (isinstance(boxes[0], Pick) and not _has_listed_weights(boxes[0])):
            return self._element("cloze", name, _with_gaps(item, pool), points, more)
        field, box = item.fields[0], boxes[0]
        line = field.line("" if isinstance(box, Pick) else filled(field.inputs.layout, [_BOX]))
        kind, answers = self._answers(box)
        return self._element(kind, name, item.stem + line + advice_on([field]), points, more + answers)

    def _answers(self, box: Box) -> tuple[str, str]:
        """The first match counts, so the right answers go first."""
        if isinstance(box, Number):
            ranges = [
                *((each, 1, "") for each in box.ranges),
                *((each, 0, why) for each, why in box.mistakes),
            ]
            return "numerical", "".join(
                self._answer(f"{each.middle:g}", weight, why, f"<tolerance>{each.tolerance:g}</tolerance>")
                for each, weight, why in ranges
            )
        if isinstance(box, Words):
            texts = [
                *((each, 1, "") for each in box.spellings),
                *((each, 0, why) for each, why in box.mistakes),
            ]
            answers = (self._answer(literally(words), weight, why) for words, weight, why in texts)
            return "shortanswer", "<usecase>0</usecase>" + "".join(answers)
        return "multichoice", (
            f"<single>{str(not box.several).lower()}</single>"
            f"<shuffleanswers>{box.shuffles:d}</shuffleanswers><answernumbering>none</answernumbering>"
            + "".join(self._answer(x.html, x.weight, x.why, self._files(x.html)) for x in box.shown())
        )

    def _answer(self, text: str, weight: float, why: str, more: str = "") -> str:
        more += self._html("feedback", why)
        return f'<answer fraction="{percent(weight)}" format="html"><text>{xml(text)}</text>{more}</answer>'

    def _element(self, kind: str, name: str, html: str, points: float, more: str) -> str:
        return (
            f'<question type="{kind}"><name><text>{xml(escape(name))}</text></name>'
            f"{self._html('questiontext', html)}<defaultgrade>{points:g}</defaultgrade>{more}</question>"
        )

    def _html(self, tag: str, html: str) -> str:
        return f'<{tag} format="html"><text>{xml(html)}</text>{self._files(html)}</{tag}>'

    def _files(self, html: str) -> str:
        files = {name: b64encode(self._exam.media[name]).decode() for name in _PICTURE.findall(html)}
        return "".join(f'<file name="{x}" path="/" encoding="base64">{files[x]}</file>' for x in files)


def _has_listed_weights(pick: Pick) -> bool:
    return all(abs(option.weight) in _LISTED_WEIGHTS for option in pick.options)


def _with_gaps(item: Item, pool: Pool) -> str:
    text, points, marks = item.stem, pool.question.points, 0
    for field, weight in zip(item.fields, weights(item.fields, points), strict=True):
        marks += weight * len(field.inputs.boxes)
        text += field.prompt
        match field.inputs.boxes:
            case [Pick() as pick]:
                text += field.line("")
                # Moodle keeps no files for the texts in a gap.
                if any(_PICTURE.search(option.html) for option in pick.options):
                    text += pick.as_list()
                    options = (each._replace(html=letter(at)) for at, each in enumerate(pick.options))
                    pick = pick._replace(options=tuple(options), shuffles=False, names_letters=False)
                text += block(_without_pictures(gap(pick, weight), pool))
            case boxes:
                gaps = (_without_pictures(gap(box, weight), pool) for box in boxes)
                text += field.line(filled(field.inputs.layout, gaps))
    if marks != points:
        pool.losses.append(f"the question bank counts {marks} marks for it, so set {points:g} in the quiz")
    return text + advice_on(item.fields)


def _without_pictures(text: str, pool: Pool) -> str:
    text, count = _PICTURE.subn("", text)
    pool.losses.extend(["the explanation of a mistake loses its picture"] * count)
    return text


def _listed(field: Field) -> str:
    """The field's choices, if it has any."""
    return "".join(box.as_list() for box in field.inputs.boxes if isinstance(box, Pick) and not box.in_line)
