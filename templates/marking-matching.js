// Whether a typed text is a given answer, as in `model/matching.py`. `typed` has `text`, `unit`, `decimalComma` and `greedy`.
var NOISE = 1e-9;
var ARBITRARY_CONSTANTS = { C: 0.7, K: 0.7 };

function bareText(typed) {
  return withoutUnit(withoutName(typed.text), typed.unit).replace(/\.$/, "");
}

// A plain number may not be a formula, or typing the question back would be right.
function typedValue(answer, typed) {
  if (answer.type === "number") return asValue(readNumber(bareText(typed), answer.percent, typed.decimalComma));
  return readValue(bareText(typed), answer.percent, typed.decimalComma, typed.greedy);
}

// What could be a unit or a symbol is a symbol.
function typedFormula(answer, typed) {
  var symbols = (answer.up_to_constant ? Object.keys(ARBITRARY_CONSTANTS) : []).concat(answer.symbols);
  var read = (text) => readFormula(text, symbols, typed.decimalComma, typed.greedy);
  return read(withoutName(typed.text)) ?? read(bareText(typed));
}

function typedArray(answer, typed) {
  if (typed.text.split("=").length < 3 || answer.any_order || answer.brackets) return readArray(bareText(typed), typed.decimalComma);
  var read = readArray(typed.text.trim().replace(/\.$/, ""), typed.decimalComma);
  return { ...read, rows: [inOrderOfNames(read.rows.flat())] };
}

// The cells and the outer brackets; null if the shape is another.
function typedCells(answer, typed) {
  if (typed.text.split(" ").some((word) => MIXED_NUMBER.test(word))) return null;
  var { rows, brackets, factor } = typedArray(answer, typed);
  var texts = rows.flat().map((text) => (answer.any_order ? withoutName(text) : text));
  if (answer.any_order || answer.brackets) texts = texts.flatMap(bothSigns);
  var columns = answer.columns || 1;
  var hasTheColumns = (columns === 1 && rows.length === 1) || rows.every((row) => row.length === columns);
  if (texts.length !== answer.entries.length || !hasTheColumns) return null;
  var percent = answer.entries.some((entry) => entry.percent);
  var cells = texts.map(function (text) {
    text = withoutUnit(text, typed.unit);
    if (factor) text = "(" + factor + ")*(" + text + ")";
    var number = asValue(readNumber(text, percent, typed.decimalComma));
    return { text: text, value: number || readValue(text, percent, typed.decimalComma, typed.greedy) };
  });
  return { cells: cells, brackets: brackets };
}

function bothSigns(text) {
  text = text.replace(/\+-/g, "±");
  return text.includes("±") ? ["-", "+"].map((sign) => text.replace(/±/g, sign)) : [text];
}

// Null if the text cannot be read as this type of answer.
function matches(answer, typed) {
  if (answer.type === "text") {
    var isSaid = (words) => [typed.text, bareText(typed)].map(readWords).includes(readWords(words));
    return isSaid(answer.plain) || (!answer.options || answer.options.some(isSaid) ? false : null);
  }
  if (answer.type === "truth") {
    var truth = readTruth(bareText(typed));
    return truth === null ? null : truth === answer.value;
  }
  if (isTheKey(answer, typed)) return true;
  if (answer.type === "array") return matchesArray(answer, typed);
  var read = answer.type === "symbolic" ? typedFormula(answer, typed) : typedValue(answer, typed);
  return read === null ? null : answer.type === "symbolic" ? hasTheValues(answer, read) : isNear(answer, read);
}

// A formula may use a function that we cannot evaluate, such as gamma.
function isTheKey(answer, typed) {
  var spelled = { symbolic: (text) => text.replace(/ /g, ""), expression: readWords }[answer.type];
  return Boolean(spelled && answer.plain) && spelled(bareText(typed)) === spelled(answer.plain);
}

// Such as "4 digits are", if a wrong text is the answer rounded to fewer; or else nothing.
function digitsWanted(answer, typed) {
  var digits = digitsIn(bareText(typed)), number = readNumber(bareText(typed), answer.percent, typed.decimalComma);
  if (!(digits && number && answer.value)) return "";
  var magnitude = (of) => Math.floor(Math.log10(Math.abs(of)) + NOISE);
  var rounding = 0.5 * 10 ** (magnitude(number) + 1 - digits);
  if (rounding < 2 * answer.tolerance || Math.abs(number - answer.value) > rounding * (1 + NOISE)) return "";
  if (!answer.tolerance) return "the exact value is";
  var wanted = magnitude(answer.value) + 1 - Math.round(Math.log10(2 * answer.tolerance));
  return wanted > digits ? wanted + (Math.abs(answer.value) < 0.1 ? " significant" : "") + " digits are" : "";
}

function isNumeric(answer) {
  return answer.type === "number" || answer.type === "expression";
}

function isNear(answer, value) {
  if (answer.type === "complex") return isNear(answer.real, asValue(value.real)) && isNear(answer.imaginary, asValue(value.imaginary));
  return !value.imaginary && isWithin(value.real, answer.value, answer.tolerance, leewayOf(answer));
}

function leewayOf(answer) {
  return Math.max(answer.within || 0, (Math.abs(answer.value) * (answer.within_percent || 0)) / 100);
}

// Whether `typed` is within `NumberAnswer.bounds`: near the value, or near the key, which is the value rounded.
function isWithin(typed, value, tolerance, leeway = 0) {
  var place = Math.round(Math.log10(2 * tolerance));
  var units = tolerance ? Math.round(shifted(Math.abs(value), -place)) : Infinity;
  var key = isFinite(units) ? Math.sign(value) * shifted(units, place) : value;
  var slack = 1e-14 * (Math.abs(value) + tolerance + leeway); // It covers binary rounding.
  var margin = Math.max(tolerance, leeway);
  var lowest = Math.min(key - tolerance, value - margin), highest = Math.max(key + tolerance, value + margin);
  return typed !== null && lowest - slack <= typed && typed <= highest + slack;
}

// Multiplies by a power of ten in decimal, so that 2.675 becomes exactly 267.5.
function shifted(number, places) {
  var parts = number.toExponential().split("e");
  return Number(parts[0] + "e" + (Number(parts[1]) + places));
}

// `names` is a Map or its entries.
function withSymbols(names, answer, point) {
  return new Map([...names, ...answer.symbols.map((symbol, at) => [symbol, point[at] ])]);
}

function hasTheValues(answer, term) {
  var valueAt = (point) => evaluate(term, withSymbols(Object.entries(ARBITRARY_CONSTANTS), answer, point));
  var pairs = answer.points.map((point, at) => ({ ours: answer.values[at], theirs: valueAt(point) }));
  pairs.sort((a, b) => Math.abs(a.ours) - Math.abs(b.ours));
  var shift = answer.up_to_constant ? pairs[0].theirs - pairs[0].ours : 0;
  // Near a root, rounding errors are as large as elsewhere, so they are judged by a typical value.
  var typical = Math.abs(pairs[pairs.length >> 1].ours) || 1e-3;
  return pairs.every(({ ours, theirs }) => Math.abs(theirs - shift - ours) <= NOISE * (Math.abs(ours) + typical));
}

function matchesArray(answer, typed) {
  var read = typedCells(answer, typed);
  if (!read) return null;
  function fits(entry, cell) {
    if (isNumeric(entry) || entry.type === "complex") {
      if (cell.value) return isNear(entry, cell.value);
      if (/^-?inf$/.test(readWords(cell.text))) return false;
    }
    return matches(entry, { ...typed, text: cell.text, unit: "" });
  }
  var found = read.cells.map((cell, at) => fits(answer.entries[at], cell));
  if (found.includes(null)) return null;
  if (answer.any_order) {
    var unused = answer.entries.slice();
    return read.cells.every(function (cell) {
      var at = unused.findIndex((entry) => fits(entry, cell));
      return at >= 0 && unused.splice(at, 1);
    });
  }
  if (answer.up_to_scale && !found.every(Boolean)) return isMultiple(answer.entries, read.cells);
  return found.every(Boolean) && (answer.any_brackets || !answer.brackets || answer.brackets === read.brackets);
}

// A decimal of three or more digits may be rounded, as those of a unit vector are.
function isMultiple(entries, cells) {
  if (cells.some((cell, at) => !cell.value || ["text", "symbolic"].includes(entries[at].type))) return null;
  var sized = (real, imaginary, play) => ({ real: real, imaginary: imaginary, size: Math.hypot(real, imaginary), play: play });
  var playOf = (side) => Math.max(side.tolerance, leewayOf(side));
  var ours = entries.map((entry) =>
    entry.type === "complex"
      ? sized(entry.real.value, entry.imaginary.value, playOf(entry.real) + playOf(entry.imaginary))
      : sized(entry.value, 0, playOf(entry)),
  );
  var theirs = cells.map(({ text, value }) =>
    sized(value.real, value.imaginary, roundingOf(text) <= 0.005 * Math.abs(value.real) ? roundingOf(text) : 0),
  );
  var largest = ours.reduce((best, key) => (key.size > best.size ? key : best));
  var scaled = theirs[ours.indexOf(largest)];
  var times = (a, b) => sized(a.real * b.real - a.imaginary * b.imaginary, a.real * b.imaginary + a.imaginary * b.real);
  return scaled.size > 0 && ours.every(function (key, at) {
    var value = theirs[at], left = times(value, largest), right = times(key, scaled);
    var play = (value.play + NOISE * scaled.size) * largest.size + scaled.play * key.size + key.play * scaled.size + largest.play * value.size;
    return Math.hypot(left.real - right.real, left.imaginary - right.imaginary) <= play;
  });
}
