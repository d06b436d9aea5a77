"""Makes the tutorials' pictures by following them. `make pictures` runs it, and it needs Chromium."""

import io
import shutil
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageOps
from playwright.sync_api import sync_playwright

from cardwright.cli import main
from support.reviewer import Reviewer
from support.tutorials import follow, follow_as_student, new_student

HERE = Path(__file__).resolve().parent
SCALE = 1.5
GAP = 16


def run(*arguments):
    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(printed):
        main(list(arguments))
    return printed.getvalue()


def screenshot(page):
    return Image.open(io.BytesIO(page.screenshot(full_page=True))).convert("RGB")


def inked_height(picture):
    paper = Image.new("RGB", picture.size, picture.getpixel((0, 0)))
    return ImageChops.difference(picture, paper).getbbox()[3]


def save(name, *pictures, height=None):
    """Side by side, each in a frame, and cut off below the last ink."""
    height = height or min(max(map(inked_height, pictures)) + 2 * GAP, *(each.height for each in pictures))
    framed = [ImageOps.expand(each.crop((0, 0, each.width, height)), 1, "silver") for each in pictures]
    step = framed[0].width + GAP
    row = Image.new("RGB", (step * len(framed) - GAP, framed[0].height), "white")
    for place, picture in enumerate(framed):
        row.paste(picture, (step * place, 0))
    row.quantize(128, Image.Quantize.MAXCOVERAGE).save(HERE / f"{name}.png", optimize=True)


def student(context):
    with pytest.MonkeyPatch.context() as monkeypatch:
        anki, reviewer = new_student(Path("Anki2").resolve(), monkeypatch), Reviewer(context)

        def back(card):
            reviewer.front(card)
            reviewer.back(card)
            return screenshot(reviewer.page)

        for section in follow_as_student(run, anki):
            if section == 2:
                save("student-cards", *map(back, anki.cards()))
            elif section == 4:
                reworded = back(anki.card("in radians"))
                reviewer.front(anki.card("slope"))
                factor, _, place = (int(digit) for digit in reviewer.text() if digit.isdigit())
                reviewer.page.locator("#qa input").fill(str(2 * factor * place))
                typed = screenshot(reviewer.page)
                reviewer.back(anki.card("slope"))
                save("student-synced", reworded, typed, screenshot(reviewer.page))
        anki.quit()


def teacher(context):
    list(follow("teacher.md", run))
    pages = [pypdfium2.PdfDocument(f"build/{name}.pdf")[0] for name in ("quiz", "sheets")]
    save("teacher-paper", *(page.render(scale=SCALE).to_pil() for page in pages), height=int(580 * SCALE))
    page, shots = context.new_page(), []
    page.set_viewport_size({"width": 520, "height": 1100})
    for file in sorted(Path("build/feedback").resolve().glob("*.html"))[1:]:
        page.goto(file.as_uri())
        shots.append(screenshot(page))
    save("teacher-feedback", *shots)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for tutorial in (student, teacher):
            with TemporaryDirectory() as folder, chdir(folder):
                tutorial(
                    browser.new_context(viewport={"width": 360, "height": 600}, device_scale_factor=SCALE)
                )
