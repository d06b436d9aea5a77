"""Reads scans and photos of answer sheets."""

import io
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from PIL import Image, ImageOps

from cardwright.exam.grading.sheets import DoubtKind, Response, Sheet, Unsure
from cardwright.exam.record import Exam
from cardwright.exam.scanning.codes import LAYOUT, PageCode, exam_number
from cardwright.exam.scanning.corners import ENOUGH_CORNERS, MARGIN, Frame, find_frames
from cardwright.exam.scanning.fields import FIELD_WIDTH, FieldKind
from cardwright.exam.scanning.ink import SCALE, Centres, have_rings, ink_of, onto_rings
from cardwright.exam.scanning.layout import CORNERS, Field, Page, SheetLayout
from cardwright.exam.scanning.marks import Mark, are_written_in, judge
from cardwright.exam.scanning.responses import response
from cardwright.exam.scanning.scans import Scan, ScanError, open_scan
from cardwright.files import digest, shown
from cardwright.model import Location, Progress, error, no_progress, raise_on_error
from cardwright.workers import in_parallel

_MOST_HIDDEN = 2
_FEW_UNCLEAR = 4
_THUMBNAIL = 700
_CROP_MARGIN = 4
_AGAIN = "Scan it again, flat, sharp and with all four corners showing."


def read_scans(exam: Exam, paths: Sequence[Path], progress: Progress = no_progress) -> list[Sheet]:
    """A sheet for each page that they show. A file that cannot be opened is an error before any is read."""
    scans, diagnostics = [], []
    for path in paths:
        try:
            scans.append(open_scan(path))
        except ScanError as failure:
            diagnostics.append(error(Location(shown(path)), f"cannot read this scan: {failure}"))
    raise_on_error(diagnostics)
    jobs = [(scan, index) for scan in scans for index in range(scan.pages)]
    sheets = []
    progress("Reading pages", 0, len(jobs))
    for done, found in enumerate(in_parallel(partial(_read_picture, SheetLayout(exam)), jobs), 1):
        sheets += found
        progress("Reading pages", done, len(jobs))
    answered = {sheet.version for sheet in sheets if _shows_an_answer(sheet)}
    return [sheet if sheet.version in answered else _taken_as_blank(sheet) for sheet in sheets]


def _shows_an_answer(sheet: Sheet) -> bool:
    own = (each for label, each in sheet.responses.items() if label not in sheet.by_hand)
    return any(each.unsure.kind is not DoubtKind.NO_MARK if each.unsure else each.text for each in own)


def _taken_as_blank(sheet: Sheet) -> Sheet:
    """With no answer on any of a student's pages, there is no reason to think that one was lost."""
    responses = {
        label: each if label in sheet.by_hand else Response() for label, each in sheet.responses.items()
    }
    return replace(sheet, responses=responses)


def _read_picture(layout: SheetLayout, job: tuple[Scan, int]) -> list[Sheet]:
    scan, index = job
    sheet = Sheet(shown(scan.path), index + 1)
    try:
        picture, is_black_and_white = scan.picture(index)
        if scan.pages > 1 and _is_blank(picture):
            return []
        frames = find_frames(picture)
        if not frames or len(frames[0].corners) < ENOUGH_CORNERS:
            picture = scan.picture(index, detail=2).image
            frames = find_frames(picture) or frames
        if frames and frames[0].is_mirrored:
            frames = find_frames(picture := ImageOps.mirror(picture))
    except ScanError as failure:
        unsure = Unsure(
            DoubtKind.UNREADABLE_PAGE, f"This page cannot be read: {failure}.", f"{sheet.file} {sheet.place}"
        )
        return [replace(sheet, unsure=unsure)]
    if not frames:
        return [_refused(sheet, picture, f"No corner code can be read. If this is an answer sheet: {_AGAIN}")]
    # A code or two of another page may show from further down a pile.
    whole = [frame for frame in frames if len(frame.corners) >= ENOUGH_CORNERS] or frames[:1]
    return [_read_frame(layout, sheet, picture, frame, is_black_and_white) for frame in whole]


def _is_blank(picture: Image.Image) -> bool:
    """Like the back of a sheet in a two-sided scan, whose edges may be dark."""
    levels = np.asarray(picture.reduce(4))[10:-10, 10:-10]
    return bool(levels.size and levels.min() > 200)


def _read_frame(
    layout: SheetLayout, sheet: Sheet, picture: Image.Image, frame: Frame, is_black_and_white: bool
) -> Sheet:
    code = frame.code
    if code.exam != exam_number(layout.exam):
        return _refused(sheet, picture, "This page belongs to another exam.", DoubtKind.OTHER_EXAM)
    if code.layout != LAYOUT:
        return _refused(sheet, picture, "A newer Cardwright printed this page. Upgrade to read it.")
    pages = layout.pages(layout.versions[code.version]) if code.version in layout.versions else []
    page = next((each.as_printed(code.without_grid) for each in pages if each.number == code.page), None)
    if page is None or PageCode.of(layout.exam, page) != code:
        message = (
            f"This page, of version {code.version}, was printed when the exam had other versions, questions "
            "or points. Grade it with the exam.json of that time."
        )
        return _refused(sheet, picture, message, DoubtKind.OTHER_EXAM)
    sheet = replace(sheet, version=code.version, page=code.page)
    if len(frame.corners) < ENOUGH_CORNERS:
        return _refused(sheet, picture, f"Fewer than three corner codes can be read. {_AGAIN}")
    if frame.repeated:
        return _refused(sheet, picture, "Two copies of this page show. Scan each by itself.")
    straight = frame.straightened(picture, SCALE)
    # The search for the bubbles can lose its way at a sharp bend, which it may pass from another corner.
    tries = (_responses(page, straight, corner, is_black_and_white) for corner in sorted(frame.corners))
    responses = next((each for each in tries if each is not None), None)
    if responses is None:
        return _refused(sheet, picture, f"Some bubbles are covered, or are out of place. {_AGAIN}")
    by_hand = frozenset(field.label for field in page.fields if field.shape.kind is FieldKind.POINTS)
    return replace(sheet, responses=responses, picture=_jpeg(straight.reduce(2)), by_hand=by_hand)


def _marks(
    page: Page, straight: Image.Image, corner: int, is_black_and_white: bool
) -> tuple[list[list[Mark]], list[list[bool]]]:
    """For each field, what is in its bubbles, and which of its boxes are written in."""
    ink, counts = ink_of(straight), [len(field.shape.bubbles) for field in page.fields]
    expected = np.concatenate([_in_pixels(field, field.shape.bubbles) for field in page.fields])
    centres = onto_rings(ink, expected, (np.add(CORNERS[corner], MARGIN) * SCALE).tolist())
    by_teacher = np.repeat([field.shape.kind is FieldKind.POINTS for field in page.fields], counts)
    symbols = [each.value * (len(each.value) == 1) for field in page.fields for each in field.shape.bubbles]
    judged = zip(
        judge(ink, centres, symbols, by_teacher, is_black_and_white), have_rings(ink, centres), strict=True
    )
    marks = [mark if has_ring else Mark.HIDDEN for mark, has_ring in judged]
    spans = list(pairwise(accumulate(counts, initial=0)))
    written = []
    for field, (start, _) in zip(page.fields, spans, strict=True):
        groups = [each.group for each in field.shape.bubbles]
        below = [start + groups.index(column) for column in range(len(field.shape.boxes))]
        boxes = _in_pixels(field, field.shape.boxes) + centres[below] - expected[below]
        written.append(are_written_in(ink, boxes).tolist() if below else [])
    return [marks[start:end] for start, end in spans], written


def _responses(
    page: Page, straight: Image.Image, corner: int, is_black_and_white: bool
) -> dict[str, Response] | None:
    """None if a field is out of place, since its neighbours may then be a whole row out."""
    responses, found = (
        {},
        list(zip(page.fields, *_marks(page, straight, corner, is_black_and_white), strict=True)),
    )
    counts = Counter(mark for _, marks, _ in found for mark in marks)
    is_light = counts[Mark.FAINT] + counts[Mark.PARTIAL] > max(_FEW_UNCLEAR, counts[Mark.FILLED] / 3)
    strikes_out = _strikes_out([(field, marks) for field, marks, _ in found])
    for field, marks, written in found:
        if marks.count(Mark.HIDDEN) > min(_MOST_HIDDEN, len(marks) - 1):
            return None
        judged = [Mark.PARTIAL if strikes_out and mark is Mark.TICKED else mark for mark in marks]
        read = response(field, judged, written, is_light or is_black_and_white)
        if read.unsure:
            left, top, right, bottom = field.x, field.y, field.x + FIELD_WIDTH, field.y + field.shape.height
            box = np.array([left, top, right, bottom]) + MARGIN + np.array([-1, -1, 1, 1]) * _CROP_MARGIN
            read = Response(unsure=replace(read.unsure, crop=_jpeg(straight.crop((box * SCALE).tolist()))))
        responses[field.label] = read
    return responses


def _strikes_out(fields: Sequence[tuple[Field, list[Mark]]]) -> bool:
    """Some cross the choices that they rule out. That shows in rows that take only one answer."""
    rows = [marks for field, marks in fields if not (field.several or field.shape.boxes)]
    ticked = [len(marks) - marks.count(Mark.EMPTY) for marks in rows if Mark.TICKED in marks]
    return sum(count > 1 for count in ticked) > len(ticked) / 3


def _in_pixels(field: Field, places: Sequence[tuple[float, float, *tuple[object, ...]]]) -> Centres:
    millimetres = np.array([place[:2] for place in places]).reshape(-1, 2) + np.array([field.x, field.y])
    return np.array((millimetres + MARGIN) * SCALE, int)


def _refused(
    sheet: Sheet, picture: Image.Image, message: str, kind: DoubtKind = DoubtKind.UNREADABLE_PAGE
) -> Sheet:
    small = picture.reduce(max(1, max(picture.size) // _THUMBNAIL))
    return replace(sheet, unsure=Unsure(kind, message, digest(small.tobytes(), 8), crop=_jpeg(small)))


def _jpeg(picture: Image.Image) -> bytes:
    data = io.BytesIO()
    picture.save(data, "JPEG", quality=70)
    return data.getvalue()
