// Draws what mathjax.js has read, as SVG that needs no style sheet and can neither link nor fetch.

globalThis.svg = new MathJax._.output.svg_ts.SVG({
  fontCache: "global",
  font: new MathJax._.output.svg.fonts.tex_ts.TeXFont(),
});

// Digits are equally wide. Made equally high and deep too, they can replace each other in a drawn formula.
const digitBoxes = [..."0123456789"].map((digit) => svg.font.getChar("normal", digit.charCodeAt(0)));
for (const side of [0, 1]) {
  const largest = Math.max(...digitBoxes.map((box) => box[side]));
  for (const box of digitBoxes) box[side] = largest;
}

// Text beyond MathJax's own glyphs is set in the page's font, whose widths only the caller knows.
let widths, unmeasured;

svg.measureTextNodeWithCache = (node, text, variant, font) => {
  const [, italic, bold] = font ?? svg.font.getCssFont(variant);
  const key = JSON.stringify([text, bold, italic]);
  if (!(key in widths)) unmeasured.add(key);
  return { w: widths[key] ?? 0, h: 0.75, d: 0.2 };
};

// A word that mixed two fonts would look patched, and scripts that join their letters would fall apart.
function usePageFont(node) {
  const variant = node.attributes.get("mathvariant");
  const isKnown = (letter) => svg.font.getChar(variant, letter.codePointAt(0));
  if ([...node.getText()].every(isKnown)) return;
  const [, italic, bold] = svg.font.getCssFont(variant);
  delete node.attributes.getAllAttributes().mathvariant;
  node.attributes.setList({
    fontfamily: "serif",
    fontweight: bold ? "bold" : "normal",
    fontstyle: italic ? "italic" : "normal",
  });
}

// There is no window for a table to stretch across, so its tags become a last column.
function useNaturalWidth(table) {
  if (String(table.attributes.get("width")).endsWith("%")) table.attributes.set("width", "auto");
  const make = (kind, ...rest) => table.factory.create(kind, ...rest);
  const isTagged = (row) => row.kind === "mlabeledtr";
  const columns = Math.max(...table.childNodes.map((row) => row.childNodes.length - isTagged(row)));
  for (const row of table.childNodes.filter(isTagged)) {
    const [tag, ...cells] = row.childNodes;
    while (cells.length < columns) cells.push(make("mtd"));
    const label = [make("mspace", { width: "2em" }), ...tag.childNodes[0].childNodes];
    table.replaceChild(make("mtr", {}, [...cells, make("mtd", { columnalign: "right" }, label)]), row);
  }
}

function prepareForPaper(node) {
  if (node.kind === "mtable") useNaturalWidth(node);
  if (node.kind === "maction") node.parent.replaceChild(node.selected, node);
  if (node.kind !== "mtext") return;
  if (isProse(node)) node.childNodes[0]?.setText(node.getText().replace(/\\([%&_#\s])/g, "$1"));
  usePageFont(node);
}

const SHAPES = /^(g|svg|use|path|rect|line|polygon|ellipse|text)$/;
const GEOMETRY = /^(transform|viewBox|[xy][12]?|[cr][xy]|width|height|d|points|stroke(-\w+)?|fill|font-(size|style|weight))$/;
const PLAIN_VALUE = /^(?!.*url)[\w\s#.,()%+-]*$/i;
const TEXT_STYLE = /(?<![\w-])(color|font-style|font-weight): *([\w#]+)/g;
const DASHES = { "mjx-dashed": "140", "mjx-dotted": "70 140" };
const escapeText = (text) => text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function write(node, glyphs) {
  const { kind, attributes } = node;
  if (kind === "#text") return escapeText(node.value);
  let inner = "";
  for (const child of node.children) inner += write(child, glyphs);
  if (!SHAPES.test(kind)) return kind === "a" ? inner : "";
  if ("data-hitbox" in attributes) return "";
  let written = "";
  for (const name in attributes) {
    if (GEOMETRY.test(name) && PLAIN_VALUE.test(attributes[name])) written += ` ${name}="${attributes[name]}"`;
  }
  if (attributes.style) {
    for (const [, name, value] of attributes.style.matchAll(TEXT_STYLE)) {
      if (!(name in attributes)) written += ` ${name}="${value}"`;
    }
  }
  if (kind === "use") {
    const id = attributes["xlink:href"].slice(1);
    glyphs.add(id);
    written += ` href="#${id}"`;
  } else if ("data-line" in attributes || "data-frame" in attributes) {
    if (!("stroke-width" in attributes)) written += ' stroke-width="70"';
    if (!("fill" in attributes)) written += ' fill="none"';
    if (attributes.class in DASHES) written += ` stroke-dasharray="${DASHES[attributes.class]}"`;
  }
  if (kind === "g" && !(written && inner)) return inner;
  return inner ? `<${kind}${written}>${inner}</${kind}>` : `<${kind}${written}/>`;
}

const outlines = new Map();

function outlineOf(id) {
  if (!outlines.has(id)) {
    for (const { attributes } of svg.fontCache.getCache().children) outlines.set(attributes.id, attributes.d);
  }
  return outlines.get(id);
}

// Lengths in a picture are in thousandths of an em.
const [MAX_BEYOND_SIDES, MAX_BEYOND_LINE, MAX_FILLED] = [12_000, 4_000, 20_000];

// Where each glyph starts, and the corners of each rule and background, once every transform is applied.
function* inkOf({ kind, attributes, children }, [x, y, scaleX, scaleY]) {
  if (kind === "#text" || kind === "svg") return; // A nested picture cuts its own contents off.
  for (const [, how, values] of (attributes.transform ?? "").matchAll(/(translate|scale)\(([^)]*)\)/g)) {
    const [first, second] = values.split(/[\s,]+/).map(Number);
    if (how === "scale") [scaleX, scaleY] = [scaleX * first, scaleY * (second ?? first)];
    else [x, y] = [x + scaleX * first, y + scaleY * (second ?? 0)];
  }
  if (kind === "rect") {
    const [left, top] = [x + scaleX * (attributes.x ?? 0), y + scaleY * (attributes.y ?? 0)];
    const [width, height] = [scaleX * attributes.width, scaleY * attributes.height];
    const isFilled = !("data-frame" in attributes) && attributes.fill !== "none";
    yield { x: left, y: top, filled: isFilled && Math.min(Math.abs(width), Math.abs(height)) };
    yield { x: left + width, y: top + height };
  } else if (kind === "use" || kind === "text") yield { x, y };
  for (const child of children) yield* inkOf(child, [x, y, scaleX, scaleY]);
}

// The formula as an SVG element, unless it would hide the text around it.
function pictureOf(item, page, knownWidths = {}) {
  [widths, unmeasured] = [knownWidths, new Set()];
  item.setMetrics(16, 16 * svg.font.params.x_height, 640, 1e6, 1);
  const picture = svg.typeset(item, page).children[0];
  if (!picture.attributes.viewBox) throw new Error("its width is a share of the window's");
  const [, top, width, height] = picture.attributes.viewBox.split(" ").map(Number);
  for (const { x, y, filled } of inkOf(picture.children[0], [0, 0, 1, 1])) {
    if (filled > MAX_FILLED) throw new Refused("it paints an area that could cover the card; make it smaller");
    if (Math.max(-x, x - width) > MAX_BEYOND_SIDES || Math.max(top - y, y - top - height) > MAX_BEYOND_LINE) {
      throw new Refused("it reaches far out of its place, and could cover other text; move it less");
    }
  }
  return picture;
}

// A key may show one formula twice, which is no second definition of its labels.
function parseAgain(tex, display) {
  for (const [, label] of tex.matchAll(/\\label\s*\{([^}]*)\}/g)) {
    delete page?.inputJax[0].parseOptions.tags.allLabels[label];
  }
  return parse(tex, display);
}

function draw(tex, display, knownWidths) {
  let item = parseAgain(tex, display);
  if (hasLostLineBreak(item.root)) item = parseAgain(`\\displaylines{${tex}}`, display);
  const nodes = nodesOf(item.root);
  nodes.forEach(prepareForPaper);
  refuseGarbled(nodes);
  const picture = pictureOf(item, page, knownWidths);
  const [, top, width, height] = picture.attributes.viewBox.split(" ").map(Number);
  const glyphs = new Set();
  const shapes = write(picture.children[0], glyphs);
  const used = [...glyphs].filter((id) => shapes.includes(`"#${id}"`)).sort();
  return {
    shapes,
    glyphs: used.map((id) => [id, outlineOf(id)]),
    size: [width, -top, height + top],
    unmeasured: [...unmeasured],
  };
}
