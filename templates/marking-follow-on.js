// What a part comes to, given a learner's earlier answers, as in `model/follow_on.py`.
function writtenOf(answer) {
  return answer.type === "choice" ? answer.written : answer;
}

// The values that later parts may use. The key stands in for what was left out or cannot be read.
function carried(part, typed, right) {
  var answer = writtenOf(part.answer), text = bareText(typed);
  var same = (value) => [{ name: part.name, typed: value, unrounded: value }];
  if (!answer) return [];
  if (isNumeric(answer)) return [carriedNumber(part.name, answer, { text: text, value: typedValue(answer, typed) }, right)];
  if (answer.type === "truth") return same(Number(readTruth(text) ?? answer.value));
  if (answer.type === "text") return same((answer.options || []).find((option) => readWords(option) === readWords(text)) ?? answer.plain);
  if (answer.type === "symbolic") return same(functionOf(answer, typed.text && !right ? typed : { text: answer.plain }));
  if (answer.type === "complex") {
    var z = typedValue(answer, typed);
    return ["real", "imaginary"].map((side, at) => carriedNumber(`${part.name}[${at + 1}]`, answer[side], { text: "", value: z && asValue(z[side]) }, right));
  }
  var cells = typedCells(answer, typed)?.cells || [];
  if (answer.any_order) cells.sort((a, b) => (a.value?.real || 0) - (b.value?.real || 0));
  return answer.entries.flatMap((entry, at) =>
    isNumeric(entry) ? carriedNumber(part.name + "[" + (at + 1) + "]", entry, cells[at] || {}, right && !answer.up_to_scale) : [],
  );
}

function functionOf(answer, typed) {
  var term = typedFormula(answer, typed) ?? NaN;
  return (names) => evaluate(term, withSymbols(Object.entries(ARBITRARY_CONSTANTS), answer, answer.symbols.map((symbol) => names.get(symbol))));
}

// `play` is how far from a wrong answer the learner's own unrounded value may lie.
function carriedNumber(name, answer, { text, value }, right) {
  if (!value || right) return { name: name, typed: value ? value.real : answer.value, unrounded: answer.value };
  var play = Math.min(answer.tolerance, roundingOf(text) || 0.005 * Math.abs(value.real));
  return { name: name, typed: value.real, unrounded: value.real, play: play };
}

// The answers of a learner who went on with what they typed, and of one who kept more digits.
function following(part, earlier) {
  var answer = writtenOf(part.answer);
  if (!answer || !part.follow_on) return [];
  return ["typed", "unrounded"].flatMap(function (which) {
    var names = new Map(earlier.map((each) => [each.name, each[which] ]));
    var entries = answer.type === "complex" ? [answer.real, answer.imaginary] : answer.entries || [answer];
    var found = entries.map((entry, at) => followed(entry, part.follow_on.terms[at] ?? 0, part.follow_on.digits, names, earlier));
    // Answering 0 throughout earns nothing.
    if (found.includes(null) || found.every((entry) => isNumeric(entry) && !entry.value)) return [];
    if (answer.type === "complex") return { ...answer, real: found[0], imaginary: found[1] };
    return answer.entries ? { ...answer, entries: found } : found;
  });
}

function followed(entry, term, digits, names, earlier) {
  if (entry.type === "symbolic") {
    var values = entry.points.map((point) => evaluate(term, withSymbols(names, entry, point)));
    return values.some(Boolean) && !values.some(isNaN) ? { ...entry, values: values } : null;
  }
  var value = evaluate(term, names), tolerance = entry.tolerance;
  if (typeof value === "string") return entry.type === "text" ? { ...entry, plain: value } : null;
  if (isNaN(value) || !(isNumeric(entry) || entry.type === "truth")) return null;
  if (entry.type === "truth") return { ...entry, value: Boolean(value) };
  if (digits && value && (tolerance || value % 1)) tolerance = 10 ** (Math.floor(Math.log10(Math.abs(value))) + 1 - digits) / 2;
  var moves = earlier.filter((each) => each.play).map((each) => evaluate(term, new Map(names).set(each.name, each.typed + each.play)) - value);
  var play = moves.reduce((sum, move) => sum + (Math.abs(move) || 0), 0);
  return { ...entry, plain: "", value: value, tolerance: tolerance, within: Math.max(entry.within || 0, play + tolerance) };
}
