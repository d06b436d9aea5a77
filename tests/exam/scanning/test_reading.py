import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from benchmarks import scanning_paper as paper
from benchmarks.scanning import answer, score, simulate
from benchmarks.scanning_real import score_picture
from cardwright.exam.grading.sheets import DoubtKind
from cardwright.exam.scanning import scans
from cardwright.exam.scanning.fields import FieldKind
from cardwright.exam.scanning.reading import read_scans
from cardwright.exam.store import open_exam
from cardwright.model import InputError


@pytest.fixture(scope="module")
def filled(printed):
    """The first page, neatly filled in, and the responses that it holds."""
    _, pages, pdf = printed
    meant = answer(pages[0], picture := paper.rendered(pdf[0]), np.random.default_rng(1), careless=0)
    return picture, {label: text for label, (text, _) in meant.items()}


@pytest.fixture
def read(printed, write):
    def read(picture, format="JPEG", exam=printed[0], **options):
        return read_scans(exam, [write("scan", paper.saved(picture, format, **options))])

    return read


def texts(sheet):
    return {label: each.unsure.kind if each.unsure else each.text for label, each in sheet.responses.items()}


def covered(picture, box, level=255):
    ImageDraw.Draw(copy := picture.copy()).rectangle(box, level)
    return copy


def side_by_side(*pictures):
    return Image.fromarray(np.hstack(pictures))


def test_simulated_photos_and_scans(printed, tmp_path):
    exam, pages, pdf = printed
    count = score(exam, [simulate(pages, pdf, seed, tmp_path) for seed in (1, 3, 90154)])["all"]
    assert count["answers"] == 81
    assert count["answers misread"] == count["pages refused"] == 0
    assert count["clean answers raised"] <= 2


def test_a_page_that_bends_sharply_at_its_first_row(printed, tmp_path):
    exam, pages, pdf = printed
    count = score(exam, [simulate(pages, pdf, 91174, tmp_path)])["all"]
    assert (count["pages"], count["pages refused"], count["answers misread"]) == (1, 0, 0)


def test_real_marks(shared):
    """Crosses, pencil over large letters, and pen."""
    folder = shared / "samples" / "scans"
    pictures = [
        each
        for each in json.loads((folder / "labels.json").read_text())
        if each["file"].endswith(("0004.tif", "143512.jpg", "100-gsm.jpg"))
    ]
    count = sum((score_picture(folder, each) for each in pictures), Counter())
    assert (count["marked"], count["misread"]) == (93, 0)
    assert count["marked raised"] + count["empty raised"] < 8


def test_a_sheet_printed_with_layout_1():
    """It is on paper somewhere, so these files must never be made again."""
    folder = Path(__file__).with_name("layout-1")
    (sheet,) = read_scans(open_exam(folder).exam, [folder / "scan.tif"])
    assert texts(sheet) == json.loads((folder / "responses.json").read_text())


@pytest.mark.parametrize(
    ("change", "format"),
    [
        (lambda picture: picture.rotate(140, Image.Resampling.BILINEAR, expand=True), "JPEG"),
        (ImageOps.mirror, "PDF"),
        (lambda picture: covered(picture, (0, 0, 220, 265)), "JPEG"),
        (lambda picture: picture.resize((700, 990)), "WEBP"),
        (lambda picture: picture.convert("1"), "PDF"),
        (lambda picture: Image.fromarray(np.asarray(picture).astype("uint16") * 257), "TIFF"),
        (lambda picture: Image.merge("LA", (Image.new("L", picture.size), ImageOps.invert(picture))), "TIFF"),
    ],
    ids=["turned", "mirrored", "torn", "small", "dithered", "16-bit", "transparent"],
)
def test_pictures_as_they_come(filled, read, change, format):
    picture, meant = filled
    (sheet,) = read(changed := change(picture), format)
    if changed.mode == "1":
        meant = {label: text or DoubtKind.NO_MARK for label, text in meant.items()}
    assert (sheet.version, sheet.page, texts(sheet)) == (1, 1, meant)


def test_pages_in_any_order_with_blank_backs(printed, filled, write):
    exam, _, pdf = printed
    rest = [Image.new("L", (1650, 2340), 245), filled[0].rotate(180)]
    path = write("pile.tif", paper.saved(paper.rendered(pdf[1]), "TIFF", save_all=True, append_images=rest))
    before, reports = path.read_bytes(), []
    blank, done = read_scans(exam, [path], lambda *report: reports.append(report[1:]))
    assert [(each.place, each.version) for each in (blank, done)] == [(1, 2), (3, 1)]
    assert (set(texts(blank).values()), len(blank.by_hand), texts(done)) == ({""}, 3, filled[1])
    assert (reports[-1], path.read_bytes()) == ((3, 3), before)


def test_two_pages_in_one_picture(printed, filled, read):
    sheets = read(side_by_side(filled[0], paper.rendered(printed[2][1])))
    assert sorted((each.version, each.unsure) for each in sheets) == [(1, None), (2, None)]


def test_each_unclear_answer_is_a_doubt_with_a_crop(printed, read):
    _, pages, pdf = printed
    hand = paper.Hand(picture := paper.rendered(pdf[0]), np.random.default_rng(3))
    rows = iter(each for each in pages[0].fields if each.shape.kind is FieldKind.CHOICE and not each.several)
    grids = iter(each for each in pages[0].fields if each.shape.kind is FieldKind.NUMBER)
    points = next(each for each in pages[0].fields if each.shape.kind is FieldKind.POINTS)
    cases = [
        (next(rows), {"A0": "fill", "C0": "fill"}, DoubtKind.DOUBLE, ("C", "A")),
        (next(rows), {"B0": "faint"}, DoubtKind.FAINT, ("B",)),
        (next(rows), {"B0": "tick"}, DoubtKind.FAINT, ("B",)),
        (next(rows), {"A0": "faint", "D0": "fill"}, DoubtKind.ERASED, ("D", "A")),
        (next(rows), {"E0": "crossed out"}, DoubtKind.CROSSED_OUT, ("E",)),
        (next(grids), {"11": "fill", "23": "fill"}, DoubtKind.UNREADABLE_ANSWER, ()),
        (points, {"42": "fill", "+½3": "fill"}, DoubtKind.UNREADABLE_ANSWER, ()),
        (written := next(grids), {}, DoubtKind.UNREADABLE_ANSWER, ()),
    ]
    for field, ways, *_ in cases:
        for each in field.shape.bubbles:
            if way := ways.get(f"{each.value}{each.group}"):
                hand.mark(field.x + each.x, field.y + each.y, way)
    hand.write(written.x + written.shape.boxes[1][0], written.y + written.shape.boxes[1][1], "7")
    doubts = {label: each.unsure for label, each in read(picture)[0].responses.items() if each.unsure}
    assert {label: (each.kind, each.candidates) for label, each in doubts.items()} == {
        field.label: (kind, candidates) for field, _, kind, candidates in cases
    }
    assert all(each.crop.startswith(b"\xff\xd8") for each in doubts.values())
    assert doubts[cases[3][0].label].seen == "A faint, D filled"


def test_weak_marks_in_every_first_bubble(printed, read):
    _, pages, pdf = printed
    hand = paper.Hand(picture := paper.rendered(pdf[0]), np.random.default_rng(3))
    *marked, blank = [each for each in pages[0].fields if each.shape.kind is FieldKind.CHOICE]
    for field in marked:
        hand.fill(field.x + field.shape.bubbles[0].x, field.y + field.shape.bubbles[0].y, 0.14, 0.1)
    responses = read(picture)[0].responses
    assert all(responses[field.label].unsure for field in marked)
    assert "may have lost" in responses[blank.label].unsure.message


@pytest.fixture
def student(printed):
    """A blank page, its rows of one choice and of several, and a function that marks letters in a row."""
    _, pages, pdf = printed
    hand = paper.Hand(picture := paper.rendered(pdf[0]), np.random.default_rng(3))
    hand.darkness = 0.8

    def mark(row, letters, way="fill"):
        for each in row.shape.bubbles:
            if each.value in letters:
                place = row.x + each.x, row.y + each.y
                hand.mark(*place, way) if isinstance(way, str) else hand.fill(*place, way, 0.05)

    rows = [each for each in pages[0].fields if each.shape.kind is FieldKind.CHOICE]
    return picture, [each for each in rows if not each.several], [each for each in rows if each.several], mark


def in_black_and_white(picture):
    return picture.filter(ImageFilter.GaussianBlur(0.6)).point(lambda level: 255 * (level > 150))


@pytest.mark.parametrize(("mode", "format"), [("1", "PDF"), ("L", "PNG")])
def test_what_a_black_and_white_scan_loses_is_a_doubt(student, read, mode, format):
    picture, (dark, blank, *_), (several, *_), mark = student
    assert set(texts(read(in_black_and_white(picture).convert(mode), format)[0]).values()) == {""}
    mark(dark, "A")
    mark(several, "AB")
    mark(several, "D", 0.22)
    found = texts(read(in_black_and_white(picture).convert(mode), format)[0])
    assert [found[each.label] for each in (dark, several, blank)] == ["A", DoubtKind.FAINT, DoubtKind.NO_MARK]


def test_a_lone_light_mark_may_be_erased_and_so_may_many_beside_a_dark_one(student, read):
    picture, rows, _, mark = student
    mark(rows[0], "B", 0.4)
    assert texts(read(picture)[0])[rows[0].label] == DoubtKind.FAINT
    for row in rows[1:]:
        mark(row, "B", 0.4)
    found = texts(read(picture)[0])
    assert {found[row.label] for row in rows} == {"B"}
    mark(rows[0], "B", 0.9)
    found = texts(read(picture)[0])
    assert [found[row.label] for row in rows[:2]] == ["B", DoubtKind.FAINT]


@pytest.mark.parametrize("way", ["tick", "cross"])
def test_a_student_who_always_ticks_or_crosses(student, read, way):
    picture, (taken_back, erased, *rows), (every, *_), mark = student
    meant = {row.label: "ABCDE"[at % 5] for at, row in enumerate(rows)}
    for row in rows:
        mark(row, meant[row.label], way)
    mark(taken_back, "A")
    mark(erased, "B", 0.24)
    mark(every, "ABCDE", way)
    found = texts(read(picture)[0])
    others = [found[label] for label in meant if found[label] != meant[label]]
    assert set(others) <= {DoubtKind.FAINT} and len(others) <= 2  # Some strokes run far beyond the bubble.
    assert (found[taken_back.label], found[erased.label]) == (DoubtKind.CROSSED_OUT, DoubtKind.FAINT)
    assert isinstance(found[every.label], DoubtKind)


def test_crosses_that_rule_choices_out_are_no_answers(student, read):
    picture, (undecided, *rows), _, mark = student
    mark(undecided, "B", "cross")
    for at, row in enumerate(rows):
        mark(row, "ABCDEAB"[at % 5 :][:3], "cross")
    assert texts(read(picture)[0])[undecided.label] == DoubtKind.FAINT


def test_a_scanners_streak_is_no_row_of_ticks(student, read):
    picture, (row, *_), _, _ = student
    x = picture.width / 2 + (row.x + row.shape.bubbles[1].x - 95) * paper.SCALE
    found = texts(read(covered(picture, (x - 1, 300, x + 2, 2000), 30))[0])
    assert found[row.label] == DoubtKind.FAINT and "B" not in found.values()


@pytest.mark.parametrize(
    ("change", "words", "version"),
    [
        (lambda picture: picture.reduce(2).filter(ImageFilter.GaussianBlur(4)), "No corner code", 0),
        (lambda picture: picture.crop((0, 0, 1650, 1200)), "Fewer than three", 1),
        (lambda picture: covered(picture, (100, 600, 520, 900)), "covered", 1),
        (lambda picture: side_by_side(picture, picture), "Two copies", 1),
    ],
)
def test_unreadable_pages(filled, read, change, words, version):
    (sheet,) = read(change(filled[0]))
    assert (sheet.unsure.kind, sheet.version, sheet.responses) == (DoubtKind.UNREADABLE_PAGE, version, {})
    assert words in sheet.unsure.message and sheet.unsure.crop


def test_a_page_is_never_read_with_other_bubbles_than_it_has(printed, filled, read):
    exam = printed[0]
    reordered = replace(exam.versions[0], questions=exam.versions[0].questions[::-1])
    for changes in ({"code": "222-222"}, {"versions": exam.versions[1:]}, {"versions": (reordered,)}):
        (sheet,) = read(filled[0], exam=replace(exam, **changes))
        assert (sheet.unsure.kind, sheet.version, sheet.responses) == (DoubtKind.OTHER_EXAM, 0, {})


def test_a_picture_that_is_cut_short(printed, filled, write):
    (sheet,) = read_scans(printed[0], [write("a.jpg", paper.saved(filled[0], "JPEG")[:50_000])])
    assert "damaged" in sheet.unsure.message


def test_files_that_cannot_be_opened_are_all_named(printed, write, monkeypatch):
    monkeypatch.setattr(scans, "MAX_PAGES", 2)
    dot = Image.new("L", (1, 1))
    files = {
        "a.jpg": (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        "b.pdf": (b"%PDF-1.4 and no more", "damaged"),
        "c.png": (b"", "damaged"),
        "d.tif": (paper.saved(Image.new("1", (8000, 8000)), "TIFF", compression="group4"), "million pixels"),
        "e.tif": (paper.saved(dot, "TIFF", save_all=True, append_images=[dot, dot]), "2 pages"),
    }
    with pytest.raises(InputError) as failure:
        read_scans(printed[0], [write(name, data) for name, (data, _) in files.items()])
    for found, (name, (_, words)) in zip(failure.value.diagnostics, files.items(), strict=True):
        assert found.location.file == name and words in found.message
