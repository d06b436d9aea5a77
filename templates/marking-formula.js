// Reads a typed formula into a term, as `model/typed_formula.py` does, and never runs it.
var MOST_TOKENS = 200;
var TRIGONOMETRY = ["sin", "cos", "tan", "sinh", "cosh", "tanh"];
var TYPED_FUNCTIONS = new Map(Object.entries({ "√": "sqrt", root: "sqrt", "∛": "cbrt", cosec: "csc", log: "ln", log_10: "log10", log_2: "log2" }));
TRIGONOMETRY.concat("sec", "csc", "cot", "sqrt", "cbrt", "exp", "ln", "abs").forEach((name) => TYPED_FUNCTIONS.set(name, name));
TRIGONOMETRY.forEach((name) => TYPED_FUNCTIONS.set("a" + name, "a" + name).set("arc" + name, "a" + name));
var GREEK = "alpha beta gamma delta epsilon theta lambda mu pi rho sigma tau phi omega".split(" ");
var CLOSERS = { "(": ")", "[": "]", "{": "}", "|": "|" };
// A power of ten needs a point, so that 2e-1 is one less than twice e.
var NUMBER = /\d*[.,][\d.,]*(?:e[-+]?\d+)?|1e[-+]?\d+|\d+(?:e\d+)?/;

// Null if it is none. Case counts only between two symbols.
// An operator in `greedy` takes a product as if it had brackets: ^ as in e^2x, and / as in 1/2x.
function readFormula(text, symbols, decimalComma, greedy = "") {
  var names = new Map();
  Object.keys(CONSTANTS).concat(symbols).forEach(function (name) {
    names.set(name.toLowerCase(), name);
    if (GREEK.includes(name)) names.set("αβγδεθλμπρστφω"[GREEK.indexOf(name)], name);
  });
  symbols.forEach((name) => names.set(name, name));
  var words = [...names.keys(), ...TYPED_FUNCTIONS.keys()].sort((a, b) => b.length - a.length);
  var plain = tidied(text).replace(/log(?=(?:10|2) ?\()/gi, "log_").replace(/\\/g, " ");
  var found = plain.match(new RegExp([NUMBER.source, ...words, "\\S"].join("|"), "gi")) || [];
  if (found.length > MOST_TOKENS || MIXED_NUMBER.test(text)) return null;
  try {
    return parseFormula(found.map((token) => (symbols.includes(token) ? token : token.toLowerCase())), names, decimalComma, greedy);
  } catch (unreadable) {
    return null;
  }
}

// Recursive descent. Throws at a token that does not fit.
function parseFormula(tokens, names, decimalComma, greedy) {
  var last = "", closer = "";
  var take = () => (last = tokens.shift() || "");
  var nextIs = (...some) => some.includes(tokens[0]);
  function sum() {
    for (var term = product(); nextIs("+", "-"); ) term = call(take(), term, product());
    return term;
  }
  function product() {
    for (var term = power(); nextIs("*", "/") || startsFactor(tokens[0]); ) {
      var operator = nextIs("*", "/") ? take() : "*", factor = power();
      while (greedy.includes(operator) && startsFactor(tokens[0])) factor = call("*", factor, power());
      term = call(operator, term, factor);
    }
    return term;
  }
  // A number does so only after a bracket, since x2 may be meant as a square.
  function startsFactor(next) {
    if (CLOSERS[next]) return !(next === "|" && closer === "|");
    return names.has(next) || TYPED_FUNCTIONS.has(next) || (/^\d/.test(next) && last === ")");
  }
  function power() {
    if (nextIs("+", "-")) return call(take(), power());
    var base = atom();
    return nextIs("^") ? call(take(), base, greedy.includes("^") && !isNaN(evaluate(base)) ? argument("") : power()) : base;
  }
  function atom() {
    var token = take(), outer = closer;
    if (names.has(token)) return call("name", names.get(token));
    if (TYPED_FUNCTIONS.has(token)) return applied(TYPED_FUNCTIONS.get(token));
    closer = CLOSERS[token];
    var term = closer ? sum() : readDecimal(token, decimalComma);
    if (closer ? take() !== closer : isNaN(term)) throw new SyntaxError(token);
    closer = outer;
    return token === "|" ? call("abs", term) : term;
  }
  // sin^2 x is a square, and sin^-1 x the inverse.
  function applied(name) {
    if (!nextIs("^")) return call(name, argument(name));
    take();
    var exponent = nextIs("-") ? call(take(), atom()) : atom();
    if (TRIGONOMETRY.includes(name) && evaluate(exponent) === -1) return call("a" + name, argument(name));
    return call("^", call(name, argument(name)), exponent);
  }
  // Without brackets, a root takes one thing; others take a coefficient too, as in sin 2πx.
  function argument(name) {
    if (CLOSERS[tokens[0]] || name === "sqrt" || name === "cbrt") return atom();
    for (var term = power(); names.has(tokens[0]) && !isNaN(evaluate(term)); ) term = call("*", term, power());
    return term;
  }
  var whole = sum();
  return tokens.length ? null : whole;
}

// A number, a closed form such as pi/4, or either of them in the form x + yi.
function readValue(text, percent, decimalComma, greedy) {
  var term = readFormula(text, ["i", "j"], decimalComma, greedy);
  if (term === null) return asValue(readNumber(text, percent, decimalComma));
  // As `i` is only ever multiplied by real numbers, two real evaluations give both parts.
  var [real, far] = [0, 2 ** 200].map((size) => evaluate(term, new Map().set("i", size).set("j", size)));
  return isLinear(term) && !isNaN(real + far) ? { real: real, imaginary: (far - real) / 2 ** 200 } : null;
}

function asValue(number) {
  return number === null ? null : { real: number, imaginary: 0 };
}

function isLinear(term) {
  if (!Array.isArray(term) || term[0] === "name") return true;
  var [first, second] = term[1].map((argument) => leaves(argument).some((leaf) => leaf === "i" || leaf === "j"));
  var allowed = { "+": true, "-": true, "*": !(first && second), "/": !second }[term[0]];
  return !(first || second) || (allowed && term[1].every(isLinear));
}
