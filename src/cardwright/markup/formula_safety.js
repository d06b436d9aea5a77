// Judges what Anki's MathJax would make of a formula. It runs after mathjax.js and mathjax_svg.js.

const ANKI_PACKAGES = [...input.tex.AllPackages.AllPackages, "require"].filter((name) => name !== "textmacros");
const { SymbolMap, Configuration } = input.tex;

// These commands are stopped before they act, so the engine is the same for every formula.
const GUARDS = {
  lasting(parser, name) {
    throw new Refused(`\`${name}\` would also change other cards in Anki; write it out, or use \\newcommand`);
  },
  require(parser, name) {
    if (!ANKI_PACKAGES.includes(parser.GetArgument(name))) {
      throw new Refused("this `\\require` would also change other cards in Anki; remove it, and add macros if needed");
    }
  },
  unicode(parser, name) {
    if (parser.GetNext() === "[") {
      throw new Refused("the options of `\\unicode` would also change other cards in Anki; remove them");
    }
    input.tex.unicode.UnicodeConfiguration.UnicodeMethods.Unicode(parser, name);
  },
};
let guardedPage;

function makeGuardedPage(lasting) {
  const commands = Object.fromEntries(lasting.map((name) => [name, "lasting"]));
  new SymbolMap.CommandMap("guards", { ...commands, require: "require", unicode: "unicode" }, GUARDS);
  Configuration.Configuration.create("guards", {
    // Added last of all, so that it comes before the tables that packages add for definitions.
    config: (configuration) => configuration.handlers.add({ macro: ["guards"] }, {}, -100),
  });
  const tex = new input.tex_ts.TeX({ packages: [...ANKI_PACKAGES, "guards"] });
  return mathjax.mathjax.document("", { InputJax: tex, OutputJax: svg });
}

const EMS = {
  ...{ em: 1, ex: 0.43, mu: 1 / 18, px: 1 / 16, pt: 0.1, pc: 1.2, mm: 0.28, cm: 2.8, in: 7.2 },
  ...{ "": 1, "%": 0.01, width: 1, height: 1, depth: 1 }, // Multiples of a size, whose effect the picture shows.
};
const [MAX_ACROSS, MAX_OTHERWISE] = [60, 12];
const ACROSS = /^(width|[lr]space|columnspacing|columnwidth)$/;
const COLOUR = /#[\da-f]{3,8}\b|\b(rgb|hsl)a?\([\d\s.,%]*\)/gi;
const COLOUR_NAME = /^\s*[a-z][\w!]*\s*$/i;
const STYLE = /^(color|background(-color)?|(border|padding)(-[a-z]+){0,2}|font-(size|style|weight)|text-decoration)$/;
// MathJax fills these in itself, and shows their values as text or not at all.
const TEXT_ATTRIBUTES = /^(align|open|close|semantics|title|data-mjx-error|data-mjx-message)$/;

function judgeValue(name, value) {
  const rest = String(value).replace(COLOUR, "");
  if (/color$|background$/.test(name) && COLOUR_NAME.test(rest)) return;
  if (!/^[\w\s.,%+-]*$/.test(rest)) {
    throw new Refused(`its ${name} is more than a plain word, colour or length; simplify it`);
  }
  for (const [, number, unit] of rest.matchAll(/(\d*\.?\d+)([a-z%]*)/gi)) {
    const most = ACROSS.test(name) ? MAX_ACROSS : MAX_OTHERWISE;
    if (!/weight$/.test(name) && !(number * EMS[unit] <= most)) {
      throw new Refused(`its ${name} of ${number}${unit} could cover the card; keep it within ${most}em`);
    }
  }
}

function judgeStyle(style) {
  for (const rule of style.split(";").filter((rule) => rule.trim())) {
    const [, name, value] = rule.match(/^\s*([^:]*?)\s*(?::(.*))?$/s);
    if (!STYLE.test(name)) {
      throw new Refused(`the style \`${name}\` could cover the card; keep to colours, borders and padding`);
    }
    judgeValue(name, value ?? "");
  }
}

function judgeAttribute(name, value) {
  if (name === "href") {
    if (/^(https?:\/\/|mailto:|#)/i.test(value)) return;
    throw new Refused("its link could run code; link only to an https:// address");
  }
  if (name === "class" || name === "id") {
    if (/^(MathJax_ref|MathML-Unit|mjx-eqn:\S*)$/.test(value)) return;
    throw new Refused(`its ${name} could take over the card's styles and script; remove it`);
  }
  if (name === "style") judgeStyle(value);
  else if (!TEXT_ATTRIBUTES.test(name)) judgeValue(name, value);
}

function judge(tex, display, lasting) {
  guardedPage ??= makeGuardedPage(lasting);
  const [jax] = guardedPage.inputJax;
  jax.reset(); // A label that is known already would turn the formula into a harmless error.
  const item = new guardedPage.options.MathItem(tex, jax, display);
  item.compile(guardedPage);
  const nodes = nodesOf(item.root);
  for (const node of nodes) {
    if (node.kind === "mglyph") throw new Refused("it loads a picture; write that as ![](picture.png)");
    for (const [name, value] of Object.entries(node.attributes?.getAllAttributes() ?? {})) {
      judgeAttribute(name, value);
    }
  }
  nodes.filter((node) => node.kind === "mtable").forEach(useNaturalWidth);
  pictureOf(item, guardedPage);
  return {};
}
