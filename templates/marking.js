// Marks responses, as `model/marking.py` does. A response is typed text, or an array of the places of the picks.
var LONGEST_RESPONSE = 1000;

function newMark(right, readable = true, why = "", follows = false) {
  return { right: right, readable: readable, why: why, follows: follows, too_short: false };
}

// Marks a question, with follow-on marks.
function markParts(parts, responses, decimalComma = hasDecimalComma()) {
  var earlier = [];
  return parts.map(function (part, at) {
    var response = responses[at], isTyped = typeof response === "string";
    var own = markResponse(part.answer, response, decimalComma, part.unit);
    var text = !own.readable ? "" : isTyped ? response : response.length === 1 ? String(part.answer.choices[response[0] ].value ?? "") : "";
    var typed = { text: text, unit: part.unit, decimalComma: decimalComma };
    var follows = !own.right && following(part, earlier).some((answer) => markResponse(answer, text, decimalComma, part.unit).right);
    earlier.push(...carried(part, typed, own.right));
    return follows ? newMark(true, true, "", true) : own;
  });
}

function markResponse(answer, response, decimalComma = hasDecimalComma(), unit = "") {
  if (typeof response !== "string") return answer.choices ? markPicks(answer, response) : newMark(false, false);
  var written = writtenOf(answer);
  if (!written || !response.trim() || response.length > LONGEST_RESPONSE) return newMark(false, false);
  var typed = { text: response, unit: unit, decimalComma: decimalComma };
  var right = matches(written, typed);
  if (right) return written.type === "symbolic" ? markForm(written, typed) : newMark(true);
  var mistake = (written.mistakes || []).find((known) => matches(known.answer, typed));
  if (mistake) return newMark(false, true, mistake.why);
  var wanted = isNumeric(written) && digitsWanted(written, typed);
  if (wanted) return { ...newMark(false, true, `That is right so far, but ${wanted} asked for.`), too_short: true };
  if (right === false && ["^", "/", "^/"].some((greedy) => matches(written, { ...typed, greedy: greedy }))) {
    return newMark(false, false, "Brackets may be missing from an exponent or a denominator.");
  }
  return newMark(false, right !== null);
}

function markForm(answer, typed) {
  var term = typedFormula(answer, typed);
  var found = term === null || isTheKey(answer, typed) || hasForm(answer, term);
  var doubt = found === false ? "is not" : "may not be";
  return found ? newMark(true) : newMark(false, found === false, `That is equal to the answer, but ${doubt} fully ${answer.form}.`);
}

function markPicks(answer, picked) {
  if (!(picked.length || answer.any_number) || !picked.every((at) => answer.choices[at])) return newMark(false, false);
  var explained = answer.choices.find((choice, at) => picked.includes(at) && !choice.correct && choice.why);
  return newMark(answer.choices.every((choice, at) => choice.correct === picked.includes(at)), true, explained?.why);
}

// The share of a part's points that its picks earn. Where several are right, wrong picks cancel right ones.
function creditForPicks(answer, picked) {
  if (markPicks(answer, picked).right) return 1;
  var count = (correct) => answer.choices.filter((choice) => choice.correct === correct).length;
  if (!answer.any_number && count(true) < 2) return 0;
  var share = (correct) => picked.filter((at) => answer.choices[at].correct === correct).length / (count(correct) || 1);
  return Math.max(0, share(true) - share(false));
}

// A part from its JSON and the elements that explain its known mistakes.
function partFrom(json, explanations) {
  var part = JSON.parse(json);
  writtenOf(part.answer)?.mistakes?.forEach((mistake, at) => (mistake.why = explanations[at]?.innerHTML));
  return part;
}
