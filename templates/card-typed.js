// Reads and marks an answer, for cards and the practice page. `model/typed.py` and `model/marking.py` do the
// same in Python, and one table of cases tests both. Answers have the JSON form of `model/answer.py`.
// A text has one reading, which never depends on the right answer.
var FUNCTIONS = {
  sqrt: Math.sqrt, "\u221a": Math.sqrt, cbrt: Math.cbrt, exp: Math.exp, log: Math.log, ln: Math.log,
  sinh: Math.sinh, cosh: Math.cosh, tanh: Math.tanh, sin: Math.sin, cos: Math.cos, tan: Math.tan,
  asin: Math.asin, acos: Math.acos, atan: Math.atan,
};
var CONSTANTS = { pi: Math.PI, "\u03c0": Math.PI, e: Math.E };
var MIXED_NUMBER = /\d\s*[\u00bc-\u00be\u2150-\u215e]/;
var LONGEST_FORMULA = 200;

// Whether this device writes one and a half as 1,5.
function hasDecimalComma() {
  try {
    return (1.5).toLocaleString(navigator.language).includes(",");
  } catch (invalidLanguage) {
    return false;
  }
}

function normalized(text) {
  return text
    .replace(/[\u207b\u207a]?[\u2070\u00b9\u00b2\u00b3\u2074-\u2079]+/g, "^($&)")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\*\*/g, "^")
    .replace(/[\u2212\u2013]/g, "-")
    .replace(/[\u00d7\u00b7\u22c5]/g, "*")
    .replace(/\u2044/g, "/")
    .replace(/\s+/g, " ")
    .trim();
}

function readWords(text) {
  var words = normalized(text).replace(/\u221e|\binfinity\b/g, "inf").replace(/\.$/, "");
  return words.replace(/ ?([-+*/^=<>(),]) ?/g, "$1").trim().replace(/^\+/, "");
}

// `decimalComma` settles only what could be two numbers, as 16,000 can.
// A single point is always a decimal point, since keys are printed so.
function readDecimal(text, decimalComma) {
  var eitherComma = /^[-+]?[1-9]\d{0,2},\d{3}$/.test(text);
  if (/^[-+]?[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?$/.test(text) && !(decimalComma && eitherComma)) {
    text = text.replace(/,/g, "");
  } else if (/^[-+]?[1-9]\d{0,2}((\.\d{3})+,\d*|(\.\d{3}){2,})$/.test(text)) {
    text = text.replace(/\./g, "");
  }
  text = text.replace(/,/g, ".");
  return /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/.test(text) ? Number(text) : NaN;
}

// Reads 0.35, 0,35, 7/20, 3.5e-1, 35%, 12 500 and 5.4×10^-63; null for anything else.
// `%` means hundredths unless `percent` is true, which says that a percentage is asked for.
function readNumber(text, percent, decimalComma = hasDecimalComma()) {
  var plain = normalized(text).replace(/(\d)[ '\u2019](?=\d{3}(?!\d| ?\/))/g, "$1");
  if (/\d \d/.test(plain) || MIXED_NUMBER.test(text)) return null;
  plain = plain.replace(/ /g, "").replace(/(?:^([-+]?)|[x*])10\^[({]?([-+]?\d+)[)}]?(?=%?$)/, function (_, sign, power) {
    return (sign === undefined ? "e" : sign + "1e") + power;
  });
  var terms = plain.replace(/%$/, "").split("/").map(function (term) { return readDecimal(term, decimalComma); });
  var value = terms.length === 2 ? terms[0] / terms[1] : terms[0];
  if (plain.endsWith("%") && percent !== true) value /= 100;
  return terms.length <= 2 && isFinite(value) ? value : null;
}

// "Read as 16000", where the learner might have meant another number; otherwise nothing.
function howRead(text, percent) {
  var number = readNumber(text, percent);
  var open = /[,%]/.test(normalized(text)) || (hasDecimalComma() && /^\D*[1-9]\d{0,2}\.\d{3}\D*$/.test(text));
  var reading = number === null ? "" : Number(number.toPrecision(15)) + (percent ? "%" : "");
  return open && reading && reading !== text.replace(/\s/g, "") ? "Read as " + reading : "";
}

// The value of a closed form such as 2√3, pi/4 or ln(2)^2, by recursive descent.
function readFormula(text, decimalComma) {
  var names = Object.keys(FUNCTIONS).concat(Object.keys(CONSTANTS));
  var tokens = normalized(text).match(new RegExp("[\\d.,]+(?:e[-+]?\\d+)?|" + names.join("|") + "|\\S", "g")) || [];
  function take(token) {
    return tokens[0] === token && tokens.shift();
  }
  function sum() {
    var value = product();
    while (tokens[0] === "+" || tokens[0] === "-") value += product();
    return value;
  }
  function product() {
    for (var value = power(); ; ) {
      if (take("/")) value /= power();
      else if (take("*") || tokens[0] === "(" || names.includes(tokens[0])) value *= power();
      else return value;
    }
  }
  function power() {
    if (take("-")) return -power();
    if (take("+")) return power();
    var base = atom();
    return take("^") ? Math.pow(base, power()) : base;
  }
  function atom() {
    var token = tokens.shift() || "";
    var value = token === "(" ? sum() : FUNCTIONS[token] ? FUNCTIONS[token](atom()) : CONSTANTS[token] || readDecimal(token, decimalComma);
    if (!isFinite(value) || (token === "(" && !take(")"))) throw new SyntaxError(token);
    return value;
  }
  if (text.length > LONGEST_FORMULA || MIXED_NUMBER.test(text)) return null;
  try {
    var result = sum();
    return tokens.length || !isFinite(result) ? null : result;
  } catch (unreadable) {
    return null;
  }
}

// The entries of "(1, 2)" or "1 2; 3 4" by rows, and the outer brackets.
// Where commas are decimal, one between digits belongs to its number if something else parts the entries.
function readRows(text, decimalComma) {
  var plain = normalized(text);
  var outer = /^([(\[])(.*)([)\]])$/.exec(plain);
  if (outer) plain = outer[2].trim();
  var commas = decimalComma && /[; ]/.test(plain) ? /(\d),(?=\d)|,/g : /(),/g;
  var rows = plain.split(/;|\] ?,? ?\[/).map(function (row) {
    row = row.replace(/^[\][ ]+|[\][ ]+$/g, "");
    var parted = row.replace(commas, function (comma, digit) { return digit ? comma : ";"; });
    return parted.split(parted.includes(";") ? ";" : " ");
  });
  return { rows: rows, brackets: outer ? outer[1] + outer[3] : "" };
}

// Multiplies by a power of ten in decimal, so that 2.675 becomes exactly 267.5.
function shifted(number, places) {
  var parts = number.toExponential().split("e");
  return Number(parts[0] + "e" + (Number(parts[1]) + places));
}

// Whether `typed` is within the tolerance of the value or of the key, which is the value rounded.
function isWithin(typed, value, tolerance) {
  var place = Math.round(Math.log10(2 * tolerance));
  var units = tolerance ? Math.round(shifted(Math.abs(value), -place)) : Infinity;
  var key = isFinite(units) ? Math.sign(value) * shifted(units, place) : value;
  var margin = tolerance + 1e-14 * (Math.abs(value) + tolerance); // The addition covers binary rounding.
  return typed !== null && Math.min(key, value) - margin <= typed && typed <= Math.max(key, value) + margin;
}

// Whether the text is this answer; null if it cannot be read as this type of answer.
function isAnswer(answer, text, decimalComma) {
  if (answer.type === "text") return readWords(text) === readWords(answer.plain);
  if (answer.type === "array") return isArray(answer, text, decimalComma);
  var number = readNumber(text, answer.percent, decimalComma);
  if (number === null && answer.type === "expression") {
    // The key may use a function that we cannot evaluate, such as gamma.
    number = readWords(text) === readWords(answer.plain) ? answer.value : readFormula(text, decimalComma);
  }
  return number === null ? null : isWithin(number, answer.value, answer.tolerance);
}

function isArray(answer, text, decimalComma) {
  var typed = readRows(text, decimalComma);
  var cells = [].concat.apply([], typed.rows);
  var columns = answer.columns || 1;
  var isLyingVector = columns === 1 && typed.rows.length === 1;
  var hasTheColumns = isLyingVector || typed.rows.every(function (row) { return row.length === columns; });
  if (cells.length !== answer.entries.length || !hasTheColumns) return null;
  var found = cells.map(function (cell, at) { return isAnswer(answer.entries[at], cell, decimalComma); });
  return found.includes(null) ? null : found.every(Boolean) && (!answer.brackets || answer.brackets === typed.brackets);
}

// `response` is typed text, or an array of the places of the picked choices.
function markResponse(answer, response, decimalComma = hasDecimalComma()) {
  var unreadable = { right: false, readable: false, why: "" };
  if (typeof response !== "string") {
    var choices = answer.choices || [];
    if (!response.length || !response.every(function (at) { return choices[at]; })) return unreadable;
    var explained = choices.find(function (choice, at) { return response.includes(at) && !choice.correct && choice.why; });
    var allRight = choices.every(function (choice, at) { return choice.correct === response.includes(at); });
    return { right: allRight, readable: true, why: explained ? explained.why : "" };
  }
  var written = answer.type === "choice" ? answer.written : answer;
  if (!written || !response.trim()) return unreadable;
  var right = isAnswer(written, response, decimalComma);
  var mistake = !right && (written.mistakes || []).find(function (known) {
    return isAnswer(known.answer, response, decimalComma);
  });
  return { right: right === true, readable: right !== null || Boolean(mistake), why: mistake ? mistake.why : "" };
}
