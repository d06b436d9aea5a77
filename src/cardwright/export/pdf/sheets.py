"""The answer sheets with bubbles, and the same sheets rightly filled in."""

from collections.abc import Sequence
from pathlib import Path

from cardwright.exam.record import Exam, Version
from cardwright.exam.scanning.codes import PageCode
from cardwright.exam.scanning.fields import ALL, FIELD_WIDTH, NONE, RADIUS, FieldKind, Shape, in_grid
from cardwright.exam.scanning.layout import CODE_SIZE, CORNERS, HEIGHT, WIDTH, Field, Page, SheetLayout
from cardwright.export.layout_values import LayoutValues
from cardwright.export.pdf.documents import Printer, in_batches
from cardwright.export.pdf.joining import PdfJoiner
from cardwright.export.rendering import Exported, in_threads
from cardwright.export.typst_runner import TypstRunner
from cardwright.model import Progress, no_progress, raise_on_error
from cardwright.model.marking import mark

_PAGES_AT_A_TIME = 20
_FRAME = {"width": WIDTH, "height": HEIGHT, "radius": RADIUS, "field": FIELD_WIDTH, "code": CODE_SIZE}


def answer_sheets(exam: Exam, record: Exam, layout_root: Path, progress: Progress = no_progress) -> Exported:
    """`exam` is as much of `record` as is to be printed. The whole decides which parts get a grid."""
    layout = SheetLayout(record)
    batches = in_batches(exam.versions, max(1, _PAGES_AT_A_TIME // len(layout.pages(exam.versions[0]))))
    with TypstRunner() as typst:
        printer = Printer(exam, layout_root, typst)

        def print_batch(batch: Sequence[Version]) -> list[bytes]:
            shapes: dict[Shape, int] = {}
            sheets = [_sheet(exam, layout.pages(version), shapes) for version in batch]
            values = {
                "code": exam.code,
                "frame": _FRAME,
                "sheets": sheets,
                "shapes": list(map(_shape, shapes)),
            }
            return [printer.pdf("sheets.typ", is_key=is_key, **values) for is_key in (False, True)]

        blank, key, done = PdfJoiner(), PdfJoiner(), 0
        for batch, pdfs in zip(batches, in_threads(print_batch, batches), strict=True):
            blank.add(pdfs[0])
            key.add(pdfs[1])
            progress("Typesetting answer sheets", done := done + len(batch), len(exam.versions))
    warnings = raise_on_error(printer.diagnostics)
    return Exported({"sheets.pdf": blank.finish(), "sheets-key.pdf": key.finish()}, warnings)


def right_bubbles(field: Field) -> list[int]:
    """The places of the bubbles that earn full points."""
    part, bubbles = field.markable.part, field.shape.bubbles
    if field.shape.kind is FieldKind.POINTS or part is None:
        whole = round(field.markable.points)
        values = {str(min(whole // 100, 10) * 100), str(whole % 100 // 10 * 10), str(whole % 10)}
        values = {ALL} if any(each.value == ALL for each in bubbles) else values - {"0" if whole else ""}
    elif field.shape.kind is FieldKind.NUMBER:
        columns = in_grid(part.written) or ""
        return [at for at, each in enumerate(bubbles) if columns[each.group] == each.value]
    elif field.shape.kind is FieldKind.WORDS:
        values = {each.value for each in bubbles if mark(part.answer, each.value).right}
    else:
        values = {bubbles[at].value for at, choice in enumerate(part.choices) if choice.correct} or {NONE}
    return [at for at, each in enumerate(bubbles) if each.value in values]


def _sheet(exam: Exam, pages: list[Page], shapes: dict[Shape, int]) -> LayoutValues:
    student = pages[0].version.student
    return {
        "version": pages[0].version.number,
        "name": student.name if student else "",
        "id": student.id if student else "",
        "pages": [
            {
                "codes": _codes(PageCode.of(exam, page)),
                "fields": [_field(each, shapes) for each in page.fields],
            }
            for page in pages
        ],
    }


def _codes(code: PageCode) -> list[LayoutValues]:
    import zxingcpp  # Most quizzes have no answer sheets.

    drawn = (
        zxingcpp.create_barcode(code.text(corner), zxingcpp.BarcodeFormat.QRCode, ec_level="Q")
        for corner in range(len(CORNERS))
    )
    return [
        {"x": x, "y": y, "svg": each.to_svg(add_quiet_zones=False)}
        for (x, y), each in zip(CORNERS, drawn, strict=True)
    ]


def _field(field: Field, shapes: dict[Shape, int]) -> LayoutValues:
    return {
        "x": field.x,
        "y": field.y,
        "label": field.label,
        "points": field.markable.points,
        "unit": field.markable.part.unit if field.markable.part else "",
        "several": field.several,
        "shape": shapes.setdefault(field.shape, len(shapes)),
        "right": right_bubbles(field),
    }


def _shape(shape: Shape) -> LayoutValues:
    bubbles = [each._asdict() for each in shape.bubbles]
    return {"kind": shape.kind.value, "height": shape.height, "bubbles": bubbles, "boxes": shape.boxes}
