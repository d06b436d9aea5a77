// Whether an equal expression has the form asked for, as in `model/forms.py`; null if a person must judge.
function hasForm(answer, typed) {
  if (!answer.form) return true;
  var key = readFormula(answer.plain, answer.symbols);
  if (key === null) return null;
  if (answer.form === "factored") return isFactored(typed, key);
  var isShort = symbolsIn(typed) <= symbolsIn(key);
  if (answer.form === "expanded") return isShort && termsOf(typed).length <= termsOf(key).length && termsOf(typed).every(isMonomial);
  var given = readFormula(answer.unsimplified || "", answer.symbols);
  var pieces = (term) => leaves(term).sort().join();
  return given !== null && pieces(typed) === pieces(given) && pieces(given) !== pieces(key) ? false : isShort || null;
}

// Of two equal products, the one with fewer factors has one that can still be split.
function isFactored(typed, key) {
  var theirs = countFactors(typed), ours = countFactors(key);
  var dividesInside = factorsOf(typed).some(({ factor }) => termsOf(factor).some((term) => countFactors(term).below));
  var hasCommonNumber = ours.number > 1 && theirs.number < ours.number - 1e-9;
  return theirs.above >= ours.above && theirs.below === ours.below && !dividesInside && !hasCommonNumber;
}

// How many factors with a symbol stand above and below the line, and the size of the rest.
function countFactors(term) {
  var count = { above: 0, below: 0, number: 1 };
  factorsOf(term).forEach(function ({ factor, power }) {
    if (symbolsIn(factor)) count[power > 0 ? "above" : "below"] += power;
    else count.number *= Math.abs(evaluate(call("^", factor, power)));
  });
  return count;
}

function opened(term) {
  return Array.isArray(term) ? [term[0], ...term[1]] : [];
}

function factorsOf(term, power = 1) {
  var [name, first, second] = opened(term);
  if (name === "*" || name === "/") return factorsOf(first, power).concat(factorsOf(second, name === "*" ? power : -power));
  if ((name === "+" || name === "-") && second === undefined) return factorsOf(first, power);
  if (name === "^" && evaluate(second) % 1 === 0) return factorsOf(first, power * evaluate(second));
  return [{ factor: term, power: power }];
}

function termsOf(term) {
  var [name, first, second] = opened(term);
  if (name === "+" || name === "-") return term[1].flatMap(termsOf);
  return name === "/" && !symbolsIn(second) ? termsOf(first) : [term];
}

function isMonomial(term) {
  var [name, first, second] = opened(term);
  var isSign = name === "+" || name === "-";
  if ((isSign && second !== undefined) || (name === "^" && opened(first)[0] === "*")) return !symbolsIn(term);
  if (isSign || name === "*") return term[1].every(isMonomial);
  return name === "/" || name === "^" ? isMonomial(first) : true;
}

function symbolsIn(term) {
  return leaves(term).filter((leaf) => typeof leaf === "string" && !CONSTANTS[leaf]).length;
}
