// Reads TeX as Anki does. It runs in QuickJS after MathJax's own files; mathjax.py calls `serve`.

const { mathjax, input, adaptors, handlers } = MathJax._;
const adaptor = adaptors.liteAdaptor.liteAdaptor();
handlers.html_ts.RegisterHTMLHandler(adaptor);

// Its message gives the cause and the remedy.
class Refused extends Error {}

// A percent sign starts a comment. Only one that stands apart in a formula of several lines is meant so.
function comment(parser) {
  const before = parser.string.slice(0, parser.i - 1);
  if (!parser.string.includes("\n") || /(\d[ \t]*|[^\s{},\\])$/.test(before)) {
    throw new Refused("`%` starts a comment and hides the rest of the line; write `\\%`");
  }
  input.tex.base.BaseMethods.default.Comment(parser, "%");
}
new input.tex.SymbolMap.MacroMap("percent", { "%": "comment" }, { comment });
input.tex.Configuration.Configuration.create("percent", { handler: { character: ["percent"] }, priority: 1 });

// Anki's packages, less the two that turn errors into red text.
const LEFT_OUT = ["noerrors", "noundefined", "textmacros"];
const PACKAGES = [...input.tex.AllPackages.AllPackages, "require", "percent"].filter(
  (name) => !LEFT_OUT.includes(name),
);
let page;

function reset() {
  const tex = new input.tex_ts.TeX({
    packages: PACKAGES,
    formatError(_, thrown) {
      throw thrown;
    },
  });
  page = mathjax.mathjax.document("", { InputJax: tex, OutputJax: globalThis.svg });
  page.outputJax.getBBox ??= () => ({ w: 0 }); // Proof trees ask for sizes even when nothing is drawn.
}

function parse(tex, display) {
  if (!page) reset();
  const item = new page.options.MathItem(tex, page.inputJax[0], display);
  item.compile(page);
  return item;
}

function nodesOf(root) {
  const nodes = [];
  root.walkTree((node) => nodes.push(node));
  return nodes;
}

function isProse(node) {
  return node.kind === "mtext" && !node.attributes.get("mathvariant").includes("monospace");
}

function breaksLine(node) {
  return node.kind === "mspace" && node.attributes.get("linebreak") === "newline";
}

function hasLostLineBreak(root) {
  return root.childNodes[0].childNodes.slice(1, -1).some(breaksLine);
}

function refuseGarbled(nodes) {
  for (const node of nodes) {
    if (node.kind === "merror") throw new Error(node.attributes.get("data-mjx-error") ?? "it is malformed");
    if (!isProse(node)) continue;
    const command = node.getText().match(/\\([a-zA-Z]+|.)/);
    if (command) {
      throw new Refused(`\`${command[0]}\` inside \\text shows its backslash; move it out of the text`);
    }
    if (/^\(?\?\?\?\)?$/.test(node.getText()) && node.parent.attributes.get("class") === "MathJax_ref") {
      throw new Refused("a reference shows as ???; put its \\label on the same card, before it");
    }
  }
}

function check(tex, display) {
  const { root } = parse(tex, display);
  refuseGarbled(nodesOf(root));
  if (hasLostLineBreak(root)) {
    throw new Refused("`\\\\` breaks no line here; put the lines in \\begin{gathered}…\\end{gathered}");
  }
  return {};
}

function explain(thrown) {
  if (thrown instanceof Refused) return thrown.message;
  if (thrown instanceof InternalError || thrown instanceof RangeError) {
    return "it is too large or too deeply nested; split it up";
  }
  if (thrown.retry) return "it requires an extension that does not exist; remove the \\require";
  const remedy = thrown.id === "UndefinedControlSequence" ? "correct it, or define it as a macro" : "correct the TeX";
  return `${thrown.message}; ${remedy}`;
}

// One crossing from Python serves many formulas. A null among them stands between two cards.
function serve(task, formulas, ...rest) {
  const results = [];
  for (const formula of formulas) {
    try {
      if (formula) results.push(globalThis[task](...formula, ...rest));
      else reset();
    } catch (thrown) {
      results.push({ cause: explain(thrown) });
    }
  }
  return results;
}
