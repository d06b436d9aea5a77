"""Stands in for students, photocopiers, scanners and phones. Everything follows from a random generator."""

import io

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from cardwright.exam.scanning.fields import RADIUS
from cardwright.exam.scanning.layout import HEIGHT, WIDTH

SCALE = 8
"""Pixels to the millimetre, which is about 200 dpi."""
MEANT = ("tick", "cross", "faint", "circle")
"""Careless ways to give an answer."""
TAKEN_BACK = ("erased", "crossed out")


def rendered(pdf_page):
    return pdf_page.render(SCALE * 25.4 / 72, grayscale=True).to_pil().convert("L")


class Hand:
    """Writes on a page in pen or pencil. Places are in millimetres from the corner of the frame."""

    def __init__(self, page, random):
        self.page, self.random = page, random
        self.origin = np.array(page.size) / 2 - np.array([WIDTH, HEIGHT]) * SCALE / 2
        is_pencil = random.random() < 0.5
        self.darkness = random.uniform(0.5, 0.75) if is_pencil else random.uniform(0.7, 0.95)
        self.grain = 0.25 if is_pencil else 0.06
        self.width = random.uniform(0.35, 0.6)

    def mark(self, x, y, way="fill"):
        uniform = self.random.uniform
        if way in ("fill", "crossed out"):
            self.fill(x, y, self.darkness * uniform(0.88, 1.05), self.grain)
        if way == "faint":
            self.fill(x, y, uniform(0.18, 0.35), 0.35)
        if way == "erased":
            self.fill(x, y, uniform(0.03, 0.25), 0.35)
        if way == "tick":
            self._lines(x, y, [[(-1.3, 0), (-0.3, 1.2), (2, -2.1)]], uniform(0.75, 1.2))
        if way in ("cross", "crossed out"):
            size = uniform(1.3, 2.2) if way == "cross" else uniform(2.5, 3.3)
            self._lines(x, y, [[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]], size)
        if way == "circle":
            turn = np.linspace(0, 6.5, 24)
            self._lines(x, y, [np.column_stack([np.cos(turn), np.sin(turn)])], uniform(2.6, 3.1), 0.08)

    def write(self, x, y, character):
        def draw(pen, middle):
            at = middle + self.random.normal(0, 0.3 * SCALE, 2)
            pen.text(tuple(at), character, 255, anchor="mm", font_size=self.random.uniform(3.5, 5) * SCALE)

        self._ink(x, y, draw, self.darkness, self.grain)

    def fill(self, x, y, darkness, grain):
        """Back and forth across a blot that is neither round nor centred."""
        radius, slant = RADIUS * self.random.uniform(0.88, 1.12), self.random.uniform(0, np.pi)
        across = np.arange(-radius + 0.2, radius - 0.1, self.width * 0.45)
        along = np.sqrt(radius**2 - across**2) * (-1) ** np.arange(len(across))
        points = (across + 1j * along) * np.exp(1j * slant)
        x, y = self.random.normal((x, y), 0.15)
        self._lines(x, y, [np.column_stack([points.real, points.imag])], 1, 0.08, darkness, grain)

    def _lines(self, x, y, lines, size, shake=0.2, darkness=None, grain=None):
        def draw(pen, middle):
            for line in lines:
                points = middle + self.random.normal(np.array(line) * size, shake) * SCALE
                pen.line(points.ravel().tolist(), 255, round(self.width * SCALE), "curve")

        self._ink(x, y, draw, darkness or self.darkness, grain or self.grain)

    def _ink(self, x, y, draw, darkness, grain):
        side, centre = 10 * SCALE, self.origin + np.array([x, y]) * SCALE
        left, top = (centre - side / 2).astype(int).tolist()
        layer = Image.new("L", (side, side))
        draw(ImageDraw.Draw(layer), centre - (left, top))
        cover = np.asarray(layer) * darkness * self.random.normal(1, grain, (side, side))
        self.page.paste(0, (left, top), Image.fromarray(cover.clip(0, 255).astype(np.uint8)))


def fitted_to_page(page, random):
    size = np.array(page.size)
    small = page.resize(tuple((size * random.uniform(0.88, 1) * random.uniform(0.99, 1, 2)).astype(int)))
    copy = Image.new("L", page.size, 255)
    copy.paste(small, tuple((size - small.size) // 2))
    return copy


def photocopied(page, random):
    """With lines fatter or thinner, and with specks of toner."""
    levels = _levels(page.filter(ImageFilter.GaussianBlur(random.uniform(0.4, 0.9))))
    levels = (levels - random.uniform(130, 175)) * 3 + 128 + _noise(levels, random, 10)
    levels[random.random(levels.shape) < 1e-4] = 0
    return _picture(levels.clip(25, 250))


def scanned(page, random, one_bit=False):
    """At 150 to 300 dpi, askew and any way up."""
    zoom = random.choice([200, 300] if one_bit else [150, 200, 300]) / 25.4 / SCALE
    page = page.rotate(random.uniform(-2, 2), Image.Resampling.BILINEAR, fillcolor=240)
    page = page.resize((round(page.width * zoom), round(page.height * zoom)), Image.Resampling.BILINEAR)
    levels = _levels(page.filter(ImageFilter.GaussianBlur(random.uniform(0.3, 0.8))))
    levels = levels * random.uniform(0.92, 1.02) + _noise(levels, random, 4)
    picture = Image.fromarray(levels > random.uniform(140, 185)) if one_bit else _picture(levels)
    return picture.rotate(90 * random.integers(4), expand=True)


def photographed(page, random, size=None):
    """From an angle, at 3 to 12 million pixels, on bent paper, in uneven light with a shadow's edge."""
    width, height = size or random.choice([(1500, 2000), (1950, 2600), (3000, 4000)]).tolist()
    levels = _levels(_in_perspective(_bent(page, random), (width, height), random))
    x, y = np.linspace(-1, 1, width, dtype="f"), np.linspace(-1, 1, height, dtype="f")[:, None]
    tilt, edge = random.uniform(-0.12, 0.12, 2).tolist(), random.normal(0, 1, 3).tolist()
    shadow = ((edge[0] * x + edge[1] * y + edge[2] / 2) * random.uniform(5, 60)).clip(0, 1)
    light = (0.78 + tilt[0] * x + tilt[1] * y) * (1 - random.uniform(0, 0.5) * shadow)
    blur = ImageFilter.GaussianBlur(random.uniform(0.4, 1.1) * width / 1500)
    levels = _levels(_picture((levels * 0.9 + 20) * light).filter(blur))
    return _picture(levels + _noise(levels, random, random.uniform(1, 5))).rotate(
        90 * random.integers(4), expand=True
    )


def _bent(page, random, step=32):
    """By up to 3 mm, in waves as long as the page or twice as long."""
    x, y = np.meshgrid(*(np.arange(0, side + step, step) for side in page.size))
    moved = []
    for start in (x, y):
        across, down = random.uniform(-1, 1, 2) * 2 * np.pi / page.size
        moved.append(
            start + random.uniform(0, 3) * SCALE * np.sin(across * x + down * y + random.uniform(0, 7))
        )
    points = np.dstack(moved)
    quads = np.dstack([points[:-1, :-1], points[1:, :-1], points[1:, 1:], points[:-1, 1:]]).reshape(-1, 8)
    boxes = np.dstack([x[:-1, :-1], y[:-1, :-1], x[1:, 1:], y[1:, 1:]]).reshape(-1, 4)
    mesh = list(zip(boxes.tolist(), quads.tolist(), strict=True))
    return page.transform(page.size, Image.Transform.MESH, mesh, Image.Resampling.BILINEAR, fillcolor=255)


def _in_perspective(page, size, random):
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    seen = (0.09 + 0.82 * square + random.uniform(-0.07, 0.07, (4, 2))) * size
    rows = []
    for (x, y), (u, v) in zip(seen, square * page.size, strict=True):
        rows += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
    terms = np.linalg.solve(rows, (square * page.size).ravel()).tolist()
    desk = int(random.integers(30, 200))
    return page.transform(size, Image.Transform.PERSPECTIVE, terms, Image.Resampling.BILINEAR, fillcolor=desk)


def saved(picture, format, **options):
    data = io.BytesIO()
    picture.save(data, format, **options)
    return data.getvalue()


def _levels(picture):
    return np.asarray(picture, np.float32)


def _noise(levels, random, size):
    return random.standard_normal(levels.shape, np.float32) * size


def _picture(levels):
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))
