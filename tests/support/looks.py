"""What a learner sees, in pixels. The card and the practice page are held to the same."""

import io

from PIL import Image

_SUM = "+".join(f"x_{{{n}}}" for n in range(30))
WIDE = f"""\
Q: Wide?

$${_SUM}$$

| {" | ".join(["column"] * 12)} |
{"|---" * 12}|

```
{"code " * 30}
```

- [x] $${_SUM}$$
- [ ] narrow
"""
COLOURED = r"""Q: <font color="navy">WW</font>

<span style="color: black">WW</span>

$\color{darkblue}{WW}$

<font color="black">$WW$</font>
A: So.
"""
PUNCTUATED = "Q: " + "So ($a+b$), $c$. " * 8 + "\nA: So.\n"
# For each width of the paragraph, the signs that are not on their formula's line.
STRAY_PUNCTUATION = """(paragraph) => {
  const strays = [], range = new Range();
  for (let width = 150; width < 300; width += 3) {
    paragraph.style.width = width + "px";
    for (const formula of paragraph.querySelectorAll("mjx-container, .math")) {
      const box = formula.querySelector("mjx-math, svg").getBoundingClientRect();
      const before = formula.previousSibling;
      for (const [text, at] of [[formula.nextSibling, 0], [before, before.length - 1]]) {
        range.setStart(text, at);
        range.setEnd(text, at + 1);
        const sign = [...range.getClientRects()].pop();
        const isApart = sign.top > box.bottom || sign.bottom < box.top;
        if (isApart && text.data[at] !== " ") strays.push(text.data[at]);
      }
    }
  }
  return strays;
}"""


def picture_of(page, locator):
    box = locator.evaluate("""async (node) => {
      node.scrollIntoView({ block: "center" });
      // WebKit's screenshot is of the last frame that it painted.
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      const { left, top, right, bottom } = node.getBoundingClientRect();
      return [left, top, right, bottom].map((length) => length / innerWidth);
    }""")
    screen = Image.open(io.BytesIO(page.screenshot())).convert("L")
    return screen.crop([round(share * screen.width) for share in box])


def has_edge_shadow(page, locator):
    """Whether the right edge differs from the middle, with the text hidden."""
    locator.evaluate("""(node) => {
      node.style.color = node.style.borderColor = "transparent";
      for (const child of node.children) child.style.visibility = "hidden";
    }""")
    picture = picture_of(page, locator)
    edge, middle = (
        picture.getpixel((x, picture.height // 2)) for x in (picture.width - 5, picture.width // 2)
    )
    return abs(edge - middle) > 25


def brightest(page, locator):
    return picture_of(page, locator).getextrema()[1]
