// Tells the learner how a text is read, wherever that is open to doubt. Only the answer's type is looked at.
// The result is HTML, and holds nothing that was typed but numbers and known names.
function howRead(part, text) {
  var answer = writtenOf(part.answer), typed = { text: text, unit: part.unit, decimalComma: hasDecimalComma() };
  if (!text.trim() || text.length > LONGEST_RESPONSE) return "";
  var reading = "", bare = bareText(typed);
  if (answer.type === "array") reading = shownArray(answer, typed);
  else if (answer.type === "symbolic") reading = shownTerm(typedFormula(answer, typed));
  else if (answer.type === "complex" || answer.type === "expression") reading = shownTerm(readFormula(bare, ["i", "j"], typed.decimalComma));
  if (isNumeric(answer) && (!reading || /^−?[\d.]+$/.test(reading))) reading = shownNumber(bare, answer.percent, typed.decimalComma);
  return reading && "Read as " + reading;
}

function shownNumber(text, percent, decimalComma) {
  var number = readNumber(text, percent, decimalComma);
  var isOpen = /[,%]/.test(tidied(text)) || (decimalComma && /^\D*[1-9]\d{0,2}\.\d{3}\D*$/.test(text));
  var reading = number === null ? "" : Number(number.toPrecision(15)) + (percent ? "%" : "");
  return isOpen && reading !== text.replace(/\s/g, "") ? reading : "";
}

function shownArray(answer, typed) {
  var { rows, brackets, factor } = typedArray(answer, typed);
  function shown(cell) {
    var text = withoutUnit(withoutName(cell), typed.unit);
    var number = readNumber(text, answer.entries.some((entry) => entry.percent), typed.decimalComma);
    var infinity = { inf: "∞", "-inf": "−∞" }[readWords(text).slice(0, 5)];
    return infinity || shownTerm(number ?? readFormula(text, answer.entries[0].symbols || ["i", "j"], typed.decimalComma)) || "?";
  }
  var inside = rows.map((row) => row.flatMap((cell) => (answer.any_order || answer.brackets ? bothSigns(cell) : cell)).map(shown).join(", "));
  return (factor && shown(factor) + " ") + (brackets[0] || "") + inside.join("; ") + (brackets[1] || "");
}

// `binding` is how tightly the surroundings hold it: 1 in a sum, 2 in a product, 3 under a power or a line.
function shownTerm(term, binding = 0) {
  if (term === null) return "";
  if (!Array.isArray(term)) return String(Number(term.toPrecision(15))).replace("-", "−");
  var [name, first, second] = opened(term);
  var bracketed = (from, html) => (binding >= from ? "(" + html + ")" : html);
  var sign = name === "-" ? "−" : "+";
  if (name === "name") return first === "pi" ? "π" : first;
  if (name === "^") return bracketed(4, shownTerm(first, 4) + "<sup>" + shownTerm(second) + "</sup>");
  if (name === "*") return bracketed(3, shownTerm(first, opened(first)[0] === "/" ? 3 : 1.5) + "·" + shownTerm(second, 2));
  if (name === "/") return bracketed(3, shownTerm(first, 1.5) + "/" + shownTerm(second, 3));
  if (name === "abs") return "|" + shownTerm(first) + "|";
  if (name !== "+" && name !== "-") return (name === "sqrt" ? "√" : name) + "(" + shownTerm(first) + ")";
  if (second === undefined) return bracketed(2, sign + shownTerm(first, 2));
  return bracketed(1, shownTerm(first) + " " + sign + " " + shownTerm(second, 1));
}
